//! What a whole turn of one guise does to another, from each distance.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{Aimed, Almanac, GuiseId, Kit, Means, Ploy, Shape, Stance};
use crate::{
    battle::{Battle, Practice, Unit},
    content::{Bend, Cost, Flux, FluxPool, StatusId},
};

const MOST_RUNGS: usize = 2;
/// A nearer rung counts only if it does this many times the damage of the next.
const WORTH_CLOSING_IN: f32 = 1.2;
/// The share of turns in which an action with limited uses is taken to have one left.
const LIMITED: f32 = 0.6;
const MOST_USES: u32 = 12;
/// A larger Concord does little more for each die, and is dear to count.
const MOST_WOVEN: u32 = 8;

/// The damage of a turn from up to `range` hexes away.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rung {
    pub range: u32,
    pub damage: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Threat {
    /// The nearest and heaviest first.
    rungs: [Rung; MOST_RUNGS],
    count: u8,
    /// The most that its areas do to somebody beside their target.
    pub splash: f32,
    /// What comes back to the attacker.
    pub recoil: f32,
    pub shoves: bool,
    /// The HP that the attacker could instead restore to its own side.
    pub healing: f32,
}

impl Threat {
    pub fn rungs(&self) -> &[Rung] {
        &self.rungs[..self.count.into()]
    }

    pub fn damage(&self) -> f32 {
        self.rungs[0].damage
    }

    /// Of its heaviest rung.
    pub fn range(&self) -> u32 {
        self.rungs[0].range
    }

    pub fn farthest(&self) -> u32 {
        self.rungs().last().map_or(0, |rung| rung.range)
    }
}

/// A ploy as a share of a turn.
#[derive(Clone, Copy)]
struct Part {
    span: u32,
    price: f32,
    /// How often a turn can bring it.
    times: f32,
    damage: f32,
    recoil: f32,
}

/// The damage and the recoil of a turn's `funds`, spent on the parts that yield most.
fn fill<'a>(parts: impl Iterator<Item = &'a Part>, mut funds: f32, is_whole: bool) -> [f32; 2] {
    let mut sums = [0.0; 2];
    for part in parts {
        let room = if is_whole {
            (funds / part.price + 0.5).floor().min(funds)
        } else {
            funds / part.price
        };
        let times = part.times.min(room).max(0.0);
        funds -= times * part.price;
        sums = [sums[0] + times * part.damage, sums[1] + times * part.recoil];
    }
    sums
}

/// How often an average turn of `unit` could bring `ploy`, if it did nothing else.
fn times(bout: &Battle, unit: &Unit, bends: &[Bend], ploy: &Ploy) -> f32 {
    let funds = unit.profile.turn.funds();
    let stored = if ploy.price > funds { bout.storage(unit) } else { 0 };
    let affordable = ((funds + stored) / ploy.price.max(1)).min(MOST_USES);
    let (most, readiness) = match ploy.means {
        Means::Action { id, .. } => {
            let action = &bout.content()[id];
            let turns = f32::from(action.cooldown.max(1)) + action.delays.len() as f32;
            let is_single = action.cooldown > 0 || !action.delays.is_empty();
            let most = if is_single { 1 } else { action.uses.map_or(u32::MAX, u32::from) };
            (most, action.uses.map_or(1.0, |_| LIMITED) / turns)
        }
        Means::Deed { .. } => (1, 1.0),
    };
    let chance = |uses: u32| {
        let typed = (0..uses).fold(FluxPool::EMPTY, |sum, _| sum + ploy.typed);
        match typed.is_empty() {
            true => 1.0,
            false => {
                bout.chance_to_afford_amid(bends, unit, FluxPool::EMPTY, Cost { typed, any: 0 })
            }
        }
    };
    readiness
        * (1..=affordable.min(most)).map(chance).take_while(|&it| it > 0.0).sum::<f64>() as f32
}

impl Almanac {
    #[inline]
    pub fn threat(&mut self, attacker: GuiseId, target: GuiseId) -> Threat {
        let row = self.entries.threats.get(attacker.index());
        match row.and_then(|row| row.get(target.index())) {
            Some(&Some(known)) => known,
            _ => self.add_threat(attacker, target),
        }
    }

    #[cold]
    fn add_threat(&mut self, attacker: GuiseId, target: GuiseId) -> Threat {
        let threat = self.measure_threat(attacker, target);
        let rows = &mut self.entries.threats;
        rows.resize(rows.len().max(attacker.index() + 1), Vec::new());
        let row = &mut rows[attacker.index()];
        row.resize(row.len().max(target.index() + 1), None);
        row[target.index()] = Some(threat);
        threat
    }

    /// Each ploy of `kind` that counts towards a turn, with how often an average one could bring it.
    fn rates(&mut self, kind: GuiseId) -> (Arc<[Ploy]>, Arc<[f32]>) {
        let Kit { ploys, rates, funds, .. } = self.kit(kind).clone();
        if rates.len() == ploys.len() {
            return (ploys, rates);
        }
        let (likeness, alone) =
            (self.likeness_of(kind), self.practice.alone(self.likeness_of(kind)));
        let rate = |ploy: &Ploy| {
            let is_at_hand = matches!(ploy.means, Means::Action { .. })
                || (ploy.aimed == Aimed::Foe && ploy.wounds && !ploy.is_limited);
            let ploy = if ploy.is_fluxmancing {
                ploy.woven(Flux::Ivris, woven_dice(ploy, funds))
            } else {
                *ploy
            };
            if is_at_hand {
                times(&alone, alone.unit(Practice::FIRST), &likeness.bends, &ploy)
            } else {
                0.0
            }
        };
        let rates: Arc<[f32]> = ploys.iter().map(rate).collect();
        self.entries.guises[kind.index()]
            .kit
            .iter_mut()
            .for_each(|kit| kit.rates = Arc::clone(&rates));
        (ploys, rates)
    }

    /// What one use of `ploy` does to its user and to its target, in HP lost.
    fn mean_losses(&mut self, ploy: &Ploy, user: GuiseId, target: GuiseId) -> [f32; 2] {
        let (hp, mut losses) = (self.likeness_of(target).hp as f32, [0.0; 2]);
        let mut grants = SmallVec::<[(StatusId, f32); 4]>::new();
        let stance = Stance { is_ally: ploy.is_friendly(), ..Stance::default() };
        self.try_ploy(ploy, (user, Some(target)), stance, &mut |[on_user, fate], chance| {
            losses[0] += chance * on_user.net_loss();
            losses[1] += chance * (fate.net_loss() + fate.removal * hp);
            grants.extend(fate.statuses.iter().map(|grant| (grant.status, chance * grant.turns)));
        });
        for (status, turns) in grants {
            let content = self.practice.field().content();
            if content[status].damage.is_some() || self.relevance.bearing(status).on_nature {
                let with =
                    self.changed(self.kind_of(target), |it| it.statuses = [(status, 1)][..].into());
                losses[1] += turns * self.upkeep(with).max(0.0) / 2.0;
            }
        }
        losses
    }

    fn measure_threat(&mut self, attacker: GuiseId, target: GuiseId) -> Threat {
        let is_funded_alike = self
            .likeness_of(attacker)
            .statuses
            .iter()
            .all(|it| !self.relevance.bearing(it.0).on_funds);
        let kind = if is_funded_alike { self.kind_of(attacker) } else { attacker };
        let ((ploys, rates), funds) = (self.rates(kind), self.kit(kind).funds);
        let (mut threat, mut parts) = (Threat::default(), SmallVec::<[Part; 8]>::new());
        for (&ploy, &times) in ploys.iter().zip(rates.iter()).filter(|it| *it.1 > 0.0) {
            if ploy.is_friendly() {
                let healed = if ploy.heals {
                    self.mean_losses(&ploy, attacker, self.kind_of(attacker))[1]
                } else {
                    0.0
                };
                threat.healing = threat.healing.max(-healed * times);
                continue;
            }
            let mut ploy = ploy;
            if ploy.is_fluxmancing {
                let [Some(flux), ..] = self.best_types(&ploy, kind, self.kind_of(target)) else {
                    continue;
                };
                ploy = ploy.woven(flux, woven_dice(&ploy, funds));
            }
            let [recoil, damage] = self.mean_losses(&ploy, attacker, target);
            if damage > 0.0 {
                threat.shoves |= ploy.shove > 0;
                if ploy.shape != Shape::Single || ploy.travels {
                    threat.splash = threat.splash.max(damage * times);
                }
                let (span, price) = (ploy.span().max(1), ploy.price.max(1) as f32);
                parts.push(Part { span, price, times, damage, recoil });
            }
        }
        parts.sort_by(|a, b| (b.damage / b.price).total_cmp(&(a.damage / a.price)));
        let is_whole = !self.practice.field().content()[self.likeness_of(attacker).sheet].is_hero();
        let from = |span| fill(parts.iter().filter(|it| it.span >= span), funds as f32, is_whole);
        threat.recoil = from(1)[1];
        let mut spans: SmallVec<[u32; 8]> = parts.iter().map(|part| part.span).collect();
        spans.sort_unstable();
        spans.dedup();
        let rungs: SmallVec<[Rung; 8]> =
            spans.iter().map(|&range| Rung { range, damage: from(range)[0] }).collect();
        threat.keep_rungs(&rungs);
        threat
    }
}

impl Threat {
    /// The farthest that does nearly the most, and then the best of those that reach farther.
    fn keep_rungs(&mut self, rungs: &[Rung]) {
        let most = rungs.iter().map(|rung| rung.damage).fold(0.0, f32::max);
        let Some(heavy) = rungs.iter().rposition(|it| it.damage * WORTH_CLOSING_IN >= most) else {
            return;
        };
        let extent = |rung: &&Rung| rung.damage * (rung.range - rungs[heavy].range) as f32;
        let far = rungs[heavy + 1..].iter().max_by(|a, b| extent(a).total_cmp(&extent(b)));
        self.rungs = [rungs[heavy], far.copied().unwrap_or_default()];
        self.count = 1 + u8::from(far.is_some());
    }
}

/// The dice that go into a Fluxmancing `ploy` out of `funds`. Only a few sizes are tried.
pub fn woven_dice(ploy: &Ploy, funds: u32) -> u32 {
    (funds.min(MOST_WOVEN) & !1).max(ploy.price)
}
