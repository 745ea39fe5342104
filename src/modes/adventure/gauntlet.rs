//! The gauntlet: an adventure of five skirmishes, each harder than the last, made for one party.

use std::{path::Path, sync::Arc};

use serde::Deserialize;

use super::{Journey, Phase, Run, run::Victory};
use crate::{
    dice::battle_seed,
    files::stored,
    modes::skirmish,
    scenario::{
        Draft, Entries, Formula, LIBRARY_VERSION,
        adventure::{Adventure, Carry, Itinerary, Reward, Stage},
        library,
    },
    sim::Progress,
};

/// Each fight is fitted to the party as it sets out, so that wounds and rewards tell.
const WIN_RATES: [f64; 5] = [0.98, 0.95, 0.91, 0.85, 0.72];

fn itinerary(heroes: &[String], seed: u64, progress: &Arc<Progress>) -> Option<Itinerary> {
    let mut files = Vec::new();
    let mut stages = Vec::new();
    for (number, win_rate) in (1..).zip(WIN_RATES) {
        let has_boss = number == WIN_RATES.len();
        let fight = skirmish(
            heroes,
            win_rate,
            has_boss,
            battle_seed(seed, number as u64 - 1),
            Arc::clone(progress),
        )?;
        let name = format!("Gauntlet, fight {number} of {}", WIN_RATES.len());
        files.push((name.clone(), fight.text_for(Path::new(&name))));
        stages.push(Stage { scenario: name.clone(), name, ..Stage::default() });
    }
    let library = library(LIBRARY_VERSION);
    let gear = library.gear.names().map(|name| Reward::Gear(name.to_owned()));
    let items = library.items.names().map(|name| Reward::Item(name.to_owned()));
    let traits =
        ["Shielded", "Slippery", "Thorns", "Pack Tactics", "Life Drain", "Executioner", "Rampage"];
    Some(Itinerary {
        name: "Gauntlet".to_owned(),
        story: "Five fights, each harder than the last.".to_owned(),
        carry: Carry {
            hero_points: false,
            least_hp: Formula("1/3".to_owned()),
            ..Carry::default()
        },
        rewards: gear
            .chain(items)
            .chain(traits.map(|name| Reward::Trait(name.to_owned())))
            .collect(),
        stages,
        files: Entries(files),
        ..Itinerary::default()
    })
}

/// Making it takes simulations. `None` if those were cancelled.
pub fn gauntlet(heroes: &[String], seed: u64, progress: &Arc<Progress>) -> Option<Adventure> {
    itinerary(heroes, seed, progress)?.resolve(Path::new("")).ok()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
enum Standing {
    Fighting,
    ChoosingReward,
    Won,
    Lost,
}

/// Version 1 of `gauntlet.ron`, which has only the fight at hand.
#[derive(Clone, Debug, Deserialize)]
pub struct StoredGauntlet {
    seed: u64,
    dice_seed: u64,
    heroes: Vec<String>,
    wins: usize,
    standing: Standing,
    /// The party, and the fight once it is made, as scenario files.
    party: String,
    fight: Option<String>,
}

impl StoredGauntlet {
    pub fn load(path: &Path) -> Result<Option<Self>, String> {
        stored::load(path, 1)
    }

    /// The same run, at the same decision. A battle that it was in still belongs to it.
    pub fn into_journey(self, progress: &Arc<Progress>) -> Result<Journey, String> {
        let mut written =
            itinerary(&self.heroes, self.seed, progress).ok_or("its fights weren't made")?;
        let has_left = matches!(self.standing, Standing::ChoosingReward | Standing::Won);
        let stage = self.wins.saturating_sub(has_left.into()).min(WIN_RATES.len() - 1);
        let is_begun = self.fight.is_some();
        self.fight.into_iter().for_each(|text| written.files.0[stage].1 = text);
        // The stored fight may be of a library that lacks some of the rewards.
        written.party = Some(written.stages[(stage + 1) % WIN_RATES.len()].scenario.clone());
        let adventure =
            written.resolve(Path::new("")).map_err(|problems| problems[0].cause.clone())?;

        let stored =
            Draft::parse("the party", &self.party, None).map_err(|error| error.causes())?;
        let mut party = stored.roster(&stored.heroes(), [].iter());
        party.document.library = LIBRARY_VERSION;
        party.document.parties = stored.document.parties;
        let mut run = Run {
            stage,
            party,
            victories: (0..self.wins.min(WIN_RATES.len()))
                .map(|stage| Victory { stage, grade: None })
                .collect(),
            ..Run::new(&adventure, &[], self.seed, self.dice_seed)
        };
        match self.standing {
            Standing::Fighting if is_begun => run.begin(),
            Standing::Fighting => {}
            Standing::ChoosingReward | Standing::Won => run.offer(&adventure, 1),
            Standing::Lost => {
                run.is_strict = true;
                run.phase = Phase::Defeated;
            }
        }
        Journey::new(&adventure, run)
    }
}
