//! Counting what happens in battles. All counts are whole numbers, so the order in which threads'
//! tallies are merged can't change a digit.

use std::collections::BTreeMap;

use super::home_party;
use crate::{
    ai::Watcher,
    battle::{Battle, Cause, Command, Event},
    board::{Hex, Place},
    content::{FluxPool, PartyId, Setup, UnitId},
};

/// Declares a set of counts that add up field by field.
macro_rules! counts {
    ($($name:ident { $($(#[$doc:meta])* $field:ident),+ $(,)? })+) => {$(
        #[derive(Clone, Copy, Debug, Default)]
        pub struct $name {
            $($(#[$doc])* pub $field: u64),+
        }

        impl std::ops::AddAssign for $name {
            fn add_assign(&mut self, other: Self) {
                $(self.$field = self.$field.saturating_add(other.$field);)+
            }
        }
    )+};
}

counts! {
    PartyCounts {
        wins,
        /// Battles in which anybody of it went down, and how many did in all.
        with_a_fall,
        fallen,
        /// In thousandths of its full HP.
        hp_left,
    }
    UnitCounts {
        dealt,
        taken,
        healed,
        /// Battles in which it went down.
        falls,
        turns,
        /// Dice or timeslots.
        funds,
        stored,
        turns_at_cap,
        unspent_timeslots,
    }
    DeedCounts { uses, hits, damage, healing, paid }
}

/// What downed a unit: a unit's row with the row of its action or intent, or the place or status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Bane {
    Deed(usize, usize),
    Terrain(u16),
    Status(u16),
}

#[derive(Clone, Debug)]
pub struct Tally {
    pub battles: u64,
    pub draws: u64,
    /// How many battles ended in each round.
    pub rounds: BTreeMap<u32, u64>,
    pub parties: Vec<PartyCounts>,
    /// The placed units, and then one row for all that each party summons.
    pub units: Vec<UnitCounts>,
    /// The dice of each type that each row of units lost unspent.
    pub wasted: Vec<[u64; 6]>,
    /// For each party: each action, each intent, and a person's own ruling.
    pub deeds: Vec<DeedCounts>,
    pub banes: BTreeMap<(usize, Bane), u64>,
    /// Falls by row and column.
    pub heat: BTreeMap<(i32, i32), u64>,
    /// By the winners' HP left in percent, below 0 where the home side lost: how many battles, and
    /// the first of them.
    pub margins: BTreeMap<i32, (u64, u64)>,
}

pub fn deeds_per_party(setup: &Setup) -> usize {
    setup.content.actions.len() + setup.content.intents.len() + 1
}

impl Tally {
    pub fn new(setup: &Setup) -> Self {
        let (parties, rows) = (setup.parties.len(), setup.placements.len() + setup.parties.len());
        Self {
            battles: 0,
            draws: 0,
            rounds: BTreeMap::new(),
            parties: vec![PartyCounts::default(); parties],
            units: vec![UnitCounts::default(); rows],
            wasted: vec![[0; 6]; rows],
            deeds: vec![DeedCounts::default(); parties * deeds_per_party(setup)],
            banes: BTreeMap::new(),
            heat: BTreeMap::new(),
            margins: BTreeMap::new(),
        }
    }

    pub fn merged(mut self, other: &Self) -> Self {
        fn add_lists<T: Copy + std::ops::AddAssign>(sums: &mut [T], more: &[T]) {
            sums.iter_mut().zip(more).for_each(|(sum, &more)| *sum += more);
        }
        fn add_maps<K: Copy + Ord>(sums: &mut BTreeMap<K, u64>, more: &BTreeMap<K, u64>) {
            more.iter().for_each(|(&key, count)| *sums.entry(key).or_default() += count);
        }
        (self.battles, self.draws) = (self.battles + other.battles, self.draws + other.draws);
        add_lists(&mut self.parties, &other.parties);
        add_lists(&mut self.units, &other.units);
        add_lists(self.wasted.as_flattened_mut(), other.wasted.as_flattened());
        add_lists(&mut self.deeds, &other.deeds);
        add_maps(&mut self.rounds, &other.rounds);
        add_maps(&mut self.banes, &other.banes);
        add_maps(&mut self.heat, &other.heat);
        other
            .margins
            .iter()
            .for_each(|(&margin, &(count, first))| self.note_margin(margin, count, first));
        self
    }

    fn note_margin(&mut self, margin: i32, count: u64, first: u64) {
        let entry = self.margins.entry(margin).or_insert((0, first));
        *entry = (entry.0 + count, entry.1.min(first));
    }
}

/// The little that must be known of a unit while events go by.
struct Followed {
    row: usize,
    party: PartyId,
    hex: Hex,
    hp: u32,
    full: u32,
    flux: FluxPool,
    has_fallen: bool,
}

/// Adds one battle to a tally.
pub struct Observer<'a> {
    tally: &'a mut Tally,
    setup: &'a Setup,
    units: Vec<Followed>,
    /// The unit that is acting, with the row of what it does.
    doing: (UnitId, usize),
    last_cause: Option<Cause>,
}

impl<'a> Observer<'a> {
    pub fn new(tally: &'a mut Tally, setup: &'a Setup) -> Self {
        let units = setup.placements.iter().enumerate().map(|(row, placed)| {
            let full = setup.content[placed.sheet].hp;
            Followed {
                row,
                party: placed.party,
                hex: placed.at,
                hp: placed.hp,
                full,
                flux: FluxPool::EMPTY,
                has_fallen: false,
            }
        });
        Self { tally, setup, units: units.collect(), doing: (UnitId(0), 0), last_cause: None }
    }

    fn counts(&mut self, unit: UnitId) -> &mut UnitCounts {
        &mut self.tally.units[self.units[unit.index()].row]
    }

    fn deed(&mut self) -> &mut DeedCounts {
        let party = self.units[self.doing.0.index()].party.index();
        &mut self.tally.deeds[party * deeds_per_party(self.setup) + self.doing.1]
    }

    fn begin(&mut self, unit: UnitId, row: usize, dice: FluxPool, timeslots: u32) {
        self.doing = (unit, row);
        self.deed().paid += u64::from(dice.total() + timeslots);
        self.spend(unit, dice);
    }

    fn spend(&mut self, unit: UnitId, dice: FluxPool) {
        self.units[unit.index()].flux = self.units[unit.index()].flux - dice;
    }

    fn waste_all_but(&mut self, unit: UnitId, kept: FluxPool) {
        let followed = &mut self.units[unit.index()];
        let lost = std::mem::replace(&mut followed.flux, kept) - kept;
        lost.types().for_each(|flux| {
            self.tally.wasted[followed.row][flux as usize] += u64::from(lost.count(flux))
        });
    }

    fn fall(&mut self, unit: UnitId, cause: Option<Cause>) {
        self.waste_all_but(unit, FluxPool::EMPTY);
        let bane = match cause {
            Some(Cause::Terrain(kind)) => Bane::Terrain(kind.0),
            Some(Cause::Status(status)) => Bane::Status(status.0),
            _ => Bane::Deed(self.units[self.doing.0.index()].row, self.doing.1),
        };
        let followed = &mut self.units[unit.index()];
        let Place { column, row } = followed.hex.into();
        *self.tally.heat.entry((row, column)).or_default() += 1;
        *self.tally.banes.entry((followed.row, bane)).or_default() += 1;
        self.tally.units[followed.row].falls +=
            u64::from(!std::mem::replace(&mut followed.has_fallen, true));
    }

    pub fn finish(self, battle: &Battle, number: u64) {
        let (setup, winner) = (self.setup, battle.outcome().and_then(|outcome| outcome.winner));
        let placed = || self.units.iter().zip(battle.units()).take(setup.placements.len());
        let share_left = |is_counted: &dyn Fn(PartyId) -> bool, whole: u64| {
            let hp = |(followed, unit): (&Followed, &crate::battle::Unit)| {
                [if unit.is_defeated() { 0 } else { unit.hp }, followed.full].map(u64::from)
            };
            let [left, full] = placed()
                .filter(|(followed, _)| is_counted(followed.party))
                .map(hp)
                .fold([0; 2], |a, b| [a[0] + b[0], a[1] + b[1]]);
            left * whole / full.max(1)
        };
        for party in setup.party_ids() {
            let fallen = placed()
                .filter(|(followed, _)| followed.party == party && followed.has_fallen)
                .count() as u64;
            let wins = u64::from(winner == Some(setup.party(party).team));
            let hp_left = share_left(&|other| other == party, 1_000);
            self.tally.parties[party.index()] +=
                PartyCounts { wins, with_a_fall: fallen.min(1), fallen, hp_left };
        }
        let margin = winner.map_or(0, |winner| {
            let left = share_left(&|party| setup.party(party).team == winner, 100).max(1) as i32;
            if winner == setup.party(home_party(setup)).team { left } else { -left }
        });
        self.tally.note_margin(margin, 1, number);
        *self.tally.rounds.entry(battle.round()).or_default() += 1;
        self.tally.battles += 1;
        self.tally.draws += u64::from(winner.is_none());
    }
}

impl Watcher for Observer<'_> {
    fn before(&mut self, battle: &Battle, command: &Command) {
        let Command::EndTurn { stored } = command else { return };
        if stored.iter().any(|entry| !battle.unit(entry.0).can_act()) {
            // It will be refused, and given again.
            return;
        }
        for unit in battle.units().iter().filter(|unit| unit.turn.is_some()) {
            self.counts(unit.id).unspent_timeslots += u64::from(unit.timeslots());
        }
        for &(hero, dice) in stored {
            self.counts(hero).turns_at_cap +=
                u64::from(!dice.is_empty() && dice.total() == battle.storage(battle.unit(hero)));
        }
    }

    fn event(&mut self, event: Event) {
        let actions = self.setup.content.actions.len();
        match event {
            Event::Stepped { unit, to, .. }
            | Event::Shoved { unit, to, .. }
            | Event::Leapt { unit, to }
            | Event::BodyShifted { unit, to }
            | Event::Arrived { unit, at: to } => {
                self.units[unit.index()].hex = to;
            }
            Event::Readied { unit, timeslots, .. } => {
                *self.counts(unit) +=
                    UnitCounts { turns: 1, funds: timeslots.into(), ..UnitCounts::default() }
            }
            Event::Focused { unit, placed, forced, rolled } => {
                self.counts(unit).funds += u64::from((placed + forced + rolled).total());
                self.units[unit.index()].flux =
                    self.units[unit.index()].flux + placed + forced + rolled;
            }
            Event::FocusChanged { unit, from, to, .. } => {
                self.units[unit.index()].flux = self.units[unit.index()].flux - from + to
            }
            Event::SpeedBought { unit, dice, .. } => self.spend(unit, dice),
            Event::Joined { unit, die } => self.spend(unit, die.into()),
            Event::ConcordStepped { unit, action, dice, timeslots } => {
                self.begin(unit, action.0.into(), dice, timeslots)
            }
            Event::ActionUsed { unit, action, dice, timeslots, .. } => {
                self.begin(unit, action.0.into(), dice, timeslots);
                self.deed().uses += 1;
            }
            Event::Improvised { deed, timeslots } => {
                let row = deed.intent.map_or(deeds_per_party(self.setup) - 1, |intent| {
                    actions + usize::from(intent.0)
                });
                self.begin(deed.unit, row, deed.dice, timeslots);
                self.deed().uses += 1;
            }
            Event::HitRolled { hit, .. } => self.deed().hits += u64::from(hit.rows > 0),
            Event::Judged { verdict, .. } => self.deed().hits += u64::from(verdict.tier() > 0),
            Event::Damaged { unit, blow, cause } => {
                let amount = blow.amount().min(self.units[unit.index()].hp);
                self.units[unit.index()].hp -= amount;
                self.counts(unit).taken += u64::from(amount);
                self.last_cause = Some(cause);
                let team = |unit: UnitId| self.setup.party(self.units[unit.index()].party).team;
                if let Some(dealer) = cause.dealer().filter(|&dealer| team(dealer) != team(unit)) {
                    self.counts(dealer).dealt += u64::from(amount);
                    self.deed().damage += u64::from(amount);
                }
            }
            Event::Healed { unit, amount, .. } => {
                let followed = &mut self.units[unit.index()];
                let amount = amount.min(followed.full - followed.hp);
                followed.hp += amount;
                self.counts(self.doing.0).healed += u64::from(amount);
                self.deed().healing += u64::from(amount);
            }
            Event::Downed { unit } => self.fall(unit, self.last_cause),
            Event::Left { unit, how }
                if self.units[unit.index()].hp > 0 && how != crate::battle::Departure::Withdrew =>
            {
                self.fall(unit, None)
            }
            Event::Fumbled { unit } => self.waste_all_but(unit, FluxPool::EMPTY),
            Event::Stored { unit, dice } => {
                self.counts(unit).stored += u64::from(dice.total());
                self.waste_all_but(unit, dice);
            }
            Event::Summoned { sheet, party, at, .. } => {
                let (row, full) =
                    (self.setup.placements.len() + party.index(), self.setup.content[sheet].hp);
                self.units.push(Followed {
                    row,
                    party,
                    hex: at,
                    hp: full,
                    full,
                    flux: FluxPool::EMPTY,
                    has_fallen: false,
                });
            }
            _ => {}
        }
    }
}
