//! Actions, their dice, and the attributes that they roll.

use super::{
    METRES, MODIFIER, Resolver, TURNS,
    effects::{MAX_EFFECTS, Site},
    items,
    registry::{Entry, index_names},
};
use crate::{
    content::{
        Action, Area, Attribute, AttributeId, Chain, Cost, Damage, DiceId, Extra, Row, Targets,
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
        let reaches_out = written.targets == Targets::Foe
            || written.moves.is_some()
            || matches!(area, Some(Area::Line | Area::Cone));
        let mut action = Action {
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
            automatic: written.automatic,
            user: self.effects(path.field("user"), &written.user, Site::User),
            extra: written.extra.as_ref().map(|(most, effects)| {
                let path = path.field("extra");
                Extra {
                    most: self.problems.number(
                        &path.index(0),
                        "the number of extra dice",
                        *most,
                        1..=40,
                    ),
                    effects: self.effects(path.index(1), effects, Site::HitTable),
                }
            }),
            touches: written.touches,
            moves: written.moves,
            chain: written.chain.map(|(times, jump)| {
                let path = path.field("chain");
                Chain {
                    times: self.problems.number(
                        &path.index(0),
                        "the number of jumps",
                        times,
                        1..=100,
                    ),
                    jump: self.reach(&path.index(1), "the length of a jump", jump),
                }
            }),
            possible: Vec::new(),
        };
        let bought = action.extra.iter().flat_map(|extra| extra.effects.iter().copied());
        action.possible =
            self.content.unfolded(action.effects(action.hit_table.len()).chain(bought));
        self.check_shape(path, &action);
        action
    }

    /// Whether its ways of choosing whom it touches go together.
    fn check_shape(&mut self, path: &KeyPath, action: &Action) {
        let Action { targets, area, touches, moves, chain, .. } = *action;
        let faults = [
            (
                touches.is_some() && area.is_none(),
                "touches",
                "has no area for touches to limit; give it one, such as area: Burst(1)",
            ),
            (
                moves.is_some() && !matches!(targets, Targets::Foe | Targets::Hex),
                "moves",
                "moves its user, so it needs targets: Foe or targets: Hex",
            ),
            (
                moves.is_some() && action.is_directed(),
                "moves",
                "moves its user, so its area can't be a Line or a Cone",
            ),
            (
                chain.is_some() && (targets != Targets::Foe || area.is_some()),
                "chain",
                "is a chain, so it needs targets: Foe and no area",
            ),
        ];
        for (_, field, fault) in faults.into_iter().filter(|fault| fault.0) {
            self.problems.add(&path.field(field), format!("\"{}\" {fault}", action.name));
        }
    }

    fn hit_table(&mut self, entry: &Entry<'_, format::Action>) -> Vec<Row> {
        let (path, action) = (entry.path.field("hit_table"), entry.written);
        let counts =
            action.hit_table.iter().map(|(_, effects)| format::Effect::count(effects).max(1));
        if action.hit_table.is_empty() {
            let is_for_its_user = action.moves.is_some() || !action.user.is_empty();
            if !(action.automatic && is_for_its_user) {
                let cause = format!("\"{}\" needs a hit_table with at least one row", entry.name);
                self.problems.add(&path, cause);
            }
            return vec![Row { number: 0, effects: Vec::new() }];
        } else if counts.sum::<usize>() > MAX_EFFECTS {
            self.problems.too_many_effects(&path, "a Hit Table");
            return vec![Row { number: 0, effects: Vec::new() }];
        }
        let row = |(path, (number, effects)): (KeyPath, &(i64, Vec<format::Effect>))| Row {
            number: self.problems.number(&path.index(0), "the row's number", *number, MODIFIER),
            effects: self.effects(path.index(1), effects, Site::HitTable),
        };
        let mut rows: Vec<_> = items(path, &action.hit_table).map(row).collect();
        rows.sort_by_key(|row| row.number);
        rows
    }

    /// Dice and their type, the first two values at `path`.
    pub(super) fn damage(
        &mut self,
        path: &KeyPath,
        dice: &Formula,
        kind: format::DamageKind,
    ) -> Damage {
        Damage { dice: self.dice(&path.index(0), dice), kind: kind.into() }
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
