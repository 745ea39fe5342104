//! Where an outcome lands. Deeds, triggers, phases, props and events all share these scopes.

use smallvec::{SmallVec, smallvec};

use super::{Battle, Cause, Effects, Impact, Payload, Unit, shove::Thrust};
use crate::{
    board::{Direction, Hex, TerrainId, away_from, distance},
    content::{Consequences, CritRule, Effect, Scope, UnitId},
};

/// What an outcome's scopes are measured from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Site {
    pub actor: Option<UnitId>,
    /// Where the actor stands, or would.
    pub from: Hex,
    pub target: Option<UnitId>,
    pub at: Hex,
    /// What was on `at`, if that has changed since.
    pub was: Option<TerrainId>,
}

impl Site {
    pub fn between(actor: &Unit, target: &Unit) -> Self {
        Self {
            actor: Some(actor.id),
            from: actor.hex,
            target: Some(target.id),
            at: target.hex,
            was: None,
        }
    }

    pub fn on(at: Hex) -> Self {
        Self { actor: None, from: at, target: None, at, was: None }
    }
}

impl Battle {
    /// The outcome of a trigger, a phase or a prop, with an impact for each scope.
    pub fn outcome_impacts(&self, site: Site, outcome: &Consequences, cause: Cause) -> Vec<Impact> {
        let impact = |same: &[(Scope, Effect)]| {
            let (scope, effects) = (same[0].0, same.iter().map(|entry| entry.1).collect());
            self.impact_on(site, scope, effects, self.scope_hexes(site, scope), cause)
        };
        outcome.chunk_by(|one, next| one.0 == next.0).map(impact).collect()
    }

    /// `effects` on `ground` and on whoever `scope` takes in. It ignores Defense and Evade.
    pub(super) fn impact_on(
        &self,
        site: Site,
        scope: Scope,
        effects: Effects,
        ground: SmallVec<[Hex; 8]>,
        cause: Cause,
    ) -> Impact {
        let may = |test: fn(&Effect) -> bool| self.content().any_effect(&effects, test);
        let heals = may(|effect| effect.healing().is_some());
        let is_touched = |unit: &&Unit| {
            let hex = if Some(unit.id) == site.actor { site.from } else { unit.hex };
            let is_in = match (scope, site.target) {
                (Scope::Actor, _) => return Some(unit.id) == site.actor,
                (Scope::Target, Some(target)) => unit.id == target,
                (Scope::Foes(metres) | Scope::Allies(metres), _) => {
                    let is_ally = site.actor.is_some_and(|id| self.are_allies(self.unit(id), unit));
                    is_ally == matches!(scope, Scope::Allies(_))
                        && distance(site.at, hex) <= self.rules().hexes(metres)
                        && self.board.sees(site.at, hex)
                }
                _ => ground.contains(&hex),
            };
            is_in && unit.is_on_board() && (unit.hp > 0 || heals)
        };
        let (origin, radiates) = match scope {
            Scope::Around(_) => (site.from, true),
            Scope::Actor | Scope::Burst(_) | Scope::Foes(_) | Scope::Allies(_) => (site.at, true),
            Scope::Target
            | Scope::Beyond(_)
            | Scope::Across(_)
            | Scope::Connected
            | Scope::Linked => (site.at, false),
        };
        let is_on_unit = scope == Scope::Actor || (scope == Scope::Target && site.target.is_some());
        Impact {
            units: self.units.iter().filter(is_touched).map(|unit| unit.id).collect(),
            cause,
            is_hostile: scope != Scope::Actor && may(|effect| effect.damage().is_some()),
            is_single: scope == Scope::Target,
            is_attack: false,
            subject: None,
            strikes_props: !is_on_unit,
            ground,
            payload: Payload {
                flux: None,
                crit: CritRule::IgnoreDefense,
                is_crit: false,
                is_evadable: false,
                thrust: Thrust { user: site.actor, from: site.from, origin, radiates },
                aimed_at: site.target,
                effects,
            },
        }
    }

    pub(super) fn scope_hexes(&self, site: Site, scope: Scope) -> SmallVec<[Hex; 8]> {
        let Site { from, at, .. } = site;
        let away = away_from(from, at).unwrap_or(Direction::East);
        let arm = |way: Direction, metres| {
            let steps =
                (1..=self.rules().hexes(metres) as i32).map(move |steps| at + way.step() * steps);
            steps.take_while(|&hex| !self.board.ground(hex).blocks_sight)
        };
        let burst = |centre, metres| {
            let near = self.board.within(centre, self.rules().hexes(metres));
            near.filter(move |&hex| self.board.sees(centre, hex))
        };
        match scope {
            Scope::Target => smallvec![at],
            Scope::Actor => smallvec![from],
            Scope::Burst(metres) => burst(at, metres).collect(),
            Scope::Around(metres) => burst(from, metres).filter(|&hex| hex != from).collect(),
            Scope::Beyond(metres) => arm(away, metres).collect(),
            Scope::Across(metres) => std::iter::once(at)
                .chain(arm(away.turned(2), metres))
                .chain(arm(away.turned(4), metres))
                .collect(),
            Scope::Connected => {
                let kind = site.was.or(self.board.terrain(at));
                self.board.flood([at], |terrain| Some(terrain) == kind).into()
            }
            Scope::Linked => {
                let links = self.setup.links.iter().filter(|link| link.0 == at);
                links.flat_map(|link| link.1.iter().copied()).collect()
            }
            Scope::Foes(_) | Scope::Allies(_) => SmallVec::new(),
        }
    }
}
