//! Looking through a team's eyes, at the projection that a battle would start its screen with.

use bevy_egui::egui::Ui;

use super::{Editor, forms::fields};
use crate::{
    app::ui::{
        theme,
        widgets::{self, muted},
    },
    battle::Audience,
    content::PartyId,
    projection::{Picture, Projector},
    record::{Match, Record},
    scenario::Review,
    words::count,
};

#[derive(Default)]
pub struct Eyes {
    /// A party of the team. With none they are the GM's.
    party: Option<PartyId>,
    /// There is none while the draft has problems.
    pub picture: Option<Picture>,
}

impl Eyes {
    pub fn refresh(&mut self, review: &Review) {
        self.party.take_if(|party| party.index() >= review.setup.parties.len());
        self.picture = self.party.zip(review.encounter.clone()).map(|(party, encounter)| {
            let team = encounter.setup.party(party).team;
            let record = Record::new(Match::as_written(encounter, 0));
            Projector::new(&record, Audience::Team(team)).picture()
        });
    }
}

impl Editor {
    /// The strip above the map.
    pub(super) fn view_bar(&mut self, ui: &mut Ui) {
        widgets::compact(ui);
        ui.horizontal_centered(|ui| {
            let setup = &self.review.setup;
            let label = |party: Option<PartyId>| {
                let name = party.map_or("the GM", |party| &setup.party(party).name);
                format!("As seen by {name}")
            };
            let all = || {
                let parties = [None].into_iter().chain(setup.party_ids().map(Some));
                parties.map(|party| (label(party), party)).collect()
            };
            if let Some(party) = fields::menu(ui, &label(self.eyes.party), all) {
                self.eyes.party = party;
                self.eyes.refresh(&self.review);
            }
            ui.add_space(6.0);
            let rules = &mut self.draft.document.rules;
            ui.checkbox(&mut rules.fog, "Fog");
            if rules.fog {
                ui.add_space(6.0);
                ui.label(muted("Sight"));
                let unit = if rules.sight == 0 { ": no limit" } else { " m" };
                fields::inline(ui, &mut rules.sight, fields::AMOUNT, unit);
            }
            ui.add_space(6.0);
            if self.eyes.party.is_some() {
                let words = self.eyes.picture.as_ref().map_or_else(
                    || "Their view shows once the problems are mended.".to_owned(),
                    |picture| {
                        let known = picture.view.units().len();
                        let unknown = setup.placements.len().saturating_sub(known) as u64;
                        count(unknown, "unit is hidden from them", "units are hidden from them")
                    },
                );
                widgets::one_line(ui, muted(words).color(theme::GOLD));
            }
        });
    }
}
