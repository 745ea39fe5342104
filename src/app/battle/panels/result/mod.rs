//! How the battle ended, who did what, and where to go next.

mod stage;

use std::{collections::HashMap, sync::Arc};

use bevy_egui::egui::{
    Align2, Color32, Context, Frame, Id, Key, KeyboardShortcut, Modifiers, ScrollArea, Sense, Ui,
    WidgetInfo, WidgetType, vec2,
};

use super::Desk;
use crate::{
    app::{
        battle::{Request, Session, session::Home},
        ui::{
            art::Art,
            theme,
            widgets::{self, bold, modal, muted},
        },
    },
    battle::{Battle, Outcome, Unit},
    content::{Control, PartyId, UnitId},
    modes,
    sim::{UnitCounts, home_party},
    words::describe,
};

const WIDTH: f32 = 760.0;
const MOST_ON_STAGE: usize = 6;

type Counts = HashMap<UnitId, UnitCounts>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Victory,
    Defeat,
    Draw,
    /// Somebody has won, but the screen isn't one team's.
    Over,
}

/// Only its own buttons close it, since a player may still be pressing the keys of the battle.
pub fn show(ctx: &Context, desk: &mut Desk<'_>, outcome: Outcome) {
    let frame = Frame::new().fill(theme::PANEL).stroke((1.0, theme::LINE)).corner_radius(14.0);
    modal("result").frame(frame).show(ctx, |ui| {
        ui.set_width(WIDTH.min(ctx.content_rect().width()));
        let verdict = report(ui, desk, outcome);
        Frame::new().inner_margin(16).show(ui, |ui| next_steps(ui, desk, verdict));
    });
}

/// They take a walk through the whole battle, so they are kept while the result is on the screen.
fn counts(ui: &Ui, session: &Session) -> Arc<Counts> {
    type Kept = (u64, u64, Arc<Counts>);
    let id = Id::new("counts");
    let pass = ui.ctx().cumulative_pass_nr();
    let revision = session.revision();
    let counts = match ui.data(|data| data.get_temp::<Kept>(id)) {
        Some((shown, counted, counts)) if shown + 1 == pass && counted == revision => counts,
        _ => Arc::new(session.counts()),
    };
    ui.data_mut(|data| data.insert_temp::<Kept>(id, (pass, revision, Arc::clone(&counts))));
    counts
}

fn report(ui: &mut Ui, desk: &Desk<'_>, outcome: Outcome) -> Verdict {
    let view: &Battle = &desk.scene.view;
    let setup = view.setup();
    let mut people = setup
        .party_ids()
        .filter(|&party| desk.session.control(party) == Control::Player)
        .map(|party| setup.party(party).team);
    let own_team = people.next().filter(|&first| people.all(|team| team == first));
    let verdict = match (outcome.winner, own_team) {
        (None, _) => Verdict::Draw,
        (Some(winner), Some(own)) if winner != own => Verdict::Defeat,
        (Some(_), Some(_)) => Verdict::Victory,
        (Some(_), None) => Verdict::Over,
    };
    let counts = counts(ui, desk.session);
    let featured = own_team.or(outcome.winner).unwrap_or(setup.party(home_party(setup)).team);
    let fought = || view.units().iter().filter(|unit| unit.is_on_board() || unit.is_defeated());
    let on_stage: Vec<_> =
        fought().filter(|unit| view.team(unit) == featured).take(MOST_ON_STAGE).collect();
    stage::show(ui, view, &on_stage, &counts, (verdict, outcome));

    let height = (ui.ctx().content_rect().height() - 490.0).max(60.0);
    Frame::new().inner_margin(vec2(16.0, 0.0)).show(ui, |ui| {
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            for party in setup.party_ids() {
                let is_listed = |unit: &&Unit| {
                    unit.party == party && on_stage.iter().all(|other| other.id != unit.id)
                };
                roll(ui, view, party, &fought().filter(is_listed).collect::<Vec<_>>(), &counts);
            }
        });
    });
    verdict
}

fn state(view: &Battle, unit: &Unit) -> String {
    if unit.is_on_board() { describe::health(view, unit).label } else { "gone".to_owned() }
}

/// Those of a party who aren't on the stage.
fn roll(ui: &mut Ui, view: &Battle, party: PartyId, units: &[&Unit], counts: &Counts) {
    if units.is_empty() {
        return;
    }
    ui.horizontal(|ui| {
        widgets::glyph(ui, Art::side(party), 12.0, theme::side(party));
        let name = &view.setup().party(party).name;
        widgets::one_line(ui, bold(name, 12.5).color(theme::side(party)));
    });
    for row in units.chunks(4) {
        widgets::columns(ui, |columns: &mut [Ui; 4]| {
            for (ui, unit) in columns.iter_mut().zip(row) {
                let tint = if unit.is_up() { Color32::WHITE } else { Color32::from_gray(120) };
                let dealt = counts.get(&unit.id).map_or(0, |counts| counts.dealt);
                ui.horizontal(|ui| {
                    widgets::glyph(ui, Art::portrait(view.sheet(unit)), 32.0, tint);
                    ui.vertical(|ui| {
                        ui.spacing_mut().item_spacing.y = 0.0;
                        widgets::one_line(ui, bold(view.name(unit.id), 12.5));
                        let figures = format!("dealt {dealt} · {}", state(view, unit));
                        widgets::one_line(ui, muted(figures));
                    });
                });
            }
        });
    }
}

struct Step {
    label: &'static str,
    shortcut: KeyboardShortcut,
    /// With none, the result is put aside.
    request: Option<Request>,
}

/// The main one is the last.
fn steps(desk: &Desk<'_>, verdict: Verdict) -> Vec<Step> {
    let step = |label, key, request| Step {
        label,
        shortcut: KeyboardShortcut::new(Modifiers::SHIFT, key),
        request,
    };
    let mut steps = vec![step("See the board", Key::B, None)];
    if desk.session.has_gm() {
        steps.push(step("Stay on the map", Key::S, Some(super::gm::ending::roam(desk))));
    }
    if desk.can_undo() {
        let shortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::Z);
        steps.push(Step { label: "Undo", shortcut, request: Some(Request::Undo) });
    }
    steps.push(step("Replay", Key::P, Some(Request::LookBack { from_start: true })));
    steps.push(step(desk.session.home.way_back(), Key::M, Some(Request::Leave)));
    if desk.session.is_tutorial() {
        steps.push(step("On to a real fight", Key::N, Some(Request::Sequel)));
    } else if desk.session.home.allows_rematch() {
        steps.push(step("Rematch", Key::R, Some(Request::Rematch)));
        let goes_on = verdict == Verdict::Victory && desk.session.home == Home::Menu;
        if goes_on && modes::has_sequel(desk.session.terms()) {
            steps.push(step("Next scenario", Key::N, Some(Request::Sequel)));
        }
    }
    steps
}

fn next_steps(ui: &mut Ui, desk: &mut Desk<'_>, verdict: Verdict) {
    let steps = steps(desk, verdict);
    let count = steps.len();
    ui.columns(count, |columns| {
        for (index, (ui, step)) in columns.iter_mut().zip(steps).enumerate() {
            if is_taken(ui, &step, index + 1 == count) {
                desk.selection.result_dismissed |= step.request.is_none();
                desk.requests.extend(step.request);
            }
        }
    });
}

/// The button never has the focus, so Tab and then Space or Enter can't press it.
fn is_taken(ui: &mut Ui, step: &Step, is_main: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 48.0), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, step.label));
    let (fill, ink) =
        if is_main { (theme::ACCENT, theme::BACKDROP) } else { (theme::RAISED, theme::TEXT) };
    let fill = if response.hovered() { fill.lerp_to_gamma(theme::TEXT, 0.12) } else { fill };
    let painter = ui.painter();
    painter.rect_filled(rect, 9.0, fill);
    let write = |below: f32, text: &str, font, colour| {
        painter.text(rect.center() + vec2(0.0, below), Align2::CENTER_CENTER, text, font, colour);
    };
    let key = ui.ctx().format_shortcut(&step.shortcut);
    write(-7.0, step.label, theme::bold(14.0), ink);
    write(11.0, &key, theme::font(10.5), ink.lerp_to_gamma(fill, 0.3));
    response.clicked() || ui.input_mut(|input| input.consume_shortcut(&step.shortcut))
}
