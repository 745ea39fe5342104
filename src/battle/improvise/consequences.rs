//! What each outcome of a deed does, and to whom. The preview, the AI and the resolver all ask here.

use smallvec::{SmallVec, smallvec};

use super::{Deed, Subject};
use crate::{
    battle::{Battle, Cause, Impact, Payload, Unit, shove::Thrust},
    board::{Direction, Hex, away_from, distance},
    content::{CritRule, Damage, DamageKind, Effect, Intent, Scope},
    dice::Verdict,
};

type Grouped = SmallVec<[(Scope, SmallVec<[Effect; 6]>); 3]>;

/// An outcome's effects by scope. Tiers add up, and so do the turns of one status.
fn effects_by_scope(deed: Deed, intent: &Intent, verdict: Verdict) -> Grouped {
    let power =
        if intent.is_fluxmancing() { deed.dice.total().saturating_sub(intent.price) } else { 0 };
    let riders = intent
        .riders
        .iter()
        .filter(|(flux, _)| deed.types.count(*flux) > 0)
        .map(|(_, rider)| rider);
    let lists: SmallVec<[_; 6]> = match verdict {
        Verdict::Fumble => smallvec![&intent.fumble],
        Verdict::Miss => smallvec![&intent.fail],
        _ => intent.tiers[..verdict.tier()]
            .iter()
            .chain(std::iter::repeat_n(&intent.power, power as usize))
            .chain(riders)
            .collect(),
    };
    // A Concord's plain damage takes each of its types in turn.
    let mut types = deed.types.types().cycle();
    let mut grouped = Grouped::new();
    for &(scope, effect) in lists.into_iter().flatten() {
        let scope =
            if let Scope::Across(metres) = scope { Scope::Across(metres + power) } else { scope };
        let effect = match effect {
            Effect::Damage(Damage { dice, kind: DamageKind::Physical })
                if scope != Scope::Actor =>
            {
                Effect::Damage(Damage {
                    dice,
                    kind: types.next().map_or(DamageKind::Physical, DamageKind::Typed),
                })
            }
            other => other,
        };
        let index = grouped.iter().position(|group| group.0 == scope).unwrap_or_else(|| {
            grouped.push((scope, SmallVec::new()));
            grouped.len() - 1
        });
        let effects = &mut grouped[index].1;
        let longer = effects.iter_mut().find_map(|earlier| match (earlier, effect) {
            (Effect::Status(had, turns), Effect::Status(status, more)) if *had == status => {
                Some((turns, more))
            }
            _ => None,
        });
        match longer {
            Some((turns, more)) => *turns = (*turns + more).min(1_000),
            None => effects.push(effect),
        }
    }
    grouped
}

impl Battle {
    /// All that `verdict` would do. A `Miss` gives what a Fail does.
    pub fn impacts(&self, deed: Deed, intent: &Intent, verdict: Verdict) -> Vec<(Scope, Impact)> {
        let (actor, origin) = (self.unit(deed.unit), self.subject_hex(deed));
        let impact = |(scope, effects): (Scope, SmallVec<[Effect; 6]>)| {
            let hexes = self.scope_hexes(deed, scope);
            let heals = effects.iter().any(|effect| effect.healing().is_some());
            let is_touched = |unit: &&Unit| {
                let hex = if unit.id == actor.id { deed.from } else { unit.hex };
                let is_in = match scope {
                    Scope::Actor => return unit.id == actor.id,
                    Scope::Foes(metres) | Scope::Allies(metres) => {
                        self.are_allies(actor, unit) == matches!(scope, Scope::Allies(_))
                            && distance(origin, hex) <= self.rules().hexes(metres)
                            && self.board.sees(origin, hex)
                    }
                    _ => hexes.contains(&hex),
                };
                is_in && unit.is_on_board() && (unit.hp > 0 || heals) && !self.is_immune(unit, deed)
            };
            let is_hostile = match scope {
                Scope::Actor | Scope::Allies(_) => false,
                Scope::Foes(_) => true,
                _ => !intent.is_friendly(),
            };
            let radiates =
                matches!(scope, Scope::Actor | Scope::Burst(_) | Scope::Foes(_) | Scope::Allies(_));
            let payload = Payload {
                flux: Effect::first_type(effects.iter().copied()),
                effects,
                // Armour is no help against one's own blunder.
                crit: if scope == Scope::Actor { CritRule::IgnoreDefense } else { CritRule::Plain },
                is_evadable: intent.is_evadable && is_hostile,
                thrust: Thrust { user: actor.id, from: deed.from, origin, radiates },
            };
            let units = self.units.iter().filter(is_touched).map(|unit| unit.id).collect();
            (
                scope,
                Impact {
                    payload,
                    units,
                    ground: hexes,
                    cause: Cause::Deed(actor.id),
                    is_hostile,
                    is_single: scope == Scope::Target,
                },
            )
        };
        effects_by_scope(deed, intent, verdict).into_iter().map(impact).collect()
    }

    fn scope_hexes(&self, deed: Deed, scope: Scope) -> SmallVec<[Hex; 8]> {
        let at = self.subject_hex(deed);
        let away = away_from(deed.from, at).unwrap_or(Direction::East);
        let arm = |way: Direction, metres| {
            let steps =
                (1..=self.rules().hexes(metres) as i32).map(move |steps| at + way.step() * steps);
            steps.take_while(|&hex| !self.board.ground(hex).blocks_sight)
        };
        match scope {
            Scope::Target => smallvec![at],
            Scope::Actor => smallvec![deed.from],
            Scope::Burst(metres) => self
                .board
                .within(at, self.rules().hexes(metres))
                .filter(|&hex| self.board.sees(at, hex))
                .collect(),
            Scope::Around(metres) => self
                .board
                .within(deed.from, self.rules().hexes(metres))
                .filter(|&hex| hex != deed.from && self.board.sees(deed.from, hex))
                .collect(),
            Scope::Beyond(metres) => arm(away, metres).collect(),
            Scope::Across(metres) => std::iter::once(at)
                .chain(arm(away.turned(2), metres))
                .chain(arm(away.turned(4), metres))
                .collect(),
            Scope::Connected => {
                self.board.flood([at], |terrain| Some(terrain) == self.board.terrain(at)).into()
            }
            Scope::Linked => self
                .setup
                .links
                .iter()
                .filter(|link| link.0 == at)
                .flat_map(|link| link.1.iter().copied())
                .collect(),
            Scope::Foes(_) | Scope::Allies(_) => SmallVec::new(),
        }
    }

    /// Whether a plain success would change nothing. A person's own ruling is never second-guessed.
    pub fn is_futile(&self, deed: Deed, intent: &Intent) -> bool {
        let does_anything = |(_, impact): &(Scope, Impact)| {
            let acts_on = |unit: &Unit, effect| {
                let sheet = self.sheet(unit);
                match effect {
                    Effect::Damage(_) | Effect::Surrender | Effect::EndTurn | Effect::Leap => {
                        unit.hp > 0
                    }
                    Effect::Equip => matches!(deed.subject, Subject::Gear(_)),
                    Effect::Heal(_) => unit.hp < sheet.hp,
                    Effect::Status(status, _) => unit.hp > 0 && !sheet.immune.contains(&status),
                    Effect::Cure(status) => unit.status(status).is_some(),
                    Effect::Push(_) | Effect::Pull(_) => !sheet.immune_to_pushes,
                    _ => false,
                }
            };
            let payload = &impact.payload;
            payload.effects().any(|effect| {
                matches!(effect, Effect::Summon(_) | Effect::Note(_) | Effect::Reveal)
                    || impact.units.iter().any(|&unit| acts_on(self.unit(unit), effect))
            }) || !self.ground_changes(payload, &impact.ground).is_empty()
        };
        deed.intent.is_some()
            && !self.impacts(deed, intent, Verdict::Tier1).iter().any(does_anything)
    }
}
