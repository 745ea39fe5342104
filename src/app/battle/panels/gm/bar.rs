//! The GM's quick words, in a strip that is always there, and the controls of free play.

use bevy_egui::egui::{Align, Id, Key, Layout, Rect, TextEdit, Ui, vec2};

use super::{give, is_possible};
use crate::{
    app::{
        battle::{Request, panels::Desk, plan::GmTab},
        ui::{
            keys, theme,
            widgets::{self, KeyButton, muted},
        },
    },
    battle::{Command, Decree, Rest},
    dice::DiceExpr,
    words::{describe, short},
};

pub fn show(ui: &mut Ui, desk: &mut Desk<'_>, room: Rect) {
    widgets::pane_at(ui, Id::new("gm bar"), room);
    let inside = room.shrink2(vec2(6.0, 3.0));
    let row = &mut widgets::ui_at(ui, "quick words", inside, Layout::left_to_right(Align::Center));
    widgets::compact(row);
    row.add_enabled_ui(desk.session.takes_orders(), |ui| quick_words(ui, desk));
    if desk.scene.view.is_roaming() {
        let rest = inside.with_min_x(row.min_rect().right());
        let row = &mut widgets::ui_at(ui, "free play", rest, Layout::right_to_left(Align::Center));
        widgets::compact(row);
        row.add_enabled_ui(desk.session.takes_orders(), |ui| free_play(ui, desk));
    }
}

fn quick_words(ui: &mut Ui, desk: &mut Desk<'_>) {
    let is_keyed = |ui: &Ui, key| ui.is_enabled() && keys::pressed(ui, key);
    let ping = ui.add(KeyButton::new("Ping", "Q").on(desk.selection.gm.is_pinging));
    let about = "Point at a hex on the players' screen: press Q over it, or click here and then it";
    desk.selection.gm.is_pinging ^= ping.on_hover_text(about).clicked();
    if let Some(at) = desk.selection.hovered.filter(|_| is_keyed(ui, Key::Q)) {
        give(desk, Decree::Ping { at });
    }

    let is_held = desk.scene.view.gm().holds_next_roll;
    let fudge = ui.add(KeyButton::new("Fudge the next roll", "U").on(is_held));
    let about = "The next roll but a Focus waits for you, whoever makes it";
    if fudge.on_hover_text(about).clicked() || is_keyed(ui, Key::U) {
        give(desk, Decree::HoldNextRoll(!is_held));
    }

    let is_open =
        desk.selection.gm.tab == Some(GmTab::Check) && desk.selection.gm.checked.is_some();
    let check = ui.add(KeyButton::new("Party check", "Y").on(is_open));
    if check.on_hover_text("A check for each member of a party").clicked() || is_keyed(ui, Key::Y) {
        desk.selection.gm.tab = (!is_open).then_some(GmTab::Check);
        desk.selection.gm.checked = Some(super::players_party(desk));
        desk.selection.measure = None;
    }
    ui.separator();
    free_roll(ui, desk);
}

fn free_roll(ui: &mut Ui, desk: &mut Desk<'_>) {
    let typed = TextEdit::singleline(&mut desk.selection.gm.dice).desired_width(64.0);
    let field = ui.add(typed.char_limit(60).margin(vec2(6.0, 3.0)));
    ui.ctx().accesskit_node_builder(field.id, |node| node.set_label("Dice to roll"));
    let dice = desk.selection.gm.dice.parse::<DiceExpr>();
    let mut is_entered = widgets::is_entered(ui, &field);
    for (label, is_secret) in [("Roll", false), ("Roll in secret", true)] {
        let decree = dice.clone().ok().map(|dice| Decree::Roll { dice, is_secret });
        let decree = decree.filter(|decree| is_possible(desk, decree));
        let button = ui.add_enabled(decree.is_some(), KeyButton::new(label, ""));
        if let Some(decree) = decree.filter(|_| button.clicked() || std::mem::take(&mut is_entered))
        {
            give(desk, decree);
        }
    }
    if let Err(fault) = dice {
        ui.label(muted(short(&describe::sentence(fault.cause), 44)).color(theme::BAD))
            .on_hover_text(fault.to_string());
    }
}

/// From the right.
fn free_play(ui: &mut Ui, desk: &mut Desk<'_>) {
    let view = &desk.scene.view;
    let result = view.gm().result;
    if let Some(result) = result
        && ui.add(KeyButton::new("Finish", "").primary()).on_hover_text("To the result").clicked()
    {
        give(desk, Decree::End { winner: result.winner });
    }
    let fight = KeyButton::new("Roll initiative", "");
    if ui.add(if result.is_none() { fight.primary() } else { fight }).clicked() {
        desk.requests.push(Request::Command(Command::RollInitiative));
    }
    for (label, rest, about) in [
        ("Long rest", Rest::Long, "All HP, limited uses and Hero Points come back"),
        ("Short rest", Rest::Short, "Half of each one's HP come back, and statuses end"),
    ] {
        if ui.add(KeyButton::new(label, "")).on_hover_text(about).clicked() {
            give(desk, Decree::Rest(rest));
        }
    }
    let name = |party| short(&view.setup().party(party).name, 14);
    let Some(acting) = view.active_party() else { return };
    ui.menu_button(format!("Free play: {}", name(acting)), |ui| {
        for party in view.setup().party_ids().filter(|&party| party != acting) {
            super::button(ui, desk, &format!("Over to {}", name(party)), Decree::Roam { party });
        }
    });
}
