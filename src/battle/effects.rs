//! What can happen to one unit, whatever the cause: damage, healing, statuses, being revealed.

use smallvec::SmallVec;

use super::{
    Blow, Cause, Event,
    resolver::{Resolver, Rolled},
    unit::ActiveStatus,
};
use crate::{
    content::{CritRule, Damage, DiceId, Fraction, StatusId, UnitId},
    dice::Purpose,
};

impl Resolver<'_> {
    pub fn reveal(&mut self, unit: UnitId) {
        if self.unit(unit).concealed {
            self.emit(Event::Revealed { unit });
        }
    }

    /// What the hex under `unit` does on being entered or having a turn started on it.
    pub fn meet_terrain(&mut self, unit: UnitId) -> Rolled {
        let Some(id) = self.battle.board.terrain(self.unit(unit).hex) else { return Ok(()) };
        let terrain = &self.setup.content[id];
        self.end_statuses(unit, |active| terrain.ends.contains(&active.status));
        if let Some(damage) = terrain.damage {
            self.suffer(unit, damage, Cause::Terrain(id))?;
        }
        if let Some((status, turns)) = terrain.inflicts {
            self.give_status(unit, status, turns, None);
        }
        Ok(())
    }

    /// Damage from terrain or a status, which ignores Defense and Evade.
    pub fn suffer(&mut self, unit: UnitId, damage: Damage, cause: Cause) -> Rolled {
        if self.unit(unit).hp == 0 {
            return Ok(());
        }
        self.damage(unit, std::iter::once(damage), 0, CritRule::Plain, cause)
    }

    pub fn damage(
        &mut self,
        unit: UnitId,
        damages: impl Iterator<Item = Damage>,
        defense: i32,
        crit: CritRule,
        cause: Cause,
    ) -> Rolled {
        let roller = cause.dealer().unwrap_or(unit);
        let maximum = crit == CritRule::Maximum;
        let mut scaled: Option<Fraction> = None;
        for damage in damages {
            let total = if maximum {
                self.setup.content[damage.dice].top_faces().max(0).unsigned_abs()
            } else {
                self.roll_total(roller, unit, damage.dice, Purpose::Damage)?
            };
            self.emit(Event::DamageRolled { unit, damage, total, maximum });
            let factor = self.battle.factor(damage.kind, self.unit(unit));
            let sum = scaled.get_or_insert(Fraction::new(0, factor.denominator));
            sum.numerator += u128::from(total) * factor.numerator;
        }
        if let Some(scaled) = scaled {
            let blow = Blow::settle(scaled, defense, crit, &self.setup.rules);
            self.change_hp(unit, Event::Damaged { unit, blow, cause });
        }
        Ok(())
    }

    pub fn heal(&mut self, healer: UnitId, unit: UnitId, dice: DiceId) -> Rolled {
        let amount = self.roll_total(healer, unit, dice, Purpose::Healing)?;
        self.change_hp(unit, Event::Healed { unit, dice, amount });
        Ok(())
    }

    /// Rolls dice that will act on `unit`. No total counts below 0.
    fn roll_total(
        &mut self,
        roller: UnitId,
        unit: UnitId,
        dice: DiceId,
        why: Purpose,
    ) -> Rolled<u32> {
        let total = self.setup.content[dice].roll(|term| {
            let faces = self.roll(roller.into(), why, term.count, term.sides)?;
            for &face in &faces {
                self.emit(Event::DieRolled { unit, sides: term.sides, face });
            }
            Ok(faces)
        })?;
        Ok(total.max(0).unsigned_abs())
    }

    /// Emits `change`, then whatever follows from the new HP.
    pub fn change_hp(&mut self, unit: UnitId, change: Event) {
        let before = self.unit(unit).hp;
        self.emit(change);
        let after = self.unit(unit).hp;
        let sheet = &self.setup.content[self.unit(unit).sheet];
        if after == 0 && before > 0 {
            self.reveal(unit);
            self.emit(Event::Downed { unit });
        } else if after > 0 && before == 0 {
            self.emit(Event::Revived { unit });
            self.give_status(unit, self.setup.content.dazed, 1, None);
        } else if sheet.phase_at(after) != sheet.phase_at(before) {
            self.emit(Event::PhaseChanged { unit, phase: sheet.phase_at(after) });
        }
    }

    pub fn give_status(
        &mut self,
        unit: UnitId,
        status: StatusId,
        turns: u16,
        giver: Option<UnitId>,
    ) {
        if !self.unit(unit).is_up() {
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
