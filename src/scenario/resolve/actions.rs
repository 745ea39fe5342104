//! Actions, their effects, and the attributes that they roll.

use super::{
    METRES, MODIFIER, Resolver, TURNS, items,
    registry::{Entry, index_names},
};
use crate::{
    content::{
        Action, Area, Attribute, AttributeId, Cost, Damage, DamageKind, DiceId, Effect, NoteId,
        Row, SheetId, Targets,
    },
    dice::DiceExpr,
    scenario::{
        format,
        names::{find_name, fold},
        problem::KeyPath,
        values::Formula,
    },
};

const MAX_ATTRIBUTES: usize = 200;
const MAX_COST: usize = 80;
/// In one Hit Table. Exact odds take a pass over the table for each of its rows.
const MAX_EFFECTS: usize = 100;

fn cost(dice: &[format::CostDie]) -> Cost {
    let any = dice.iter().filter(|die| die.flux().is_none()).count() as u32;
    Cost { typed: dice.iter().filter_map(|die| die.flux()).collect(), any }
}

impl Resolver<'_> {
    pub(super) fn attributes(&mut self) {
        let (path, written) = (KeyPath::root("categories"), &self.document.categories);
        index_names(&path, written, &mut self.problems);
        if written.0.iter().map(|(_, members)| 1 + members.len()).sum::<usize>() > MAX_ATTRIBUTES {
            return self.problems.add(&path, "the limit is 200 attributes and categories");
        }
        let known = &mut self.content.attributes;
        known.extend(
            written.names().map(|name| Attribute { name: name.trim().to_owned(), category: None }),
        );
        for (category, (path, (_, members))) in (0..).map(AttributeId).zip(items(path, &written.0))
        {
            for (path, name) in items(path, members) {
                // The file's categories come first, so they can take over a built-in attribute.
                if !known.iter().any(|attribute| fold(&attribute.name) == fold(name)) {
                    known.push(Attribute {
                        name: self.problems.name(&path, name),
                        category: Some(category),
                    });
                }
            }
        }
    }

    pub(super) fn attribute_id(&mut self, path: &KeyPath, name: &str) -> Option<AttributeId> {
        let names = self.content.attributes.iter().map(|attribute| attribute.name.as_str());
        let missing =
            |hint| self.problems.add(path, format!("there is no attribute \"{name}\"{hint}"));
        find_name(name, names).map(|index| AttributeId(index as u16)).map_err(missing).ok()
    }

    pub(super) fn action(&mut self, entry: &Entry<'_, format::Action>) -> Action {
        let Entry { path, name, written, .. } = entry;
        let problems = &mut self.problems;
        if written.cost.is_empty() && written.timeslots == 0 {
            problems
                .add(path, format!("\"{name}\" costs nothing; give it a cost, timeslots or both"));
        } else if written.cost.len() > MAX_COST {
            problems.add(&path.field("cost"), format!("the limit for a cost is {MAX_COST} dice"));
        }
        for (path, step) in items(path.field("delays"), &written.delays) {
            if !(1..=MAX_COST).contains(&step.len()) {
                problems.add(&path, format!("each step of a Concord costs 1 to {MAX_COST} dice"));
            }
        }
        let area = written.area.map(|area| match area {
            format::Area::Burst(radius) => {
                Area::Burst(problems.number(&path.field("area"), "the radius", radius, METRES))
            }
            format::Area::Line => Area::Line,
            format::Area::Cone => Area::Cone,
        });
        let reaches_out =
            written.targets == Targets::Foe || matches!(area, Some(Area::Line | Area::Cone));
        Action {
            name: (*name).to_owned(),
            about: written.about.trim().to_owned(),
            cost: cost(&written.cost),
            delays: written.delays.iter().take(MAX_EFFECTS).map(|step| cost(step)).collect(),
            // Only a recipe has a Concord to delay.
            potential: problems
                .field::<u32>(path, "potential", written.potential, 0..=100)
                .max((!written.delays.is_empty()).into()),
            timeslots: problems.field(path, "timeslots", written.timeslots, 0..=40),
            range: problems.field(
                path,
                "range",
                written.range,
                i64::from(reaches_out)..=*METRES.end(),
            ),
            targets: written.targets,
            area,
            cooldown: problems.field(path, "cooldown", written.cooldown, 0..=*TURNS.end()),
            uses: written.uses.map(|uses| problems.field(path, "uses", uses, 1..=10_000)),
            attribute: (written.attribute.as_ref())
                .and_then(|name| self.attribute_id(&path.field("attribute"), name)),
            hit_table: self.hit_table(entry),
        }
    }

    fn hit_table(&mut self, entry: &Entry<'_, format::Action>) -> Vec<Row> {
        let (path, written) = (entry.path.field("hit_table"), &entry.written.hit_table);
        if written.is_empty() {
            self.problems
                .add(&path, format!("\"{}\" needs a hit_table with at least one row", entry.name));
        } else if written.iter().map(|(_, effects)| effects.len().max(1)).sum::<usize>()
            > MAX_EFFECTS
        {
            self.problems.add(&path, format!("the limit for a Hit Table is {MAX_EFFECTS} effects"));
        }
        let row = |(path, (number, effects)): (KeyPath, &(i64, Vec<format::Effect>))| Row {
            number: self.problems.number(&path.index(0), "the row's number", *number, MODIFIER),
            effects: items(path.index(1), effects)
                .map(|(path, e)| self.row_effect(&path, e))
                .collect(),
        };
        let mut rows: Vec<_> = items(path, written).map(row).collect();
        rows.sort_by_key(|row| row.number);
        rows
    }

    fn row_effect(&mut self, path: &KeyPath, written: &format::Effect) -> Effect {
        let effect = self.effect(path, written);
        if matches!(effect, Effect::Surrender | Effect::Leap | Effect::Equip | Effect::EndTurn) {
            self.problems.add(path, format!("{written:?} is for intents, not for a Hit Table"));
        }
        effect
    }

    pub(super) fn effect(&mut self, path: &KeyPath, written: &format::Effect) -> Effect {
        let first = path.index(0);
        let mut metres = |metres| self.problems.number(&first, "the distance", metres, METRES);
        match written {
            format::Effect::Push(distance) => Effect::Push(metres(*distance)),
            format::Effect::Pull(distance) => Effect::Pull(metres(*distance)),
            format::Effect::Damage(dice, kind) => Effect::Damage(self.damage(path, dice, *kind)),
            format::Effect::Heal(dice) => Effect::Heal(self.dice(&first, dice)),
            format::Effect::Status(name, turns) => {
                let (status, turns) = self.timed_status(path, name, *turns);
                Effect::Status(status, turns)
            }
            format::Effect::Terrain(to) => {
                Effect::Terrain { from: None, to: self.terrain_id(&first, to) }
            }
            format::Effect::Replace(from, to) => Effect::Terrain {
                from: Some(self.terrain_id(&first, from)),
                to: self.terrain_id(&path.index(1), to),
            },
            format::Effect::Summon(sheet) => {
                let found = self.sheets.refer(&first, sheet, &mut self.problems);
                Effect::Summon(SheetId(found.map_or(0, |found| found.0)))
            }
            format::Effect::Cure(name) => Effect::Cure(self.status_id(&first, name)),
            format::Effect::Expose(flux) => Effect::Expose(*flux),
            format::Effect::Reveal => Effect::Reveal,
            format::Effect::Surrender => Effect::Surrender,
            format::Effect::Leap => Effect::Leap,
            format::Effect::Equip => Effect::Equip,
            format::Effect::EndTurn => Effect::EndTurn,
            format::Effect::Note(words) => {
                Effect::Note(*self.note_ids.entry(words.trim().to_owned()).or_insert_with(|| {
                    self.content.notes.push(words.trim().to_owned());
                    NoteId(self.content.notes.len() as u32 - 1)
                }))
            }
        }
    }

    /// Dice and their type, the first two values at `path`.
    pub(super) fn damage(
        &mut self,
        path: &KeyPath,
        dice: &Formula,
        kind: format::DamageKind,
    ) -> Damage {
        let kind = kind.flux().map_or(DamageKind::Physical, DamageKind::Typed);
        Damage { dice: self.dice(&path.index(0), dice), kind }
    }

    pub(super) fn dice(&mut self, path: &KeyPath, written: &Formula) -> DiceId {
        let refuse = |error| self.problems.add(path, format!("{error} of \"{}\"", written.0));
        let dice: DiceExpr = written.0.parse().map_err(refuse).unwrap_or_default();
        *self.dice_ids.entry(dice.to_string()).or_insert_with(|| {
            self.content.dice.push(dice);
            DiceId(self.content.dice.len() as u32 - 1)
        })
    }
}
