//! Corrections to the input that bevy_egui gives egui.

use std::collections::HashMap;

use bevy::{prelude::*, window::WindowEvent};
use bevy_egui::{EguiInput, EguiPreUpdateSet, egui, input::WindowToEguiContextMap};

/// What one egui context has been told so far.
#[derive(Default)]
struct Told {
    modifiers: Option<egui::Modifiers>,
    has_pointer: bool,
}

pub fn plugin(app: &mut App) {
    let before_egui =
        correct.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass);
    app.add_systems(PreUpdate, before_egui);
}

fn correct(
    mut events: MessageReader<WindowEvent>,
    windows: Res<WindowToEguiContextMap>,
    mut inputs: Query<(Entity, &mut EguiInput)>,
    mut told: Local<HashMap<Entity, Told>>,
) {
    let crossings: Vec<_> = events.read().filter_map(crossing).collect();
    for (context, mut input) in &mut inputs {
        let window = windows.context_to_window.get(&context);
        let latest = crossings.iter().rfind(|crossing| Some(&crossing.0) == window);
        told.entry(context).or_default().correct(&mut input.events, latest.map(|it| it.1));
    }
}

/// The window that `event` puts the pointer in (true) or out of (false).
fn crossing(event: &WindowEvent) -> Option<(Entity, bool)> {
    match event {
        WindowEvent::CursorMoved(moved) => Some((moved.window, true)),
        WindowEvent::CursorLeft(left) => Some((left.window, false)),
        _ => None,
    }
}

impl Told {
    /// `is_inside` is `None` if the pointer has neither moved in the window nor left it.
    fn correct(&mut self, events: &mut Vec<egui::Event>, is_inside: Option<bool>) {
        self.has_pointer = is_inside.unwrap_or(self.has_pointer);
        let has_touch = events.iter().any(|event| matches!(event, egui::Event::Touch { .. }));
        events.retain(|event| match *event {
            // What a finger has tapped stays pointed at, so that its preview can be read.
            egui::Event::PointerGone => !has_touch,
            // They are reported on every frame, which egui would repaint for.
            egui::Event::ModifiersChanged(now) => self.modifiers.replace(now) != Some(now),
            // A pinch is sent to every window.
            egui::Event::Zoom(_) => self.has_pointer,
            _ => true,
        });
        // That the pointer has left is never reported, so its last hover would stay.
        events.extend((is_inside == Some(false)).then_some(egui::Event::PointerGone));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_hears_when_the_pointer_leaves_and_of_a_pinch_only_while_it_has_the_pointer() {
        let pinch = egui::Event::Zoom(2.0);
        let mut told = Told::default();
        let heard = [None, Some(true), None, Some(false)].map(|is_inside| {
            let mut events = vec![pinch.clone()];
            told.correct(&mut events, is_inside);
            events.pop()
        });
        assert_eq!(heard, [None, Some(pinch.clone()), Some(pinch), Some(egui::Event::PointerGone)]);
    }
}
