//! Counting what happens in one battle. The simulator and the result screen both count here, so
//! that a name means one figure.

use super::credit::{Credit, Credits, Means};
use crate::{
    ai::Watcher,
    battle::{Battle, Cause, Command, Deed, Departure, Event, Outcome, Presence, Strike},
    board::Hex,
    content::{FluxPool, On, PartyId, Setup, SheetId, UnitId},
    record::Record,
};

/// Declares a set of counts that add up field by field.
macro_rules! counts {
    ($($name:ident { $($(#[$doc:meta])* $field:ident),+ $(,)? })+) => {$(
        #[derive(Clone, Copy, Debug, Default)]
        pub struct $name {
            $($(#[$doc])* pub $field: u64),+
        }

        impl std::ops::AddAssign for $name {
            fn add_assign(&mut self, other: Self) {
                $(self.$field = self.$field.saturating_add(other.$field);)+
            }
        }
    )+};
}
pub(super) use counts;

counts! {
    UnitCounts {
        /// The HP that foes lost through it. Harm to its own side isn't dealt.
        dealt,
        /// The HP that it lost, to anything.
        taken,
        healed,
        /// Battles in which it went down.
        falls,
        turns,
        /// Dice or timeslots.
        funds,
        stored,
        turns_at_cap,
        unspent_timeslots,
    }
    MeansCounts {
        uses,
        /// One for each target of each use, and how many of those were hit and didn't evade.
        tries,
        hits,
        damage,
        healing,
        paid,
    }
}

/// What does harm when no blow is struck, by its index in the content.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hazard {
    Terrain(u16),
    Status(u16),
    Fall,
}

/// What downed a unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bane {
    pub hazard: Option<Hazard>,
    pub credit: Option<Credit>,
}

/// One unit's part in a battle.
#[derive(Clone, Debug)]
pub struct UnitScore {
    pub party: PartyId,
    pub counts: UnitCounts,
    /// The dice of each type that it lost unspent.
    pub wasted: [u64; 6],
    /// 0 once it is defeated.
    pub hp: u32,
    pub full_hp: u32,
    hex: Hex,
    flux: FluxPool,
}

#[derive(Clone, Debug, Default)]
pub struct Score {
    pub outcome: Option<Outcome>,
    pub rounds: u32,
    /// How many rounds before the end anybody last lost HP.
    pub quiet_rounds: u32,
    /// At the end, a reinforcement had yet to arrive.
    pub is_anybody_awaited: bool,
    /// By id, summoned units included.
    pub units: Vec<UnitScore>,
    pub means: Vec<(PartyId, Means, MeansCounts)>,
    pub falls: Vec<(UnitId, Hex, Bane)>,
}

impl Score {
    /// Of the steps up to the record's cursor.
    pub fn of_record(record: &Record) -> Self {
        let mut scorer = Scorer::new(record.terms.setup());
        let mut battle = Battle::new(record.terms.setup().clone());
        for step in &record.steps()[..record.cursor()] {
            scorer.before(&battle, &step.command);
            for &event in &step.events {
                scorer.event(event);
                battle.apply(event);
            }
        }
        scorer.finish(record.battle())
    }
}

/// Makes a [`Score`] as a battle's events go by.
pub struct Scorer<'a> {
    setup: &'a Setup,
    score: Score,
    credits: Credits,
    /// How many targets the coming hit roll is for. A Hero Point's second roll finds it used up,
    /// and so doesn't count, as in `odds attack`.
    targets: u64,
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
            targets: 0,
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
                .any(|unit| unit.presence == Presence::Awaited),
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
        self.spend(credit.unit, dice);
    }

    fn begin(&mut self, credit: Credit, dice: FluxPool, timeslots: u32) {
        self.pay(credit, dice, timeslots);
        self.credits.set_acting(Some(credit));
        self.evadable = 0;
        self.targets = self.targets.max(1);
        let tries = self.targets;
        *self.means(credit) += MeansCounts { uses: 1, tries, ..MeansCounts::default() };
    }

    fn begin_deed(&mut self, deed: Deed, timeslots: u32) {
        let means = deed.intent.map_or(Means::Ruling, |intent| Means::Deed(intent.0));
        self.targets = 1;
        self.begin(Credit { unit: deed.unit, means }, deed.dice, timeslots);
    }

    fn count_hits(&mut self, hits: u64) {
        self.evadable = hits;
        if let Some(counts) = self.acting() {
            counts.hits += hits;
        }
    }

    /// A deed that is aimed at the ground has worked, whoever jumps clear.
    fn count_success(&mut self) {
        self.count_hits(1);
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

    fn spend(&mut self, unit: UnitId, dice: FluxPool) {
        let unit = self.unit(unit);
        unit.flux = unit.flux - dice;
    }

    fn waste_all_but(&mut self, unit: UnitId, kept: FluxPool) {
        let unit = self.unit(unit);
        let lost = std::mem::replace(&mut unit.flux, kept) - kept;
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
            | Cause::Phase(..)
            | Cause::Happening(_) => None,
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
        if let Some(credit) = bane.credit.filter(|credit| team(credit.unit) != team(unit)) {
            self.unit(credit.unit).counts.dealt += u64::from(amount);
            self.means(credit).damage += u64::from(amount);
        }
    }

    fn heal(&mut self, unit: UnitId, amount: u32) {
        let patient = self.unit(unit);
        let amount = amount.min(patient.full_hp.saturating_sub(patient.hp));
        patient.hp += amount;
        if let Some(credit) = self.credits.acting() {
            self.unit(credit.unit).counts.healed += u64::from(amount);
            self.means(credit).healing += u64::from(amount);
        }
    }

    fn go_down(&mut self, unit: UnitId) {
        self.waste_all_but(unit, FluxPool::EMPTY);
        self.unit(unit).counts.falls = 1;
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
        if let &Command::Act { unit, action, aim, .. } = command {
            let strike = Strike { user: unit, from: battle.unit(unit).hex, action, aim };
            self.targets = battle.touched(strike).len() as u64;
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
        match event {
            Event::RoundStarted { .. } => {
                self.score.quiet_rounds += 1;
                self.credits.trace_spreading(self.setup);
            }
            Event::TurnEnded { .. }
            | Event::Moving { .. }
            | Event::Called { .. }
            | Event::Triggered { .. }
            | Event::PhaseBegan { .. }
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
            Event::SpeedBought { unit, dice, .. } => self.spend(unit, dice),
            Event::Gained { unit, die, .. } => {
                let unit = self.unit(unit);
                unit.counts.funds += 1;
                unit.flux = die.map_or(unit.flux, |die| unit.flux + die);
            }
            Event::Stumbled { unit, dice, .. } => {
                let kept = self.unit(unit).flux - dice;
                self.waste_all_but(unit, kept);
            }
            Event::Joined { unit, die } => self.spend(unit, die.into()),
            Event::Fumbled { unit } => self.waste_all_but(unit, FluxPool::EMPTY),
            Event::Stored { unit, dice } => {
                self.unit(unit).counts.stored += u64::from(dice.total());
                self.waste_all_but(unit, dice);
            }
            Event::ConcordStepped { unit, action, dice, timeslots } => {
                self.pay(Credit { unit, means: Means::Action(action.0) }, dice, timeslots);
            }
            Event::ActionUsed { unit, action, dice, timeslots, .. } => {
                self.begin(Credit { unit, means: Means::Action(action.0) }, dice, timeslots);
            }
            Event::Improvised { deed, timeslots } => self.begin_deed(deed, timeslots),
            Event::HitRolled { hit, .. } => {
                let targets = std::mem::take(&mut self.targets);
                self.count_hits(if hit.rows > 0 { targets } else { 0 });
            }
            Event::Judged { verdict, .. } if verdict.tier() > 0 => self.count_success(),
            Event::EvadeRolled { evaded: true, .. } => self.take_back_hit(),
            Event::Damaged { unit, blow, cause } => self.suffer(unit, blow.amount(), cause),
            Event::Healed { unit, amount, .. } => self.heal(unit, amount),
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
            | Event::PropBroke { .. }
            | Event::PropBurst { .. }
            | Event::Reacted { .. }
            | Event::ReactionOffered { .. }
            | Event::ReactionAnswered { .. }
            | Event::RollAwaited { .. }
            | Event::Postponed { .. }
            | Event::Marked { .. }
            | Event::Assisted { .. }
            | Event::OrderDissolved
            | Event::RollResumed
            | Event::Remarked => {}
        }
    }
}
