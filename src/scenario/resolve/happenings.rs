//! A scenario's events, and the groups of reinforcements that they call.

use std::collections::HashSet;

use super::{
    Resolver, TURNS,
    effects::{MAX_EFFECTS, Site},
    items,
};
use crate::{
    board::{Board, Hex, Place},
    content::{Cue, Development, GroupId, Happening, Party, PartyId, Placement, TeamId, UnitId},
    scenario::{
        format,
        names::{find_name, fold},
        problem::KeyPath,
    },
};

const MAX_HAPPENINGS: usize = 200;

/// What an event can refer to.
#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    pub board: &'a Board,
    pub parties: &'a [Party],
    pub placements: &'a [Placement],
}

impl Resolver<'_> {
    /// The group that the unit at `path` waits with.
    pub(super) fn group(&mut self, path: &KeyPath, unit: &format::Unit) -> Option<GroupId> {
        let path = path.field("group");
        let name = self.problems.name(&path, unit.group.as_ref()?);
        if unit.arrives.is_some() {
            let cause = "a unit has arrives or group, not both: it comes in a round or on a call";
            self.problems.add(&path, cause);
        }
        let folded = fold(&name);
        let known = self.groups.iter().position(|(_, other)| fold(other) == folded);
        let index = known.unwrap_or_else(|| {
            self.groups.push((path, name));
            self.groups.len() - 1
        });
        Some(GroupId(index as u16))
    }

    pub(super) fn happenings(&mut self, field: Field<'_>) -> Vec<Happening> {
        let (path, written) = (KeyPath::root("events"), &self.document.events);
        if written.len() > MAX_HAPPENINGS {
            self.problems.add(&path, format!("the limit is {MAX_HAPPENINGS} events"));
            return Vec::new();
        }
        let mut taken = HashSet::new();
        let mut all = Vec::new();
        for (path, event) in items(path, written) {
            let happening = self.happening(&path, event, field);
            if event.name.is_some() && !taken.insert(fold(&happening.name)) {
                let cause = format!("the event name \"{}\" is given twice", happening.name);
                self.problems.add(&path.field("name"), cause);
            }
            all.push(happening);
        }
        // The foretold come first, so that no number in their names gives away a secret event.
        let mut unnamed: Vec<_> = (0..all.len()).filter(|&at| written[at].name.is_none()).collect();
        unnamed.sort_by_key(|&at| !all[at].foretold);
        for index in unnamed {
            let plain = all[index].name.clone();
            for number in 2.. {
                if taken.insert(fold(&all[index].name)) {
                    break;
                }
                all[index].name = format!("{plain} ({number})");
            }
        }
        self.check_groups_are_called(&all);
        all
    }

    fn check_groups_are_called(&mut self, happenings: &[Happening]) {
        for (group, (path, name)) in (0..).map(GroupId).zip(&self.groups) {
            if !happenings.iter().any(|happening| happening.calls(group)) {
                let fix = format!("add an event with then: [Arrive(\"{name}\")]");
                self.problems.add(path, format!("the group \"{name}\" is never called; {fix}"));
            }
        }
    }

    fn happening(
        &mut self,
        path: &KeyPath,
        written: &format::Happening,
        field: Field<'_>,
    ) -> Happening {
        let is_round = matches!(written.when, format::Cue::Round(_));
        for (name, is_given) in [("every", written.every.is_some()), ("foretold", written.foretold)]
        {
            if is_given && !is_round {
                let cause = format!("{name} is only for an event with when: Round(…)");
                self.problems.add(&path.field(name), cause);
            }
        }
        if written.say.is_empty() && written.then.is_empty() {
            self.problems.add(path, "this event does nothing; give it a say, a then or both");
        }
        let counts = written.then.iter().map(|development| match development {
            format::Development::At(_, effects) | format::Development::On(_, effects) => {
                format::Effect::count(effects)
            }
            format::Development::Arrive(_)
            | format::Development::Win(_)
            | format::Development::Draw => 0,
        });
        if counts.clone().sum::<usize>() > MAX_EFFECTS && counts.max() <= Some(MAX_EFFECTS) {
            self.problems.too_many_effects(&path.field("then"), "an event");
        }
        let every = written.every.map(|rounds| self.problems.field(path, "every", rounds, TURNS));
        // The stand-in for a wrong cue never comes.
        let never = || (Cue::Enters(PartyId(0), Vec::new()), "Event".to_owned());
        let (when, title) =
            self.cue(&path.field("when"), &written.when, every, field).unwrap_or_else(never);
        let lines = self.listed(path.field("say"), &written.say);
        let developments = self.listed(path.field("then"), &written.then);
        Happening {
            name: (written.name.as_ref())
                .map_or(title, |name| self.problems.name(&path.field("name"), name)),
            when,
            foretold: written.foretold && is_round,
            say: lines
                .map(|(_, (speaker, line))| (speaker.trim().to_owned(), line.trim().to_owned()))
                .collect(),
            then: developments
                .filter_map(|(path, written)| self.development(&path, written, field))
                .collect(),
        }
    }

    /// The cue, with the name of an event that has none of its own.
    fn cue(
        &mut self,
        path: &KeyPath,
        written: &format::Cue,
        every: Option<u32>,
        field: Field<'_>,
    ) -> Option<(Cue, String)> {
        let (first, second) = (path.index(0), path.index(1));
        let name_of = |unit: UnitId| &field.placements[unit.index()].name;
        Some(match written {
            format::Cue::Round(round) => {
                let first = self.problems.number(&first, "the round", *round, TURNS);
                let title = match every {
                    None => format!("Round {first}"),
                    Some(1) => format!("Every round from round {first}"),
                    Some(rounds) => format!("Every {rounds} rounds from round {first}"),
                };
                (Cue::Round { first, every }, title)
            }
            format::Cue::GoesDown(name) => {
                let unit = self.unit_id(&first, name, field.placements)?;
                (Cue::GoesDown(unit), format!("{} goes down", name_of(unit)))
            }
            format::Cue::Surrenders(name) => {
                let unit = self.unit_id(&first, name, field.placements)?;
                (Cue::Surrenders(unit), format!("{} surrenders", name_of(unit)))
            }
            format::Cue::Below(name, share) => {
                let share = self.problems.share(&second, share);
                let unit = self.unit_id(&first, name, field.placements)?;
                let title = format!("{} drops below {} HP", name_of(unit), share.fraction());
                (Cue::Below(unit, share), title)
            }
            format::Cue::Enters(name, places) => {
                let hexes = self.places(second, places, field.board);
                let names = field.parties.iter().map(|party| party.name.as_str());
                let party = self.named(&first, "party", name, names)?;
                let place = Place::from(*hexes.first()?);
                let title = format!("{} at {place}", field.parties[party].name);
                (Cue::Enters(PartyId(party as u8), hexes), title)
            }
            format::Cue::Becomes(at, name) => {
                let hex = self.hex(&first, field.board, *at, "this place");
                let (_, spelling, _) = self.terrain.refer(&second, name, &mut self.problems)?;
                let title = format!("{} becomes {spelling}", Place::from(hex?));
                (Cue::Becomes(hex?, self.terrain_id(&second, name)), title)
            }
        })
    }

    fn development(
        &mut self,
        path: &KeyPath,
        written: &format::Development,
        field: Field<'_>,
    ) -> Option<Development> {
        let (first, second) = (path.index(0), path.index(1));
        match written {
            format::Development::At(places, effects) => Some(Development::At(
                self.places(first, places, field.board),
                self.effects(second, effects, Site::EventAt),
            )),
            format::Development::On(name, effects) => {
                let unit = self.unit_id(&first, name, field.placements);
                let effects = self.effects(second, effects, Site::EventOn);
                Some(Development::On(unit?, effects))
            }
            format::Development::Arrive(name) => {
                let found = find_name(name, self.groups.iter().map(|(_, name)| name.as_str()));
                let missing = |hint: String| {
                    let fix = format!("; give its units group: \"{name}\"");
                    let hint = if hint.is_empty() { fix } else { hint };
                    self.problems.add(&first, format!("there is no group \"{name}\"{hint}"));
                };
                Some(Development::Arrive(GroupId(found.map_err(missing).ok()? as u16)))
            }
            format::Development::Win(name) => {
                self.team_id(&first, name, field).map(Development::Win)
            }
            format::Development::Draw => Some(Development::Draw),
        }
    }

    /// The hexes of a list that needs at least one, each once.
    fn places(&mut self, path: KeyPath, written: &[format::Position], board: &Board) -> Vec<Hex> {
        if written.is_empty() {
            self.problems.add(&path, "at least one place is needed here, such as [(4, 2)]");
        }
        let mut seen = HashSet::new();
        let hexes =
            items(path, written).filter_map(|(path, &at)| self.hex(&path, board, at, "this place"));
        hexes.filter(|&hex| seen.insert(hex)).collect()
    }

    /// The team of the party called `name`, or else the team of that name.
    fn team_id(&mut self, path: &KeyPath, name: &str, field: Field<'_>) -> Option<TeamId> {
        let mut sides: Vec<_> =
            field.parties.iter().map(|party| (party.name.as_str(), party.team)).collect();
        for (written, party) in self.document.parties.iter().zip(field.parties) {
            let team = written.team.as_deref().map(str::trim).filter(|team| !team.is_empty());
            let is_new = |team: &&str| sides.iter().all(|(known, _)| fold(known) != fold(team));
            sides.extend(team.filter(is_new).map(|team| (team, party.team)));
        }
        let index = self.named(path, "party or team", name, sides.iter().map(|&(name, _)| name))?;
        Some(sides[index].1)
    }

    pub(super) fn unit_id(
        &mut self,
        path: &KeyPath,
        name: &str,
        placements: &[Placement],
    ) -> Option<UnitId> {
        let names = placements.iter().map(|unit| unit.name.as_str());
        self.named(path, "unit", name, names).map(|index| UnitId(index as u16))
    }

    /// The index of `name` among `names`, which are those of one `kind` of thing.
    fn named<'n>(
        &mut self,
        path: &KeyPath,
        kind: &str,
        name: &str,
        names: impl Iterator<Item = &'n str> + Clone,
    ) -> Option<usize> {
        let missing =
            |hint| self.problems.add(path, format!("there is no {kind} \"{name}\"{hint}"));
        find_name(name, names).map_err(missing).ok()
    }
}
