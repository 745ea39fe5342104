//! What the rehearsals agree on.

use super::{
    Situation,
    rehearsal::Rehearsal,
    witness::{Conduct, Harm, Ploy},
};
use crate::{
    battle::{Battle, Presence, Unit},
    board::{Hex, distance},
    content::{Control, PartyId, StatusId, UnitId},
};

/// The share of the rehearsals that must agree for an intent to look sure.
const SURE: f32 = 0.8;
/// A push or a status is worth a mention from this share of them on.
const NOTABLE: f32 = 0.1;

/// What would come of ending the turn.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Prospect {
    pub menaces: Vec<Menace>,
    /// For each of the side's conscious units. There are none where the foes' numbers are hidden.
    pub tolls: Vec<Toll>,
    /// A quicker level has stood in for the planner, whose own answer is still to come.
    pub is_rough: bool,
}

/// One foe's intent.
#[derive(Clone, Debug, PartialEq)]
pub struct Menace {
    pub foe: UnitId,
    pub errand: Errand,
    /// The share of the rehearsals in which it went so.
    pub chance: f32,
    pub is_sure: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Errand {
    Attack(Attack),
    /// All that can be said of a foe whose numbers are hidden: a guess at its target, if it has one.
    Hidden(Option<UnitId>),
    /// Something that touches none of its foes, such as healing or summoning.
    Use(Ploy),
    Advance,
    Move,
    Hold,
    /// It gets no turn before the party's next.
    Wait,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Attack {
    /// The unit that its first attack is on.
    pub target: UnitId,
    /// What it uses on the target, each with how many times.
    pub ploys: Vec<(Ploy, u32)>,
    /// The mean over its turn, misses included.
    pub damage: f32,
    pub may_shove: bool,
    pub may_inflict: Vec<StatusId>,
    /// Those whom it also attacks more often than not.
    pub others: Vec<UnitId>,
}

/// What a unit stands to lose before it can act again, by any cause.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Toll {
    pub unit: UnitId,
    pub mean_loss: f32,
    pub goes_down: f32,
}

impl Errand {
    pub fn target(&self) -> Option<UnitId> {
        match *self {
            Self::Attack(Attack { target, .. }) => Some(target),
            Self::Hidden(target) => target,
            Self::Use(_) | Self::Advance | Self::Move | Self::Hold | Self::Wait => None,
        }
    }
}

/// Each different item with how often it comes, in the order in which they first do.
fn counted<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<(T, u32)> {
    let mut counts: Vec<(T, u32)> = Vec::new();
    for item in items {
        match counts.iter_mut().find(|known| known.0 == item) {
            Some(known) => known.1 += 1,
            None => counts.push((item, 1)),
        }
    }
    counts
}

/// The first of those that come most often.
fn commonest<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Option<(T, u32)> {
    counted(items).into_iter().rev().max_by_key(|&(_, times)| times)
}

impl Prospect {
    /// `deciding` say what each foe does, and `all` say what comes of it.
    pub(super) fn of(
        battle: &Battle,
        party: PartyId,
        deciding: &[Rehearsal],
        all: &[Rehearsal],
    ) -> Self {
        let team = battle.setup().party(party).team;
        let (own, foes): (Vec<_>, Vec<_>) =
            battle.units().iter().partition(|unit| battle.team(unit) == team);
        let toll = |unit: &Unit| {
            let loss = |it: &Rehearsal| unit.hp.saturating_sub(it.end.unit(unit.id).hp) as f32;
            let falls = all.iter().filter(|it| it.witness.of(unit.id).went_down).count();
            Toll {
                unit: unit.id,
                mean_loss: all.iter().map(loss).sum::<f32>() / all.len() as f32,
                goes_down: falls as f32 / all.len() as f32,
            }
        };
        Self {
            menaces: foes
                .into_iter()
                .filter_map(|foe| menace(battle, foe, deciding, all))
                .collect(),
            tolls: own.into_iter().filter(|unit| unit.is_up()).map(toll).collect(),
            is_rough: false,
        }
    }

    /// In the ids that `whole` gives, and claiming no more than the viewer can know.
    pub(super) fn told(
        self,
        situation: &Situation,
        whole: impl Fn(UnitId) -> Option<UnitId>,
    ) -> Self {
        let Situation { battle, audience, controls, .. } = situation;
        let is_open = |unit: UnitId| battle.discloses_stats(*audience, battle.unit(unit));
        let menace = |menace: Menace| {
            let foe = whole(menace.foe)?;
            let errand = match menace.errand {
                // The rehearsals have given it a stand-in's actions.
                errand if !is_open(foe) => Errand::Hidden(errand.target().and_then(&whole)),
                Errand::Attack(attack) => Errand::Attack(Attack {
                    target: whole(attack.target)?,
                    others: attack.others.iter().filter_map(|&unit| whole(unit)).collect(),
                    ..attack
                }),
                errand => errand,
            };
            let is_the_ais = controls[battle.unit(foe).party.index()] == Control::Ai;
            let is_sure = menace.is_sure && is_the_ais && is_open(foe) && !self.is_rough;
            Some(Menace { foe, errand, is_sure, ..menace })
        };
        let knows_numbers = battle.units().iter().all(|unit| is_open(unit.id));
        let tolls = self.tolls.into_iter().filter(|_| knows_numbers);
        Self {
            menaces: self.menaces.into_iter().filter_map(menace).collect(),
            tolls: tolls
                .filter_map(|toll| Some(Toll { unit: whole(toll.unit)?, ..toll }))
                .collect(),
            is_rough: self.is_rough,
        }
    }
}

/// `None` for a foe that is out of the fight, or always is before its turn.
fn menace(
    battle: &Battle,
    foe: &Unit,
    deciding: &[Rehearsal],
    all: &[Rehearsal],
) -> Option<Menace> {
    let takes_part = |it: &&Rehearsal| {
        it.witness.of(foe.id).turns > 0 || (foe.is_up() && it.end.unit(foe.id).is_up())
    };
    let lived: Vec<_> = deciding.iter().filter(takes_part).collect();
    if lived.is_empty() || !(foe.is_up() || foe.presence == Presence::Awaited) {
        return None;
    }
    let victims = || lived.iter().map(|it| it.witness.of(foe.id).first_victims());
    let attacks = victims().filter(|victims| !victims.is_empty()).count();
    let (errand, times) = if 2 * attacks >= lived.len() {
        let (target, times) = commonest(victims().flatten().copied())?;
        (Errand::Attack(attack(foe.id, target, deciding, all)?), times)
    } else {
        let peaceful = lived.iter().filter(|it| it.witness.of(foe.id).first_victims().is_empty());
        commonest(peaceful.map(|it| other_errand(battle, foe, it)))?
    };
    let chance = times as f32 / deciding.len() as f32;
    Some(Menace { foe: foe.id, errand, chance, is_sure: chance >= SURE })
}

fn attack(
    foe: UnitId,
    target: UnitId,
    deciding: &[Rehearsal],
    all: &[Rehearsal],
) -> Option<Attack> {
    fn on_target(rehearsals: &[Rehearsal], foe: UnitId, target: UnitId) -> Vec<&Conduct> {
        let conducts = rehearsals.iter().map(|it| it.witness.of(foe));
        conducts.filter(|conduct| conduct.first_victims().contains(&target)).collect()
    }
    let deciding = on_target(deciding, foe, target);
    let all = on_target(all, foe, target);
    let ploys = |conduct: &&Conduct| {
        counted(conduct.attacks().filter(|act| act.victims.contains(&target)).map(|act| act.ploy))
    };
    let victims =
        |conduct: &&Conduct| counted(conduct.attacks().flat_map(|act| act.victims.clone()));
    let others = counted(deciding.iter().flat_map(victims).map(|(unit, _)| unit)).into_iter();
    let others =
        others.filter(|&(unit, times)| unit != target && 2 * times as usize > deciding.len());

    let mut attack = Attack {
        target,
        ploys: commonest(deciding.iter().map(ploys))?.0,
        damage: 0.0,
        may_shove: false,
        may_inflict: Vec::new(),
        others: others.map(|(unit, _)| unit).collect(),
    };
    for (harm, times) in counted(all.iter().flat_map(|conduct| conduct.harms_to(target))) {
        let share = times as f32 / all.len() as f32;
        match harm {
            Harm::Damage(amount) => attack.damage += amount as f32 * share,
            Harm::Status(status) => attack.may_inflict.extend((share >= NOTABLE).then_some(status)),
            Harm::Shove => attack.may_shove = share >= NOTABLE,
        }
    }
    Some(attack)
}

/// What `foe` did in a rehearsal in which it attacked nobody.
fn other_errand(battle: &Battle, foe: &Unit, rehearsal: &Rehearsal) -> Errand {
    let conduct = rehearsal.witness.of(foe.id);
    let end = rehearsal.end.unit(foe.id).hex;
    let gap = |from: Hex| battle.foes(foe).map(|other| distance(from, other.hex)).min();
    match conduct.acts.first() {
        _ if conduct.turns == 0 => Errand::Wait,
        Some(act) => Errand::Use(act.ploy),
        None if end == foe.hex => Errand::Hold,
        None if gap(end) < gap(foe.hex) => Errand::Advance,
        None => Errand::Move,
    }
}
