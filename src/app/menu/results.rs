//! The best results that the menu shows, and which battles count towards them.

use super::Menu;
use crate::{
    content::Control,
    modes::{Ledger, ScenarioKey, tutorial},
    record::Record,
};

impl Menu {
    /// A result counts if the scenario was played as it is written.
    pub(super) fn note_best(&mut self, record: &Record) {
        let played = record.terms.setup();
        let is_as_written =
            played.parties.iter().map(|party| &party.control).eq(&record.terms.controls)
                && record.terms.controls.contains(&Control::Player);
        let listed = self.entries.iter().filter(|entry| entry.written.setup == *played);
        let scenarios: Vec<_> = listed
            .map(|entry| entry.key.clone())
            .chain(tutorial::is_tutorial(&record.terms).then_some(ScenarioKey::Tutorial))
            .filter(|_| is_as_written)
            .collect();
        self.change_results(|ledger| {
            scenarios.iter().filter(|scenario| ledger.note(scenario, record.battle())).count()
        });
    }

    /// Gives each result that was stored by title to the first scenario that has that title.
    pub(super) fn claim_results(&mut self) {
        let listed =
            self.entries.iter().map(|entry| (entry.key.clone(), entry.written.setup.name.clone()));
        let titles: Vec<_> = [(ScenarioKey::Tutorial, tutorial::TITLE.to_owned())]
            .into_iter()
            .chain(listed)
            .collect();
        let claim = |ledger: &mut Ledger| {
            titles.iter().filter(|(scenario, title)| ledger.claim(scenario, title)).count()
        };
        if claim(&mut self.ledger.clone()) > 0 {
            self.change_results(claim);
        }
    }

    /// `change` returns how many results it has changed.
    fn change_results(&mut self, change: impl FnOnce(&mut Ledger) -> usize) {
        let path = self.folder.results();
        // Another window may have added to it.
        self.ledger = Ledger::load(&path).unwrap_or_else(|_| self.ledger.clone());
        if change(&mut self.ledger) > 0 {
            self.faults.extend(self.ledger.save(&path).err().map(|fault| fault.to_string()));
        }
    }
}
