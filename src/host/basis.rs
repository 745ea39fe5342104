//! Noticing that a record no longer says what an audience was told.

use std::sync::Arc;

use crate::record::{Match, Record, Step};

/// What a telling was made from. The record shares all of it until it changes it.
pub struct Basis {
    terms: Match,
    shows_foe_hp: bool,
    steps: Vec<Arc<Step>>,
}

impl Basis {
    pub fn of(record: &Record) -> Self {
        Self {
            terms: record.terms.clone(),
            shows_foe_hp: record.shows_foe_hp,
            steps: record.steps()[..record.cursor()].to_vec(),
        }
    }

    /// Takes in the steps that `record` has gained.
    pub fn extend(&mut self, record: &Record) {
        let gained = record.steps().get(self.steps.len()..record.cursor());
        self.steps.extend_from_slice(gained.unwrap_or_default());
    }

    /// How many of the first events would still be told as they were. `None` if not even the start
    /// would.
    pub fn events_unchanged(&self, record: &Record) -> Option<usize> {
        let starts_alike = Arc::ptr_eq(self.terms.setup(), record.terms.setup())
            && self.terms.controls == record.terms.controls
            && self.shows_foe_hp == record.shows_foe_hp;
        let pairs = self.steps.iter().zip(&record.steps()[..record.cursor()]);
        let shared = pairs.take_while(|(told, step)| Arc::ptr_eq(told, step));
        starts_alike.then(|| shared.map(|(step, _)| step.events.len()).sum())
    }
}
