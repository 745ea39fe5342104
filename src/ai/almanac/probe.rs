//! What befalls a unit that nobody has aimed at: terrain, events, its own statuses, and the triggers
//! that a step or a fall sets off.

use std::borrow::Cow;

use super::{Almanac, Fate, GuiseId, Rest, Upshot};
use crate::{
    battle::{Battle, Cause, Event, Likeness, Meeting, Practice, Site, Supposition},
    board::{Hex, TerrainId},
    content::{Effect, HappeningId, Moment, Scope, StatusId, UnitId},
};

/// A rough count follows no way that is less likely.
pub(super) const LEAST_CHANCE: f64 = 0.03;
/// What a denied waking counts for, since the blow that denies it may not be the last.
const SEALING: f32 = 0.6;

/// Each happens to one guise, with another in a part of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Peril {
    /// It enters this terrain, or starts a turn there.
    Terrain(TerrainId),
    /// It steps into the other's reach, to this gap, or out from there.
    Entering(u8),
    Leaving(u8),
    /// The other goes down at this gap.
    Fall {
        gap: u8,
        is_ally: bool,
    },
    /// A turn of the other, a foe, passes at this gap.
    Nearness(u8),
    /// It goes down itself. What is read is the difference from a plain fall.
    Demise,
}

/// Gives `unit` these statuses, so that it shows when they are cured.
pub(super) fn with_ailments(
    bout: &mut Cow<'_, Battle>,
    unit: UnitId,
    statuses: impl Iterator<Item = StatusId>,
) {
    for status in statuses {
        if bout.unit(unit).is_up() {
            bout.to_mut().apply(Event::StatusGained { unit, status, turns: 1, giver: None });
        }
    }
}

impl Almanac {
    /// What `peril` does to `guise`. Where the peril has no `other`, that is a rival.
    pub fn peril(&mut self, guise: GuiseId, other: GuiseId, peril: Peril) -> &Upshot {
        let key = (guise, other, peril);
        if !self.entries.perils.contains_key(&key) {
            let fate = self.try_peril(guise, other, peril);
            let upshot = self.upshot(fate, guise, other);
            self.entries.perils.insert(key, upshot);
        }
        &self.entries.perils[&key]
    }

    fn try_peril(&self, guise: GuiseId, other: GuiseId, peril: Peril) -> Fate {
        let (first, second) = (Practice::FIRST, Practice::SECOND);
        let meeting = match peril {
            Peril::Terrain(_) | Peril::Demise => {
                Meeting { gap: Practice::WIDEST_GAP, ..Meeting::FACE_TO_FACE }
            }
            Peril::Entering(gap) | Peril::Leaving(gap) | Peril::Nearness(gap) => {
                Meeting { gap, ..Meeting::FACE_TO_FACE }
            }
            Peril::Fall { gap, is_ally } => {
                Meeting { gap, are_allies: is_ally, ..Meeting::FACE_TO_FACE }
            }
        };
        let bout = self.practice.meet(self.likeness_of(guise), self.likeness_of(other), meeting);
        let (at, mut bout) = (bout.unit(first).hex, Cow::<Battle>::Owned(bout));
        let crosses = |moment| Supposition::Crosses { mover: first, moment, outside: at - Hex::X };
        let supposition = match peril {
            Peril::Terrain(to) => {
                let ends = bout.content()[to].ends.clone();
                with_ailments(&mut bout, first, ends.into_iter());
                bout.to_mut().apply(Event::TerrainChanged { at, from: to, to });
                Supposition::Treads(first)
            }
            Peril::Entering(_) => crosses(Moment::FoeEnters),
            Peril::Leaving(_) => crosses(Moment::FoeLeaves),
            Peril::Fall { .. } => Supposition::GoesDown(second),
            Peril::Nearness(_) => Supposition::TurnPasses(second),
            Peril::Demise => return demise(&bout),
        };
        let [mut fate] = Fate::of(&bout, supposition, LEAST_CHANCE, [first]);
        fate.summons.clear();
        fate
    }

    /// What a foretold event's `effects` do to `guise`. It is not kept, as events are few.
    pub fn omen(&mut self, guise: GuiseId, rival: GuiseId, effects: &[Effect]) -> Upshot {
        let alone = self.practice.alone(self.likeness_of(guise));
        let outcome = effects.iter().map(|&effect| (Scope::Target, effect)).collect();
        let site = Site::on(alone.unit(Practice::FIRST).hex);
        let impacts = alone.outcome_impacts(site, &outcome, Cause::Happening(HappeningId(0)));
        let [fate] =
            Fate::of(&alone, Supposition::Lands(&impacts), LEAST_CHANCE, [Practice::FIRST]);
        self.upshot(fate, guise, rival)
    }

    /// The HP that `guise` loses in a turn through its own statuses; below 0 if it gains some.
    pub fn upkeep(&mut self, guise: GuiseId) -> f32 {
        let (practice, likeness) = (&self.practice, &self.entries.guises[guise.index()].likeness);
        *self.entries.upkeeps.entry(guise).or_insert_with(|| {
            let turn = Supposition::TurnPasses(Practice::FIRST);
            let [fate] = Fate::of(&practice.alone(likeness), turn, LEAST_CHANCE, [Practice::FIRST]);
            fate.net_loss()
        })
    }

    /// `fate` as it befalls `guise`, whose statuses are measured against `rival`.
    pub fn upshot(&mut self, fate: Fate, guise: GuiseId, rival: GuiseId) -> Upshot {
        let sways = fate.statuses.iter().map(|it| self.sway(guise, it.status, rival)).collect();
        let taken = fate.took.0.shared_with(self.relevance.tested_kinds);
        let mut denial = 0.0;
        if !taken.is_empty() && self.listens(guise) {
            let hurt = self.changed(guise, |it| it.hp = it.hp.saturating_sub(1).max(1));
            let marked = self.changed(hurt, |it| it.took = it.took.union(taken));
            let [without, with] = [hurt, marked].map(|guise| {
                self.upkeep(guise) - SEALING * self.try_peril(guise, guise, Peril::Demise).healing
            });
            denial = fate.took.1 * (with - without);
        }
        let mut summoned = [0.0; 2];
        for &(sheet, chance) in &fate.summons {
            let hp = self.practice.true_hp(sheet);
            let newcomer = self.guise(Likeness { sheet, hp, ..Likeness::default() });
            summoned[0] += chance * hp as f32;
            summoned[1] += chance * self.threat(newcomer, rival).damage();
        }
        Upshot::new(Rest { fate, sways, denial, summoned })
    }
}

/// `healing` is the HP that the first unit gets up with, and `removal` the chance that it doesn't.
fn demise(bout: &Battle) -> Fate {
    let (unit, mut fate) = (Practice::FIRST, Fate::default());
    let mut seen = Fate::default();
    bout.imagine(Supposition::GoesDown(unit), LEAST_CHANCE, &mut |way| {
        fate.healing += way.chance as f32 * way.after.unit(unit).hp as f32;
        seen.add_way(bout, &way, unit);
    });
    Fate { removal: seen.removal, summons: seen.summons, ..fate }
}
