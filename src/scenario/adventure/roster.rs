//! A *roster* is a draft with one party and no map, in which each member has a sheet of their own. It
//! grows by rewards, and takes the place of a scenario's heroes.

use std::collections::HashSet;

use super::Reward;
use crate::{
    content::Control,
    scenario::{
        Draft, Encounter,
        edit::{List, OnClash, Parcel, UnitRef},
        fold,
        format::{Objective, Party, Sheet, Turn, Unit},
        resolve::unit_names,
    },
};

impl Draft {
    /// The first party that a person plays, or else the first.
    pub fn home_party(&self) -> usize {
        self.document.parties.iter().position(|party| party.control == Control::Player).unwrap_or(0)
    }

    fn is_hero(&self, sheet: &str) -> bool {
        self.look_up(|layer| &layer.sheets, sheet)
            .is_some_and(|it| matches!(it.turn, Turn::Focus(_)))
    }

    /// The names of all the heroes' sheets that it can refer to.
    pub fn hero_sheets(&self) -> Vec<String> {
        self.all_names(List::Sheets).into_iter().filter(|name| self.is_hero(name)).collect()
    }

    /// The name and the sheet of each hero that the home party starts with, but for a ward.
    pub fn heroes(&self) -> Vec<(String, String)> {
        let home = self.home_party();
        let Some(party) = self.document.parties.get(home) else { return Vec::new() };
        let names = unit_names(&self.document.parties).swap_remove(home);
        let is_ward = |name: &str, sheet: &str| {
            let is_armed = self
                .look_up(|it| &it.sheets, sheet)
                .is_some_and(|it| !(it.actions.is_empty() && it.recipes.is_empty()));
            !is_armed
                && party
                    .objectives
                    .iter()
                    .any(|it| matches!(it, Objective::Protect(ward) if fold(ward) == fold(name)))
        };
        let starts = |unit: &Unit| unit.arrives.is_none() && unit.group.is_none();
        let all = names.into_iter().zip(&party.units);
        let heroes = all.filter(|(name, unit)| {
            starts(unit) && self.is_hero(&unit.sheet) && !is_ward(name, &unit.sheet)
        });
        heroes.map(|(name, unit)| (name, unit.sheet.clone())).collect()
    }

    /// A roster of `members`, each a name and a sheet, that also holds what `rewards` need.
    pub fn roster<'a>(
        &self,
        members: &[(String, String)],
        rewards: impl Iterator<Item = &'a Reward>,
    ) -> Self {
        let mut roster = Self::empty();
        roster.document.library = self.layers().map(|layer| layer.library).max().unwrap_or(1);
        rewards.for_each(|reward| roster.adopt(self, reward.list(), reward.name()));
        let mut units = Vec::new();
        let mut taken = HashSet::new();
        for (name, sheet) in members {
            roster.adopt(self, List::Sheets, sheet);
            if let Some(written) = self
                .look_up(|layer| &layer.sheets, sheet)
                .filter(|_| roster.document.sheets.get(sheet).is_none())
            {
                roster.document.sheets.0.push((sheet.clone(), written.clone()));
            }
            let mut own = sheet.clone();
            if !taken.insert(fold(sheet)) {
                own = roster.unused_name(List::Sheets, sheet, &Self::empty());
                roster.copy_entry(List::Sheets, sheet, &own);
            }
            units.push(Unit { name: Some(name.clone()), sheet: own, ..Unit::default() });
        }
        "Party".clone_into(&mut roster.document.name);
        roster.document.parties = vec![Party {
            name: "Party".to_owned(),
            control: Control::Player,
            units,
            ..Party::default()
        }];
        roster
    }

    /// Of a roster: each member with their sheet.
    pub fn members(&self) -> impl Iterator<Item = (&Unit, &Sheet)> {
        self.units()
            .filter_map(|(_, unit)| Some((unit, self.look_up(|layer| &layer.sheets, &unit.sheet)?)))
    }

    /// Of a roster: the same once its `member` has `reward`, or why they can't have it.
    pub fn rewarded(&self, member: usize, reward: &Reward) -> Result<Self, String> {
        let mut roster = self.clone();
        let name = reward.name().to_owned();
        let potential =
            self.look_up(|layer| &layer.actions, &name).map_or(0, |action| action.potential);
        let slot = |gear: &str| {
            self.look_up(|layer| &layer.gear, gear)
                .map(|it| fold(&it.slot))
                .filter(|it| !it.is_empty())
        };
        let own = self.members().nth(member).ok_or("there is no such hero")?.0.sheet.clone();
        let sheet = roster.own_sheet(&own).ok_or("there is no such hero")?;
        let lists = [&sheet.actions, &sheet.recipes, &sheet.equipped, &sheet.traits];
        if !matches!(reward, Reward::Item(_))
            && lists.into_iter().flatten().any(|it| fold(it) == fold(&name))
        {
            return Err("has it already".to_owned());
        }
        match reward {
            Reward::Action(_) if potential > sheet.potential => {
                return Err(format!("lacks Potential {potential}"));
            }
            Reward::Action(_) if potential > 0 => sheet.recipes.push(name),
            Reward::Action(_) => sheet.actions.push(name),
            Reward::Trait(_) => sheet.traits.push(name),
            Reward::Item(_) => sheet.items.push(name),
            Reward::Gear(_) => {
                sheet.carried.retain(|gear| fold(gear) != fold(&name));
                let displaced = sheet
                    .equipped
                    .extract_if(.., |worn| slot(worn).is_some() && slot(worn) == slot(&name));
                sheet.carried.extend(displaced);
                sheet.equipped.push(name);
            }
        }
        roster
            .problems_as_library()
            .into_iter()
            .next()
            .map_or(Ok(roster), |problem| Err(problem.cause))
    }
}

impl Encounter {
    /// The scenario with `roster`'s members in place of its heroes, as the first units of its home party.
    /// A member takes the place of their namesake, or else of the next hero, in events too. `None` if the
    /// map has no room.
    pub fn with_roster(&self, roster: &Draft) -> Option<Draft> {
        let mut draft = self.draft();
        let home = draft.home_party();
        let heroes = draft.heroes();
        let units = draft.document.parties.iter_mut().flat_map(|party| &mut party.units);
        units
            .zip(&self.setup.placements)
            .for_each(|(unit, placed)| unit.name = Some(placed.name.clone()));
        let party = &mut draft.document.parties[home];
        party.control = Control::Player;
        let near = party.units.first()?.at;
        let is_among = |unit: &Unit, names: &[&str]| {
            unit.name.as_deref().is_some_and(|own| names.iter().any(|it| fold(it) == fold(own)))
        };
        let members: Vec<_> = roster.units().filter_map(|(_, unit)| unit.name.as_deref()).collect();
        let heroes: Vec<_> = heroes.iter().map(|(name, _)| name.as_str()).collect();
        let mut namesakes: Vec<_> =
            party.units.extract_if(.., |unit| is_among(unit, &members)).collect();
        let others: Vec<_> = party.units.extract_if(.., |unit| is_among(unit, &heroes)).collect();
        let mut others = others.into_iter();

        let mut parcel = Parcel::of_party(roster, &[roster]);
        parcel.deliver(&mut draft, OnClash::Replace);
        let mut unplaced = Vec::new();
        for (index, (member, name)) in parcel.units().zip(&members).enumerate() {
            let namesake = namesakes.extract_if(.., |unit| is_among(unit, &[name])).next();
            let before = namesake.or_else(|| others.next());
            unplaced.extend(before.is_none().then_some(index));
            let before = before.unwrap_or(Unit { at: near, ..Unit::default() });
            before.name.iter().for_each(|old| draft.document.follow_unit(old, name));
            let unit = Unit {
                at: before.at,
                ambushed: before.ambushed,
                concealed: before.concealed,
                ..member.clone()
            };
            draft.document.parties[home].units.insert(index, unit);
        }
        for old in others.filter_map(|unit| unit.name) {
            draft.document.follow_unit(&old, members.first()?);
        }
        for index in unplaced {
            let at = draft.nearest_free(near)?;
            draft.unit_mut(UnitRef { party: home, index })?.at = at;
        }
        Some(draft)
    }
}
