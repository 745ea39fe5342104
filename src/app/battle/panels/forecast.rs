//! The odds of the attack or the move under the pointer, or else the chosen action's Hit Table.

use std::cmp::Ordering;

use bevy_egui::egui::{self, Align2, Color32, Rect, Sense, Ui, pos2, vec2};

use super::{action, odds, walk};
use crate::{
    app::{
        battle::plan::{Attack, Outlook, Preview, Proposal, Selection},
        ui::{
            art::Art,
            theme,
            widgets::{self, bold, muted},
        },
    },
    battle::{Aim, Battle, Forecast, Presence, Strike, Sum, Unit, UnitOdds, View},
    board::{Hex, Place},
    content::{Action, DamageKind, Effect, Status, Targets},
    words::{describe, percent},
};

pub fn show(ui: &mut Ui, view: &View<'_>, selection: &Selection, outlook: &Outlook) {
    let chosen = selection.unit.map(|id| view.unit(id)).zip(selection.action);
    match (&outlook.proposal, chosen) {
        (Proposal::Attack(attack), _) => attack_odds(ui, (view, selection.hovered), attack),
        (Proposal::Walk(way), chosen) => {
            walk::show(ui, view, way);
            chosen.into_iter().for_each(|(unit, id)| action::sheet(ui, view, unit, id));
        }
        (_, Some((unit, id))) => action::sheet(ui, view, unit, id),
        (_, None) => {}
    }
}

/// "Claw on Orc".
pub fn title(battle: &Battle, strike: Strike) -> String {
    let action = &battle.content()[strike.action];
    let on = match strike.aim {
        Aim::Unit(target) if battle.unit(target).presence != Presence::Unseen => {
            format!(" on {}", battle.name(target))
        }
        Aim::Hex(hex) => match battle.terrain_at(hex).filter(|_| action.targets == Targets::Foe) {
            Some(prop) => format!(" on the {}", prop.name),
            None => format!(" at {}", Place::from(hex)),
        },
        Aim::Unit(_) | Aim::Direction(_) => String::new(),
    };
    format!("{}{on}", action.name)
}

fn attack_odds(ui: &mut Ui, (view, hovered): (&View<'_>, Option<Hex>), attack: &Attack) {
    ui.spacing_mut().item_spacing.y = 4.0;
    ui.label(bold(title(view, attack.strike), 15.0));
    match (attack.obstacle, &attack.walk) {
        (Some(refusal), _) => ui.label(
            muted(format!("{} this turn", describe::sentence(&refusal.to_string())))
                .color(theme::BAD),
        ),
        (None, Some(way)) => ui.label(muted(format!("after {}", walk::words(view, way)))),
        (None, None) => ui.label(muted("from here")),
    };
    blow(ui, (view, hovered), &attack.there, attack.strike, &attack.preview);
}

/// The odds of `strike`, whose user stands ready in `there`.
pub fn blow(
    ui: &mut Ui,
    (view, hovered): (&View<'_>, Option<Hex>),
    there: &Battle,
    strike: Strike,
    preview: &Preview,
) {
    let forecast = &preview.forecast;
    let action = &view.content()[strike.action];
    let under_pointer = |odds: &&UnitOdds| Some(view.unit(odds.unit).hex) == hovered;
    let main = forecast.targets().find(under_pointer).or(forecast.targets().next());
    // A bare teleport lands nothing on anybody.
    let main = main.filter(|_| !action.possible.is_empty());
    let unknown = preview.unknown_targets.first().filter(|_| !action.possible.is_empty());
    match (main, unknown) {
        (Some(odds), _) => {
            let knows_hp = describe::knows_hp(view, view.unit(odds.unit));
            headline(ui, action, forecast, odds, knows_hp);
            odds::second_chances(ui, preview, |other| {
                odds::figures(other, &other.of(odds.unit), knows_hp)
            });
        }
        (None, Some(_)) => {
            _ = ui.label(muted(
                "This foe's numbers are hidden, and so are the odds that would give them away.",
            ))
        }
        (None, None) if action.area.is_some() => _ = ui.label(muted("Nobody is in the area.")),
        (None, None) => {}
    }
    if let (None, None, Aim::Hex(hex)) = (main, unknown, strike.aim) {
        prop(ui, there, hex, preview);
    }
    if action.area.is_some() || forecast.targets().count() + preview.unknown_targets.len() > 1 {
        odds::targets(ui, view, preview, !action.is_friendly());
    }
    if let Some(odds) = main.filter(|odds| odds.damage.at_least(1) > 0.0) {
        histogram(ui, forecast, odds, view.unit(odds.unit).hp);
    }
    odds::aftermath(ui, view, preview);
    let counted = Some(forecast).filter(|it| it.is_exact && preview.tells_consequences());
    action::hit_table(ui, there, there.after_approach(strike), counted);
    if let Some(target) = main.map(|odds| odds.unit).or(unknown.copied()) {
        factors(ui, view, action, view.unit(target));
    }
    if let Some(odds) = main {
        protection(ui, there, action, forecast, odds);
    }
}

/// The chance to break the prop on `hex`, if it has HP.
fn prop(ui: &mut Ui, battle: &Battle, hex: Hex, preview: &Preview) {
    let Some((prop, hp)) = battle.breakable_at(hex).zip(battle.prop_hp(hex)) else { return };
    let breaks = |forecast: &Forecast| {
        let chance = forecast.props.iter().find(|it| it.0 == hex).map_or(0.0, |it| it.1);
        format!("{} to break it", odds::chance(forecast, chance))
    };
    ui.label(bold(breaks(&preview.forecast), 17.0).color(theme::GOLD));
    odds::second_chances(ui, preview, breaks);
    ui.label(muted(format!("It has {hp} of {} HP, and Defense {}.", prop.hp, prop.defense)));
}

fn headline(ui: &mut Ui, action: &Action, forecast: &Forecast, odds: &UnitOdds, knows_hp: bool) {
    let verb = if action.is_friendly() { "to work" } else { "to hit" };
    let mut figures = vec![(odds::chance(forecast, odds.hit), verb, theme::TEXT)];
    if action.heals() {
        figures.push((odds::mean(forecast, odds.mean_healing), "mean healing", theme::GOOD));
    }
    let (harm, caption) = odds::harm(odds);
    if harm > 0.0 || odds.knockout > 0.0 {
        figures.push((odds::mean(forecast, harm), caption, theme::TEXT));
        let knockout =
            if knows_hp { odds::chance(forecast, odds.knockout) } else { "?".to_owned() };
        figures.push((knockout, "to knock out", theme::GOLD));
    }
    let width = (ui.available_width() + 5.0) / figures.len() as f32 - 5.0;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 5.0;
        for (figure, caption, colour) in figures {
            let (rect, response) =
                ui.allocate_exact_size(vec2(width.floor().max(0.0), 42.0), Sense::hover());
            response.widget_info(|| {
                egui::WidgetInfo::labeled(
                    egui::WidgetType::Label,
                    true,
                    format!("{figure} {caption}"),
                )
            });
            ui.painter().text(
                rect.center() - vec2(0.0, 7.0),
                Align2::CENTER_CENTER,
                figure,
                theme::bold(22.0),
                colour,
            );
            ui.painter().text(
                rect.center() + vec2(0.0, 13.0),
                Align2::CENTER_CENTER,
                caption,
                theme::font(10.5),
                theme::MUTED,
            );
        }
    });
}

/// What the target's types and statuses make of each type of damage.
fn factors(ui: &mut Ui, battle: &Battle, action: &Action, target: &Unit) {
    let mut kinds: Vec<_> =
        action.all_effects().filter_map(Effect::damage).map(|it| it.kind).collect();
    kinds.sort_by_key(|kind| kind.flux());
    kinds.dedup();
    let inherent = &battle.sheet(target).flux;
    for kind in kinds {
        let plain = battle.rules().flux_table.factor(kind, inherent);
        let factor = battle.factor(kind, target);
        if factor == plain && (inherent.is_empty() || kind == DamageKind::Physical) {
            continue;
        }
        let colour = match factor.against_one() {
            Ordering::Less => theme::BAD,
            Ordering::Equal => theme::TEXT,
            Ordering::Greater => theme::GOOD,
        };
        let resists = |status: &&Status| status.resists.iter().any(|it| it.0 == kind);
        ui.horizontal_wrapped(|ui| {
            match kind.flux() {
                Some(flux) => widgets::die(ui, Some(flux), 20.0),
                None => ui.label(muted(kind.to_string())),
            };
            ui.label(muted("against"));
            for &flux in inherent.iter().filter(|_| kind != DamageKind::Physical) {
                widgets::die(ui, Some(flux), 20.0);
            }
            for status in battle.statuses(target).map(|(_, status)| status).filter(resists) {
                ui.label(muted(&status.name));
            }
            let verdict = describe::effectiveness(factor).unwrap_or_default();
            ui.label(bold(format!("× {factor}  {verdict}"), 13.0).color(colour));
        });
    }
}

/// "Defense 3 (1 own + 2 Tide Mail)".
pub fn named_sum(battle: &Battle, name: &str, sum: &Sum) -> String {
    match sum.parts() {
        [] => format!("no {name}"),
        [only] if only.source == crate::battle::Source::Sheet => format!("{name} {}", sum.total()),
        _ => format!(
            "{name} {} ({})",
            sum.total(),
            describe::terms(battle.content(), sum).trim_start_matches([' ', '+'])
        ),
    }
}

fn protection(ui: &mut Ui, battle: &Battle, action: &Action, forecast: &Forecast, odds: &UnitOdds) {
    let guard = battle.guard(battle.unit(odds.unit), action.flux());
    if !action.is_friendly() {
        let defense = named_sum(battle, "Defense", &guard.defense);
        let evade = named_sum(battle, "Evade", &guard.evade);
        let evades = f64::from(guard.evade.total()) / f64::from(crate::dice::CHECK_DIE);
        let evades = if evades > 0.0 {
            format!(", against {} of hits", percent(evades))
        } else {
            String::new()
        };
        let shield = match battle.unit(odds.unit).shield {
            0 => String::new(),
            shield => format!(" · a shield of {shield}"),
        };
        ui.label(muted(describe::sentence(&format!("{defense} · {evade}{evades}{shield}"))));
    }
    if odds.falls > 0.0 {
        let words = format!("{} to go over the edge", odds::chance(forecast, odds.falls));
        ui.label(bold(words, 12.0).color(theme::GOLD));
    }
}

/// The chance of each amount of damage. Bars that would knock the target out are gold, with a skull
/// before the first.
fn histogram(ui: &mut Ui, forecast: &Forecast, odds: &UnitOdds, hp: u32) {
    const MOST_BARS: usize = 22;
    const LABEL_WIDTH: f32 = 14.0;
    let bins = odds.damage.bins(MOST_BARS);
    let (area, _) =
        ui.allocate_exact_size(vec2(ui.available_width().max(0.0), 50.0), Sense::hover());
    let first_fatal = bins.iter().position(|(values, _)| *values.start() >= i64::from(hp.max(1)));
    let skull = if first_fatal.is_some() { 16.0 } else { 0.0 };
    let pitch = ((area.width() - skull) / bins.len() as f32).min(44.0);
    let floor = area.bottom() - 14.0;
    let tallest = bins.iter().map(|(_, chance)| *chance).fold(0.0, f64::max);
    let labelled = (LABEL_WIDTH / pitch).ceil().max(1.0) as usize;
    for (index, (values, chance)) in bins.iter().enumerate() {
        let is_fatal = first_fatal.is_some_and(|first| index >= first);
        let left = area.left() + pitch * index as f32 + if is_fatal { skull } else { 0.0 };
        if first_fatal == Some(index) {
            let sign = Rect::from_min_max(pos2(left - 14.0, floor - 13.0), pos2(left - 1.0, floor));
            widgets::paint(ui.painter(), Art::Glyph("skull"), sign, theme::GOLD);
        }
        let height = ((floor - area.top() - 12.0) * (chance / tallest) as f32).max(1.5);
        let bar =
            Rect::from_min_max(pos2(left + 1.0, floor - height), pos2(left + pitch - 1.0, floor));
        let colour: Color32 = match *values.start() {
            0 => theme::LINE,
            _ if is_fatal => theme::GOLD,
            _ => theme::BAR,
        };
        ui.painter().rect_filled(bar, 2.0, colour);
        if index.is_multiple_of(labelled) {
            ui.painter().text(
                bar.center_bottom() + vec2(0.0, 2.0),
                Align2::CENTER_TOP,
                values.start(),
                theme::font(10.0),
                theme::MUTED,
            );
        }
        // Narrow bars have room for one figure, and the first tallest gives the scale.
        if pitch >= 22.0 || bins.iter().position(|bin| bin.1 == tallest) == Some(index) {
            let top = bar.center_top().max(area.min + vec2(11.0, 0.0));
            ui.painter().text(
                top,
                Align2::CENTER_BOTTOM,
                odds::chance(forecast, *chance),
                theme::font(9.0),
                theme::MUTED,
            );
        }
    }
}
