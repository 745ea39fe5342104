//! Battles in which nothing more can happen. Every doubt counts against calling one off.

use std::{
    collections::{HashSet, VecDeque},
    iter::successors,
};

use super::{
    Battle, Command, Ending, Event, Object, Outcome, Presence, Subject, Unit,
    means::{ANYWHERE, Means},
    resolver::Resolver,
};
use crate::{
    board::{Board, Field, Hex, TerrainId, distance},
    content::{Cue, Happening, Objective, On, StatusId, TeamId},
};

impl Battle {
    /// What goes on from the end of a turn: the next one, unless the battle is a stalemate.
    pub fn next_opening(&self) -> Command {
        if self.is_stalemate() { Command::CallOff } else { Command::StartTurn }
    }

    /// Whether a round without a blow has ended, or none has begun, and no team can ever reach a
    /// foe or its objective.
    pub fn is_stalemate(&self) -> bool {
        let is_quiet = self.round == 0 || self.quiet_rounds() > 0;
        if !is_quiet || self.next_seat_this_round().is_some() || self.has_plain_way() {
            return false;
        }
        let means: Vec<_> = self.setup.teams().map(|team| self.means(team)).collect();
        let is_open = self.passable(&means);
        let grounds: Vec<_> = self
            .setup
            .teams()
            .zip(&means)
            .map(|(team, it)| self.ground_of(team, it, &is_open))
            .collect();
        let is_stuck = |((team, means), ground): ((TeamId, &Means), &Vec<Hex>)| {
            let can_win = |objective: &Objective| match objective {
                Objective::Reach(places) => places.iter().any(|place| ground.contains(place)),
                Objective::HoldOut(_) => true,
                Objective::Defeat(_) | Objective::Protect(_) => false,
            };
            let meets_foe = |metres| {
                let is_clear = |hex| is_open.contains(&hex) || !self.board.ground(hex).blocks_sight;
                let near =
                    spread(&self.board, ground, self.rules().hexes(metres), is_clear, |_| false);
                let near: HashSet<_> = near.into_iter().collect();
                let foes = self.setup.teams().zip(&grounds).filter(|(other, _)| *other != team);
                foes.flat_map(|(_, ground)| ground).any(|hex| near.contains(hex))
            };
            !self.setup.objectives_of(team).any(can_win) && !means.reach.is_some_and(meets_foe)
        };
        !self.is_restless() && self.setup.teams().zip(&means).zip(&grounds).all(is_stuck)
    }

    /// The usual case, found cheaply: somebody with an attack can walk up to a foe.
    fn has_plain_way(&self) -> bool {
        let is_armed = |unit: &&Unit| {
            unit.is_up()
                && self.speed(unit) > 0
                && self.actions(unit).iter().any(|&id| self.content()[id].is_attack())
        };
        let Some(unit) = self.units.iter().find(is_armed) else { return false };
        let Some(foe) = self.foes(unit).min_by_key(|foe| distance(unit.hex, foe.hex)) else {
            return false;
        };
        let enter = |hex| self.board.ground(hex).cost.map(|_| Field::STEP);
        let (mut is_met, to_go) = (false, |hex| distance(hex, foe.hex));
        let nearer = |&hex: &Hex| {
            let is_nearer = |&next: &Hex| to_go(next) < to_go(hex) && enter(next).is_some();
            hex.all_neighbors().into_iter().find(is_nearer)
        };
        let can_head_for_it = |start| successors(Some(start), nearer).last() == Some(foe.hex);
        let walkers = self.members(unit.party).filter(is_armed);
        walkers.map(|walker| walker.hex).any(can_head_for_it) || {
            Field::explore(&self.board, unit.hex, Field::ANY_WAY, enter, |hex, _| {
                is_met |= hex == foe.hex;
                !is_met
            });
            is_met
        }
    }

    /// Whether anything changes by itself: a fire, a poison, a trigger of the turn, an event.
    fn is_restless(&self) -> bool {
        let content = self.content();
        let is_astir = |unit: &Unit| {
            let ticks = |id: StatusId| {
                let of_turn = content[id].triggers.iter().any(|trigger| !trigger.when.has_other());
                content[id].damage.is_some() || of_turn
            };
            self.is_hazard(unit.hex) || self.statuses(unit).any(|(id, _)| ticks(id))
        };
        let may_come = |(id, happening): (_, &Happening)| match happening.when {
            Cue::Round { .. } => self.round_due(id).is_some(),
            _ => !self.has_happened(id),
        };
        let runs =
            |kind: TerrainId| content[kind].fades.is_some() || content[kind].spreads.is_some();
        self.units.iter().filter(|unit| !unit.is_defeated()).any(is_astir)
            || self.setup.happenings().any(may_come)
            || self.board.kinds().any(runs)
    }

    fn means(&self, team: TeamId) -> Means {
        let mut means = Means::default();
        for unit in self.fighters(team) {
            means.add_sheet(self, unit.sheet);
            self.statuses(unit).for_each(|(id, _)| means.add_status(self, id));
        }
        means
    }

    /// The team's units that could yet act: the unconscious may be healed.
    fn fighters(&self, team: TeamId) -> impl Iterator<Item = &Unit> {
        let is_late = |unit: &Unit| {
            unit.presence == Presence::Awaited
                && self.setup.placements[unit.id.index()].arrives > Some(self.rules().round_limit)
        };
        let own = self.units.iter().filter(move |unit| self.team(unit) == team);
        own.filter(move |unit| unit.presence != Presence::Gone && !is_late(unit))
    }

    /// The hexes that can be walked on, or that somebody might turn into something else.
    fn passable(&self, means: &[Means]) -> HashSet<Hex> {
        let content = self.content();
        let mut open = HashSet::new();
        for (hex, kind) in self.board.hexes().zip(self.board.kinds()) {
            let terrain = &content[kind];
            let gives_way = |means: &Means| {
                means.changes.contains(&kind)
                    || (terrain.breakable.is_some() && means.reach.is_some())
                    || means.exposures.iter().any(|&flux| terrain.reaction(flux).is_some())
            };
            if terrain.ground.cost.is_some() || means.iter().any(gives_way) {
                open.insert(hex);
            }
            for &id in means.iter().flat_map(|means| &means.deeds) {
                let key = (Some(id), Object::One(Subject::Hex(hex)));
                if matches!(&content[id].on, On::Terrain(kinds) if kinds.contains(&kind))
                    && !self.memory.goals.iter().any(|goal| goal.is_lost && goal.key == key)
                {
                    let links = self.setup.links.iter().filter(|link| link.0 == hex);
                    open.extend(links.flat_map(|link| &link.1).chain([&hex]));
                }
            }
        }
        open
    }

    /// Every hex that a unit of `team` might come to stand on.
    fn ground_of(&self, team: TeamId, means: &Means, open: &HashSet<Hex>) -> Vec<Hex> {
        let starts: Vec<_> = self.fighters(team).map(|unit| unit.hex).collect();
        if !means.moves && means.hop == 0 {
            return starts;
        }
        let is_clear = |hex| open.contains(&hex) || !self.board.ground(hex).blocks_sight;
        let hop = self.rules().hexes(means.hop).max(1);
        let mut ground = spread(&self.board, &starts, hop, is_clear, |hex| open.contains(&hex));
        ground.retain(|hex| means.hop == ANYWHERE || open.contains(hex) || starts.contains(hex));
        ground
    }
}

/// All that lies within `steps` of `starts` over clear hexes, counting anew from each that `rests`.
fn spread(
    board: &Board,
    starts: &[Hex],
    steps: u32,
    is_clear: impl Fn(Hex) -> bool,
    rests: impl Fn(Hex) -> bool,
) -> Vec<Hex> {
    let mut steps_left = vec![None; (board.columns() * board.rows()) as usize];
    let mut frontier: VecDeque<_> = starts.iter().map(|&hex| (hex, steps)).collect();
    while let Some((hex, left)) = frontier.pop_front() {
        let Some(index) = board.index(hex).filter(|&index| steps_left[index] < Some(left)) else {
            continue;
        };
        steps_left[index] = Some(left);
        for next in hex.all_neighbors().into_iter().filter(|&next| left > 0 && is_clear(next)) {
            match rests(next) {
                true => frontier.push_front((next, steps)),
                false => frontier.push_back((next, left - 1)),
            }
        }
    }
    board.hexes().zip(steps_left).filter_map(|(hex, left)| left.map(|_| hex)).collect()
}

impl Resolver<'_> {
    pub fn call_off(&mut self) {
        if self.battle.round == 0 {
            self.emit(Event::RoundStarted { round: 1 });
        }
        self.emit(Event::Ended { outcome: Outcome { winner: None, ending: Ending::Stalemate } });
    }
}
