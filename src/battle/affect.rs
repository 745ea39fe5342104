//! What each kind of effect does. A new one is a compile error here until it has its rule.

use super::{
    Battle, Departure, Event, Impact, Subject, Unit,
    effects::Victim,
    forecast::Trail,
    impact::Stance,
    resolver::{Resolver, Rolled},
    shove::Thrust,
};
use crate::{
    board::Hex,
    content::{Effect, Fraction, MAX_UNITS, SheetId, UnitId},
};

impl Battle {
    /// Whether `impact` could make any difference, as far as can be told without a roll.
    pub fn could_matter(&self, impact: &Impact) -> bool {
        let anybody =
            |test: &dyn Fn(&Unit) -> bool| impact.units.iter().any(|&id| test(self.unit(id)));
        let matters = |effect| match effect {
            Effect::Damage(_) => {
                let is_prop = |&hex: &Hex| impact.strikes_props && self.breakable_at(hex).is_some();
                anybody(&|unit| unit.hp > 0) || impact.ground.iter().any(is_prop)
            }
            Effect::Save(_)
            | Effect::Shield(_)
            | Effect::Sap(_)
            | Effect::Gain(_)
            | Effect::Surrender
            | Effect::EndTurn
            | Effect::Leap => anybody(&|unit| unit.hp > 0),
            Effect::Equip => matches!(impact.subject, Some(Subject::Gear(_))),
            Effect::Heal(_) => anybody(&|unit| unit.hp < self.sheet(unit).hp),
            Effect::Status(status, _) => {
                anybody(&|unit| unit.hp > 0 && !self.sheet(unit).immune.contains(&status))
            }
            Effect::Cure(status) => anybody(&|unit| unit.status(status).is_some()),
            Effect::Push(_) | Effect::Pull(_) => {
                anybody(&|unit| !self.sheet(unit).immune_to_pushes)
            }
            Effect::If(_) | Effect::Summon(_) | Effect::Note(_) | Effect::Reveal => true,
            // A drain goes with its damage, and the ground is looked at below.
            Effect::Drain(_) | Effect::Terrain { .. } | Effect::Expose(_) => false,
        };
        let effects = &impact.payload.effects;
        effects.iter().copied().any(matters)
            || !self.ground_changes(effects, &impact.ground).is_empty()
    }
}

impl Resolver<'_> {
    /// All that happens to one target where it stands. Returns the HP that are drained from it.
    pub(super) fn affect(
        &mut self,
        unit: UnitId,
        effects: &[Effect],
        stance: Stance,
        impact: &Impact,
    ) -> Rolled<Fraction> {
        let (user, cause, hp) = (impact.payload.thrust.user, impact.cause, self.unit(unit).hp);
        let damages = effects.iter().filter_map(|effect| effect.damage());
        if hp > 0 && damages.clone().next().is_some() {
            let victim = Victim::Unit(unit, stance.resistances.as_deref());
            let blow =
                self.roll_blow(victim, damages, stance.defense, impact.payload.crit, cause)?;
            self.change_hp(unit, Event::Damaged { unit, blow, cause });
        }
        let (taken, mut drained) = (hp - self.unit(unit).hp, Fraction::new(0, 1));
        let is_downed = hp > 0 && self.unit(unit).hp == 0;
        for dice in effects.iter().filter_map(|effect| effect.healing()).filter(|_| !is_downed) {
            self.heal(unit, dice, cause)?;
        }
        for &effect in effects {
            let is_up = self.unit(unit).is_up();
            match effect {
                Effect::Drain(share) => drained = drained.plus(share.fraction().times(taken)),
                Effect::Status(status, turns) => self.give_status(unit, status, turns, user),
                Effect::Cure(status) => self.end_statuses(unit, |active| active.status == status),
                Effect::Shield(dice) if is_up => self.shield(unit, dice, cause)?,
                Effect::Sap(amount) if is_up => self.emit(Event::Sapped { unit, amount }),
                Effect::Gain(flux) if is_up => self.gain(unit, flux)?,
                Effect::Reveal => self.reveal(unit),
                Effect::EndTurn if self.unit(unit).can_act() => self.emit(Event::Fumbled { unit }),
                Effect::Surrender if is_up => {
                    self.emit(Event::Left { unit, how: Departure::Surrendered });
                }
                Effect::Shield(_)
                | Effect::Sap(_)
                | Effect::Gain(_)
                | Effect::EndTurn
                | Effect::Surrender => {}
                // These have their own places in the order of landing.
                Effect::If(_)
                | Effect::Save(_)
                | Effect::Damage(_)
                | Effect::Heal(_)
                | Effect::Push(_)
                | Effect::Pull(_)
                | Effect::Terrain { .. }
                | Effect::Expose(_)
                | Effect::Summon(_)
                | Effect::Note(_)
                | Effect::Leap
                | Effect::Equip => {}
            }
        }
        Ok(drained)
    }

    pub fn drain(&mut self, impact: &Impact, drained: Fraction) {
        if drained.numerator == 0 {
            return;
        }
        self.note(Trail::entangle);
        let amount = drained.of(1, self.setup.rules.damage_rounding);
        if let Some(unit) = impact.payload.thrust.user.filter(|&id| self.unit(id).is_up())
            && amount > 0
        {
            self.change_hp(unit, Event::Healed { unit, dice: None, amount, cause: impact.cause });
        }
    }

    pub fn affect_ground(&mut self, effects: &[Effect], ground: &[Hex], thrust: Thrust) {
        for (at, to) in self.battle.ground_changes(effects, ground) {
            self.set_terrain(at, to);
        }
        for &effect in effects {
            if let (Effect::Summon(sheet), Some(summoner)) = (effect, thrust.user) {
                self.summon(summoner, sheet, thrust.origin);
            }
        }
        for &effect in effects {
            if let Effect::Note(note) = effect {
                self.emit(Event::Noted { note });
            }
        }
    }

    fn summon(&mut self, summoner: UnitId, sheet: SheetId, near: Hex) {
        let count = self.battle.units.len();
        if count < MAX_UNITS
            && let Some(at) = self.battle.nearest_by_foot(near)
        {
            let (unit, party) = (UnitId(count as u16), self.unit(summoner).party);
            self.emit(Event::Summoned { unit, sheet, party, at, concealed: false });
        }
    }
}

/// Whether `effect` is for a hex and not for whoever stands there.
pub fn acts_on_ground(effect: Effect) -> bool {
    matches!(
        effect,
        Effect::Terrain { .. } | Effect::Expose(_) | Effect::Summon(_) | Effect::Note(_)
    )
}
