//! Reactions: actions that a trigger lets a unit use out of turn.

use super::{
    Aim, Battle, Event, Firing, Question, Refusal, Standing, Strike, Unit, resolver::Resolver,
};
use crate::{
    board::distance,
    content::{ActionId, FluxPool, Response, Targets, TriggerId},
};

/// A reaction that its unit could make now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reaction {
    pub firing: Firing,
    pub action: ActionId,
    pub aim: Aim,
}

impl Battle {
    pub fn reactions_left(&self, unit: &Unit) -> u16 {
        self.sheet(unit).reactions.saturating_sub(unit.reactions_spent)
    }

    pub fn reaction_offer(&self) -> Option<Reaction> {
        if let Some(Question::React(reaction)) = self.question { Some(reaction) } else { None }
    }

    pub fn reaction_strike(&self, Reaction { firing, action, aim }: Reaction) -> Strike {
        Strike { user: firing.bearer, from: self.unit(firing.bearer).hex, action, aim }
    }

    /// The actions that `trigger` would let `bearer` react with now, given something to aim at.
    pub(super) fn reaction_actions<'a>(
        &'a self,
        bearer: &'a Unit,
        trigger: TriggerId,
    ) -> impl Iterator<Item = ActionId> + 'a {
        let content = self.content();
        let candidates = match &content[trigger].response {
            _ if !bearer.is_up() || self.reactions_left(bearer) == 0 => &[],
            Response::Reaction(Some(named)) => std::slice::from_ref(named),
            Response::Reaction(None) => self.actions(bearer),
            Response::Outcome(_) => &[],
        };
        let fits = move |&id: &ActionId| {
            let action = &content[id];
            let is_plain_attack = action.is_attack()
                && action.targets == Targets::Foe
                && (action.area, action.chain, action.moves) == (None, None, None)
                && action.delays.is_empty();
            is_plain_attack || content[trigger].response != Response::Reaction(None)
        };
        let is_ready = move |action: &ActionId| {
            self.check_ready(bearer, *action).is_ok()
                && !self.statuses(bearer).any(|(_, status)| status.forbids.contains(action))
        };
        candidates.iter().copied().filter(fits).filter(is_ready)
    }

    /// What `firing` lets its bearer do, if it is a reaction that can be paid for and aimed.
    pub(super) fn reaction(&self, firing: Firing) -> Option<Reaction> {
        let bearer = self.unit(firing.bearer);
        let aimed =
            |action| Some(Reaction { firing, action, aim: self.reaction_aim(firing, action)? });
        self.reaction_actions(bearer, firing.trigger).filter_map(aimed).min_by_key(|reaction| {
            let (cost, timeslots) = self.price(bearer, reaction.action);
            cost.total() + timeslots
        })
    }

    /// At the moment's other unit if that is on the side that `action` is for, and else at the
    /// nearest that it can reach.
    fn reaction_aim(&self, firing: Firing, action: ActionId) -> Option<Aim> {
        let (user, written) = (self.unit(firing.bearer), &self.content()[action]);
        if written.targets == Targets::Own && !written.is_directed() {
            return Some(Aim::Unit(user.id));
        }
        let is_for = |unit: &&Unit| self.are_allies(user, unit) == written.is_friendly();
        let legal = |target: &Unit| {
            let aim = self.aim_at(action, user.hex, target);
            let strike = Strike { user: user.id, from: user.hex, action, aim };
            let is_there = if written.is_friendly() {
                target.is_on_board()
            } else {
                self.is_known_foe(user, target)
            };
            (is_there && self.check_aim(strike).is_ok() && self.covers(strike, target.hex))
                .then_some(aim)
        };
        if let Some(other) = firing.other.map(|id| self.unit(id)).filter(is_for) {
            return legal(other);
        }
        let aims = self.units.iter().filter(is_for).filter_map(|it| Some((it.hex, legal(it)?)));
        aims.min_by_key(|&(hex, _)| distance(user.hex, hex)).map(|(_, aim)| aim)
    }

    /// Dice that pay for `reaction`, for a unit that isn't asked which.
    pub fn reaction_payment(&self, reaction: Reaction) -> FluxPool {
        let bearer = self.unit(reaction.firing.bearer);
        let cost = self.price(bearer, reaction.action).0;
        cost.typed + (bearer.flux - cost.typed).most_plentiful(cost.any)
    }

    pub(super) fn check_reaction(&self, dice: FluxPool) -> Result<(), Refusal> {
        let reaction = self.reaction_offer().ok_or(Refusal::OutOfTurn)?;
        self.check_dice(self.unit(reaction.firing.bearer), reaction.action, dice)
    }
}

impl Resolver<'_> {
    pub fn offer_reaction(&mut self, reaction: Reaction) {
        let Firing { bearer, trigger, .. } = reaction.firing;
        match self.unit(bearer).habit(trigger).answer {
            None => self.ask(Question::React(reaction)),
            Some(Standing::Always) => self.react(reaction, self.battle.reaction_payment(reaction)),
            Some(Standing::Never) => {}
        }
    }

    pub fn answer_reaction(&mut self, dice: Option<FluxPool>, always: bool) {
        let Some(reaction) = self.battle.reaction_offer() else { return };
        let Firing { bearer: unit, trigger, .. } = reaction.firing;
        self.emit(Event::ReactionAnswered { unit, trigger, accepts: dice.is_some(), always });
        if let Some(dice) = dice {
            self.react(reaction, dice);
        }
    }

    fn react(&mut self, Reaction { firing, action, aim }: Reaction, dice: FluxPool) {
        self.in_reaction = true;
        self.reveal(firing.bearer);
        self.emit(Event::Reacted { firing, action });
        self.act(firing.bearer, action, aim, dice);
    }
}
