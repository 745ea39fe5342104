//! The units and parties that an audience has met, in the order of meeting and under its own names.

use std::sync::Arc;

use crate::{
    battle::{Audience, Battle, Ending, Event, Fiat, Label, Presence, Unit},
    content::{Cue, HappeningId, Objective, PartyId, Placement, Setup, UnitId},
};

const STRANGER: &str = "somebody unseen";

/// A unit that the audience has seen, or that one of its own objectives names.
#[derive(Clone, Debug)]
pub struct Acquaintance {
    /// Its id in the whole battle.
    pub id: UnitId,
    pub name: String,
    pub is_in_sight: bool,
    /// It was seen, and was still in the fight when last seen.
    is_at_large: bool,
    /// Its name is its sheet's, with or without a number.
    is_counted: bool,
}

#[derive(Clone, Debug)]
pub struct Roster {
    audience: Audience,
    /// The scenario with the names that it gives.
    setup: Arc<Setup>,
    units: Vec<Acquaintance>,
    /// Each unit's place in `units`, by its id in the whole battle.
    places: Vec<Option<usize>>,
    parties: Vec<PartyId>,
    /// The latest party of this round whose turn the audience has noticed.
    latest_turn: Option<PartyId>,
    /// The names that a GM has given, which the audience learns as it sees their bearers.
    labels: Vec<(UnitId, Label)>,
}

impl Roster {
    pub fn new(battle: &Battle, audience: Audience) -> Self {
        let setup = Arc::clone(&battle.setup);
        let own = setup.party_ids().filter(|&party| battle.is_own_party(audience, party));
        let mut roster = Self {
            audience,
            units: Vec::new(),
            places: Vec::new(),
            parties: own.collect(),
            latest_turn: None,
            labels: battle.gm().names.clone(),
            setup,
        };
        roster.look(battle, None);
        let own_goals = battle.setup.objectives.iter();
        for (_, objective) in own_goals.filter(|(team, _)| battle.is_own_team(audience, *team)) {
            roster.hear_of(battle, objective);
        }
        roster.parties.sort();
        roster
    }

    pub fn units(&self) -> &[Acquaintance] {
        &self.units
    }

    pub fn parties(&self) -> &[PartyId] {
        &self.parties
    }

    pub fn find(&self, unit: UnitId) -> Option<&Acquaintance> {
        Some(&self.units[self.place_of(unit)?])
    }

    /// The unit's id in the audience's projection.
    pub fn place_of(&self, unit: UnitId) -> Option<usize> {
        *self.places.get(unit.index())?
    }

    pub fn name(&self, unit: UnitId) -> &str {
        self.find(unit).map_or(STRANGER, |known| &known.name)
    }

    pub fn has_labels(&self) -> bool {
        !self.labels.is_empty()
    }

    pub fn latest_turn(&self) -> Option<PartyId> {
        self.latest_turn
    }

    /// Whether a turn of `party` is to be expected. One that only unknown units take goes unnoticed.
    pub fn expects_turn_of(&self, battle: &Battle, party: PartyId) -> bool {
        let is_member = |known: &&Acquaintance| battle.unit(known.id).party == party;
        battle.is_own_party(self.audience, party)
            || self.units.iter().filter(is_member).any(|known| known.is_at_large)
    }

    /// An event's name. One that the file doesn't give is made from the cue, and numbered.
    pub fn happening_name(&self, id: HappeningId) -> String {
        let happening = self.setup.happening(id);
        if self.audience == Audience::Gm {
            return happening.name.clone();
        }
        let is_taken = |stem: &&str| self.setup.happenings.iter().any(|it| it.name == *stem);
        let stem = happening.name.rsplit_once(" (").map(|(stem, _)| stem);
        let name = stem.filter(|_| !happening.foretold).filter(is_taken).unwrap_or(&happening.name);
        match happening.when {
            Cue::GoesDown(unit) | Cue::Surrenders(unit) | Cue::Below(unit, _) => {
                name.replace(&self.setup.placements[unit.index()].name, self.name(unit))
            }
            Cue::Round { .. } | Cue::Enters(..) | Cue::Becomes(..) => name.to_owned(),
        }
    }

    /// Takes in `event`, which has just been applied to `battle`.
    pub fn follow(&mut self, battle: &Battle, event: Event) {
        let is_renamed = matches!(event, Event::Fiat(Fiat::Renamed { .. }));
        if let Event::Fiat(Fiat::Renamed { unit, name }) = event {
            self.labels.retain(|label| label.0 != unit);
            self.labels.push((unit, name));
        }
        if self.audience != Audience::Gm || self.units.len() < battle.units.len() || is_renamed {
            self.look(battle, Some(event));
        }
        let latest = battle.latest_party();
        if latest.is_none_or(|party| self.expects_turn_of(battle, party)) {
            self.latest_turn = latest;
        }
        // The end of a battle tells who has won, and how.
        if let Event::Ended { outcome } = event {
            if let Ending::Objective(index) = outcome.ending {
                self.hear_of(battle, &battle.setup.objectives[index].1);
            }
            let has_won = |party: &PartyId| Some(battle.setup.party(*party).team) == outcome.winner;
            if !self.parties.iter().any(has_won) {
                self.parties.extend(battle.setup.party_ids().find(has_won));
            }
        }
    }

    fn look(&mut self, battle: &Battle, event: Option<Event>) {
        self.places.resize(battle.units.len(), None);
        let is_in_sight = |unit: &&Unit| match unit.presence {
            // Nobody sees a unit leave who didn't see it before.
            Presence::Gone if !battle.is_privy(self.audience, unit) => {
                self.find(unit.id).is_some_and(|known| known.is_in_sight)
            }
            Presence::Gone if self.audience != Audience::Gm => self.find(unit.id).is_some(),
            _ => battle.can_see(self.audience, unit),
        };
        let seen: Vec<_> = battle.units.iter().filter(is_in_sight).collect();
        let mut strangers = seen.clone();
        strangers.retain(|unit| self.find(unit.id).is_none());
        for unit in &strangers {
            let is_summoned = matches!(event, Some(Event::Summoned { .. }));
            self.meet(battle, unit, &strangers, is_summoned);
        }
        self.units.iter_mut().for_each(|known| known.is_in_sight = false);
        for unit in seen {
            if let Some(place) = self.place_of(unit.id) {
                self.units[place].is_in_sight = true;
                self.units[place].is_at_large = !unit.is_defeated();
            }
        }
        for (unit, label) in &self.labels {
            if let Some(place) = self.place_of(*unit).filter(|&it| self.units[it].is_in_sight) {
                label.as_str().clone_into(&mut self.units[place].name);
            }
        }
    }

    fn hear_of(&mut self, battle: &Battle, objective: &Objective) {
        if let Objective::Defeat(id) | Objective::Protect(id) = *objective
            && self.find(id).is_none()
        {
            self.meet(battle, battle.unit(id), &[], false);
        }
    }

    /// The name that the scenario gives `unit`, unless that only counts the units of its sheet.
    fn given_name(&self, unit: &Unit) -> Option<&str> {
        let name = &self.setup.placements.get(unit.id.index())?.name;
        let number = name.strip_prefix(&self.setup.content[unit.sheet].name);
        let is_number =
            |rest: &str| rest.strip_prefix(' ').is_some_and(|it| it.parse::<u32>().is_ok());
        (!number.is_some_and(|rest| rest.is_empty() || is_number(rest))).then_some(name)
    }

    /// `company` are all who are met at this moment.
    fn meet(&mut self, battle: &Battle, unit: &Unit, company: &[&Unit], is_summoned: bool) {
        let name = match self.audience {
            Audience::Gm => battle.name(unit.id).into_owned(),
            Audience::Team(_) | Audience::Players(_) => {
                self.new_name(battle, unit, company, is_summoned)
            }
        };
        self.places[unit.id.index()] = Some(self.units.len());
        self.units.push(Acquaintance {
            id: unit.id,
            name,
            is_in_sight: false,
            is_at_large: false,
            is_counted: self.given_name(unit).is_none(),
        });
        if !self.parties.contains(&unit.party) {
            self.parties.push(unit.party);
        }
    }

    /// A name as the scenario would have given it if it held only the units that are known.
    fn new_name(
        &self,
        battle: &Battle,
        unit: &Unit,
        company: &[&Unit],
        is_summoned: bool,
    ) -> String {
        let is_free = |name: &String| {
            let mut others = company.iter().filter(|other| other.id != unit.id);
            self.units.iter().all(|known| known.name != *name)
                && others.all(|other| self.given_name(other) != Some(name))
        };
        let given = self.given_name(unit);
        let stem = given.unwrap_or(&battle.sheet(unit).name);
        let is_kin = |known: &&Acquaintance| {
            battle.unit(known.id).sheet == unit.sheet && (known.is_counted || is_summoned)
        };
        let earlier = self.units.iter().filter(is_kin).count();
        let is_twin = |other: &&Unit| {
            other.id != unit.id && other.sheet == unit.sheet && self.given_name(other).is_none()
        };
        let is_alone = earlier == 0 && !is_summoned && !company.iter().any(is_twin);
        let plain = (given.is_some() || is_alone).then(|| stem.to_owned());
        let numbered = (earlier + 1..).map(|number| format!("{stem} {number}"));
        plain.into_iter().chain(numbered).find(is_free).unwrap_or_default()
    }
}

impl Battle {
    /// Calls every unit what `roster`'s audience calls it. Only a copy that is shown is renamed.
    pub fn rename(&mut self, roster: &Roster) {
        if roster.audience != Audience::Gm && !self.gm().names.is_empty() {
            self.change_gm(|gm| gm.names.clear());
        }
        let is_alike = |unit: &Unit| self.name(unit.id) == roster.name(unit.id);
        if roster.audience == Audience::Gm || self.units.iter().all(is_alike) {
            return;
        }
        let placements = &mut Arc::make_mut(&mut self.setup).placements;
        let summoned = self.units.iter().skip(placements.len());
        placements.extend(summoned.map(|unit| unit.placement(String::new())));
        for (placement, unit) in placements.iter_mut().zip(&self.units) {
            roster.name(unit.id).clone_into(&mut placement.name);
        }
    }
}

impl Unit {
    /// As if the scenario had placed it where it is now, with nothing else said.
    pub fn placement(&self, name: String) -> Placement {
        Placement {
            name,
            sheet: self.sheet,
            party: self.party,
            at: self.hex,
            hp: self.hp,
            statuses: Vec::new(),
            spent: Vec::new(),
            hero_points_spent: 0,
            ambushed: false,
            concealed: false,
            arrives: None,
            group: None,
        }
    }
}
