//! What a GM's word adds to a battle: changed names and numbers, rolls of their own, the last word
//! on the end, and free play around the fight. A battle without a GM has none of this state.

mod ending;
mod fiat;
mod label;
mod numbers;
mod roaming;
mod rolls;

use std::sync::Arc;

pub use fiat::Fiat;
pub use label::Label;
pub use numbers::{Change, Number};
pub use roaming::Rest;

use super::{Battle, Outcome, Unit};
use crate::content::{Sheet, SheetId, UnitId};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct GmState {
    /// The fight ends only when the GM agrees.
    pub is_presiding: bool,
    pub holds_next_roll: bool,
    pub names: Vec<(UnitId, Label)>,
    /// Of the numbers on sheets.
    pub changes: Vec<Change>,
    /// The ends that the GM has fought on past.
    pub waived: Vec<Outcome>,
    /// The wards whose loss they have fought on past.
    pub forgiven: Vec<UnitId>,
    /// How the fight ended, while the party stays on the map.
    pub result: Option<Outcome>,
    /// There has been free play or fighting on, so the turn order may be empty and the round limit past.
    pub is_off_script: bool,
}

/// A [`GmState`] with the sheets that follow from it.
#[derive(Debug, PartialEq)]
pub(super) struct Overlay {
    state: GmState,
    /// Each changed unit's own copy, beside the sheet that it is a copy of.
    sheets: Vec<(UnitId, SheetId, Sheet)>,
}

static UNTOUCHED: GmState = GmState {
    is_presiding: false,
    holds_next_roll: false,
    names: Vec::new(),
    changes: Vec::new(),
    waived: Vec::new(),
    forgiven: Vec::new(),
    result: None,
    is_off_script: false,
};

impl Overlay {
    #[cold]
    pub fn sheet(&self, unit: &Unit) -> Option<&Sheet> {
        let own = self.sheets.iter().find(|own| (own.0, own.1) == (unit.id, unit.sheet));
        own.map(|own| &own.2)
    }
}

impl Battle {
    pub fn gm(&self) -> &GmState {
        self.overlay.as_ref().map_or(&UNTOUCHED, |overlay| &overlay.state)
    }

    /// The units that `state` names must exist. Profiles are left as they are.
    pub(super) fn set_gm(&mut self, state: GmState) {
        let mut sheets: Vec<(UnitId, SheetId, Sheet)> = Vec::new();
        for &Change { unit, number, value } in &state.changes {
            let place = sheets.iter().position(|own| own.0 == unit).unwrap_or_else(|| {
                let kind = self.unit(unit).sheet;
                sheets.push((unit, kind, self.content()[kind].clone()));
                sheets.len() - 1
            });
            number.write_on(&mut sheets[place].2, self.rules().dice, value);
        }
        self.overlay = (state != UNTOUCHED).then(|| Arc::new(Overlay { state, sheets }));
    }

    pub(super) fn change_gm(&mut self, change: impl FnOnce(&mut GmState)) {
        let mut state = self.gm().clone();
        change(&mut state);
        self.set_gm(state);
    }

    /// The name that the GM has given `unit`, if any.
    pub fn label(&self, unit: UnitId) -> Option<&str> {
        self.gm().names.iter().find(|name| name.0 == unit).map(|name| name.1.as_str())
    }
}
