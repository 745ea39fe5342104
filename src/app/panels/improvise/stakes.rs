//! The referee's answer, and each outcome with its chance.

use bevy_egui::egui::{RichText, Ui};

use crate::{
    app::{
        panels::{
            Desk,
            widgets::{self, bold, muted},
        },
        play::DeedPreview,
        theme,
    },
    battle::Test,
    dice::Verdict,
    words::{deeds, percent},
};

pub fn referee(ui: &mut Ui, preview: &DeedPreview) {
    widgets::card(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        widgets::heading(ui, "The referee");
        ui.label(match &preview.terms {
            Ok(terms) => RichText::new(&terms.sentence).size(12.5),
            Err(refusal) => RichText::new(format!("No: {refusal}.")).size(12.5).color(theme::BAD),
        });
    });
}

pub fn outcomes(ui: &mut Ui, desk: &mut Desk<'_>, preview: &DeedPreview) {
    desk.selection.previewed = None;
    let Ok(terms) = &preview.terms else { return };
    if terms.test != Test::NoRoll {
        ui.horizontal_wrapped(|ui| {
            match terms.odds {
                Some(odds) => ui.label(
                    bold(format!("{} to succeed", percent(odds.success())), 17.0)
                        .color(theme::GOOD),
                ),
                None => ui.label(muted("The odds are hidden with the foe's numbers.")),
            };
            ui.label(muted(&terms.roll));
        });
    }
    // Successes in their order, then what can go wrong.
    for verdict in [Verdict::Tier1, Verdict::Tier2, Verdict::Tier3, Verdict::Miss, Verdict::Fumble]
    {
        let chance = terms.odds.map(|odds| odds.of(verdict));
        if chance == Some(0.0) {
            continue;
        }
        let words = &preview.stakes[verdict as usize].words;
        let (colour, words) = match verdict {
            Verdict::Miss if !terms.is_final => {
                (theme::GOLD, format!("Nothing yet, and you may push. A Fail then: {words}"))
            }
            Verdict::Miss | Verdict::Fumble => (theme::BAD, words.clone()),
            _ => (theme::GOOD, words.clone()),
        };
        let row = widgets::card(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            let title = bold(deeds::verdict(verdict, terms.is_final), 12.0).color(colour);
            widgets::split_row(
                ui,
                |ui| _ = ui.label(title),
                |ui| _ = ui.label(muted(chance.map(percent).unwrap_or_default())),
            );
            ui.label(RichText::new(crate::words::describe::sentence(&words)).size(11.5));
        });
        if row.contains_pointer() {
            desk.selection.previewed = Some(verdict);
        }
    }
}
