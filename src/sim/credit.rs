//! Who is behind a wound. Damage by a status, terrain or a fall counts for the unit and the action
//! that brought it about.

use std::collections::BTreeMap;

use crate::{
    battle::Cause,
    board::{Hex, TerrainId},
    content::{Setup, StatusId, UnitId},
};

/// What a unit did. Reports have a row for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Means {
    /// By its index in the content.
    Action(u16),
    /// By the index of its intent.
    Deed(u16),
    /// A deed on a person's own terms.
    Ruling,
}

impl Means {
    pub fn name(self, setup: &Setup) -> &str {
        match self {
            Self::Action(index) => &setup.content.actions[usize::from(index)].name,
            Self::Deed(index) => &setup.content.intents[usize::from(index)].name,
            Self::Ruling => "Something else",
        }
    }

    pub fn is_improvised(self) -> bool {
        match self {
            Self::Action(_) => false,
            Self::Deed(_) | Self::Ruling => true,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Credit {
    pub unit: UnitId,
    pub means: Means,
}

/// Terrain that is not as the map had it.
#[derive(Clone, Copy)]
struct Changed {
    terrain: TerrainId,
    maker: Option<Credit>,
    /// It spreads, or did until the end of this round.
    spreads: bool,
}

/// Remembers who is behind each status and each changed hex, as a battle's events go by.
#[derive(Default)]
pub struct Credits {
    /// Whose action or deed is being resolved.
    acting: Option<Credit>,
    givers: BTreeMap<(UnitId, u16), Credit>,
    /// Who put a unit on its hex. That lasts until it moves, or has had the chance to.
    shovers: BTreeMap<UnitId, Credit>,
    changed: BTreeMap<(i32, i32), Changed>,
    /// The hexes that terrain has spread to by itself at the end of this round.
    caught: Vec<Hex>,
}

impl Credits {
    pub fn acting(&self) -> Option<Credit> {
        self.acting
    }

    pub fn set_acting(&mut self, acting: Option<Credit>) {
        self.acting = acting;
    }

    /// Who is behind damage to `unit`, which stands on `hex`.
    pub fn behind(&self, cause: Cause, unit: UnitId, hex: Hex) -> Option<Credit> {
        match cause {
            Cause::Action(user, action) | Cause::Reaction(user, action) => {
                Some(Credit { unit: user, means: Means::Action(action.0) })
            }
            Cause::Deed(_) | Cause::Prop(_) => self.acting,
            Cause::Trigger(..) | Cause::Phase(..) | Cause::Happening(_) => None,
            Cause::Status(status) => self.givers.get(&(unit, status.0)).copied(),
            Cause::Terrain(_) => self.behind_terrain(unit, hex),
        }
    }

    fn behind_terrain(&self, unit: UnitId, hex: Hex) -> Option<Credit> {
        self.shovers.get(&unit).copied().or_else(|| self.changed.get(&(hex.x, hex.y))?.maker)
    }

    pub fn note_shove(&mut self, unit: UnitId) {
        self.shovers.extend(self.acting.map(|credit| (unit, credit)));
    }

    /// From here on, `unit` stands where it does of its own accord.
    pub fn forget_shove(&mut self, unit: UnitId) {
        self.shovers.remove(&unit);
    }

    /// A status that no unit gave comes from the ground, or else from the GM.
    pub fn note_status(
        &mut self,
        setup: &Setup,
        (unit, hex): (UnitId, Hex),
        status: StatusId,
        giver: Option<UnitId>,
    ) {
        let ground = self.changed.get(&(hex.x, hex.y)).map(|changed| changed.terrain);
        let inflicted =
            ground.or(setup.board.terrain(hex)).and_then(|kind| setup.content[kind].inflicts);
        let credit = match giver {
            Some(_) => self.acting,
            None if inflicted.is_some_and(|(own, _)| own == status) => {
                self.behind_terrain(unit, hex)
            }
            None => None,
        };
        match credit {
            Some(credit) => self.givers.insert((unit, status.0), credit),
            None => self.givers.remove(&(unit, status.0)),
        };
    }

    pub fn note_terrain(&mut self, setup: &Setup, at: Hex, from: TerrainId, to: TerrainId) {
        let before = self.changed.get(&(at.x, at.y)).copied();
        let fresh = Changed {
            terrain: to,
            maker: self.acting,
            spreads: setup.content[to].spreads.is_some(),
        };
        let changed = match (self.acting, before) {
            (None, Some(before)) if setup.content[from].fades == Some(to) => {
                Changed { terrain: to, ..before }
            }
            (None, _) if setup.content[from].fades != Some(to) => {
                self.caught.push(at);
                fresh
            }
            _ => fresh,
        };
        self.changed.insert((at.x, at.y), changed);
    }

    /// Gives each hex that has caught to the maker of what spread to it. A chain of them changes in
    /// reading order and not outwards, so this waits until the round's changes are all known.
    pub fn trace_spreading(&mut self, setup: &Setup) {
        let mut caught = std::mem::take(&mut self.caught);
        caught.sort_unstable_by_key(|hex| (hex.x, hex.y));
        let mut reached: Vec<_> = (self.changed.iter())
            .filter(|(_, changed)| changed.spreads)
            .filter_map(|(&(x, y), changed)| Some((Hex::new(x, y), changed.maker?)))
            .collect();
        while let Some((from, maker)) = reached.pop() {
            for next in from.all_neighbors() {
                let key = (next.x, next.y);
                if caught.binary_search_by_key(&key, |hex| (hex.x, hex.y)).is_ok()
                    && let Some(changed) = self.changed.get_mut(&key)
                    && changed.maker.is_none()
                {
                    changed.maker = Some(maker);
                    reached.push((next, maker));
                }
            }
        }
        for changed in self.changed.values_mut() {
            changed.spreads = setup.content[changed.terrain].spreads.is_some();
        }
    }
}
