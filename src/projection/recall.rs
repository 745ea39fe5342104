//! What an audience remembers of a battle, where the battle itself has moved on unseen. All of it is
//! in the whole battle's ids.

use super::catalogue::Catalogue;
use crate::{
    battle::{
        Audience, Change, Event, GmState, Goal, Number, Object, Presence, Question, Retry,
        Snapshot, Stage, TurnState, Unit,
    },
    board::Hex,
    content::{Control, FluxPool, IntentId, PartyId, UnitId},
    words::{Narrator, Showing},
};

#[derive(Clone, Debug, Default)]
pub struct Recall {
    /// As last seen, in the order of the roster.
    units: Vec<Unit>,
    /// The numbers that a GM has changed, as far as they showed when each unit was last seen.
    changes: Vec<Change>,
    last_blow: u32,
    last_actor: Option<UnitId>,
    dents: Vec<(Hex, u32)>,
    goals: Vec<Goal>,
    tricks: Vec<(IntentId, PartyId)>,
    /// The battle's own goals before the latest event, to tell which that event has set.
    goals_before: Vec<Goal>,
}

impl Recall {
    /// The state as `narrator`'s audience knows it, once that has followed `event`.
    pub fn state(
        &mut self,
        narrator: &Narrator,
        event: Option<Event>,
        controls: &[Control],
        catalogue: &Catalogue,
    ) -> Snapshot {
        let battle = narrator.battle();
        let mut state = battle.bare_state();
        if narrator.audience() == Audience::Gm {
            let bare = |unit| battle.unit_as_known(Audience::Gm, unit, || catalogue.stand_in(None));
            state.units = battle.units().iter().map(bare).collect();
            return state;
        }
        let seen = event.filter(|_| narrator.showing() != Showing::Unseen);
        self.remember(narrator, seen, &state);
        self.look_at_units(narrator, controls, catalogue);
        state.units.clone_from(&self.units);
        self.look_at_changes(narrator);
        state.gm = GmState { changes: self.changes.clone(), ..GmState::default() };
        state.last_blow = self.last_blow;
        state.last_actor = self.last_actor;
        state.dents.clone_from(&self.dents);
        state.goals.clone_from(&self.goals);
        state.tricks.clone_from(&self.tricks);
        sift_turn(narrator, &mut state);
        sift_questions(narrator, &mut state);
        state
    }

    fn remember(&mut self, narrator: &Narrator, seen: Option<Event>, now: &Snapshot) {
        let battle = narrator.battle();
        let audience = narrator.audience();
        if let Some(Event::Damaged { blow, cause, .. }) = seen
            && blow.amount() > 0
            && cause.dealer().is_some()
        {
            self.last_blow = now.round;
        }
        if let Some(Event::TrickWorked { intent, party }) = seen {
            self.tricks.push((intent, party));
        }
        if now.last_actor.is_none_or(|unit| narrator.sees(unit)) {
            self.last_actor = now.last_actor;
        }

        let is_in_view = |dent: &(Hex, u32)| battle.is_in_view(audience, dent.0);
        self.dents.retain(|dent| !is_in_view(dent));
        self.dents.extend(now.dents.iter().copied().filter(is_in_view));
        self.dents.sort_by_key(|(hex, _)| (hex.y, hex.x));

        self.goals.retain(|goal| now.goals.contains(goal));
        if matches!(seen, Some(Event::Judged { .. })) {
            let is_new = |goal: &&Goal| !self.goals_before.contains(goal);
            let is_a_deeds = |goal: &&Goal| goal.key.1 != Object::Called;
            self.goals.extend(now.goals.iter().filter(is_new).filter(is_a_deeds));
        }
        self.goals_before.clone_from(&now.goals);
    }

    fn look_at_changes(&mut self, narrator: &Narrator) {
        let battle = narrator.battle();
        let shows = |change: &&Change| {
            narrator.sees(change.unit)
                && battle.discloses_stats(narrator.audience(), battle.unit(change.unit))
                && (change.number != Number::MaxHp || narrator.knows_hp(change.unit))
        };
        self.changes.retain(|change| !narrator.sees(change.unit));
        self.changes.extend(battle.gm().changes.iter().filter(shows));
        self.changes.sort_by_key(|change| narrator.roster().place_of(change.unit));
    }

    fn look_at_units(&mut self, narrator: &Narrator, controls: &[Control], catalogue: &Catalogue) {
        let battle = narrator.battle();
        let audience = narrator.audience();
        let has_gm = controls.contains(&Control::Gm);
        let unfocused = battle.units().iter().find(|it| it.turn.is_some_and(|it| it.awaits_focus));
        let next_to_focus = unfocused.map(|unit| unit.id);
        for (place, known) in narrator.roster().units().iter().enumerate() {
            let unit = battle.unit(known.id);
            if place == self.units.len() {
                self.units.push(catalogue.stand_in(None).blank(unit));
            }
            let recalled = &mut self.units[place];
            if !known.is_in_sight {
                recalled.turn = None;
                if recalled.presence != Presence::Gone {
                    recalled.presence = Presence::Unseen;
                }
                continue;
            }
            *recalled =
                battle.unit_as_known(audience, unit, || catalogue.stand_in(Some(unit.sheet)));
            if !narrator.knows_hp(unit.id) {
                let stand_in = catalogue.stand_in(Some(unit.sheet));
                recalled.sheet = stand_in.sheet;
                recalled.hp = stand_in.hp_for(unit.hp, battle.sheet(unit).hp);
                // Anybody can see that there is a shield, and that a Concord is being woven.
                recalled.shield = unit.shield.min(1);
                recalled.concord = unit.concord;
            }
            // The battle asks one hero at a time, in an order that the new ids don't keep.
            if let Some(turn) = &mut recalled.turn {
                turn.awaits_focus &= Some(unit.id) == next_to_focus;
            }
            // The order of meeting takes its place.
            recalled.arrival = 0;
            // What is left of a turn would tell of a hidden Focus, or of a hidden Fumble.
            let rolls_hidden = has_gm && controls[unit.party.index()] != Control::Player;
            if rolls_hidden && !battle.is_privy(audience, unit) {
                recalled.flux = FluxPool::EMPTY;
                recalled.turn = recalled.turn.map(|_| TurnState::default());
            }
        }
    }
}

/// Leaves out the parties that haven't been met, and a turn that only unknown units take.
fn sift_turn(narrator: &Narrator, state: &mut Snapshot) {
    let battle = narrator.battle();
    let roster = narrator.roster();
    state.order.retain(|seat| roster.parties().contains(&seat.party));
    for seat in &mut state.order {
        seat.roll = narrator.initiative_of(seat.party);
    }
    let latest = state.order.iter().position(|seat| Some(seat.party) == roster.latest_turn());
    state.seat = state.seat.and(latest);
    state.stage = match state.stage {
        Stage::BetweenTurns if state.order.is_empty() && state.round == 0 => Stage::Initiative,
        Stage::InTurn if roster.latest_turn() != battle.latest_party() => Stage::BetweenTurns,
        Stage::Roaming(party) if roster.latest_turn() != Some(party) => Stage::BetweenTurns,
        stage => stage,
    };
    if !matches!(state.stage, Stage::InTurn | Stage::Roaming(_)) {
        state.last_actor = None;
        state.units.iter_mut().for_each(|unit| unit.gained = 0);
    }
}

/// Keeps only the audience's own question and its own deed, without the rolls that it didn't see.
fn sift_questions(narrator: &Narrator, state: &mut Snapshot) {
    let battle = narrator.battle();
    let audience = narrator.audience();
    let is_own = |unit| battle.is_privy(audience, battle.unit(unit));
    state.question = state.question.filter(|question| match *question {
        Question::Push(unit) | Question::HeroPoint(unit, _) => is_own(unit),
        Question::React(reaction) => is_own(reaction.firing.bearer),
        Question::Roll(_) | Question::End(_) => false,
    });
    if let Some(Question::HeroPoint(unit, Retry::Hit { fumbled, .. })) = &mut state.question {
        *fumbled &= !narrator.hid_roll_of(*unit);
    }
    let is_asked = matches!(
        state.question,
        Some(Question::Push(_) | Question::HeroPoint(_, Retry::Check { .. }))
    );
    state.attempt.take_if(|_| !is_asked);
    if let Some(open) = &mut state.attempt {
        open.rolls.retain(|roll| is_own(roll.unit) && !narrator.hid_roll_of(roll.unit));
    }
    if !battle.active_party().is_some_and(|party| battle.is_own_party(audience, party)) {
        state.ruling = None;
        state.amendment = None;
    }
}
