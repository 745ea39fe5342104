//! The sheet of the unit that is pointed at or inspected, and the hex under the pointer.

use bevy_egui::egui::{Painter, Rect, RichText, Sense, Ui, Vec2};
use strum::VariantArray;

use super::{Desk, action, forecast};
use crate::{
    app::{
        scene::Scene,
        ui::{
            art::Art,
            theme,
            widgets::{self, bold, muted},
        },
    },
    battle::{Battle, Standing, Tenure, Unit, View},
    board::{Hex, Place},
    content::{DamageKind, Flux, Moment, Response as Answer, Status, Turn, UnitId},
    projection::Sight,
    words::{count, describe, stat_blocks},
};

/// `member` is the one whose card in the party's column is pointed at.
pub fn show(ui: &mut Ui, desk: &mut Desk<'_>, member: Option<UnitId>) {
    let view = &desk.scene.view;
    let hovered = desk.selection.hovered.and_then(|hex| view.unit_at(hex));
    let pinned = desk.selection.inspected.map(|id| view.unit(id));
    let is_aiming = desk.attack().is_some();
    let unit = member.map(|id| view.unit(id)).or(hovered).or(pinned);
    if let Some(unit) = unit {
        sheet(ui, view, unit, is_aiming, |ui| super::intent::next_turn(ui, desk, unit.id));
    }
    let matters = |&hex: &Hex| match is_aiming {
        true => view.breakable_at(hex).is_some(),
        false => !is_plain(desk.scene, hex),
    };
    if let Some(hex) = desk.selection.hovered.filter(matters) {
        if unit.is_some() {
            ui.separator();
        }
        place(ui, desk.scene, hex);
    } else if pinned.is_some()
        && desk.selection.hovered.is_none()
        && ui.button("Hide reach and sight").clicked()
    {
        desk.selection.inspected = None;
    }
}

/// Whether there is nothing to say of `hex`. A zone that covers the map is told of under units.
fn is_plain(scene: &Scene<'_>, hex: Hex) -> bool {
    let battle = &scene.view;
    let mut zones = battle.setup().environment.iter().filter(|zone| zone.holds_at(hex));
    scene.sight(hex) == Sight::InView
        && battle.terrain_at(hex).is_none_or(|terrain| terrain.name == "ground")
        && zones.all(|zone| zone.centres.is_empty() && battle.unit_at(hex).is_none())
}

/// A status that harms is on a square, and one that helps on a disc.
pub fn paint_status(painter: &Painter, status: &Status, rect: Rect) {
    let (colour, rounding) = match status.is_harmful() {
        true => (theme::BAD, 2.0),
        false => (theme::GOOD, rect.width() / 2.0),
    };
    painter.rect_filled(rect, rounding, colour);
    widgets::paint(painter, Art::Icon(status.icon), rect.scale_from_center(0.74), theme::BACKDROP);
}

/// A sheet that `is_brief` leaves out what the odds beside it already tell.
/// `intent` goes above its actions.
pub fn sheet(
    ui: &mut Ui,
    view: &View<'_>,
    unit: &Unit,
    is_brief: bool,
    intent: impl FnOnce(&mut Ui),
) {
    let content = view.content();
    let sheet = view.sheet(unit);
    ui.spacing_mut().item_spacing.y = 3.0;
    widgets::unit_header(ui, view, unit);
    if !is_brief {
        let phase = view.phase(unit).map(|phase| format!(" · {}", phase.name)).unwrap_or_default();
        let phase = phase
            + &sheet
                .temperament
                .map(|kind| format!(" · {kind:?}").to_lowercase())
                .unwrap_or_default();
        let concealed = if unit.concealed { " · concealed" } else { "" };
        ui.label(muted(format!(
            "{} · {}{phase}{concealed}",
            sheet.name.trim_end_matches(describe::STAND_IN_MARK),
            view.setup().party(unit.party).name
        )));
    }
    // A stand-in's numbers are all 0.
    if view.knows_stats(unit) {
        let allowance = match view.allowance(unit) {
            Turn::Focus(focus) => format!("Focus {focus}"),
            Turn::Timeslots(timeslots) => count(timeslots, "timeslot", "timeslots"),
        };
        let guard = view.guard(unit, None);
        let defense = forecast::named_sum(view, "Defense", &guard.defense);
        let evade = forecast::named_sum(view, "Evade", &guard.evade);
        let guard = if is_brief { String::new() } else { format!(" · {defense} · {evade}") };
        ui.label(
            RichText::new(format!("{allowance} · Speed {}{guard}", view.speed(unit))).size(12.0),
        );
    }
    statuses(ui, view, unit);
    for line in standing(view, unit) {
        ui.label(muted(line).color(theme::ACCENT));
    }
    if let Some(held) = unit.concord {
        let action = &content[held.action];
        ui.label(
            muted(format!(
                "Concord: {}, {} of {} steps paid",
                action.name,
                held.steps,
                action.delays.len() + 1
            ))
            .color(theme::GOLD),
        );
    }
    intent(ui);
    if is_brief {
        return actions(ui, view, unit);
    }
    matchups(ui, view, unit);
    actions(ui, view, unit);
    for list in stat_blocks::sheet_lists(view, unit) {
        ui.label(muted(list).size(11.5));
    }
    if !sheet.about.is_empty() {
        ui.label(muted(&sheet.about));
    }
}

/// Its traits, statuses and the auras that it stands in.
fn statuses(ui: &mut Ui, view: &View<'_>, unit: &Unit) {
    for held in &unit.profile.statuses {
        let status = &view.content()[held.status];
        let lasts = match (held.tenure, unit.status(held.status), held.giver) {
            (Tenure::Aura, _, Some(giver)) => format!("{}'s aura", view.name(giver)),
            (_, Some(active), _) => count(active.turns, "turn", "turns"),
            _ => "trait".to_owned(),
        };
        let stacks = if held.stacks > 1 { format!(" ×{}", held.stacks) } else { String::new() };
        ui.horizontal_wrapped(|ui| {
            let (badge, icon) = ui.allocate_exact_size(Vec2::splat(14.0), Sense::hover());
            paint_status(ui.painter(), status, badge);
            if !status.about.is_empty() {
                icon.on_hover_text(&status.about);
            }
            ui.label(RichText::new(format!("{}{stacks}", status.name)).size(12.0));
            ui.label(muted(format!("{lasts}: {}", describe::status(view.content(), status))));
        });
    }
}

/// Its shield, what its next turn will lack or gain, and its reactions and uses left.
fn standing(view: &View<'_>, unit: &Unit) -> Vec<String> {
    if !view.knows_stats(unit) {
        return (unit.shield > 0).then(|| "Shielded".to_owned()).into_iter().collect();
    }
    let funds = |number: u16| match view.sheet(unit).is_hero() {
        true => count(number, "die", "dice"),
        false => count(number, "timeslot", "timeslots"),
    };
    let mut triggers = Moment::VARIANTS.iter().flat_map(|&moment| view.triggers(unit, moment));
    let reacts = triggers.any(|(_, trigger)| matches!(trigger.response, Answer::Reaction(_)));
    let lines = [
        (unit.shield > 0).then(|| format!("Shield {}, which goes before HP", unit.shield)),
        (unit.sapped > 0).then(|| format!("Sapped: up to {} fewer next turn", funds(unit.sapped))),
        (unit.banked > 0).then(|| format!("{} more next turn", funds(unit.banked))),
        reacts.then(|| count(view.reactions_left(unit), "reaction left", "reactions left")),
    ];
    let habits = unit.habits.iter().flat_map(|habit| {
        let name = describe::trigger_name(view.content(), habit.trigger);
        let answer = habit.answer.map(|answer| match answer {
            Standing::Always => format!("{name}: always reacts"),
            Standing::Never => format!("{name}: never reacts"),
        });
        let left = view.content()[habit.trigger].uses.map(|uses| uses.saturating_sub(habit.times));
        [answer, left.map(|left| format!("{name}: {}", count(left, "use left", "uses left")))]
    });
    lines.into_iter().chain(habits).flatten().collect()
}

/// Its inherent types, and what they and its statuses make of each type.
fn matchups(ui: &mut Ui, battle: &Battle, unit: &Unit) {
    let factor = |kind| battle.factor(kind, unit);
    let with = |ordering| {
        Flux::ALL
            .into_iter()
            .filter(move |&flux| factor(DamageKind::Typed(flux)).against_one() == ordering)
    };
    let groups = [
        ("Type", battle.sheet(unit).flux.clone()),
        ("weak to", with(std::cmp::Ordering::Greater).collect()),
        ("resists", with(std::cmp::Ordering::Less).collect()),
    ];
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for (label, types) in groups.into_iter().filter(|(_, types)| !types.is_empty()) {
            ui.label(muted(label).size(11.0));
            types.into_iter().for_each(|flux| _ = widgets::die(ui, Some(flux), 15.0));
        }
    });
}

fn actions(ui: &mut Ui, battle: &Battle, unit: &Unit) {
    let content = battle.content();
    for &id in battle.actions(unit) {
        let action = &content[id];
        let summary = ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            let title = |ui: &mut Ui| {
                widgets::one_line(ui, bold(&action.name, 12.0));
                widgets::one_line(ui, muted(describe::reach(action)).size(11.0));
            };
            widgets::split_row(ui, title, |ui| widgets::price(ui, battle.price(unit, id), 13.0));
            ui.label(muted(stat_blocks::hit_table(battle, unit, id)).size(11.5));
        });
        summary.response.on_hover_ui(|ui| action::sheet(ui, battle, unit, id));
    }
}

fn place(ui: &mut Ui, scene: &Scene<'_>, hex: Hex) {
    let battle = &scene.view;
    let sight = scene.sight(hex);
    let Some(terrain) = battle.terrain_at(hex).filter(|_| sight != Sight::Unexplored) else {
        ui.label(bold(format!("{} Unexplored", Place::from(hex)), 13.0));
        ui.label(muted("Nobody of yours has seen it. A path takes it for open ground."));
        return;
    };
    ui.horizontal(|ui| {
        let (_, rect) = ui.allocate_space([28.0; 2].into());
        let look = terrain.look.for_terrain(&terrain.name);
        crate::app::scene::paint_sample(ui.painter(), look, battle.setup().theme, rect);
        ui.label(muted(Place::from(hex).to_string()));
        widgets::one_line(ui, bold(describe::sentence(&terrain.name), 13.0));
    });
    if sight == Sight::Remembered {
        ui.label(muted("Out of sight. This is how it was last seen.").color(theme::GOLD));
    } else if let Some((prop, hp)) = battle.breakable_at(hex).zip(battle.prop_hp(hex)) {
        ui.label(bold(format!("{hp} / {} HP", prop.hp), 12.0).color(theme::GOLD));
    }
    ui.label(muted(describe::sentence(&describe::terrain(battle.content(), terrain))));
    for zone in battle.setup().environment.iter().filter(|zone| zone.holds_at(hex)) {
        ui.label(muted(format!("Focus here: {}", describe::bend(zone.bend))).color(theme::GOLD));
    }
}
