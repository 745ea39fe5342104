//! The longer lines for turns, walks, actions, deeds and statuses.

use super::{Change, Narrator, Showing, Tone, Walk};
use crate::{
    battle::{Aim, Deed, Ending, Outcome, Subject, Test},
    board::{Hex, Place, TerrainId},
    content::{ActionId, FluxPool, PartyId, StatusId, TeamId, UnitId},
    dice::Verdict,
    words::{count, deeds, describe, sentence},
};

/// " (2 Ivris)", to follow what was paid for.
fn paying(dice: FluxPool) -> String {
    if dice.is_empty() { String::new() } else { format!(" ({dice})") }
}

impl Narrator {
    pub(super) fn tell_initiative(&mut self, party: PartyId, face: u16, again: bool) {
        let why = if again { "Tie rolled again" } else { "Initiative" };
        let face = match self.showing == Showing::Open {
            true => format!("D20 {face}"),
            false => "a hidden roll".to_owned(),
        };
        let party = &self.battle.setup().party(party).name;
        self.say(Tone::Arithmetic, format!("{why}: {party}, {face}"));
    }

    pub(super) fn tell_turn(&mut self, party: PartyId, rest: &str) {
        let party = &self.battle.setup().party(party).name;
        self.say(Tone::Heading, format!("Round {}: {party}{rest}", self.battle.round()));
    }

    /// The parties of `team` that have been met.
    pub(super) fn team_name(&self, team: TeamId) -> String {
        let setup = self.battle.setup();
        let met = setup.party_ids().filter(|id| self.roster.parties().contains(id));
        let parties = met.map(|id| setup.party(id)).filter(|party| party.team == team);
        let names: Vec<_> = parties.map(|party| party.name.as_str()).collect();
        if names.is_empty() { "Somebody unseen".to_owned() } else { names.join(" and ") }
    }

    pub(super) fn tell_outcome(&mut self, outcome: Outcome) {
        let mut text = describe::outcome(&self.battle, outcome);
        if let Some(team) = outcome.winner {
            text = text.replacen(&describe::team(&self.battle, team), &self.team_name(team), 1);
        }
        if let Ending::Happening(id) = outcome.ending
            && let Some(start) = text.strip_suffix(&self.battle.setup().happening(id).name)
        {
            text = format!("{start}{}", self.roster.happening_name(id));
        }
        self.say(Tone::Heading, text);
    }

    pub(super) fn tell_move(&mut self, unit: UnitId, to: Hex, hexes: u32) {
        let metres = self.battle.rules().metres(hexes);
        self.say_of(unit, Tone::Deed, &format!("moves {metres} m to {}", Place::from(to)));
    }

    /// The end that a walk is announced with may lie in the fog, or before a lurker. So only the GM
    /// hears it, and for the others the line grows with each step that they see.
    pub(super) fn tell_step(&mut self, unit: UnitId, to: Hex) {
        let so_far =
            self.walk.filter(|walk| walk.unit == unit && walk.line + 1 == self.lines.len());
        let earlier = so_far.and_then(|_| self.lines.pop());
        let hexes = so_far.map_or(0, |walk| walk.hexes) + 1;
        let line = self.lines.len();
        self.walk = Some(Walk { unit, hexes, line });
        self.tell_move(unit, to, hexes);
        self.lines[line].event = earlier.and_then(|earlier| earlier.event);
    }

    /// A run of changes, as when oil goes up, shares one line.
    pub(super) fn tell_terrain(&mut self, at: Hex, from: TerrainId, to: TerrainId) {
        if self.upheaval.0.is_empty() || self.upheaval.1 + 1 != self.lines.len() {
            self.upheaval = (Vec::new(), self.lines.len());
            self.say(Tone::Arithmetic, String::new());
        }
        let (changes, line) = &mut self.upheaval;
        match changes.iter_mut().find(|change| change.from == from && change.to == to) {
            Some(change) => change.hexes += 1,
            None => changes.push(Change { from, to, first: at, hexes: 1 }),
        }
        let content = self.battle.content();
        let words = |&Change { from, to, first, hexes }: &Change| {
            let [from, to] = [from, to].map(|terrain| &content[terrain].name);
            match hexes {
                1 => format!("the {from} at {} turned to {to}", Place::from(first)),
                _ => format!("{hexes} hexes of {from} turned to {to}"),
            }
        };
        self.lines[*line].text =
            sentence(&changes.iter().map(words).collect::<Vec<_>>().join("; "));
    }

    pub(super) fn tell_focus(&mut self, unit: UnitId, [placed, forced, rolled]: [FluxPool; 3]) {
        let kept = self.battle.unit(unit).flux;
        let parts = [(kept, "keeps"), (placed, "places"), (forced, "is given"), (rolled, "rolls")];
        let parts = parts.iter().filter(|(dice, _)| !dice.is_empty());
        let parts: Vec<_> = parts.map(|(dice, how)| format!("{how} {dice}")).collect();
        let rest = if parts.is_empty() { "has no Focus".to_owned() } else { parts.join("; ") };
        self.say_of(unit, Tone::Arithmetic, &rest);
    }

    pub(super) fn tell_speed(&mut self, unit: UnitId, dice: FluxPool, hexes: u32) {
        let price = if dice.is_empty() { "a timeslot".to_owned() } else { dice.to_string() };
        let metres = self.battle.rules().metres(hexes);
        self.say_of(unit, Tone::Arithmetic, &format!("gives up {price} for {metres} m of Speed"));
    }

    pub(super) fn tell_action(&mut self, unit: UnitId, action: ActionId, aim: Aim, dice: FluxPool) {
        let aim = match aim {
            Aim::Unit(target) if target == unit => String::new(),
            Aim::Unit(target) if self.sees(target) => format!(" on {}", self.battle.name(target)),
            Aim::Unit(_) => " on somebody unseen".to_owned(),
            Aim::Hex(hex) => format!(" at {}", Place::from(hex)),
            Aim::Direction(way) => format!(" to the {}", way.name()),
        };
        let rest = format!("uses {}{aim}{}", self.battle.content()[action].name, paying(dice));
        self.say_of(unit, Tone::Deed, &rest);
    }

    pub(super) fn tell_concord(&mut self, unit: UnitId, action: ActionId, dice: FluxPool) {
        let step = self.battle.steps_paid(self.battle.unit(unit), action) + 1;
        let recipe = &self.battle.content()[action];
        let name = &recipe.name;
        let steps = recipe.delays.len() + 1;
        let rest = format!("builds a Concord for {name}, step {step} of {steps}{}", paying(dice));
        self.say_of(unit, Tone::Deed, &rest);
    }

    pub(super) fn tell_deed(&mut self, deed: Deed) {
        let battle = &self.battle;
        let Some(intent) = battle.intent_of(deed) else { return };
        let is_named = match deed.subject {
            Subject::Unit(unit) => unit != deed.unit && self.sees(unit),
            Subject::Hex(hex) => battle.is_in_view(self.audience, hex),
            Subject::Gear(_) => true,
        };
        let on = is_named.then(|| format!(", {}", deeds::subject(battle, deed.subject)));
        let is_hero = battle.sheet(battle.unit(deed.unit)).is_hero();
        let verb = if is_hero { "improvises" } else { "tries" };
        let rest =
            format!("{verb}: {}{}{}", intent.name, on.unwrap_or_default(), paying(deed.dice));
        self.say_of(deed.unit, Tone::Deed, &rest);
    }

    pub(super) fn tell_verdict(&mut self, verdict: Verdict, is_final: bool) {
        let battle = &self.battle;
        if let Some(deed) = battle.attempt_open().map(|open| open.deed)
            && let Some(intent) = battle.intent_of(deed)
            && battle.terms(deed, intent).test != Test::NoRoll
        {
            self.say(Tone::Notable, deeds::verdict(verdict, is_final).to_owned());
        }
    }

    pub(super) fn tell_evade(&mut self, unit: UnitId, face: u16, evade: i32, evaded: bool) {
        let result = if evaded { "evades" } else { "fails to evade" };
        let roll = match self.showing == Showing::Open {
            true if evaded => format!(": D20 {face} is within Evade {evade}"),
            true => format!(": D20 {face} is over Evade {evade}"),
            false => String::new(),
        };
        self.say_of(unit, Tone::Arithmetic, &format!("{result}{roll}"));
    }

    pub(super) fn tell_status(&mut self, unit: UnitId, id: StatusId, turns: u16) {
        let status = &self.battle.content()[id];
        let held = self.battle.unit(unit).status(id).map_or(0, |had| had.extra_stacks + 1);
        let stacks = match status.stacks.min(held + 1) {
            1 => String::new(),
            stacks => format!(" ×{stacks}"),
        };
        let rest = format!("is {}{stacks} for {}", status.name, count(turns, "turn", "turns"));
        self.say_of(unit, Tone::Arithmetic, &rest);
    }
}
