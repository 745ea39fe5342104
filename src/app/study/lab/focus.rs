//! The chance to afford each of a hero's actions next turn, given what they store.

use bevy_egui::egui::{Grid, ScrollArea, Ui};

use crate::{
    ai,
    app::ui::{
        theme,
        widgets::{self, bold, muted},
    },
    battle::{Unit, View},
    content::{Flux, FluxPool, UnitId},
    words::count,
};

#[derive(Default)]
pub struct Focus {
    hero: Option<UnitId>,
    kept: FluxPool,
}

impl Focus {
    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>) {
        let is_hero =
            |unit: &&Unit| unit.is_up() && view.sheet(unit).is_hero() && view.knows_stats(unit);
        let heroes: Vec<_> = view.units().iter().filter(is_hero).collect();
        let Some(&hero) = heroes.iter().find(|hero| Some(hero.id) == self.hero).or(heroes.first())
        else {
            ui.label("There is no hero on the board, and only heroes focus.");
            return;
        };
        if self.hero.replace(hero.id) != Some(hero.id) || self.kept.total() > view.storage(hero) {
            self.kept = ai::best_store(view, hero);
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                widgets::compact(ui);
                for other in heroes {
                    if ui.selectable_label(other.id == hero.id, view.name(other.id)).clicked() {
                        self.hero = Some(other.id);
                        self.kept = ai::best_store(view, other);
                    }
                }
            });
            widgets::card(ui, |ui| self.store(ui, view, hero));
            self.chances(ui, view, hero);
        });
    }

    fn store(&mut self, ui: &mut Ui, view: &View<'_>, hero: &Unit) {
        let most = view.storage(hero);
        let placed = view.affinity_dice(hero);
        ui.label(format!(
            "Focus {}: {placed} placed as Affinity and the rest rolled. Up to {} can be stored.",
            view.focus(hero),
            count(most, "die", "dice")
        ));
        ui.horizontal_wrapped(|ui| {
            ui.set_row_height(34.0);
            ui.label(muted("Add"));
            for flux in Flux::ALL {
                let room = |ui: &mut Ui| widgets::die_button(ui, flux, 34.0, false, "Store");
                if ui.add_enabled_ui(self.kept.total() < most, room).inner.clicked() {
                    self.kept = self.kept + flux;
                }
            }
            ui.add_space(16.0);
            ui.label(muted(if self.kept.is_empty() { "Nothing is stored" } else { "Stored" }));
            if let Some((flux, _)) = widgets::dice_picker(ui, self.kept, self.kept, 34.0, "Drop") {
                self.kept = self.kept - flux;
            }
        });
    }

    fn chances(&self, ui: &mut Ui, view: &View<'_>, hero: &Unit) {
        Grid::new("afford").spacing([22.0, 8.0]).show(ui, |ui| {
            for title in ["Action", "Cost", "Storing nothing", "With these stored"] {
                ui.label(bold(title, 12.0).color(theme::MUTED));
            }
            ui.end_row();
            for &action in view.actions(hero) {
                let price = view.price(hero, action);
                let [bare, stocked] = [FluxPool::EMPTY, self.kept]
                    .map(|kept| view.chance_to_afford(hero, kept, price.0));
                ui.label(&view.content()[action].name);
                ui.horizontal(|ui| widgets::price(ui, price, 19.0));
                ui.label(muted(format!("{:.1}%", 100.0 * bare)));
                ui.label(bold(format!("{:.1}%", 100.0 * stocked), 13.0));
                widgets::meter(ui, stocked, 220.0, theme::GOOD);
                ui.end_row();
            }
        });
        ui.label(muted(
            "Each figure is for one use, where the hero stands now. A hero with several \
             Affinities places them for that action.",
        ));
    }
}
