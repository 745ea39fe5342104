//! All that a team could ever do, for telling whether a battle is a stalemate.

use std::collections::HashSet;

use super::Battle;
use crate::{
    board::TerrainId,
    content::{
        ActionId, Area, Consequences, Effect, Flux, Intent, IntentId, On, Response, Scope, SheetId,
        StatusId,
    },
};

/// A distance that no map is too wide for.
pub const ANYWHERE: u32 = 1_000_000;

/// The most that a team might bring to bear, now or by anything that it can summon or be given.
#[derive(Default)]
pub struct Means {
    sheets: HashSet<SheetId>,
    actions: HashSet<ActionId>,
    statuses: HashSet<StatusId>,
    /// The farthest, in metres, that it can do anything to a foe.
    pub reach: Option<u32>,
    /// The farthest that it can get without touching the ground.
    pub hop: u32,
    pub moves: bool,
    pub exposures: Vec<Flux>,
    /// The kinds of terrain that its effects turn into others, wherever they are.
    pub changes: Vec<TerrainId>,
    /// Its deeds on props.
    pub deeds: Vec<IntentId>,
}

impl Means {
    pub fn add_sheet(&mut self, battle: &Battle, id: SheetId) {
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

    pub fn add_status(&mut self, battle: &Battle, id: StatusId) {
        if !self.statuses.insert(id) {
            return;
        }
        let status = &battle.content()[id];
        self.moves |= status.speed > 0;
        if status.flying {
            self.hop = ANYWHERE;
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
                Scope::Connected | Scope::Linked => (ANYWHERE, is_hostile),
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
            self.hop = self.hop.max(reach + 1).min(ANYWHERE);
            self.add_sheet(battle, sheet);
        } else if effect == Effect::Leap {
            self.hop = self.hop.max(reach);
        }
    }
}
