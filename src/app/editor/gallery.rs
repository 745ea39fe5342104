//! The gallery of traits, each with what it does, for one sheet to pick from.

use bevy_egui::egui::{Label, ScrollArea, Ui, Vec2, vec2};

use super::{
    Editor,
    dialogs::Dialog,
    forms::{Focus, origin_tag},
};
use crate::{
    app::study::telling::tell,
    app::ui::{
        art::Art,
        theme,
        widgets::{self, bold, muted},
    },
    content::Icon,
    scenario::{
        LIBRARY_VERSION,
        edit::{Home, List, Origin},
        fold,
        format::Status,
    },
    words::short,
};

const CARD_WIDTH: f32 = 300.0;
const CARD_HEIGHT: f32 = 62.0;

pub struct Gallery {
    sheet: String,
    traits: Vec<Trait>,
    search: String,
}

struct Trait {
    name: String,
    icon: Icon,
    words: String,
    origin: Origin,
}

/// Whether it makes sense for good, as against for a turn or two.
fn is_for_good(status: &Status) -> bool {
    !status.triggers.is_empty()
        || status.aura.is_some()
        || status.flying
        || !status.resists.0.is_empty()
        || !status.grants.is_empty()
}

impl Trait {
    /// Returns whether it was clicked.
    fn show(&self, ui: &mut Ui, is_held: bool) -> bool {
        let card = widgets::button_card(ui, &self.name, is_held.then_some(theme::GOLD), |ui| {
            ui.set_min_height(CARD_HEIGHT);
            ui.spacing_mut().item_spacing.y = 3.0;
            let title = |ui: &mut Ui| {
                let colour = if is_held { theme::GOLD } else { theme::TEXT };
                widgets::glyph(ui, Art::Icon(self.icon), 20.0, colour);
                widgets::one_line(ui, bold(&self.name, 13.5).color(colour));
            };
            widgets::split_row(ui, title, |ui| _ = ui.label(origin_tag(&self.origin)));
            ui.add(Label::new(muted(&self.words)).wrap());
        });
        card.clicked()
    }
}

impl Editor {
    pub(super) fn open_gallery(&mut self, sheet: &str) {
        let campaign = &self.campaign.library;
        // The ready-made traits are on offer to a file of an older library too.
        let mut draft = self.draft.clone();
        draft.document.library = draft.document.library.max(LIBRARY_VERSION);
        draft.borrow(campaign, List::Sheets, sheet);
        let held = draft.look_up(|layer| &layer.sheets, sheet).map_or(&[][..], |it| &it.traits);
        let origins = draft.origins(List::Statuses, campaign);
        let mut all = draft.all_names(List::Statuses);
        let kept = campaign.document.statuses.names().map(str::to_owned);
        all.extend(kept.filter(|name| origins[&fold(name)].home == Home::Campaign));
        let status = |name: &str| {
            [&draft, campaign].into_iter().find_map(|it| it.look_up(|layer| &layer.statuses, name))
        };
        let is_held = |name: &str| held.iter().any(|own| fold(own) == fold(name));
        let is_built_in = |name: &str| origins[&fold(name)].home == Home::BuiltIn;
        all.retain(|name| {
            is_held(name) || !is_built_in(name) || status(name).is_some_and(is_for_good)
        });
        all.sort_by_key(|name| (!is_held(name), is_built_in(name)));
        let told = tell(&draft, campaign, List::Statuses, &all);
        let traits = all.into_iter().zip(told).map(|(name, told)| Trait {
            icon: status(&name).and_then(|it| it.icon).unwrap_or(Icon::Star),
            origin: origins[&fold(&name)].clone(),
            words: told.whole,
            name,
        });
        let gallery =
            Gallery { sheet: sheet.to_owned(), traits: traits.collect(), search: String::new() };
        self.dialog = Some(Dialog::Traits(gallery));
    }

    /// Returns whether it is still open.
    pub(super) fn gallery(&mut self, ui: &mut Ui, gallery: &mut Gallery) -> bool {
        let Gallery { sheet, traits, search } = gallery;
        let campaign = &self.campaign.library;
        let room = (ui.ctx().content_rect().size() - vec2(70.0, 190.0)).max(Vec2::splat(100.0));
        ui.set_width(room.x.min(1_000.0));
        let title = |ui: &mut Ui| _ = ui.heading(format!("Traits of {}", short(sheet, 40)));
        widgets::split_row(ui, title, |ui| {
            ui.allocate_ui(vec2(240.0, 24.0), |ui| widgets::field(ui, search, "Search the traits"));
        });
        ui.label(muted("Click one to give it or take it away."));
        let written =
            [&self.draft, campaign].into_iter().find_map(|it| it.look_up(|l| &l.sheets, sheet));
        let held: Vec<_> = written.iter().flat_map(|it| &it.traits).map(|it| fold(it)).collect();
        let wanted = fold(search);
        let is_found = |it: &&Trait| fold(&format!("{} {}", it.name, it.words)).contains(&wanted);
        let found: Vec<_> = traits.iter().filter(is_found).collect();
        let mut clicked = None;
        let height = room.y.min(760.0);
        let list = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        list.auto_shrink(false).show(ui, |ui| {
            let across = ((ui.available_width() / CARD_WIDTH) as usize).max(1);
            for row in found.chunks(across) {
                ui.columns(across, |columns| {
                    for (ui, one) in columns.iter_mut().zip(row) {
                        if ui.vertical(|ui| one.show(ui, held.contains(&fold(&one.name)))).inner {
                            clicked = Some(&one.name);
                        }
                    }
                });
            }
            if found.is_empty() {
                ui.label(muted("No trait has those words."));
            }
        });
        let mut makes_one = false;
        let is_done = widgets::footer(ui, "Done", |ui| {
            makes_one = ui.button("Make a trait of its own").clicked();
        });
        if makes_one || clicked.is_some() {
            self.draft.borrow(campaign, List::Sheets, sheet);
        }
        match clicked {
            Some(name) if held.contains(&fold(name)) => {
                let own = self.draft.own_sheet(sheet);
                own.into_iter().for_each(|own| own.traits.retain(|it| fold(it) != fold(name)));
            }
            Some(name) => {
                self.draft.borrow(campaign, List::Statuses, name);
                self.draft.give_trait(sheet, name);
            }
            None => {}
        }
        if makes_one {
            let name = self.draft.new_trait_for(sheet, campaign);
            let opener = Focus::Entry(List::Sheets, sheet.clone());
            if self.trail.last() != Some(&opener) {
                self.trail.push(opener);
            }
            self.trail.push(Focus::Entry(List::Statuses, name));
        }
        !is_done && !makes_one
    }
}
