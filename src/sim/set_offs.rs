//! What each trait, reaction, phase, prop and event was worth, whoever else has the credit for it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{score::counts, tally::Tally};
use crate::{
    battle::Cause,
    content::{HappeningId, PartyId, Setup, TriggerId, UnitId},
    words::describe,
};

/// Something that is set off. Content goes by its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    Trigger(PartyId, u16),
    Reaction(PartyId, TriggerId),
    /// The sheet, and the phase among its own.
    Phase(PartyId, u16, u8),
    Prop(u16),
    Happening(HappeningId),
}

counts! {
    SetOffCounts {
        times,
        /// The HP that it took from its bearer's foes, or from anybody if it has no bearer.
        damage,
        /// And those that it took from its bearer's own side.
        own_damage,
        healing,
        shielding,
        downs,
    }
}

/// Follows one battle.
#[derive(Default)]
pub struct SetOffs {
    pub counts: BTreeMap<Origin, SetOffCounts>,
    /// What is landing now, with the cause that its events name.
    landing: Option<(Cause, Origin)>,
    /// Each unit's latest reaction, which a charge's steps may have interrupted.
    reactions: BTreeMap<UnitId, Origin>,
}

impl Origin {
    pub fn party(self) -> Option<PartyId> {
        match self {
            Self::Trigger(party, _) | Self::Reaction(party, _) | Self::Phase(party, ..) => {
                Some(party)
            }
            Self::Prop(_) | Self::Happening(_) => None,
        }
    }
}

impl SetOffs {
    pub fn begin(&mut self, cause: Cause, origin: Origin) {
        self.counts.entry(origin).or_default().times += 1;
        self.landing = Some((cause, origin));
        if let Cause::Reaction(unit, _) = cause {
            self.reactions.insert(unit, origin);
        }
    }

    /// From here on, what happens is the work of `cause`, or of nothing that was set off.
    pub fn turn_to(&mut self, cause: Option<Cause>) {
        self.landing = match cause {
            Some(cause @ Cause::Reaction(unit, _)) => {
                self.reactions.get(&unit).map(|&it| (cause, it))
            }
            _ => self.landing.filter(|landing| Some(landing.0) == cause),
        };
    }

    pub fn cause(&self) -> Option<Cause> {
        self.landing.map(|landing| landing.0)
    }

    /// Adds `counts` to whatever is landing, given the party that it belongs to.
    pub fn add(&mut self, counts: impl FnOnce(Option<PartyId>) -> SetOffCounts) {
        if let Some((_, origin)) = self.landing {
            *self.counts.entry(origin).or_default() += counts(origin.party());
        }
    }
}

/// Amounts are means for a battle.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SetOffResult {
    pub name: String,
    pub kind: &'static str,
    /// Its bearers'. A prop or an event has none.
    pub party: Option<String>,
    pub times: f64,
    pub damage: f64,
    pub own_damage: f64,
    pub healing: f64,
    pub shielding: f64,
    pub downs: f64,
}

pub fn results(setup: &Setup, tally: &Tally) -> Vec<SetOffResult> {
    let content = &setup.content;
    let result = |(&origin, counts): (&Origin, &SetOffCounts)| {
        let (kind, name) = match origin {
            Origin::Trigger(_, status) => {
                ("trigger", content.statuses[usize::from(status)].name.clone())
            }
            Origin::Reaction(_, id) => {
                ("reaction", describe::trigger_name(content, id).to_string())
            }
            Origin::Phase(_, sheet, phase) => (
                "phase",
                content.sheets[usize::from(sheet)].phases[usize::from(phase)].name.clone(),
            ),
            Origin::Prop(terrain) => ("prop", content.terrain[usize::from(terrain)].name.clone()),
            Origin::Happening(id) => ("event", setup.happening(id).name.clone()),
        };
        SetOffResult {
            name,
            kind,
            party: origin.party().map(|party| setup.party(party).name.clone()),
            times: tally.rate(counts.times),
            damage: tally.rate(counts.damage),
            own_damage: tally.rate(counts.own_damage),
            healing: tally.rate(counts.healing),
            shielding: tally.rate(counts.shielding),
            downs: tally.rate(counts.downs),
        }
    };
    tally.set_offs.iter().map(result).collect()
}
