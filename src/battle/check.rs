//! Whether a command is legal. Nothing here changes anything, or gives a concealed unit away.

use super::{Audience, Battle, Command, Decision, Decree, Refusal, Stored, Strike, Unit};
use crate::{
    board::{Hex, distance},
    content::{ActionId, Cost, FluxPool, UnitId},
};

impl Battle {
    pub fn check(&self, command: &Command) -> Result<(), Refusal> {
        match (self.decision(), command) {
            (Decision::Initiative, Command::RollInitiative)
            | (Decision::StartTurn, Command::StartTurn) => Ok(()),
            (Decision::StartTurn, Command::CallOff) => {
                if self.is_stalemate() {
                    Ok(())
                } else {
                    Err(Refusal::NoStalemate)
                }
            }
            (Decision::React(_), Command::React { dice, .. }) => {
                dice.map_or(Ok(()), |dice| self.check_reaction(dice))
            }
            (Decision::Focus(hero), &Command::Focus { unit, affinity }) if hero == unit => {
                self.check_affinity(self.unit(hero), affinity)
            }
            (Decision::Orders(_), Command::Move { unit, path }) => {
                self.check_move(self.actor(*unit)?, path)
            }
            (Decision::Orders(_), &Command::BuySpeed { unit, dice }) => {
                self.speed_for(self.actor(unit)?, dice).map(drop)
            }
            (Decision::Orders(_), &Command::Act { unit, action, aim, dice }) => {
                self.check_payment(self.actor(unit)?, action, dice, false)?;
                self.check_aim(Strike { user: unit, from: self.unit(unit).hex, action, aim })
            }
            (Decision::Orders(_), &Command::Build { unit, action, dice }) => {
                self.check_payment(self.actor(unit)?, action, dice, true)
            }
            (Decision::Orders(_), Command::Rule(ruling)) => self.check_ruling(ruling),
            (Decision::Orders(_), Command::Improvise { deed, helpers, .. }) => {
                if self.actor(deed.unit)?.hex != deed.from {
                    return Err(Refusal::OutOfRange);
                }
                self.quote(*deed, helpers).map(drop)
            }
            (Decision::Push(_), Command::Push { helpers })
                if let Some(open) = self.attempt_open() =>
            {
                self.check_helpers(open.deed, &open.helpers, helpers)
            }
            (Decision::Push(_), Command::LetGo)
            | (Decision::Roll(_), Command::Roll)
            | (Decision::HeroPoint(_), Command::HeroPoint { .. }) => Ok(()),
            (Decision::Orders(_), Command::EndTurn { stored }) => self.check_storage(stored),
            (Decision::Orders(_), Command::RollInitiative) if self.is_roaming() => Ok(()),
            (Decision::End(_), Command::End { agrees: true }) => Ok(()),
            (Decision::End(_), Command::End { agrees: false }) => self.check_fighting_on(),
            (Decision::Orders(_), Command::Decree(decree))
            | (
                Decision::Initiative | Decision::Over(_),
                Command::Decree(decree @ Decree::Roam { .. }),
            ) => self.check_decree(decree),
            (_, Command::Decree(decree @ Decree::Preside(_))) if self.question.is_none() => {
                self.check_decree(decree)
            }
            _ => Err(Refusal::OutOfTurn),
        }
    }

    pub(super) fn actor(&self, id: UnitId) -> Result<&Unit, Refusal> {
        let unit = self.units.get(id.index()).ok_or(Refusal::NotActing)?;
        match unit.turn {
            None => Err(Refusal::NotActing),
            Some(turn) if turn.fumbled => Err(Refusal::Fumbled),
            Some(_) => Ok(unit),
        }
    }

    fn check_payment(
        &self,
        user: &Unit,
        action: ActionId,
        dice: FluxPool,
        is_building: bool,
    ) -> Result<(), Refusal> {
        self.check_usable(user, action)?;
        if self.is_building(user, action) != is_building {
            Err(Refusal::WrongStep)
        } else {
            self.check_dice(user, action, dice)
        }
    }

    /// How many dice `user` may pay for `action` above its cost.
    pub fn most_extra_dice(&self, user: &Unit, action: ActionId) -> u32 {
        let extra =
            self.content()[action].extra.as_ref().filter(|_| !self.is_building(user, action));
        extra.map_or(0, |extra| extra.most.into())
    }

    pub(super) fn check_dice(
        &self,
        user: &Unit,
        action: ActionId,
        dice: FluxPool,
    ) -> Result<(), Refusal> {
        let cost = self.price(user, action).0;
        let extra =
            dice.total().saturating_sub(cost.total()).min(self.most_extra_dice(user, action));
        let is_paid = Cost { any: cost.any + extra, ..cost }.is_paid_by(dice);
        if is_paid && user.flux.holds(dice) { Ok(()) } else { Err(Refusal::WrongDice) }
    }

    fn check_affinity(&self, hero: &Unit, dice: FluxPool) -> Result<(), Refusal> {
        let affinities = &self.sheet(hero).flux;
        let fits = dice.total() == self.affinity_dice(hero)
            && dice.dice().all(|flux| affinities.contains(&flux));
        if fits { Ok(()) } else { Err(Refusal::WrongAffinity) }
    }

    fn check_move(&self, mover: &Unit, path: &[Hex]) -> Result<(), Refusal> {
        if self.is_immobile(mover) {
            return Err(Refusal::Immobile);
        }
        let audience = Audience::Team(self.team(mover));
        let known_at = |hex| {
            self.unit_at(hex).filter(|u| u.is_up() && u.id != mover.id && self.can_see(audience, u))
        };
        let board = self.board_known_to(self.team(mover));
        let (mut at, mut needed) = (mover.hex, 0);
        for &hex in path {
            let blocked = known_at(hex).is_some_and(|other| !self.are_allies(mover, other));
            match mover.cost_of(board, hex) {
                Some(cost) if !blocked && distance(at, hex) == 1 => needed += cost,
                _ => return Err(Refusal::NoPath),
            }
            at = hex;
        }
        let left = self.speed_left(mover);
        if path.is_empty() {
            Err(Refusal::NoPath)
        } else if known_at(at).is_some() {
            Err(Refusal::Occupied)
        } else if needed > left {
            Err(Refusal::TooFar { needed, left })
        } else {
            Ok(())
        }
    }

    /// Whether `user` has `action` ready and could pay for it, whatever the target.
    pub fn check_usable(&self, user: &Unit, action: ActionId) -> Result<(), Refusal> {
        self.actor(user.id)?;
        if !self.actions(user).contains(&action) {
            return Err(Refusal::UnknownAction);
        }
        self.check_ready(user, action)?;
        match self.price(user, action).1.saturating_sub(user.timeslots()) {
            0 => Ok(()),
            lacking => Err(Refusal::LacksTimeslots(lacking)),
        }
    }

    /// What an action needs whether it is used in turn or as a reaction, which takes no timeslots.
    pub(super) fn check_ready(&self, user: &Unit, action: ActionId) -> Result<(), Refusal> {
        let cooldown = user.usage_of(action).cooldown;
        let shortfall = self.price(user, action).0.shortfall(user.flux);
        let potential = self.content()[action].potential;
        if potential > self.sheet(user).potential {
            Err(Refusal::LacksPotential(potential))
        } else if user.concord.is_some_and(|held| held.action == action && held.is_fresh) {
            Err(Refusal::OneStepATurn)
        } else if self.uses_left(user, action) == Some(0) {
            Err(Refusal::UsedUp)
        } else if cooldown > 0 {
            Err(Refusal::CoolingDown(cooldown))
        } else if shortfall.total() > 0 {
            Err(Refusal::LacksFlux(shortfall))
        } else {
            Ok(())
        }
    }

    fn check_storage(&self, stored: &Stored) -> Result<(), Refusal> {
        for (index, &(id, dice)) in stored.iter().enumerate() {
            let hero = self.actor(id)?;
            if !hero.flux.holds(dice) || stored[..index].iter().any(|earlier| earlier.0 == id) {
                return Err(Refusal::WrongDice);
            }
            if dice.total() > self.storage(hero) {
                return Err(Refusal::StoresTooMany(self.storage(hero)));
            }
        }
        Ok(())
    }
}
