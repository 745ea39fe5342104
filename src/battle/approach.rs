//! Actions that move their user first: charges and teleports.

use super::{
    Aim, Audience, Battle, Event, Refusal, Strike, Task, Unit,
    resolver::{Resolver, Rolled},
};
use crate::{
    board::{Board, Hex, Path, distance},
    content::{Approach, UnitId},
};

impl Battle {
    /// The hexes that the strike's user enters before the hit roll, as far as its team can tell.
    pub fn approach(&self, strike: Strike) -> Result<Path, Refusal> {
        let (user, at) = (self.unit(strike.user), self.origin(strike));
        let Some(how) = self.content()[strike.action].moves else { return Ok(Path::new()) };
        if self.has_arrived(strike) {
            return Ok(Path::new());
        } else if self.is_immobile(user) {
            return Err(Refusal::Immobile);
        }
        let audience = Audience::Team(self.team(user));
        let known_at =
            |hex| self.conscious_at(hex, user.id).filter(|it| self.can_see(audience, it));
        let is_open = |&hex: &Hex| self.entry_cost(user, hex).is_some();
        let is_free = |hex: &Hex| is_open(hex) && known_at(*hex).is_none();
        match (how, strike.aim) {
            (Approach::Teleport, Aim::Unit(_)) => {
                let beside = at.all_neighbors().into_iter().filter(is_free);
                let seen = beside.filter(|&hex| self.board.sees(strike.from, hex));
                let rank =
                    |&hex: &Hex| (distance(strike.from, hex), self.is_hazard(hex), hex.y, hex.x);
                seen.min_by_key(rank).map(|hex| Path::from_slice(&[hex])).ok_or(Refusal::NoFooting)
            }
            (Approach::Teleport, _) if is_free(&at) => Ok(Path::from_slice(&[at])),
            (Approach::Teleport, _) => Err(Refusal::NoFooting),
            (Approach::Charge, aim) => {
                let is_foe = |other: &Unit| !self.are_allies(user, other);
                let lane = |side| {
                    let between = Board::between(strike.from, at).skip(side).step_by(2);
                    between.chain((aim == Aim::Hex(at)).then_some(at)).collect::<Path>()
                };
                let is_clear = |path: &Path| {
                    let before = std::iter::once(&strike.from).chain(path);
                    before.zip(path).all(|(&from, &to)| distance(from, to) == 1)
                        && path
                            .iter()
                            .all(|hex| is_open(hex) && !known_at(*hex).is_some_and(is_foe))
                        && path.last().is_some_and(is_free)
                };
                // A line along an edge can be run on either side of it.
                [0, 1].map(lane).into_iter().find(is_clear).ok_or(Refusal::NoCharge)
            }
        }
    }

    /// Whether a user that its action moves is where that should take it.
    pub(super) fn has_arrived(&self, strike: Strike) -> bool {
        distance(strike.from, self.origin(strike)) <= u32::from(matches!(strike.aim, Aim::Unit(_)))
    }

    /// The strike as it will be made once its user has charged or teleported.
    pub fn after_approach(&self, strike: Strike) -> Strike {
        let end = self.approach(strike).ok().and_then(|path| path.last().copied());
        Strike { from: end.unwrap_or(strike.from), ..strike }
    }
}

impl Resolver<'_> {
    pub fn approach(&mut self, strike: Strike) {
        let (unit, Some(how)) = (strike.user, self.setup.content[strike.action].moves) else {
            return;
        };
        let path = self.battle.approach(strike).unwrap_or_default();
        match (how, path.last()) {
            (_, None) => {}
            (Approach::Charge, Some(_)) => self.walk(unit, &path, true),
            (Approach::Teleport, Some(&to)) => self.then(Task::Teleport { unit, to }),
        }
    }

    pub fn teleport(&mut self, unit: UnitId, to: Hex) -> Rolled {
        self.jump(unit, to, Event::Teleported { unit, to })
    }

    /// Somebody who finds a concealed unit on the far side stays where they are.
    pub fn jump(&mut self, unit: UnitId, to: Hex, jump: Event) -> Rolled {
        if let Some(lurker) = self.battle.conscious_at(to, unit) {
            self.reveal(lurker.id);
        } else if self.unit(unit).is_up() && self.battle.entry_cost(self.unit(unit), to).is_some() {
            self.emit(jump);
            self.meet_terrain(unit)?;
            self.make_room(unit);
        }
        Ok(())
    }
}
