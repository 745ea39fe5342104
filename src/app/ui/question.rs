//! Asking before something is saved over another of its name.

use bevy_egui::egui::{Label, ScrollArea, Ui};

use super::widgets::{self, bold, footer, muted};
use crate::{
    scenario::edit::{Clash, OnClash},
    words::{describe, names},
};

const MOST_NAMED: usize = 5;

#[derive(Debug, PartialEq, Eq)]
pub struct Question {
    title: &'static str,
    /// Each thing that would be replaced, with a line for each way in which it would change.
    cards: Vec<(String, Vec<String>)>,
    reaches_others: bool,
}

pub enum Reply {
    Open,
    Cancelled,
    Chosen(OnClash),
}

/// The first few of `names`.
pub fn some_of(names: &[String]) -> String {
    let first = names[..names.len().min(MOST_NAMED)].join(", ");
    match names.len().saturating_sub(MOST_NAMED) {
        0 => first,
        more => format!("{first} and {more} more"),
    }
}

/// A difference begins with the key of what differs, after the name of whose it is if need be.
fn in_words(line: &str) -> String {
    let Some((start, values)) = line.split_once(": from ") else { return line.to_owned() };
    let (whose, key) = start.split_at(start.rfind(' ').map_or(0, |space| space + 1));
    match names::switch(key).filter(|_| whose.is_empty()).zip(values.split_once(" to ")) {
        Some((name, (old, new))) => {
            format!("{name}: from {} to {}", names::keyword(old), names::keyword(new))
        }
        None => format!("{whose}{}: from {}", names::keyword(key), names::in_form(values)),
    }
}

impl Question {
    pub fn new(title: &'static str) -> Self {
        Self { title, cards: Vec::new(), reaches_others: false }
    }

    /// Adds `what`, if it has any differences.
    pub fn about(mut self, what: String, differences: Vec<String>) -> Self {
        self.cards.extend((!differences.is_empty()).then_some((what, differences)));
        self
    }

    /// `place` is where the entries are, such as "the campaign".
    pub fn about_entries(mut self, place: &str, clashes: Vec<Clash>) -> Self {
        for clash in clashes {
            self.reaches_others |= clash.reaches_others();
            let Clash { list, name, mut differences, users, .. } = clash;
            differences
                .extend((!users.is_empty()).then(|| format!("Used by {}.", some_of(&users))));
            let what = format!("{} \"{name}\" in {place}", describe::sentence(list.noun()));
            self = self.about(what, differences);
        }
        self
    }

    pub fn is_needed(&self) -> bool {
        !self.cards.is_empty()
    }

    pub fn show(&self, ui: &mut Ui) -> Reply {
        let room = ui.ctx().content_rect().size();
        ui.set_width((room.x - 60.0).clamp(100.0, 600.0));
        ui.heading(self.title);
        ScrollArea::vertical().max_height((room.y - 260.0).max(60.0)).show(ui, |ui| {
            for (what, differences) in &self.cards {
                widgets::card(ui, |ui| {
                    ui.spacing_mut().item_spacing.y = 3.0;
                    widgets::one_line(ui, bold(what, 14.0));
                    differences
                        .iter()
                        .for_each(|line| _ = ui.add(Label::new(in_words(line)).wrap()));
                });
            }
        });
        ui.label(muted(if self.reaches_others {
            "Keep both gives the new one a number after its name. Replace does so only for what \
             others use too, so that they stay as they are."
        } else {
            "Keep both gives the new one a number after its name."
        }));
        let mut reply = Reply::Open;
        let keeps_both = footer(ui, "Keep both", |ui| {
            if ui.button("Replace").clicked() {
                reply = Reply::Chosen(OnClash::Replace);
            }
            if self.reaches_others && ui.button("Replace for all").clicked() {
                reply = Reply::Chosen(OnClash::ReplaceForAll);
            }
            if ui.button("Cancel").clicked() {
                reply = Reply::Cancelled;
            }
        });
        if keeps_both { Reply::Chosen(OnClash::KeepBoth) } else { reply }
    }
}
