//! Volume and mute on the screen.

use bevy_egui::egui::{
    Button, Context, Event, Key, Response, Shape, Slider, Stroke, Ui, Vec2, WidgetInfo, WidgetType,
    vec2,
};

use crate::app::ui::{notices::Notices, settings::Settings, theme};

const MUTE_KEY: Key = Key::M;

/// For the settings' form.
pub fn form(ui: &mut Ui, settings: &mut Settings) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().slider_width = 70.0;
        ui.visuals_mut().selection.bg_fill = theme::ACCENT;
        let volumes = [
            ("Effects", &mut settings.effects_volume),
            ("Ambience", &mut settings.ambience_volume),
        ];
        for (name, volume) in volumes {
            let label = ui.label(name);
            let slider = Slider::new(volume, 0..=100).suffix("%").trailing_fill(true);
            ui.add_enabled(!settings.muted, slider.step_by(5.0)).labelled_by(label.id);
            ui.add_space(10.0);
        }
        ui.checkbox(&mut settings.muted, "Mute").on_hover_text("The M key does it too.");
    });
}

/// A loudspeaker, which is crossed out while `is_muted`. A click on it is to turn that round.
pub fn mute_button(ui: &mut Ui, is_muted: bool) -> Response {
    let response = ui.add(Button::new("").frame_when_inactive(false).min_size(Vec2::splat(26.0)));
    let name = if is_muted { "Unmute" } else { "Mute" };
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name));
    let colour = if is_muted { theme::BAD } else { theme::TEXT };
    let points = |offsets: &[(f32, f32)]| {
        offsets.iter().map(|&(x, y)| response.rect.center() + vec2(x, y)).collect()
    };
    let solid = |offsets| Shape::convex_polygon(points(offsets), colour, Stroke::NONE);
    let line = |offsets| Shape::line(points(offsets), (1.4, colour));
    let marks: [&[_]; 2] = match is_muted {
        true => [&[(2.5, -3.0), (8.5, 3.0)], &[(2.5, 3.0), (8.5, -3.0)]],
        false => [
            &[(2.5, -3.0), (3.7, -1.0), (3.7, 1.0), (2.5, 3.0)],
            &[(5.0, -5.5), (7.3, -2.0), (7.3, 2.0), (5.0, 5.5)],
        ],
    };
    ui.painter().add(solid(&[(-8.0, -2.5), (-4.0, -2.5), (-4.0, 2.5), (-8.0, 2.5)]));
    ui.painter().add(solid(&[(-5.0, -2.5), (0.0, -6.5), (0.0, 6.5), (-5.0, 2.5)]));
    ui.painter().extend(marks.map(line));
    response.on_hover_text(format!("{name} (M)"))
}

/// The key works on every screen, and over dialogs too.
pub fn mute_by_key(ctx: &Context, is_muted: bool, notices: &mut Notices) -> bool {
    let is_press = |event: &Event| {
        matches!(event, Event::Key { key: MUTE_KEY, pressed: true, repeat: false, modifiers, .. }
            if modifiers.is_none())
    };
    let is_pressed =
        !ctx.text_edit_focused() && ctx.input(|input| input.events.iter().any(is_press));
    if is_pressed {
        let news = if is_muted { "Sound is on." } else { "Sound is off. M turns it on again." };
        notices.tell(news.to_owned());
        ctx.request_repaint();
    }
    is_pressed
}
