//! Pushes and pulls.

use super::{
    Battle, Departure, Event, Hit, Strike, Unit,
    resolver::{Resolver, Rolled},
};
use crate::{
    board::{Hex, Path, away_from, distance},
    content::{Action, Area, Effect, UnitId},
};

/// All that the rows of one hit push, or all that they pull.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shove {
    pub hexes: u32,
    pub pull: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShoveEnd {
    Rests,
    Bumps(UnitId),
    /// Into the last hex of the path.
    Falls,
}

impl Battle {
    /// The push and then the pull of the first `rows` rows, where there is one.
    pub fn shoves(&self, action: &Action, rows: usize) -> impl Iterator<Item = Shove> + use<> {
        let of = |pull: bool| {
            let metres = action.effects(rows).map(|effect| match (effect, pull) {
                (Effect::Push(metres), false) | (Effect::Pull(metres), true) => metres,
                _ => 0,
            });
            Shove { hexes: self.rules().hexes(metres.sum()), pull }
        };
        [of(false), of(true)].into_iter().filter(|shove| shove.hexes > 0)
    }

    /// What a unit on `hex` is pushed away from: a burst's centre, or else the user. A unit on
    /// the centre is pushed away from the user too, and a pull leaves it there.
    fn shove_source(&self, strike: Strike, origin: Hex, hex: Hex, shove: Shove) -> Hex {
        let is_burst = matches!(self.content()[strike.action].area, Some(Area::Burst(_)));
        if is_burst && (hex != origin || shove.pull) { origin } else { strike.from }
    }

    /// The hexes that `unit` enters when shoved from `start`, and how that ends.
    fn shove_path(
        &self,
        strike: Strike,
        origin: Hex,
        (unit, start): (UnitId, Hex),
        shove: Shove,
    ) -> (Path, ShoveEnd) {
        let source = self.shove_source(strike, origin, start, shove);
        let (mut path, mut at) = (Path::new(), start);
        while (path.len() as u32) < shove.hexes
            && let Some(away) = away_from(source, at)
        {
            at = if shove.pull { at - away.step() } else { at + away.step() };
            let in_the_way =
                |other: &&Unit| other.is_up() && other.id != unit && strike.hex_of(other) == at;
            if let Some(other) = self.units.iter().find(in_the_way) {
                return (path, ShoveEnd::Bumps(other.id));
            }
            let falls = self.terrain_at(at).is_some_and(|terrain| terrain.fall);
            if !falls && self.board.ground(at).cost.is_none() {
                break;
            }
            path.push(at);
            if falls {
                return (path, ShoveEnd::Falls);
            }
        }
        (path, ShoveEnd::Rests)
    }

    /// Where `rows` rows of `strike` would shove `target`, if everybody else stayed put.
    pub fn foresee_shove(&self, strike: Strike, rows: usize, target: &Unit) -> (Path, ShoveEnd) {
        let (mut whole, mut end) = (Path::new(), ShoveEnd::Rests);
        for shove in self.shoves(&self.content()[strike.action], rows) {
            if end != ShoveEnd::Falls && !self.sheet(target).immune_to_pushes {
                let start = whole.last().copied().unwrap_or(strike.hex_of(target));
                let leg = self.shove_path(strike, self.origin(strike), (target.id, start), shove);
                whole.extend(leg.0);
                end = leg.1;
            }
        }
        (whole, end)
    }
}

impl Resolver<'_> {
    pub fn shove_all(
        &mut self,
        strike: Strike,
        hit: Hit,
        origin: Hex,
        struck: &mut [UnitId],
    ) -> Rolled {
        let action = &self.setup.content[strike.action];
        for shove in self.battle.shoves(action, hit.rows) {
            // The farthest goes first, or the nearest for a pull, so that each makes way.
            struck.sort_by_key(|&unit| {
                let gap = i64::from(distance(origin, self.unit(unit).hex));
                if shove.pull { gap } else { -gap }
            });
            for &unit in struck.iter() {
                // The user may have been caught in their own burst and moved already.
                let strike = Strike { from: self.unit(strike.user).hex, ..strike };
                self.shove(strike, origin, unit, shove)?;
            }
        }
        Ok(())
    }

    fn shove(&mut self, strike: Strike, origin: Hex, unit: UnitId, shove: Shove) -> Rolled {
        if !self.unit(unit).is_on_board() {
            return Ok(());
        }
        if self.battle.sheet(self.unit(unit)).immune_to_pushes {
            self.emit(Event::HeldFast { unit });
            return Ok(());
        }
        let (path, end) =
            self.battle.shove_path(strike, origin, (unit, self.unit(unit).hex), shove);
        for to in path {
            self.emit(Event::Shoved { unit, to, pulled: shove.pull });
            self.meet_terrain(unit)?;
        }
        match end {
            ShoveEnd::Falls => self.emit(Event::Left { unit, how: Departure::Fell }),
            ShoveEnd::Bumps(other) => self.reveal(other),
            ShoveEnd::Rests => {}
        }
        self.make_room(unit);
        Ok(())
    }
}
