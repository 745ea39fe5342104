//! Events in the editor: their list, picking their hexes and units, and showing those on the map.

use bevy_egui::egui::{Color32, Label, Painter, Shape, Stroke, Ui};

use super::{
    Editor,
    canvas::{Tool, toggle},
    forms::{self, Focus},
};
use crate::{
    app::{
        scene::{self, Labels, Mark, Marks, Rank},
        ui::{
            theme,
            widgets::{self, bold, muted},
        },
    },
    scenario::{
        edit::{hex, position},
        fold,
        format::{Cue, Development, Effect, Happening, Position},
    },
    words::{describe, short},
};

const CUE: Color32 = Color32::from_rgb(0x74, 0xb2, 0xff);
/// No ground has this colour.
pub const LANDING: Color32 = Color32::from_rgb(0xff, 0x7a, 0xd9);

/// The part of an event that clicks on the map go to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pick {
    pub event: usize,
    /// `None` for its cue.
    pub development: Option<usize>,
}

impl Editor {
    pub(super) fn event_title(&self, index: usize) -> String {
        let resolved = self.review.setup.happenings.get(index).map(|event| event.name.clone());
        resolved.unwrap_or_else(|| "Event".to_owned())
    }

    /// `None` while it has a problem.
    pub(super) fn event_in_words(&self, index: usize) -> Option<String> {
        let review = &self.review;
        let is_whole = review.has_sound_content()
            && review.problems.iter().all(|it| Focus::of(it, &self.draft) != Focus::Event(index));
        let happening = review.setup.happenings.get(index).filter(|_| is_whole)?;
        Some(describe::happening(&review.setup, happening))
    }

    /// Opens it, and lets the map pick for it. `picks` is as [`Pick::development`].
    pub(super) fn add_event(&mut self, event: Happening, picks: Option<Option<usize>>) {
        let events = &mut self.draft.document.events;
        let index = events.len();
        events.push(event);
        self.canvas.tool = picks
            .map_or(Tool::Select, |development| Tool::Event(Pick { event: index, development }));
        self.focus_on(Focus::Event(index));
    }

    /// A trap for the first party.
    pub(super) fn trap_at(&self, places: Vec<Position>) -> Happening {
        let party = self.draft.document.parties.first().map(|party| party.name.clone());
        let harm = Development::At(places.clone(), vec![forms::usual_harm()]);
        Happening::new(Cue::Enters(party.unwrap_or_default(), places), vec![harm])
    }

    pub(super) fn last_words(unit: String) -> Happening {
        let say = vec![(unit.clone(), "This isn't over.".to_owned())];
        Happening { say, ..Happening::new(Cue::GoesDown(unit), Vec::new()) }
    }

    pub(super) fn event_list(&mut self, ui: &mut Ui) {
        widgets::heading(ui, "A new event");
        let collapse = Development::At(Vec::new(), vec![Effect::Terrain("chasm".to_owned())]);
        let collapse =
            Happening { foretold: true, ..Happening::new(Cue::Round(3), vec![collapse]) };
        let call =
            Happening::new(Cue::Round(3), vec![Development::Arrive(self.draft.unused_group())]);
        let last = self.names.units.last().cloned().unwrap_or_default();
        let starters = [
            ("The ground changes", collapse, Some(0)),
            ("Reinforcements come", call, Some(0)),
            ("A trap", self.trap_at(Vec::new()), None),
            ("A unit falls", Self::last_words(last), None),
        ];
        ui.horizontal_wrapped(|ui| {
            for (label, event, development) in starters {
                if ui.button(label).clicked() {
                    self.add_event(event, Some(development));
                }
            }
        });
        ui.separator();
        if self.draft.document.events.is_empty() {
            ui.label(muted("None yet. Start from any of these: all of it can be changed."));
        }
        for index in 0..self.draft.document.events.len() {
            let focus = Focus::Event(index);
            let outline = (self.trail.last() == Some(&focus)).then_some(theme::GOLD);
            let event = &self.draft.document.events[index];
            let title = self.event_title(index) + if event.foretold { " (foretold)" } else { "" };
            let card = ui.push_id(index, |ui| {
                widgets::button_card(ui, &title, outline, |ui| {
                    ui.spacing_mut().item_spacing.y = 2.0;
                    widgets::one_line(ui, bold(&title, 12.5));
                    let unfinished = || muted("It has a problem.").color(theme::BAD);
                    ui.add(
                        Label::new(self.event_in_words(index).map_or_else(unfinished, muted))
                            .wrap(),
                    );
                    for (speaker, line) in &event.say {
                        widgets::one_line(ui, muted(format!("{speaker} “{line}”").trim_start()));
                    }
                })
            });
            if card.inner.clicked() {
                self.focus_on(focus);
            }
        }
    }

    pub(super) fn pick_hint(&self, pick: Pick) -> &'static str {
        let Some(event) = self.draft.document.events.get(pick.event) else { return "" };
        match (pick.development.and_then(|index| event.then.get(index)), &event.when) {
            (Some(Development::At(..)), _) => "Click the hexes that it lands on. Esc stops.",
            (Some(Development::Arrive(_)), _) => "Click the units that wait for it. Esc stops.",
            (Some(_), _) => "Click the unit that it lands on. Esc stops.",
            (None, Cue::Enters(..)) => "Click the hexes that set it off. Esc stops.",
            (None, Cue::Becomes(..)) => "Click the hex that sets it off. Esc stops.",
            (None, _) => "Click the unit that sets it off. Esc stops.",
        }
    }

    pub(super) fn pick_for_event(&mut self, pick: Pick, at: Position) {
        let unit = self.draft.unit_at(at);
        let order = self.draft.units().position(|(_, unit)| unit.at == at);
        let name = order.and_then(|order| self.names.units.get(order));
        let Some(event) = self.draft.document.events.get_mut(pick.event) else { return };
        let named = match (pick.development.and_then(|it| event.then.get_mut(it)), &mut event.when)
        {
            (Some(Development::At(places, _)), _) => return toggle(places, at),
            (Some(Development::Arrive(group)), _) => {
                let group = group.clone();
                return unit.into_iter().for_each(|unit| self.draft.toggle_group(unit, &group));
            }
            (None, Cue::Enters(_, places)) => {
                // A trap lands where it is set off, until its own hexes are picked.
                for development in &mut event.then {
                    if let Development::At(own, _) = development
                        && own == places
                    {
                        toggle(own, at);
                    }
                }
                return toggle(places, at);
            }
            (None, Cue::Becomes(place, _)) => {
                *place = at;
                self.canvas.tool = Tool::Select;
                return;
            }
            (Some(Development::On(named, _)), _)
            | (None, Cue::GoesDown(named) | Cue::Surrenders(named) | Cue::Below(named, _)) => named,
            (Some(Development::Win(_) | Development::Draw), _) | (None, Cue::Round(_)) => return,
        };
        let Some(name) = name else { return };
        let old = std::mem::replace(named, name.clone());
        // Last words stay with whoever falls.
        let own = event
            .say
            .iter_mut()
            .filter(|(speaker, _)| pick.development.is_none() && *speaker == old);
        own.for_each(|(speaker, _)| speaker.clone_from(name));
        self.canvas.tool = Tool::Select;
    }

    fn place_of(&self, name: &str) -> Option<Position> {
        let order = self.names.units.iter().position(|own| fold(own) == fold(name))?;
        self.review.setup.placements.get(order).map(|placed| position(placed.at))
    }

    /// Where an event is set off, and where it has its outcome.
    fn event_places(&self, event: &Happening) -> [Vec<Position>; 2] {
        let cue = event.cue_unit().and_then(|name| self.place_of(name));
        let struck = event.struck_units().filter_map(|name| self.place_of(name));
        let called: Vec<_> =
            event.groups().flat_map(|group| self.draft.members_of(group)).collect();
        let called = self.draft.units().filter(|it| called.contains(&it.0)).map(|it| it.1.at);
        let causes: Vec<_> = event.cue_places().iter().copied().chain(cue).collect();
        let results: Vec<_> = event.landings().chain(struck).chain(called).collect();
        [causes, results].map(|mut places| {
            places.retain(|&at| self.plan.at(at).is_some());
            places
        })
    }

    fn is_open_event(&self, index: usize) -> bool {
        self.trail.last() == Some(&Focus::Event(index))
    }

    pub(super) fn mark_events(&self, marks: &mut Marks) {
        for (index, event) in self.draft.document.events.iter().enumerate() {
            let strength = if self.is_open_event(index) { 1.0 } else { 0.55 };
            let [causes, results] = self.event_places(event).map(|it| it.into_iter().map(hex));
            marks.add(results, Mark::Hatched, LANDING.gamma_multiply(strength));
            marks.add(causes, Mark::Dashed, CUE.gamma_multiply(strength));
        }
    }

    /// Each event's name at its first hex, and for the open one a line from cause to result.
    pub(super) fn label_events(&self, painter: &Painter, labels: &mut Labels) {
        let viewport = self.viewport;
        let label = |at: Position, text: &str, colour| {
            let has_figure = self.draft.unit_at(at).is_some();
            let anchor =
                if has_figure { viewport.room(hex(at)) } else { viewport.square(hex(at), 1.2) };
            scene::Label::new(anchor, Rank::Omen, text, colour)
        };
        for (index, event) in self.draft.document.events.iter().enumerate() {
            let [causes, results] = self.event_places(event);
            let top = |places: &[Position]| places.iter().copied().min_by_key(|at| (at.1, at.0));
            let title = short(&self.event_title(index), 22);
            let cause = top(&causes);
            let landings: Vec<_> = event.landings().filter(|at| results.contains(at)).collect();
            let result = top(&landings).or(top(&results)).filter(|&at| Some(at) != cause);
            let is_open = self.is_open_event(index);
            if let Some((cause, result)) = cause.zip(result).filter(|_| is_open) {
                let ends = [cause, result].map(|at| self.viewport.hex_on_screen(hex(at)));
                painter.extend(Shape::dashed_line(&ends, Stroke::new(2.0, LANDING), 6.0, 4.0));
                labels.add(label(result, "then here", LANDING));
            }
            // Units have labels enough, unless the events are being worked on.
            let is_on_ground = !event.cue_places().is_empty() || !landings.is_empty();
            if let Some(at) = cause.or(result)
                && (is_open || is_on_ground || self.palette.shows_events())
            {
                labels.add(label(at, &title, if cause.is_some() { CUE } else { LANDING }));
            }
        }
    }
}
