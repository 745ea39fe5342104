//! The sheets that each side fields, by placing them or by summoning.

use std::cmp::Reverse;

use crate::content::{ActionId, Effect, PartyId, Placement, Setup, SheetId};

pub fn is_foe(setup: &Setup, home: PartyId, placed: &Placement) -> bool {
    setup.party(placed.party).team != setup.party(home).team
}

fn summoned(effect: Effect) -> Option<SheetId> {
    if let Effect::Summon(sheet) = effect { Some(sheet) } else { None }
}

pub fn summoned_by(setup: &Setup, action: ActionId) -> impl Iterator<Item = SheetId> {
    setup.content[action].all_effects().filter_map(summoned)
}

/// Those that are placed, the most used first, and then all that they can summon.
fn fielded(setup: &Setup, is_counted: impl Fn(&Placement) -> bool) -> Vec<SheetId> {
    let placed = || setup.placements.iter().filter(|placed| is_counted(placed));
    let mut sheets: Vec<_> = placed().map(|placed| placed.sheet).collect();
    sheets.sort_by_cached_key(|&sheet| {
        (Reverse(placed().filter(|placed| placed.sheet == sheet).count()), sheet.0)
    });
    sheets.dedup();
    let mut followed = 0;
    while let Some(sheet) = sheets.get(followed).map(|&id| &setup.content[id]) {
        let by_actions =
            sheet.every_action().into_iter().flat_map(|action| summoned_by(setup, action));
        let of_items = sheet.items.iter().flat_map(|&item| setup.content[item].tiers.iter());
        for more in by_actions.chain(of_items.flatten().filter_map(|entry| summoned(entry.1))) {
            if !sheets.contains(&more) {
                sheets.push(more);
            }
        }
        followed += 1;
    }
    sheets
}

/// The sheets that can be tuned against `home`.
pub fn foes_sheets(setup: &Setup, home: PartyId) -> Vec<SheetId> {
    fielded(setup, |placed| is_foe(setup, home, placed))
}

pub fn friends_sheets(setup: &Setup, home: PartyId) -> Vec<SheetId> {
    fielded(setup, |placed| !is_foe(setup, home, placed))
}
