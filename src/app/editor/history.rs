//! Undo and redo, by whole drafts.

use bevy_egui::egui::Id;

use crate::scenario::Draft;

const MOST_STEPS: usize = 500;

pub struct History {
    past: Vec<Draft>,
    present: Draft,
    future: Vec<Draft>,
    /// The drag or the typing that made the latest change, for as long as it goes on.
    gesture: Option<Id>,
}

impl History {
    pub fn new(present: Draft) -> Self {
        Self { past: Vec::new(), present, future: Vec::new(), gesture: None }
    }

    /// Takes note of `draft`, and returns whether it has changed. All the changes of one
    /// `gesture` are one step.
    pub fn follow(&mut self, draft: &Draft, gesture: Option<Id>) -> bool {
        self.gesture.take_if(|open| Some(*open) != gesture);
        if draft.document == self.present.document {
            return false;
        }
        let before = std::mem::replace(&mut self.present, draft.clone());
        if std::mem::replace(&mut self.gesture, gesture).is_none() {
            self.past.push(before);
            self.past.drain(..self.past.len().saturating_sub(MOST_STEPS));
        }
        self.future.clear();
        true
    }

    pub fn can_go(&self, back: bool) -> bool {
        !if back { &self.past } else { &self.future }.is_empty()
    }

    /// Undoes or redoes one step, and returns the draft as it then is.
    pub fn go(&mut self, back: bool) -> Draft {
        let (from, to) = if back {
            (&mut self.past, &mut self.future)
        } else {
            (&mut self.future, &mut self.past)
        };
        to.extend(from.pop().map(|draft| std::mem::replace(&mut self.present, draft)));
        self.gesture = None;
        self.present.clone()
    }
}
