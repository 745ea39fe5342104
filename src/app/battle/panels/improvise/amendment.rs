//! The GM's ruling on a deed, which starts as the referee's quote.

use bevy_egui::egui::Ui;

use crate::{
    ai,
    app::{
        battle::plan::{DeedDraft, DeedPreview},
        ui::{
            theme,
            widgets::{self, muted},
        },
    },
    battle::Battle,
    content::{Check, Cost, FluxPool},
    words::signed,
};

pub fn show(ui: &mut Ui, battle: &Battle, draft: &mut DeedDraft, preview: &DeedPreview) {
    let before = draft.amendment.unwrap_or(preview.quoted);
    let mut terms = before;
    let is_contest = matches!(preview.intent.check, Check::Opposed(_) | Check::Ranked(_));
    widgets::card(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        widgets::heading(ui, "The GM's ruling");
        widgets::number_row(ui, "Price", &mut terms.price, 0..=40);
        widgets::number_row(
            ui,
            if is_contest { "Handicap" } else { "Difficulty" },
            &mut terms.difficulty,
            -100..=100,
        );
        widgets::number_row(ui, "Situation", &mut terms.situation, -100..=100);
        if let Some(all) =
            preview.terms.as_ref().ok().filter(|all| all.situation != before.situation)
        {
            ui.label(muted(format!("With their own, it is {} in all.", signed(all.situation))));
        }
        if draft.is_allowed {
            ui.label(muted("Allowed. It is for the player to accept.").color(theme::GOOD));
        }
    });
    if terms != before {
        draft.amendment = Some(terms);
        draft.is_allowed = false;
    }
    if terms.price != before.price && battle.sheet(battle.unit(draft.deed.unit)).is_hero() {
        let cost = Cost {
            typed: draft.deed.types,
            any: terms.price.saturating_sub(draft.deed.types.total()),
        };
        draft.deed.dice = ai::payment(battle, battle.unit(draft.deed.unit), cost, FluxPool::EMPTY);
    }
}
