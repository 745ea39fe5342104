//! A person's run, which is kept in a file with all of its adventure.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Phase, Run};
use crate::{
    files::{WriteError, stored},
    record::{Match, Record},
    scenario::adventure::{Adventure, Itinerary},
    sim::Score,
};

const VERSION: u32 = 1;

/// A journey as it is stored, which is quick to read and enough to list it by.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bookmark {
    version: u32,
    pub run: Run,
    pub adventure: Itinerary,
}

#[derive(Clone, Debug)]
pub struct Journey {
    pub adventure: Adventure,
    pub run: Run,
}

impl Bookmark {
    pub fn load(path: &Path) -> Result<Option<Self>, String> {
        stored::load(path, VERSION)
    }

    pub fn stage_name(&self) -> &str {
        self.adventure.stages.get(self.run.stage).map_or("", |stage| &stage.name)
    }

    /// Whether `terms` are those of the battle that it is in.
    pub fn is_fight(&self, terms: &Match) -> bool {
        self.run.phase == Phase::Fighting
            && terms.seed == self.run.battle_seed()
            && terms.setup().name == self.stage_name()
    }

    pub fn open(&self) -> Result<Journey, String> {
        let adventure =
            self.adventure.resolve(Path::new("")).map_err(|problems| problems[0].cause.clone())?;
        let stages = self.run.victories.iter().map(|victory| victory.stage).chain([self.run.stage]);
        let is_sound =
            stages.max() < Some(adventure.legs.len()) && self.run.party.document.parties.len() == 1;
        is_sound
            .then(|| Journey { adventure, run: self.run.clone() })
            .ok_or("it is damaged".to_owned())
    }
}

impl Journey {
    /// `run` has not begun, or has come only through stages with nothing that varies.
    pub fn new(adventure: &Adventure, run: Run) -> Result<Self, String> {
        let adventure = adventure.frozen(run.seed, &run.party);
        Bookmark { version: VERSION, run, adventure }.open()
    }

    pub fn bookmark(&self) -> Bookmark {
        Bookmark {
            version: VERSION,
            run: self.run.clone(),
            adventure: self.adventure.written.clone(),
        }
    }

    pub fn save(&self, path: &Path) -> Result<(), WriteError> {
        stored::save(path, &self.bookmark())
    }

    pub fn fight(&self) -> Result<Match, String> {
        Ok(Match::as_written(self.run.encounter(&self.adventure)?, self.run.battle_seed()))
    }

    /// Takes in a battle, if it is the one at hand and has ended. Returns whether it did.
    pub fn note(&mut self, record: &Record) -> bool {
        let counts = record.battle().outcome().is_some() && self.bookmark().is_fight(&record.terms);
        if counts {
            self.run.conclude(&self.adventure, record.battle(), &Score::of_record(record));
        }
        counts
    }
}
