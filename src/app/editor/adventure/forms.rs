//! The forms of an adventure and of its stages.

use bevy_egui::egui::{Button, ScrollArea, TextEdit, Ui};
use strum::VariantArray;

use super::{AdventurePage, Wish};
use crate::{
    app::ui::{
        path_prompt::PathPrompt,
        widgets::{self, muted},
    },
    content::Setup,
    files,
    modes::adventure::goal_words,
    scenario::{
        Draft, Formula,
        adventure::{Goal, Itinerary, Rest, Reward},
        fold,
    },
    words::names,
};

fn paragraph(ui: &mut Ui, text: &mut String, hint: &str) {
    ui.add(TextEdit::multiline(text).hint_text(hint).desired_rows(2).desired_width(f32::INFINITY));
}

/// `company` is the file that rewards are looked up in, once that is known.
fn rewards(ui: &mut Ui, rewards: &mut Vec<Reward>, company: Option<&Draft>) {
    ui.horizontal_wrapped(|ui| {
        widgets::compact(ui);
        rewards.retain(|reward| {
            !ui.button(format!("{} ×", reward.name())).on_hover_text("Take it out").clicked()
        });
    });
    let Some(company) = company else { return };
    ui.horizontal_wrapped(|ui| {
        widgets::compact(ui);
        for kind in Reward::KINDS {
            let sample = kind(String::new());
            ui.menu_button(format!("+ {}", names::variant(&sample).to_lowercase()), |ui| {
                let is_for_heroes = |reward: &Reward| match reward {
                    Reward::Action(name) => company
                        .look_up(|it| &it.actions, name)
                        .is_some_and(|it| !it.cost.is_empty()),
                    Reward::Gear(_) | Reward::Trait(_) | Reward::Item(_) => true,
                };
                let mut all: Vec<_> =
                    company.all_names(sample.list()).into_iter().map(kind).collect();
                all.retain(|reward| is_for_heroes(reward) && !rewards.contains(reward));
                ScrollArea::vertical().max_height(360.0).show(ui, |ui| {
                    rewards.extend(
                        all.into_iter().filter(|reward| ui.button(reward.name()).clicked()),
                    );
                });
            });
        }
    });
}

fn goal(ui: &mut Ui, goal: &mut Option<Goal>, setup: Option<&Setup>) {
    let Some(setup) = setup else { return };
    let words = |goal: &Option<Goal>| {
        goal.as_ref().map_or("No optional goal".to_owned(), |it| goal_words(it, setup))
    };
    ui.menu_button(words(goal), |ui| {
        let home = setup.party(crate::sim::home_party(setup)).team;
        let of_units = setup.placements.iter().take(60).map(|placed| {
            match setup.party(placed.party).team == home {
                true => Goal::Spare(placed.name.clone()),
                false => Goal::Defeat(placed.name.clone()),
            }
        });
        let breaks = |hex: &_| {
            setup.board.terrain(*hex).is_some_and(|kind| setup.content[kind].breakable.is_some())
        };
        let of_props = setup
            .board
            .hexes()
            .filter(breaks)
            .take(20)
            .map(|hex| Goal::Keep(crate::scenario::edit::position(hex)));
        let all = [Goal::NobodyDown, Goal::Within(5)].into_iter().chain(of_units).chain(of_props);
        ScrollArea::vertical().max_height(360.0).show(ui, |ui| {
            for choice in [None].into_iter().chain(all.map(Some)) {
                let label = words(&choice);
                ui.selectable_value(goal, choice, label);
            }
        });
    });
    if let Some(Goal::Within(round)) = goal {
        widgets::number_row(ui, "By round", round, 1..=100);
    }
}

impl AdventurePage {
    pub(super) fn form(&mut self, ui: &mut Ui) -> Option<Wish> {
        match self.selected {
            Some(index) => return self.stage_form(ui, index),
            None => self.adventure_form(ui),
        }
        None
    }

    fn adventure_form(&mut self, ui: &mut Ui) {
        widgets::field(ui, &mut self.written.name, "Name of the adventure");
        paragraph(ui, &mut self.written.story, "A few lines of story");
        widgets::heading(ui, "The party");
        self.party_menu(ui);
        let company = self.reading.adventure.as_ref().map(|adventure| &adventure.company);
        let heroes: Vec<_> =
            company.iter().flat_map(|it| it.heroes()).map(|(name, _)| name).collect();
        ui.label(muted(heroes.join(", ")));
        let written = &mut self.written;
        let mut chooses = written.choose.is_some();
        if ui.checkbox(&mut chooses, "The player picks the heroes").changed() {
            written.choose = chooses.then_some(heroes.len().max(1) as i64);
        }
        written
            .choose
            .iter_mut()
            .for_each(|number| _ = widgets::number_row(ui, "Heroes", number, 1..=12));

        widgets::heading(ui, "What carries over");
        let carry = &mut written.carry;
        ui.checkbox(&mut carry.wounds, "Wounds");
        ui.checkbox(&mut carry.items, "Used items");
        ui.checkbox(&mut carry.hero_points, "Spent Hero Points");
        ui.horizontal_wrapped(|ui| {
            widgets::compact(ui);
            ui.label("Least HP");
            for (share, label) in [("0", "1 HP"), ("1/4", "¼"), ("1/3", "1/3"), ("1/2", "½")] {
                ui.selectable_value(&mut carry.least_hp, Formula(share.to_owned()), label);
            }
        });
        widgets::heading(ui, "Rewards");
        widgets::number_row(ui, "On offer at a time", &mut written.offer, 1..=6);
        rewards(ui, &mut written.rewards, company);
    }

    fn party_menu(&mut self, ui: &mut Ui) {
        const USUAL: &str = "The first stage's heroes";
        ui.menu_button(self.written.party.clone().unwrap_or(USUAL.to_owned()), |ui| {
            ui.selectable_value(&mut self.written.party, None, USUAL);
            for path in files::list(&self.data.shelf().parties, "ron") {
                let label = format!(
                    "Saved party: {}",
                    path.file_stem().unwrap_or_default().to_string_lossy()
                );
                ui.selectable_value(
                    &mut self.written.party,
                    Some(files::relative(&path, &self.folder)),
                    label,
                );
            }
            if ui.button("From a file…").clicked() {
                self.prompt = Some((
                    PathPrompt::new("A party or a scenario", &["ron"], false, &self.folder),
                    false,
                ));
            }
        });
    }

    fn stage_form(&mut self, ui: &mut Ui, index: usize) -> Option<Wish> {
        let names: Vec<_> =
            (0..self.written.stages.len()).map(|stage| self.stage_name(stage)).collect();
        let mut name = names[index].clone();
        widgets::field(ui, &mut name, "Name of the stage");
        if name != names[index]
            && !name.trim().is_empty()
            && names.iter().filter(|it| **it != names[index]).all(|it| fold(it) != fold(&name))
        {
            let ways =
                self.written.stages.iter_mut().flat_map(|stage| stage.next.iter_mut().flatten());
            ways.filter(|way| fold(way) == fold(&names[index]))
                .for_each(|way| way.clone_from(&name));
            self.written.stages[index].name = name;
        }
        let scenario = self.written.stages[index].scenario.clone();
        let is_a_file = self.written.files.get(&scenario).is_none();
        let row = ui.horizontal_wrapped(|ui| {
            widgets::compact(ui);
            let edits = ui
                .add_enabled(is_a_file, Button::new("Edit its scenario"))
                .on_hover_text(&scenario);
            let earlier = ui.add_enabled(index > 0, Button::new("Earlier"));
            let later = ui.add_enabled(index + 1 < names.len(), Button::new("Later"));
            [edits, earlier, later, ui.button("Remove")].map(|button| button.clicked())
        });
        let adventure = self.reading.adventure.as_deref();
        let is_known = |it: &&crate::scenario::adventure::Adventure| {
            it.written.stages.get(index).is_some_and(|it| it.scenario == scenario)
        };
        let setup = adventure.filter(is_known).map(|it| &*it.legs[index].encounter.setup);
        let stage = &mut self.written.stages[index];
        paragraph(ui, &mut stage.story, "Told before it");
        paragraph(ui, &mut stage.after, "Told after a win");

        widgets::heading(ui, "After a win");
        ui.horizontal_wrapped(|ui| {
            widgets::compact(ui);
            for (&rest, label) in Rest::VARIANTS.iter().zip(["No rest", "Short rest", "Long rest"])
            {
                ui.selectable_value(&mut stage.rest, rest, label);
            }
        });
        widgets::number_row(ui, "Rewards to take", &mut stage.picks, 0..=5);
        ui.label(muted("From these, or else from the adventure's:"));
        rewards(ui, &mut stage.rewards, adventure.map(|it| &it.company));
        goal(ui, &mut stage.goal, setup);
        widgets::number_row(ui, "Steps for placing heroes", &mut stage.spread, 0..=20);

        widgets::heading(ui, "It leads to");
        let mut next = stage
            .next
            .clone()
            .unwrap_or_else(|| names.get(index + 1).cloned().into_iter().collect());
        for name in &names {
            let mut is_next = next.iter().any(|way| fold(way) == fold(name));
            if ui.checkbox(&mut is_next, format!("To {name}")).changed() {
                next.retain(|way| fold(way) != fold(name));
                next.extend(is_next.then(|| name.clone()));
                stage.next = Some(next.clone());
            }
        }
        if next.is_empty() {
            ui.label(muted("With no way on, it is an ending."));
        }
        match row.inner {
            [true, ..] => return Some(Wish::Edit(Itinerary::path_of(&scenario, &self.folder))),
            [_, true, ..] => self.move_stage(index, index - 1),
            [.., true, _] => self.move_stage(index, index + 1),
            [.., true] => {
                self.written.stages.remove(index);
                let ways = self.written.stages.iter_mut().filter_map(|stage| stage.next.as_mut());
                ways.for_each(|next| next.retain(|way| fold(way) != fold(&names[index])));
                self.selected = None;
            }
            _ => {}
        }
        None
    }

    fn move_stage(&mut self, from: usize, to: usize) {
        self.written.stages.swap(from, to);
        self.selected = Some(to);
    }
}
