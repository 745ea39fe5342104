//! The units, parties and places that objectives and events name, which edits must keep true.

use crate::scenario::{
    Draft, fold,
    format::{Cue, Development, Document, Objective, Party, Position},
};

impl Document {
    pub(super) fn mentioned_units(&mut self) -> Vec<&mut String> {
        let mut names = Vec::new();
        for objective in self.parties.iter_mut().flat_map(|party| &mut party.objectives) {
            if let Objective::Defeat(name) | Objective::Protect(name) = objective {
                names.push(name);
            }
        }
        for event in &mut self.events {
            if let Cue::GoesDown(name) | Cue::Surrenders(name) | Cue::Below(name, _) =
                &mut event.when
            {
                names.push(name);
            }
            for development in &mut event.then {
                if let Development::On(name, _) = development {
                    names.push(name);
                }
            }
        }
        names
    }

    /// Objectives, events and speakers that name the unit `old` come to name `new`.
    pub(in crate::scenario) fn follow_unit(&mut self, old: &str, new: &str) {
        follow(self.mentioned_units(), old, new);
        let lines = self.events.iter_mut().flat_map(|event| &mut event.say);
        follow(lines.map(|(speaker, _)| speaker), old, new);
    }

    fn winners(&mut self) -> impl Iterator<Item = &mut String> {
        let developments = self.events.iter_mut().flat_map(|event| &mut event.then);
        developments.filter_map(|development| {
            if let Development::Win(name) = development { Some(name) } else { None }
        })
    }

    pub(super) fn event_places(&self) -> Vec<Position> {
        let of_each =
            self.events.iter().map(|it| it.cue_places().iter().copied().chain(it.landings()));
        of_each.flatten().collect()
    }
}

fn follow<'a>(names: impl IntoIterator<Item = &'a mut String>, old: &str, new: &str) {
    let old = fold(old);
    names.into_iter().filter(|name| fold(name) == old).for_each(|name| new.clone_into(name));
}

impl Draft {
    /// Events follow the new name.
    pub fn rename_party(&mut self, index: usize, name: &str) -> Result<(), String> {
        let document = &mut self.document;
        let mut others = document.parties.iter().enumerate().filter(|&(other, _)| other != index);
        if name.trim().is_empty() {
            return Err("A name can't be empty.".to_owned());
        } else if others.any(|(_, party)| fold(&party.name) == fold(name)) {
            return Err(format!("The name \"{name}\" is taken."));
        }
        let Some(party) = document.parties.get_mut(index) else { return Ok(()) };
        let old = std::mem::replace(&mut party.name, name.to_owned());
        let entering = document.events.iter_mut().filter_map(|event| {
            if let Cue::Enters(party, _) = &mut event.when { Some(party) } else { None }
        });
        follow(entering, &old, name);
        follow(document.winners(), &old, name);
        Ok(())
    }

    /// An event that lets the old team win follows the last party to leave it.
    pub fn set_team(&mut self, index: usize, team: &str) {
        let Some(party) = self.document.parties.get_mut(index) else { return };
        let team = Some(team.to_owned()).filter(|team| !team.is_empty());
        let heir = team.clone().unwrap_or_else(|| party.name.clone());
        let Some(old) = std::mem::replace(&mut party.team, team) else { return };
        let is_called_so = |party: &Party| {
            party.team.iter().chain([&party.name]).any(|name| fold(name) == fold(&old))
        };
        if !self.document.parties.iter().any(is_called_so) {
            follow(self.document.winners(), &old, &heir);
        }
    }
}
