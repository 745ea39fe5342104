//! A fight on a generated map, against an opposition that simulation has fitted to the party.

use std::sync::Arc;

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use strum::VariantArray;

use crate::{
    content::PartyId,
    platform::{Background, Platform},
    scenario::{
        Draft, LIBRARY_VERSION,
        edit::Landscape,
        format::{Sheet, Turn, Unit},
        library,
    },
    sim::{self, Batch, Goal, Progress, Tuning},
};

const MOST_FOES: usize = 12;
const KINDS_OF_FOE: usize = 3;
const BATTLES: u64 = 160;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, VariantArray)]
pub enum Challenge {
    Easy,
    #[default]
    Fair,
    Hard,
    Deadly,
}

impl Challenge {
    /// For heroes that the AI plays: the middle of what the simulator calls by this word.
    pub fn win_rate(self) -> f64 {
        match self {
            Self::Easy => 0.94,
            Self::Fair => 0.78,
            Self::Hard => 0.57,
            Self::Deadly => 0.3,
        }
    }
}

fn is_hero(sheet: &Sheet) -> bool {
    matches!(sheet.turn, Turn::Focus(_))
}

/// The built-in ones.
pub fn heroes() -> impl Iterator<Item = &'static (String, Sheet)> {
    library(LIBRARY_VERSION).sheets.0.iter().filter(|(_, sheet)| is_hero(sheet))
}

fn enemies(are_bosses: bool) -> Vec<&'static str> {
    let fitting = library(LIBRARY_VERSION)
        .sheets
        .0
        .iter()
        .filter(|(_, sheet)| !is_hero(sheet) && sheet.phases.is_empty() != are_bosses);
    fitting.map(|(name, _)| name.as_str()).collect()
}

/// The same arguments give the same fight, within one release. `None` if it was cancelled, or a
/// hero isn't one of the library's.
pub fn skirmish(
    heroes: &[String],
    win_rate: f64,
    has_boss: bool,
    seed: u64,
    progress: Arc<Progress>,
) -> Option<Draft> {
    let (mut rng, mut draft) = (ChaCha8Rng::seed_from_u64(seed), Draft::blank());
    let landscape = *Landscape::VARIANTS.choose(&mut rng)?;
    draft.generate_map(landscape, seed);
    let (columns, rows) = (draft.plan().size().0 as i64, draft.plan().size().1 as i64);
    for (index, hero) in (0..).zip(heroes) {
        let at = draft.nearest_free((1 + index % 2, rows / 2 - 2 + index))?;
        draft.add_unit(0, Unit { sheet: hero.clone(), at, ..Unit::default() })?;
    }
    let boss = enemies(true).choose(&mut rng).copied().filter(|_| has_boss);
    let kinds: Vec<_> = enemies(false).sample(&mut rng, KINDS_OF_FOE).copied().collect();
    let battles = Platform::battles_for_estimate(BATTLES);
    let batch = Batch { battles, seed, progress, ..Batch::default() };
    batch.progress.expect(14 * battles);

    // Foes join one by one for as long as that comes nearer, and their HP closes the gap.
    let mut nearest: Option<(f64, Draft)> = None;
    for sheet in boss.into_iter().chain(kinds.iter().copied().cycle()).take(MOST_FOES) {
        let at =
            draft.nearest_free((columns - rng.random_range(1..=3), rng.random_range(0..rows)))?;
        draft.add_unit(1, Unit { sheet: sheet.to_owned(), at, ..Unit::default() })?;
        let wins = Batch { battles: battles / 4, ..batch.clone() }
            .simulate(&draft.encounter().ok()?.setup)
            .parties[0]
            .win_rate;
        let gap = (wins - win_rate).abs();
        if nearest.as_ref().is_none_or(|(least, _)| gap <= *least || wins > win_rate) {
            nearest = Some((gap, draft.clone()));
        }
        if wins < win_rate {
            break;
        }
    }
    let tuning = Tuning { is_quick: true, ..Tuning::new(PartyId(0), Goal::WinRate(win_rate)) };
    let mut draft = sim::balance(&nearest?.1.encounter().ok()?, &tuning, &batch).draft;
    let place = format!("{landscape:?}").to_lowercase();
    draft.document.name = format!("Skirmish {seed}");
    draft.document.briefing = format!(
        "Somebody else wants this stretch of {place}. Their number and their HP have been fitted \
         to your party by simulation."
    );
    (!batch.progress.is_cancelled()).then_some(draft)
}
