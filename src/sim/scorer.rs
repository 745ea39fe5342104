//! Following a battle's events to make its score.

use super::{
    credit::{Credit, Credits, Means},
    score::{Bane, Hazard, MeansCounts, Score, UnitCounts, UnitScore},
    set_offs::{Origin, SetOffCounts, SetOffs},
};
use crate::{
    ai::Watcher,
    battle::{Battle, Cause, Command, Deed, Departure, Event, Hit, Presence, Strike},
    board::Hex,
    content::{ActionId, FluxPool, On, PartyId, Setup, SheetId, TriggerId, UnitId},
};

pub struct Scorer<'a> {
    setup: &'a Setup,
    score: Score,
    credits: Credits,
    set_offs: SetOffs,
    /// How many targets the action that has just been ordered is for.
    ordered_targets: u64,
    /// The actions that await their hit roll, each with its number of targets. A Hero Point's
    /// second roll finds none, and so doesn't count, as in `odds attack`.
    unrolled: Vec<(Credit, u64)>,
    /// The hits just counted that an Evade may yet take back.
    evadable: u64,
    /// Behind the latest damage.
    bane: Bane,
}

impl<'a> Scorer<'a> {
    pub fn new(setup: &'a Setup) -> Self {
        let mut scorer = Self {
            setup,
            score: Score::default(),
            credits: Credits::default(),
            set_offs: SetOffs::default(),
            ordered_targets: 0,
            unrolled: Vec::new(),
            evadable: 0,
            bane: Bane::default(),
        };
        for placed in &setup.placements {
            scorer.add_unit(placed.sheet, placed.party, placed.at, placed.hp);
        }
        scorer
    }

    pub fn finish(mut self, battle: &Battle) -> Score {
        for (score, unit) in self.score.units.iter_mut().zip(battle.units()) {
            score.hp = if unit.is_defeated() { 0 } else { unit.hp };
        }
        Score {
            outcome: battle.outcome(),
            rounds: battle.round(),
            is_anybody_awaited: battle
                .units()
                .iter()
                .any(|unit| unit.presence == Presence::Awaited && battle.is_in_play(unit)),
            set_offs: self.set_offs.counts,
            ..self.score
        }
    }

    fn add_unit(&mut self, sheet: SheetId, party: PartyId, hex: Hex, hp: u32) {
        self.score.units.push(UnitScore {
            party,
            counts: UnitCounts::default(),
            wasted: [0; 6],
            hp,
            full_hp: self.setup.content[sheet].hp,
            sheet,
            hex,
            flux: FluxPool::EMPTY,
        });
    }

    fn unit(&mut self, unit: UnitId) -> &mut UnitScore {
        &mut self.score.units[unit.index()]
    }

    fn means(&mut self, Credit { unit, means }: Credit) -> &mut MeansCounts {
        let party = self.unit(unit).party;
        let rows = &mut self.score.means;
        let row =
            rows.iter().position(|row| (row.0, row.1) == (party, means)).unwrap_or_else(|| {
                rows.push((party, means, MeansCounts::default()));
                rows.len() - 1
            });
        &mut rows[row].2
    }

    /// The counts of the action or deed that is being resolved.
    fn acting(&mut self) -> Option<&mut MeansCounts> {
        Some(self.means(self.credits.acting()?))
    }

    fn pay(&mut self, credit: Credit, dice: FluxPool, timeslots: u32) {
        self.means(credit).paid += u64::from(dice.total() + timeslots);
        self.spend(credit.unit, dice, |counts| match credit.means.is_improvised() {
            true => &mut counts.on_deeds,
            false => &mut counts.on_actions,
        });
    }

    fn begin(&mut self, credit: Credit, dice: FluxPool, timeslots: u32) {
        self.pay(credit, dice, timeslots);
        self.means(credit).uses += 1;
        self.resume(credit);
    }

    /// From here on, what happens is the work of `credit`.
    fn resume(&mut self, credit: Credit) {
        self.credits.set_acting(Some(credit));
        self.evadable = 0;
    }

    fn begin_action(&mut self, unit: UnitId, action: ActionId, dice: FluxPool, timeslots: u32) {
        let credit = Credit { unit, means: Means::Action(action.0) };
        let targets = std::mem::take(&mut self.ordered_targets).max(1);
        self.begin(credit, dice, timeslots);
        if self.setup.content[action].automatic {
            self.count_tries(targets, targets);
        } else {
            self.unrolled.retain(|(earlier, _)| *earlier != credit);
            self.unrolled.push((credit, targets));
        }
    }

    /// A reaction may have come between the action and its roll.
    fn count_roll(&mut self, unit: UnitId, action: ActionId, hit: Hit) {
        let credit = Credit { unit, means: Means::Action(action.0) };
        self.resume(credit);
        if let Some(index) = self.unrolled.iter().position(|(own, _)| *own == credit) {
            let (_, targets) = self.unrolled.swap_remove(index);
            self.count_tries(targets, if hit.rows > 0 { targets } else { 0 });
        }
    }

    fn begin_deed(&mut self, deed: Deed, timeslots: u32) {
        let means = deed.intent.map_or(Means::Ruling, |intent| Means::Deed(intent.0));
        self.begin(Credit { unit: deed.unit, means }, deed.dice, timeslots);
        self.count_tries(1, 0);
    }

    /// Follows which trait, reaction, phase, prop or event is at work.
    fn follow_set_offs(&mut self, event: Event) {
        let units = &self.score.units;
        let party = |unit: UnitId| units[unit.index()].party;
        if let Some(cause) = event.announces() {
            let origin = match (cause, event) {
                (Cause::Reaction(unit, _), Event::Reacted { firing, .. }) => {
                    Origin::Reaction(party(unit), firing.trigger)
                }
                (Cause::Trigger(unit, TriggerId::Status(status, _)), _) => {
                    Origin::Trigger(party(unit), status.0)
                }
                (Cause::Phase(unit, phase), _) => {
                    Origin::Phase(party(unit), units[unit.index()].sheet.0, phase)
                }
                (Cause::Prop(terrain), _) => Origin::Prop(terrain.0),
                (Cause::Happening(id), _) => Origin::Happening(id),
                _ => return,
            };
            self.set_offs.begin(cause, origin);
        } else if self.set_offs.counts.is_empty() {
            // Most battles have nothing of the kind.
        } else if let Event::Damaged { cause, .. }
        | Event::Healed { cause, .. }
        | Event::Shielded { cause, .. } = event
        {
            // The terrain that a push crosses counts for what pushed.
            if !matches!(cause, Cause::Terrain(_)) {
                self.set_offs.turn_to(Some(cause));
            }
            if let Event::Shielded { amount, .. } = event {
                self.set_offs
                    .add(|_| SetOffCounts { shielding: amount.into(), ..Default::default() });
            }
        } else if let Event::ActionUsed { unit, action, .. }
        | Event::HitRolled { unit, action, .. } = event
        {
            let is_reacting = self.set_offs.cause() == Some(Cause::Reaction(unit, action));
            self.set_offs.turn_to(self.set_offs.cause().filter(|_| is_reacting));
        } else if matches!(
            event,
            Event::Stepped { .. }
                | Event::Improvised { .. }
                | Event::TurnStarted { .. }
                | Event::TurnEnded { .. }
        ) {
            self.set_offs.turn_to(None);
        }
    }

    fn count_tries(&mut self, tries: u64, hits: u64) {
        self.evadable = hits;
        if let Some(counts) = self.acting() {
            *counts += MeansCounts { tries, hits, ..MeansCounts::default() };
        }
    }

    /// A deed that is aimed at the ground has worked, whoever jumps clear.
    fn count_success(&mut self) {
        self.count_tries(0, 1);
        let is_at_a_foe = |credit: Credit| {
            matches!(credit.means, Means::Deed(index)
                if self.setup.content.intents[usize::from(index)].on == On::Foe)
        };
        self.evadable = self.credits.acting().is_some_and(is_at_a_foe).into();
    }

    fn take_back_hit(&mut self) {
        let evaded = self.evadable.min(1);
        self.evadable -= evaded;
        if let Some(counts) = self.acting() {
            counts.hits -= evaded;
        }
    }

    fn spend(&mut self, unit: UnitId, dice: FluxPool, on: impl Fn(&mut UnitCounts) -> &mut u64) {
        let unit = self.unit(unit);
        *on(&mut unit.counts) += u64::from(dice.total());
        unit.flux = unit.flux - dice;
    }

    fn waste_all_but(&mut self, unit: UnitId, kept: FluxPool) {
        let unit = self.unit(unit);
        let lost = std::mem::replace(&mut unit.flux, kept) - kept;
        unit.counts.wasted += u64::from(lost.total());
        lost.types().for_each(|flux| unit.wasted[flux as usize] += u64::from(lost.count(flux)));
    }

    fn suffer(&mut self, unit: UnitId, amount: u32, cause: Cause) {
        let hazard = match cause {
            Cause::Terrain(kind) | Cause::Prop(kind) => Some(Hazard::Terrain(kind.0)),
            Cause::Status(status) => Some(Hazard::Status(status.0)),
            Cause::Action(..)
            | Cause::Deed(_)
            | Cause::Reaction(..)
            | Cause::Trigger(..)
            | Cause::Phase(..) => None,
            Cause::Happening(id) => Some(Hazard::Happening(id)),
        };
        let hex = self.unit(unit).hex;
        self.wound(unit, amount, Bane { hazard, credit: self.credits.behind(cause, unit, hex) });
    }

    /// No more counts than the HP that `unit` has.
    fn wound(&mut self, unit: UnitId, amount: u32, bane: Bane) {
        self.bane = bane;
        let victim = self.unit(unit);
        let amount = amount.min(victim.hp);
        victim.hp -= amount;
        victim.counts.taken += u64::from(amount);
        if amount > 0 {
            self.score.quiet_rounds = 0;
        }
        let team = |unit: UnitId| self.setup.party(self.score.units[unit.index()].party).team;
        self.set_offs.add(|party| match party.map(|party| self.setup.party(party).team) {
            Some(own) if own == team(unit) => {
                SetOffCounts { own_damage: amount.into(), ..Default::default() }
            }
            _ => SetOffCounts { damage: amount.into(), ..Default::default() },
        });
        if let Some(credit) = bane.credit.filter(|credit| team(credit.unit) != team(unit)) {
            self.unit(credit.unit).counts.dealt += u64::from(amount);
            self.means(credit).damage += u64::from(amount);
        }
    }

    fn heal(&mut self, unit: UnitId, amount: u32, cause: Cause) {
        let patient = self.unit(unit);
        let amount = amount.min(patient.full_hp.saturating_sub(patient.hp));
        patient.hp += amount;
        let hex = patient.hex;
        self.set_offs.add(|_| SetOffCounts { healing: amount.into(), ..Default::default() });
        if let Some(credit) = self.credits.behind(cause, unit, hex) {
            self.unit(credit.unit).counts.healed += u64::from(amount);
            self.means(credit).healing += u64::from(amount);
        }
    }

    fn go_down(&mut self, unit: UnitId) {
        self.waste_all_but(unit, FluxPool::EMPTY);
        self.unit(unit).counts.falls = 1;
        self.set_offs.add(|_| SetOffCounts { downs: 1, ..Default::default() });
        let hex = self.unit(unit).hex;
        self.score.falls.push((unit, hex, self.bane));
    }

    fn leave(&mut self, unit: UnitId, how: Departure) {
        let hp = self.unit(unit).hp;
        let credit = self.credits.acting();
        match how {
            _ if hp == 0 => return,
            Departure::Withdrew => return,
            Departure::Fell => self.wound(unit, hp, Bane { hazard: Some(Hazard::Fall), credit }),
            Departure::Surrendered => self.bane = Bane { hazard: None, credit },
        }
        self.go_down(unit);
    }
}

impl Watcher for Scorer<'_> {
    fn before(&mut self, battle: &Battle, command: &Command) {
        self.ordered_targets = 0;
        if battle.question().is_none() {
            self.set_offs.turn_to(None);
        }
        if let &Command::Act { unit, action, aim, .. } = command {
            let strike = Strike { user: unit, from: battle.unit(unit).hex, action, aim };
            self.ordered_targets = battle.touched(battle.after_approach(strike)).len() as u64;
        } else if let Command::Decree(_) = command {
            // What a GM does between two orders is no unit's work.
            if battle.hero_point_offer().is_none() && battle.attempt_open().is_none() {
                self.credits.set_acting(None);
            }
        } else if let Command::EndTurn { stored } = command
            // Otherwise it will be refused, and given again.
            && stored.iter().all(|entry| battle.unit(entry.0).can_act())
        {
            for unit in battle.units().iter().filter(|unit| unit.turn.is_some()) {
                self.unit(unit.id).counts.unspent_timeslots += u64::from(unit.timeslots());
            }
            for &(hero, dice) in stored {
                let is_full = !dice.is_empty() && dice.total() == battle.storage(battle.unit(hero));
                self.unit(hero).counts.turns_at_cap += u64::from(is_full);
            }
        }
    }

    fn event(&mut self, event: Event) {
        self.follow_set_offs(event);
        match event {
            Event::RoundStarted { .. } => {
                self.score.quiet_rounds += 1;
                self.credits.trace_spreading(self.setup);
            }
            Event::TurnEnded { .. }
            | Event::Moving { .. }
            | Event::Called { .. }
            | Event::Happened { .. } => self.credits.set_acting(None),
            Event::Stepped { unit, to, .. }
            | Event::Leapt { unit, to }
            | Event::Teleported { unit, to }
            | Event::Stopped { unit, at: to, .. }
            | Event::BodyShifted { unit, to }
            | Event::Placed { unit, to }
            | Event::Arrived { unit, at: to } => {
                self.unit(unit).hex = to;
                self.credits.forget_shove(unit);
            }
            Event::Shoved { unit, to, .. } => {
                self.unit(unit).hex = to;
                self.credits.note_shove(unit);
            }
            Event::Readied { unit, timeslots, .. } => {
                self.unit(unit).counts +=
                    UnitCounts { turns: 1, funds: timeslots.into(), ..UnitCounts::default() };
                self.credits.forget_shove(unit);
            }
            Event::Focused { unit, placed, forced, rolled } => {
                let unit = self.unit(unit);
                unit.counts.funds += u64::from((placed + forced + rolled).total());
                unit.flux = unit.flux + placed + forced + rolled;
            }
            Event::FocusChanged { unit, from, to, .. } => {
                let unit = self.unit(unit);
                unit.flux = unit.flux - from + to;
            }
            Event::FundsSet { unit, dice, .. } => self.unit(unit).flux = dice,
            Event::SpeedBought { unit, dice, .. } => self.spend(unit, dice, |it| &mut it.on_speed),
            Event::Gained { unit, die, .. } => {
                let unit = self.unit(unit);
                unit.counts.funds += 1;
                unit.flux = die.map_or(unit.flux, |die| unit.flux + die);
            }
            Event::Stumbled { unit, dice, .. } => {
                let kept = self.unit(unit).flux - dice;
                self.waste_all_but(unit, kept);
            }
            Event::Joined { unit, die } => self.spend(unit, die.into(), |it| &mut it.on_deeds),
            Event::Fumbled { unit } => self.waste_all_but(unit, FluxPool::EMPTY),
            Event::Stored { unit, dice } => {
                self.unit(unit).counts.stored += u64::from(dice.total());
                self.waste_all_but(unit, dice);
            }
            Event::ConcordStepped { unit, action, dice, timeslots } => {
                self.pay(Credit { unit, means: Means::Action(action.0) }, dice, timeslots);
            }
            Event::ActionUsed { unit, action, dice, timeslots, .. } => {
                self.begin_action(unit, action, dice, timeslots);
            }
            Event::Triggered { firing } => {
                if let TriggerId::Status(status, _) = firing.trigger {
                    self.resume(self.credits.behind_trigger(firing.bearer, status));
                }
            }
            Event::PhaseBegan { unit, phase } => {
                let means = Means::Phase(self.unit(unit).sheet.0, phase);
                self.resume(Credit { unit, means });
            }
            Event::PropBroke { at } => self.credits.note_break(at),
            Event::PropBurst { at, .. } => {
                self.credits.note_burst(at);
                self.evadable = 0;
            }
            Event::Improvised { deed, timeslots } => self.begin_deed(deed, timeslots),
            Event::HitRolled { unit, action, hit, .. } => self.count_roll(unit, action, hit),
            Event::Judged { verdict, .. } if verdict.tier() > 0 => self.count_success(),
            Event::EvadeRolled { evaded: true, .. } => self.take_back_hit(),
            Event::Damaged { unit, blow, cause } => self.suffer(unit, blow.amount(), cause),
            Event::Healed { unit, amount, cause, .. } => self.heal(unit, amount, cause),
            Event::HpSet { unit, hp } => {
                self.unit(unit).hp = hp;
                self.bane = Bane::default();
            }
            Event::Downed { unit } => self.go_down(unit),
            Event::Left { unit, how } => self.leave(unit, how),
            Event::StatusGained { unit, status, giver, .. } => {
                let hex = self.unit(unit).hex;
                self.credits.note_status(self.setup, (unit, hex), status, giver);
            }
            Event::TerrainChanged { at, from, to } => {
                self.credits.note_terrain(self.setup, at, from, to);
            }
            Event::Summoned { sheet, party, at, .. } => {
                self.add_unit(sheet, party, at, self.setup.content[sheet].hp);
            }
            Event::InitiativeRolled { .. }
            | Event::Seated { .. }
            | Event::TurnStarted { .. }
            | Event::TurnLost { .. }
            | Event::Ambushed { .. }
            | Event::Halted { .. }
            | Event::Revealed { .. }
            | Event::EvadeRolled { evaded: false, .. }
            | Event::DieRolled { .. }
            | Event::DamageRolled { .. }
            | Event::Revived { .. }
            | Event::PhaseChanged { .. }
            | Event::StatusResisted { .. }
            | Event::StatusEnded { .. }
            | Event::HeldFast { .. }
            | Event::Noted { .. }
            | Event::ConcordBroken { .. }
            | Event::Ruled { .. }
            | Event::RuledEffect { .. }
            | Event::Pushing { .. }
            | Event::CheckRolled { .. }
            | Event::Resisted { .. }
            | Event::RolledOff { .. }
            | Event::HeroPointOffered { .. }
            | Event::HeroPointAnswered { .. }
            | Event::TypeHeld { .. }
            | Event::Judged { .. }
            | Event::LetGo { .. }
            | Event::TrickWorked { .. }
            | Event::Equipped { .. }
            | Event::ObjectiveFailed { .. }
            | Event::Ended { .. }
            | Event::Concealed { .. }
            | Event::CheckCalled { .. }
            | Event::Amended { .. }
            | Event::Refused { .. }
            | Event::Spotted { .. }
            | Event::Scouted { .. }
            | Event::SaveRolled { .. }
            | Event::ChanceRolled { .. }
            | Event::Shielded { .. }
            | Event::Sapped { .. }
            | Event::PropDamaged { .. }
            | Event::Reacted { .. }
            | Event::ReactionOffered { .. }
            | Event::ReactionAnswered { .. }
            | Event::RollAwaited { .. }
            | Event::Postponed { .. }
            | Event::Marked { .. }
            | Event::Assisted { .. }
            | Event::OrderDissolved
            | Event::RollResumed
            | Event::Fiat(_)
            | Event::Remarked => {}
        }
    }
}
