//! The referee's answer, and each outcome with its chance.

use bevy_egui::egui::{RichText, Ui};

use crate::{
    app::{
        battle::{
            panels::{Desk, odds},
            plan::DeedPreview,
        },
        ui::{
            theme,
            widgets::{self, bold, muted},
        },
    },
    battle::{Forecast, Test},
    dice::Verdict,
    words::{deeds, describe},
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
    let view = &desk.scene.view;
    let foreseen = &terms.preview;
    let forecast = Some(&foreseen.forecast).filter(|_| terms.is_open);
    let success = |forecast: &Forecast| {
        format!("{} to succeed", odds::chance(forecast, forecast.verdicts.success()))
    };
    if terms.test != Test::NoRoll {
        ui.horizontal_wrapped(|ui| {
            match forecast {
                Some(forecast) => ui.label(bold(success(forecast), 17.0).color(theme::GOOD)),
                None => ui.label(muted("The odds are hidden with the foe's numbers.")),
            };
            ui.label(muted(&terms.roll));
        });
    }
    if let Some(forecast) = forecast {
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.spacing_mut().interact_size.y = 16.0;
            odds::targets(ui, view, foreseen, false);
        });
        let known = forecast.targets().next().map(|odds| odds.unit);
        odds::second_chances(ui, foreseen, |other| match known.map(|id| other.of(id)) {
            Some(first) if first.mean_loss > 0.0 || first.knockout > 0.0 => {
                format!(
                    "{} ({}: {})",
                    success(other),
                    view.name(first.unit),
                    odds::figures(other, &first)
                )
            }
            _ => success(other),
        });
    }
    odds::aftermath(ui, view, foreseen);
    let is_called = view.attempt_open().is_some_and(|open| open.call.is_some());
    // Successes in their order, then what can go wrong.
    for verdict in [Verdict::Tier1, Verdict::Tier2, Verdict::Tier3, Verdict::Miss, Verdict::Fumble]
    {
        if forecast.is_some_and(|it| it.is_exact && it.verdicts.of(verdict) == 0.0) {
            continue;
        }
        let chance = forecast.map(|it| odds::chance(it, it.verdicts.of(verdict)));
        let stakes = preview.stakes.iter().find(|stakes| stakes.verdict == verdict);
        let words = stakes.map(|stakes| stakes.words.clone()).unwrap_or_default();
        let (colour, words) = match verdict {
            Verdict::Miss if !terms.is_final => {
                (theme::GOLD, format!("Nothing yet, and you may push. A Fail then: {words}"))
            }
            Verdict::Miss | Verdict::Fumble => (theme::BAD, words),
            _ => (theme::GOOD, words),
        };
        let row = widgets::card(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            let title = bold(deeds::verdict(verdict, terms.is_final), 12.0).color(colour);
            widgets::split_row(
                ui,
                |ui| _ = ui.label(title),
                |ui| _ = ui.label(muted(chance.unwrap_or_default())),
            );
            // What comes of a called check is for the GM to say.
            if !is_called {
                ui.label(RichText::new(describe::sentence(&words)).size(11.5));
            }
        });
        if row.contains_pointer() {
            desk.selection.previewed = Some(verdict);
        }
    }
}
