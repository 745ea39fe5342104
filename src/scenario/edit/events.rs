//! Changing a scenario's events, and the groups of units that wait for them.

use super::UnitRef;
use crate::scenario::{
    Draft, fold,
    format::{Cue, Development, Happening, Position},
};

impl Happening {
    pub fn new(when: Cue, then: Vec<Development>) -> Self {
        Self { name: None, when, every: None, foretold: false, say: Vec::new(), then }
    }

    /// The hexes that set it off.
    pub fn cue_places(&self) -> &[Position] {
        match &self.when {
            Cue::Enters(_, places) => places,
            Cue::Becomes(place, _) => std::slice::from_ref(place),
            Cue::Round(_) | Cue::GoesDown(_) | Cue::Surrenders(_) | Cue::Below(..) => &[],
        }
    }

    /// The name of the unit that sets it off.
    pub fn cue_unit(&self) -> Option<&str> {
        match &self.when {
            Cue::GoesDown(name) | Cue::Surrenders(name) | Cue::Below(name, _) => Some(name),
            Cue::Round(_) | Cue::Enters(..) | Cue::Becomes(..) => None,
        }
    }

    /// The hexes that its effects land on.
    pub fn landings(&self) -> impl Iterator<Item = Position> {
        let lists = self.then.iter().filter_map(|development| {
            if let Development::At(places, _) = development { Some(places) } else { None }
        });
        lists.flatten().copied()
    }

    /// The names of the units that its effects land on.
    pub fn struck_units(&self) -> impl Iterator<Item = &String> {
        self.then.iter().filter_map(|development| {
            if let Development::On(name, _) = development { Some(name) } else { None }
        })
    }

    pub fn groups(&self) -> impl Iterator<Item = &String> {
        self.then.iter().filter_map(|development| {
            if let Development::Arrive(group) = development { Some(group) } else { None }
        })
    }
}

impl Draft {
    /// Each group that an event calls or a unit waits with, once.
    pub fn groups(&self) -> Vec<String> {
        let called = self.document.events.iter().flat_map(Happening::groups);
        let waiting = self.units().filter_map(|(_, unit)| unit.group.as_ref());
        let mut seen = std::collections::HashSet::new();
        called.chain(waiting).filter(|group| seen.insert(fold(group))).cloned().collect()
    }

    pub fn unused_group(&self) -> String {
        let taken: Vec<_> = self.groups().iter().map(|group| fold(group)).collect();
        let mut names = (2..).map(|number| format!("Wave {number}"));
        names.find(|name| !taken.contains(&fold(name))).unwrap_or_default()
    }

    pub fn members_of(&self, group: &str) -> impl Iterator<Item = UnitRef> {
        let group = Some(fold(group));
        self.units()
            .filter(move |(_, unit)| unit.group.as_deref().map(fold) == group)
            .map(|it| it.0)
    }

    /// Lets a unit wait with `group`, or else be there from the start if it did.
    pub fn toggle_group(&mut self, unit: UnitRef, group: &str) {
        let Some(unit) = self.unit_mut(unit) else { return };
        let was_in = unit.group.take().is_some_and(|own| fold(&own) == fold(group));
        if !was_in {
            unit.group = Some(group.to_owned());
            unit.arrives = None;
        }
    }

    /// Its units and the events that call it follow.
    pub fn rename_group(&mut self, old: &str, new: &str) {
        let document = &mut self.document;
        let units = document.parties.iter_mut().flat_map(|party| &mut party.units);
        let called =
            document.events.iter_mut().flat_map(|event| &mut event.then).filter_map(|it| {
                if let Development::Arrive(group) = it { Some(group) } else { None }
            });
        let names = units.filter_map(|unit| unit.group.as_mut()).chain(called);
        names.filter(|name| fold(name) == fold(old)).for_each(|name| new.clone_into(name));
    }

    /// Replaces an event, or removes it. Units that only it called are there from the start.
    pub fn set_event(&mut self, index: usize, event: Option<Happening>) {
        let events = &mut self.document.events;
        let before: Vec<_> = events.splice(index..=index, event).collect();
        let is_called = |group: &str| {
            events.iter().flat_map(Happening::groups).any(|other| fold(other) == fold(group))
        };
        let dropped = before.iter().flat_map(Happening::groups).filter(|group| !is_called(group));
        let dropped: Vec<_> = dropped.map(|group| fold(group)).collect();
        for unit in self.document.parties.iter_mut().flat_map(|party| &mut party.units) {
            unit.group.take_if(|group| dropped.contains(&fold(group)));
        }
    }
}
