//! The parts that every preview shares: its figures, what it would set off, and what it leaves out.
//! A figure that comes from a sample always has "≈" before it.

use bevy_egui::egui::{RichText, Ui};

use crate::{
    app::{
        battle::plan::{BlindSpot, Preview},
        ui::{
            theme,
            widgets::{self, bold, muted},
        },
    },
    battle::{Battle, Cause, Forecast, UnitOdds, View},
    board::Place,
    words::{describe, percent, short},
};

/// Chances are sums of floats, which may miss 0 or 1 by this much.
const SLACK: f64 = 1e-9;

fn marked(forecast: &Forecast, figure: String) -> String {
    if forecast.is_exact { figure } else { format!("≈{figure}") }
}

pub fn chance(forecast: &Forecast, chance: f64) -> String {
    marked(forecast, percent(chance))
}

pub fn mean(forecast: &Forecast, mean: f64) -> String {
    marked(forecast, tenths(mean))
}

fn tenths(mean: f64) -> String {
    if mean > 0.0 && mean < 0.05 { "<0.1".into() } else { format!("{mean:.1}") }
}

/// "≈−2.1 HP", for the mean `change`.
pub fn hp_change(forecast: &Forecast, change: f64) -> String {
    let sign = if change > 0.0 { '+' } else { '−' };
    marked(forecast, format!("{sign}{} HP", tenths(change.abs())))
}

/// The chance that the order is carried through, unless that is sure.
pub fn completion(preview: &Preview) -> Option<String> {
    let forecast = &preview.forecast;
    (forecast.completes < 1.0 - SLACK).then(|| chance(forecast, forecast.completes))
}

/// A line with a figure at its right, which a screen reader gets as one.
pub fn row(ui: &mut Ui, name: RichText, figures: &str) {
    let whole = format!("{}: {figures}", name.text());
    widgets::split_row(
        ui,
        |ui| {
            let label = widgets::one_line(ui, name);
            ui.ctx().accesskit_node_builder(label.id, |node| node.set_value(whole));
        },
        |ui| _ = ui.label(muted(figures)),
    );
}

/// "Orc reacts with Claw".
fn set_off_words(battle: &Battle, cause: Cause) -> String {
    let what = describe::cause(battle, cause);
    // A unit that the order would summon has no name yet.
    let whose = cause.dealer().filter(|unit| unit.index() < battle.units().len());
    match (cause, whose.map(|unit| short(&battle.name(unit), 18))) {
        (Cause::Reaction(..), Some(name)) => format!("{name} reacts with {what}"),
        (Cause::Prop(_), _) => format!("The {what} goes off"),
        (_, Some(name)) => format!("{name}'s {what}"),
        (_, None) => what,
    }
}

/// "−2.1 HP · 5% out".
fn toll(forecast: &Forecast, odds: &UnitOdds) -> String {
    let parts = [
        (odds.mean_loss > 0.0).then(|| hp_change(forecast, -odds.mean_loss)),
        (odds.mean_healing > 0.0).then(|| hp_change(forecast, odds.mean_healing)),
        (odds.knockout > 0.0).then(|| format!("{} out", chance(forecast, odds.knockout))),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

/// Those who are no target, and whom it may hurt or heal all the same.
pub fn bystanders(preview: &Preview) -> impl Iterator<Item = (&UnitOdds, String)> {
    let others = preview.forecast.units.iter().filter(|odds| !odds.is_target);
    others.map(|odds| (odds, toll(&preview.forecast, odds))).filter(|(_, toll)| !toll.is_empty())
}

/// Each target with its chance to be hit, its mean damage and its chance to be knocked out.
pub fn targets(ui: &mut Ui, view: &View<'_>, preview: &Preview, is_hostile: bool) {
    let forecast = &preview.forecast;
    for odds in forecast.targets() {
        let target = view.unit(odds.unit);
        let name = view.name(odds.unit);
        let is_harmed = odds.mean_loss > 0.0 || odds.knockout > 0.0;
        let name = match view.are_allies(view.unit(preview.actor), target) {
            true if is_hostile || is_harmed => {
                bold(format!("{name} (ally!)"), 12.0).color(theme::BAD)
            }
            _ => RichText::new(name).size(12.0),
        };
        row(ui, name, &figures(forecast, odds, describe::knows_hp(view, target)));
    }
    for &target in &preview.unknown_targets {
        row(ui, RichText::new(view.name(target)).size(12.0), "?");
    }
}

/// The mean of an action's own damage, or of a reaction's, which only the HP lost tells.
pub fn harm(odds: &UnitOdds) -> (f64, &'static str) {
    match odds.damage.at_least(1) > 0.0 || odds.mean_loss == 0.0 {
        true => (odds.damage.mean(), "mean damage"),
        false => (odds.mean_loss, "mean HP lost"),
    }
}

/// "55% hit · 3.3 dmg · 5% out". Whether damage knocks a unit out depends on its HP.
pub fn figures(forecast: &Forecast, odds: &UnitOdds, knows_hp: bool) -> String {
    let hit = chance(forecast, odds.hit);
    let (damage, _) = harm(odds);
    if damage == 0.0 && odds.knockout == 0.0 {
        let healing = Some(toll(forecast, odds)).filter(|toll| !toll.is_empty());
        return format!("{hit} hit{}", healing.map(|it| format!(" · {it}")).unwrap_or_default());
    }
    let out = knows_hp.then(|| format!(" · {} out", chance(forecast, odds.knockout)));
    format!("{hit} hit · {} dmg{}", mean(forecast, damage), out.unwrap_or_default())
}

/// A line for a push and one for a Hero Point, where they would change what `sum_up` says.
pub fn second_chances(ui: &mut Ui, preview: &Preview, sum_up: impl Fn(&Forecast) -> String) {
    let variants =
        [("With a push", &preview.with_push), ("With a Hero Point", &preview.with_hero_point)];
    for (lead, forecast) in variants {
        let words = forecast.as_ref().map(&sum_up).filter(|it| *it != sum_up(&preview.forecast));
        if let Some(words) = words {
            ui.label(muted(format!("{lead}: {words}")).color(theme::GOLD));
        }
    }
}

/// What it would set off, and what it would do to props and to those who are no target.
pub fn consequences(ui: &mut Ui, view: &View<'_>, preview: &Preview) {
    let forecast = &preview.forecast;
    let text = |words: String| RichText::new(words).size(12.0);
    let others: Vec<_> = bystanders(preview).collect();
    if forecast.set_off.is_empty() && others.is_empty() && forecast.props.is_empty() {
        return;
    }
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.spacing_mut().interact_size.y = 16.0;
        for &(hex, breaks) in &forecast.props {
            let prop = view.terrain_at(hex).map_or("prop", |terrain| &terrain.name);
            let name = describe::sentence(&format!("{prop} at {}", Place::from(hex)));
            row(ui, text(name), &format!("{} to break", chance(forecast, breaks)));
        }
        if !forecast.set_off.is_empty() {
            widgets::heading(ui, "Sets off");
        }
        for &(cause, often) in &forecast.set_off {
            row(ui, text(set_off_words(view, cause)), &chance(forecast, often));
        }
        if !others.is_empty() {
            widgets::heading(ui, "Also, on average");
        }
        for (odds, toll) in others {
            let is_ours = view.are_allies(view.unit(preview.actor), view.unit(odds.unit));
            let colour = if is_ours && odds.mean_loss > 0.0 { theme::BAD } else { theme::TEXT };
            row(ui, text(view.name(odds.unit).into_owned()).color(colour), &toll);
        }
    });
}

/// What an action or a deed would bring about besides its blow, and what its figures leave out.
pub fn aftermath(ui: &mut Ui, view: &View<'_>, preview: &Preview) {
    if preview.tells_consequences() {
        if let Some(completes) = completion(preview) {
            let words = format!("{completes} to get that far, which the odds count.");
            ui.label(muted(words).color(theme::GOLD));
        }
        consequences(ui, view, preview);
    }
    caveats(ui, preview);
}

pub fn caveats(ui: &mut Ui, preview: &Preview) {
    let forecasts = [&preview.with_push, &preview.with_hero_point].into_iter().flatten();
    let is_sampled = forecasts.chain([&preview.forecast]).any(|forecast| !forecast.is_exact);
    let blind_spot = preview.blind_spot.map(|spot| match spot {
        BlindSpot::HiddenNumbers => "The foes' traits are hidden, so these odds leave them out.",
        BlindSpot::Fog => "These odds count only what your side can see.",
    });
    let sampled = "≈ marks an estimate: it can go too many ways to count them all.";
    let notes = [is_sampled.then_some(sampled), blind_spot];
    notes.into_iter().flatten().for_each(|note| _ = ui.label(muted(note).size(11.0)));
}
