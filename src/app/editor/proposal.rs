//! Balance's proposal, shown on the map until it is accepted or given up.

use std::{borrow::Cow, sync::Arc};

use bevy_egui::egui::{Color32, Key, Label, Painter, ScrollArea, Ui};

use super::{Editor, dialogs::Dialog, meter::Meter};
use crate::{
    app::{
        scene::{self, Labels, Likeness, Mark, Pose, Rank, Tableau, Viewport},
        study::simulator::Simulator,
        ui::{
            keys, theme,
            widgets::{self, bold, muted},
        },
    },
    battle::{Battle, Unit},
    board::Hex,
    content::Setup,
    projection::Sight,
    scenario::Draft,
    words::sentence,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Added,
    Removed,
    /// By so much.
    Changed {
        hp: i64,
        timeslots: i64,
    },
}

impl Change {
    fn colour(self) -> Color32 {
        match self {
            Self::Added => theme::GOOD,
            Self::Removed => theme::BAD,
            Self::Changed { .. } => theme::GOLD,
        }
    }

    fn words(self) -> String {
        let by = |number: i64, unit| (number != 0).then(|| format!("{number:+} {unit}"));
        match self {
            Self::Added => "added".to_owned(),
            Self::Removed => "removed".to_owned(),
            Self::Changed { hp, timeslots } => {
                let slots = if timeslots.abs() == 1 { "timeslot" } else { "timeslots" };
                let parts = [by(hp, "HP"), by(timeslots, slots)].into_iter().flatten();
                parts.collect::<Vec<_>>().join("\n").replace('-', "−")
            }
        }
    }
}

pub struct Proposal {
    draft: Draft,
    /// What made it, to go back to.
    simulator: Box<Simulator>,
    before: Battle,
    after: Battle,
    pub changes: Vec<(Hex, Change)>,
    meter: Meter,
}

/// Balance moves nobody, so a unit is known by its hex.
pub fn changes(before: &Setup, after: &Setup) -> Vec<(Hex, Change)> {
    let numbers = |setup: &Setup, at| {
        let placed = setup.placements.iter().find(|placed| placed.at == at)?;
        Some([placed.hp, setup.content[placed.sheet].turn.funds()].map(i64::from))
    };
    let added = after.placements.iter().filter(|placed| numbers(before, placed.at).is_none());
    let change = |at| match (numbers(before, at), numbers(after, at)) {
        (None, _) => Some(Change::Added),
        (_, None) => Some(Change::Removed),
        (Some(had), Some(has)) => (had != has)
            .then_some(Change::Changed { hp: has[0] - had[0], timeslots: has[1] - had[1] }),
    };
    let all = before.placements.iter().chain(added);
    all.filter_map(|placed| Some((placed.at, change(placed.at)?))).collect()
}

impl Proposal {
    pub fn new(before: &Arc<Setup>, draft: Draft, simulator: Box<Simulator>) -> Self {
        let review = draft.review();
        let mut meter = Meter::default();
        meter.restart(review.encounter.as_ref());
        Self {
            changes: changes(before, &review.setup),
            before: Battle::new(Arc::clone(before)),
            after: Battle::new(review.setup),
            draft,
            simulator,
            meter,
        }
    }

    pub fn paint(&self, painter: &Painter, viewport: Viewport) {
        let after = &self.after;
        let mut tableau = Tableau::of_map(after.setup(), after.board(), |_| Sight::InView);
        let figure = |battle: &Battle, unit: &Unit, is_faint| {
            let likeness = Likeness { is_faint, ..Likeness::of(battle, unit) };
            (Cow::Owned(likeness), Pose::of(battle, unit))
        };
        let kept = after.units().iter().map(|unit| figure(after, unit, !unit.is_on_board()));
        let is_removed = |unit: &&Unit| self.changes.contains(&(unit.hex, Change::Removed));
        let removed = self.before.units().iter().filter(is_removed);
        tableau.figures =
            kept.chain(removed.map(|unit| figure(&self.before, unit, true))).collect();
        for &(at, change) in &self.changes {
            let mark = if change == Change::Removed { Mark::Hatched } else { Mark::Region };
            tableau.marks.add([at], mark, change.colour());
        }
        tableau.paint(painter, viewport);
        let mut labels = Labels::among(viewport, after.units().iter().map(|unit| unit.hex));
        for &(at, change) in &self.changes {
            labels.add(scene::Label::new(
                viewport.room(at),
                Rank::Odds,
                change.words(),
                change.colour(),
            ));
        }
        labels.paint(painter);
    }

    fn summary(&self, ui: &mut Ui) {
        let number =
            |is_it: fn(&Change) -> bool| self.changes.iter().filter(|it| is_it(&it.1)).count();
        ui.horizontal_wrapped(|ui| {
            for (number, word, colour) in [
                (number(|change| *change == Change::Added), "added", theme::GOOD),
                (number(|change| *change == Change::Removed), "removed", theme::BAD),
                (number(|change| matches!(change, Change::Changed { .. })), "changed", theme::GOLD),
            ] {
                let colour = if number == 0 { theme::MUTED } else { colour };
                ui.label(bold(format!("{number} {word}"), 13.0).color(colour));
            }
        });
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let Some(balanced) = self.simulator.balanced() else { return };
            ui.add(Label::new(muted(&balanced.verdict)).wrap());
            for change in &balanced.changes {
                ui.add(Label::new(sentence(change)).wrap());
            }
        });
    }
}

impl Editor {
    /// In the place of the meter and the form.
    pub(super) fn proposal_panel(&mut self, ui: &mut Ui) {
        let Some(mut proposal) = self.proposal.take() else { return };
        for (title, meter) in [("As it is", &mut self.meter), ("As proposed", &mut proposal.meter)]
        {
            widgets::heading(ui, title);
            widgets::card(ui, |ui| _ = ui.scope(|ui| meter.show(ui)));
        }
        let buttons = ui.horizontal_wrapped(|ui| {
            let accepts = ui.add(widgets::primary("Accept")).clicked();
            let goes_back = ui.button("Back to Balance").clicked();
            let discards = ui.button("Discard").clicked() || keys::pressed(ui, Key::Escape);
            [accepts, goes_back, discards]
        });
        proposal.summary(ui);
        match buttons.inner {
            [true, ..] => self.draft = proposal.draft,
            [_, true, _] => self.dialog = Some(Dialog::Simulator(proposal.simulator)),
            [.., true] => {}
            [false, false, false] => self.proposal = Some(proposal),
        }
    }
}
