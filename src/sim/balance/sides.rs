//! The entries that each side fields, by placing them or by summoning, and giving the foes copies
//! of those that both do.

use std::cmp::Reverse;

use crate::{
    content::{PartyId, Placement, Setup, SheetId},
    scenario::{
        Draft, Encounter,
        edit::{List, Renamed},
        fold, format,
    },
};

/// Those that a unit can have. The ground and the deeds are everybody's.
const OWNED: [List; 5] = [List::Sheets, List::Actions, List::Gear, List::Items, List::Statuses];

type Entry = (List, String);

pub fn is_foe(setup: &Setup, home: PartyId, placed: &Placement) -> bool {
    setup.party(placed.party).team != setup.party(home).team
}

/// In the order of the setup's placements.
pub fn units(draft: &mut Draft) -> impl Iterator<Item = &mut format::Unit> {
    draft.document.parties.iter_mut().flat_map(|party| &mut party.units)
}

/// Each entry that some placed units lead to, with those that it names.
fn fielded<'a>(
    draft: &Draft,
    setup: &Setup,
    placements: impl Iterator<Item = &'a Placement>,
) -> Vec<(Entry, Vec<Entry>)> {
    let mut wanted = Vec::new();
    for placed in placements {
        wanted.push((List::Sheets, setup.content[placed.sheet].name.clone()));
        let statuses = placed.statuses.iter().map(|&(status, _)| &setup.content[status].name);
        wanted.extend(statuses.map(|name| (List::Statuses, name.clone())));
    }
    let mut found: Vec<(Entry, _)> = Vec::new();
    while let Some(entry) = wanted.pop() {
        if OWNED.contains(&entry.0) && found.iter().all(|(known, _)| *known != entry) {
            let needs = draft.needs(entry.0, &entry.1);
            wanted.extend(needs.iter().cloned());
            found.push((entry, needs));
        }
    }
    found
}

pub struct Sides<'a> {
    setup: &'a Setup,
    home: PartyId,
    foes: Vec<(Entry, Vec<Entry>)>,
    friends: Vec<Entry>,
}

/// The sheets that can be tuned against `home`.
pub fn foes_sheets(encounter: &Encounter, home: PartyId) -> Vec<SheetId> {
    Sides::new(encounter, home).foes_sheets()
}

impl<'a> Sides<'a> {
    pub fn new(encounter: &'a Encounter, home: PartyId) -> Self {
        let setup = &*encounter.setup;
        let draft = encounter.draft();
        let side = |are_foes| {
            let placements = setup.placements.iter();
            fielded(
                &draft,
                setup,
                placements.filter(|placed| is_foe(setup, home, placed) == are_foes),
            )
        };
        let friends = side(false).into_iter().map(|(entry, _)| entry).collect();
        Self { setup, home, foes: side(true), friends }
    }

    fn entry_of(&self, sheet: SheetId) -> Entry {
        (List::Sheets, self.setup.content[sheet].name.clone())
    }

    /// The most used first, and those that are only summoned last.
    pub fn foes_sheets(&self) -> Vec<SheetId> {
        let setup = self.setup;
        let is_fielded =
            |&sheet: &SheetId| self.foes.iter().any(|foe| foe.0 == self.entry_of(sheet));
        let mut sheets: Vec<_> =
            (0..setup.content.sheets.len() as u16).map(SheetId).filter(is_fielded).collect();
        let foes = || setup.placements.iter().filter(|placed| is_foe(setup, self.home, placed));
        sheets
            .sort_by_cached_key(|&sheet| Reverse(foes().filter(|foe| foe.sheet == sheet).count()));
        sheets
    }

    /// Gives the foes a copy of each `changed` sheet that the party's side fields too, and of
    /// whatever shared entry leads to one, so that only foes change. Returns the copies.
    pub fn set_apart(&self, draft: &mut Draft, changed: &[SheetId]) -> Vec<Renamed> {
        let mut shared: Vec<_> = changed.iter().map(|&sheet| self.entry_of(sheet)).collect();
        shared.retain(|entry| self.friends.contains(entry));
        let names_any =
            |needs: &[Entry], shared: &[Entry]| needs.iter().any(|it| shared.contains(it));
        while let Some((leading, _)) = self.foes.iter().find(|(entry, needs)| {
            self.friends.contains(entry) && !shared.contains(entry) && names_any(needs, &shared)
        }) {
            shared.push(leading.clone());
        }
        let mut copies = Vec::new();
        for (list, from) in shared.iter().cloned() {
            let to = draft.unused_name(list, &format!("{from} (foe)"), &Draft::empty());
            draft.copy_entry(list, &from, &to);
            copies.push(Renamed { list, from, to });
        }
        for ((list, name), _) in self.foes.iter().filter(|(_, needs)| names_any(needs, &shared)) {
            draft.follow_in(*list, name_among(&copies, *list, name), &copies);
        }
        let follow = |list, name: &mut String| *name = name_among(&copies, list, name).to_owned();
        for (unit, placed) in units(draft).zip(&self.setup.placements) {
            if shared.contains(&self.entry_of(placed.sheet)) {
                // An unnamed unit is called after its sheet.
                unit.name = Some(placed.name.clone());
            }
            if is_foe(self.setup, self.home, placed) {
                follow(List::Sheets, &mut unit.sheet);
                unit.statuses.iter_mut().for_each(|(status, _)| follow(List::Statuses, status));
                unit.spent.iter_mut().for_each(|item| follow(List::Items, item));
            }
        }
        copies
    }
}

/// What the foes' version of an entry is called.
pub fn name_among<'a>(copies: &'a [Renamed], list: List, name: &'a str) -> &'a str {
    let copy = copies.iter().find(|copy| copy.list == list && fold(&copy.from) == fold(name));
    copy.map_or(name, |copy| &copy.to)
}
