//! Which terrain the units of a battle can get through, and how surely.

use std::collections::HashSet;

use crate::{
    battle::Battle,
    board::TerrainId,
    content::{Action, Check, Effect, Intent, On, Scope, Targets},
};

#[derive(Clone, Copy)]
pub enum Passage<'a> {
    /// It can be walked on, or opened by something that can be tried until it works.
    Sure,
    /// It opens only to a deed, such as this one, whose Fail is final.
    AtRisk(&'a Intent),
    Shut,
}

impl Passage<'_> {
    fn difficulty(self) -> u8 {
        match self {
            Self::Sure => 0,
            Self::AtRisk(_) => 1,
            Self::Shut => 2,
        }
    }
}

/// A way in which one kind of terrain becomes another.
struct Change<'a> {
    from: TerrainId,
    to: TerrainId,
    passage: Passage<'a>,
}

/// The passage through each kind of terrain, by its id.
pub fn passages(battle: &Battle) -> Vec<Passage<'_>> {
    // Terrain may have to change more than once before it can be walked on.
    const MOST_CHANGES: usize = 4;
    let kinds = battle.content().terrain.iter();
    let mut passages: Vec<_> =
        kinds.map(|kind| kind.ground.cost.map_or(Passage::Shut, |_| Passage::Sure)).collect();
    let changes = changes(battle);
    for Change { from, to, passage } in (0..MOST_CHANGES).flat_map(|_| &changes) {
        let onwards = passages[usize::from(to.0)];
        let whole = if onwards.difficulty() > passage.difficulty() { onwards } else { *passage };
        let known = &mut passages[usize::from(from.0)];
        if whole.difficulty() < known.difficulty() {
            *known = whole;
        }
    }
    passages
}

fn changes(battle: &Battle) -> Vec<Change<'_>> {
    let content = battle.content();
    let on_map: HashSet<_> = battle.board().kinds().collect();
    let obstacles: Vec<_> =
        on_map.iter().copied().filter(|&kind| content[kind].ground.cost.is_none()).collect();
    let mut changes = Vec::new();
    let mut add = |effect: Effect, kinds: &[TerrainId], passage| {
        if let Effect::Terrain { from: Some(from), to } = effect {
            changes.push(Change { from, to, passage });
        }
        let reaction = |&from: &TerrainId| {
            Some(Change { from, to: content[from].reaction(effect.exposure()?)?, passage })
        };
        changes.extend(kinds.iter().filter_map(reaction));
    };
    let sheets: HashSet<_> = battle.units().iter().map(|unit| unit.sheet).collect();
    let actions: HashSet<_> =
        sheets.iter().flat_map(|&id| content.repertoire(&content[id])).collect();
    let hits_hexes = |action: &&Action| action.area.is_some() || action.targets == Targets::Hex;
    for action in actions.iter().map(|&id| &content[id]).filter(hits_hexes) {
        action.all_effects().for_each(|effect| add(effect, &obstacles, Passage::Sure));
    }
    for (_, effect) in battle.setup().side_effects() {
        add(effect, &obstacles, Passage::Sure);
    }
    for id in content.intent_ids() {
        let intent = &content[id];
        let is_known = |unit| battle.check_known(unit, Some(id), intent).is_ok();
        let subjects = if let On::Terrain(kinds) = &intent.on { kinds } else { &obstacles };
        if !subjects.iter().any(|kind| on_map.contains(kind))
            || !battle.units().iter().any(is_known)
        {
            continue;
        }
        let is_rolled = intent.check != Check::Routine || battle.rules().routine_rolls;
        let passage = match is_rolled && intent.is_remembered() {
            true => Passage::AtRisk(intent),
            false => Passage::Sure,
        };
        let riders = intent.riders.iter().flat_map(|(_, rider)| rider);
        for &(scope, effect) in intent.tiers.iter().flatten().chain(riders) {
            let is_on_units = matches!(scope, Scope::Actor | Scope::Foes(_) | Scope::Allies(_))
                || (scope == Scope::Target && !matches!(intent.on, On::Hex | On::Terrain(_)));
            if !is_on_units {
                content.unfolded([effect]).into_iter().for_each(|one| add(one, subjects, passage));
            }
        }
    }
    let fading =
        |&from: &TerrainId| Some(Change { from, to: content[from].fades?, passage: Passage::Sure });
    let breaking = |&from: &TerrainId| {
        Some(Change { from, to: content[from].breakable.as_ref()?.becomes, passage: Passage::Sure })
    };
    changes
        .extend(obstacles.iter().filter_map(fading).chain(obstacles.iter().filter_map(breaking)));
    changes
}
