//! Effects as they are written: their spelling, the names in them, and what they resolve to.

use serde::{Deserialize, Serialize};

use super::{METRES, MODIFIER, Resolver, items};
use crate::{
    content::{
        Conditional, ConditionalId, Effect as Resolved, Flux, NoteId, Save, SaveId, SheetId,
        any_case,
    },
    scenario::{
        format::{Condition, CostDie, DamageKind},
        limits::MAX_DEPTH,
        problem::KeyPath,
        references::{GROUND, References, SHEET, STATUS},
        values::Formula,
    },
};

/// In one Hit Table or outcome. Exact odds take a pass over a table for each of its rows.
pub(super) const MAX_EFFECTS: usize = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum Effect {
    Damage(Formula, DamageKind),
    Heal(Formula),
    Status(String, i64),
    Push(i64),
    Pull(i64),
    Terrain(String),
    Replace(String, String),
    Summon(String),
    Note(String),
    Cure(String),
    Expose(Flux),
    Reveal,
    If(Condition, Vec<Effect>),
    /// An attribute and a Difficulty, then the effects of failing and those of passing.
    Save(String, i64, Vec<Effect>, Vec<Effect>),
    Drain(Formula),
    Shield(Formula),
    Sap(i64),
    Gain(CostDie),
    Surrender,
    Leap,
    Equip,
    EndTurn,
}
any_case!(Effect);

impl Effect {
    /// Adds every name in it to `found`.
    pub(in crate::scenario) fn refer<'a>(&'a mut self, found: &mut References<'a>) {
        match self {
            Self::Status(name, _) | Self::Cure(name) => found.add(STATUS, [name]),
            Self::Terrain(name) => found.add(GROUND, [name]),
            Self::Replace(from, to) => found.add(GROUND, [from, to]),
            Self::Summon(name) => found.add(SHEET, [name]),
            Self::If(condition, effects) => {
                found.condition(condition);
                found.effects(effects);
            }
            Self::Save(_, _, failed, passed) => found.effects(failed.iter_mut().chain(passed)),
            Self::Damage(..)
            | Self::Heal(_)
            | Self::Push(_)
            | Self::Pull(_)
            | Self::Note(_)
            | Self::Expose(_)
            | Self::Reveal
            | Self::Drain(_)
            | Self::Shield(_)
            | Self::Sap(_)
            | Self::Gain(_)
            | Self::Surrender
            | Self::Leap
            | Self::Equip
            | Self::EndTurn => {}
        }
    }

    /// How many `effects` are, with all that they hold.
    pub(super) fn count(effects: &[Self]) -> usize {
        let held = |effect: &Self| {
            if let Self::If(_, effects) = effect {
                Self::count(effects)
            } else if let Self::Save(_, _, failed, passed) = effect {
                Self::count(failed) + Self::count(passed)
            } else {
                0
            }
        };
        effects.len() + effects.iter().map(held).sum::<usize>()
    }

    /// Whether it may stand at `site`, where it may be nested in an `If` or a `Save`.
    pub fn fits(&self, site: Site, is_nested: bool) -> bool {
        self.misplaced(site, is_nested).is_none()
    }

    /// Why it can't stand at `site`, if it can't.
    fn misplaced(&self, site: Site, is_nested: bool) -> Option<String> {
        let place = site.words();
        match self {
            Self::Leap | Self::Equip if site != Site::Intent => {
                Some(format!("{self:?} is for intents, not for {place}"))
            }
            Self::Leap | Self::Equip => is_nested.then(|| {
                format!("{self:?} is what the deed is for, so it can't be inside an If or a Save")
            }),
            Self::Surrender | Self::EndTurn => {
                matches!(site, Site::HitTable | Site::User).then(|| {
                    format!("{self:?} is for intents, triggers, phases and events, not for {place}")
                })
            }
            Self::Drain(_) if site == Site::User => Some(
                "Drain heals by the damage beside it, so it belongs in the hit_table, not in user"
                    .to_owned(),
            ),
            Self::Drain(_) => {
                (!site.has_actor()).then(|| format!("Drain heals the Actor, and {place} has none"))
            }
            Self::Summon(_) => (!site.has_actor()).then(|| {
                format!(
                    "Summon needs an Actor whose party to join, and {place} has none; place the \
                     unit with a group, and call that with an event's Arrive"
                )
            }),
            Self::Damage(..)
            | Self::Heal(_)
            | Self::Status(..)
            | Self::Push(_)
            | Self::Pull(_)
            | Self::Terrain(_)
            | Self::Replace(..)
            | Self::Note(_)
            | Self::Cure(_)
            | Self::Expose(_)
            | Self::Reveal
            | Self::If(..)
            | Self::Save(..)
            | Self::Shield(_)
            | Self::Sap(_)
            | Self::Gain(_) => None,
        }
    }
}

/// Where effects are written, which decides those that make sense.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    /// A row, or what an extra die adds.
    HitTable,
    User,
    Intent,
    Trigger,
    Phase,
    Prop,
    EventAt,
    EventOn,
}

impl Site {
    pub fn has_actor(self) -> bool {
        !matches!(self, Self::Prop | Self::EventAt)
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::HitTable => "a Hit Table",
            Self::User => "an action's effects on its user",
            Self::Intent => "an intent",
            Self::Trigger => "a trigger",
            Self::Phase => "a phase",
            Self::Prop => "a prop's outcome",
            Self::EventAt => "an event's At",
            Self::EventOn => "an event's On",
        }
    }
}

impl Resolver<'_> {
    /// The list of effects at `path`.
    pub(super) fn effects(
        &mut self,
        path: KeyPath,
        written: &[Effect],
        site: Site,
    ) -> Vec<Resolved> {
        if Effect::count(written) > MAX_EFFECTS {
            self.problems.too_many_effects(&path, "this list");
            return Vec::new();
        }
        self.effects_within(path, written, site, 0)
    }

    /// Effects that `depth` conditions and saves enclose.
    fn effects_within(
        &mut self,
        path: KeyPath,
        written: &[Effect],
        site: Site,
        depth: usize,
    ) -> Vec<Resolved> {
        items(path, written).map(|(path, effect)| self.effect(&path, effect, site, depth)).collect()
    }

    fn effect(&mut self, path: &KeyPath, written: &Effect, site: Site, depth: usize) -> Resolved {
        if let Some(cause) = written.misplaced(site, depth > 0) {
            self.problems.add(path, cause);
        }
        let first = path.index(0);
        let mut metres = |metres| self.problems.number(&first, "the distance", metres, METRES);
        match written {
            Effect::Push(distance) => Resolved::Push(metres(*distance)),
            Effect::Pull(distance) => Resolved::Pull(metres(*distance)),
            Effect::Damage(dice, kind) => Resolved::Damage(self.damage(path, dice, *kind)),
            Effect::Heal(dice) => Resolved::Heal(self.dice(&first, dice)),
            Effect::Status(name, turns) => {
                let (status, turns) = self.timed_status(path, name, *turns);
                Resolved::Status(status, turns)
            }
            Effect::Terrain(to) => {
                Resolved::Terrain { from: None, to: self.terrain_id(&first, to) }
            }
            Effect::Replace(from, to) => Resolved::Terrain {
                from: Some(self.terrain_id(&first, from)),
                to: self.terrain_id(&path.index(1), to),
            },
            Effect::Summon(sheet) => {
                let found = self.sheets.refer(&first, sheet, &mut self.problems);
                Resolved::Summon(SheetId(found.map_or(0, |found| found.0)))
            }
            Effect::Note(words) => Resolved::Note(self.note_id(words.trim())),
            Effect::Cure(name) => Resolved::Cure(self.status_id(&first, name)),
            Effect::Expose(flux) => Resolved::Expose(*flux),
            Effect::Reveal => Resolved::Reveal,
            Effect::If(..) | Effect::Save(..) if depth == MAX_DEPTH => {
                let cause = format!("If and Save are nested past the limit of {MAX_DEPTH} deep");
                self.problems.add(path, cause + "; join conditions with All([…])");
                Resolved::Reveal
            }
            Effect::If(condition, effects) => {
                let conditional = Conditional {
                    condition: self.condition(&first, condition, site),
                    effects: self.effects_within(path.index(1), effects, site, depth + 1),
                };
                self.content.conditionals.push(conditional);
                Resolved::If(ConditionalId(self.content.conditionals.len() as u32 - 1))
            }
            Effect::Save(attribute, difficulty, failed, passed) => {
                let save = Save {
                    attribute: self.attribute_id(&first, attribute),
                    difficulty: self.problems.number(
                        &path.index(1),
                        "the Difficulty",
                        *difficulty,
                        MODIFIER,
                    ),
                    failed: self.effects_within(path.index(2), failed, site, depth + 1),
                    passed: self.effects_within(path.index(3), passed, site, depth + 1),
                };
                self.content.saves.push(save);
                Resolved::Save(SaveId(self.content.saves.len() as u32 - 1))
            }
            Effect::Drain(share) => Resolved::Drain(self.problems.share(&first, share)),
            Effect::Shield(dice) => Resolved::Shield(self.dice(&first, dice)),
            Effect::Sap(number) => {
                Resolved::Sap(self.problems.number(&first, "the number sapped", *number, 1..=40))
            }
            Effect::Gain(die) => Resolved::Gain(die.flux()),
            Effect::Surrender => Resolved::Surrender,
            Effect::Leap => Resolved::Leap,
            Effect::Equip => Resolved::Equip,
            Effect::EndTurn => Resolved::EndTurn,
        }
    }

    fn note_id(&mut self, words: &str) -> NoteId {
        *self.note_ids.entry(words.to_owned()).or_insert_with(|| {
            self.content.notes.push(words.to_owned());
            NoteId(self.content.notes.len() as u32 - 1)
        })
    }
}
