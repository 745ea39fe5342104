//! Quick answers about one blow on one unit, for the AI to weigh thousands of choices by. They
//! leave out triggers and whatever else follows; a [`Forecast`](super::Forecast) has it all.

use smallvec::SmallVec;

use super::{Battle, Blow, Effects, Hit, Payload, Strike, Unit, effects::Victim};
use crate::{
    content::{Action, Effect},
    dice::{Distribution, TooManyOutcomes, Trial},
};

/// The chance of each different result of a hit roll, worst first.
pub type RowOdds = SmallVec<[(Hit, f64); 6]>;

impl Hit {
    pub fn odds(trial: Trial, action: &Action) -> RowOdds {
        if action.automatic {
            return RowOdds::from_slice(&[(Self::certain(action), 1.0)]);
        }
        let mut odds = RowOdds::new();
        for (reading, ways) in trial.outcomes() {
            let hit = Self::read(reading, action);
            match odds.iter_mut().rfind(|(known, _)| *known == hit) {
                Some((_, throws)) => *throws += f64::from(ways),
                None => odds.push((hit, ways.into())),
            }
        }
        odds.sort_unstable_by_key(|(hit, _)| (hit.grade, hit.rows));
        odds.iter_mut().for_each(|(_, throws)| *throws /= f64::from(trial.throws()));
        odds
    }
}

impl Battle {
    pub fn row_odds(&self, strike: Strike) -> RowOdds {
        Hit::odds(self.hit_trial(strike), &self.content()[strike.action])
    }

    /// `payload` as it lands if each save fails, and each condition goes its likelier way for
    /// `target`. With no target, none holds.
    pub fn likely_payload(&self, mut payload: Payload, target: Option<&Unit>) -> Payload {
        while payload.effects().any(Effect::branches) {
            let (content, cast) = (self.content(), target.map(|unit| payload.cast(unit.id)));
            let mut picked = Effects::new();
            for effect in payload.effects() {
                if let Effect::If(id) = effect {
                    let is_likely = cast
                        .is_some_and(|cast| self.chance_of(&content[id].condition, cast) >= 0.5);
                    picked.extend(content[id].effects.iter().copied().filter(|_| is_likely));
                } else if let Effect::Save(id) = effect {
                    picked.extend_from_slice(&content[id].failed);
                } else {
                    picked.push(effect);
                }
            }
            payload.effects = picked;
        }
        payload
    }

    /// The damage that `payload` deals to a `target` that doesn't evade, before any shield.
    pub fn damage_of(
        &self,
        payload: &Payload,
        target: &Unit,
    ) -> Result<Distribution, TooManyOutcomes> {
        if target.hp == 0 {
            return Ok(Distribution::certain(0));
        }
        let defense = self.guard(target, payload.flux).defense.total();
        let victim = Victim::Unit(target.id, target.profile.resistances.as_deref());
        let damages = payload.effects().filter_map(Effect::damage);
        let amount =
            |rounded| Blow::settle(rounded as u32, defense, 0, payload.crit).amount().into();
        self.rounded_totals(victim, damages, payload.crit)?.map(amount)
    }
}
