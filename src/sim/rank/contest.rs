//! Who is ranked, beside whom and against whom: the setups that hold them.

use std::{collections::HashSet, sync::Arc};

use rand::{SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::{
    content::{Flux, Setup},
    scenario::{
        Draft, Entries, Formula, Override,
        edit::{Landscape, List},
        fold,
        format::CostDie,
        format::{Action, DamageKind, Document, Effect, Party, Sheet, Turn, Unit},
    },
};

/// The maps are stacked in one, so that they share their content's ids.
pub(super) const MAPS: usize = 24;
/// They are all placed in one setup, with their opponents.
const MOST_RANKED: usize = 900;
const KINDS_IN_A_BAND: usize = 3;
/// So that every core has meets to play, and no band stands for all.
const FEWEST_BANDS: usize = 12;
const MOST_BANDS: usize = 48;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Subject {
    #[default]
    Heroes,
    Enemies,
    Actions,
}

impl Subject {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// For each entry. There are more enemies and actions, and so fewer battles for each.
    pub fn usual_battles(self) -> u64 {
        match self {
            Self::Heroes => 2_800,
            Self::Enemies => 1_000,
            Self::Actions => 500,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Member {
    pub name: String,
    /// Otherwise it is a built-in one, there as a partner and a yardstick.
    pub is_listed: bool,
}

/// Those that are measured against each other.
#[derive(Clone, Debug)]
pub(super) struct Pool {
    pub are_heroes: bool,
    pub members: Vec<Member>,
    /// For each band, a setup that places the members and then one of each kind of opponent.
    pub bands: Vec<Arc<Setup>>,
}

impl Pool {
    pub fn party_size(&self) -> usize {
        party_size(self.are_heroes)
    }

    pub fn sheet(&self, member: usize) -> &crate::content::Sheet {
        &self.bands[0].content[self.bands[0].placements[member].sheet]
    }
}

pub struct Contest {
    pub(super) subject: Subject,
    /// What to call the library.
    pub(super) source: String,
    pub(super) pools: Vec<Arc<Pool>>,
}

fn party_size(are_heroes: bool) -> usize {
    if are_heroes { 3 } else { 5 }
}

/// An entry's name, and whether it is the library's own.
type Candidate = (String, bool);

/// The library's own of one side, with the built-in ones if those are too few to make parties of.
fn candidates<T>(
    library: &Draft,
    list: fn(&Document) -> &Entries<T>,
    are_heroes: bool,
    is_a_heros: impl Fn(&T) -> bool,
) -> Vec<Candidate> {
    let is_built_in = |layer: &Document| std::ptr::eq(layer, library.built_in());
    let has_entries =
        |layer: &Document| List::ALL.iter().any(|list| !layer.names(list.key()).is_empty());
    let is_bare = library.layers().all(|layer| is_built_in(layer) || !has_entries(layer));
    let mut seen = HashSet::new();
    let mut found = Vec::new();
    for layer in library.layers() {
        if is_built_in(layer) && found.len() >= 2 * party_size(are_heroes) {
            break;
        }
        let entries = list(layer)
            .0
            .iter()
            .filter(|(name, entry)| seen.insert(fold(name)) && is_a_heros(entry) == are_heroes);
        found.extend(
            entries.map(|(name, _)| (name.trim().to_owned(), is_bare || !is_built_in(layer))),
        );
    }
    found
}

fn sheets(library: &Draft, are_heroes: bool) -> Vec<Candidate> {
    candidates(library, |it| &it.sheets, are_heroes, |sheet| matches!(sheet.turn, Turn::Focus(_)))
}

/// Gives each action an ordinary bearer that has only a weak attack besides. Returns their names.
fn add_bearers(draft: &mut Draft, actions: &[Candidate], are_heroes: bool) -> Vec<String> {
    let none = Draft::empty();
    let plain = draft.unused_name(List::Actions, "Plain attack", &none);
    let hit_table =
        vec![(10, vec![Effect::Damage(Formula("1D4+1".to_owned()), DamageKind::Physical)])];
    let attack = Action {
        cost: vec![CostDie::Any; 2],
        timeslots: 1,
        range: 3,
        hit_table,
        ..Action::default()
    };
    draft.document.actions.0.push((plain.clone(), attack));
    let turn = if are_heroes { "Focus(6)" } else { "Timeslots(3)" };
    let mut model: Sheet = ron::from_str(&format!("(turn: {turn}, hp: 24, speed: 5, evade: 2)"))
        .expect("a test ranks actions");
    let categories: std::collections::BTreeMap<_, _> = draft
        .layers()
        .flat_map(|layer| layer.categories.names())
        .map(|name| (fold(name), name))
        .collect();
    model.attributes.0 = categories.into_values().map(|name| (name.to_owned(), 3)).collect();
    let mut taken: HashSet<_> =
        draft.all_names(List::Sheets).iter().map(|name| fold(name)).collect();
    let mut names =
        (1_u32..).map(|number| format!("Bearer {number}")).filter(|it| taken.insert(fold(it)));
    let mut bearers = Vec::new();
    for ((action_name, _), name) in actions.iter().zip(&mut names) {
        let mut sheet = Sheet { actions: vec![plain.clone()], ..model.clone() };
        if let Some(action) = draft.look_up(|layer| &layer.actions, action_name) {
            let is_paid = |flux: &Flux| action.cost.iter().any(|die| die.flux() == Some(*flux));
            sheet.flux =
                Flux::ALL.into_iter().filter(|flux| are_heroes && is_paid(flux)).take(2).collect();
            sheet.potential = action.potential.max(1);
            let list = if action.potential > 0 { &mut sheet.recipes } else { &mut sheet.actions };
            list.push(action_name.clone());
        }
        bearers.push((name, sheet));
    }
    let names = bearers.iter().map(|(name, _)| name.clone()).collect();
    draft.document.sheets.0.extend(bearers);
    names
}

/// Gives `draft` the stack of maps and two empty parties, in place of any battle that it has.
fn lay_out(draft: &mut Draft, subject: Subject) {
    let mut map = Vec::new();
    for (seed, &landscape) in (0..).zip(Landscape::VARIANTS.iter().cycle().take(MAPS)) {
        let mut one = Draft::blank();
        one.generate_map(landscape, seed);
        map.extend(one.document.map);
    }
    let names = match subject {
        Subject::Heroes => ["Heroes", "Enemies"],
        Subject::Enemies => ["Enemies", "Heroes"],
        Subject::Actions => ["Bearers", "Opponents"],
    };
    let parties = names.map(|name| Party { name: name.to_owned(), ..Party::default() }).into();
    draft.document = Document {
        map,
        parties,
        picture: None,
        environment: Vec::new(),
        events: Vec::new(),
        placed: Vec::new(),
        ..std::mem::take(&mut draft.document)
    };
}

/// The opponents in bands, with each in about as many as any other.
fn bands(library: &Draft, are_heroes: bool) -> Vec<Vec<String>> {
    let mut all: Vec<_> = sheets(library, are_heroes).into_iter().map(|(name, _)| name).collect();
    // A boss would decide a fight alone.
    let is_ordinary = |name: &String| {
        library.look_up(|it| &it.sheets, name).is_some_and(|it| it.phases.is_empty())
    };
    if all.iter().any(is_ordinary) {
        all.retain(is_ordinary);
    }
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let mut bands = Vec::new();
    while bands.len() < FEWEST_BANDS && !all.is_empty() {
        all.shuffle(&mut rng);
        bands.extend(all.chunks_exact(KINDS_IN_A_BAND.min(all.len())).map(<[_]>::to_vec));
    }
    bands.truncate(MOST_BANDS);
    bands
}

/// They are reinforcements, which may share a hex, until a heat gives them places.
fn with_units(
    draft: &Draft,
    sides: [&Vec<String>; 2],
    overrides: &[Override],
) -> Result<Arc<Setup>, String> {
    let mut draft = draft.clone();
    for (party, sheets) in draft.document.parties.iter_mut().zip(sides) {
        let unit =
            |sheet: &String| Unit { sheet: sheet.clone(), arrives: Some(1), ..Unit::default() };
        party.units = sheets.iter().map(unit).collect();
    }
    let setup =
        draft.encounter().and_then(|it| it.with(overrides)).map_err(|error| error.causes())?.setup;
    let is_kept = setup.placements.len() == sides[0].len() + sides[1].len()
        && setup.board.rows() as usize == draft.document.map.len();
    is_kept
        .then_some(setup)
        .ok_or_else(|| "a ranking has its own maps and parties, which can't be set".to_owned())
}

impl Contest {
    /// A library with no entries of its own stands for its version of the built-in one.
    pub fn new(
        subject: Subject,
        library: &Draft,
        source: &str,
        overrides: &[Override],
    ) -> Result<Self, String> {
        let mut draft = library.clone();
        let kinds: &[bool] = match subject {
            Subject::Heroes => &[true],
            Subject::Enemies => &[false],
            Subject::Actions => &[true, false],
        };
        let mut named = Vec::new();
        for &are_heroes in kinds {
            let members = match subject {
                Subject::Actions => {
                    candidates(library, |it| &it.actions, are_heroes, |it| !it.cost.is_empty())
                }
                Subject::Heroes | Subject::Enemies => sheets(library, are_heroes),
            };
            if members.len() > MOST_RANKED {
                return Err(format!("the limit for a ranking is 900 {}", subject.name()));
            } else if members.iter().any(|(_, is_own)| *is_own) {
                let sheets = match subject {
                    Subject::Actions => add_bearers(&mut draft, &members, are_heroes),
                    Subject::Heroes | Subject::Enemies => {
                        members.iter().map(|it| it.0.clone()).collect()
                    }
                };
                named.push((are_heroes, members, sheets));
            }
        }
        if named.is_empty() {
            return Err(format!("it has no {} of its own", subject.name()));
        }
        lay_out(&mut draft, subject);
        let pool = |(are_heroes, members, sheets): (bool, Vec<Candidate>, Vec<String>)| {
            let bands = bands(library, !are_heroes);
            if members.len() < 2 * party_size(are_heroes) || bands.is_empty() {
                return Err(
                    "it hides too many of the built-in sheets to make up parties".to_owned()
                );
            }
            let setup = |band: &Vec<String>| with_units(&draft, [&sheets, band], overrides);
            Ok(Arc::new(Pool {
                are_heroes,
                members: members
                    .into_iter()
                    .map(|(name, is_listed)| Member { name, is_listed })
                    .collect(),
                bands: bands.iter().map(setup).collect::<Result<_, _>>()?,
            }))
        };
        let pools = named.into_iter().map(pool).collect::<Result<_, String>>()?;
        Ok(Self { subject, source: source.to_owned(), pools })
    }

    /// For its rules and parties. The first party is the ranked side.
    pub fn setup(&self) -> &Setup {
        &self.pools[0].bands[0]
    }
}
