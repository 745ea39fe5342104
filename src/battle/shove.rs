//! Pushes and pulls.

use super::{
    Battle, Departure, Event, Payload, Unit,
    forecast::Trail,
    resolver::{Resolver, Rolled},
};
use crate::{
    board::{Hex, Path, away_from, distance},
    content::{Effect, UnitId},
};

/// Where a push comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Thrust {
    /// A prop or an event has none.
    pub user: Option<UnitId>,
    /// Where the user stands, or would.
    pub from: Hex,
    pub origin: Hex,
    /// It pushes outwards from `origin`, as a burst does, and not away from the user.
    pub radiates: bool,
}

impl Thrust {
    pub fn hex_of(self, unit: &Unit) -> Hex {
        if Some(unit.id) == self.user { self.from } else { unit.hex }
    }

    /// What a unit on `hex` is pushed away from. One on a burst's centre is pushed away from the
    /// user, and a pull leaves it there.
    fn source(self, hex: Hex, shove: Shove) -> Hex {
        if self.radiates && (hex != self.origin || shove.pull) { self.origin } else { self.from }
    }
}

/// All that the rows of one hit push, or all that they pull.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shove {
    pub hexes: u32,
    pub pull: bool,
}

pub type Shoves = smallvec::SmallVec<[Shove; 2]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShoveEnd {
    Rests,
    Bumps(UnitId),
    /// Into the last hex of the path.
    Falls,
}

impl Battle {
    /// The push and then the pull of `effects`, where there is one.
    pub fn shoves(&self, effects: impl Iterator<Item = Effect> + Clone) -> Shoves {
        let of = |pull: bool| {
            let metres = effects.clone().filter_map(|effect| {
                let (Effect::Push(metres) | Effect::Pull(metres)) = effect else { return None };
                (matches!(effect, Effect::Pull(_)) == pull).then_some(metres)
            });
            Shove { hexes: self.rules().hexes(metres.sum()), pull }
        };
        [of(false), of(true)].into_iter().filter(|shove| shove.hexes > 0).collect()
    }

    /// The hexes that `unit` enters when shoved from `start`, and how that ends.
    fn shove_path(
        &self,
        thrust: Thrust,
        (unit, start): (UnitId, Hex),
        shove: Shove,
    ) -> (Path, ShoveEnd) {
        let source = thrust.source(start, shove);
        let (mut path, mut at) = (Path::new(), start);
        while (path.len() as u32) < shove.hexes
            && let Some(away) = away_from(source, at)
        {
            at = if shove.pull { at - away.step() } else { at + away.step() };
            let in_the_way =
                |other: &&Unit| other.is_up() && other.id != unit && thrust.hex_of(other) == at;
            if let Some(other) = self.units.iter().find(in_the_way) {
                return (path, ShoveEnd::Bumps(other.id));
            }
            let falls =
                self.underfoot(self.unit(unit), at).is_some_and(|id| self.content()[id].fall);
            if !falls && self.entry_cost(self.unit(unit), at).is_none() {
                break;
            }
            path.push(at);
            if falls {
                return (path, ShoveEnd::Falls);
            }
        }
        (path, ShoveEnd::Rests)
    }

    /// Where `payload` would shove `target`, if everybody else stayed put.
    pub fn foresee_shove(&self, payload: &Payload, target: &Unit) -> (Path, ShoveEnd) {
        let (mut whole, mut end) = (Path::new(), ShoveEnd::Rests);
        for shove in self.shoves(payload.effects()) {
            if end != ShoveEnd::Falls && !self.sheet(target).immune_to_pushes {
                let start = whole.last().copied().unwrap_or(payload.thrust.hex_of(target));
                let leg = self.shove_path(payload.thrust, (target.id, start), shove);
                whole.extend(leg.0);
                end = leg.1;
            }
        }
        (whole, end)
    }
}

impl Resolver<'_> {
    /// Every push, and then every pull.
    pub fn shove_all(&mut self, thrust: Thrust, struck: &mut [(UnitId, Shoves)]) -> Rolled {
        for pull in [false, true] {
            let own = |shoves: &Shoves| shoves.iter().copied().find(|shove| shove.pull == pull);
            if struck.iter().all(|(_, shoves)| own(shoves).is_none()) {
                continue;
            }
            self.note(Trail::entangle);
            // The farthest goes first, or the nearest for a pull, so that each makes way.
            struck.sort_by_key(|&(unit, _)| {
                let gap = i64::from(distance(thrust.origin, self.unit(unit).hex));
                if pull { gap } else { -gap }
            });
            for (unit, shove) in struck.iter().filter_map(|it| Some((it.0, own(&it.1)?))) {
                // The user may have been caught in their own burst and moved already.
                let from = thrust.user.map_or(thrust.from, |user| self.unit(user).hex);
                self.shove(Thrust { from, ..thrust }, unit, shove)?;
            }
        }
        Ok(())
    }

    fn shove(&mut self, thrust: Thrust, unit: UnitId, shove: Shove) -> Rolled {
        if !self.unit(unit).is_on_board() {
            return Ok(());
        }
        if self.battle.sheet(self.unit(unit)).immune_to_pushes {
            self.emit(Event::HeldFast { unit });
            return Ok(());
        }
        let (path, end) = self.battle.shove_path(thrust, (unit, self.unit(unit).hex), shove);
        if self.battle.features.listens {
            self.pushed_from.push((unit, self.unit(unit).hex));
        }
        for to in path {
            self.emit(Event::Shoved { unit, to, pulled: shove.pull });
            self.break_concord(unit);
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
