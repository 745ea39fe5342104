//! Clicking through a panel in a test, by its labels.

use bevy_egui::egui::{Event, Modifiers, PointerButton, Pos2, Shape, accesskit::Role};
use egui_kittest::{Harness, kittest::Queryable};

use crate::testing::code_name_in;

/// Fails if the latest frame has painted a name out of the code or a file.
#[track_caller]
pub fn assert_no_code_names<State>(harness: &Harness<'_, State>) {
    for clipped in &harness.output().shapes {
        if let Shape::Text(text) = &clipped.shape {
            assert_eq!(code_name_in(text.galley.text()), None, "in {:?}", text.galley.text());
        }
    }
}

pub trait Clicks {
    fn press(&mut self, label: &str) -> &mut Self;
    fn type_into(&mut self, field: Pos2, text: &str) -> &mut Self;
    fn says(&self, words: &str) -> bool;

    #[track_caller]
    fn expect(&mut self, words: &str) -> &mut Self {
        assert!(self.says(words), "nothing says {words:?}");
        self
    }
}

impl<State> Clicks for Harness<'_, State> {
    #[track_caller]
    fn press(&mut self, label: &str) -> &mut Self {
        let button = self.query_all_by_role_and_label(Role::Button, label).last();
        button.unwrap_or_else(|| self.get_by_label(label)).click_accesskit();
        self.run_steps(6);
        assert_no_code_names(self);
        self
    }

    fn type_into(&mut self, pos: Pos2, text: &str) -> &mut Self {
        self.hover_at(pos);
        for pressed in [true, false] {
            self.event(Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed,
                modifiers: Modifiers::NONE,
            });
        }
        self.run_steps(3);
        self.event(Event::Text(text.to_owned()));
        self.run_steps(4);
        self
    }

    fn says(&self, words: &str) -> bool {
        self.query_all_by_label_contains(words).next().is_some()
    }
}
