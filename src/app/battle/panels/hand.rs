//! The selected unit's dice or timeslots, its action cards, and the turn's buttons.

use bevy_egui::egui::{
    self, Align, Button, Layout, ScrollArea, Sense, Stroke, StrokeKind, Ui, Vec2, vec2,
};

use super::{Desk, action, dialogs, party};
use crate::{
    app::{
        battle::{
            Request,
            plan::{Proposal, most_extra},
        },
        ui::{
            theme,
            widgets::{self, bold, muted},
        },
    },
    battle::{Command, Unit},
    content::{ActionId, FluxPool, Turn},
    words::{count, describe, short},
};

const DIE: f32 = 38.0;
const CARD_WIDTHS: (f32, f32) = (128.0, 210.0);

pub fn show(ui: &mut Ui, desk: &mut Desk<'_>) {
    let (row, _) =
        ui.allocate_exact_size(vec2(ui.available_width().max(0.0), 58.0), Sense::hover());
    let part = |rect, layout| egui::UiBuilder::new().max_rect(rect).layout(layout);
    let mut right = ui.new_child(part(
        row.with_min_y(row.bottom() - DIE - 2.0),
        Layout::right_to_left(Align::Center),
    ));
    if desk.session.viewer().is_some() {
        buttons(&mut right, desk);
    }
    let Some(unit) = desk.selected() else { return };
    let rest = row.with_max_x((right.min_rect().left() - 6.0).max(row.left()));
    let mut left = ui.new_child(part(rest, Layout::left_to_right(Align::Min)));
    ScrollArea::horizontal().id_salt("funds").show(&mut left, |ui| funds(ui, desk, unit));
    let actions = desk.scene.view.actions(unit);
    let share = (ui.available_width() + 6.0)
        / (actions.len() + usize::from(improvises(desk, unit))).max(1) as f32
        - 6.0;
    ScrollArea::horizontal().id_salt("cards").show(ui, |ui| {
        ui.horizontal_top(|ui| {
            let size = vec2(share.clamp(CARD_WIDTHS.0, CARD_WIDTHS.1).floor(), 76.0);
            if improvises(desk, unit) {
                ui.allocate_ui_with_layout(size, Layout::top_down(Align::Min), |ui| {
                    improvise_card(ui, desk, unit)
                });
            }
            for (number, &action) in (1..).zip(actions) {
                ui.allocate_ui_with_layout(size, Layout::top_down(Align::Min), |ui| {
                    action_card(ui, desk, unit, number, action)
                });
            }
        });
    });
}

fn buttons(ui: &mut Ui, desk: &mut Desk<'_>) {
    let view = &desk.scene.view;
    let ready = desk.session.takes_orders();
    let end = ui.add_enabled(
        ready,
        widgets::keyed(widgets::primary("End turn").min_size(vec2(96.0, DIE)), "E"),
    );
    if end.on_hover_text("End the whole party's turn (E)").clicked() {
        dialogs::ask_to_end_turn(desk);
    }
    if desk.session.redo_point().is_some() {
        let redo =
            ui.add_enabled(desk.session.can_redo(), Button::new("Redo").min_size(vec2(0.0, DIE)));
        desk.requests.extend(
            redo.on_hover_text("Do again what was taken back (Ctrl+Y)")
                .clicked()
                .then_some(Request::Redo),
        );
    }
    let undo = ui.add_enabled(desk.can_undo(), Button::new("Undo").min_size(vec2(0.0, DIE)));
    let hint = match desk.scene.settings.rewind || desk.session.has_gm() {
        true => "Take back your last order and all that followed. The dice go back too (Ctrl+Z)",
        false => {
            "Take back what rolled and revealed nothing (Ctrl+Z). Rewind, in the menu, goes \
             further."
        }
    };
    desk.requests.extend(
        undo.on_hover_text(hint).on_disabled_hover_text(hint).clicked().then_some(Request::Undo),
    );
    let Some((unit, offer)) =
        desk.selected().and_then(|unit| Some((unit, view.speed_offer(unit)?)))
    else {
        return;
    };
    let dice = desk.selection.dice_for_speed(view, unit, offer.price, FluxPool::EMPTY);
    let command = Command::BuySpeed { unit: unit.id, dice };
    let gain = format!("+{} Speed", view.rules().metres(offer.hexes));
    let price = if view.sheet(unit).is_hero() { dice.to_string() } else { "a timeslot".to_owned() };
    let buy = ui.add_enabled(
        ready && view.check(&command).is_ok(),
        Button::new(format!("Buy {gain}")).min_size(vec2(0.0, DIE)),
    );
    let hint =
        format!("Give up {price} for {gain}. Clicking beyond the lit hexes does this for you.");
    if buy.on_hover_text(hint).on_disabled_hover_text("Nothing to give up for Speed now").clicked()
    {
        desk.requests.push(Request::Command(command));
    }
}

fn funds(ui: &mut Ui, desk: &mut Desk<'_>, unit: &Unit) {
    let view = &desk.scene.view;
    let section = |ui: &mut Ui, title: String, hint: &str, row: &mut dyn FnMut(&mut Ui)| {
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            ui.add(egui::Label::new(bold(title.to_uppercase(), 10.5).color(theme::MUTED)).extend())
                .on_hover_text(hint);
            ui.horizontal(|ui| {
                ui.set_min_height(DIE);
                row(ui);
            });
        });
    };
    let name = short(&view.name(unit.id), 24);
    if let Turn::Timeslots(all) = view.allowance(unit) {
        let hint = "An enemy's actions take timeslots. None carry over.";
        return section(ui, format!("{name}: timeslots"), hint, &mut |ui| {
            widgets::pips(ui, unit.timeslots(), all, 26.0)
        });
    }
    let slots = view.storage(unit);
    let extra = desk.selection.action.map(|id| (id, most_extra(view, unit, id)));
    let extra = extra.filter(|&(_, most)| most > 0);
    // Dice shrink to fit before they scroll.
    let (fixed, beside) = if extra.is_some() { (125.0, 0.0) } else { (20.0, slots as f32 * 0.75) };
    let size = ((ui.available_width() - fixed) / (unit.flux.total() as f32 + beside + 0.5))
        .clamp(24.0, DIE);
    let hint = "Ringed dice are the ones that would be spent. Click a die to spend it instead.";
    section(ui, format!("{name}: Flux"), hint, &mut |ui| flux_dice(ui, desk, unit, size));
    if let Some((id, most)) = extra {
        ui.add_space(6.0);
        let hint = describe::action_rules(view.content(), &view.content()[id]).join(" ");
        let mut extra = desk.selection.extra;
        section(ui, "Extra dice".to_owned(), &hint, &mut |ui| {
            widgets::stepper(ui, "Extra dice", &mut extra, 0..=most);
        });
        desk.selection.set_extra(extra);
    } else if slots > 0 && unit.can_act() {
        ui.add_space(6.0);
        let kept = desk.selection.dice_to_keep(view, unit);
        let hint = format!(
            "Up to {} can be kept for the next turn. You choose them on ending the turn.",
            count(slots, "die", "dice")
        );
        section(ui, "Would store".to_owned(), &hint, &mut |ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            for flux in kept.dice().map(Some).chain(std::iter::repeat(None)).take(slots as usize) {
                let (rect, _) = ui.allocate_exact_size(Vec2::splat(size * 0.66), Sense::hover());
                ui.painter().rect_stroke(
                    rect,
                    6.0,
                    Stroke::new(1.0, theme::LINE),
                    StrokeKind::Inside,
                );
                if flux.is_some() {
                    widgets::paint_die(ui.painter(), flux, rect.shrink(3.0));
                }
            }
        });
    }
}

fn flux_dice(ui: &mut Ui, desk: &mut Desk<'_>, hero: &Unit, size: f32) {
    let view = &desk.scene.view;
    if !desk.session.takes_orders() {
        ui.spacing_mut().item_spacing.x = 1.0;
        for flux in party::shown_dice(desk.scene, hero) {
            let (rect, _) = ui.allocate_exact_size(Vec2::splat(size), Sense::hover());
            widgets::paint_die(ui.painter(), Some(flux), rect.shrink(3.5));
        }
        return;
    }
    if let Some(preview) = &desk.outlook.deed {
        return super::improvise::dice(ui, desk, hero, preview, size);
    }
    let picked = match (&desk.outlook.proposal, desk.selection.action) {
        (Proposal::Attack(attack), _) => {
            attack.dice + attack.walk.as_ref().map_or(FluxPool::EMPTY, |walk| walk.dice)
        }
        (Proposal::Walk(walk, _), _) if !walk.dice.is_empty() => walk.dice,
        (_, Some(action)) => desk.selection.dice_for(view, hero, action),
        (_, None) => desk.selection.spare.into_iter().collect(),
    };
    match (widgets::dice_picker(ui, hero.flux, picked, size, "Spend"), desk.selection.action) {
        (Some((flux, is_picked)), Some(action)) => {
            desk.selection.swap_payment(view, hero, action, flux, is_picked)
        }
        (Some((flux, is_picked)), None) => desk.selection.spare = Some(flux).filter(|_| !is_picked),
        (None, _) => {}
    }
}

/// Chooses an action that can be used, or puts away the one that is chosen.
pub fn toggle_action(desk: &mut Desk<'_>, unit: &Unit, action: ActionId) {
    if desk.session.takes_orders() && desk.scene.view.check_usable(unit, action).is_ok() {
        if desk.scene.view.is_building(unit, action) {
            let dice = desk.selection.dice_for(&desk.scene.view, unit, action);
            // The first click shows the dice and the Hit Table, and the second pays the step.
            if desk.selection.action == Some(action) {
                desk.requests.push(Request::Command(Command::Build {
                    unit: unit.id,
                    action,
                    dice,
                }));
            }
        }
        desk.selection.choose(Some(action).filter(|_| desk.selection.action != Some(action)));
        desk.selection.inspected = None;
    }
}

fn improvises(desk: &Desk<'_>, unit: &Unit) -> bool {
    desk.scene.view.rules().improvise && desk.scene.view.sheet(unit).is_hero()
}

pub fn toggle_improvising(desk: &mut Desk<'_>, unit: &Unit) {
    if desk.selection.improvising.is_some() {
        desk.selection.choose(None);
    } else if desk.session.takes_orders() && unit.can_act() && improvises(desk, unit) {
        desk.selection.improvise(desk.selection.cursor.unwrap_or(unit.hex));
    }
}

fn improvise_card(ui: &mut Ui, desk: &mut Desk<'_>, unit: &Unit) {
    let outline = desk.selection.improvising.as_ref().map(|_| theme::GOLD);
    let card = widgets::button_card(ui, "Improvise", outline, |ui| {
        ui.multiply_opacity(if unit.can_act() && !unit.flux.is_empty() { 1.0 } else { 0.45 });
        ui.set_height(60.0);
        ui.horizontal(|ui| {
            ui.label(bold("I", 12.0).color(theme::MUTED));
            widgets::one_line(ui, bold("Improvise…", 13.5).color(theme::ACCENT));
        });
        ui.label(muted("shove, topple, talk, items, raw Flux"));
    });
    if card.clicked() {
        toggle_improvising(desk, unit);
    }
}

fn action_card(ui: &mut Ui, desk: &mut Desk<'_>, unit: &Unit, number: u32, id: ActionId) {
    let view = &desk.scene.view;
    let action = &desk.scene.view.content()[id];
    let refusal = view.check_usable(unit, id).err();
    let outline = match desk.attack().map(|attack| attack.strike.action) {
        _ if desk.selection.action == Some(id) => Some(theme::GOLD),
        offered if offered == Some(id) => Some(theme::GOLD.gamma_multiply(0.6)),
        _ => None,
    };
    let card = widgets::button_card(ui, &action.name, outline, |ui| {
        ui.spacing_mut().item_spacing.y = 5.0;
        ui.scope(|ui| {
            ui.multiply_opacity(if refusal.is_some() { 0.45 } else { 1.0 });
            ui.horizontal(|ui| {
                ui.label(bold(number.to_string(), 12.0).color(theme::MUTED));
                widgets::one_line(ui, bold(&action.name, 13.5));
            });
            ui.horizontal(|ui| {
                widgets::price(ui, view.price(unit, id), 19.0);
                if let Some(uses) = view.uses_left(unit, id) {
                    ui.label(muted(format!("{uses} left")));
                }
            });
        });
        let footer = match refusal {
            Some(refusal) if unit.turn.is_some() => muted(refusal.to_string()).color(theme::BAD),
            _ if !action.delays.is_empty() => muted(format!(
                "step {} of {}",
                view.steps_paid(unit, id) + 1,
                action.delays.len() + 1
            )),
            _ => muted(describe::reach(action)),
        };
        ui.add(egui::Label::new(footer).truncate().show_tooltip_when_elided(false));
    });
    if card.on_hover_ui(|ui| action::sheet(ui, view, unit, id)).clicked() {
        toggle_action(desk, unit, id);
    }
}
