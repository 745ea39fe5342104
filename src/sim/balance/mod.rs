//! Scaling the opposition until a party's fight is as hard as a GM wants.

mod goal;
mod opposition;
mod search;
mod sides;

use serde::Serialize;

pub use goal::Goal;
use goal::Measure;
use opposition::Opposition;
use search::{Found, Search};
pub use sides::foes_sheets;

use super::{Batch, Context, Page, caveats};
use crate::{
    content::{PartyId, SheetId},
    scenario::{Draft, Encounter},
    words::{count, describe},
};

/// What may be changed, the coarsest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::VariantArray)]
pub enum Knob {
    Numbers,
    Timeslots,
    Hp,
}

impl Knob {
    /// To follow "the foes'".
    pub fn words(self) -> &'static str {
        match self {
            Self::Numbers => "head count",
            Self::Timeslots => "timeslots",
            Self::Hp => "HP",
        }
    }
}

/// What a GM asks for.
#[derive(Clone, Debug, PartialEq)]
pub struct Tuning {
    pub party: PartyId,
    pub goal: Goal,
    /// There must be at least one.
    pub knobs: Vec<Knob>,
    /// The foes' sheets that may change. With none, all may.
    pub sheets: Vec<SheetId>,
    /// One search and one check, however noisy, for where somebody waits to play.
    pub is_quick: bool,
}

impl Tuning {
    /// By HP alone, which keeps the same foes doing the same things.
    pub fn new(party: PartyId, goal: Goal) -> Self {
        Self { party, goal, knobs: vec![Knob::Hp], sheets: Vec::new(), is_quick: false }
    }

    /// Such as "the HP and timeslots of Mire Brute".
    fn scope(&self, encounter: &Encounter) -> String {
        let knobs: Vec<_> = self.knobs.iter().map(|knob| knob.words()).collect();
        let names = self.sheets.iter().map(|&sheet| encounter.setup.content[sheet].name.as_str());
        match names.collect::<Vec<_>>().join(", ") {
            names if names.is_empty() => format!("the foes' {}", knobs.join(" and ")),
            names => format!("the {} of {names}", knobs.join(" and ")),
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Balanced {
    #[serde(skip)]
    pub draft: Draft,
    pub verdict: String,
    pub is_reached: bool,
    pub seed: u64,
    pub changes: Vec<String>,
    /// The goal's figure, as the scenario was.
    pub before: Option<f64>,
    /// On seeds that the search didn't use.
    pub after: Option<f64>,
    /// In those battles.
    pub draw_rate: Option<f64>,
    pub checked_battles: u64,
    #[serde(flatten)]
    pub context: Context,
    #[serde(skip)]
    title: String,
}

/// After a cancel, it gives the scenario as it was.
pub fn balance(encounter: &Encounter, tuning: &Tuning, batch: &Batch) -> Balanced {
    let opposition = Opposition::new(encounter, tuning);
    let found = Search::run(&opposition, tuning, batch);
    let turns = found.as_ref().map(|found| found.turns).unwrap_or_default();
    let (draft, changes) = opposition.turned(turns);
    let mut context = Context::new(&encounter.setup, batch);
    context.interrupted = found.is_none();
    context.add_caveats(found.as_ref().and_then(|found| found.after.draws.clone()));
    context.add_caveats(caveats::of_setup(&encounter.setup));
    context.add_caveats(caveats::warnings(encounter, &batch.changes));
    let stopped = || "It was stopped before it had a result.".to_owned();
    let figure = |measure: &Measure| tuning.goal.figure(measure);
    Balanced {
        draft,
        verdict: found.as_ref().map_or_else(stopped, |found| verdict(encounter, tuning, found)),
        is_reached: found.as_ref().is_some_and(|found| found.is_reached),
        seed: batch.seed,
        changes,
        before: found.as_ref().map(|found| figure(&found.before)),
        after: found.as_ref().map(|found| figure(&found.after)),
        draw_rate: found.as_ref().map(|found| found.after.draw_rate),
        checked_battles: found.as_ref().map_or(0, |found| found.after.battles),
        context,
        title: format!(
            "{}: tuning {} to {}, seed {}",
            encounter.setup.name,
            tuning.scope(encounter),
            tuning.goal.wanted(),
            batch.seed
        ),
    }
}

fn verdict(encounter: &Encounter, tuning: &Tuning, found: &Found) -> String {
    let name = &encounter.setup.party(tuning.party).name;
    let goal = tuning.goal;
    let battles = count(found.after.battles, "battle", "battles");
    let after = format!("{} in {battles} on fresh seeds", goal.words(&found.after));
    if found.is_reached {
        return format!("{name} had {}, and now {after}.", goal.words(&found.before));
    }
    let why = match found.is_barred_by_draws {
        true => ": what stands in the way is draws, which are no difficulty",
        false => "",
    };
    format!(
        "{} can't be reached by changing only {}{why}. The nearest for {name} is {after}.",
        describe::sentence(&goal.wanted()),
        tuning.scope(encounter)
    )
}

impl Balanced {
    pub fn page(&self) -> Page {
        let changes = self.changes.iter().map(|change| format!("  {change}"));
        let conclusion = [self.verdict.clone()].into_iter().chain(changes);
        Page::new(self.title.clone(), conclusion, &self.context, Vec::new())
    }
}
