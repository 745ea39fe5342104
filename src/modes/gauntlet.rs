//! Five skirmishes in a row, each harder than the last, with wounds and rewards carried along.

use std::{path::Path, sync::Arc};

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::{reward::Reward, skirmish};
use crate::{
    dice::battle_seed,
    files::{WriteError, stored},
    record::{Match, Record},
    scenario::{
        Draft,
        edit::{OnClash, Parcel, carry_over},
        format::Unit,
    },
    sim::Progress,
};

const VERSION: u32 = 1;

/// Each fight is fitted to the party as it set out, so that wounds and rewards tell.
const WIN_RATES: [f64; 5] = [0.98, 0.95, 0.91, 0.85, 0.72];
pub const FIGHTS: usize = WIN_RATES.len();

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Standing {
    Fighting,
    ChoosingReward,
    Won,
    Lost,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gauntlet {
    version: u32,
    pub seed: u64,
    /// Of the dice. It also tells this run's battles from those of another on the same seed.
    dice_seed: u64,
    heroes: Vec<String>,
    pub wins: usize,
    pub standing: Standing,
    /// The party, and the fight at hand once it is made, as scenario files.
    party: String,
    fight: Option<String>,
}

fn text_of(draft: &Draft) -> String {
    draft.text_for(Path::new("gauntlet"))
}

impl Gauntlet {
    pub fn new(heroes: Vec<String>, seed: u64, dice_seed: u64) -> Self {
        let mut party = Draft::blank();
        party.document.parties[0].units =
            heroes.iter().map(|hero| Unit { sheet: hero.clone(), ..Unit::default() }).collect();
        let party = party.party_alone(0).map(|party| text_of(&party)).unwrap_or_default();
        Self {
            version: VERSION,
            seed,
            dice_seed,
            heroes,
            wins: 0,
            standing: Standing::Fighting,
            party,
            fight: None,
        }
    }

    pub fn load(path: &Path) -> Result<Option<Self>, String> {
        stored::load(path, VERSION)
    }

    pub fn save(&self, path: &Path) -> Result<(), WriteError> {
        stored::save(path, self)
    }

    /// With the file's one party in it.
    pub fn party(&self) -> Option<Draft> {
        Draft::parse("gauntlet", &self.party, None)
            .ok()
            .filter(|party| party.document.parties.len() == 1)
    }

    fn title(&self) -> String {
        format!("Gauntlet, fight {} of {FIGHTS}", self.wins.saturating_add(1))
    }

    /// The same run with its next fight made, which takes a simulation.
    pub fn prepared(self, progress: Arc<Progress>) -> Option<Self> {
        let seed = battle_seed(self.seed, self.wins as u64);
        let mut fight = skirmish(
            &self.heroes,
            *WIN_RATES.get(self.wins)?,
            self.wins + 1 == FIGHTS,
            seed,
            progress,
        )?;
        let party = self.party()?;
        fight.drop_in(Parcel::of_party(&party, &[&party]), (0, 0), OnClash::Replace)?;
        fight.document.name = self.title();
        "Wounds and used items carry over to the next fight, though nobody starts below a third \
         of their HP. A defeat ends the run."
            .clone_into(&mut fight.document.briefing);
        Some(Self { fight: Some(text_of(&fight)), ..self })
    }

    pub fn fight(&self) -> Option<Match> {
        let encounter =
            Draft::parse("gauntlet", self.fight.as_ref()?, None).ok()?.encounter().ok()?;
        Some(Match::as_written(encounter, battle_seed(self.dice_seed, self.wins as u64)))
    }

    pub fn is_fight(&self, terms: &Match) -> bool {
        self.standing == Standing::Fighting
            && terms.seed == battle_seed(self.dice_seed, self.wins as u64)
            && terms.setup().name == self.title()
    }

    /// Takes in a battle, if it is the fight at hand and has ended. Returns whether it did.
    pub fn note(&mut self, record: &Record) -> bool {
        let battle = record.battle();
        let Some((outcome, mut party)) =
            battle.outcome().filter(|_| self.is_fight(&record.terms)).zip(self.party())
        else {
            return false;
        };
        let heroes = &mut party.document.parties[0];
        carry_over(heroes, battle);
        for (written, unit) in heroes.units.iter_mut().zip(battle.units()) {
            written.hp = written.hp.map(|hp| hp.max(battle.sheet(unit).hp.div_ceil(3).into()));
        }
        let has_won = outcome.winner == Some(battle.setup().parties[0].team);
        (self.party, self.fight, self.wins) =
            (text_of(&party), None, self.wins + usize::from(has_won));
        self.standing = match (has_won, self.wins) {
            (false, _) => Standing::Lost,
            (true, FIGHTS) => Standing::Won,
            (true, _) => Standing::ChoosingReward,
        };
        true
    }

    /// Each with its title, and what it does.
    pub fn rewards(&self) -> Option<[(Reward, (String, String)); 3]> {
        let mut rng = ChaCha8Rng::seed_from_u64(battle_seed(!self.seed, self.wins as u64));
        let party = (self.standing == Standing::ChoosingReward).then(|| self.party())??;
        Some(Reward::three(&party, &mut rng)?.map(|reward| {
            let words = reward.words(&party);
            (reward, words)
        }))
    }

    pub fn take(&mut self, reward: &Reward) {
        if let Some(mut party) = self.party() {
            reward.give(&mut party);
            (self.party, self.standing) = (text_of(&party), Standing::Fighting);
        }
    }
}
