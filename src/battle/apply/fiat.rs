//! Applying the events of a person's word.

use crate::{
    battle::{Battle, Change, Fiat, Number, Outcome, Question, Rest, TurnState, state::Stage},
    content::{FluxPool, PartyId},
};

impl Battle {
    #[cold]
    pub(super) fn apply_fiat(&mut self, fiat: Fiat) {
        match fiat {
            Fiat::Presided { is_presiding } => self.change_gm(|gm| gm.is_presiding = is_presiding),
            Fiat::NextRollHeld { is_held } => self.change_gm(|gm| gm.holds_next_roll = is_held),
            Fiat::Renamed { unit, name } => self.change_gm(|gm| {
                gm.names.retain(|earlier| earlier.0 != unit);
                gm.names.push((unit, name));
            }),
            Fiat::Changed { change } => self.change_number(change),

            Fiat::Opposed { attribute } => {
                self.memory.change_ruling(&self.setup.content, |it| it.against = Some(attribute));
            }
            Fiat::Graded => {
                self.memory.change_ruling(&self.setup.content, |it| it.is_graded = true)
            }
            Fiat::GradedEffect { verdict, effect } => {
                self.memory.change_ruling(&self.setup.content, |it| it.list(verdict).push(effect));
            }

            Fiat::Decided { outcome } => self.question = Some(Question::End(outcome)),
            Fiat::Agreed => self.close_question(),
            Fiat::FoughtOn { outcome } => self.fight_on(outcome),
            Fiat::Rekindled => {
                self.change_gm(|gm| gm.waived.retain(|end| !end.is_for_want_of_foes()));
            }

            Fiat::Roamed { party, is_fresh } => self.begin_roaming(party, is_fresh),
            Fiat::Rested { party, rest } => self.take_rest(party, rest),
            Fiat::Mustered => {
                self.stand_down(true);
                self.stage = Stage::Initiative;
                self.order.clear();
                self.change_gm(|gm| gm.result = None);
            }

            Fiat::Pinged { .. }
            | Fiat::DieCast { .. }
            | Fiat::Cast { .. }
            | Fiat::PartyCalled { .. }
            | Fiat::Tallied => {}
        }
    }

    fn change_number(&mut self, change: Change) {
        let Change { unit: id, number, value } = change;
        if number.is_on_sheet() {
            self.change_gm(|gm| {
                gm.changes.retain(|earlier| (earlier.unit, earlier.number) != (id, number));
                gm.changes.push(change);
            });
            self.unit_mut(id).hp = self.unit(id).hp.min(self.sheet(self.unit(id)).hp);
            return self.refresh_profile(id);
        }
        let amount = value.unsigned_abs();
        let free = self.free_speed(self.unit(id));
        let hero_points = self.rules().hero_points;
        let unit = self.unit_mut(id);
        if number == Number::Shield {
            unit.shield = amount;
        } else if number == Number::HeroPoints {
            unit.hero_points_spent = hero_points.saturating_sub(amount);
        } else {
            unit.change_turn(|turn| {
                turn.speed_bought = amount.saturating_sub(free);
                turn.speed_spent = free.saturating_sub(amount);
            });
        }
    }

    fn fight_on(&mut self, outcome: Outcome) {
        self.close_question();
        self.waive(outcome);
    }

    /// Keeps the rules from ending the fight again for a reason that the GM has had their say on.
    fn waive(&mut self, outcome: Outcome) {
        let lost: Vec<_> = self.setup.teams().flat_map(|team| self.lost_wards(team)).collect();
        self.change_gm(|gm| {
            gm.waived.push(outcome);
            gm.forgiven.extend(lost);
            gm.is_off_script = true;
        });
    }

    fn begin_roaming(&mut self, party: PartyId, is_fresh: bool) {
        let ended = self.outcome();
        // Another fight on this map isn't won by the objective that won the last.
        ended.into_iter().for_each(|outcome| self.waive(outcome));
        self.change_gm(|gm| {
            gm.result = ended.or(gm.result);
            gm.is_off_script = true;
        });
        self.stand_down(is_fresh);
        self.stage = Stage::Roaming(party);
        for unit in self.members_mut(party).filter(|unit| unit.is_up()) {
            unit.turn = Some(TurnState::default());
        }
    }

    /// Ends whatever turn is under way. With `drops_dice`, stored Flux goes too.
    fn stand_down(&mut self, drops_dice: bool) {
        self.seat = None;
        self.last_actor = None;
        self.memory.end_turn();
        self.memory.close_attempt();
        for unit in &mut self.units {
            unit.turn = None;
            unit.gained = 0;
            if drops_dice {
                unit.flux = FluxPool::EMPTY;
            }
        }
    }

    fn take_rest(&mut self, party: PartyId, rest: Rest) {
        for unit in self.members_mut(party).filter(|unit| unit.is_on_board()) {
            unit.flux = FluxPool::EMPTY;
            unit.concord = None;
            unit.sapped = 0;
            unit.usage.iter_mut().for_each(|usage| usage.cooldown = 0);
            if rest == Rest::Long {
                unit.usage.clear();
                unit.habits.iter_mut().for_each(|habit| habit.times = 0);
                unit.hero_points_spent = 0;
            }
        }
    }

    /// "Fudge the next roll" is used up by the first roll that it holds.
    pub(super) fn resume_roll(&mut self) {
        if matches!(self.question, Some(Question::Roll(request)) if request.purpose.is_worth_holding())
            && self.gm().holds_next_roll
        {
            self.change_gm(|gm| gm.holds_next_roll = false);
        }
        self.close_question();
    }
}
