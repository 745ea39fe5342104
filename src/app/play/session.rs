//! The real battle, with its dice, its history and who plays each party.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::Resource;

use crate::{
    battle::{Audience, Battle, Command, Decision, Event, Refusal},
    content::{Control, EnemyStats, PartyId, Setup},
    dice::SeededDice,
    scenario::Encounter,
};

/// All that it takes to begin a battle.
#[derive(Clone, Debug, PartialEq)]
pub struct Match {
    pub encounter: Encounter,
    pub controls: Vec<Control>,
    pub seed: u64,
}

impl Match {
    pub fn as_written(encounter: Encounter, seed: u64) -> Self {
        let controls = encounter.setup.parties.iter().map(|party| party.control).collect();
        Self { encounter, controls, seed }
    }

    pub fn setup(&self) -> &Arc<Setup> {
        &self.encounter.setup
    }
}

#[derive(Resource)]
pub struct Session {
    terms: Match,
    battle: Battle,
    dice: SeededDice,
    history: Vec<Event>,
    /// What players said of their deeds, by the index of each deed's event.
    captions: BTreeMap<usize, String>,
    /// The battle before each order that can still be taken back, with its length of history.
    undo: Vec<(Battle, usize)>,
    /// The party of the person at the screen.
    viewer: Option<PartyId>,
    /// Grows with every change, for caches to follow.
    revision: u64,
    /// The screen is covered until the next person in a hot seat is ready.
    pub curtain: bool,
    /// What is left of a timed turn.
    pub seconds_left: Option<f32>,
}

impl Session {
    pub fn new(terms: Match) -> Self {
        let mut session = Self {
            battle: Battle::new(Arc::clone(terms.setup())),
            dice: SeededDice::new(terms.seed),
            history: Vec::new(),
            captions: BTreeMap::new(),
            undo: Vec::new(),
            viewer: None,
            revision: 0,
            curtain: false,
            seconds_left: None,
            terms,
        };
        session.seat_viewer();
        session
    }

    pub fn terms(&self) -> &Match {
        &self.terms
    }

    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    pub fn history(&self) -> &[Event] {
        &self.history
    }

    pub fn caption(&self, event: usize) -> Option<&str> {
        self.captions.get(&event).map(String::as_str)
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn viewer(&self) -> Option<PartyId> {
        self.viewer
    }

    pub fn audience(&self) -> Audience {
        self.viewer
            .map_or(Audience::Gm, |party| Audience::Team(self.terms.setup().party(party).team))
    }

    pub fn is_played_by_person(&self, party: PartyId) -> bool {
        self.terms.controls[party.index()] == Control::Player
    }

    /// Whether the battle is waiting for somebody at the screen.
    pub fn awaits_person(&self) -> bool {
        self.battle.deciding_party().is_some_and(|party| self.is_played_by_person(party))
    }

    pub fn set_control(&mut self, party: PartyId, control: Control) {
        self.terms.controls[party.index()] = control;
        self.undo.clear();
        self.seat_viewer();
    }

    /// Runs `commands` as one order. It stops early if one of them springs a surprise, since the
    /// rest were chosen without knowing of it.
    pub fn carry_out(&mut self, commands: &[Command]) -> Result<(), Refusal> {
        let (before, start) = (self.battle.clone(), self.history.len());
        let mut verdict = Ok(());
        for command in commands {
            verdict =
                self.battle.execute(command, &mut self.dice, &mut |event| self.history.push(event));
            if let Command::Improvise { words, .. } = command
                && !words.trim().is_empty()
                && let Some(offset) = self.history[start..]
                    .iter()
                    .position(|event| matches!(event, Event::Improvised { .. }))
            {
                self.captions.insert(start + offset, words.clone());
            }
            let surprised =
                self.history[start..].iter().any(|event| matches!(event, Event::Revealed { .. }));
            if verdict.is_err() || surprised {
                break;
            }
        }
        let events = &self.history[start..];
        if events.iter().any(|event| matches!(event, Event::TurnStarted { .. })) {
            let limit = self.battle.rules().turn_seconds;
            self.seconds_left = (limit > 0).then_some(limit as f32);
        }
        if !events.iter().all(|event| event.is_free_to_undo()) {
            self.undo.clear();
        } else if !events.is_empty() && self.awaits_person() {
            self.undo.push((before, start));
        }
        self.seat_viewer();
        verdict
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty() && matches!(self.battle.decision(), Decision::Orders(_))
    }

    pub fn undo(&mut self) {
        if let Some((battle, length)) = self.undo.pop() {
            self.battle = battle;
            self.history.truncate(length);
            self.revision += 1;
        }
    }

    /// The viewer is the person whose turn it is, or else whose turn it was last.
    fn seat_viewer(&mut self) {
        let before = self.audience();
        let candidates = self
            .battle
            .deciding_party()
            .into_iter()
            .chain(self.viewer)
            .chain(self.terms.setup().party_ids());
        self.viewer = { candidates }.find(|&party| self.is_played_by_person(party));
        let has_secrets = self.battle.rules().enemy_stats == EnemyStats::Hidden
            || self.battle.units().iter().any(|unit| unit.concealed);
        let changes_hands =
            before != self.audience() && ![before, self.audience()].contains(&Audience::Gm);
        self.curtain |= has_secrets && changes_hands;
        self.revision += 1;
    }
}
