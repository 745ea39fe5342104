//! The Hint, Danger and Why buttons over the board, and what each shows.

use bevy_egui::egui::{self, Key, Painter, RichText, ScrollArea, Shape, Stroke, Ui};

use super::Desk;
use crate::{
    app::{
        battle::{
            Request,
            plan::{GmTab, Measure, Template},
            session::{Advice, counsel::Moment},
        },
        scene::{Labels, Viewport, paint_ghost},
        ui::{
            keys, theme,
            widgets::{self, KeyButton, bold, muted},
        },
    },
    battle::Command,
};

/// They go into the row of buttons at the top.
pub fn buttons(ui: &mut Ui, desk: &mut Desk<'_>) {
    let revision = desk.session.revision();
    let takes_orders = desk.session.takes_orders() && !desk.scene.view.is_roaming();
    let has_gm = desk.session.has_gm();
    let is_proposal = desk.session.awaits_gm();
    let knows_foes = desk.session.viewer().is_some() && desk.scene.view.knows_all_stats();
    let questions = &mut desk.selection.questions;
    // A GM sees one proposal after another.
    questions.hint = questions
        .hint
        .filter(|&asked| (asked == revision || is_proposal) && !desk.scene.view.is_roaming())
        .map(|_| revision);
    let mut toggle = |label: &str, key: Key, is_on: bool, is_enabled: bool, about: &str| {
        let button = ui.add_enabled(is_enabled, KeyButton::new(label, key.name()).on(is_on));
        is_on != (button.on_hover_text(about).clicked() || (is_enabled && keys::pressed(ui, key)))
    };
    questions.hint = toggle(
        if is_proposal { "Propose" } else { "Hint" },
        Key::H,
        questions.hint.is_some(),
        takes_orders,
        "What the AI would do next",
    )
    .then_some(revision);
    let about = "Mark all the ground that the foes can hit in their next turn";
    questions.danger = toggle("Danger", Key::T, questions.danger, knows_foes, about);
    questions.why =
        toggle("Why?", Key::W, questions.why.is_some(), true, "Why the AI did what it did")
            .then(|| questions.why.flatten());
    let measure = desk.selection.measure;
    let tab = desk.selection.gm.tab;
    let measures =
        toggle("Ruler", Key::R, measure.is_some(), true, "Distances in metres, and area templates");
    let rules = has_gm && toggle("GM's desk", Key::G, tab.is_some(), true, "Change anything");
    desk.selection.measure = (measures && !(rules && tab.is_none()))
        .then(|| measure.unwrap_or(Measure::new(Template::Ruler, 2)));
    desk.selection.gm.tab =
        (rules && desk.selection.measure.is_none()).then(|| tab.unwrap_or(GmTab::Unit));
}

/// Whether to show that something is being worked out.
pub fn is_busy(ui: &Ui, desk: &Desk<'_>) -> bool {
    is_forecast_slow(ui, desk) || desk.outlook.counsel.is_thinking()
}

/// Most forecasts take a frame or two, and a spinner for those would only flicker.
fn is_forecast_slow(ui: &Ui, desk: &Desk<'_>) -> bool {
    const SECONDS: f32 = 0.15;
    let is_working = desk.outlook.is_working();
    ui.ctx().animate_bool_with_time(
        ui.id().with("forecast"),
        is_working,
        if is_working { SECONDS } else { 0.0 },
    ) == 1.0
}

/// Fills the card with a hint or with reasons, and says whether it did.
pub fn show(ui: &mut Ui, desk: &mut Desk<'_>) -> bool {
    let questions = desk.selection.questions;
    if questions.hint.is_some() {
        ScrollArea::vertical()
            .id_salt("hint")
            .auto_shrink([false, true])
            .show(ui, |ui| hint(ui, desk));
    } else if let Some(asked) = questions.why {
        ScrollArea::vertical()
            .id_salt("why")
            .auto_shrink([false, true])
            .show(ui, |ui| why(ui, desk, asked));
    } else {
        return false;
    }
    true
}

fn hint(ui: &mut Ui, desk: &mut Desk<'_>) {
    let is_proposal = desk.session.awaits_gm();
    ui.label(bold(if is_proposal { "The AI proposes" } else { "Hint" }, 16.0));
    let Some(hint) = desk.outlook.counsel.hint() else {
        let is_held = desk.session.held().is_some();
        return drop(ui.label(muted(if is_held {
            "It waits for the roll."
        } else {
            "Playing the choices out…"
        })));
    };
    let ends_turn = matches!(hint.order.last(), Some(Command::EndTurn { .. }));
    ui.label(match (ends_turn, hint.choices.is_empty()) {
        (true, _) => "Nothing more is worth its risk. Take these places, and end the turn.",
        (false, false) if is_proposal => "It would start with the first step below.",
        (false, false) => "The first of these looks best.",
        (false, true) => "Get on towards the foe.",
    });
    ui.horizontal_wrapped(|ui| {
        let takes_step = ui.add(widgets::primary("Do it")).clicked();
        let takes_turn = is_proposal && ui.button("Accept the turn").clicked();
        desk.requests.extend(
            (takes_step || takes_turn).then(|| Request::Sequence(None, hint.order.clone())),
        );
        desk.requests.extend((takes_turn && !ends_turn).then_some(Request::Delegate));
    });
    if is_proposal {
        ui.label(muted(
            "To change it, play any part by hand. The rest depends on the dice, and may go like \
             this:",
        ));
        for advice in &hint.later {
            ui.label(RichText::new(&advice.words).size(12.0));
        }
        return;
    }
    options(ui, &hint.choices, if ends_turn { usize::MAX } else { 1 });
}

fn why(ui: &mut Ui, desk: &mut Desk<'_>, asked: Option<usize>) {
    ui.label(bold("Why did it do that?", 16.0));
    let choices = desk.session.latest_choices(&desk.scene.view);
    ui.label(muted(if choices.is_empty() {
        "The AI has done nothing yet."
    } else {
        "Pick something from a party's latest turn."
    }));
    let has_several = choices.iter().any(|moment| moment.party != choices[0].party);
    let mut heading = None;
    for Moment { step, party, words } in choices {
        if has_several && heading.as_ref() != Some(&party) {
            ui.label(bold(heading.insert(party).as_str(), 13.0));
        }
        widgets::compact(ui);
        if ui.add(egui::Button::new(words).selected(asked == Some(step)).truncate()).clicked() {
            desk.selection.questions.why = Some(Some(step).filter(|_| asked != Some(step)));
        }
        if let Some(reasons) = desk.outlook.counsel.reasons().filter(|_| asked == Some(step)) {
            let level = reasons.level.name();
            ui.label(muted(format!("What the {level} AI chose, and what else came close:")));
            options(ui, &reasons.choices, 1);
        }
    }
}

/// The first `picked` are marked.
fn options(ui: &mut Ui, choices: &[Advice], picked: usize) {
    for (index, choice) in choices.iter().take(picked.max(6)).enumerate() {
        widgets::card(ui, |ui| {
            let colour = if index < picked { theme::GOLD } else { theme::TEXT };
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.label(RichText::new(&choice.words).size(12.0).color(colour));
            choice.reasons.iter().for_each(|reason| _ = ui.label(muted(reason).size(11.0)));
        });
    }
    ui.label(muted("Numbers are averages. Nothing here gives a secret away.").size(11.0));
}

pub fn overlay(painter: &Painter, labels: &mut Labels, desk: &Desk<'_>, viewport: Viewport) {
    let view = &desk.scene.view;
    let line = |from, to, colour| {
        let from = viewport.hex_on_screen(from);
        let to = viewport.hex_on_screen(to);
        let way = (to - from).normalized() * viewport.zoom;
        if from != to {
            painter.extend(Shape::dashed_line(
                &[from + way * 0.7, to - way * 0.9],
                Stroke::new(2.5, colour),
                8.0,
                4.0,
            ));
            let head = [0.65, 1.0, 1.0]
                .into_iter()
                .zip([0.0, 0.18, -0.18])
                .map(|(back, side)| to - way * back + way.rot90() * side);
            painter.add(Shape::convex_polygon(head.collect(), colour, Stroke::NONE));
        }
    };
    let Some(hint) = desk.outlook.counsel.hint() else { return };
    let is_placing = hint.choices.iter().all(|choice| choice.aim.is_none());
    for choice in hint.choices.iter().take(if is_placing { usize::MAX } else { 1 }) {
        let unit = view.unit(choice.unit);
        let from = choice.from;
        line(unit.hex, from, theme::ACCENT);
        if from != unit.hex {
            paint_ghost(painter, view, unit, from, viewport);
            labels.keep_off(viewport.room(from));
        }
        choice.aim.into_iter().for_each(|aim| line(from, aim, theme::GOLD));
    }
}
