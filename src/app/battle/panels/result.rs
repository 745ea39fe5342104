//! How the battle ended.

use std::collections::HashMap;

use bevy_egui::egui::{Id, Ui};

use super::Desk;
use crate::{
    app::{
        battle::{Request, Session, session::Home},
        ui::{
            theme,
            widgets::{self, bold, footer, muted, scrolling},
        },
    },
    battle::Outcome,
    content::{Control, UnitId},
    words::describe,
};

/// It takes a walk through the whole battle, so it is kept for as long as the result stays
/// on the screen.
fn dealt(ui: &Ui, session: &Session) -> HashMap<UnitId, u64> {
    type Kept = (u64, u64, HashMap<UnitId, u64>);
    let id = Id::new("dealt");
    let pass = ui.ctx().cumulative_pass_nr();
    let revision = session.revision();
    let dealt = match ui.data(|data| data.get_temp::<Kept>(id)) {
        Some((shown, counted, dealt)) if shown + 1 == pass && counted == revision => dealt,
        _ => session.dealt(),
    };
    ui.data_mut(|data| data.insert_temp::<Kept>(id, (pass, revision, dealt.clone())));
    dealt
}

pub fn show(ui: &mut Ui, desk: &mut Desk<'_>, outcome: Outcome) {
    let view = &desk.scene.view;
    let setup = desk.scene.view.setup();
    let mut people = setup
        .party_ids()
        .filter(|&party| desk.session.control(party) == Control::Player)
        .map(|party| setup.party(party).team);
    let own_team = people.next().filter(|&first| people.all(|team| team == first));
    let (title, colour) = match (outcome.winner, own_team) {
        (None, _) => ("Draw", theme::TEXT),
        (Some(winner), Some(own)) if winner != own => ("Defeat", theme::BAD),
        (Some(_), Some(_)) => ("Victory", theme::GOLD),
        (Some(_), None) => ("The battle is over", theme::GOLD),
    };
    ui.set_width(520.0);
    ui.vertical_centered(|ui| {
        ui.label(bold(title, 34.0).color(colour));
        ui.label(describe::outcome(view, outcome) + ".");
    });
    let dealt = dealt(ui, desk.session);
    scrolling(ui, |ui| {
        for party in setup.party_ids() {
            widgets::card(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                widgets::one_line(
                    ui,
                    bold(&setup.party(party).name, 13.0).color(theme::side(party)),
                );
                for unit in
                    view.members(party).filter(|unit| unit.is_on_board() || unit.is_defeated())
                {
                    let state = if unit.is_on_board() {
                        describe::health(view, unit).label
                    } else {
                        "gone".to_owned()
                    };
                    let figures =
                        muted(format!("dealt {} · {state}", dealt.get(&unit.id).unwrap_or(&0)));
                    widgets::split_row(
                        ui,
                        |ui| _ = widgets::one_line(ui, view.name(unit.id).into_owned().into()),
                        |ui| _ = ui.label(figures),
                    );
                }
            });
        }
    });
    // A gauntlet's fight counts once.
    let counts_once = desk.session.home == Home::Gauntlet;
    let is_tutorial = desk.session.is_tutorial();
    let way_back = desk.session.home.way_back();
    let main = if counts_once {
        way_back
    } else if is_tutorial {
        "On to a real fight"
    } else {
        "Rematch"
    };
    let is_chosen = footer(ui, main, |ui| {
        if !counts_once && ui.button(way_back).clicked() {
            desk.requests.push(Request::Leave);
        }
        if ui.button("Replay").clicked() {
            desk.requests.push(Request::LookBack { from_start: true });
        }
        if desk.can_undo() && ui.button("Undo").clicked() {
            desk.requests.push(Request::Undo);
        }
        desk.selection.result_dismissed |= ui.button("See the board").clicked();
    });
    if is_chosen {
        desk.requests.push(if counts_once {
            Request::Leave
        } else if is_tutorial {
            Request::Sequel
        } else {
            Request::Rematch
        });
    }
}
