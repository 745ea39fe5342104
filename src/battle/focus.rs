//! Focus: placing and rolling a hero's Flux dice, as the surroundings bend them.

use smallvec::SmallVec;

use super::{
    Battle, Event, FocusChange, Unit,
    resolver::{Resolver, Rolled},
};
use crate::{
    board::Hex,
    content::{Bend, Flux, FluxPool, UnitId},
    dice::Purpose,
};

type Dice = SmallVec<[Flux; 16]>;

impl Battle {
    pub fn bends_at(&self, hex: Hex) -> SmallVec<[Bend; 4]> {
        let here = self.setup.environment.iter().filter(|place| place.holds_at(hex));
        here.map(|place| place.bend).collect()
    }

    /// The Affinity dice of a hero who has no choice about them.
    pub fn only_affinity(&self, hero: &Unit) -> Option<FluxPool> {
        match (self.affinity_dice(hero), self.sheet(hero).flux.as_slice()) {
            (0, _) => Some(FluxPool::EMPTY),
            (count, &[only]) => Some(std::iter::repeat_n(only, count as usize).collect()),
            _ => None,
        }
    }
}

impl Resolver<'_> {
    pub fn focus(&mut self, unit: UnitId, placed: FluxPool) -> Rolled {
        let bends = self.battle.bends_at(self.unit(unit).hex);
        let unplaced = (self.battle.focus(self.unit(unit)) - placed.total()) as usize;

        let mut dice: Dice = Bend::forced(&bends).take(unplaced).collect();
        let forced = dice.iter().copied().collect();
        let rolled = self.roll_flux(unit, unplaced - dice.len())?;
        self.emit(Event::Focused {
            unit,
            placed,
            forced,
            rolled: rolled.iter().copied().collect(),
        });
        dice.extend(rolled);

        if !bends.is_empty() {
            self.reroll(unit, &mut dice, &bends)?;
            self.convert(unit, &dice, &bends);
        }
        Ok(())
    }

    pub(super) fn roll_flux(&mut self, unit: UnitId, count: usize) -> Rolled<Dice> {
        let faces = self.roll(unit.into(), Purpose::Focus, count as u16, Flux::ALL.len() as u16)?;
        Ok(faces.into_iter().map(Flux::from_face).collect())
    }

    fn reroll(&mut self, unit: UnitId, dice: &mut Dice, bends: &[Bend]) -> Rolled {
        let mut seen = FluxPool::EMPTY;
        for die in dice {
            let from = *die;
            seen = seen + from;
            if Bend::rerolls(bends, from, seen.count(from)) {
                *die = self.roll_flux(unit, 1)?[0];
                self.emit(Event::FocusChanged { unit, from, to: *die, how: FocusChange::Rerolled });
            }
        }
        Ok(())
    }

    fn convert(&mut self, unit: UnitId, dice: &Dice, bends: &[Bend]) {
        for &die in dice {
            if let Some(to) = Bend::converted(bends, die) {
                self.emit(Event::FocusChanged { unit, from: die, to, how: FocusChange::Converted });
            }
        }
    }
}
