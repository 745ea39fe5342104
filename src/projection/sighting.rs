//! What an audience saw of one event, in as much detail as a screen needs to animate it.

use serde_json::Value;

use crate::{
    battle::{Aim, Departure},
    board::Hex,
    content::{DamageKind, Flux, PartyId, Setup, UnitId},
    dice::{Grade, Purpose, Reading, Verdict},
    record::wire::{self, Names, Read, Wire, fields, variants},
};

/// A die's number of sides, and the face that came up.
pub type Die = (u16, u16);

/// Where a roll is hidden, its dice, its face and its reading are left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sighting {
    Turn {
        party: PartyId,
        is_lost: bool,
    },
    Initiative {
        party: PartyId,
        face: Option<u16>,
    },
    BreaksTie {
        unit: UnitId,
        face: Option<u16>,
    },
    Focuses {
        unit: UnitId,
    },
    Steps {
        unit: UnitId,
    },
    IsShoved {
        unit: UnitId,
    },
    Leaps {
        unit: UnitId,
    },
    Teleports {
        unit: UnitId,
    },
    Leaves {
        unit: UnitId,
        how: Departure,
    },
    /// An action or a deed. With no aim, that is unseen or is no place.
    Acts {
        unit: UnitId,
        name: String,
        aim: Option<Aim>,
        is_automatic: bool,
    },
    Rolls {
        unit: UnitId,
        test: Test,
    },
    Saves {
        unit: UnitId,
        reading: Option<Reading>,
        has_saved: bool,
    },
    Evades {
        unit: UnitId,
        face: Option<u16>,
        evaded: bool,
    },
    IsJudged {
        unit: UnitId,
        verdict: Verdict,
    },
    /// `remark` is such as "weak" or "shielded".
    IsHurt {
        unit: UnitId,
        amount: u32,
        dice: Vec<Die>,
        kind: DamageKind,
        remark: Option<String>,
    },
    IsHealed {
        unit: UnitId,
        amount: Option<u32>,
        dice: Vec<Die>,
    },
    IsShielded {
        unit: UnitId,
        amount: Option<u32>,
        dice: Vec<Die>,
    },
    /// A status or gear.
    Gains {
        unit: UnitId,
        name: String,
    },
    /// A trait or a phase.
    Unleashes {
        unit: UnitId,
        name: String,
    },
    Undergoes {
        unit: UnitId,
        what: Incident,
    },
    PropIsHurt {
        at: Hex,
        amount: u32,
    },
    PropBreaks {
        at: Hex,
    },
    PropBursts {
        at: Hex,
    },
    TerrainChanges {
        at: Hex,
    },
    /// A scenario's event, with each speaker and their line.
    Happens {
        name: String,
        speech: Vec<(String, String)>,
    },
    Ends,
    /// The GM points there.
    Pings {
        at: Hex,
    },
    /// Its line is for the whole table, such as a free roll or a party's results.
    Proclaims,
}

/// A hit roll or a check.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Test {
    pub purpose: Purpose,
    /// Of the action or the deed.
    pub name: String,
    /// What is rolled against what, in words. It is empty where the roll is hidden.
    pub procedure: String,
    pub reading: Option<Reading>,
    /// Of a hit roll. A hidden one only hits or misses.
    pub grade: Option<Grade>,
    pub delivery: Option<Delivery>,
}

/// How an attack is seen to travel.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Delivery {
    pub to: Hex,
    pub flux: Option<Flux>,
    /// The hexes in view that its area covers.
    pub area: Vec<Hex>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Incident {
    Arrival,
    Revelation,
    Halt,
    Sight,
    Knockout,
    Revival,
    Ambush,
    Immunity,
    Stumble,
    Sapping,
    ExtraDie,
    ExtraTimeslot,
    ConcordStep,
    ConcordBreak,
    HeroPoint,
}

variants! {
    Sighting {
        "turn": Turn { "party": party, "is_lost": is_lost },
        "initiative": Initiative { "party": party, "face": face },
        "breaks_tie": BreaksTie { "unit": unit, "face": face },
        "focuses": Focuses { "unit": unit },
        "steps": Steps { "unit": unit },
        "is_shoved": IsShoved { "unit": unit },
        "leaps": Leaps { "unit": unit },
        "teleports": Teleports { "unit": unit },
        "leaves": Leaves { "unit": unit, "how": how },
        "acts": Acts { "unit": unit, "name": name, "aim": aim, "is_automatic": is_automatic },
        "rolls": Rolls { "unit": unit, "test": test },
        "saves": Saves { "unit": unit, "reading": reading, "has_saved": has_saved },
        "evades": Evades { "unit": unit, "face": face, "evaded": evaded },
        "is_judged": IsJudged { "unit": unit, "verdict": verdict },
        "is_hurt": IsHurt {
            "unit": unit, "amount": amount, "dice": dice, "kind": kind, "remark": remark
        },
        "is_healed": IsHealed { "unit": unit, "amount": amount, "dice": dice },
        "is_shielded": IsShielded { "unit": unit, "amount": amount, "dice": dice },
        "gains": Gains { "unit": unit, "name": name },
        "unleashes": Unleashes { "unit": unit, "name": name },
        "undergoes": Undergoes { "unit": unit, "what": what },
        "prop_is_hurt": PropIsHurt { "at": at, "amount": amount },
        "prop_breaks": PropBreaks { "at": at },
        "prop_bursts": PropBursts { "at": at },
        "terrain_changes": TerrainChanges { "at": at },
        "happens": Happens { "name": name, "speech": speech },
        "ends": Ends,
        "pings": Pings { "at": at },
        "proclaims": Proclaims,
    }
    Incident {
        "arrival": Arrival, "revelation": Revelation, "halt": Halt, "sight": Sight,
        "knockout": Knockout, "revival": Revival, "ambush": Ambush, "immunity": Immunity,
        "stumble": Stumble, "sapping": Sapping, "extra_die": ExtraDie,
        "extra_timeslot": ExtraTimeslot, "concord_step": ConcordStep,
        "concord_break": ConcordBreak, "hero_point": HeroPoint,
    }
}

fields! {
    Test {
        "purpose": purpose, "name": name, "procedure": procedure, "reading": reading,
        "grade": grade, "delivery": delivery
    }
    Delivery { "to": to, "flux": flux, "area": area }
}
