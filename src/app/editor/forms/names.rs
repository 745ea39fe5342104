//! All that a form can refer to, and where each entry comes from.

use std::collections::HashMap;

use bevy_egui::egui::{Color32, RichText};

use super::fields::Choices;
use crate::{
    app::ui::{theme, widgets::muted},
    content::{Setup, TeamId},
    scenario::{
        Draft,
        edit::{Home, List, Origin, Vocabulary},
        fold,
    },
    words::short,
};

#[derive(Default)]
pub struct Names {
    entries: [Vec<String>; List::ALL.len()],
    origins: [HashMap<String, Origin>; List::ALL.len()],
    /// Terrain and props.
    ground: Vec<String>,
    ground_origins: HashMap<String, Origin>,
    pub(super) attributes: Vec<String>,
    /// In the order of the draft's units.
    pub units: Vec<String>,
    /// The team of each of `units`.
    teams: Vec<Option<TeamId>>,
    pub(super) vocabulary: Vocabulary,
}

impl Names {
    pub fn new(draft: &Draft, campaign: &Draft, setup: &Setup) -> Self {
        let entries = List::ALL.map(|list| {
            let mut all = draft.all_names(list);
            let own = draft.document.names(list.key()).len();
            let kept = (campaign.document.names(list.key()).into_iter())
                .filter(|name| draft.layers().all(|layer| layer.index_of(list, name).is_none()));
            let at = own.min(all.len());
            all.splice(at..at, kept.map(str::to_owned));
            all
        });
        let origins = List::ALL.map(|list| draft.origins(list, campaign));
        let ground = [List::Terrain, List::Props].map(|list| list as usize);
        Self {
            ground: ground.map(|list| entries[list].as_slice()).concat(),
            ground_origins: ground.into_iter().flat_map(|list| origins[list].clone()).collect(),
            attributes: setup.content.attributes.iter().map(|it| it.name.clone()).collect(),
            units: setup.placements.iter().map(|placed| placed.name.clone()).collect(),
            teams: (setup.placements.iter())
                .map(|placed| setup.parties.get(placed.party.index()).map(|party| party.team))
                .collect(),
            vocabulary: Vocabulary::new(draft, campaign),
            entries,
            origins,
        }
    }

    /// The units of `team`, and the others.
    pub fn sides(&self, team: Option<TeamId>) -> [Vec<String>; 2] {
        [true, false].map(|is_own| {
            let units = self.units.iter().zip(&self.teams);
            units
                .filter(|(_, other)| (**other == team) == is_own)
                .map(|unit| unit.0.clone())
                .collect()
        })
    }

    pub fn of(&self, list: List) -> &[String] {
        &self.entries[list as usize]
    }

    pub fn offer(&self, list: List) -> Choices<'_> {
        Choices { names: self.of(list), origins: Some(&self.origins[list as usize]) }
    }

    pub fn ground(&self) -> Choices<'_> {
        Choices { names: &self.ground, origins: Some(&self.ground_origins) }
    }

    pub fn origin(&self, list: List, name: &str) -> Option<&Origin> {
        self.origins[list as usize].get(&fold(name))
    }
}

fn colour(origin: &Origin) -> Color32 {
    match origin.home {
        _ if origin.overrides.is_some() => theme::GOLD,
        Home::File | Home::Campaign | Home::Include(_) => theme::ACCENT,
        Home::BuiltIn => theme::MUTED,
    }
}

/// A word or two, to stand beside an entry's name.
pub fn origin_tag(origin: &Origin) -> RichText {
    let home = match &origin.home {
        Home::File if origin.is_campaigns_copy => "campaign copy".to_owned(),
        Home::File => "this file".to_owned(),
        Home::Include(file) => short(file, 16),
        Home::Campaign => "campaign".to_owned(),
        Home::BuiltIn => "built-in".to_owned(),
    };
    let overrides = if origin.overrides.is_some() { ", overrides" } else { "" };
    muted(home + overrides).size(10.5).color(colour(origin))
}

/// The same as a sentence.
pub fn origin_words(origin: &Origin) -> RichText {
    let place = |home: &Home| match home {
        Home::File => "this file".to_owned(),
        Home::Include(file) => format!("the included {file}"),
        Home::Campaign => "the campaign".to_owned(),
        Home::BuiltIn => "the built-in library".to_owned(),
    };
    let copy = if origin.is_campaigns_copy { ", as the campaign has it" } else { "" };
    let overrides = origin.overrides.as_ref().map(|it| format!(" It overrides {}'s.", place(it)));
    muted(format!("From {}{copy}.{}", place(&origin.home), overrides.unwrap_or_default()))
        .color(colour(origin))
}
