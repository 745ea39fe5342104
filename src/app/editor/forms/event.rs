//! The form for an event: what sets it off, what is said, and what comes of it.

use bevy_egui::egui::{Button, Label, TextEdit, Ui, vec2};

use super::{
    Context, Focus, Names, conditions, effects,
    fields::{self, TURNS, Wording},
};
use crate::{
    app::{
        editor::{Editor, canvas::Tool, events::Pick},
        ui::{
            theme,
            widgets::{self, bold, muted},
        },
    },
    scenario::{
        Draft, fold,
        format::{Cue, Development, Effect, Happening, Site},
    },
    words::{count, short},
};

/// What the parts of the form share.
struct Form<'a> {
    index: usize,
    draft: &'a Draft,
    names: &'a Names,
    tool: &'a mut Tool,
    parties: Vec<String>,
    /// A group's old name and its new one.
    renamed: Option<(String, String)>,
}

fn cue_wording(cue: &Cue) -> Wording {
    let (lead, rest) = match cue {
        Cue::Round(_) => ("As a round starts", ""),
        Cue::GoesDown(_) => ("When a unit goes down", ""),
        Cue::Surrenders(_) => ("When a unit surrenders", ""),
        Cue::Below(..) => ("When a unit is hurt", " below a share of its HP"),
        Cue::Enters(..) => ("When a party enters", " a place"),
        Cue::Becomes(..) => ("When a hex changes", " to some terrain"),
    };
    Wording::new(lead, rest)
}

fn development_wording(development: &Development) -> Wording {
    let (lead, rest) = match development {
        Development::At(..) => ("Effects on hexes", ""),
        Development::On(..) => ("Effects on a unit", ""),
        Development::Arrive(_) => ("Reinforcements", ""),
        Development::Win(_) => ("Victory for", " a side"),
        Development::Draw => ("The battle is a draw", ""),
    };
    Wording::new(lead, rest)
}

impl Form<'_> {
    fn arm(&mut self, development: Option<usize>) {
        *self.tool = Tool::Event(Pick { event: self.index, development });
    }

    /// A button that has clicks on the map go to the cue or a development.
    fn picker(&mut self, ui: &mut Ui, label: &str, development: Option<usize>) {
        let is_on = *self.tool == Tool::Event(Pick { event: self.index, development });
        match ui.add(Button::new(label).selected(is_on)).clicked() {
            true if is_on => *self.tool = Tool::Select,
            true => self.arm(development),
            false => {}
        }
    }

    fn unit(&mut self, ui: &mut Ui, name: &mut String, development: Option<usize>) {
        fields::name(ui, name, &self.names.units);
        self.picker(ui, "Pick on the map", development);
    }

    fn cue(&mut self, ui: &mut Ui, event: &mut Happening) {
        let unit = event.cue_unit().or(self.names.units.last().map(String::as_str));
        let unit = unit.unwrap_or_default().to_owned();
        let place = event.cue_places().first().copied().unwrap_or_default();
        let party = self.parties.first().cloned().unwrap_or_default();
        let usual = || {
            vec![
                Cue::Round(3),
                Cue::GoesDown(unit.clone()),
                Cue::Surrenders(unit.clone()),
                Cue::Below(unit, conditions::half()),
                Cue::Enters(party, Vec::new()),
                Cue::Becomes(place, "rubble".to_owned()),
            ]
        };
        if fields::phrase(ui, &mut event.when, usual, cue_wording) {
            event.every = None;
            event.foretold = false;
            match event.when {
                Cue::Round(_) => *self.tool = Tool::Select,
                _ => self.arm(None),
            }
        }
        ui.horizontal_wrapped(|ui| match &mut event.when {
            Cue::Round(round) => _ = fields::number(ui, "Round", round, TURNS),
            Cue::GoesDown(name) | Cue::Surrenders(name) => self.unit(ui, name, None),
            Cue::Below(name, share) => {
                self.unit(ui, name, None);
                ui.label("below");
                fields::formula(ui, share, "Share of HP");
                ui.label("HP");
            }
            Cue::Enters(party, places) => {
                fields::name(ui, party, &self.parties);
                self.picker(ui, &format!("Pick the place ({})", places.len()), None);
            }
            Cue::Becomes(place, kind) => {
                self.picker(ui, &format!("Pick the hex {place:?}"), None);
                ui.label("becomes");
                fields::name(ui, kind, self.names.ground());
            }
        });
        if matches!(event.when, Cue::Round(_)) || event.every.is_some() || event.foretold {
            fields::optional_number(ui, "Again, every so many rounds", &mut event.every, 2, TURNS);
            ui.checkbox(&mut event.foretold, "Foretold: everybody sees it coming");
        }
    }

    fn usual_developments(&self) -> Vec<Development> {
        let inspired = Effect::Status("Inspired".to_owned(), 2);
        vec![
            Development::At(Vec::new(), vec![Effect::Terrain("rubble".to_owned())]),
            Development::On(self.names.units.last().cloned().unwrap_or_default(), vec![inspired]),
            Development::Arrive(self.draft.unused_group()),
            Development::Win(self.parties.first().cloned().unwrap_or_default()),
            Development::Draw,
        ]
    }

    /// Parties, and teams that have names of their own.
    fn sides(&self) -> Vec<String> {
        let mut sides = self.parties.clone();
        for team in self.draft.document.parties.iter().filter_map(|party| party.team.as_ref()) {
            if sides.iter().all(|side| fold(side) != fold(team)) {
                sides.push(team.clone());
            }
        }
        sides
    }

    fn group(&mut self, ui: &mut Ui, group: &mut String, index: usize) {
        let renamed = fields::committed(ui, group, "Name of the group");
        if let Some(name) = renamed.filter(|name| !name.is_empty()) {
            self.renamed = Some((group.clone(), name));
        }
        let waiting = self.draft.members_of(group).count();
        ui.horizontal_wrapped(|ui| {
            self.picker(ui, &format!("Pick units ({waiting})"), Some(index));
            let mut others = self.draft.groups();
            others.retain(|other| fold(other) != fold(group));
            if !others.is_empty() {
                fields::pick(ui, "Another group", &others).into_iter().for_each(|it| *group = it);
            }
        });
        ui.label(muted(match waiting {
            0 => "Place the units where they are to come, and click them on the map.".to_owned(),
            _ => format!("{} off the map until then.", count(waiting as u64, "waits", "wait")),
        }));
    }

    fn developments(&mut self, ui: &mut Ui, then: &mut Vec<Development>) {
        let before = then.len();
        let names = self.names;
        fields::sections(ui, "outcome", then, |ui, index, development, remover| {
            widgets::card(ui, |ui| {
                let title = bold(development_wording(development).lead, 12.5);
                remover.beside(ui, |ui| {
                    ui.horizontal_wrapped(|ui| {
                        ui.label(title);
                        match development {
                            Development::At(places, _) => {
                                self.picker(
                                    ui,
                                    &format!("Pick hexes ({})", places.len()),
                                    Some(index),
                                );
                            }
                            Development::Win(side) => fields::name(ui, side, &self.sides()),
                            Development::On(..) | Development::Arrive(_) | Development::Draw => {}
                        }
                    });
                });
                match development {
                    Development::At(_, list) => {
                        effects::show(ui, list, Context::new(Site::EventAt, names));
                    }
                    Development::On(name, list) => {
                        ui.horizontal_wrapped(|ui| self.unit(ui, name, Some(index)));
                        effects::show(ui, list, Context::new(Site::EventOn, names));
                    }
                    Development::Arrive(group) => self.group(ui, group, index),
                    Development::Win(_) | Development::Draw => {}
                }
            });
        });
        if then.len() < before {
            *self.tool = Tool::Select;
        }
        let usual = || self.usual_developments();
        if let Some(added) = fields::added(ui, "outcome", usual, development_wording) {
            if !matches!(added, Development::Win(_) | Development::Draw) {
                self.arm(Some(then.len()));
            }
            then.push(added);
        }
    }

    fn speech(&self, ui: &mut Ui, lines: &mut Vec<(String, String)>) {
        let speaker = self.names.units.first().cloned().unwrap_or_default();
        let usual = || (speaker, String::new());
        fields::list(ui, "line of speech", lines, usual, |ui, _, (speaker, line)| {
            ui.horizontal(|ui| {
                let edit =
                    TextEdit::singleline(speaker).hint_text("Speaker").margin(vec2(7.0, 4.0));
                let edit = ui.add(edit.desired_width(150.0));
                ui.ctx().accesskit_node_builder(edit.id, |node| node.set_label("Speaker"));
                fields::pick(ui, "A unit", &self.names.units)
                    .into_iter()
                    .for_each(|it| *speaker = it);
            });
            widgets::field(ui, line, "What is said");
        });
    }
}

impl Editor {
    pub(super) fn event_form(&mut self, ui: &mut Ui, index: usize) {
        let before = &self.draft.document.events[index];
        let mut event = before.clone();
        let sentence = self.event_in_words(index).map_or_else(
            || muted("It reads here once it is whole."),
            |words| bold(words, 12.5).color(theme::GOLD),
        );
        widgets::card(ui, |ui| _ = ui.add(Label::new(sentence).wrap()));
        let mut form = Form {
            index,
            draft: &self.draft,
            names: &self.names,
            tool: &mut self.canvas.tool,
            parties: self.draft.document.parties.iter().map(|party| party.name.clone()).collect(),
            renamed: None,
        };
        widgets::heading(ui, "When");
        form.cue(ui, &mut event);
        widgets::heading(ui, "Then");
        form.developments(ui, &mut event.then);
        widgets::heading(ui, "Speech");
        form.speech(ui, &mut event.say);
        let renamed = form.renamed;
        ui.separator();
        let name = event.name.as_deref().unwrap_or_default();
        if let Some(name) = fields::committed(ui, name, "Name of the event, for the log") {
            event.name = Some(name).filter(|name| !name.is_empty());
        }
        if event != *before {
            self.draft.set_event(index, Some(event.clone()));
        }
        renamed.into_iter().for_each(|(old, new)| self.draft.rename_group(&old, &new));
        ui.horizontal(|ui| {
            if ui.button("Duplicate").clicked() {
                self.add_event(Happening { name: None, ..event }, None);
            }
            if ui.button("Delete").clicked() {
                self.draft.set_event(index, None);
                self.trail.clear();
            }
        });
    }

    /// A button for each event that `is_about` something, and one that adds `usual`.
    pub(super) fn events_about(
        &mut self,
        ui: &mut Ui,
        is_about: impl Fn(&Happening) -> bool,
        (label, usual): (&str, Happening),
    ) {
        widgets::heading(ui, "Events");
        ui.horizontal_wrapped(|ui| {
            for (index, event) in self.draft.document.events.iter().enumerate() {
                let title = || short(&self.event_title(index), fields::LONGEST_LABEL);
                if is_about(event) && ui.button(title()).clicked() {
                    self.trail.push(Focus::Event(index));
                }
            }
            if ui.button(label).clicked() {
                self.add_event(usual, None);
            }
        });
    }
}
