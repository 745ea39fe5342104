//! The cards in the tray: the selected unit's actions, and then what it could improvise.

use bevy_egui::egui::{
    Align, Align2, Color32, Id, Layout, Rect, Response, ScrollArea, Ui, Vec2, vec2,
};

use super::{Desk, improvise};
use crate::{
    app::{
        battle::{Request, plan::Attack},
        ui::{keys::DIGITS, theme, widgets},
    },
    battle::{Battle, Command, Unit},
    content::{Action, ActionId, Content},
    words::describe,
};

pub const BETWEEN: f32 = 5.0;
const NARROWEST: f32 = 108.0;
const WIDEST: f32 = 168.0;
/// The share of the tray that is kept for deeds, so that no action's card moves when they change.
const FOR_DEEDS: f32 = 0.485;

/// The action that is chosen, and the attack that a click would make.
type Lit<'a> = (Option<ActionId>, Option<&'a Attack>);

/// A row of action cards as it was shown.
pub struct Shelf {
    rect: Rect,
    clicked: Option<ActionId>,
    focused: Option<ActionId>,
    hovered: Option<ActionId>,
}

/// Returns the action whose card is pointed at.
pub fn show(ui: &mut Ui, desk: &mut Desk<'_>, unit: &Unit, room: Rect) -> Option<ActionId> {
    let improvises = improvises(desk, unit);
    let width = if improvises { room.width() * (1.0 - FOR_DEEDS) } else { room.width() };
    let lit = (desk.selection.action, desk.attack());
    let shelf = actions(ui, &desk.scene.view, unit, lit, room.with_max_x(room.left() + width));
    shelf.clicked.into_iter().for_each(|action| toggle_action(desk, unit, action));
    if improvises {
        improvise::cards(ui, desk, unit, room.with_min_x(shelf.rect.right() + 2.0 * BETWEEN));
    }
    // A pointer that rests while the arrows are used doesn't count.
    shelf.focused.or(shelf.hovered.filter(|_| desk.selection.cursor.is_none()))
}

/// The cards of `unit`'s actions.
pub fn actions(ui: &mut Ui, view: &Battle, unit: &Unit, lit: Lit<'_>, room: Rect) -> Shelf {
    let actions = view.actions(unit);
    let width = room.width();
    let rows = if (NARROWEST + BETWEEN) * actions.len() as f32 > width + BETWEEN { 2 } else { 1 };
    let columns = actions.len().div_ceil(rows);
    let pitch = vec2(
        ((width + BETWEEN) / columns.max(1) as f32).clamp(NARROWEST + BETWEEN, WIDEST).floor(),
        (room.height() + BETWEEN) / rows as f32,
    );
    let all = vec2((pitch.x * columns as f32 - BETWEEN).max(0.0), room.height());
    let shelf = room.with_max_x(room.left() + all.x.min(width));
    let mut scroller = widgets::ui_at(ui, "actions", shelf, Layout::top_down(Align::Min));
    scroller.style_mut().always_scroll_the_only_direction = true;
    let mut shelf = Shelf { rect: shelf, clicked: None, focused: None, hovered: None };
    ScrollArea::horizontal().show(&mut scroller, |ui| {
        let (_, all) = ui.allocate_space(all);
        for (index, &id) in actions.iter().enumerate() {
            let place = vec2((index % columns) as f32, (index / columns) as f32) * pitch;
            let rect = Rect::from_min_size(all.min + place, pitch - Vec2::splat(BETWEEN));
            let card = action_card(ui, (view, unit), lit, (index, id), rect);
            shelf.clicked = shelf.clicked.or(card.clicked().then_some(id));
            shelf.focused = shelf.focused.or(card.has_focus().then_some(id));
            shelf.hovered = shelf.hovered.or(card.hovered().then_some(id));
        }
    });
    shelf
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

/// An enemy does on a GM's terms.
pub fn improvises(desk: &Desk<'_>, unit: &Unit) -> bool {
    let view = &desk.scene.view;
    view.rules().improvise && (view.sheet(unit).is_hero() || desk.session.has_gm())
}

pub fn toggle_improvising(desk: &mut Desk<'_>, unit: &Unit) {
    if desk.selection.improvising.is_some() {
        desk.selection.choose(None);
    } else if desk.session.takes_orders() && unit.can_act() && improvises(desk, unit) {
        desk.selection.improvise(desk.selection.cursor.unwrap_or(unit.hex));
    }
}

/// A card's key and name along the top of `inside`. Returns what is left below them.
pub fn card_title(ui: &Ui, inside: Rect, key: &str, name: &str, colour: Color32) -> Rect {
    let mut row = inside.with_max_y(inside.top() + 15.0);
    if !key.is_empty() {
        let cap = widgets::paint_key(ui.painter(), row.left_center(), key, theme::MUTED);
        row = row.with_min_x(cap.right() + 4.0);
    }
    // A long name gets smaller type before it is cut short.
    let is_long = name.chars().count() as f32 * 6.4 > row.width();
    let font = theme::bold(if is_long { 10.5 } else { 12.0 });
    widgets::write(ui, row, Align2::LEFT_CENTER, name, font, colour);
    inside.with_min_y(row.bottom())
}

/// What its first row that does anything does.
fn gist(content: &Content, action: &Action) -> String {
    let first = action.hit_table.iter().find(|row| !row.effects.is_empty());
    first.map(|row| describe::sentence(&describe::row(content, row))).unwrap_or_default()
}

fn action_card(
    ui: &Ui,
    (view, unit): (&Battle, &Unit),
    (chosen, attack): Lit<'_>,
    (index, id): (usize, ActionId),
    rect: Rect,
) -> Response {
    let action = &view.content()[id];
    let refusal = view.check_usable(unit, id).err();
    let is_chosen = chosen == Some(id);
    let is_offered = attack.is_some_and(|attack| attack.strike.action == id);
    let rim = if is_chosen || is_offered { theme::GOLD } else { theme::LINE };
    let fill = if refusal.is_some() { theme::PANEL } else { theme::CARD };
    let button =
        widgets::tile(ui, Id::new(("action", index)), rect, &action.name, (fill, rim), is_chosen);
    if button.gained_focus() {
        button.scroll_to_me(None);
    }

    let is_slim = rect.height() < 60.0;
    let key = DIGITS.get(index).map_or("", |key| key.name());
    let ink = if refusal.is_some() { theme::MUTED } else { theme::TEXT };
    let inside = rect.shrink2(vec2(7.0, if is_slim { 3.0 } else { 6.0 }));
    let below = card_title(ui, inside, key, &action.name, ink);
    let price = if is_slim { below } else { below.with_max_y(below.top() + 18.0) };
    let price = price.with_min_y(price.top() + if is_slim { 1.0 } else { 3.0 });
    let beside = price.with_min_x(widgets::price_at(ui, price, view.price(unit, id)) + 3.0);
    let note = |room: Rect, anchor, words: String, colour| {
        widgets::write(ui, room, anchor, words, theme::font(11.0), colour);
    };
    let (state, colour) = match refusal {
        Some(refusal) if unit.turn.is_some() => (refusal.to_string(), theme::BAD),
        _ if !action.delays.is_empty() => {
            let step = view.steps_paid(unit, id) + 1;
            (format!("step {step} of {}", action.delays.len() + 1), theme::GOLD)
        }
        _ => (describe::reach(action), theme::MUTED),
    };
    if is_slim {
        note(beside, Align2::LEFT_CENTER, state, colour);
    } else {
        if let Some(uses) = view.uses_left(unit, id) {
            note(beside, Align2::RIGHT_CENTER, format!("{uses} left"), theme::MUTED);
        }
        let words = below.with_min_y(price.bottom() + 2.0);
        let (upper, lower) = words.split_top_bottom_at_fraction(0.5);
        note(upper, Align2::LEFT_CENTER, gist(view.content(), action), ink);
        note(lower, Align2::LEFT_CENTER, state, colour);
    }
    button
}
