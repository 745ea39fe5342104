//! The battle log: every event that an audience may know of, with the arithmetic of every roll.

mod arithmetic;
mod damage;
mod decrees;
mod discretion;
mod fiats;
mod homebrew;
mod lines;
mod phrases;

pub use discretion::{Showing, Withheld};
pub use fiats::number_name;

use crate::{
    battle::{Audience, Battle, Event, Roster},
    board::{Hex, TerrainId},
    content::UnitId,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Heading,
    Deed,
    Arithmetic,
    /// Something that changes the fight: a knock-out, an arrival, the end.
    Notable,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub tone: Tone,
    pub text: String,
    /// The index of the event that it tells of, on the first line for that event.
    pub event: Option<usize>,
}

impl Line {
    /// As a terminal shows it.
    pub fn indented(&self) -> String {
        let indent = match self.tone {
            Tone::Heading => "",
            Tone::Deed | Tone::Notable => "  ",
            Tone::Arithmetic => "    ",
        };
        format!("{indent}{}", self.text)
    }
}

/// Follows a battle's events on its own copy, and tells them to one audience.
#[derive(Clone, Debug)]
pub struct Narrator {
    /// Its units have the names that the audience knows them by.
    battle: Battle,
    audience: Audience,
    roster: Roster,
    lines: Vec<Line>,
    /// The dice and the terms of the damage that is being added up.
    faces: Vec<u16>,
    terms: Vec<damage::Term>,
    walk: Option<Walk>,
    /// The changes of terrain that share a line, and the index of that line.
    upheaval: (Vec<Change>, usize),
    discretion: discretion::Discretion,
    tallies: fiats::Tallies,
    /// Of the latest event.
    showing: Showing,
    followed: usize,
    /// Whether the GM has hidden or shown the roll that comes next, if either.
    pub veil: Option<bool>,
}

/// The steps that have been seen of a walk, and the index of the line that tells of them.
#[derive(Clone, Copy, Debug)]
struct Walk {
    unit: UnitId,
    hexes: u32,
    line: usize,
}

/// Hexes that have changed alike.
#[derive(Clone, Copy, Debug)]
struct Change {
    from: TerrainId,
    to: TerrainId,
    first: Hex,
    hexes: u32,
}

impl Narrator {
    pub fn new(battle: Battle, audience: Audience) -> Self {
        let mut narrator = Self {
            roster: Roster::new(&battle, audience),
            battle,
            audience,
            lines: Vec::new(),
            faces: Vec::new(),
            terms: Vec::new(),
            walk: None,
            upheaval: (Vec::new(), 0),
            discretion: discretion::Discretion::default(),
            tallies: fiats::Tallies::default(),
            showing: Showing::Unseen,
            followed: 0,
            veil: None,
        };
        narrator.battle.rename(&narrator.roster);
        narrator
    }

    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    pub fn audience(&self) -> Audience {
        self.audience
    }

    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// The last line may yet grow, as a walk or a fire goes on.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// Goes on from a recorded state, which outweighs what today's rules make of the events.
    pub fn resume_from(&mut self, battle: &Battle) {
        self.battle.clone_from(battle);
        self.battle.rename(&self.roster);
    }

    pub fn follow(&mut self, event: Event) {
        let told = self.lines.len();
        self.showing = self.judge(event);
        if let Event::Moving { unit, .. } | Event::Stepped { unit, .. } = event
            && (self.showing == Showing::Unseen || event.mover().is_none())
        {
            self.walk.take_if(|walk| walk.unit == unit);
        }
        // These may bring a unit to light, which has no name until then.
        let is_told_afterwards = event.mover().is_some()
            || matches!(event, Event::Revealed { .. } | Event::Ended { .. });
        if self.showing != Showing::Unseen && !is_told_afterwards {
            self.tell(event);
        }
        self.apply(event);
        if self.showing != Showing::Unseen && is_told_afterwards {
            self.tell(event);
        }
        if let Some(line) = self.lines.get_mut(told) {
            line.event = Some(self.followed);
        }
        self.followed += 1;
        self.veil = None;
    }

    fn apply(&mut self, event: Event) {
        let met = self.roster.units().len();
        let turn = self.roster.latest_turn();
        self.battle.apply(event);
        self.roster.follow(&self.battle, event);
        if self.roster.units().len() > met
            || self.roster.has_labels()
            || matches!(event, Event::Summoned { .. })
        {
            self.battle.rename(&self.roster);
        }
        // A party that shows itself in the middle of its turn has had no heading.
        let has_heading = matches!(event, Event::TurnStarted { .. } | Event::TurnLost { .. });
        if let Some(party) = self.battle.active_party()
            && !has_heading
            && !self.battle.is_roaming()
            && turn != self.roster.latest_turn()
        {
            self.tell_turn(party, "");
        }
    }

    fn say(&mut self, tone: Tone, text: String) {
        self.lines.push(Line { tone, text, event: None });
    }

    /// Says a line that begins with `unit`'s name.
    fn say_of(&mut self, unit: UnitId, tone: Tone, rest: &str) {
        self.say(tone, format!("{} {rest}", self.battle.name(unit)));
    }

    /// Adds a player's own description of the deed that was just told.
    pub fn quote(&mut self, words: &str) {
        self.say(Tone::Notable, format!("“{}”", words.trim()));
    }
}
