//! The referee's answer, and each outcome with its chance.

use bevy_egui::egui::{Align2, Color32, Rect, RichText, Sense, Shape, StrokeKind, Ui, vec2};

use crate::{
    app::{
        battle::{
            panels::odds,
            plan::{DeedPreview, Terms},
        },
        ui::{
            theme,
            widgets::{self, bold, muted},
        },
    },
    battle::{Forecast, Test, View},
    dice::Verdict,
    words::{deeds, describe, signed},
};

/// One thing that can come of a deed. Tiers that would do the same are one.
struct Outcome {
    verdict: Verdict,
    title: String,
    words: String,
    chance: Option<f64>,
    colour: Color32,
}

/// The overall chance of what the deed's gist says.
pub fn gist_chance(terms: &Terms) -> String {
    terms.gist.chance.map_or("?".to_owned(), |chance| odds::chance(&terms.preview.forecast, chance))
}

pub fn referee(ui: &mut Ui, preview: &DeedPreview) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        match &preview.terms {
            Ok(terms) => {
                ui.label(RichText::new(format!("Referee: “{}”", terms.sentence)).size(12.0));
                if terms.test != Test::NoRoll {
                    let situation = signed(terms.situation);
                    ui.label(muted(format!("{} · Situation {situation}", terms.roll)).size(11.0));
                }
            }
            Err(refusal) => _ = ui.label(bold(format!("No: {refusal}."), 12.5).color(theme::BAD)),
        }
    });
}

/// The chance to succeed, and what that comes to for each target.
pub fn headline(ui: &mut Ui, view: &View<'_>, preview: &DeedPreview) {
    let Ok(terms) = &preview.terms else { return };
    let foreseen = &terms.preview;
    let success = |forecast: &Forecast| {
        format!("{} to succeed", odds::chance(forecast, forecast.verdicts.success()))
    };
    if !terms.is_open {
        ui.label(muted("The odds are hidden with the foe's numbers."));
        return odds::aftermath(ui, view, foreseen);
    }
    let forecast = &foreseen.forecast;
    if terms.test != Test::NoRoll {
        ui.label(bold(success(forecast), 20.0));
        spread(ui, &outcomes_of(view, preview, terms));
    }
    if terms.gist.chance.is_some_and(|chance| (chance - forecast.verdicts.success()).abs() > 0.005)
    {
        let words = format!("{}: {}", gist_chance(terms), terms.gist.words);
        ui.label(bold(words, 13.0).color(theme::GOLD));
    }
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        odds::targets(ui, view, foreseen, false);
    });
    let known = forecast.targets().next().map(|odds| odds.unit);
    odds::second_chances(ui, foreseen, |other| match known.map(|id| other.of(id)) {
        Some(first) if first.knockout >= 0.01 => {
            let out = odds::chance(other, first.knockout);
            format!("{}, {out} {} out", success(other), view.name(first.unit))
        }
        _ => success(other),
    });
    odds::aftermath(ui, view, foreseen);
}

/// Successes in their order, then what can go wrong.
fn outcomes_of(view: &View<'_>, preview: &DeedPreview, terms: &Terms) -> Vec<Outcome> {
    let forecast = Some(&terms.preview.forecast).filter(|_| terms.is_open);
    // What comes of a called check is for the GM to say, so each of its tiers is its own.
    let is_called = view.attempt_open().is_some_and(|open| open.call.is_some());
    let stakes = |verdict| preview.stakes.iter().find(|stakes| stakes.verdict == verdict);
    let words = |verdict| stakes(verdict).map_or("", |stakes| stakes.words.as_str());
    let mut verdicts =
        vec![Verdict::Tier1, Verdict::Tier2, Verdict::Tier3, Verdict::Miss, Verdict::Fumble];
    verdicts.retain(|&it| !forecast.is_some_and(|all| all.is_exact && all.verdicts.of(it) == 0.0));
    let are_equal = |&a: &Verdict, &b: &Verdict| !is_called && b.tier() > 0 && words(a) == words(b);
    let outcome = |equal: &[Verdict]| {
        let verdict = equal[0];
        let title = deeds::verdict(verdict, terms.is_final);
        let title = match equal {
            [Verdict::Tier2, Verdict::Tier3] => format!("{title} or 3"),
            _ => title.to_owned(),
        };
        let (colour, words) = match verdict {
            Verdict::Miss if !terms.is_final => (
                theme::GOLD,
                format!("Nothing yet, and you may push. A Fail then: {}", words(verdict)),
            ),
            Verdict::Miss | Verdict::Fumble => (theme::BAD, words(verdict).to_owned()),
            Verdict::Tier1 | Verdict::Tier2 | Verdict::Tier3 => {
                (theme::GOOD, words(verdict).to_owned())
            }
        };
        let chance = forecast.map(|all| equal.iter().map(|&it| all.verdicts.of(it)).sum());
        Outcome {
            verdict,
            title,
            words: if is_called { String::new() } else { words },
            chance,
            colour,
        }
    };
    verdicts.chunk_by(are_equal).map(outcome).collect()
}

/// A bar with a stretch for each outcome, in the order of their list. Setbacks are hollow.
fn spread(ui: &mut Ui, outcomes: &[Outcome]) {
    let (_, bar) = ui.allocate_space(vec2(ui.available_width().max(0.0), 8.0));
    let mut left = bar.left();
    for outcome in outcomes {
        let width = bar.width() * outcome.chance.unwrap_or(0.0) as f32;
        let part = Rect::from_x_y_ranges(left..=left + (width - 2.0).max(1.0), bar.y_range());
        let fill = if outcome.verdict.tier() > 0 { outcome.colour } else { Color32::TRANSPARENT };
        let rim = (1.0, outcome.colour);
        ui.painter().rect(part, 3.0, fill, rim, StrokeKind::Inside);
        left += width;
    }
}

/// Returns the one that is pointed at, whose hexes the board then shows. The chances there stay
/// those of the whole deed.
pub fn outcomes(ui: &mut Ui, view: &View<'_>, preview: &DeedPreview) -> Option<Verdict> {
    const FIGURE_WIDTH: f32 = 36.0;
    let terms = preview.terms.as_ref().ok()?;
    let mut pointed = None;
    for outcome in outcomes_of(view, preview, terms) {
        let ground = ui.painter().add(Shape::Noop);
        let row = ui.horizontal_top(|ui| {
            ui.spacing_mut().interact_size.y = 14.0;
            let (figure, _) = ui.allocate_exact_size(vec2(FIGURE_WIDTH, 14.0), Sense::hover());
            let chance = outcome.chance.map(|it| odds::chance(&terms.preview.forecast, it));
            let chance = chance.unwrap_or("?".to_owned());
            widgets::write(
                ui,
                figure,
                Align2::RIGHT_CENTER,
                chance,
                theme::bold(12.0),
                theme::TEXT,
            );
            ui.horizontal_wrapped(|ui| {
                ui.set_width(ui.available_width().max(0.0));
                ui.spacing_mut().item_spacing = vec2(5.0, 0.0);
                ui.label(bold(outcome.title, 12.0).color(outcome.colour));
                if !outcome.words.is_empty() {
                    ui.label(RichText::new(describe::sentence(&outcome.words)).size(11.5));
                }
            });
        });
        if row.response.contains_pointer() {
            pointed = Some(outcome.verdict);
            let lit = Shape::rect_filled(row.response.rect.expand(2.0), 5.0, theme::CARD);
            ui.painter().set(ground, lit);
        }
    }
    pointed
}
