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
    /// The triggers of a status that nobody gave, such as a trait, by its index.
    Trigger(u16),
    /// The start of a phase, by the index of its sheet and its own.
    Phase(u16, u8),
}

impl Means {
    pub fn name(self, setup: &Setup) -> &str {
        match self {
            Self::Action(index) => &setup.content.actions[usize::from(index)].name,
            Self::Deed(index) => &setup.content.intents[usize::from(index)].name,
            Self::Ruling => "Something else",
            Self::Trigger(index) => &setup.content.statuses[usize::from(index)].name,
            Self::Phase(sheet, index) => {
                &setup.content.sheets[usize::from(sheet)].phases[usize::from(index)].name
            }
        }
    }

    pub fn is_improvised(self) -> bool {
        matches!(self, Self::Deed(_) | Self::Ruling)
    }

    /// It happens by itself, with no price and no roll.
    pub fn is_set_off(self) -> bool {
        matches!(self, Self::Trigger(_) | Self::Phase(..))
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
    /// Whose action, deed or trigger is being resolved.
    acting: Option<Credit>,
    givers: BTreeMap<(UnitId, u16), Credit>,
    /// Who put a unit on its hex. That lasts until it moves, or has had the chance to.
    shovers: BTreeMap<UnitId, Credit>,
    changed: BTreeMap<(i32, i32), Changed>,
    /// Who broke each prop that has yet to burst.
    breakers: BTreeMap<(i32, i32), Credit>,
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

    /// Who is behind damage or healing for `unit`, which stands on `hex`.
    pub fn behind(&self, cause: Cause, unit: UnitId, hex: Hex) -> Option<Credit> {
        match cause {
            Cause::Action(user, action) | Cause::Reaction(user, action) => {
                Some(Credit { unit: user, means: Means::Action(action.0) })
            }
            Cause::Deed(_) | Cause::Prop(_) | Cause::Trigger(..) | Cause::Phase(..) => self.acting,
            Cause::Happening(_) => None,
            Cause::Status(status) => self.givers.get(&(unit, status.0)).copied(),
            Cause::Terrain(_) => self.behind_terrain(unit, hex),
        }
    }

    fn behind_terrain(&self, unit: UnitId, hex: Hex) -> Option<Credit> {
        self.shovers.get(&unit).copied().or_else(|| self.changed.get(&(hex.x, hex.y))?.maker)
    }

    /// What a trigger does counts for whoever gave its status, or else for its bearer.
    pub fn behind_trigger(&self, bearer: UnitId, status: StatusId) -> Credit {
        let own = Credit { unit: bearer, means: Means::Trigger(status.0) };
        self.givers.get(&(bearer, status.0)).copied().unwrap_or(own)
    }

    pub fn note_break(&mut self, at: Hex) {
        self.breakers.extend(self.acting.map(|credit| ((at.x, at.y), credit)));
    }

    pub fn note_burst(&mut self, at: Hex) {
        self.acting = self.breakers.remove(&(at.x, at.y));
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
