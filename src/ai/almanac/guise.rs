//! Guises: the likenesses that entries are filed under, each with no more of a unit than matters.

use std::hash::{Hash, Hasher};

use smallvec::SmallVec;

use super::{Almanac, Kit, blow::Guard};
use crate::{
    ai::hashing::{Mixer, mix},
    battle::{Battle, Held, Likeness, Tenure, Unit},
    board::Hex,
    content::{Condition, DamageKinds, Fraction, Response, Setup, Sheet, Status, StatusId},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct GuiseId(pub(super) u32);

impl GuiseId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

pub(super) struct Guise {
    pub likeness: Likeness,
    /// It has a trigger.
    pub listens: bool,
    pub kit: Option<Kit>,
    /// Itself without the statuses that only change its numbers.
    kind: GuiseId,
    /// Against each Flux type, and then against none.
    pub guards: Option<[Guard; 7]>,
}

/// A unit as it is now, in three guises.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Look {
    /// Without the statuses that only change its numbers.
    pub kind: GuiseId,
    /// With those that change its rolls.
    pub as_user: GuiseId,
    /// With those that change its guard.
    pub as_target: GuiseId,
    pub listens: bool,
}

/// What a status can change.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Bearing {
    /// Anything at all, as a trigger can.
    pub on_nature: bool,
    pub on_rolls: bool,
    pub on_guard: bool,
    pub on_funds: bool,
}

/// What about a unit can matter in one scenario.
#[derive(Default)]
pub(super) struct Relevance {
    /// By status.
    pub bearings: Vec<Bearing>,
    /// By sheet: each HP at or below which something changes, highest first.
    cutoffs: Vec<SmallVec<[u32; 2]>>,
    /// The types of damage that a condition asks after.
    pub tested_kinds: DamageKinds,
    pub counts_company: bool,
    has_conditions: bool,
    has_zones: bool,
    /// Nothing matters of a unit without triggers but its sheet, gear, statuses and phase.
    is_simple: bool,
}

impl Bearing {
    fn of(status: &Status) -> Self {
        // Every field is named, so that a new one can't be forgotten.
        let Status {
            triggers,
            grants,
            forbids,
            resists,
            flying,
            situation,
            situation_against_others,
            defense,
            evade,
            focus,
            timeslots,
            name: _,
            about: _,
            icon: _,
            damage: _,
            immobile: _,
            halves_speed: _,
            speed: _,
            ends_on_evade: _,
            daunts: _,
            ends_with_giver: _,
            aura: _,
            stacks: _,
        } = status;
        Self {
            on_nature: *flying || triggers.len() + grants.len() + forbids.len() + resists.len() > 0,
            on_rolls: (*situation, *situation_against_others) != (0, 0),
            on_guard: (*defense, *evade) != (0, 0),
            on_funds: (*focus, *timeslots) != (0, 0),
        }
    }
}

impl Relevance {
    pub fn of(setup: &Setup) -> Self {
        let content = &setup.content;
        let mut relevance = Self {
            bearings: content.statuses.iter().map(Bearing::of).collect(),
            has_zones: !setup.environment.is_empty() || setup.rules.fog,
            ..Self::default()
        };
        let triggers = content.statuses.iter().flat_map(|status| &status.triggers);
        let conditions = triggers.filter_map(|trigger| trigger.condition.as_ref());
        let mut shares = Vec::new();
        for condition in conditions.chain(content.conditionals.iter().map(|it| &it.condition)) {
            relevance.note(condition, &mut shares);
        }
        relevance.is_simple =
            !(relevance.has_conditions || relevance.has_zones || setup.rules.opportunity_attacks);
        relevance.cutoffs = content.sheets.iter().map(|it| cutoffs(it, &shares)).collect();
        relevance
    }

    fn note(&mut self, condition: &Condition, shares: &mut Vec<Fraction>) {
        self.has_conditions = true;
        match condition {
            Condition::Has(_, status) => self.bearings[usize::from(status.0)].on_nature = true,
            Condition::Below(_, share) => shares.push(share.fraction()),
            Condition::Took(_, kind) => self.tested_kinds.insert(*kind),
            Condition::AlliesBeside(_) => self.counts_company = true,
            Condition::Chance(_) => {}
            Condition::Not(inner) => self.note(inner, shares),
            Condition::All(all) => all.iter().for_each(|inner| self.note(inner, shares)),
        }
    }

    pub fn bearing(&self, status: StatusId) -> Bearing {
        self.bearings[usize::from(status.0)]
    }

    fn bracket(&self, unit: &Unit) -> usize {
        self.cutoffs[usize::from(unit.sheet.0)].iter().filter(|&&cutoff| unit.hp <= cutoff).count()
    }

    /// The HP in the middle of `unit`'s bracket.
    fn typical_hp(&self, unit: &Unit, full: u32) -> u32 {
        let (cutoffs, bracket) = (&self.cutoffs[usize::from(unit.sheet.0)], self.bracket(unit));
        let highest = bracket.checked_sub(1).map_or(full, |above| cutoffs[above]);
        let lowest = cutoffs.get(bracket).map_or(0, |cutoff| cutoff + 1);
        lowest.midpoint(highest)
    }
}

fn cutoffs(sheet: &Sheet, shares: &[Fraction]) -> SmallVec<[u32; 2]> {
    let below = |share: Fraction| {
        let hp = (share.numerator * u128::from(sheet.hp) / share.denominator) as u32;
        if share.exceeds(hp, sheet.hp) { hp } else { hp.saturating_sub(1) }
    };
    let phases = sheet.phases.iter().map(|phase| phase.below);
    let mut all: SmallVec<_> = phases.chain(shares.iter().copied()).map(below).chain([0]).collect();
    all.sort_unstable_by_key(|&cutoff| std::cmp::Reverse(cutoff));
    all.dedup();
    all
}

impl Almanac {
    #[inline]
    pub fn look(&mut self, battle: &Battle, unit: &Unit) -> Look {
        let is_plain = unit.profile.statuses.is_empty() && unit.worn.is_none();
        if is_plain && self.relevance.is_simple {
            let known = self.entries.plain_looks.get(usize::from(unit.sheet.0));
            if let Some(&Some(look)) = known.and_then(|all| all.get(self.relevance.bracket(unit))) {
                return look;
            }
        }
        if !self.relevance.is_simple || unit.worn.is_some() || unit.profile.is_listening() {
            return self.look_from(battle, unit, unit.hex);
        }
        // Nothing but its statuses sets it apart, and their digest is quicker than its likeness.
        let code = |held: &Held| {
            u64::from(held.status.0) << 24 | u64::from(held.stacks) << 8 | held.tenure as u64
        };
        let start = mix(2, u64::from(unit.sheet.0) << 32 | self.relevance.bracket(unit) as u64);
        let key = unit.profile.statuses.iter().map(code).fold(start, mix);
        self.entries.looks.get(&key).copied().unwrap_or_else(|| {
            let look = self.look_from(battle, unit, unit.hex);
            *self.entries.looks.entry(key).or_insert(look)
        })
    }

    /// As `unit` would be on `hex`, whose surroundings may bend its Focus.
    pub fn look_from(&mut self, battle: &Battle, unit: &Unit, hex: Hex) -> Look {
        let likeness = self.likeness(battle, unit, hex);
        let mut digest = Mixer::default();
        likeness.hash(&mut digest);
        if let Some(&look) = self.entries.looks.get(&digest.finish()) {
            return look;
        }
        let look = self.look_of(&likeness);
        self.entries.looks.insert(digest.finish(), look);
        if unit.profile.statuses.is_empty() && unit.worn.is_none() {
            let (sheet, bracket) = (usize::from(unit.sheet.0), self.relevance.bracket(unit));
            let plain = &mut self.entries.plain_looks;
            plain.resize(battle.content().sheets.len(), Vec::new());
            plain[sheet].resize(self.relevance.cutoffs[sheet].len() + 1, None);
            plain[sheet][bracket] = Some(look);
        }
        look
    }

    fn likeness(&self, battle: &Battle, unit: &Unit, hex: Hex) -> Likeness {
        let (content, sheet) = (battle.content(), battle.sheet(unit));
        let mut likeness = Likeness {
            sheet: unit.sheet,
            hp: self.relevance.typical_hp(unit, sheet.hp),
            worn: unit.worn.clone(),
            took: unit.took.shared_with(self.relevance.tested_kinds),
            ..Likeness::default()
        };
        let mut reacts = battle.rules().opportunity_attacks;
        for held in &unit.profile.statuses {
            let Bearing { on_nature, on_rolls, on_guard, .. } = self.relevance.bearing(held.status);
            if held.tenure != Tenure::Lasting && (on_nature || on_rolls || on_guard) {
                likeness.statuses.push((held.status, held.stacks));
            }
            let mut responses = content[held.status].triggers.iter().map(|it| &it.response);
            reacts |= responses.any(|response| matches!(response, Response::Reaction(_)));
        }
        likeness.statuses.sort_unstable();
        likeness.can_react =
            reacts && battle.reactions_left(unit) > 0 && !(sheet.is_hero() && unit.flux.is_empty());
        let habits = unit.habits.iter().map(|habit| habit.trigger);
        likeness.spent_triggers = habits.filter(|&id| !battle.has_uses(unit, id)).collect();
        if self.relevance.has_zones && sheet.is_hero() {
            likeness.bends = battle.bends_at(hex).into_vec();
        }
        likeness
    }

    fn look_of(&mut self, likeness: &Likeness) -> Look {
        let mut with = |matters: fn(Bearing) -> bool| {
            let mut part = likeness.clone();
            part.statuses.retain(|held| {
                let bearing = self.relevance.bearing(held.0);
                bearing.on_nature || matters(bearing)
            });
            self.guise(part)
        };
        let (kind, as_user, as_target) =
            (with(|_| false), with(|it| it.on_rolls), with(|it| it.on_guard));
        Look { kind, as_user, as_target, listens: self.listens(kind) }
    }

    pub fn guise(&mut self, likeness: Likeness) -> GuiseId {
        if let Some(&id) = self.entries.guise_ids.get(&likeness) {
            return id;
        }
        let alone = self.practice.alone(&likeness);
        let listens = alone.units()[0].profile.is_listening();
        let mut kind = likeness.clone();
        kind.statuses.retain(|held| self.relevance.bearing(held.0).on_nature);
        let kind = (kind != likeness).then(|| self.guise(kind));
        let id = GuiseId(self.entries.guises.len() as u32);
        self.entries.guise_ids.insert(likeness.clone(), id);
        self.entries.guises.push(Guise {
            likeness,
            listens,
            kit: None,
            kind: kind.unwrap_or(id),
            guards: None,
        });
        id
    }

    /// `guise` after `change`.
    pub fn changed(&mut self, guise: GuiseId, change: impl FnOnce(&mut Likeness)) -> GuiseId {
        let mut likeness = self.likeness_of(guise).clone();
        change(&mut likeness);
        self.guise(likeness)
    }

    pub(super) fn likeness_of(&self, guise: GuiseId) -> &Likeness {
        &self.entries.guises[guise.index()].likeness
    }

    pub(super) fn kind_of(&self, guise: GuiseId) -> GuiseId {
        self.entries.guises[guise.index()].kind
    }

    pub(super) fn listens(&self, guise: GuiseId) -> bool {
        self.entries.guises[guise.index()].listens
    }

    pub fn counts_company(&self) -> bool {
        self.relevance.counts_company
    }
}
