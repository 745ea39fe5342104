//! A replay's timeline and buttons. They fill the tray.

use bevy_egui::egui::{
    self, Align2, Key, Modifiers, Rect, Sense, Ui, WidgetInfo, WidgetType, pos2, vec2,
};

use super::{Desk, dialogs, hint};
use crate::{
    app::{
        battle::{
            Request,
            session::{Timeline, Viewing},
        },
        ui::{
            theme,
            widgets::{self, muted},
        },
    },
    battle::Battle,
};

pub fn show(ui: &mut Ui, desk: &mut Desk<'_>, viewing: Viewing) {
    let session = desk.session;
    let steps = session.timeline();
    let now = steps.now;
    let last = steps.turns.len();
    let rounds = &steps.rounds;
    let mut leap = timeline(ui, &desk.scene.view, &steps);
    let takes_keys = !dialogs::is_open(desk);
    let control = |ui: &mut Ui, label: &str, key: Key, is_enabled: bool| {
        let button =
            ui.add_enabled(is_enabled, egui::Button::new(label).min_size(vec2(58.0, 30.0)));
        let is_keyed = takes_keys && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        button.on_hover_text(key.symbol_or_name()).clicked() || (is_enabled && is_keyed)
    };
    let mut wanted = viewing;
    ui.horizontal(|ui| {
        if control(ui, "Round back", Key::PageUp, now > 0) {
            leap = Some(rounds.iter().map(|round| round.0).rfind(|&step| step < now).unwrap_or(0));
        }
        if control(ui, "Step back", Key::Comma, now > 0) {
            leap = Some(now - 1);
            wanted.is_running = false;
        }
        if control(ui, if viewing.is_running { "Pause" } else { "Play" }, Key::Space, last > 0) {
            wanted.is_running = !viewing.is_running;
            leap = leap.or((now == last && wanted.is_running).then_some(0));
        }
        if control(ui, "Step on", Key::Period, now < last) {
            wanted.is_running = false;
            desk.requests.extend([Request::LeapTo(now), Request::WatchNext]);
        }
        if control(ui, "Round on", Key::PageDown, now < last) {
            leap =
                Some(rounds.iter().map(|round| round.0).find(|&step| step > now).unwrap_or(last));
        }
        ui.label(muted(format!("Step {now} of {last}")));
        ui.add_space(12.0);
        let take_over = ui.add_enabled(
            desk.scene.view.outcome().is_none() && !desk.session.home.is_strict(),
            widgets::primary("Play on from here"),
        );
        if take_over.on_hover_text("As a new battle. This one stays as it is.").clicked() {
            desk.requests.push(Request::Branch);
        }
        if viewing.home.is_some() && ui.button("Back to the battle").clicked() {
            desk.requests.push(Request::View(None));
        }
        // Looking back on a fight that is still on must not give its secrets away.
        if viewing.home.is_none() && session.has_person() && !session.has_gm() {
            ui.checkbox(&mut wanted.sees_all, "Show what was hidden");
        }
        widgets::one_line(ui, muted(hint::hint(desk)));
    });
    desk.requests.extend((wanted != viewing).then_some(Request::View(Some(wanted))));
    desk.requests.extend(leap.map(Request::LeapTo));
}

/// Returns the step that is pointed at while the button is down, if it is another.
fn timeline(ui: &mut Ui, battle: &Battle, steps: &Timeline) -> Option<usize> {
    let last = steps.turns.len().max(1);
    let (area, response) = ui
        .allocate_exact_size(vec2(ui.available_width().max(0.0), 52.0), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Slider, true, "Timeline"));
    let bar =
        Rect::from_x_y_ranges(area.x_range().shrink(8.0), area.top() + 22.0..=area.top() + 34.0);
    let x_of = |step: usize| bar.left() + bar.width() * step as f32 / last as f32;
    let painter = ui.painter();
    let mut labelled = f32::MIN;
    for &step in &steps.falls {
        let below = pos2(x_of(step), bar.bottom() + 1.0);
        painter.text(below, Align2::CENTER_TOP, "×", theme::bold(14.0), theme::BAD);
    }
    for (index, party) in steps.turns.iter().enumerate() {
        let colour = party.map_or(theme::LINE, theme::side).gamma_multiply(if index < steps.now {
            1.0
        } else {
            0.3
        });
        painter.rect_filled(
            Rect::from_x_y_ranges(x_of(index)..=x_of(index + 1), bar.y_range()),
            0.0,
            colour,
        );
    }
    for &(step, round) in &steps.rounds {
        let x = x_of(step - 1);
        painter.vline(x, bar.top() - 16.0..=bar.bottom(), (1.0, theme::MUTED));
        if x > labelled {
            labelled = painter
                .text(
                    pos2(x + 4.0, bar.top() - 3.0),
                    Align2::LEFT_BOTTOM,
                    format!("R{round}"),
                    theme::font(11.0),
                    theme::MUTED,
                )
                .right();
        }
    }
    painter.circle(pos2(x_of(steps.now), bar.center().y), 8.0, theme::TEXT, (2.0, theme::BACKDROP));
    let steps_to = |x: f32| ((x - bar.left()) / bar.width()).clamp(0.0, 1.0) * last as f32;
    let pointed = response.hover_pos().and_then(|at| *steps.turns.get(steps_to(at.x) as usize)?);
    if let Some(party) = pointed.and_then(|party| battle.setup().parties.get(party.index())) {
        response.clone().on_hover_text_at_pointer(format!("A turn of {}", party.name));
    }
    let step = steps_to(response.interact_pointer_pos()?.x).round() as usize;
    (step != steps.now).then_some(step)
}
