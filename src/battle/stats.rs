//! A unit's numbers as they stand now: its sheet, with gear, traits, statuses and phase.

use smallvec::SmallVec;

use super::{Battle, Unit};
use crate::{
    board::TerrainId,
    content::{
        ActionId, AttributeId, Cost, DamageKind, Flux, Fraction, Gear, GearId, IntentId, MAX_EVADE,
        MAX_TEMPORARY_EVADE, Phase, Rules, Status, StatusId, Turn, UnitId,
    },
    dice::System,
};

/// What typed armour is worth against a type that can't hurt it at all.
const IMPENETRABLE: u32 = 1_000_000;

/// Where a part of a number comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Sheet,
    Gear(GearId),
    Status(StatusId),
    Cover(TerrainId),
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

impl Battle {
    /// Traits, then statuses. A trait that is gained as a status too counts once.
    pub fn statuses(&self, unit: &Unit) -> impl Iterator<Item = (StatusId, &Status)> {
        let traits = &self.sheet(unit).traits;
        let gained = unit.statuses.iter().map(|active| active.status);
        let all = traits.iter().copied().chain(gained.filter(|id| !traits.contains(id)));
        all.map(|id| (id, &self.content()[id]))
    }

    fn status_total(&self, unit: &Unit, part: impl Fn(&Status) -> i32) -> i32 {
        if self.is_unaffected(unit) {
            return 0;
        }
        self.statuses(unit).map(|(_, status)| part(status)).sum()
    }

    pub fn phase(&self, unit: &Unit) -> Option<&Phase> {
        let sheet = self.sheet(unit);
        sheet.phase_at(unit.hp).map(|index| &sheet.phases[index])
    }

    pub fn actions(&self, unit: &Unit) -> &[ActionId] {
        self.phase(unit).map_or(&self.sheet(unit).actions, |phase| &phase.actions)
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

    /// The Focus or the timeslots that a turn brings.
    pub fn allowance(&self, unit: &Unit) -> Turn {
        // A status takes nobody below 1, and gives nothing to a sheet that has 0.
        let changed = |base: u32, by: i32| base.saturating_add_signed(by).max(base.min(1)).min(100);
        match self.phase(unit).map_or(self.sheet(unit).turn, |phase| phase.turn) {
            Turn::Focus(focus) => Turn::Focus(changed(focus, self.status_total(unit, |s| s.focus))),
            Turn::Timeslots(slots) => {
                let base = slots.saturating_add_signed(self.rules().timeslot_bonus);
                Turn::Timeslots(changed(base, self.status_total(unit, |s| s.timeslots)))
            }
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
        self.rules().storage_share.of(self.focus(hero), self.rules().focus_rounding)
    }

    /// Most units are, and the answers for them are on their sheet.
    fn is_unaffected(&self, unit: &Unit) -> bool {
        unit.statuses.is_empty() && self.sheet(unit).traits.is_empty()
    }

    pub fn is_immobile(&self, unit: &Unit) -> bool {
        !self.is_unaffected(unit) && self.statuses(unit).any(|(_, status)| status.immobile)
    }

    /// The unit's own Speed, in metres.
    pub fn speed(&self, unit: &Unit) -> u32 {
        if self.is_unaffected(unit) {
            return self.sheet(unit).speed;
        } else if self.is_immobile(unit) {
            return 0;
        }
        let speed =
            self.sheet(unit).speed.saturating_add_signed(self.status_total(unit, |s| s.speed));
        if self.statuses(unit).any(|(_, status)| status.halves_speed) { speed / 2 } else { speed }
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
        for (id, status) in self.statuses(unit) {
            let is_against = status.situation_against_others != 0
                && is_against_others(unit.status(id).and_then(|active| active.giver));
            let against = if is_against { status.situation_against_others } else { 0 };
            situation.add(Source::Status(id), status.situation + against);
        }
        situation
    }

    /// The sources of a Situation as the dice system counts them: capped, or each as dice.
    pub(super) fn settled_situation(&self, mut points: Sum) -> Sum {
        let Rules { dice, situation_cap, .. } = *self.rules();
        if dice != System::FantasyCrux {
            points.clamp(-situation_cap, situation_cap);
            return points;
        }
        let mut as_dice = Sum::default();
        points.parts.iter().for_each(|part| as_dice.add(part.source, dice.situation(part.value)));
        as_dice
    }

    /// The bonus, score or skill that `unit` rolls with.
    pub fn rating(&self, unit: &Unit, attribute: Option<AttributeId>) -> i32 {
        self.content().rating(self.rules().dice, self.sheet(unit), attribute)
    }

    pub fn factor(&self, kind: DamageKind, target: &Unit) -> Fraction {
        self.rules().flux_table.factor(kind, &self.sheet(target).flux)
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
        for (lasting, most) in [(true, MAX_EVADE), (false, MAX_TEMPORARY_EVADE)] {
            let these = self.statuses(unit).filter(|(id, _)| sheet.traits.contains(id) == lasting);
            for (id, status) in these {
                defense.add(Source::Status(id), status.defense);
                evade.add(Source::Status(id), status.evade);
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
