//! The editor's files, undo, and the way into play.

use bevy_egui::egui::{Align, Button, Key, Layout, Modifiers, Ui};

use super::{
    Editor, Exit,
    dialogs::{Dialog, Errand, Then},
};
use crate::{
    app::{
        battle::Opening,
        ui::{
            share,
            widgets::{self, bold},
        },
    },
    content::Control,
    dice::fresh_seed,
    record::Match,
};

impl Editor {
    pub(super) fn top_bar(&mut self, ui: &mut Ui) {
        let is_free = self.dialog.is_none() && ui.is_enabled();
        let chord = |ui: &Ui, modifiers, key| {
            is_free && ui.input_mut(|input| input.consume_key(modifiers, key))
        };
        ui.horizontal_centered(|ui| {
            if ui.button("Menu").clicked() {
                self.leave_draft(Then::Close);
            }
            if ui.button("New").clicked() {
                self.dialog = Some(Dialog::New);
            }
            if ui.button("Open").on_hover_text("Ctrl+O").clicked()
                || chord(ui, Modifiers::COMMAND, Key::O)
            {
                self.ask_for_path(Errand::Open);
            }
            if ui.button("Save").on_hover_text("Ctrl+S").clicked()
                || std::mem::take(&mut self.saves_next)
            {
                self.save(None);
            } else if chord(ui, Modifiers::COMMAND, Key::S) {
                // What is being typed counts once its field is left, later in this frame.
                ui.memory_mut(|memory| memory.stop_text_input());
                ui.ctx().request_repaint();
                self.saves_next = true;
            }
            self.import_menu(ui);
            ui.menu_button("More", |ui| {
                for (label, errand) in [
                    ("Save as", Errand::Save(None)),
                    ("Export the map as PNG", Errand::Map),
                    ("Export the stat blocks", Errand::StatBlocks),
                ] {
                    let is_ready =
                        !matches!(errand, Errand::StatBlocks) || self.review.encounter.is_some();
                    if ui
                        .add_enabled(is_ready, Button::new(label))
                        .on_disabled_hover_text("Mend the problems first")
                        .clicked()
                    {
                        self.ask_for_path(errand);
                    }
                }
            });
            share::button(ui, self.review.encounter.as_ref());
            if ui.button("Campaign").on_hover_text("What you keep for every encounter").clicked() {
                self.open_campaign();
            }
            if ui.button("Adventure").on_hover_text("Chain scenarios for a whole evening").clicked()
            {
                self.open_adventure(self.adventure.clone().as_deref());
            }
            let is_typing = ui.ctx().text_edit_focused();
            let redoes = !is_typing
                && (chord(ui, Modifiers::COMMAND | Modifiers::SHIFT, Key::Z)
                    || chord(ui, Modifiers::COMMAND, Key::Y));
            let undoes = !is_typing && chord(ui, Modifiers::COMMAND, Key::Z);
            for (label, keys, back, is_keyed) in
                [("Undo", "Ctrl+Z", true, undoes), ("Redo", "Ctrl+Y", false, redoes)]
            {
                if ui
                    .add_enabled(self.history.can_go(back), Button::new(label))
                    .on_hover_text(keys)
                    .clicked()
                    || is_keyed
                {
                    self.go(back);
                }
            }
            self.viewport.is_fitted |= ui
                .add_enabled(!self.viewport.is_fitted, Button::new("Fit"))
                .on_hover_text("Show the whole map (0)")
                .clicked();
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.play_buttons(ui);
                let state = if self.source.is_unsaved(&self.draft) { " (unsaved)" } else { "" };
                ui.centered_and_justified(|ui| {
                    widgets::one_line(ui, bold(format!("{}{state}", self.review.setup.name), 17.0))
                });
            });
        });
    }

    fn play_buttons(&mut self, ui: &mut Ui) {
        for (button, has_gm) in
            [(widgets::primary("Play"), false), (Button::new("Run as GM"), true)]
        {
            let button = ui
                .add_enabled(self.review.encounter.is_some(), button)
                .on_disabled_hover_text("Mend the problems first");
            if let Some(encounter) = self.review.encounter.clone().filter(|_| button.clicked()) {
                let mut terms = Match::as_written(encounter, fresh_seed());
                if has_gm {
                    terms.seat_gm();
                } else if !terms.has_person() {
                    terms.controls[0] = Control::Player;
                }
                self.exit = Some(Exit::Play(Box::new(Opening::begin(terms))));
            }
        }
    }
}
