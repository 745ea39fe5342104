//! Running the table: the players' screen, whose dice are real, the timer, notes and the end.

use bevy_egui::egui::{Button, ScrollArea, Ui, WidgetInfo, WidgetType};

use super::{button, give};
use crate::{
    app::{
        battle::{Request, panels::Desk, session::Clock},
        ui::{
            theme,
            widgets::{self, footer, muted},
        },
    },
    battle::{Command, Decree},
    record::DiceMode,
    words::describe,
};

const DICE_MODES: [(DiceMode, &str, &str); 3] = [
    (DiceMode::Real, "Real", "Each roll is typed in from the table."),
    (DiceMode::Held, "Hold", "Each roll waits for you to let it stand or fudge it."),
    (DiceMode::Seeded, "Auto", "Fluxhex rolls."),
];

pub fn show(ui: &mut Ui, desk: &mut Desk<'_>) {
    let view = &desk.scene.view;
    ui.horizontal_wrapped(|ui| {
        desk.requests.extend(
            ui.add(widgets::primary("Player view"))
                .on_hover_text("A second window, for a screen on the table")
                .clicked()
                .then_some(Request::OpenPlayerView),
        );
        desk.requests.extend(
            ui.button("Export for players")
                .on_hover_text("A replay that any browser opens, with no secrets in it")
                .clicked()
                .then_some(Request::ExportForPlayers),
        );
    });
    let mut shows_foe_hp = desk.session.shows_foe_hp();
    let about = "Otherwise their screen, their log and their export say only how hurt a foe is.";
    if ui.checkbox(&mut shows_foe_hp, "Show players the foes' HP").on_hover_text(about).changed() {
        desk.requests.push(Request::ShowFoeHp(shows_foe_hp));
    }
    widgets::heading(ui, "Dice");
    widgets::card(ui, |ui| {
        dice_modes(ui, desk);
        secrecy(ui, desk);
    });
    widgets::heading(ui, "Turn timer");
    widgets::card(ui, |ui| timer(ui, desk));
    widgets::heading(ui, "Notes");
    if !view.setup().notes.is_empty() {
        ui.label(muted(&view.setup().notes));
    }
    let field =
        widgets::field(ui, &mut desk.selection.gm.remark, "A note for your log, then Enter");
    let remark = desk.selection.gm.remark.trim().to_owned();
    if widgets::is_entered(ui, &field) && !remark.is_empty() && give(desk, Decree::Remark(remark)) {
        desk.selection.gm.remark.clear();
    }
    ui.menu_button("End the battle", |ui| {
        for team in view.setup().teams() {
            button(
                ui,
                desk,
                &format!("Victory for {}", describe::team(view, team)),
                Decree::End { winner: Some(team) },
            );
        }
        button(ui, desk, "A draw", Decree::End { winner: None });
    });
}

/// It takes the hand's place, since initiative may be rolled with real dice too.
pub fn before_initiative(ui: &mut Ui, answers: &mut Ui, desk: &mut Desk<'_>) {
    widgets::columns(ui, |[about, modes]| {
        about.set_max_width(about.available_width() - 16.0);
        about.label(widgets::bold("Before initiative", 16.0).color(theme::GOLD));
        about.label(muted(
            "Choose whose dice are real, and whose rolls wait for you. The GM's desk changes this \
             at any time.",
        ));
        widgets::compact(modes);
        ScrollArea::vertical().show(modes, |ui| dice_modes(ui, desk));
    });
    let explore = |ui: &mut Ui| {
        let about = "The party can move, search, roll and rest until you call for initiative";
        if ui.button("Explore first").on_hover_text(about).clicked() {
            desk.requests.push(super::ending::roam(desk));
        }
        desk.requests.extend(ui.button("Player view").clicked().then_some(Request::OpenPlayerView));
    };
    if footer(answers, "Roll initiative", explore) {
        desk.requests.push(Request::Command(Command::RollInitiative));
    }
}

fn secrecy(ui: &mut Ui, desk: &mut Desk<'_>) {
    let mut hides_all = desk.session.hides_all();
    if ui.checkbox(&mut hides_all, "Hide the players' rolls too").changed() {
        desk.requests.push(Request::HideAll(hides_all));
    }
}

fn dice_modes(ui: &mut Ui, desk: &mut Desk<'_>) {
    let setup = desk.scene.view.setup();
    for (party, &now) in setup.party_ids().zip(desk.session.dice_modes()) {
        let name = &setup.party(party).name;
        widgets::split_row(
            ui,
            |ui| _ = widgets::one_line(ui, name.into()),
            |ui| {
                for (mode, label, about) in DICE_MODES {
                    let choice = ui.selectable_label(mode == now, label).on_hover_text(about);
                    choice.widget_info(|| {
                        WidgetInfo::selected(
                            WidgetType::Button,
                            true,
                            mode == now,
                            format!("{name}: {label}"),
                        )
                    });
                    desk.requests
                        .extend(choice.clicked().then_some(Request::SetDiceMode(party, mode)));
                }
            },
        );
    }
}

fn timer(ui: &mut Ui, desk: &mut Desk<'_>) {
    const USUAL_SECONDS: u32 = 60;
    let before = desk.session.clock;
    let mut clock = before;
    let mut seconds = before.seconds;
    if seconds > 0 && widgets::number_row(ui, "Seconds a turn", &mut seconds, 1..=86_400) {
        clock = Clock::new(seconds);
    }
    ui.horizontal_wrapped(|ui| {
        if ui.button(if seconds == 0 { "Start" } else { "Stop" }).clicked() {
            clock = Clock::new(if seconds == 0 { USUAL_SECONDS } else { 0 });
        }
        clock.is_paused ^=
            ui.add_enabled(seconds > 0, Button::new("Pause").selected(clock.is_paused)).clicked();
        if ui
            .add_enabled(desk.session.awaits_person(), Button::new("Time is up"))
            .on_hover_text("Ends this turn now")
            .clicked()
        {
            clock = clock.forced();
        }
    });
    desk.requests.extend((clock != before).then_some(Request::SetClock(clock)));
}
