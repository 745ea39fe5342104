//! The scores of many battles, added up.

use std::{
    collections::BTreeMap,
    hash::{DefaultHasher, Hash, Hasher},
};

use serde::Serialize;

use super::{
    credit::{Credit, Means},
    home_party,
    score::{Bane, MeansCounts, Score, UnitCounts, counts},
    set_offs::{Origin, SetOffCounts},
    statistics::Fate,
};
use crate::{
    battle::Ending,
    board::Place,
    content::{PartyId, Setup, TeamId, UnitId},
};

counts! {
    PartyCounts {
        wins,
        /// Battles in which anybody of it went down, and how many did in all.
        with_a_fall,
        fallen,
        /// In thousandths of its full HP.
        hp_left,
    }
}

/// Why nobody won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum DrawCause {
    /// Nothing more could happen.
    Stalemate,
    /// The round limit came while somebody had yet to arrive.
    Awaiting,
    /// The round limit came long after the last wound.
    Standoff,
    RoundLimit,
    NobodyLeft,
    RivalObjectives,
    /// An event of the scenario ended it. A batch has no GM to.
    Event,
}

impl DrawCause {
    /// After this many rounds with nobody hurt, it isn't time that the fight lacks.
    const QUIET_ROUNDS: u32 = 10;

    fn of(score: &Score) -> Option<Self> {
        match score.outcome.filter(|outcome| outcome.winner.is_none())?.ending {
            Ending::RoundLimit if score.is_anybody_awaited => Some(Self::Awaiting),
            Ending::RoundLimit if score.quiet_rounds >= Self::QUIET_ROUNDS => Some(Self::Standoff),
            Ending::RoundLimit => Some(Self::RoundLimit),
            Ending::NobodyLeft | Ending::LastStanding => Some(Self::NobodyLeft),
            Ending::RivalObjectives | Ending::Objective(_) => Some(Self::RivalObjectives),
            Ending::Stalemate => Some(Self::Stalemate),
            Ending::Decreed | Ending::Happening(_) => Some(Self::Event),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Tally {
    pub battles: u64,
    pub draws: BTreeMap<DrawCause, u64>,
    /// How many battles ended in each round.
    pub rounds: BTreeMap<u32, u64>,
    pub parties: Vec<PartyCounts>,
    /// The placed units, and then one row for all that each party summons.
    pub units: Vec<UnitCounts>,
    /// The dice of each type that each row of units lost unspent.
    pub wasted: Vec<[u64; 6]>,
    pub means: BTreeMap<(PartyId, Means), MeansCounts>,
    pub set_offs: BTreeMap<Origin, SetOffCounts>,
    /// What has downed each row of units, and how often. A credit's unit is a row too.
    pub banes: Vec<BTreeMap<Bane, u64>>,
    /// Falls by row and column.
    pub heat: BTreeMap<(i32, i32), u64>,
    /// By the winners' HP left in percent, below 0 where the home side lost: how many battles, and
    /// the first of them.
    pub margins: BTreeMap<i32, (u64, u64)>,
    /// It is the same for two tallies in which every battle went the same.
    pub digest: u64,
    home: TeamId,
    /// By party.
    teams: Vec<TeamId>,
    placed: usize,
}

impl Tally {
    pub fn new(setup: &Setup) -> Self {
        let rows = setup.placements.len() + setup.parties.len();
        Self {
            battles: 0,
            draws: BTreeMap::new(),
            rounds: BTreeMap::new(),
            parties: vec![PartyCounts::default(); setup.parties.len()],
            units: vec![UnitCounts::default(); rows],
            wasted: vec![[0; 6]; rows],
            means: BTreeMap::new(),
            set_offs: BTreeMap::new(),
            banes: vec![BTreeMap::new(); rows],
            heat: BTreeMap::new(),
            margins: BTreeMap::new(),
            digest: 0,
            home: setup.party(home_party(setup)).team,
            teams: setup.parties.iter().map(|party| party.team).collect(),
            placed: setup.placements.len(),
        }
    }

    pub fn draw_count(&self) -> u64 {
        self.draws.values().sum()
    }

    /// `count` for each battle.
    pub fn rate(&self, count: u64) -> f64 {
        ratio(count, self.battles)
    }

    pub fn mean_rounds(&self) -> f64 {
        self.rate(self.rounds.iter().map(|(&round, count)| u64::from(round) * count).sum())
    }

    pub fn fate(&self, party: PartyId, score: &Score) -> Fate {
        match score.outcome.and_then(|outcome| outcome.winner) {
            None => Fate::Drew,
            Some(winner) if winner == self.teams[party.index()] => Fate::Won,
            Some(_) => Fate::Lost,
        }
    }

    /// `number` is the battle's in its batch.
    pub fn add(&mut self, number: u64, score: &Score) {
        self.battles += 1;
        let mut hasher = DefaultHasher::new();
        (self.digest, score.rounds, score.outcome.map(|outcome| outcome.winner)).hash(&mut hasher);
        score.units.iter().for_each(|unit| (unit.hp, unit.counts).hash(&mut hasher));
        self.digest = hasher.finish();
        *self.rounds.entry(score.rounds).or_default() += 1;
        if let Some(cause) = DrawCause::of(score) {
            *self.draws.entry(cause).or_default() += 1;
        }
        self.add_parties(score);
        self.add_units(score);
        for &(party, means, counts) in &score.means {
            *self.means.entry((party, means)).or_default() += counts;
        }
        for (&origin, &counts) in &score.set_offs {
            *self.set_offs.entry(origin).or_default() += counts;
        }
        let margin = score.outcome.and_then(|outcome| outcome.winner).map_or(0, |winner| {
            let is_winner = |party: PartyId| self.teams[party.index()] == winner;
            let left = self.hp_left(score, is_winner, 100).max(1) as i32;
            if winner == self.home { left } else { -left }
        });
        self.margins.entry(margin).or_insert((0, number)).0 += 1;
    }

    /// The share of their full HP that the placed units of some parties have left, out of `whole`.
    fn hp_left(&self, score: &Score, is_counted: impl Fn(PartyId) -> bool, whole: u64) -> u64 {
        let units = || score.units[..self.placed].iter().filter(|unit| is_counted(unit.party));
        let left: u64 = units().map(|unit| u64::from(unit.hp)).sum();
        left * whole / units().map(|unit| u64::from(unit.full_hp)).sum::<u64>().max(1)
    }

    fn add_parties(&mut self, score: &Score) {
        for party in (0..self.teams.len() as u8).map(PartyId) {
            let members = score.units[..self.placed].iter().filter(|unit| unit.party == party);
            let fallen: u64 = members.map(|unit| unit.counts.falls).sum();
            let counts = PartyCounts {
                wins: (self.fate(party, score) == Fate::Won).into(),
                with_a_fall: fallen.min(1),
                fallen,
                hp_left: self.hp_left(score, |other| other == party, 1_000),
            };
            self.parties[party.index()] += counts;
        }
    }

    fn add_units(&mut self, score: &Score) {
        let placed = self.placed;
        let row_of = |unit: usize| {
            if unit < placed { unit } else { placed + score.units[unit].party.index() }
        };
        let mut has_fallen = vec![false; self.units.len()];
        for (index, unit) in score.units.iter().enumerate() {
            let row = row_of(index);
            // A row goes down once in a battle, however many summoned units share it.
            let falls = if has_fallen[row] { 0 } else { unit.counts.falls };
            has_fallen[row] |= falls > 0;
            self.units[row] += UnitCounts { falls, ..unit.counts };
            self.wasted[row].iter_mut().zip(unit.wasted).for_each(|(sum, more)| *sum += more);
        }
        for &(unit, hex, bane) in &score.falls {
            let Place { column, row } = hex.into();
            *self.heat.entry((row, column)).or_default() += 1;
            let credit = bane.credit.map(|credit| Credit {
                unit: UnitId(row_of(credit.unit.index()) as u16),
                ..credit
            });
            *self.banes[row_of(unit.index())].entry(Bane { credit, ..bane }).or_default() += 1;
        }
    }
}

/// 0 where there was nothing to count.
pub fn ratio(count: u64, of: u64) -> f64 {
    count as f64 / of.max(1) as f64
}
