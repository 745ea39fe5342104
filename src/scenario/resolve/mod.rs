//! Validating a document and turning its names into ids. It goes on after a problem, with a
//! stand-in value, so that one pass finds them all.

mod actions;
mod effects;
mod happenings;
mod intents;
mod map;
mod outcomes;
mod parties;
mod registry;
mod rules;
mod sheets;
mod statuses;

use std::{collections::HashMap, ops::RangeInclusive, sync::Arc};

pub use effects::{Effect, Site};
use happenings::Field;
pub use map::{MAX_SIDE, ground, look_for};
pub use parties::unit_names;
use registry::Registry;

use super::{
    builtin::LIBRARY_VERSION,
    format::{self, Document, FORMAT_VERSION},
    layers::Layers,
    names::is_unprintable,
    problem::{KeyPath, MOST_LISTED, Problem},
    values::Formula,
};
use crate::{
    content::{Content, DiceId, Fraction, NoteId, Rules, Setup, StatusId},
    typography::is_invisible,
};

/// The size of any number that is added to a roll or to another number.
const MODIFIER: RangeInclusive<i64> = -1_000..=1_000;
const METRES: RangeInclusive<i64> = 0..=1_000;
const TURNS: RangeInclusive<i64> = 1..=1_000;

/// All that is wrong with a document.
#[derive(Default)]
pub struct Problems {
    pub found: Vec<Problem>,
    /// The folded names that no entry has.
    pub unknown_names: Vec<String>,
}

impl Problems {
    fn count(&self) -> usize {
        self.found.len()
    }

    fn or<T>(self, result: T) -> Result<T, Self> {
        if self.found.is_empty() { Ok(result) } else { Err(self) }
    }

    pub(super) fn add(&mut self, path: &KeyPath, cause: impl Into<String>) {
        self.found.push(Problem { path: path.clone(), cause: cause.into() });
    }

    /// Adds a problem with a hint, which is costly and so left out of those that aren't listed.
    fn add_with_hint(&mut self, path: &KeyPath, cause: &str, hint: impl FnOnce() -> String) {
        let hint = if self.count() < MOST_LISTED { hint() } else { String::new() };
        self.add(path, format!("{cause}{hint}"));
    }

    fn number<T: TryFrom<i64> + Default>(
        &mut self,
        path: &KeyPath,
        what: &str,
        value: i64,
        range: RangeInclusive<i64>,
    ) -> T {
        let (least, most) = (*range.start(), *range.end());
        if !range.contains(&value) {
            self.add(
                path,
                format!("{what} is {value}, out of range: the limits are {least} and {most}"),
            );
        }
        T::try_from(value.clamp(least, most)).unwrap_or_default()
    }

    /// The number in the field `name` of the struct at `path`.
    pub(super) fn field<T: TryFrom<i64> + Default>(
        &mut self,
        path: &KeyPath,
        name: &'static str,
        value: i64,
        range: RangeInclusive<i64>,
    ) -> T {
        self.number(&path.field(name), name, value, range)
    }

    pub(super) fn fraction(&mut self, path: &KeyPath, written: &Formula, most: u128) -> Fraction {
        let cause = match written.0.replace(is_invisible, "").parse::<Fraction>() {
            Ok(fraction) if fraction.numerator <= most * fraction.denominator => return fraction,
            Ok(fraction) => format!("{fraction} is out of range: the limits are 0 and {most}"),
            Err(error) => error.to_string(),
        };
        self.add(path, cause);
        Fraction::new(1, 1)
    }

    /// A name as it will be shown.
    fn name(&mut self, path: &KeyPath, written: &str) -> String {
        const LONGEST: usize = 200;
        let name = written.trim();
        if name.is_empty() {
            self.add(path, "a name is needed here");
        } else if name.contains(is_unprintable) {
            let cause = format!("the name \"{name}\" holds a control character");
            self.add(path, cause + "; to show a backslash, write it twice");
        } else if name.chars().count() > LONGEST {
            self.add(path, format!("this name is longer than the limit of {LONGEST} characters"));
        }
        name.to_owned()
    }
}

struct Resolver<'a> {
    document: &'a Document,
    problems: Problems,
    content: Content,
    origins: Origins,
    /// Equal dice and equal notes share an id, since a record gives them by their text.
    dice_ids: HashMap<String, DiceId>,
    note_ids: HashMap<String, NoteId>,
    /// Each group of reinforcements, with the first place that names it.
    groups: Vec<(KeyPath, String)>,
    sheets: Registry<'a, format::Sheet>,
    actions: Registry<'a, format::Action>,
    gear: Registry<'a, format::Gear>,
    statuses: Registry<'a, format::Status>,
    terrain: Registry<'a, format::Terrain>,
    intents: Registry<'a, format::Intent>,
}

/// Where a setup's content stands in its document.
#[derive(Clone, Debug, Default)]
pub struct Origins {
    /// Every entry that was resolved.
    pub used: Vec<KeyPath>,
    /// The file's own entries that nothing in the battle refers to, with their names.
    pub idle: Vec<(KeyPath, String)>,
    /// Those, and the entries that only they need.
    pub spare: Vec<KeyPath>,
    /// The symbols of libraries' terrain that an earlier layer has taken for its own.
    pub symbols_taken_over: Vec<KeyPath>,
}

impl Origins {
    /// The paths of the entries of one kind, which `lists` hold, in the order of their ids.
    pub fn paths(&self, lists: &'static [&str]) -> impl Iterator<Item = &KeyPath> {
        self.used.iter().filter(|path| path.entry().is_some_and(|at| lists.contains(&at.0)))
    }
}

/// The setup with stand-ins for whatever is wrong, which is fit to draw but not to play.
pub fn as_far_as_possible(document: &Document, layers: &Layers) -> (Setup, Vec<Problem>) {
    let mut resolver = Resolver::new(document, layers);
    (resolver.setup(), resolver.problems.found)
}

/// Each unit with a `count` becomes that many units of `document`.
pub fn resolve(document: &mut Document, layers: &Layers) -> Result<(Setup, Origins), Problems> {
    let mut resolver = Resolver::new(document, layers);
    let setup = resolver.setup();
    let resolved = resolver.problems.or((setup, resolver.origins))?;
    if !document.has_counts() {
        return Ok(resolved);
    }
    let placed = document.place_copies(&resolved.0);
    placed.map_err(|problem| Problems { found: vec![problem], ..Problems::default() })?;
    resolve(document, layers)
}

/// Checks a file that holds only entries, for others to include.
pub fn library_alone(document: &Document, layers: &Layers) -> Result<(Content, Origins), Problems> {
    let mut resolver = Resolver::new(document, layers);
    resolver.rules();
    resolver.attributes();
    resolver.terrain_by_symbol();
    resolver.content();
    resolver.problems.or((resolver.content, resolver.origins))
}

pub fn rules_alone(document: &Document, layers: &Layers) -> Result<Rules, Vec<Problem>> {
    let mut resolver =
        Resolver { problems: Problems::default(), ..Resolver::new(document, layers) };
    let rules = resolver.rules();
    resolver.problems.or(rules).map_err(|problems| problems.found)
}

impl<'a> Resolver<'a> {
    fn new(document: &'a Document, layers: &Layers) -> Self {
        let (mut problems, root) = (Problems::default(), KeyPath::default());
        problems.field::<i64>(&root, "version", document.version, 1..=FORMAT_VERSION);
        problems.field::<i64>(&root, "library", document.library, 1..=LIBRARY_VERSION);
        Self {
            document,
            origins: Origins::default(),
            dice_ids: HashMap::new(),
            note_ids: HashMap::new(),
            groups: Vec::new(),
            content: Content::default(),
            sheets: Registry::new("sheet", &[("sheets", &document.sheets)], layers, &mut problems),
            actions: Registry::new(
                "action",
                &[("actions", &document.actions)],
                layers,
                &mut problems,
            ),
            gear: Registry::new("gear", &[("gear", &document.gear)], layers, &mut problems),
            statuses: Registry::new(
                "status",
                &[("statuses", &document.statuses)],
                layers,
                &mut problems,
            ),
            terrain: Registry::new(
                "terrain or prop",
                &[("terrain", &document.terrain), ("props", &document.props)],
                layers,
                &mut problems,
            ),
            intents: Registry::new(
                "intent or item",
                &[("intents", &document.intents), ("items", &document.items)],
                layers,
                &mut problems,
            ),
            problems,
        }
    }

    fn setup(&mut self) -> Setup {
        let document = self.document;
        let rules = self.rules();
        self.attributes();
        self.content.dazed = self.status_id(&KeyPath::default(), "Dazed");
        self.catalogue();
        let mut board = self.board();
        let links = self.place_props(&mut board);
        let environment = self.environment(&board, &rules);
        let (parties, placements) = self.parties(&board);
        let objectives = self.objectives(&board, &parties, &placements, &rules);
        let happenings =
            self.happenings(Field { board: &board, parties: &parties, placements: &placements });
        self.content.unexplored = self.unexplored(rules.fog);
        self.content();
        let name = if document.name.trim().is_empty() { "Untitled" } else { &document.name };
        let picture = super::map_picture::resolve(document, board.columns());
        Setup {
            picture: picture.map_err(|problem| self.problems.found.push(problem)).ok().flatten(),
            name: self.problems.name(&KeyPath::root("name"), name),
            briefing: document.briefing.trim().to_owned(),
            notes: document.notes.trim().to_owned(),
            theme: document.theme,
            rules,
            content: std::mem::take(&mut self.content),
            board: Arc::new(board),
            parties,
            placements,
            objectives,
            environment,
            links,
            happenings,
            groups: self.groups.drain(..).map(|(_, name)| name).collect(),
        }
    }

    /// What the battle uses gets its ids first, so that they don't depend on where it is defined.
    fn content(&mut self) {
        self.resolve_used_content();
        let needed = self.resolved_paths().map(|paths| paths.len());
        let idle = [
            self.sheets.take_in_the_rest(),
            self.actions.take_in_the_rest(),
            self.gear.take_in_the_rest(),
            self.statuses.take_in_the_rest(),
            self.terrain.take_in_the_rest(),
            self.intents.take_in_the_rest(),
        ];
        self.resolve_used_content();
        let used = self.resolved_paths();
        let spare = used.iter().zip(needed).flat_map(|(paths, needed)| &paths[needed..]);
        self.origins.spare = spare.cloned().collect();
        self.origins.idle = idle.concat();
        self.origins.used = used.concat();
    }

    /// For each kind of entry, in the order of their ids.
    fn resolved_paths(&self) -> [Vec<KeyPath>; 6] {
        [
            self.sheets.paths(),
            self.actions.paths(),
            self.gear.paths(),
            self.statuses.paths(),
            self.terrain.paths(),
            self.intents.paths(),
        ]
    }

    /// Resolves every entry that is referred to, and then those that they refer to.
    fn resolve_used_content(&mut self) {
        loop {
            if let Some(entry) = self.sheets.pending(self.content.sheets.len()) {
                let sheet = self.sheet(&entry);
                self.content.sheets.push(sheet);
            } else if let Some(entry) = self.actions.pending(self.content.actions.len()) {
                let action = self.action(&entry);
                self.content.actions.push(action);
            } else if let Some(entry) = self.gear.pending(self.content.gear.len()) {
                let gear = self.piece_of_gear(&entry);
                self.content.gear.push(gear);
            } else if let Some(entry) = self.statuses.pending(self.content.statuses.len()) {
                let status = self.status(&entry);
                self.content.statuses.push(status);
            } else if let Some(entry) = self.terrain.pending(self.content.terrain.len()) {
                let terrain = self.kind_of_terrain(&entry);
                self.content.terrain.push(terrain);
            } else if let Some(entry) = self.intents.pending(self.content.intents.len()) {
                let intent = self.intent(&entry);
                self.content.intents.push(intent);
            } else {
                return;
            }
        }
    }

    fn status_id(&mut self, path: &KeyPath, name: &str) -> StatusId {
        StatusId(self.statuses.refer(path, name, &mut self.problems).map_or(0, |found| found.0))
    }

    /// A status's name and its number of turns, the first two values at `path`.
    fn timed_status(&mut self, path: &KeyPath, name: &str, turns: i64) -> (StatusId, u16) {
        let status = self.status_id(&path.index(0), name);
        (status, self.problems.number(&path.index(1), "the number of turns", turns, TURNS))
    }
}

/// Each item of the list at `path`, with its own path.
fn items<T>(path: KeyPath, list: &[T]) -> impl Iterator<Item = (KeyPath, &T)> {
    list.iter().enumerate().map(move |(index, item)| (path.index(index), item))
}
