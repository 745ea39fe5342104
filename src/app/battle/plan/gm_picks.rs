//! What the GM has picked or half typed at their desk.

use super::CallPicks;
use crate::{
    battle::{Battle, Decree},
    board::{Hex, TerrainId},
    content::{PartyId, SheetId, UnitId},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GmTab {
    Unit,
    Check,
    Add,
    Terrain,
    Table,
}

#[derive(Clone, Debug, PartialEq)]
pub struct GmPicks {
    /// The desk is open on this.
    pub tab: Option<GmTab>,
    pub unit: Option<UnitId>,
    pub amount: u32,
    pub call: CallPicks,
    /// The party that is to make a check in place of the unit, and that check.
    pub checked: Option<PartyId>,
    pub party_call: CallPicks,
    /// A new name for the unit.
    pub name: String,
    /// For a free roll.
    pub dice: String,
    /// The next click on the board is a ping.
    pub is_pinging: bool,
    /// The token in hand, and the hex that it is over.
    pub dragged: Option<(UnitId, Hex)>,
    /// The hex under the pointer, whatever figure stands before it.
    pub ground: Option<Hex>,
    pub search: String,
    pub sheet: Option<SheetId>,
    pub party: Option<PartyId>,
    pub concealed: bool,
    pub terrain: Option<TerrainId>,
    pub remark: String,
    /// The faces for the held roll, with the session's revision that they are for.
    pub faces: Option<(u64, String)>,
}

impl Default for GmPicks {
    fn default() -> Self {
        Self {
            tab: None,
            unit: None,
            amount: 5,
            call: CallPicks::default(),
            checked: None,
            party_call: CallPicks::default(),
            name: String::new(),
            dice: "D20".to_owned(),
            is_pinging: false,
            dragged: None,
            ground: None,
            search: String::new(),
            sheet: None,
            party: None,
            concealed: false,
            terrain: None,
            remark: String::new(),
            faces: None,
        }
    }
}

impl GmPicks {
    /// What a click on `at` would decree.
    pub fn decree_at(&self, battle: &Battle, at: Hex) -> Option<Decree> {
        if self.is_pinging {
            return Some(Decree::Ping { at });
        }
        Some(match self.tab? {
            GmTab::Unit if battle.unit_at(at).is_none() => {
                Decree::Place { unit: self.unit?, to: at }
            }
            GmTab::Add => Decree::Add {
                sheet: self.sheet?,
                party: self.party?,
                at,
                concealed: self.concealed,
            },
            GmTab::Terrain => Decree::Terrain { at, to: self.terrain? },
            GmTab::Unit | GmTab::Check | GmTab::Table => return None,
        })
    }
}
