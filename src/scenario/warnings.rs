//! What is legal in a scenario but surely unintended.

use std::{
    collections::{HashMap, HashSet},
    fmt,
    sync::Arc,
};

use super::{
    Encounter, LoadError,
    encounter::Source,
    printable,
    problem::{KeyPath, Problem, Step},
    reading::has_rules,
};
use crate::{
    battle::{Battle, Unit},
    board::{Hex, distance},
    content::{Action, Area, Cost, FluxPool, Turn},
};

/// The most lines of sight that are tried for all the units together.
const MOST_SIGHT_LINES: usize = 300_000;

/// An encounter's warnings. They display as `check` prints them, each with its file, line and
/// column, and with no line end after the last.
#[derive(Clone, Debug)]
pub struct Warnings {
    found: Vec<Problem>,
    source: Arc<Source>,
}

impl Warnings {
    pub(super) fn of(encounter: &Encounter) -> Self {
        Self { found: find(encounter), source: Arc::clone(&encounter.source) }
    }

    pub fn is_empty(&self) -> bool {
        self.found.is_empty()
    }

    /// Each as a bare sentence, safe to print, with the way to the value that it is about.
    pub fn iter(&self) -> impl Iterator<Item = &Problem> {
        self.found.iter()
    }
}

impl fmt::Display for Warnings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Source { written, document, layers, .. } = &*self.source;
        let marked = self.iter().map(|Problem { path, cause }| Problem {
            path: path.clone(),
            cause: format!("warning: {cause}"),
        });
        LoadError::from_problems(marked.collect(), written.placer(document, layers)).fmt(f)
    }
}

pub fn find(encounter: &Encounter) -> Vec<Problem> {
    let battle = Battle::new(encounter.setup.clone());
    let parties = encounter.source.document.parties.iter().enumerate();
    let paths = parties.flat_map(|(party, written)| {
        (0..written.units.len())
            .map(move |unit| KeyPath::root("parties").index(party).field("units").index(unit))
    });
    let (mut found, mut seen, mut regions) = (Vec::new(), HashSet::new(), Regions::new(&battle));
    for (unit, path) in battle.units().iter().zip(paths) {
        let name = battle.name(unit.id);
        if seen.insert(unit.sheet) {
            let actions =
                battle.sheet(unit).every_action().into_iter().map(|id| &battle.content()[id]);
            found.extend(actions.filter_map(|action| {
                let cause = format!(
                    "\"{name}\" can never use \"{}\": {}",
                    action.name,
                    unaffordable(&battle, unit, action)?
                );
                Some(Problem { path: path.field("sheet"), cause })
            }));
        }
        if regions.is_out_of_reach(unit) {
            let cause =
                format!("no foe can walk to \"{name}\", or to where it is in range and sight");
            found.push(Problem { path: path.field("at"), cause });
        }
    }
    for (path, name) in &encounter.source.origins.idle {
        let kinds = [
            ("sheets", "sheet"),
            ("actions", "action"),
            ("gear", "gear"),
            ("items", "item"),
            ("statuses", "status"),
        ];
        if let Some((_, kind)) =
            kinds.iter().find(|(list, _)| path.0[0] == Step::Field((*list).into()))
        {
            found.push(Problem {
                path: path.clone(),
                cause: format!("the {kind} \"{name}\" is not used in this battle"),
            });
        }
    }
    let with_rules = encounter.source.includes.files.iter().filter(|file| has_rules(&file.text));
    found.extend(with_rules.map(|file| Problem {
        path: KeyPath::root("include"),
        cause: format!(
            "the rules of {} are not included; give it to --rules to play by them",
            printable(&file.label)
        ),
    }));
    found
}

fn unaffordable(battle: &Battle, unit: &Unit, action: &Action) -> Option<String> {
    let (sheet, mut rested) = (battle.sheet(unit), unit.clone());
    rested.statuses.clear();
    if action.potential > sheet.potential {
        return Some(format!(
            "it needs Potential {}, and they have {}",
            action.potential, sheet.potential
        ));
    }
    if let Turn::Timeslots(now) = battle.allowance(&rested) {
        let later = sheet
            .phases
            .iter()
            .map(|phase| phase.turn.funds().saturating_add_signed(battle.rules().timeslot_bonus));
        let most = later.fold(now, u32::max);
        return (action.timeslots > most)
            .then(|| format!("its timeslots are {}, and they have {most}", action.timeslots));
    }
    let most = battle.focus(&rested) + battle.storage(&rested);
    let mut steps = [&action.cost].into_iter().chain(&action.delays);
    if let Some(step) = steps.clone().find(|step| step.total() > most) {
        return Some(format!(
            "its cost in dice is {}, and Focus and storage come to {most}",
            step.total()
        ));
    }
    let is_same_everywhere =
        battle.setup().environment.iter().all(|place| place.centres.is_empty());
    let never_comes = |&flux: &_| {
        battle.chance_to_afford(
            &rested,
            FluxPool::EMPTY,
            Cost { typed: FluxPool::from(flux), any: 0 },
        ) == 0.0
    };
    let lacking = steps
        .find_map(|step| step.typed.types().find(never_comes))
        .filter(|_| is_same_everywhere)?;
    Some(format!("their Focus never gives {lacking} here"))
}

/// The parts of the map that can be walked between, taking props to open or to break.
struct Regions<'a> {
    battle: &'a Battle,
    by_hex: HashMap<Hex, usize>,
    sight_lines: usize,
}

impl<'a> Regions<'a> {
    fn new(battle: &'a Battle) -> Self {
        let (content, mut by_hex) = (battle.content(), HashMap::new());
        for (region, unit) in battle.units().iter().enumerate() {
            if !by_hex.contains_key(&unit.hex) {
                let hexes = battle.board().flood([unit.hex], |kind| {
                    content[kind].ground.cost.is_some() || content[kind].is_prop
                });
                by_hex.extend(hexes.into_iter().map(|hex| (hex, region)));
            }
        }
        Self { battle, by_hex, sight_lines: MOST_SIGHT_LINES }
    }

    fn is_out_of_reach(&mut self, target: &Unit) -> bool {
        let (battle, mut ranges) = (self.battle, HashMap::new());
        for foe in battle.units().iter().filter(|other| !battle.are_allies(target, other)) {
            if self.by_hex[&foe.hex] == self.by_hex[&target.hex] {
                return false;
            }
            let hostile = battle
                .actions(foe)
                .iter()
                .map(|&id| &battle.content()[id])
                .filter(|action| !action.is_friendly());
            let reach = |action: &Action| {
                action.range + if let Some(Area::Burst(metres)) = action.area { metres } else { 0 }
            };
            let range: &mut u32 = ranges.entry(self.by_hex[&foe.hex]).or_default();
            *range =
                hostile.map(|action| battle.rules().hexes(reach(action))).fold(*range, u32::max);
        }
        let strikes_from = |hex: Hex| {
            self.sight_lines = self.sight_lines.saturating_sub(1);
            let range = self.by_hex.get(&hex).and_then(|region| ranges.get(region));
            let is_in_range = range.is_some_and(|&range| distance(hex, target.hex) <= range);
            self.sight_lines == 0 || (is_in_range && battle.board().sees(hex, target.hex))
        };
        !battle
            .board()
            .within(target.hex, ranges.values().copied().max().unwrap_or(0))
            .any(strikes_from)
    }
}
