//! Placing, moving and removing units, and taking a party from one encounter to another.

use super::{Clash, List, OnClash, Parcel, Plan, Renamed, hex};
use crate::{
    battle::Battle,
    board::distance,
    content::{Control, MAX_UNITS},
    scenario::{
        Draft, fold,
        format::{Party, Position, Turn, Unit},
        limits,
    },
};

/// A unit's place in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnitRef {
    pub party: usize,
    pub index: usize,
}

impl Draft {
    /// In the order of a setup's placements.
    pub fn units(&self) -> impl Iterator<Item = (UnitRef, &Unit)> {
        self.document.parties.iter().enumerate().flat_map(|(party, written)| {
            written
                .units
                .iter()
                .enumerate()
                .map(move |(index, unit)| (UnitRef { party, index }, unit))
        })
    }

    pub fn unit_mut(&mut self, unit: UnitRef) -> Option<&mut Unit> {
        self.document.parties.get_mut(unit.party)?.units.get_mut(unit.index)
    }

    pub fn unit_at(&self, at: Position) -> Option<UnitRef> {
        self.units().find(|(_, unit)| unit.at == at).map(|found| found.0)
    }

    /// Whether `unit` could start at `at`.
    pub fn has_room(&self, plan: &Plan, unit: &Unit, at: Position) -> bool {
        let flies = || {
            unit.starts_flying(
                self.look_up(|layer| &layer.sheets, &unit.sheet),
                |name| self.look_up(|layer| &layer.gear, name),
                |name| self.look_up(|layer| &layer.statuses, name),
            )
        };
        let is_aloft = || plan.at(at).is_some_and(|brush| !brush.blocks_sight) && flies();
        self.unit_at(at).is_none() && (plan.is_open(at) || is_aloft())
    }

    pub fn nearest_free(&self, to: Position) -> Option<Position> {
        let (plan, taken) = (self.plan(), self.footholds());
        let free = plan.positions().filter(|at| plan.is_open(*at) && !taken.contains(at));
        free.min_by_key(|&at| distance(hex(at), hex(to)))
    }

    /// The party that a unit of this sheet most likely belongs to.
    pub fn party_for(&self, sheet: &str) -> usize {
        let is_hero = self
            .look_up(|layer| &layer.sheets, sheet)
            .is_some_and(|sheet| matches!(sheet.turn, Turn::Focus(_)));
        let parties = &self.document.parties;
        let players = parties.iter().find(|party| party.control == Control::Player);
        let is_friend = |party: &Party| {
            party.control == Control::Player
                || (party.team.is_some() && players.is_some_and(|own| own.team == party.team))
        };
        parties.iter().position(|party| is_friend(party) == is_hero).unwrap_or(0)
    }

    /// Fails unless its hex is free.
    pub fn add_unit(&mut self, party: usize, unit: Unit) -> Option<UnitRef> {
        let has_room =
            self.has_room(&self.plan(), &unit, unit.at) && self.units().count() < MAX_UNITS;
        self.pin_named_units();
        let units = &mut self.document.parties.get_mut(party).filter(|_| has_room)?.units;
        units.push(unit);
        Some(UnitRef { party, index: units.len() - 1 })
    }

    pub fn move_unit(&mut self, unit: UnitRef, to: Position) {
        let moved = self.units().find(|(place, _)| *place == unit);
        if moved.is_some_and(|(_, moved)| self.has_room(&self.plan(), moved, to)) {
            self.unit_mut(unit).into_iter().for_each(|unit| unit.at = to);
        }
    }

    /// The copy stands on the free hex that is nearest to `near`.
    pub fn copy_unit(&mut self, unit: UnitRef, near: Position) -> Option<UnitRef> {
        let original = self.unit_mut(unit)?.clone();
        self.add_unit(unit.party, Unit { name: None, at: self.nearest_free(near)?, ..original })
    }

    pub fn remove_unit(&mut self, unit: UnitRef) -> Option<Unit> {
        self.pin_named_units();
        let units = &mut self.document.parties.get_mut(unit.party)?.units;
        (unit.index < units.len()).then(|| units.remove(unit.index))
    }

    /// Objectives and events follow the new name. An empty one leaves the unit called after its sheet.
    pub fn rename_unit(&mut self, unit: UnitRef, name: &str) {
        self.pin_named_units();
        let Some(unit) = self.unit_mut(unit) else { return };
        let old = std::mem::replace(
            &mut unit.name,
            Some(name.to_owned()).filter(|name| !name.is_empty()),
        );
        if let Some(old) = old.filter(|_| !name.is_empty()) {
            self.document.follow_unit(&old, name);
        }
    }

    /// Writes out the names that objectives and events use, since "Wolf 2" shifts when wolves come
    /// and go.
    fn pin_named_units(&mut self) {
        let named: Vec<_> =
            self.document.mentioned_units().into_iter().map(|name| fold(name)).collect();
        if !named.is_empty() {
            self.pin_names(|name| named.contains(&fold(name)));
        }
    }

    fn pin_names(&mut self, is_wanted: impl Fn(&str) -> bool) {
        let setup = self.review().setup;
        let units = self.document.parties.iter_mut().flat_map(|party| &mut party.units);
        for (unit, placed) in
            units.zip(&setup.placements).filter(|(_, placed)| is_wanted(&placed.name))
        {
            unit.name.get_or_insert_with(|| placed.name.clone());
        }
    }

    /// A file that holds one party, fresh, with the entries that it needs.
    pub fn party_alone(&self, index: usize) -> Option<Self> {
        let (mut named, mut alone) = (self.clone(), Self::empty());
        named.pin_names(|_| true);
        let Party { name, control, units, .. } = named.document.parties.into_iter().nth(index)?;
        units.iter().for_each(|unit| alone.adopt(self, List::Sheets, &unit.sheet));
        let units = units
            .into_iter()
            .map(|Unit { name, sheet, .. }| Unit { name, sheet, ..Unit::default() })
            .collect();
        alone.document.name.clone_from(&name);
        alone.document.parties = vec![Party { name, control, units, ..Party::default() }];
        Some(alone)
    }

    /// Takes out the units of the party that `party` would take the place of: one of its name, or
    /// else the players'. Returns its index, and where they stood.
    fn make_way_for(&mut self, party: &Party) -> (usize, Vec<Position>) {
        let parties = &mut self.document.parties;
        let namesake = parties.iter().position(|own| fold(&own.name) == fold(&party.name));
        let players = parties
            .iter()
            .position(|own| own.control == Control::Player && party.control == Control::Player);
        let index = namesake.or(players).unwrap_or_else(|| {
            parties.push(Party { control: party.control, ..Party::default() });
            parties.len() - 1
        });
        // Only a party with no name is refused, and the one that it replaces then keeps its own.
        _ = self.rename_party(index, &party.name);
        (index, self.document.parties[index].units.drain(..).map(|unit| unit.at).collect())
    }

    /// The entries of this file that [`Self::drop_in`] would have to decide about.
    pub fn clashes_with_party(&self, parcel: &Parcel) -> Vec<Clash> {
        let mut draft = self.clone();
        parcel.contents.document.parties.iter().for_each(|party| _ = draft.make_way_for(party));
        parcel.clashes(&draft)
    }

    /// Brings in the party of `parcel` with its sheets, where the one that it replaces stood or
    /// else round `near`. Without room for all of it, nothing changes.
    pub fn drop_in(
        &mut self,
        mut parcel: Parcel,
        near: Position,
        choice: OnClash,
    ) -> Option<Vec<Renamed>> {
        let mut draft = self.clone();
        let (index, places) = draft.make_way_for(parcel.contents.document.parties.first()?);
        let renamed = parcel.deliver(&mut draft, choice);
        let mut places = places.into_iter();
        let mut near = near;
        for (_, unit) in parcel.contents.units() {
            near = places.next().unwrap_or(near);
            draft.add_unit(index, Unit { at: draft.nearest_free(near)?, ..unit.clone() })?;
        }
        (draft.document.parties.len() <= limits::PARTIES.most).then(|| {
            *self = draft;
            renamed
        })
    }
}

/// Gives `written` the HP and the used items of `unit`. Who went down is back on their feet with 1 HP.
pub fn carry_over(written: &mut Unit, battle: &Battle, unit: &crate::battle::Unit) {
    let hp = if unit.is_defeated() { 1 } else { unit.hp };
    written.hp = (hp < battle.sheet(unit).hp).then_some(hp.into());
    written.spent =
        unit.items_used.iter().map(|&item| battle.content()[item].name.clone()).collect();
}

/// The same for each member, from their namesake. Returns whether the party fought in `battle`.
pub fn carry_party_over(party: &mut Party, battle: &Battle) -> bool {
    let setup = battle.setup();
    let Some(own) = setup.party_ids().find(|&id| fold(&setup.party(id).name) == fold(&party.name))
    else {
        return false;
    };
    let mut has_fought = false;
    for written in &mut party.units {
        let name = fold(written.name.as_ref().unwrap_or(&written.sheet));
        if let Some(unit) = battle.members(own).find(|unit| fold(&battle.name(unit.id)) == name) {
            carry_over(written, battle, unit);
            has_fought = true;
        }
    }
    has_fought
}
