//! Which party of a variant is which of the base, though it may have been renamed or moved.

use std::{cmp::Reverse, collections::BTreeSet};

use super::home_party;
use crate::{
    content::{Control, PartyId, Setup},
    scenario::fold,
};

/// What speaks for two parties being one, the weightiest first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Likeness {
    has_same_name: bool,
    are_players: bool,
    /// Of the names of their units and sheets, in percent.
    shared_names: usize,
    are_home: bool,
    has_same_place: bool,
}

fn roster(setup: &Setup, party: PartyId) -> BTreeSet<String> {
    let members = setup.placements.iter().filter(|placed| placed.party == party);
    members
        .flat_map(|placed| [&placed.name, &setup.content[placed.sheet].name])
        .map(|name| fold(name))
        .collect()
}

fn likeness(base: &Setup, variant: &Setup, [one, other]: [PartyId; 2]) -> Likeness {
    let parties = [base.party(one), variant.party(other)];
    let rosters = [roster(base, one), roster(variant, other)];
    let shared = rosters[0].intersection(&rosters[1]).count();
    Likeness {
        has_same_name: fold(&parties[0].name) == fold(&parties[1].name),
        are_players: parties.iter().all(|party| party.control == Control::Player),
        shared_names: (100 * shared).div_ceil(rosters[0].union(&rosters[1]).count().max(1)),
        are_home: one == home_party(base) && other == home_party(variant),
        has_same_place: one == other,
    }
}

/// Each of the base's parties that has a partner in the variant, with that partner.
pub fn partners(base: &Setup, variant: &Setup) -> Vec<[PartyId; 2]> {
    let mut candidates: Vec<_> = (base.party_ids())
        .flat_map(|one| variant.party_ids().map(move |other| [one, other]))
        .map(|pair| (Reverse(likeness(base, variant, pair)), pair))
        .collect();
    candidates.sort();
    let mut pairs: Vec<[PartyId; 2]> = Vec::new();
    for (Reverse(likeness), pair) in candidates {
        let is_free = pairs.iter().all(|taken| taken[0] != pair[0] && taken[1] != pair[1]);
        let are_last = [base, variant].iter().all(|setup| setup.parties.len() == pairs.len() + 1);
        if is_free && (likeness > Likeness::default() || are_last) {
            pairs.push(pair);
        }
    }
    pairs.sort();
    pairs
}
