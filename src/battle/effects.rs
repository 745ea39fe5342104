//! What can happen to one unit, whatever the cause: damage, healing, statuses, being revealed.

use smallvec::SmallVec;

use super::{
    Battle, Blow, Cause, Event, Mark, Resistances, Task,
    resolver::{Resolver, Rolled},
    unit::ActiveStatus,
};
use crate::{
    board::Hex,
    content::{CritRule, Damage, DamageKind, DiceId, Flux, Fraction, StatusId, UnitId, gcd},
    dice::{Distribution, Purpose, Roller, TooManyOutcomes},
};

/// What damage is dealt to.
#[derive(Clone, Copy)]
pub(super) enum Victim<'a> {
    /// With the resistances that it had as the blow came.
    Unit(UnitId, Option<&'a Resistances>),
    Prop(Hex),
}

impl Battle {
    fn factor_on(&self, victim: Victim<'_>, kind: DamageKind) -> Fraction {
        match victim {
            Victim::Unit(unit, resistances) => self.factor_with(kind, self.unit(unit), resistances),
            Victim::Prop(_) => Fraction::new(1, 1),
        }
    }

    /// The chance of each sum that `damages` can come to, times their factors and rounded.
    pub(super) fn rounded_totals(
        &self,
        victim: Victim<'_>,
        damages: impl Iterator<Item = Damage> + Clone,
        crit: CritRule,
    ) -> Result<Distribution, TooManyOutcomes> {
        // Sums are counted in the largest step that every factor is a multiple of.
        let numerator = |damage: Damage| self.factor_on(victim, damage.kind).numerator;
        let step = damages.clone().map(numerator).fold(0, gcd).max(1);
        let stride = |damage| usize::try_from(numerator(damage) / step).unwrap_or(usize::MAX);
        let rolls = damages.map(|damage| (&self.content()[damage.dice], stride(damage)));
        let steps = match crit {
            CritRule::Maximum => {
                rolls.into_iter().try_fold(Distribution::certain(0), |sum, roll| {
                    sum.plus(&Distribution::certain(roll.0.maximum().max(0).into()), roll.1)
                })?
            }
            _ => Distribution::of_rolls(rolls)?,
        };
        let denominator = self.factor_on(victim, DamageKind::Physical).denominator;
        steps.map(|steps| {
            let scaled = u128::from(steps.unsigned_abs()).saturating_mul(step);
            Fraction::new(scaled, denominator).of(1, self.rules().damage_rounding).into()
        })
    }
}

impl Resolver<'_> {
    pub fn reveal(&mut self, unit: UnitId) {
        if self.unit(unit).concealed {
            self.emit(Event::Revealed { unit });
        }
    }

    /// What the hex under `unit` does on being entered or having a turn started on it.
    pub fn meet_terrain(&mut self, unit: UnitId) -> Rolled {
        let Some(id) = self.battle.underfoot(self.unit(unit), self.unit(unit).hex) else {
            return Ok(());
        };
        let terrain = &self.setup.content[id];
        if !terrain.ends.is_empty() {
            self.end_statuses(unit, |active| terrain.ends.contains(&active.status));
        }
        if let Some(damage) = terrain.damage {
            self.suffer(unit, damage, 1, Cause::Terrain(id))?;
        }
        if let Some((status, turns)) = terrain.inflicts {
            self.give_status(unit, status, turns, None);
        }
        Ok(())
    }

    /// Damage from terrain or a status, which ignores Defense and Evade.
    pub fn suffer(&mut self, unit: UnitId, damage: Damage, times: u16, cause: Cause) -> Rolled {
        if self.unit(unit).is_up() {
            let resistances = self.unit(unit).profile.resistances.clone();
            let victim = Victim::Unit(unit, resistances.as_deref());
            let damages = std::iter::repeat_n(damage, times.into());
            let blow = self.roll_blow(victim, damages, 0, CritRule::Plain, cause)?;
            self.change_hp(unit, Event::Damaged { unit, blow, cause });
        }
        Ok(())
    }

    pub(super) fn roll_blow(
        &mut self,
        victim: Victim<'_>,
        damages: impl Iterator<Item = Damage> + Clone,
        defense: i32,
        crit: CritRule,
        cause: Cause,
    ) -> Rolled<Blow> {
        let (unit, hp, shield) = match victim {
            Victim::Unit(unit, _) => (Some(unit), self.unit(unit).hp, self.unit(unit).shield),
            Victim::Prop(at) => (None, self.battle.prop_hp(at).unwrap_or(0), 0),
        };
        let counted = self.count_total(
            |battle| battle.rounded_totals(victim, damages.clone(), crit),
            |rounded| Blow::settle(rounded, defense, 0, crit).amount(),
            hp.saturating_add(shield),
        )?;
        let roller = cause.dealer().or(unit).map_or(Roller::Field, Roller::from);
        let maximum = crit == CritRule::Maximum;
        let mut scaled = Fraction::new(0, 1);
        for damage in damages {
            let total = match counted {
                Some(_) => 0,
                None if maximum => self.setup.content[damage.dice].maximum().max(0).unsigned_abs(),
                None => self.roll_total(roller, unit, damage.dice, Purpose::Damage)?,
            };
            if let Some(unit) = unit {
                self.emit(Event::DamageRolled { unit, damage, total, maximum });
            }
            scaled = scaled.plus(self.battle.factor_on(victim, damage.kind).times(total));
        }
        let Some(pick) = counted else {
            return Ok(Blow::settle(
                scaled.of(1, self.setup.rules.damage_rounding),
                defense,
                shield,
                crit,
            ));
        };
        self.note(|trail| trail.note_overkill(cause, unit, &pick));
        Ok(Blow::settle(pick.total(), defense, shield, crit))
    }

    pub fn heal(&mut self, unit: UnitId, dice: DiceId, cause: Cause) -> Rolled {
        let missing = self.battle.sheet(self.unit(unit)).hp - self.unit(unit).hp;
        let amount = self.roll_boon(unit, dice, missing, cause)?;
        self.change_hp(unit, Event::Healed { unit, dice: Some(dice), amount, cause });
        Ok(())
    }

    pub fn shield(&mut self, unit: UnitId, dice: DiceId, cause: Cause) -> Rolled {
        let amount = self.roll_boon(unit, dice, u32::MAX, cause)?;
        self.emit(Event::Shielded { unit, dice, amount, cause });
        Ok(())
    }

    /// Dice for `unit`'s good, of which more than `enough` is no better.
    fn roll_boon(&mut self, unit: UnitId, dice: DiceId, enough: u32, cause: Cause) -> Rolled<u32> {
        let totals = |battle: &Battle| Distribution::of_rolls([(&battle.content()[dice], 1)]);
        match self.count_total(totals, |total| total, enough)? {
            Some(pick) => Ok(pick.total()),
            None => {
                let roller = cause.dealer().unwrap_or(unit).into();
                self.roll_total(roller, Some(unit), dice, Purpose::Healing)
            }
        }
    }

    /// Rolls dice that will act on `unit`, or else on a prop. No total counts below 0.
    fn roll_total(
        &mut self,
        roller: Roller,
        unit: Option<UnitId>,
        dice: DiceId,
        why: Purpose,
    ) -> Rolled<u32> {
        let total = self.setup.content[dice].roll(|term| {
            let faces = self.roll(roller, why, term.count, term.sides)?;
            if let Some(unit) = unit {
                for &face in &faces {
                    self.emit(Event::DieRolled { unit, sides: term.sides, face });
                }
            }
            Ok(faces)
        })?;
        Ok(total.max(0).unsigned_abs())
    }

    /// A die for a hero, or a timeslot for an enemy. What comes too late for this turn is kept.
    pub fn gain(&mut self, unit: UnitId, flux: Option<Flux>) -> Rolled {
        let gainer = self.unit(unit);
        if u32::from(gainer.gained.max(gainer.banked)) >= gainer.profile.turn.funds() {
            return Ok(());
        }
        let is_closing = self.agenda.entries().iter().any(|entry| entry.task == Task::CloseTurn);
        let is_kept = is_closing || !gainer.can_act();
        let die = match (self.battle.sheet(gainer).is_hero(), flux) {
            (false, _) => None,
            (true, Some(flux)) => Some(flux),
            (true, None) => Some(self.roll_flux(unit, 1)?[0]),
        };
        self.emit(Event::Gained { unit, die, is_kept });
        if let Some(die) = die.filter(|_| is_closing) {
            self.agenda.mark(Mark::Stores(unit, die.into()));
        }
        Ok(())
    }

    /// Emits `change`, then whatever follows from the new HP.
    pub fn change_hp(&mut self, unit: UnitId, change: Event) {
        let before = self.unit(unit).hp;
        self.emit(change);
        let after = self.unit(unit).hp;
        let sheet = self.battle.sheet(self.unit(unit));
        if after == 0 && before > 0 {
            self.reveal(unit);
            self.emit(Event::Downed { unit });
        } else if after > 0 && before == 0 {
            self.emit(Event::Revived { unit });
            self.give_status(unit, self.setup.content.dazed, 1, None);
        } else if sheet.phase_at(after) != sheet.phase_at(before) {
            let [earlier, phase] = [before, after].map(|hp| sheet.phase_at(hp));
            self.emit(Event::PhaseChanged { unit, phase });
            self.notice_phases(unit, earlier);
        }
    }

    pub fn give_status(
        &mut self,
        unit: UnitId,
        status: StatusId,
        turns: u16,
        giver: Option<UnitId>,
    ) {
        let is_orphaned = self.setup.content[status].ends_with_giver
            && giver.is_some_and(|giver| !self.unit(giver).is_up());
        if !self.unit(unit).is_up() || is_orphaned {
            return;
        }
        if self.battle.sheet(self.unit(unit)).immune.contains(&status) {
            self.emit(Event::StatusResisted { unit, status });
        } else {
            self.emit(Event::StatusGained { unit, status, turns, giver });
            if status == self.setup.content.dazed {
                self.break_concord(unit);
            }
        }
    }

    pub fn end_statuses(&mut self, unit: UnitId, ends: impl Fn(&ActiveStatus) -> bool) {
        let ending = self.unit(unit).statuses.iter().filter(|active| ends(active));
        for status in ending.map(|active| active.status).collect::<SmallVec<[_; 4]>>() {
            self.emit(Event::StatusEnded { unit, status });
        }
    }
}
