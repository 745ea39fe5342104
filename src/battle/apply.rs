//! Applying events: the only code that changes a battle. It decides nothing and rolls nothing.

use std::sync::Arc;

use super::{
    Battle, Deed, Event, Presence, Unit,
    state::{Seat, Stage},
    unit::{ActiveStatus, Concord, TurnState, Usage},
};
use crate::content::{ActionId, FluxPool, GearId, PartyId, UnitId};

impl Battle {
    pub fn apply(&mut self, event: Event) {
        if let Event::SpeedBought { unit, .. }
        | Event::Moving { unit, .. }
        | Event::ActionUsed { unit, .. }
        | Event::ConcordStepped { unit, .. }
        | Event::Improvised { deed: Deed { unit, .. }, .. } = event
        {
            self.last_actor = Some(unit);
        }
        match event {
            Event::Seated { party, roll } => {
                let ambushed = self.setup.party(party).ambushed;
                self.order.push(Seat { party, roll, ambushed });
                self.stage = Stage::BetweenTurns;
            }
            Event::RoundStarted { round } => (self.round, self.seat) = (round, None),
            Event::TurnStarted { party } => {
                self.take_seat(party);
                for unit in self.members_mut(party).filter(|unit| unit.is_up() && !unit.ambushed) {
                    unit.turn = Some(TurnState::default());
                }
            }
            Event::TurnLost { party } => {
                self.take_seat(party);
                for unit in self.members_mut(party).filter(|unit| unit.is_on_board()) {
                    unit.ambushed = false;
                }
            }
            Event::TurnEnded { party } => {
                self.stage = Stage::BetweenTurns;
                self.members_mut(party).for_each(Unit::count_down);
                self.memory.end_turn();
            }
            Event::ActionUsed { unit, action, dice, timeslots, .. } => {
                self.unit_mut(unit).pay(dice, timeslots);
                self.unit_mut(unit).concord.take_if(|concord| concord.action == action);
                self.record_use(unit, action);
            }
            Event::Improvised { deed, timeslots } => {
                let item = deed.intent.filter(|&id| self.content()[id].is_item);
                self.unit_mut(deed.unit).pay(deed.dice, timeslots);
                self.unit_mut(deed.unit).items_used.extend(item);
                self.remember(event);
            }
            Event::Joined { unit, die } => {
                self.unit_mut(unit).pay(die.into(), 0);
                self.remember(event);
            }
            Event::HeroPointOffered { unit, retry } => {
                self.offer = Some((unit, retry));
                self.remember(event);
            }
            Event::HeroPointAnswered { unit, spent } => {
                self.offer = None;
                self.unit_mut(unit).hero_points_spent += u32::from(spent);
            }
            Event::Pushing { .. }
            | Event::CheckRolled { .. }
            | Event::Resisted { .. }
            | Event::Ruled { .. }
            | Event::Amended { .. }
            | Event::RuledEffect { .. }
            | Event::TypeHeld { .. }
            | Event::Judged { .. }
            | Event::LetGo { .. }
            | Event::TrickWorked { .. } => self.remember(event),
            Event::Equipped { unit, gear } => {
                let slot = |id: GearId| &self.content()[id].slot;
                let kept = self.equipped(self.unit(unit)).filter(|&worn| slot(worn) != slot(gear));
                self.unit_mut(unit).worn = Some(kept.chain([gear]).collect());
            }
            Event::Healed { unit, amount, .. } => {
                let most = self.sheet(self.unit(unit)).hp;
                let unit = self.unit_mut(unit);
                unit.hp = unit.hp.saturating_add(amount).min(most);
            }
            Event::Damaged { unit, blow, cause } => {
                if blow.amount() > 0 && cause.dealer().is_some() {
                    self.last_blow = self.round;
                }
                self.unit_mut(unit).hp = self.unit(unit).hp.saturating_sub(blow.amount());
            }
            Event::Revealed { unit } => self.unit_mut(unit).concealed = false,
            Event::TerrainChanged { at, to, .. } => {
                Arc::make_mut(&mut self.board).set(at, to, self.setup.content[to].ground);
            }
            Event::Summoned { unit, sheet, party, at, concealed } => {
                let fresh = Unit::new(unit, sheet, party, at, self.content()[sheet].hp);
                self.units.push(Unit { concealed, ..fresh });
            }
            Event::Ended { outcome } => self.stage = Stage::Over(outcome),
            _ => {
                if let Some(unit) = event.subject() {
                    self.unit_mut(unit).apply(event);
                }
            }
        }
    }

    fn unit_mut(&mut self, id: UnitId) -> &mut Unit {
        &mut self.units[id.index()]
    }

    fn members_mut(&mut self, party: PartyId) -> impl Iterator<Item = &mut Unit> {
        self.units.iter_mut().filter(move |unit| unit.party == party)
    }

    fn take_seat(&mut self, party: PartyId) {
        (self.stage, self.last_actor) = (Stage::InTurn, None);
        self.seat = self.order.iter().position(|seat| seat.party == party);
        if let Some(seat) = self.seat {
            self.order[seat].ambushed = false;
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
    fn apply(&mut self, event: Event) {
        match event {
            Event::Ambushed { .. } => (self.ambushed, self.turn) = (false, None),
            Event::Arrived { at, .. } => {
                (self.presence, self.hex) = (Presence::OnBoard, at);
                self.turn = self.is_up().then(TurnState::default);
            }
            Event::Readied { timeslots, awaits_focus, .. } => {
                self.turn = Some(TurnState { timeslots, awaits_focus, ..TurnState::default() });
            }
            Event::Focused { placed, forced, rolled, .. } => {
                self.flux = self.flux + placed + forced + rolled;
                self.change_turn(|turn| turn.awaits_focus = false);
            }
            Event::FocusChanged { from, to, .. } => self.flux = self.flux - from + to,
            Event::SpeedBought { dice, timeslots, hexes, .. } => {
                self.pay(dice, timeslots);
                self.change_turn(|turn| turn.speed_bought += hexes);
            }
            Event::Stepped { to, cost, .. } => {
                self.hex = to;
                self.change_turn(|turn| turn.speed_spent += cost);
            }
            Event::BodyShifted { to, .. } | Event::Shoved { to, .. } | Event::Leapt { to, .. } => {
                self.hex = to
            }
            Event::ConcordStepped { action, dice, timeslots, .. } => {
                self.pay(dice, timeslots);
                let steps = self.concord.map_or(0, |concord| concord.steps) + 1;
                self.concord = Some(Concord { action, steps, is_fresh: true });
            }
            Event::ConcordBroken { .. } => self.concord = None,
            Event::Fumbled { .. } => {
                self.pay(self.flux, self.timeslots());
                self.change_turn(|turn| turn.fumbled = true);
            }

            Event::Downed { .. } => self.drop_everything(),
            Event::Left { .. } => {
                self.presence = Presence::Gone;
                self.drop_everything();
            }
            Event::StatusGained { status, turns, giver, .. } => {
                self.gain(ActiveStatus { status, turns, fresh: self.turn.is_some(), giver });
            }
            Event::StatusEnded { status, .. } => self.statuses.retain(|had| had.status != status),
            Event::Stored { dice, .. } => self.flux = dice,
            Event::HpSet { hp, .. } => self.hp = hp,
            Event::FundsSet { dice, timeslots, .. } => {
                self.flux = dice;
                self.change_turn(|turn| turn.timeslots = timeslots);
            }
            Event::Placed { to, .. } => (self.presence, self.hex) = (Presence::OnBoard, to),
            Event::Concealed { .. } => self.concealed = true,
            // The rest only tell what happened.
            _ => {}
        }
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

    fn drop_everything(&mut self) {
        (self.flux, self.turn, self.concord) = (FluxPool::EMPTY, None, None);
        self.statuses.clear();
    }

    fn gain(&mut self, new: ActiveStatus) {
        let turn_ends = |active: &ActiveStatus| active.turns + u16::from(active.fresh);
        match self.statuses.iter_mut().find(|had| had.status == new.status) {
            Some(had) if turn_ends(had) > turn_ends(&new) => had.giver = new.giver,
            Some(had) => *had = new,
            None => self.statuses.push(new),
        }
    }

    fn count_down(&mut self) {
        // Cooldowns run on while a unit is down.
        for usage in &mut self.usage {
            usage.cooldown = usage.cooldown.saturating_sub(1);
        }
        if self.turn.take().is_none() {
            return;
        }
        for active in &mut self.statuses {
            active.turns = active.turns.saturating_sub(u16::from(!active.fresh));
            active.fresh = false;
        }
        if let Some(concord) = &mut self.concord {
            concord.is_fresh = false;
        }
    }
}
