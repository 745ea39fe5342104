//! The one value: a side's chance to win.
//!
//! Each side has ways to win, such as a rout, a hunt for one unit, a run for a place or the clock.
//! Each way will take some number of rounds, and the quickest count most. The chance follows from
//! the two sides' times. A way's share in its side's time says what speeding it up is worth, and so
//! what any HP, blow or step is worth.

use smallvec::SmallVec;

use super::{Weights, figure::Figure, tracks::Tracks};
use crate::{
    ai::almanac::GuiseId,
    battle::Battle,
    board::{Hex, distance},
    content::{Objective, TeamId},
};

/// A draw is a lesser evil than a defeat, so the round limit counts as this much farther off.
const DRAW_TIME: f32 = 1.2;
/// A place of more hexes than this can't be blocked.
pub const WIDEST_BLOCKED: usize = 3;

/// One's own team, or all the others together.
#[derive(Clone, Debug, Default)]
pub struct Camp {
    /// Its conscious units, and how many of them were summoned.
    pub count: f32,
    pub summoned: f32,
    /// Its damage in a turn, and the damage that it can take.
    pub power: f32,
    pub toughness: f32,
    /// The kind that does most of its damage.
    pub champion: GuiseId,
    /// The farthest that one of it can strike in its next turn.
    pub reach: f32,
    pub strides: f32,
    pub hexes: Hex,
    /// The rounds that it needs to win.
    pub time: f32,
    /// The shares of that time that go to fighting, to running and to waiting.
    pub fighting: f32,
    pub running: f32,
    pub waiting: f32,
    /// The worths of a point of its toughness and of its power.
    pub per_toughness: f32,
    pub per_power: f32,
    /// The mean worth of an HP of its units.
    pub per_hp: f32,
}

/// Units are named by their place among the figures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    Rout,
    Hunt(usize),
    /// `lead` is the first runner's turns to go. Where the foes can close the place before then, it
    /// takes the whole party, and `rear` is the last one's. `blocker` stands on the place, and takes
    /// the share `delay` of the time.
    Run {
        objective: usize,
        lead: f32,
        rear: Option<f32>,
        blocker: Option<usize>,
        delay: f32,
    },
    Clock,
}

#[derive(Clone, Copy, Debug)]
pub struct Way {
    pub camp: usize,
    pub goal: Goal,
    pub time: f32,
    pub share: f32,
}

pub type Ways = SmallVec<[Way; 6]>;

/// The damage that it takes to down `figure`, as its foes deal it on average.
pub fn toughness(figure: &Figure, weights: &Weights) -> f32 {
    (figure.hp + weights.overkill) / figure.frailty
}

pub struct Race<'a> {
    pub battle: &'a Battle,
    pub team: TeamId,
    pub figures: &'a [Figure],
    pub tracks: &'a Tracks,
    pub weights: &'a Weights,
}

impl Race<'_> {
    /// Every way to win, with the times and shares of `camps` filled in.
    pub fn ways(&self, camps: &mut [Camp; 2]) -> Ways {
        let (battle, weights) = (self.battle, self.weights);
        let (lag, objectives) = (lag(camps), &battle.setup().objectives);
        let mut ways = Ways::new();
        let mut add =
            |camp, goal, time: f32| ways.push(Way { camp, goal, time: time.max(0.2), share: 0.0 });
        for camp in 0..2 {
            let blows = camps[1 - camp].toughness / camps[camp].power;
            let is_holding = |(owner, objective): &(TeamId, Objective)| {
                usize::from(*owner != self.team) == camp
                    && matches!(objective, Objective::HoldOut(_))
            };
            // To go and fight is to give up the rounds that the foes need to come.
            let respite =
                if objectives.iter().any(is_holding) { respite(camps, camp) } else { 0.0 };
            add(camp, Goal::Rout, lag + respite + weights.rout_time * blows);
        }
        let rounds_to = |last: u32| last.saturating_sub(battle.round()) as f32 + 0.5;
        let mut is_limit_in_play = true;
        for (index, (owner, objective)) in objectives.iter().enumerate() {
            let camp = usize::from(*owner != self.team);
            match *objective {
                Objective::Defeat(unit) | Objective::Protect(unit) => {
                    let is_ward = matches!(objective, Objective::Protect(_));
                    let hunters = if is_ward { 1 - camp } else { camp };
                    let is_prey = |it: &Figure| it.id == unit && usize::from(it.is_foe) != hunters;
                    if let Some(prey) = self.figures.iter().position(|it| is_prey(it) && it.is_up())
                    {
                        let blows = toughness(&self.figures[prey], weights) / camps[hunters].power;
                        add(hunters, Goal::Hunt(prey), lag + weights.hunt_time * blows);
                    }
                }
                Objective::Reach(ref places) => {
                    if let Some((goal, time)) = self.run_for(index, places, *owner, &camps[camp]) {
                        add(camp, goal, time);
                    }
                }
                Objective::HoldOut(round) if round <= battle.rules().round_limit => {
                    is_limit_in_play = false;
                    add(camp, Goal::Clock, weights.clock_time * rounds_to(round));
                }
                Objective::HoldOut(_) => {}
            }
        }
        if is_limit_in_play {
            add(1, Goal::Clock, DRAW_TIME * rounds_to(battle.rules().round_limit));
        }
        share_out(&mut ways, camps);
        ways
    }

    fn run_for(
        &self,
        objective: usize,
        places: &[Hex],
        team: TeamId,
        camp: &Camp,
    ) -> Option<(Goal, f32)> {
        let is_runner =
            |it: &&Figure| it.is_up() && self.battle.team(self.battle.unit(it.id)) == team;
        let runners = self.figures.iter().filter(is_runner);
        let turns_of = |figure: &Figure| self.tracks.run(objective, places, figure)[1];
        let turns = runners.map(turns_of);
        let lead = turns.clone().min_by(f32::total_cmp)?;
        // The runners move first, so a foe has one turn fewer.
        let is_sooner =
            |it: &&Figure| it.is_up() && !is_runner(it) && turns_of(it) <= (lead - 0.01).floor();
        let is_contested = places.len() <= WIDEST_BLOCKED
            && self.figures.iter().filter(is_sooner).count() >= places.len();
        let blocker_on = |place: &Hex| {
            let is_on_it = |it: &Figure| it.hex == *place && it.is_up() && !is_runner(&it);
            self.figures.iter().position(is_on_it)
        };
        let blockers: Option<SmallVec<[usize; 4]>> = places.iter().map(blocker_on).collect();
        let blows = |&index: &usize| toughness(&self.figures[index], self.weights) / camp.power;
        let blocker =
            blockers.and_then(|all| all.into_iter().min_by(|a, b| blows(a).total_cmp(&blows(b))));
        let rear = turns.max_by(f32::total_cmp).filter(|_| is_contested || blocker.is_some());
        let delay = blocker.as_ref().map_or(0.0, blows);
        let time = self.weights.race_time * lead + delay;
        Some((Goal::Run { objective, lead, rear, blocker, delay: delay / time }, time))
    }
}

/// The hexes between the camps' middles.
fn gap(camps: &[Camp; 2]) -> f32 {
    let [one, other] = camps.each_ref().map(|camp| camp.hexes / (camp.count as i32).max(1));
    distance(one, other) as f32
}

/// Roughly the rounds that `camp` is left in peace if it stays where it is.
fn respite(camps: &[Camp; 2], camp: usize) -> f32 {
    let foes = &camps[1 - camp];
    let pace = foes.strides / foes.count.max(1.0);
    if foes.count == 0.0 { 0.0 } else { (gap(camps) - foes.reach).max(0.0) / pace.max(1.0) }
}

/// Roughly the rounds before the two camps are at blows.
fn lag(camps: &[Camp; 2]) -> f32 {
    let gap = gap(camps) - camps[0].reach.max(camps[1].reach);
    let closing: f32 = camps.iter().map(|camp| camp.strides / camp.count.max(1.0)).sum();
    gap.max(0.0) / closing.max(1.0)
}

/// A camp's time is a soft least of its ways', in which each counts by its inverse fourth power.
fn share_out(ways: &mut Ways, camps: &mut [Camp; 2]) {
    let rate = |way: &Way| 1.0 / ((way.time * way.time) * (way.time * way.time));
    let mut rates = [0.0_f32; 2];
    ways.iter().for_each(|way| rates[way.camp] += rate(way));
    for way in ways {
        way.share = rate(way) / rates[way.camp];
        let camp = &mut camps[way.camp];
        match way.goal {
            Goal::Rout | Goal::Hunt(_) => camp.fighting += way.share,
            Goal::Run { .. } => camp.running += way.share,
            Goal::Clock => camp.waiting += way.share,
        }
    }
    camps.iter_mut().zip(rates).for_each(|(camp, rate)| camp.time = 1.0 / rate.sqrt().sqrt());
}

/// The odds of the first camp to win. They use no function whose last digit differs by platform.
pub fn odds(camps: &[Camp; 2], weights: &Weights) -> f32 {
    let eighth = (camps[1].time / camps[0].time).clamp(0.02, 50.0).sqrt().sqrt().sqrt();
    let eighths = (8.0 * weights.steepness + 0.5) as u32;
    (0..eighths.min(64)).fold(1.0, |odds, _| odds * eighth)
}
