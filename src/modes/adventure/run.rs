//! One party's way through an adventure. A person and the AI take the same steps.

use std::{collections::HashSet, path::Path};

use rand::{SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{Grade, goal_words};
use crate::{
    battle::Battle,
    board::Hex,
    content::{Rounding, Setup},
    dice::battle_seed,
    scenario::{
        Draft, Encounter,
        adventure::{Adventure, Rest, Reward},
        edit::{UnitRef, carry_over, hex},
        format::Position,
    },
    sim::{Score, home_party},
};

/// What a run is waiting for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    /// The heroes are being placed.
    Preparing,
    Fighting,
    /// `picks` of `offer` are still to be taken.
    Choosing {
        offer: Vec<Reward>,
        picks: u32,
    },
    /// The stage is won, and the way on is to be picked.
    Travelling,
    /// It can be tried again, unless the run is strict.
    Defeated,
    Finished,
}

/// A stage that has been won.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Victory {
    pub stage: usize,
    /// `None` in a gauntlet that was stored without grades.
    pub grade: Option<Grade>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    /// It decides what varies in the stages, and the rewards on offer.
    pub seed: u64,
    /// It also tells this run's battles from those of another on the same seed.
    pub(super) dice_seed: u64,
    /// A defeat ends it, and its battles have no Rewind and no ruling for oneself.
    pub is_strict: bool,
    pub stage: usize,
    pub phase: Phase,
    pub victories: Vec<Victory>,
    pub defeats: u32,
    pub taken: Vec<Reward>,
    /// Where the members have been put in this stage. With none, they stand where it has them.
    pub(super) places: Vec<Position>,
    /// A roster.
    #[serde(serialize_with = "as_text", deserialize_with = "from_text")]
    pub party: Draft,
}

fn as_text<S: Serializer>(party: &Draft, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(&party.text_for(Path::new("party")))
}

fn from_text<'de, D: Deserializer<'de>>(source: D) -> Result<Draft, D::Error> {
    Draft::parse("the party", &String::deserialize(source)?, None).map_err(D::Error::custom)
}

/// The ids of the party's members in a stage's battle.
pub fn members(setup: &Setup, party: &Draft) -> std::ops::Range<usize> {
    let home = home_party(setup);
    let first = setup.placements.iter().position(|placed| placed.party == home).unwrap_or(0);
    first..first + party.units().count()
}

impl Run {
    /// `members` are each a name and a sheet.
    pub fn new(
        adventure: &Adventure,
        members: &[(String, String)],
        seed: u64,
        dice_seed: u64,
    ) -> Self {
        Self {
            seed,
            dice_seed,
            is_strict: false,
            stage: 0,
            phase: Phase::Preparing,
            victories: Vec::new(),
            defeats: 0,
            taken: Vec::new(),
            places: Vec::new(),
            party: adventure.company.roster(members, adventure.written.all_rewards()),
        }
    }

    /// Each battle of the run has its own, so a retry has new dice.
    pub fn battle_seed(&self) -> u64 {
        battle_seed(self.dice_seed, self.victories.len() as u64 + u64::from(self.defeats))
    }

    pub fn is_over(&self) -> bool {
        self.phase == Phase::Finished || (self.is_strict && self.phase == Phase::Defeated)
    }

    /// The stage at hand, with the party in it.
    pub fn encounter(&self, adventure: &Adventure) -> Result<Encounter, String> {
        let name = &adventure.legs[self.stage].name;
        let drawn = adventure.drawn(self.stage, self.seed);
        let mut draft =
            drawn.with_roster(&self.party).ok_or(format!("{name} has no room for the party"))?;
        let party = draft.home_party();
        for (index, &at) in self.places.iter().enumerate() {
            draft.unit_mut(UnitRef { party, index }).into_iter().for_each(|unit| unit.at = at);
        }
        draft.document.name.clone_from(name);
        if let Some(goal) = &adventure.written.stages[self.stage].goal {
            draft.document.briefing +=
                &format!("\n\nOptional: {}.", goal_words(goal, &drawn.setup));
        }
        draft
            .encounter()
            .map_err(|error| format!("the party can't enter {name}: {}", error.causes()))
    }

    /// The hexes that a member may be put on: harmless ones, a few steps from where the stage has the
    /// party.
    pub fn zone(&self, adventure: &Adventure) -> Result<Vec<Hex>, String> {
        let setup = Self { places: Vec::new(), ..self.clone() }.encounter(adventure)?.setup;
        let members = members(&setup, &self.party);
        let others =
            setup.placements.iter().enumerate().filter(|(index, _)| !members.contains(index));
        let mut seen: HashSet<_> = others.map(|(_, placed)| placed.at).collect();
        let mut zone: Vec<_> = setup.placements[members].iter().map(|placed| placed.at).collect();
        seen.extend(&zone);
        let is_fit = |hex: &Hex| {
            let terrain = setup.board.terrain(*hex).map(|kind| &setup.content[kind]);
            terrain.is_some_and(|it| it.ground.cost.is_some() && it.damage.is_none())
        };
        let mut edge = 0;
        for _ in 0..adventure.written.stages[self.stage].spread {
            let around: Vec<_> = zone[edge..].iter().flat_map(|hex| hex.all_neighbors()).collect();
            edge = zone.len();
            zone.extend(around.into_iter().filter(is_fit).filter(|&hex| seen.insert(hex)));
        }
        Ok(zone)
    }

    /// Puts a member on a hex of the zone. Whoever stands there takes their place.
    pub fn place(
        &mut self,
        adventure: &Adventure,
        member: usize,
        to: Position,
    ) -> Result<(), String> {
        if self.phase != Phase::Preparing || !self.zone(adventure)?.contains(&hex(to)) {
            return Err("nobody can start there".to_owned());
        }
        let setup = self.encounter(adventure)?.setup;
        let placed = setup.placements[members(&setup, &self.party)].iter();
        self.places = placed.map(|placed| crate::scenario::edit::position(placed.at)).collect();
        let from = *self.places.get(member).ok_or("there is no such hero")?;
        self.places.iter_mut().filter(|at| **at == to).for_each(|at| *at = from);
        self.places[member] = to;
        Ok(())
    }

    pub fn begin(&mut self) {
        if self.phase == Phase::Preparing {
            self.phase = Phase::Fighting;
        }
    }

    /// Takes in the stage's battle, which has ended. A draw is a defeat.
    pub fn conclude(&mut self, adventure: &Adventure, battle: &Battle, score: &Score) {
        let setup = battle.setup();
        let home = home_party(setup);
        if battle.outcome().and_then(|outcome| outcome.winner) != Some(setup.party(home).team) {
            self.defeats += 1;
            self.phase = Phase::Defeated;
            return;
        }
        let stage = &adventure.written.stages[self.stage];
        let units: Vec<_> = battle
            .units()
            .iter()
            .skip(members(setup, &self.party).start)
            .take(self.party.units().count())
            .collect();
        let grade = Grade::of(battle, score, &units, stage.goal.as_ref());
        self.victories.push(Victory { stage: self.stage, grade: Some(grade) });
        self.carry(adventure, battle, &units);
        self.offer(adventure, stage.picks as u32 + u32::from(grade.met_goal == Some(true)));
    }

    fn carry(&mut self, adventure: &Adventure, battle: &Battle, units: &[&crate::battle::Unit]) {
        let carry = &adventure.written.carry;
        let rest = adventure.written.stages[self.stage].rest;
        for (written, unit) in self.party.document.parties[0].units.iter_mut().zip(units) {
            carry_over(written, battle, unit);
            let full = battle.sheet(unit).hp;
            let left = if unit.is_defeated() { 0 } else { unit.hp };
            let hp = match rest {
                _ if !carry.wounds => full,
                Rest::NoRest => left,
                Rest::Short => left + full.div_ceil(2),
                Rest::Long => full,
            };
            let hp = hp.max(adventure.least_hp.of(full, Rounding::Up)).max(1);
            written.hp = (hp < full).then_some(hp.into());
            written.spent.retain(|_| carry.items);
            let keeps_points = carry.hero_points && rest != Rest::Long;
            written.hero_points_spent =
                if keeps_points { unit.hero_points_spent.into() } else { 0 };
        }
    }

    /// Goes on to the rewards, if there are any to be had and any stage to use them in.
    pub(super) fn offer(&mut self, adventure: &Adventure, picks: u32) {
        let own = &adventure.written.stages[self.stage].rewards;
        let mut pool = if own.is_empty() { adventure.written.rewards.clone() } else { own.clone() };
        pool.retain(|reward| matches!(reward, Reward::Item(_)) || !self.taken.contains(reward));
        pool.shuffle(&mut ChaCha8Rng::seed_from_u64(battle_seed(
            !self.seed,
            self.victories.len() as u64,
        )));
        let suits = |reward: &Reward| {
            (0..self.party.units().count()).any(|it| self.party.rewarded(it, reward).is_ok())
        };
        let offer = pool.into_iter().filter(suits).take(adventure.written.offer as usize);
        self.phase = match adventure.legs[self.stage].next.is_empty() {
            true => Phase::Finished,
            false => Phase::Choosing { offer: offer.collect(), picks },
        };
        self.end_choosing_if(|offer, picks| offer.is_empty() || picks == 0);
    }

    fn end_choosing_if(&mut self, is_done: impl Fn(&[Reward], u32) -> bool) {
        if matches!(&self.phase, Phase::Choosing { offer, picks } if is_done(offer, *picks)) {
            self.phase = Phase::Travelling;
        }
    }

    /// Gives one of the rewards on offer to a member.
    pub fn take(&mut self, reward: &Reward, member: usize) -> Result<(), String> {
        let Phase::Choosing { offer, picks } = &mut self.phase else {
            return Err("nothing is on offer".to_owned());
        };
        let place = offer.iter().position(|it| it == reward).ok_or("that isn't on offer")?;
        self.party = self.party.rewarded(member, reward)?;
        self.taken.push(offer.remove(place));
        *picks = picks.saturating_sub(1);
        self.end_choosing_if(|offer, picks| offer.is_empty() || picks == 0);
        Ok(())
    }

    /// Leaves the rest of what is on offer.
    pub fn decline(&mut self) {
        self.end_choosing_if(|_, _| true);
    }

    pub fn travel(&mut self, adventure: &Adventure, to: usize) {
        if self.phase == Phase::Travelling && adventure.legs[self.stage].next.contains(&to) {
            self.stage = to;
            self.places.clear();
            self.phase = Phase::Preparing;
        }
    }

    /// With the party as it came to the stage.
    pub fn retry(&mut self) {
        if self.phase == Phase::Defeated && !self.is_strict {
            self.phase = Phase::Preparing;
        }
    }

    /// The share of its full HP that the party has.
    pub fn health(&self) -> f64 {
        let hp = self.party.members().map(|(unit, sheet)| [unit.hp.unwrap_or(sheet.hp), sheet.hp]);
        let [left, full] = hp.fold([0, 0], |sum, hp| [sum[0] + hp[0], sum[1] + hp[1]]);
        left as f64 / full.max(1) as f64
    }
}
