//! A unit's numbers as they stand now, read from its profile, each with the parts that make it up.

use smallvec::SmallVec;

use super::{Battle, Resistances, Tenure, Unit};
use crate::{
    board::TerrainId,
    content::{
        ActionId, AttributeId, Cost, DamageKind, Flux, Fraction, Gear, GearId, IntentId,
        MAX_TEMPORARY_EVADE, Phase, Rules, Status, StatusId, Turn, UnitId,
    },
    dice::{CHECK_DIE, System},
};

/// How far temporary effects can take Evade beyond its cap.
const TEMPORARY_EVADE: i32 = 5;
/// What typed armour is worth against a type that can't hurt it at all.
const IMPENETRABLE: u32 = 1_000_000;

/// Where a part of a number comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Sheet,
    Gear(GearId),
    Status(StatusId),
    Cover(TerrainId),
    HighGround,
    Flanking,
    /// An intent's own Difficulty, and the referee's reasons for changing a check.
    Intent,
    Stretch,
    RepeatedTrick,
    ExtraDice,
    Gm,
    /// What a limit took off.
    Cap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Modifier {
    pub source: Source,
    pub value: i32,
}

/// A number that remembers its parts, so that what is shown is what is used.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sum {
    parts: SmallVec<[Modifier; 4]>,
    total: i32,
}

impl Sum {
    pub fn total(&self) -> i32 {
        self.total
    }

    pub fn parts(&self) -> &[Modifier] {
        &self.parts
    }

    pub(super) fn add(&mut self, source: Source, value: i32) {
        if value != 0 {
            self.parts.push(Modifier { source, value });
            self.total = self.total.saturating_add(value);
        }
    }

    pub(super) fn clamp(&mut self, least: i32, most: i32) {
        self.add(Source::Cap, self.total.clamp(least, most) - self.total);
    }
}

/// What stands between a unit and one attack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Guard {
    pub defense: Sum,
    pub evade: Sum,
}

impl Guard {
    /// The chance that an attack which can be evaded isn't.
    pub fn landing_chance(&self) -> f64 {
        1.0 - f64::from(self.evade.total()) / f64::from(CHECK_DIE)
    }
}

impl Battle {
    /// Traits, then timed statuses, then auras. Each counts once.
    pub fn statuses(&self, unit: &Unit) -> impl Iterator<Item = (StatusId, &Status)> {
        unit.profile.statuses.iter().map(|held| (held.status, &self.content()[held.status]))
    }

    pub fn phase(&self, unit: &Unit) -> Option<&Phase> {
        unit.profile.phase.map(|index| &self.sheet(unit).phases[usize::from(index)])
    }

    pub fn uses_left(&self, unit: &Unit, action: ActionId) -> Option<u16> {
        self.content()[action].uses.map(|uses| uses.saturating_sub(unit.usage_of(action).times))
    }

    /// The price of an action, or of its next step: dice for a hero, timeslots for an enemy, never both.
    pub fn price(&self, user: &Unit, action: ActionId) -> (Cost, u32) {
        let (paid, action) = (self.steps_paid(user, action), &self.content()[action]);
        if self.sheet(user).is_hero() {
            (paid.checked_sub(1).map_or(action.cost, |delay| action.delays[delay]), 0)
        } else {
            (Cost::default(), action.timeslots)
        }
    }

    /// The Focus or the timeslots that its next turn brings.
    pub fn allowance(&self, unit: &Unit) -> Turn {
        let sapped = |funds: u32| funds.saturating_sub(unit.sapped.into()).max(funds.min(1));
        match unit.profile.turn {
            Turn::Focus(focus) => Turn::Focus(sapped(focus)),
            Turn::Timeslots(timeslots) => Turn::Timeslots(sapped(timeslots)),
        }
    }

    pub fn focus(&self, unit: &Unit) -> u32 {
        match self.allowance(unit) {
            Turn::Focus(focus) => focus,
            Turn::Timeslots(_) => 0,
        }
    }

    /// How many Focus dice are placed instead of rolled.
    pub fn affinity_dice(&self, hero: &Unit) -> u32 {
        if self.sheet(hero).flux.is_empty() {
            return 0;
        }
        self.rules().affinity_share.of(self.focus(hero), self.rules().focus_rounding)
    }

    /// How many dice may be kept for the next turn.
    pub fn storage(&self, hero: &Unit) -> u32 {
        let Turn::Focus(focus) = hero.profile.turn else { return 0 };
        self.rules().storage_share.of(focus, self.rules().focus_rounding)
    }

    pub fn is_immobile(&self, unit: &Unit) -> bool {
        unit.profile.is_immobile
    }

    /// The unit's own Speed, in metres.
    pub fn speed(&self, unit: &Unit) -> u32 {
        unit.profile.speed
    }

    pub fn equipped<'a>(&'a self, unit: &'a Unit) -> impl Iterator<Item = GearId> + 'a {
        unit.worn.as_deref().unwrap_or(&self.sheet(unit).equipped).iter().copied()
    }

    /// The gear that `unit` has with it and isn't wearing.
    pub fn spare_gear(&self, unit: &Unit) -> impl Iterator<Item = GearId> {
        let sheet = self.sheet(unit);
        sheet
            .equipped
            .iter()
            .chain(&sheet.carried)
            .copied()
            .filter(|&id| self.equipped(unit).all(|worn| worn != id))
    }

    pub fn items_left(&self, unit: &Unit, item: IntentId) -> usize {
        let count = |items: &[IntentId]| items.iter().filter(|&&id| id == item).count();
        count(&self.sheet(unit).items).saturating_sub(count(&unit.items_used))
    }

    /// The Situation that `unit` brings to any roll, before the cap. `is_against_others` says
    /// whether the roll is against somebody else than a status's giver.
    pub(super) fn own_situation(
        &self,
        unit: &Unit,
        is_against_others: impl Fn(Option<UnitId>) -> bool,
    ) -> Sum {
        let mut situation = Sum::default();
        for id in self.equipped(unit) {
            situation.add(Source::Gear(id), self.content()[id].situation);
        }
        for held in &unit.profile.statuses {
            let status = &self.content()[held.status];
            let is_against = status.situation_against_others != 0 && is_against_others(held.giver);
            let against = if is_against { status.situation_against_others } else { 0 };
            let each = status.situation + against;
            situation.add(Source::Status(held.status), each * i32::from(held.stacks));
        }
        situation
    }

    /// The sources of a Situation as the dice system counts them: capped, summed, or each as dice.
    pub(super) fn settled_situation(&self, mut points: Sum) -> Sum {
        let Rules { dice, situation_cap, .. } = *self.rules();
        match dice {
            System::Fluxterra => points.clamp(-situation_cap, situation_cap),
            System::FracturedLands => {}
            System::FantasyCrux => {
                for part in std::mem::take(&mut points).parts {
                    points.add(part.source, dice.situation(part.value));
                }
            }
        }
        points
    }

    /// The bonus, score or skill that `unit` rolls with.
    pub fn rating(&self, unit: &Unit, attribute: Option<AttributeId>) -> i32 {
        self.content().rating(self.rules().dice, self.sheet(unit), attribute)
    }

    /// All kinds' factors against one unit have the same denominator.
    pub fn factor(&self, kind: DamageKind, target: &Unit) -> Fraction {
        self.factor_with(kind, target, target.profile.resistances.as_deref())
    }

    pub(super) fn factor_with(
        &self,
        kind: DamageKind,
        target: &Unit,
        resistances: Option<&Resistances>,
    ) -> Fraction {
        let table = self.rules().flux_table.factor(kind, &self.sheet(target).flux);
        let Some(own) = resistances.map(|all| all.against(kind)) else { return table };
        Fraction::new(table.numerator * own.numerator, table.denominator * own.denominator)
    }

    pub(super) fn is_immune_to(&self, kind: DamageKind, target: &Unit) -> bool {
        self.factor(kind, target).numerator == 0
    }

    /// Defense and Evade against an attack of type `attack`.
    pub fn guard(&self, unit: &Unit, attack: Option<Flux>) -> Guard {
        let sheet = self.sheet(unit);
        let (mut defense, mut evade) = (Sum::default(), Sum::default());
        defense.add(Source::Sheet, sheet.defense);
        evade.add(Source::Sheet, sheet.evade);
        for id in self.equipped(unit) {
            let piece = &self.content()[id];
            defense.add(Source::Gear(id), self.armour_against(piece, piece.defense, attack));
            evade.add(Source::Gear(id), self.armour_against(piece, piece.evade, attack));
        }
        let cap = self.rules().evade_cap;
        for (lasting, most) in
            [(true, cap), (false, MAX_TEMPORARY_EVADE.min(cap + TEMPORARY_EVADE))]
        {
            let all = unit.profile.statuses.iter();
            for held in all.filter(|held| (held.tenure == Tenure::Lasting) == lasting) {
                let (status, stacks) = (&self.content()[held.status], i32::from(held.stacks));
                defense.add(Source::Status(held.status), stacks * status.defense);
                evade.add(Source::Status(held.status), stacks * status.evade);
            }
            evade.clamp(i32::MIN, most);
        }
        defense.clamp(0, i32::MAX);
        evade.clamp(0, i32::MAX);
        Guard { defense, evade }
    }

    /// Only what a piece adds is divided; a piece's penalty stays as it is.
    fn armour_against(&self, piece: &Gear, value: i32, attack: Option<Flux>) -> i32 {
        let (Some(own), Some(attack), 1..) = (piece.flux, attack, value) else { return value };
        let factor = self.rules().flux_table.factor(DamageKind::Typed(attack), &[own]);
        if factor.numerator == 0 {
            return IMPENETRABLE as i32;
        }
        let inverse = Fraction::new(factor.denominator, factor.numerator);
        inverse.of(value.unsigned_abs(), self.rules().damage_rounding).min(IMPENETRABLE) as i32
    }
}
