//! The odds of the attack under the pointer, or else the chosen action's Hit Table.

use bevy_egui::egui::{self, Align2, Color32, Rect, RichText, Sense, Ui, pos2, vec2};

use super::{
    Desk,
    widgets::{self, bold, muted},
};
use crate::{
    app::{play::Attack, theme},
    battle::{Aim, Battle, Strike, Sum, Unit, UnitOdds},
    content::{Action, ActionId, DamageKind, Effect},
    dice::{Grade, System},
    words::{
        count, describe, percent,
        rolls::{self, Told},
        stat_blocks,
    },
};

pub fn show(ui: &mut Ui, desk: &Desk<'_>) {
    match (desk.attack(), desk.selected().zip(desk.selection.action)) {
        (Some(attack), _) => attack_odds(ui, desk, attack),
        (None, Some((unit, action))) => action_sheet(ui, &desk.scene.view, unit, action),
        (None, None) => return,
    }
    ui.add_space(4.0);
}

/// An action on its own, with the chance of each row where nothing gives cover.
pub fn action_sheet(ui: &mut Ui, battle: &Battle, user: &Unit, id: ActionId) {
    let action = &battle.content()[id];
    ui.label(bold(&action.name, 16.0));
    let facts: Vec<_> =
        [describe::reach(action)].into_iter().chain(describe::limits(action)).collect();
    ui.label(muted(facts.join(" · ")));
    if !action.delays.is_empty() {
        let later: Vec<_> = action.delays.iter().map(|step| step.to_string()).collect();
        let steps = format!(
            "A Concord, one step a turn: {}, then {}. A missed step, a push or being Dazed breaks \
             it.",
            action.cost,
            later.join(", then ")
        );
        ui.label(muted(steps).color(theme::GOLD));
    }
    for rule in describe::action_rules(battle.content(), action) {
        ui.label(muted(rule).color(theme::GOLD));
    }
    if !action.about.is_empty() {
        ui.label(muted(&action.about));
    }
    let strike = Strike { user: user.id, from: user.hex, action: id, aim: Aim::Hex(user.hex) };
    hit_table(ui, battle, strike);
}

fn attack_odds(ui: &mut Ui, desk: &Desk<'_>, attack: &Attack) {
    let view = &desk.scene.view;
    let action = &view.content()[attack.strike.action];
    let on = match attack.strike.aim {
        Aim::Unit(target) => format!(" on {}", view.name(target)),
        _ => String::new(),
    };
    ui.spacing_mut().item_spacing.y = 6.0;
    ui.label(bold(format!("{}{on}", action.name), 16.0));
    match (attack.obstacle, &attack.walk) {
        (Some(refusal), _) => ui.label(
            muted(format!("{} this turn", describe::sentence(&refusal.to_string())))
                .color(theme::BAD),
        ),
        (None, Some(walk)) => {
            ui.label(muted(format!("after {}", super::overlay::walk_words(view, walk))))
        }
        (None, None) => ui.label(muted("from here")),
    };
    let forecast = &attack.forecast;
    if !forecast.is_exact {
        ui.label(muted("Estimated: it can go too many ways to count them all."));
    }
    let under_pointer = |odds: &&UnitOdds| Some(view.unit(odds.unit).hex) == desk.selection.hovered;
    let main = forecast.targets().find(under_pointer).or(forecast.targets().next());
    let known = main.filter(|odds| view.knows_stats(view.unit(odds.unit)));
    match (main, known) {
        (_, Some(odds)) => headline(ui, action, odds),
        (Some(_), None) => {
            _ = ui.label(muted(
                "This foe's numbers are hidden, and so are the odds that would give them away.",
            ))
        }
        (None, _) => _ = ui.label(muted("Nobody is in the area.")),
    }
    if action.area.is_some() || forecast.targets().count() > 1 {
        forecast.targets().for_each(|odds| area_row(ui, desk, attack, odds));
    }
    hit_table(ui, view, view.after_approach(attack.strike));
    if let Some(odds) = main {
        flux_factors(ui, view, action, view.unit(odds.unit));
    }
    if let Some(odds) = known {
        protection(ui, view, action, odds);
        if odds.damage.at_least(1) > 0.0 {
            histogram(ui, odds, view.unit(odds.unit).hp);
        }
    }
}

fn headline(ui: &mut Ui, action: &Action, odds: &UnitOdds) {
    let hit =
        (percent(odds.hit), if action.is_friendly() { "to work" } else { "to hit" }, theme::TEXT);
    let mut figures = vec![hit];
    if action.heals() {
        figures.push((format!("{:.1}", odds.mean_healing), "mean healing", theme::GOOD));
    }
    if odds.damage.at_least(1) > 0.0 || odds.knockout > 0.0 {
        figures.push((format!("{:.1}", odds.damage.mean()), "mean damage", theme::TEXT));
        figures.push((percent(odds.knockout), "to knock out", theme::GOLD));
    }
    let width = (ui.available_width() + 5.0) / figures.len() as f32 - 5.0;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 5.0;
        for (figure, caption, colour) in figures {
            let (rect, response) =
                ui.allocate_exact_size(vec2(width.floor().max(0.0), 52.0), Sense::hover());
            response.widget_info(|| {
                egui::WidgetInfo::labeled(
                    egui::WidgetType::Label,
                    true,
                    format!("{figure} {caption}"),
                )
            });
            ui.painter().rect_filled(rect, 8.0, theme::CARD);
            ui.painter().text(
                rect.center() - vec2(0.0, 8.0),
                Align2::CENTER_CENTER,
                figure,
                theme::bold(20.0),
                colour,
            );
            ui.painter().text(
                rect.center() + vec2(0.0, 14.0),
                Align2::CENTER_CENTER,
                caption,
                theme::font(10.5),
                theme::MUTED,
            );
        }
    });
}

fn area_row(ui: &mut Ui, desk: &Desk<'_>, attack: &Attack, odds: &UnitOdds) {
    let (view, target) = (&desk.scene.view, desk.scene.view.unit(odds.unit));
    let is_friendly_fire = view.are_allies(view.unit(attack.strike.user), target)
        && !view.content()[attack.strike.action].is_friendly();
    let name = match is_friendly_fire {
        true => bold(format!("{} (ally!)", view.name(target.id)), 12.0).color(theme::BAD),
        false => RichText::new(view.name(target.id)).size(12.0),
    };
    let figures = format!(
        "{} hit · {:.1} · {} out",
        percent(odds.hit),
        odds.damage.mean(),
        percent(odds.knockout)
    );
    widgets::split_row(
        ui,
        |ui| _ = widgets::one_line(ui, name),
        |ui| _ = ui.label(muted(if view.knows_stats(target) { &figures } else { "?" })),
    );
}

fn hit_table(ui: &mut Ui, battle: &Battle, strike: Strike) {
    let (user, action) = (battle.unit(strike.user), &battle.content()[strike.action]);
    if action.automatic {
        let effects = stat_blocks::hit_table(battle, user, strike.action);
        ui.label(bold("AUTOMATIC", 10.5).color(theme::MUTED));
        widgets::card(ui, |ui| {
            _ = ui.label(RichText::new(describe::sentence(&effects)).size(12.5))
        });
        return;
    }
    let (trial, results) = (battle.hit_trial(strike), battle.row_odds(strike));
    let row_chance = |row| results.iter().filter(|(hit, _)| hit.rows > row).map(|it| it.1).sum();
    let content = battle.content();
    let system = trial.system;
    let roll = Told::of_hit(battle, strike).procedure();
    ui.add_space(2.0);
    ui.horizontal_wrapped(|ui| {
        ui.label(bold("HIT TABLE", 10.5).color(theme::MUTED))
            .on_hover_text(rolls::hit_table_rule(system));
        ui.label(RichText::new(roll).size(12.0));
    });
    for (index, row) in action.hit_table.iter().enumerate() {
        widgets::card(ui, |ui| {
            let effects = |ui: &mut Ui| {
                ui.add_sized(
                    [if system == System::FantasyCrux { 44.0 } else { 28.0 }, 16.0],
                    egui::Label::new(
                        bold(rolls::row(trial, row.number), 13.0).color(theme::ACCENT),
                    ),
                );
                ui.add(
                    egui::Label::new(RichText::new(describe::row(content, row)).size(12.5)).wrap(),
                );
            };
            widgets::split_row(ui, effects, |ui| _ = ui.label(muted(percent(row_chance(index)))));
        });
    }
    let chance = |grade| {
        percent(
            results.iter().filter(|(hit, _)| hit.grade == grade).map(|(_, chance)| chance).sum(),
        )
    };
    let (crit, fumble) = describe::crit_and_fumble(battle.rules());
    let mut notes = match system {
        System::FracturedLands => "These dice have no Crits or Fumbles.".to_owned(),
        _ => format!(
            "{} {}: {crit}\nFumble {}: {fumble}",
            rolls::grade(system, Grade::Crit),
            chance(Grade::Crit),
            chance(Grade::Fumble)
        ),
    };
    if let points @ 1.. = battle.hero_points(user) {
        notes += &format!("\nNot counting {} left", count(points, "Hero Point", "Hero Points"));
    }
    ui.label(muted(notes).size(11.0));
}

fn flux_factors(ui: &mut Ui, battle: &Battle, action: &Action, target: &Unit) {
    let mut types: Vec<_> = action
        .all_effects()
        .filter_map(Effect::damage)
        .filter_map(|damage| damage.kind.flux())
        .collect();
    types.sort();
    types.dedup();
    let inherent = &battle.sheet(target).flux;
    for attack in types.into_iter().filter(|_| !inherent.is_empty()) {
        let factor = battle.factor(DamageKind::Typed(attack), target);
        let colour =
            [theme::BAD, theme::TEXT, theme::GOOD][(factor.against_one() as i8 + 1) as usize];
        ui.horizontal_wrapped(|ui| {
            widgets::die(ui, Some(attack), 20.0);
            ui.label(muted("against"));
            inherent.iter().for_each(|&flux| _ = widgets::die(ui, Some(flux), 20.0));
            ui.label(
                bold(
                    format!("× {factor}  {}", describe::effectiveness(factor).unwrap_or_default()),
                    13.0,
                )
                .color(colour),
            );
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

fn protection(ui: &mut Ui, battle: &Battle, action: &Action, odds: &UnitOdds) {
    let guard = battle.guard(battle.unit(odds.unit), action.flux());
    if !action.is_friendly() {
        let (defense, evade) = (
            named_sum(battle, "Defense", &guard.defense),
            named_sum(battle, "Evade", &guard.evade),
        );
        let evades = f64::from(guard.evade.total()) / f64::from(crate::dice::CHECK_DIE);
        let evades =
            if evades > 0.0 { format!(", evades {}", percent(evades)) } else { String::new() };
        ui.label(muted(describe::sentence(&format!("{defense} · {evade}{evades}"))));
    }
    if odds.falls > 0.0 {
        ui.label(bold("Can be shoved over the edge", 12.0).color(theme::GOLD));
    }
}

/// Bars that would knock the target out are gold.
fn histogram(ui: &mut Ui, odds: &UnitOdds, hp: u32) {
    const MOST_BARS: usize = 22;
    const LABEL_WIDTH: f32 = 14.0;
    widgets::heading(ui, "Damage");
    let bins = odds.damage.bins(MOST_BARS);
    let (area, _) =
        ui.allocate_exact_size(vec2(ui.available_width().max(0.0), 76.0), Sense::hover());
    let (pitch, floor) = ((area.width() / bins.len() as f32).min(40.0), area.bottom() - 14.0);
    let tallest = bins.iter().map(|(_, chance)| *chance).fold(0.0, f64::max);
    let labelled = (LABEL_WIDTH / pitch).ceil().max(1.0) as usize;
    for (index, (values, chance)) in bins.iter().enumerate() {
        let left = area.left() + pitch * index as f32;
        let height = ((floor - area.top() - 12.0) * (chance / tallest) as f32).max(1.5);
        let bar =
            Rect::from_min_max(pos2(left + 1.0, floor - height), pos2(left + pitch - 1.0, floor));
        let colour: Color32 = match *values.start() {
            0 => theme::LINE,
            least if least >= i64::from(hp) => theme::GOLD,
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
                percent(*chance),
                theme::font(9.0),
                theme::MUTED,
            );
        }
    }
}
