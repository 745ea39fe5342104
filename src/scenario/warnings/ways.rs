//! Units and goals that can't be got to, or only through something that may stay shut.

use std::collections::{HashMap, HashSet};

use super::{
    homebrew::Gifts,
    openings::{Passage, passages},
};
use crate::{
    battle::{Battle, Unit},
    board::{Hex, Place, distance},
    content::{Action, Area, TeamId},
    scenario::problem::{KeyPath, Problem},
};

/// The most lines of sight that are tried for all the units together.
const MOST_SIGHT_LINES: usize = 300_000;

pub struct Ways<'a> {
    battle: &'a Battle,
    passages: Vec<Passage<'a>>,
    sure: Regions<'a>,
    /// The regions if every deed that opens something succeeds.
    lucky: Regions<'a>,
    /// The regions for those who fly or teleport, if anybody does.
    aloft: Option<Regions<'a>>,
    /// Those units.
    crossers: Vec<&'a Unit>,
    /// The hexes that may stay shut and that border on a region, in reading order.
    doors: Vec<(Hex, Vec<usize>)>,
    /// One warning is enough for all who are behind the same door.
    named_doors: HashSet<Hex>,
}

impl<'a> Ways<'a> {
    pub fn new(battle: &'a Battle, gifts: &Gifts) -> Self {
        let passages = passages(battle);
        let sure = Regions::new(battle, &passages, |passage| matches!(passage, Passage::Sure));
        let lucky = Regions::new(battle, &passages, |passage| !matches!(passage, Passage::Shut));
        let crossers: Vec<_> =
            battle.units().iter().filter(|unit| gifts.lets_cross(battle, unit)).collect();
        let aloft = (!crossers.is_empty()).then(|| {
            let kinds = battle.content().terrain.iter().zip(&passages);
            let open = kinds.map(
                |(kind, &passage)| if kind.ground.blocks_sight { passage } else { Passage::Sure },
            );
            Regions::new(battle, &open.collect::<Vec<_>>(), |passage| {
                matches!(passage, Passage::Sure)
            })
        });
        let doors = battle
            .board()
            .hexes()
            .filter(|&hex| lucky.by_hex.contains_key(&hex) && !sure.by_hex.contains_key(&hex));
        let doors = doors
            .map(|hex| (hex, sure.regions_of(hex.all_neighbors())))
            .filter(|(_, beside)| !beside.is_empty())
            .collect();
        Self { battle, passages, sure, lucky, aloft, crossers, doors, named_doors: HashSet::new() }
    }

    pub fn check_unit(&mut self, unit: &Unit, path: &KeyPath) -> Option<Problem> {
        let battle = self.battle;
        let name = format!("\"{}\"", battle.name(unit.id));
        let foes = battle.units().iter().filter(|other| !battle.are_allies(unit, other));
        let is_met = |crosser: &&Unit| match crosser.id == unit.id {
            true => foes.clone().any(|foe| self.can_cross(crosser, foe.hex)),
            false => !battle.are_allies(unit, crosser) && self.can_cross(crosser, unit.hex),
        };
        if self.crossers.iter().any(is_met) || !self.sure.is_out_of_reach(unit) {
            None
        } else if self.lucky.is_out_of_reach(unit) {
            let cause = format!("no foe can walk to {name}, or to where it is in range and sight");
            Some(Problem { path: path.field("at"), cause })
        } else {
            self.at_risk(&self.sure.regions_of(foes.map(|foe| foe.hex)), unit.hex, &name)
        }
    }

    pub fn check_goal(&mut self, team: TeamId, places: &[Hex], path: &KeyPath) -> Option<Problem> {
        let battle = self.battle;
        let mut own = self.crossers.iter().filter(|unit| battle.team(unit) == team);
        if own.any(|unit| places.iter().any(|&place| self.can_cross(unit, place))) {
            return None;
        }
        let starts =
            || battle.units().iter().filter(|unit| battle.team(unit) == team).map(|unit| unit.hex);
        let reachable = |regions: &Regions<'_>| {
            let own = regions.regions_of(starts());
            let is_own = |hex: &Hex| regions.by_hex.get(hex).is_some_and(|at| own.contains(at));
            places.iter().copied().find(is_own)
        };
        match (reachable(&self.sure), reachable(&self.lucky)) {
            (Some(_), _) => None,
            (None, Some(place)) => {
                self.at_risk(&self.sure.regions_of(starts()), place, "the place to reach")
            }
            (None, None) => Some(Problem {
                path: path.clone(),
                cause: "nobody of this team can walk to the place that it must reach".to_owned(),
            }),
        }
    }

    fn can_cross(&self, crosser: &Unit, to: Hex) -> bool {
        self.aloft
            .as_ref()
            .is_some_and(|aloft| aloft.by_hex.get(&crosser.hex) == aloft.by_hex.get(&to))
    }

    /// Names the door out of the regions `from` that lies most directly on the way to `goal`.
    fn at_risk(&mut self, from: &[usize], goal: Hex, goal_name: &str) -> Option<Problem> {
        let goal_region = self.sure.by_hex.get(&goal);
        let detour = |(hex, beside): &(Hex, Vec<usize>)| {
            let leads_elsewhere = self.lucky.by_hex.get(hex) != self.lucky.by_hex.get(&goal);
            (leads_elsewhere, !goal_region.is_some_and(|region| beside.contains(region)))
        };
        let exits =
            self.doors.iter().filter(|(_, beside)| beside.iter().any(|at| from.contains(at)));
        let least = exits.clone().map(detour).min()?;
        let mut exits = exits.filter(|door| detour(door) == least).map(|&(hex, _)| hex);
        let door = exits.next()?;
        let ways = if exits.next().is_some() { "every way" } else { "the only way" };
        let kind = self.battle.board().terrain(door)?;
        let Passage::AtRisk(deed) = self.passages[usize::from(kind.0)] else { return None };
        let Place { column, row } = door.into();
        let cause = format!(
            "{ways} to {goal_name} on foot can be lost for good: the {} at ({column}, {row}) stays \
             shut once \"{}\" has ended in a Fail",
            self.battle.content()[kind].name,
            deed.name
        );
        let path = KeyPath::root("map").index(row as usize);
        self.named_doors.insert(door).then_some(Problem { path, cause })
    }
}

/// The parts of the map that the units can walk about in.
struct Regions<'a> {
    battle: &'a Battle,
    by_hex: HashMap<Hex, usize>,
    sight_lines: usize,
}

impl<'a> Regions<'a> {
    fn new(battle: &'a Battle, passages: &[Passage<'_>], passes: fn(Passage<'_>) -> bool) -> Self {
        let mut by_hex = HashMap::new();
        for (region, unit) in battle.units().iter().enumerate() {
            if !by_hex.contains_key(&unit.hex) {
                let hexes =
                    battle.board().flood([unit.hex], |kind| passes(passages[usize::from(kind.0)]));
                by_hex.extend(hexes.into_iter().map(|hex| (hex, region)));
            }
        }
        Self { battle, by_hex, sight_lines: MOST_SIGHT_LINES }
    }

    fn regions_of(&self, hexes: impl IntoIterator<Item = Hex>) -> Vec<usize> {
        let mut regions: Vec<_> =
            hexes.into_iter().filter_map(|hex| self.by_hex.get(&hex).copied()).collect();
        regions.sort_unstable();
        regions.dedup();
        regions
    }

    fn is_out_of_reach(&mut self, target: &Unit) -> bool {
        let (battle, mut ranges) = (self.battle, HashMap::new());
        for foe in battle.units().iter().filter(|other| !battle.are_allies(target, other)) {
            if self.by_hex[&foe.hex] == self.by_hex[&target.hex] {
                return false;
            }
            let hostile = (battle.content().repertoire(battle.sheet(foe)).into_iter())
                .map(|id| &battle.content()[id])
                .filter(|action| !action.is_friendly());
            let reach = |action: &Action| {
                action.range + if let Some(Area::Burst(metres)) = action.area { metres } else { 0 }
            };
            let range: &mut u32 = ranges.entry(self.by_hex[&foe.hex]).or_default();
            *range =
                hostile.map(|action| battle.rules().hexes(reach(action))).fold(*range, u32::max);
        }
        let strikes_from = |hex: Hex| {
            self.sight_lines = self.sight_lines.saturating_sub(1);
            let range = self.by_hex.get(&hex).and_then(|region| ranges.get(region));
            let is_in_range = range.is_some_and(|&range| distance(hex, target.hex) <= range);
            self.sight_lines == 0 || (is_in_range && battle.board().sees(hex, target.hex))
        };
        !battle
            .board()
            .within(target.hex, ranges.values().copied().max().unwrap_or(0))
            .any(strikes_from)
    }
}
