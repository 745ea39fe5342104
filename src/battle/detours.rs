//! What a walk risks, and the longer ways that risk less.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap},
};

use smallvec::SmallVec;

use super::{Battle, Strike, Unit};
use crate::{
    board::{Hex, Path, distance},
    content::{
        Approach, Damage, Effect, EnemyStats, Moment, Response, Scope, StatusId, Trigger, TriggerId,
    },
};

/// Harm is counted in tenths of an HP. It only ranks ways, and a forecast says what one comes to.
const HARM_PER_HP: f64 = 10.0;
/// For a harmful status, and for a foe's answer whose damage isn't known.
const SOME_HARM: u32 = 20;
/// The share of a reaction's damage that is taken to land.
const LANDS: f64 = 0.5;

/// The ground round a foe that answers whoever enters or leaves it.
struct Watch {
    centre: Hex,
    radius: u32,
    moment: Moment,
    harm: u32,
}

/// What can harm one walker.
pub(super) struct Perils<'a> {
    battle: &'a Battle,
    walker: &'a Unit,
    watches: Vec<Watch>,
}

impl<'a> Perils<'a> {
    /// Within `budget` steps of `walker`.
    pub fn of(battle: &'a Battle, walker: &'a Unit, budget: u32) -> Self {
        let mut perils = Self { battle, walker, watches: Vec::new() };
        for foe in battle.foes(walker) {
            for moment in [Moment::FoeEnters, Moment::FoeLeaves] {
                for (id, trigger) in battle.triggers(foe, moment) {
                    let radius = battle.rules().hexes(trigger.within.unwrap_or(0));
                    let harm = perils.answer(foe, id, trigger);
                    if harm > 0 && distance(foe.hex, walker.hex) <= budget.saturating_add(radius) {
                        perils.watches.push(Watch { centre: foe.hex, radius, moment, harm });
                    }
                }
            }
        }
        perils
    }

    pub fn is_watched(&self) -> bool {
        !self.watches.is_empty()
    }

    fn of_damage(&self, Damage { dice, kind }: Damage, share: f64) -> u32 {
        let factor = self.battle.factor(kind, self.walker).approximately();
        (self.battle.content()[dice].mean() * factor * share * HARM_PER_HP).ceil() as u32
    }

    fn answer(&self, foe: &Unit, id: TriggerId, trigger: &Trigger) -> u32 {
        let battle = self.battle;
        let of_effects = |effects: &mut dyn Iterator<Item = Effect>, share| {
            let harms = effects.filter_map(Effect::damage).map(|it| self.of_damage(it, share));
            harms.fold(0, u32::saturating_add).max(SOME_HARM)
        };
        match &trigger.response {
            Response::Outcome(outcome) => {
                let is_outward = |scope| !matches!(scope, Scope::Actor | Scope::Allies(_));
                let mut effects =
                    outcome.iter().filter(|it| is_outward(it.0)).map(|it| it.1).peekable();
                if effects.peek().is_some() { of_effects(&mut effects, 1.0) } else { 0 }
            }
            // Everybody knows of the rule, even where a foe's attacks are hidden.
            Response::Reaction(_)
                if battle.rules().enemy_stats == EnemyStats::Hidden
                    && battle.actions(foe).is_empty() =>
            {
                SOME_HARM
            }
            Response::Reaction(_) => {
                let actions =
                    battle.reaction_actions(foe, id).map(|action| &battle.content()[action]);
                let hostile = actions.filter(|action| !action.is_friendly());
                hostile
                    .map(|action| of_effects(&mut action.all_effects(), LANDS))
                    .min()
                    .unwrap_or(0)
            }
        }
    }

    fn of_step(&self, from: Hex, to: Hex) -> u32 {
        let content = self.battle.content();
        let underfoot = self.battle.underfoot(self.walker, to).map_or(0, |terrain| {
            let terrain = &content[terrain];
            let is_felt = |&(status, _): &(StatusId, u16)| {
                content[status].is_harmful()
                    && !self.battle.sheet(self.walker).immune.contains(&status)
            };
            let damage = terrain.damage.map_or(0, |damage| self.of_damage(damage, 1.0));
            damage.saturating_add(terrain.inflicts.filter(is_felt).map_or(0, |_| SOME_HARM))
        });
        let is_crossed = |watch: &&Watch| {
            let [was_inside, is_inside] =
                [from, to].map(|hex| distance(watch.centre, hex) <= watch.radius);
            was_inside != is_inside && is_inside == (watch.moment == Moment::FoeEnters)
        };
        self.watches
            .iter()
            .filter(is_crossed)
            .map(|watch| watch.harm)
            .fold(underfoot, u32::saturating_add)
    }
}

impl Battle {
    /// What the charge or the teleport of `strike` risks, as a [`Route`](super::Route) counts harm.
    pub fn approach_harm(&self, strike: Strike) -> u32 {
        let Some(how) = self.content()[strike.action].moves else { return 0 };
        let mut perils = Perils::of(self, self.unit(strike.user), u32::MAX);
        perils.watches.retain(|_| how == Approach::Charge);
        let path = self.approach(strike).unwrap_or_default();
        let steps = std::iter::once(&strike.from).chain(&path).zip(&path);
        steps.map(|(&from, &to)| perils.of_step(from, to)).fold(0, u32::saturating_add)
    }
}

/// One way to a hex.
#[derive(Clone, Debug)]
pub(super) struct Detour {
    pub speed: u32,
    pub harm: u32,
    pub hazards: u32,
    /// The hexes that it can come from, each with the index of the way there.
    before: SmallVec<[(Hex, usize); 2]>,
}

/// To each hex, every way that no shorter one is as safe as.
///
/// A [`Field`](crate::board::Field) has one way to each hex, and its weights are for hexes. Here a
/// step's harm depends on where it is from, and the safest way may be one that can't be paid for.
#[derive(Clone, Debug)]
pub(super) struct Detours {
    start: Hex,
    /// The shortest first, and so the safest last.
    ways: BTreeMap<[i32; 2], SmallVec<[Detour; 1]>>,
}

impl Detours {
    /// `cost` is the Speed that it takes to enter a hex, if it is open.
    pub fn find(perils: &Perils<'_>, budget: u32, cost: impl Fn(Hex) -> Option<u32>) -> Self {
        let start = perils.walker.hex;
        let mut ways = BTreeMap::<_, SmallVec<[Detour; 1]>>::new();
        let mut waiting =
            BinaryHeap::from([Reverse((0_u32, 0_u32, 0_u32, start.to_array(), None))]);
        while let Some(Reverse((speed, harm, hazards, place, before))) = waiting.pop() {
            let before = before.map(|(place, index)| (Hex::from_array(place), index));
            let known = ways.entry(place).or_default();
            if let Some(safest) = known.last_mut().filter(|safest| safest.harm <= harm) {
                let is_as_good =
                    (safest.speed, safest.harm, safest.hazards) == (speed, harm, hazards);
                safest.before.extend(before.filter(|_| is_as_good));
                continue;
            }
            let here = Some((place, known.len()));
            known.push(Detour { speed, harm, hazards, before: before.into_iter().collect() });
            let from = Hex::from_array(place);
            for to in from.all_neighbors() {
                let speed = cost(to).map(|cost| speed + cost).filter(|&speed| speed <= budget);
                let Some(speed) = speed else { continue };
                let harm = harm.saturating_add(perils.of_step(from, to));
                let hazards = hazards + u32::from(perils.battle.harms(perils.walker, to));
                waiting.push(Reverse((speed, harm, hazards, to.to_array(), here)));
            }
        }
        Self { start, ways }
    }

    pub fn to(&self, goal: Hex) -> &[Detour] {
        self.ways.get(&goal.to_array()).map_or(&[], |ways| ways)
    }

    /// Of the paths that `way` to `goal` stands for, one that keeps near the straight line.
    pub fn path<'a>(&'a self, goal: Hex, mut way: &'a Detour) -> Path {
        let line = goal - self.start;
        let stray = |&&(hex, _): &&(Hex, usize)| {
            let offset = hex - self.start;
            (line.x * offset.y - line.y * offset.x).abs()
        };
        let mut path = Path::new();
        let mut hex = goal;
        while let Some(&(before, index)) = way.before.iter().min_by_key(stray) {
            path.push(hex);
            hex = before;
            way = &self.to(before)[index];
        }
        path.reverse();
        path
    }
}
