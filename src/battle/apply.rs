//! Applying events: the only code that changes a battle. It decides nothing and rolls nothing.

mod fiat;

use std::sync::Arc;

use super::{
    Attempt, Battle, Event, Presence, Question, Standing, Unit,
    state::{Seat, Stage},
    unit::{ActiveStatus, Concord, TurnState, Usage},
};
use crate::{
    board::{Hex, TerrainId},
    content::{ActionId, DamageKinds, FluxPool, GearId, PartyId, Ruling, TriggerId, UnitId},
    dice::Verdict,
};

impl Battle {
    pub fn apply(&mut self, event: Event) {
        match event {
            Event::Seated { party, roll } => {
                let ambushed = self.round == 0 && self.setup.party(party).ambushed;
                self.order.push(Seat { party, roll, ambushed });
                self.stage = Stage::BetweenTurns;
            }
            Event::OrderDissolved => self.order.clear(),
            Event::RoundStarted { round } => {
                self.round = round;
                self.seat = None;
            }
            Event::TurnStarted { party } => {
                self.take_seat(party);
                for unit in self.members_mut(party).filter(|unit| unit.is_up() && !unit.ambushed) {
                    unit.begin_turn();
                }
            }
            Event::TurnLost { party } => {
                self.take_seat(party);
                for unit in self.members_mut(party).filter(|unit| unit.is_on_board()) {
                    unit.ambushed = false;
                }
            }
            Event::TurnEnded { party } => {
                if !self.is_roaming() {
                    self.stage = Stage::BetweenTurns;
                }
                self.members_mut(party).for_each(Unit::count_down);
                self.memory.end_turn();
            }
            Event::Ended { outcome } => self.stage = Stage::Over(outcome),

            Event::HeroPointOffered { unit, retry } => {
                self.question = Some(Question::HeroPoint(unit, retry));
                self.memory.change_attempt(|open| open.note_offer(unit, retry));
            }
            Event::ReactionOffered { reaction } => self.question = Some(Question::React(reaction)),
            Event::RollAwaited { request } => self.question = Some(Question::Roll(request)),
            Event::Postponed { entry } => {
                Arc::make_mut(self.agenda.get_or_insert_default()).do_next(entry)
            }
            Event::Marked { mark } => Arc::make_mut(self.agenda.get_or_insert_default()).mark(mark),
            Event::RollResumed => self.resume_roll(),
            Event::Fiat(fiat) => self.apply_fiat(fiat),
            Event::HeroPointAnswered { unit, spent } => {
                self.close_question();
                self.unit_mut(unit).hero_points_spent += u32::from(spent);
            }
            Event::ReactionAnswered { unit, trigger, accepts, always } => {
                self.close_question();
                if always {
                    self.unit_mut(unit).habit_mut(trigger).answer =
                        Some(if accepts { Standing::Always } else { Standing::Never });
                }
            }
            Event::Pushing { .. } => {
                self.close_question();
                self.memory.change_attempt(|open| open.rolls.clear());
            }
            Event::LetGo { .. } => {
                self.close_question();
                self.memory.close_attempt();
            }

            Event::Ambushed { unit } => {
                self.unit_mut(unit).ambushed = false;
                self.unit_mut(unit).turn = None;
            }
            Event::Arrived { unit, at } => {
                self.bring_on(unit, at);
                if self.unit(unit).is_up() && !self.unit(unit).ambushed {
                    self.unit_mut(unit).begin_turn();
                }
            }
            Event::Placed { unit, to } => self.bring_on(unit, to),
            Event::Summoned { unit, sheet, party, at, concealed } => {
                let fresh = Unit::new(unit, sheet, party, at, self.content()[sheet].hp);
                self.units.push(Unit { concealed, presence: Presence::Awaited, ..fresh });
                self.bring_on(unit, at);
            }
            Event::Readied { unit, timeslots, awaits_focus } => {
                let unit = self.unit_mut(unit);
                unit.turn = Some(TurnState { timeslots, awaits_focus, ..TurnState::default() });
                unit.banked = 0;
                // A hero's loss is taken from the Focus that is still to come.
                unit.sapped *= u16::from(awaits_focus);
            }
            Event::Focused { unit, placed, forced, rolled } => {
                let unit = self.unit_mut(unit);
                unit.flux = unit.flux + placed + forced + rolled;
                unit.sapped = 0;
                unit.change_turn(|turn| turn.awaits_focus = false);
            }
            Event::FocusChanged { unit, from, to, .. } => {
                self.unit_mut(unit).flux = self.unit(unit).flux - from + to;
            }
            Event::Stored { unit, dice } => self.unit_mut(unit).flux = dice,
            Event::FundsSet { unit, dice, timeslots } => {
                self.unit_mut(unit).flux = dice;
                self.unit_mut(unit).change_turn(|turn| turn.timeslots = timeslots);
            }
            Event::Sapped { unit, amount } => {
                self.unit_mut(unit).sapped = self.unit(unit).sapped.max(amount);
            }
            Event::Gained { unit, die, is_kept } => {
                let unit = self.unit_mut(unit);
                unit.gained = unit.gained.saturating_add(1);
                match die {
                    Some(die) => unit.flux = unit.flux + die,
                    None if is_kept => unit.banked = unit.banked.saturating_add(1),
                    None => {
                        unit.change_turn(|turn| turn.timeslots = turn.timeslots.saturating_add(1))
                    }
                }
            }

            Event::SpeedBought { unit, dice, timeslots, hexes } => {
                self.acting(unit).pay(dice, timeslots);
                self.unit_mut(unit).change_turn(|turn| turn.speed_bought += hexes);
            }
            Event::Moving { unit, .. } => _ = self.acting(unit),
            Event::Stepped { unit, to, cost } | Event::Stopped { unit, at: to, cost } => {
                self.unit_mut(unit).change_turn(|turn| turn.speed_spent += cost);
                self.move_unit(unit, to);
            }
            Event::BodyShifted { unit, to }
            | Event::Shoved { unit, to, .. }
            | Event::Leapt { unit, to }
            | Event::Teleported { unit, to } => self.move_unit(unit, to),
            Event::Revealed { unit } => self.unit_mut(unit).concealed = false,
            Event::Concealed { unit } => self.unit_mut(unit).concealed = true,

            Event::ActionUsed { unit, action, dice, timeslots, .. } => {
                self.acting(unit).pay(dice, timeslots);
                self.unit_mut(unit).concord.take_if(|concord| concord.action == action);
                self.record_use(unit, action);
            }
            Event::ConcordStepped { unit, action, dice, timeslots } => {
                let unit = self.acting(unit);
                unit.pay(dice, timeslots);
                let steps = unit.concord.map_or(0, |concord| concord.steps) + 1;
                unit.concord = Some(Concord { action, steps, is_fresh: true });
            }
            Event::ConcordBroken { unit, .. } => self.unit_mut(unit).concord = None,
            Event::Fumbled { unit } => {
                let unit = self.unit_mut(unit);
                unit.pay(unit.flux, unit.timeslots());
                unit.change_turn(|turn| turn.fumbled = true);
            }
            Event::Stumbled { unit, dice, timeslots } => self.unit_mut(unit).pay(dice, timeslots),
            Event::Improvised { deed, timeslots } => {
                let item = deed.intent.filter(|&id| self.content()[id].is_item);
                self.acting(deed.unit).pay(deed.dice, timeslots);
                self.unit_mut(deed.unit).items_used.extend(item);
                self.memory.attempt = Some(Attempt::new(deed, Vec::new()));
            }
            Event::Joined { unit, die } => {
                self.unit_mut(unit).pay(die.into(), 0);
                self.memory.change_attempt(|open| open.helpers.push(unit));
            }
            Event::Called { call } => self.remember_call(call),
            Event::Assisted { unit } => self.memory.change_attempt(|open| open.helpers.push(unit)),
            Event::CheckRolled { .. } | Event::Resisted { .. } => {
                self.memory.change_attempt(|open| {
                    event.roll().into_iter().for_each(|it| open.add_roll(it))
                });
            }
            Event::TypeHeld { flux, verdict } => {
                self.memory.change_attempt(|open| open.hold_type(flux, verdict));
            }
            Event::Judged { verdict, is_final, .. } => self.remember_verdict(verdict, is_final),
            Event::TrickWorked { intent, party } => self.memory.tricks.push((intent, party)),
            Event::Amended { amendment } => self.memory.amendment = Some(amendment),
            Event::Ruled { price, difficulty, radius, topic } => {
                let ruling = Ruling { price, difficulty, radius, topic, ..Ruling::default() };
                self.memory.rule(ruling, &self.setup.content);
            }
            Event::RuledEffect { effect, is_setback } => {
                let verdict = if is_setback { Verdict::Miss } else { Verdict::Tier1 };
                self.memory.change_ruling(&self.setup.content, |it| it.list(verdict).push(effect));
            }
            Event::Equipped { unit, gear } => {
                let slot = |id: GearId| &self.content()[id].slot;
                let kept = self.equipped(self.unit(unit)).filter(|&worn| slot(worn) != slot(gear));
                self.unit_mut(unit).worn = Some(kept.chain([gear]).collect());
                self.refresh_profile(unit);
            }

            Event::DamageRolled { unit, damage, .. } => {
                if !self.is_immune_to(damage.kind, self.unit(unit)) {
                    self.unit_mut(unit).incoming.insert(damage.kind);
                }
            }
            Event::Damaged { unit: id, blow, cause } => {
                if blow.amount() > 0 && cause.dealer().is_some() {
                    self.last_blow = self.round;
                }
                let unit = self.unit_mut(id);
                let kinds = std::mem::take(&mut unit.incoming);
                if blow.amount() > 0 || blow.shielded > 0 {
                    unit.took = unit.took.union(kinds);
                }
                unit.shield = unit.shield.saturating_sub(blow.shielded);
                self.set_hp(id, self.unit(id).hp.saturating_sub(blow.amount()));
            }
            Event::Healed { unit, amount, .. } => {
                let most = self.sheet(self.unit(unit)).hp;
                self.set_hp(unit, self.unit(unit).hp.saturating_add(amount).min(most));
            }
            Event::HpSet { unit, hp } => self.set_hp(unit, hp),
            Event::Shielded { unit, amount, .. } => {
                self.unit_mut(unit).shield = self.unit(unit).shield.max(amount);
            }
            Event::Downed { unit } => {
                self.unit_mut(unit).drop_everything();
                self.refresh_unit(unit);
            }
            Event::Revived { unit } => self.refresh_unit(unit),
            Event::Left { unit, .. } => {
                self.unit_mut(unit).presence = Presence::Gone;
                self.unit_mut(unit).drop_everything();
                self.refresh_unit(unit);
            }
            Event::StatusGained { unit, status, turns, giver } => {
                let (fresh, most) = (self.unit(unit).turn.is_some(), self.content()[status].stacks);
                let gained = ActiveStatus { status, turns, fresh, giver, extra_stacks: 0 };
                self.unit_mut(unit).gain(gained, most);
                self.refresh_profile(unit);
            }
            Event::StatusEnded { unit, status } => {
                self.unit_mut(unit).statuses.retain(|had| had.status != status);
                self.refresh_profile(unit);
            }

            Event::Triggered { firing } => {
                self.unit_mut(firing.bearer).count_firing(firing.trigger)
            }
            Event::Reacted { firing, .. } => {
                let unit = self.unit_mut(firing.bearer);
                unit.count_firing(firing.trigger);
                unit.reactions_spent = unit.reactions_spent.saturating_add(1);
            }
            Event::PhaseBegan { unit, phase } => {
                self.unit_mut(unit).phases_begun = phase.saturating_add(1);
            }
            Event::Happened { id } => {
                if let Err(place) = self.happened.binary_search(&id) {
                    self.happened.insert(place, id);
                }
            }
            Event::TerrainChanged { at, to, .. } => self.change_terrain(at, to),
            Event::PropDamaged { at, blow, .. } => {
                match self.dents.iter_mut().find(|dent| dent.0 == at) {
                    Some(dent) => dent.1 = dent.1.saturating_add(blow.amount()),
                    None => self.dents.push((at, blow.amount())),
                }
            }
            Event::PropBroke { at } => self.dents.retain(|dent| dent.0 != at),

            // The rest only tell what happened.
            Event::InitiativeRolled { .. }
            | Event::Halted { .. }
            | Event::Spotted { .. }
            | Event::Scouted { .. }
            | Event::HitRolled { .. }
            | Event::EvadeRolled { .. }
            | Event::SaveRolled { .. }
            | Event::ChanceRolled { .. }
            | Event::DieRolled { .. }
            | Event::PhaseChanged { .. }
            | Event::StatusResisted { .. }
            | Event::HeldFast { .. }
            | Event::PropBurst { .. }
            | Event::Noted { .. }
            | Event::RolledOff { .. }
            | Event::ObjectiveFailed { .. }
            | Event::CheckCalled { .. }
            | Event::Refused { .. }
            | Event::Remarked => {}
        }
    }

    fn unit_mut(&mut self, id: UnitId) -> &mut Unit {
        &mut self.units[id.index()]
    }

    /// A unit that moves or acts. One that only reacts leaves the last actor as it was.
    fn acting(&mut self, id: UnitId) -> &mut Unit {
        if self.unit(id).turn.is_some() {
            self.last_actor = Some(id);
        }
        self.unit_mut(id)
    }

    fn members_mut(&mut self, party: PartyId) -> impl Iterator<Item = &mut Unit> {
        self.units.iter_mut().filter(move |unit| unit.party == party)
    }

    /// The resolver has the agenda from here on.
    fn close_question(&mut self) {
        self.question = None;
        self.agenda = None;
    }

    fn take_seat(&mut self, party: PartyId) {
        self.stage = Stage::InTurn;
        self.last_actor = None;
        self.seat = self.order.iter().position(|seat| seat.party == party);
        if let Some(seat) = self.seat {
            self.order[seat].ambushed = false;
        }
        self.units.iter_mut().for_each(|unit| unit.gained = 0);
    }

    fn bring_on(&mut self, unit: UnitId, at: Hex) {
        if !self.unit(unit).is_on_board() {
            let latest = self.units.iter().map(|unit| unit.arrival).max().unwrap_or(0);
            self.unit_mut(unit).arrival = latest.saturating_add(1);
            self.unit_mut(unit).presence = Presence::OnBoard;
        }
        self.unit_mut(unit).hex = at;
        self.refresh_unit(unit);
    }

    fn move_unit(&mut self, unit: UnitId, to: Hex) {
        self.unit_mut(unit).hex = to;
        if self.features.auras || !self.knowledge.is_empty() {
            self.refresh_unit(unit);
        }
    }

    /// At 0 HP the profile waits for `Downed`, since what the unit held may still fire.
    fn set_hp(&mut self, unit: UnitId, hp: u32) {
        self.unit_mut(unit).hp = hp;
        if hp > 0 && !self.sheet(self.unit(unit)).phases.is_empty() {
            self.refresh_profile(unit);
        }
    }

    /// Derives again what follows from where `unit` is, and from whether it is conscious.
    fn refresh_unit(&mut self, unit: UnitId) {
        self.refresh_profile(unit);
        self.look_around(self.team(self.unit(unit)), false);
    }

    fn change_terrain(&mut self, at: Hex, to: TerrainId) {
        let ground = self.setup.content[to].ground;
        let walls_changed = self.board.ground(at).blocks_sight != ground.blocks_sight;
        Arc::make_mut(&mut self.board).set(at, to, ground);
        self.dents.retain(|dent| dent.0 != at);
        if walls_changed && self.features.auras {
            self.refresh_each_profile();
        }
        if !self.knowledge.is_empty() {
            self.setup.teams().for_each(|team| self.look_around(team, walls_changed));
        }
    }

    fn record_use(&mut self, unit: UnitId, action: ActionId) {
        let (cooldown, uses) = (self.content()[action].cooldown, self.content()[action].uses);
        if cooldown > 0 || uses.is_some() {
            let unit = self.unit_mut(unit);
            let times = unit.usage_of(action).times.saturating_add(1);
            unit.usage.retain(|usage| usage.action != action);
            unit.usage.push(Usage { action, times, cooldown });
        }
    }
}

impl Unit {
    fn begin_turn(&mut self) {
        self.turn = Some(TurnState::default());
        self.reactions_spent = 0;
    }

    fn change_turn(&mut self, change: impl FnOnce(&mut TurnState)) {
        if let Some(turn) = &mut self.turn {
            change(turn);
        }
    }

    fn pay(&mut self, dice: FluxPool, timeslots: u32) {
        self.flux = self.flux - dice;
        self.change_turn(|turn| turn.timeslots = turn.timeslots.saturating_sub(timeslots));
    }

    fn count_firing(&mut self, trigger: TriggerId) {
        let habit = self.habit_mut(trigger);
        habit.times = habit.times.saturating_add(1);
    }

    fn drop_everything(&mut self) {
        self.flux = FluxPool::EMPTY;
        self.turn = None;
        self.concord = None;
        self.statuses.clear();
        self.shield = 0;
        self.sapped = 0;
        self.banked = 0;
    }

    /// A status that is held already keeps the longer time, and stacks up to `most_stacks`.
    fn gain(&mut self, new: ActiveStatus, most_stacks: u16) {
        let turn_ends = |active: &ActiveStatus| active.turns + u16::from(active.fresh);
        let Some(had) = self.statuses.iter_mut().find(|had| had.status == new.status) else {
            return self.statuses.push(new);
        };
        let longer = if turn_ends(had) > turn_ends(&new) { *had } else { new };
        let extra_stacks = had.extra_stacks.saturating_add(1).min(most_stacks - 1);
        *had = ActiveStatus { giver: new.giver, extra_stacks, ..longer };
    }

    fn count_down(&mut self) {
        // Cooldowns run on while a unit is down.
        for usage in &mut self.usage {
            usage.cooldown = usage.cooldown.saturating_sub(1);
        }
        if self.turn.take().is_none() {
            return;
        }
        self.took = DamageKinds::default();
        for active in &mut self.statuses {
            active.turns = active.turns.saturating_sub(u16::from(!active.fresh));
            active.fresh = false;
        }
        if let Some(concord) = &mut self.concord {
            concord.is_fresh = false;
        }
    }
}
