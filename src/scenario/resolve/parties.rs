//! Parties, their units and their objectives.

use std::collections::{HashMap, HashSet};

use super::{Resolver, TURNS, items, sheets::MAX_HP};
use crate::{
    board::{Board, Hex},
    content::{Objective, Party, PartyId, Placement, Rules, SheetId, TeamId},
    scenario::{format, limits, names::fold, problem::KeyPath},
};

/// Names the units that have none after their sheet, numbered if there are several.
struct Namer {
    taken: HashSet<String>,
    unnamed: HashMap<String, usize>,
    last_number: HashMap<String, usize>,
}

impl Namer {
    fn new<'a>(units: impl Iterator<Item = &'a format::Unit>) -> Self {
        let (mut taken, mut unnamed) = (HashSet::new(), HashMap::new());
        for unit in units {
            match &unit.name {
                Some(name) => _ = taken.insert(fold(name)),
                None => *unnamed.entry(fold(&unit.sheet)).or_default() += 1,
            }
        }
        Self { taken, unnamed, last_number: HashMap::new() }
    }

    fn name_after(&mut self, sheet: &str) -> String {
        let key = fold(sheet);
        if self.unnamed.get(&key) == Some(&1) && self.taken.insert(key.clone()) {
            return sheet.to_owned();
        }
        let number = self.last_number.entry(key).or_default();
        loop {
            *number += 1;
            let name = format!("{sheet} {number}");
            if self.taken.insert(fold(&name)) {
                return name;
            }
        }
    }
}

/// What each party's units are called, as far as can be told without resolving anything.
pub fn unit_names(parties: &[format::Party]) -> Vec<Vec<String>> {
    let mut namer = Namer::new(parties.iter().flat_map(|party| &party.units));
    let mut name = |unit: &format::Unit| {
        unit.name.clone().unwrap_or_else(|| namer.name_after(unit.sheet.trim()))
    };
    parties.iter().map(|party| party.units.iter().map(&mut name).collect()).collect()
}

impl Resolver<'_> {
    pub(super) fn parties(&mut self, board: &Board) -> (Vec<Party>, Vec<Placement>) {
        let (path, written) = (KeyPath::root("parties"), &self.document.parties);
        let units = || written.iter().flat_map(|party| &party.units);
        let counts = [(limits::PARTIES, written.len()), (limits::UNITS, units().count())];
        if let Some((limit, _)) = counts.into_iter().find(|(limit, count)| *count > limit.most) {
            self.problems.add(&path, limit.refusal);
            return Default::default();
        }
        let (mut namer, mut names) = (Namer::new(units()), HashSet::new());
        let (mut parties, mut placements) = (Vec::new(), Vec::new());
        for (id, (path, party)) in (0..).map(PartyId).zip(items(path.clone(), written)) {
            parties.push(self.party(&path, party, &parties));
            for (path, unit) in items(path.field("units"), &party.units) {
                let comes_later = unit.arrives.is_some() || unit.group.is_some();
                if unit.ambushed && (party.initiator || comes_later) {
                    let who =
                        if party.initiator { "a unit of the initiator" } else { "a reinforcement" };
                    self.problems.add(&path.field("ambushed"), format!("{who} can't be ambushed"));
                }
                let placement = self.placement(&path, unit, id, board, &mut namer);
                if !names.insert(fold(&placement.name)) {
                    self.problems.add(
                        &path.field("name"),
                        format!("the unit name \"{}\" is given twice", placement.name),
                    );
                }
                self.check_hex_is_free(&path, &placement, &placements, board);
                placements.push(placement);
            }
        }
        if parties.iter().all(|party| party.team == TeamId(0)) {
            self.problems.add(&path, "a battle needs at least two teams");
        }
        (parties, placements)
    }

    fn party(&mut self, path: &KeyPath, written: &format::Party, earlier: &[Party]) -> Party {
        let name = self.problems.name(&path.field("name"), &written.name);
        if !name.is_empty() && earlier.iter().any(|party| fold(&party.name) == fold(&name)) {
            self.problems
                .add(&path.field("name"), format!("the party name \"{name}\" is given twice"));
        }
        if written.initiator && earlier.iter().any(|party| party.initiator) {
            self.problems
                .add(&path.field("initiator"), "two initiators; only one party starts the fight");
        }
        if written.initiator && written.ambushed {
            self.problems.add(&path.field("ambushed"), "an initiator can't be ambushed");
        }
        if written.units.is_empty() {
            self.problems.add(&path.field("units"), format!("the party \"{name}\" has no units"));
        }
        let team_of =
            |party: &format::Party| party.team.as_deref().map(fold).filter(|team| !team.is_empty());
        let ally = (self.document.parties.iter().zip(earlier))
            .find(|(other, _)| team_of(written).is_some() && team_of(other) == team_of(written));
        let new_team = TeamId(earlier.iter().map(|party| party.team.0 + 1).max().unwrap_or(0));
        let format::Party { control, initiator, ambushed, .. } = *written;
        Party {
            name,
            team: ally.map_or(new_team, |(_, ally)| ally.team),
            control,
            initiator,
            ambushed,
        }
    }

    fn placement(
        &mut self,
        path: &KeyPath,
        written: &format::Unit,
        party: PartyId,
        board: &Board,
        namer: &mut Namer,
    ) -> Placement {
        let sheet = self.sheets.refer(&path.field("sheet"), &written.sheet, &mut self.problems);
        let name = match &written.name {
            Some(name) => self.problems.name(&path.field("name"), name),
            None => namer.name_after(sheet.map_or(&written.sheet, |(_, name, _)| name)),
        };
        let full_hp = sheet.map_or(MAX_HP, |(.., sheet)| sheet.hp.clamp(1, MAX_HP));
        let at = self.starting_hex(&path.field("at"), board, written, &format!("\"{name}\""));
        let mut statuses: Vec<_> = items(path.field("statuses"), &written.statuses)
            .map(|(path, (status, turns))| self.timed_status(&path, status, *turns))
            .collect();
        for (path, (status, _)) in items(path.field("statuses"), &written.statuses) {
            if sheet.is_some_and(|(.., sheet)| {
                sheet.immune.iter().any(|immune| fold(immune) == fold(status))
            }) {
                self.problems.add(
                    &path,
                    format!("\"{name}\" is immune to {status}, so can't start with it"),
                );
            }
        }
        // A status doesn't stack, and keeps the longer time.
        statuses.sort_by_key(|&(status, turns)| (status.0, std::cmp::Reverse(turns)));
        statuses.dedup_by_key(|entry| entry.0);
        let spent = self
            .listed(path.field("spent"), &written.spent)
            .filter_map(|(path, item)| self.item_id(&path, item))
            .collect();
        let mut number = |field, what: &str, value, range| {
            self.problems.number(&path.field(field), &format!("{what} of \"{name}\""), value, range)
        };
        let hp = number("hp", "the hp", written.hp.unwrap_or(full_hp), 1..=full_hp);
        let hero_points_spent = number(
            "hero_points_spent",
            "the Hero Points spent",
            written.hero_points_spent,
            0..=100,
        );
        let counts = 0..=limits::UNITS.most as i64;
        let _: Option<u32> = written.count.map(|count| number("count", "the count", count, counts));
        let arrives =
            written.arrives.map(|round| number("arrives", "the round of arrival", round, TURNS));
        Placement {
            name,
            sheet: SheetId(sheet.map_or(0, |(id, ..)| id)),
            party,
            at: at.unwrap_or(Hex::NEG_Y),
            hp,
            statuses,
            spent,
            hero_points_spent,
            ambushed: written.ambushed,
            concealed: written.concealed,
            arrives,
            group: self.group(path, written),
        }
    }

    /// A flier may start over any hex that doesn't block sight.
    fn starting_hex(
        &mut self,
        path: &KeyPath,
        board: &Board,
        unit: &format::Unit,
        what: &str,
    ) -> Option<Hex> {
        let hex = self.hex(path, board, unit.at, what)?;
        let flies = || {
            let sheet = self.sheets.written(&unit.sheet);
            unit.starts_flying(
                sheet,
                |name| self.gear.written(name),
                |name| self.statuses.written(name),
            )
        };
        let ground = board.ground(hex);
        if ground.cost.is_none() && !ground.blocks_sight && flies() {
            return Some(hex);
        }
        self.standing_hex(path, board, unit.at, what)
    }

    fn check_hex_is_free(
        &mut self,
        path: &KeyPath,
        unit: &Placement,
        earlier: &[Placement],
        board: &Board,
    ) {
        let starts_on = |unit: &Placement| {
            let is_there = unit.arrives.is_none() && unit.group.is_none();
            board.terrain(unit.at).and(is_there.then_some(unit.at))
        };
        if starts_on(unit).is_some()
            && let Some(other) = earlier.iter().find(|other| starts_on(other) == starts_on(unit))
        {
            let cause = format!("\"{}\" is on the same hex as \"{}\"", unit.name, other.name);
            self.problems.add(&path.field("at"), cause);
        }
    }

    pub(super) fn objectives(
        &mut self,
        board: &Board,
        parties: &[Party],
        placements: &[Placement],
        rules: &Rules,
    ) -> Vec<(TeamId, Objective)> {
        let mut objectives = Vec::new();
        for ((path, written), party) in
            items(KeyPath::root("parties"), &self.document.parties).zip(parties)
        {
            for (path, objective) in self.listed(path.field("objectives"), &written.objectives) {
                let objective = self.objective(&path.index(0), objective, board, placements, rules);
                objectives.extend(objective.map(|objective| (party.team, objective)));
            }
        }
        objectives
    }

    fn objective(
        &mut self,
        path: &KeyPath,
        written: &format::Objective,
        board: &Board,
        placements: &[Placement],
        rules: &Rules,
    ) -> Option<Objective> {
        let mut unit = |name: &str| self.unit_id(path, name, placements);
        match written {
            format::Objective::Defeat(name) => unit(name).map(Objective::Defeat),
            format::Objective::Protect(name) => unit(name).map(Objective::Protect),
            format::Objective::Reach(places) => {
                if places.is_empty() {
                    self.problems.add(path, "Reach needs at least one place");
                }
                let hexes = items(path.clone(), places)
                    .filter_map(|(path, &at)| self.standing_hex(&path, board, at, "this goal"));
                Some(Objective::Reach(hexes.collect()))
            }
            format::Objective::HoldOut(round) => {
                let rounds = 1..=i64::from(rules.round_limit);
                Some(Objective::HoldOut(self.problems.number(
                    path,
                    "the round to hold out to",
                    *round,
                    rounds,
                )))
            }
        }
    }
}
