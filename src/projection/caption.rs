//! What an audience saw of one event: its lines in the log, and what a screen would animate. The
//! projection says what has changed, so nothing here has to be applied.

use serde_json::Value;

use crate::{
    battle::{Aim, Audience, Deed, Event, Subject},
    content::{DamageKind, PartyId, Setup, UnitId},
    dice::{Grade, Purpose, Reading, Verdict},
    record::wire::{self, Names, Read, Wire, fields, variants},
    words::{Narrator, Showing, Tone},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Caption {
    pub sighting: Option<Sighting>,
    pub lines: Vec<(Tone, String)>,
    /// Its first line takes the place of the log's last, as when a walk goes on.
    pub revises: bool,
}

/// `faces` are empty, and a grade is `None`, where the roll is hidden.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sighting {
    Turn {
        party: PartyId,
        is_lost: bool,
    },
    Initiative {
        party: PartyId,
        faces: Vec<u16>,
    },
    Appears {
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
    /// An action or a deed. With no aim, that is unseen or is no place.
    Acts {
        unit: UnitId,
        name: String,
        aim: Option<Aim>,
    },
    Rolls {
        unit: UnitId,
        purpose: Purpose,
        faces: Vec<u16>,
        grade: Option<Grade>,
    },
    Evades {
        unit: UnitId,
        faces: Vec<u16>,
        evaded: bool,
    },
    IsJudged {
        unit: UnitId,
        verdict: Verdict,
    },
    IsHurt {
        unit: UnitId,
        amount: u32,
        faces: Vec<u16>,
        kind: Option<DamageKind>,
    },
    IsHealed {
        unit: UnitId,
        amount: Option<u32>,
        faces: Vec<u16>,
    },
    /// Anything else that concerns one unit, which the lines tell.
    Concerns {
        unit: UnitId,
    },
}

variants! {
    Sighting {
        "turn": Turn { "party": party, "is_lost": is_lost },
        "initiative": Initiative { "party": party, "faces": faces },
        "appears": Appears { "unit": unit },
        "steps": Steps { "unit": unit },
        "is_shoved": IsShoved { "unit": unit },
        "leaps": Leaps { "unit": unit },
        "teleports": Teleports { "unit": unit },
        "acts": Acts { "unit": unit, "name": name, "aim": aim },
        "rolls": Rolls { "unit": unit, "purpose": purpose, "faces": faces, "grade": grade },
        "evades": Evades { "unit": unit, "faces": faces, "evaded": evaded },
        "is_judged": IsJudged { "unit": unit, "verdict": verdict },
        "is_hurt": IsHurt { "unit": unit, "amount": amount, "faces": faces, "kind": kind },
        "is_healed": IsHealed { "unit": unit, "amount": amount, "faces": faces },
        "concerns": Concerns { "unit": unit },
    }
    Tone { "heading": Heading, "deed": Deed, "arithmetic": Arithmetic, "notable": Notable }
}

fields! {
    Caption { "saw": sighting, "lines": lines, "revises": revises }
}

/// Remembers what has been captioned, and the dice of the damage or healing that is being added up.
#[derive(Clone, Debug, Default)]
pub struct Captioner {
    told: usize,
    last_line: String,
    faces: Vec<u16>,
    kind: Option<DamageKind>,
}

impl Captioner {
    /// In the whole battle's ids. `narrator` has just followed `event`, which had this `veil`.
    pub fn caption(
        &mut self,
        narrator: &Narrator,
        event: Event,
        veil: Option<bool>,
    ) -> Option<Caption> {
        let log = narrator.lines();
        let revises = self.told > 0 && log[self.told - 1].text != self.last_line;
        let new = &log[self.told - usize::from(revises)..];
        let lines: Vec<_> = new.iter().map(|line| (line.tone, line.text.clone())).collect();
        self.told = log.len();
        if let Some((_, text)) = lines.last() {
            self.last_line.clone_from(text);
        }
        let is_veiled = veil == Some(true) && narrator.audience() != Audience::Gm;
        let sighting = match narrator.showing() {
            Showing::Unseen => None,
            Showing::WithoutDice | Showing::Open => self.sighting(narrator, event, is_veiled),
        };
        let is_bare = matches!(sighting, None | Some(Sighting::Concerns { .. }));
        (!is_bare || !lines.is_empty()).then_some(Caption { sighting, lines, revises })
    }

    fn sighting(&mut self, narrator: &Narrator, event: Event, is_veiled: bool) -> Option<Sighting> {
        let battle = narrator.battle();
        let is_open = narrator.showing() == Showing::Open;
        let shown = |faces: Vec<u16>| if is_open { faces } else { Vec::new() };
        let rolls = |unit, purpose, reading: Reading, grade: Option<Grade>| Sighting::Rolls {
            unit,
            purpose,
            faces: shown(vec![reading.face]),
            grade: grade.filter(|_| !is_veiled),
        };
        let seen = |aim: &Aim| !matches!(*aim, Aim::Unit(target) if !narrator.sees(target));
        Some(match event {
            Event::TurnStarted { party } => Sighting::Turn { party, is_lost: false },
            Event::TurnLost { party } => Sighting::Turn { party, is_lost: true },
            Event::InitiativeRolled { party, face, .. } => {
                Sighting::Initiative { party, faces: shown(vec![face]) }
            }
            Event::Arrived { unit, .. }
            | Event::Summoned { unit, .. }
            | Event::Revealed { unit } => Sighting::Appears { unit },
            Event::Stepped { unit, .. } => Sighting::Steps { unit },
            Event::Shoved { unit, .. } | Event::BodyShifted { unit, .. } => {
                Sighting::IsShoved { unit }
            }
            Event::Leapt { unit, .. } => Sighting::Leaps { unit },
            Event::Teleported { unit, .. } => Sighting::Teleports { unit },
            Event::ActionUsed { unit, action, aim, .. } => {
                let name = battle.content()[action].name.clone();
                Sighting::Acts { unit, name, aim: Some(aim).filter(seen) }
            }
            Event::Improvised { deed: deed @ Deed { unit, subject, .. }, .. } => {
                let aim = match subject {
                    Subject::Unit(target) => Some(Aim::Unit(target)),
                    Subject::Hex(hex) => Some(Aim::Hex(hex)),
                    Subject::Gear(_) => None,
                };
                let name = battle.intent_of(deed)?.name.clone();
                Sighting::Acts { unit, name, aim: aim.filter(seen) }
            }
            Event::HitRolled { unit, reading, hit, .. } => {
                rolls(unit, Purpose::Hit, reading, Some(hit.grade))
            }
            Event::CheckRolled { unit, reading, .. }
            | Event::CheckCalled { unit, reading, .. }
            | Event::SaveRolled { unit, reading, .. } => {
                rolls(unit, Purpose::Check, reading, is_open.then(|| reading.grade()))
            }
            Event::Resisted { unit, reading, .. } => {
                rolls(unit, Purpose::Resistance, reading, None)
            }
            Event::EvadeRolled { unit, face, evaded, .. } => {
                Sighting::Evades { unit, faces: shown(vec![face]), evaded }
            }
            Event::Judged { unit, verdict, .. } => Sighting::IsJudged { unit, verdict },

            // Whether these dice are hidden is known only with the event that adds them up.
            Event::DieRolled { face, .. } => {
                self.faces.push(face);
                return None;
            }
            Event::DamageRolled { damage, .. } => {
                self.kind = self.kind.filter(|kind| kind.flux().is_some()).or(Some(damage.kind));
                return None;
            }
            Event::Damaged { unit, blow, .. } => Sighting::IsHurt {
                unit,
                amount: blow.amount(),
                faces: shown(std::mem::take(&mut self.faces)),
                kind: self.kind.take().filter(|_| is_open),
            },
            Event::Healed { unit, amount, .. } => Sighting::IsHealed {
                unit,
                amount: is_open.then_some(amount),
                faces: shown(std::mem::take(&mut self.faces)),
            },
            Event::Shielded { unit, .. } => {
                self.faces.clear();
                Sighting::Concerns { unit }
            }

            Event::Ambushed { .. }
            | Event::Focused { .. }
            | Event::FocusChanged { .. }
            | Event::SpeedBought { .. }
            | Event::Moving { .. }
            | Event::Halted { .. }
            | Event::Spotted { .. }
            | Event::Fumbled { .. }
            | Event::Stumbled { .. }
            | Event::Downed { .. }
            | Event::Revived { .. }
            | Event::PhaseChanged { .. }
            | Event::PhaseBegan { .. }
            | Event::StatusGained { .. }
            | Event::StatusResisted { .. }
            | Event::StatusEnded { .. }
            | Event::HeldFast { .. }
            | Event::Left { .. }
            | Event::ConcordStepped { .. }
            | Event::ConcordBroken { .. }
            | Event::Joined { .. }
            | Event::Assisted { .. }
            | Event::Called { .. }
            | Event::Pushing { .. }
            | Event::LetGo { .. }
            | Event::RolledOff { .. }
            | Event::HeroPointAnswered { .. }
            | Event::Equipped { .. }
            | Event::Stored { .. }
            | Event::ChanceRolled { .. }
            | Event::Sapped { .. }
            | Event::Gained { .. }
            | Event::Triggered { .. }
            | Event::Reacted { .. }
            | Event::Refused { .. } => Sighting::Concerns { unit: event.subject()? },

            // These show in the projection or in the log alone, if at all.
            Event::Seated { .. }
            | Event::OrderDissolved
            | Event::RoundStarted { .. }
            | Event::Readied { .. }
            | Event::TurnEnded { .. }
            | Event::ObjectiveFailed { .. }
            | Event::Ended { .. }
            | Event::Stopped { .. }
            | Event::Scouted { .. }
            | Event::TerrainChanged { .. }
            | Event::PropDamaged { .. }
            | Event::PropBroke { .. }
            | Event::PropBurst { .. }
            | Event::Happened { .. }
            | Event::Noted { .. }
            | Event::Ruled { .. }
            | Event::RuledEffect { .. }
            | Event::Amended { .. }
            | Event::TypeHeld { .. }
            | Event::TrickWorked { .. }
            | Event::HeroPointOffered { .. }
            | Event::ReactionOffered { .. }
            | Event::ReactionAnswered { .. }
            | Event::HpSet { .. }
            | Event::FundsSet { .. }
            | Event::Placed { .. }
            | Event::Concealed { .. }
            | Event::Remarked
            | Event::RollAwaited { .. }
            | Event::RollResumed
            | Event::Postponed { .. }
            | Event::Marked { .. } => return None,
        })
    }
}
