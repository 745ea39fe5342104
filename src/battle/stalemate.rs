//! Battles in which nothing more can happen. Every doubt counts against calling one off.

use std::collections::{HashSet, VecDeque};

use super::{
    Battle, Command, Ending, Event, Object, Outcome, Presence, Subject, Unit, resolver::Resolver,
};
use crate::{
    board::{Board, Hex, TerrainId},
    content::{
        ActionId, Area, Consequences, Cue, Effect, Flux, Intent, IntentId, Objective, On, Response,
        Scope, SheetId, StatusId, TeamId,
    },
};

/// The most that a team might bring to bear, now or by anything that it can summon or be given.
#[derive(Default)]
struct Means {
    sheets: HashSet<SheetId>,
    actions: HashSet<ActionId>,
    statuses: HashSet<StatusId>,
    /// The farthest, in metres, that it can do anything to a foe.
    reach: Option<u32>,
    /// The farthest that it can get without touching the ground.
    hop: u32,
    moves: bool,
    exposures: Vec<Flux>,
    /// The kinds of terrain that its effects turn into others, wherever they are.
    changes: Vec<TerrainId>,
    /// Its deeds on props.
    deeds: Vec<IntentId>,
}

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
        self.foes(unit).any(|foe| {
            Board::between(unit.hex, foe.hex).all(|hex| self.board.ground(hex).cost.is_some())
        })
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
        let may_come = |(id, happening): (_, &crate::content::Happening)| match happening.when {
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
        ground.retain(|hex| means.hop == FLIGHT || open.contains(hex) || starts.contains(hex));
        ground
    }
}

/// A hop that no map is too wide for.
const FLIGHT: u32 = 1_000_000;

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

impl Means {
    fn add_sheet(&mut self, battle: &Battle, id: SheetId) {
        if !self.sheets.insert(id) {
            return;
        }
        let (content, sheet) = (battle.content(), &battle.content()[id]);
        self.moves |= sheet.speed > 0 || sheet.is_hero();
        sheet.every_action().into_iter().for_each(|action| self.add_action(battle, action));
        let gear =
            sheet.equipped.iter().chain(&sheet.carried).flat_map(|&id| &content[id].statuses);
        let phased = sheet.phases.iter().flat_map(|phase| &phase.traits);
        sheet.traits.iter().chain(gear).chain(phased).for_each(|&id| self.add_status(battle, id));
        for id in content.intent_ids() {
            let intent = &content[id];
            let may_try = intent.is_for_anyone || (battle.rules().improvise && sheet.is_hero());
            let has_subject = match &intent.on {
                On::Terrain(kinds) => battle.board.kinds().any(|kind| kinds.contains(&kind)),
                _ => true,
            };
            if may_try && has_subject && (!intent.is_item || sheet.items.contains(&id)) {
                self.add_intent(battle, id, intent);
            }
        }
    }

    fn add_action(&mut self, battle: &Battle, id: ActionId) {
        if !self.actions.insert(id) {
            return;
        }
        let action = &battle.content()[id];
        let burst = if let Some(Area::Burst(radius)) = action.area { radius } else { 0 };
        let jumps = action.chain.map_or(0, |chain| chain.times * chain.jump);
        if action.moves.is_some() {
            self.hop = self.hop.max(action.range);
        }
        let effects = action.all_effects().chain(battle.content().unfolded(action.user.clone()));
        for effect in effects {
            self.add_effect(battle, effect, action.range + burst + jumps, !action.is_friendly());
        }
    }

    fn add_status(&mut self, battle: &Battle, id: StatusId) {
        if !self.statuses.insert(id) {
            return;
        }
        let status = &battle.content()[id];
        self.moves |= status.speed > 0;
        if status.flying {
            self.hop = FLIGHT;
        }
        if let Some(aura) = status.aura {
            self.add_effect(battle, Effect::Status(aura.status, 1), aura.radius, true);
        }
        status.grants.iter().for_each(|&action| self.add_action(battle, action));
        for trigger in &status.triggers {
            match &trigger.response {
                Response::Reaction(action) => {
                    action.iter().for_each(|&it| self.add_action(battle, it))
                }
                // An outcome may reach through a wall, as no sight is asked of it.
                Response::Outcome(outcome) => {
                    self.add_outcome(battle, outcome, trigger.within.unwrap_or(0), true)
                }
            }
        }
    }

    fn add_intent(&mut self, battle: &Battle, id: IntentId, intent: &Intent) {
        let known_changes = self.changes.len();
        let riders = intent.riders.iter().map(|(_, rider)| rider);
        for outcome in intent.tiers.iter().chain([&intent.power]).chain(riders) {
            self.add_outcome(battle, outcome, intent.reach, !intent.is_friendly());
        }
        if intent.is_fluxmancing() {
            self.exposures = Flux::ALL.into();
        }
        // What a deed on a prop opens depends on which of its goals are lost.
        if matches!(intent.on, On::Terrain(_)) {
            self.changes.truncate(known_changes);
            self.deeds.push(id);
        }
    }

    fn add_outcome(
        &mut self,
        battle: &Battle,
        outcome: &Consequences,
        reach: u32,
        is_hostile: bool,
    ) {
        for &(scope, effect) in outcome {
            let (spread, is_hostile) = match scope {
                Scope::Actor => (0, false),
                Scope::Allies(metres) => (metres, false),
                Scope::Foes(metres) => (metres, true),
                Scope::Target => (0, is_hostile),
                Scope::Burst(metres)
                | Scope::Around(metres)
                | Scope::Beyond(metres)
                | Scope::Across(metres) => (metres, is_hostile),
                Scope::Connected | Scope::Linked => (FLIGHT, is_hostile),
            };
            for effect in battle.content().unfolded([effect]) {
                self.add_effect(battle, effect, reach + spread, is_hostile);
            }
        }
    }

    fn add_effect(&mut self, battle: &Battle, effect: Effect, reach: u32, is_hostile: bool) {
        if is_hostile {
            self.reach = self.reach.max(Some(reach));
        }
        self.exposures.extend(effect.exposure().filter(|flux| !self.exposures.contains(flux)));
        if let Effect::Terrain { from: Some(from), .. } = effect {
            self.changes.push(from);
        } else if let Effect::Status(status, _) = effect {
            self.add_status(battle, status);
        } else if let Effect::Summon(sheet) = effect {
            self.hop = self.hop.max(reach + 1).min(FLIGHT);
            self.add_sheet(battle, sheet);
        } else if effect == Effect::Leap {
            self.hop = self.hop.max(reach);
        }
    }
}

impl Resolver<'_> {
    pub fn call_off(&mut self) {
        if self.battle.round == 0 {
            self.emit(Event::RoundStarted { round: 1 });
        }
        self.emit(Event::Ended { outcome: Outcome { winner: None, ending: Ending::Stalemate } });
    }
}
