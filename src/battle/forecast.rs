//! The exact odds of a strike, from the same functions that resolve it.

use smallvec::SmallVec;

use super::{Battle, Blow, Guard, Hit, Impact, Payload, ShoveEnd, Strike, Unit, stats::Sum};
use crate::{
    board::Path,
    content::{Action, CritRule, Damage, DamageKind, Effect, Fraction, UnitId, gcd},
    dice::{CHECK_DIE, Distribution, TooManyOutcomes, Trial},
};

/// The chance of each different result of a hit roll, worst first.
pub type RowOdds = SmallVec<[(Hit, f64); 6]>;

#[derive(Clone, Debug, PartialEq)]
pub struct Forecast {
    pub trial: Trial,
    pub situation: Sum,
    pub results: RowOdds,
    pub targets: Vec<TargetOdds>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TargetOdds {
    pub unit: UnitId,
    pub guard: Guard,
    pub evades: f64,
    /// A row applies and is not evaded.
    pub hit: f64,
    /// It ends up unconscious or fallen, counting the terrain that it is shoved over.
    pub knockout: f64,
    /// The action's own damage, not capped by HP; a miss counts as 0.
    pub damage: Distribution,
    pub mean_healing: f64,
    /// Where every row together would shove it.
    pub shove: (Path, ShoveEnd),
}

impl Forecast {
    /// The chance that the row with this index applies.
    pub fn row_chance(&self, row: usize) -> f64 {
        self.results.iter().filter(|(hit, _)| hit.rows > row).fold(0.0, |sum, (_, p)| sum + p)
    }
}

impl Hit {
    pub fn odds(trial: Trial, action: &Action) -> RowOdds {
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

    /// The chance that `target` fails to evade.
    pub fn landing_chance(&self, payload: &Payload, target: &Unit) -> f64 {
        1.0 - f64::from(self.evade_against(payload, target)) / f64::from(CHECK_DIE)
    }

    pub fn forecast(&self, strike: Strike) -> Result<Forecast, TooManyOutcomes> {
        let targets =
            self.touched(strike).into_iter().map(|id| self.target_odds(strike, self.unit(id)));
        Ok(Forecast { targets: targets.collect::<Result<_, _>>()?, ..self.roll_forecast(strike) })
    }

    /// The odds of the hit roll alone.
    pub fn roll_forecast(&self, strike: Strike) -> Forecast {
        Forecast {
            trial: self.hit_trial(strike),
            situation: self.situation(strike),
            results: self.row_odds(strike),
            targets: Vec::new(),
        }
    }

    /// What `strike` would do to `target`, taking it to be in range, in sight and in the area.
    pub fn target_odds(
        &self,
        strike: Strike,
        target: &Unit,
    ) -> Result<TargetOdds, TooManyOutcomes> {
        let impacts = self
            .row_odds(strike)
            .into_iter()
            .map(|(hit, chance)| ((hit.rows > 0).then(|| self.impact(strike, hit)), chance));
        self.odds_of(&impacts.collect::<Vec<_>>(), target)
    }

    /// What becomes of `target` under one of `impacts`, each with its chance, the heaviest last.
    pub fn odds_of(
        &self,
        impacts: &[(Option<Impact>, f64)],
        target: &Unit,
    ) -> Result<TargetOdds, TooManyOutcomes> {
        let heaviest = impacts.iter().rev().find_map(|(impact, _)| Some(&impact.as_ref()?.payload));
        let mut odds = TargetOdds {
            unit: target.id,
            guard: self.guard(target, heaviest.and_then(|payload| payload.flux)),
            evades: heaviest.map_or(0.0, |payload| 1.0 - self.landing_chance(payload, target)),
            hit: 0.0,
            knockout: 0.0,
            damage: Distribution::default(),
            mean_healing: 0.0,
            shove: heaviest.map_or((Path::new(), ShoveEnd::Rests), |payload| {
                self.foresee_shove(payload, target)
            }),
        };
        let nothing = Distribution::certain(0);
        for (impact, chance) in impacts {
            let landed = impact
                .as_ref()
                .map_or(0.0, |impact| chance * self.landing_chance(&impact.payload, target));
            odds.damage.mix(&nothing, chance - landed);
            if let Some(impact) = impact.as_ref().filter(|_| landed > 0.0) {
                let damage = self.damage_of(&impact.payload, target)?;
                odds.hit += landed;
                odds.knockout += landed * self.knockout_chance(impact, target, &damage)?;
                odds.damage.mix(&damage, landed);
                for dice in impact.payload.effects().filter_map(Effect::healing) {
                    odds.mean_healing +=
                        landed * nothing.plus_roll(&self.content()[dice], 1)?.mean();
                }
            }
        }
        Ok(odds)
    }

    /// The damage that `payload` deals to a `target` that doesn't evade.
    pub fn damage_of(
        &self,
        payload: &Payload,
        target: &Unit,
    ) -> Result<Distribution, TooManyOutcomes> {
        if target.hp == 0 {
            return Ok(Distribution::certain(0));
        }
        let defense = self.guard(target, payload.flux).defense.total();
        self.damage_distribution(
            payload.effects().filter_map(Effect::damage),
            target,
            defense,
            payload.crit,
        )
    }

    fn knockout_chance(
        &self,
        impact: &Impact,
        target: &Unit,
        damage: &Distribution,
    ) -> Result<f64, TooManyOutcomes> {
        let payload = &impact.payload;
        let (path, end) = self.foresee_shove(payload, target);
        let rest = path.last().copied().unwrap_or(payload.thrust.hex_of(target));
        let drops = self
            .ground_changes(payload, &impact.ground)
            .into_iter()
            .any(|(at, to)| at == rest && self.content()[to].fall);
        if end == ShoveEnd::Falls || drops || payload.has(Effect::Surrender) {
            return Ok(1.0);
        }
        let mut total = damage.clone();
        for hazard in path.iter().filter_map(|&hex| self.terrain_at(hex)?.damage) {
            let burn =
                self.damage_distribution(std::iter::once(hazard), target, 0, CritRule::Plain)?;
            total = total.plus(&burn, 1)?;
        }
        Ok(if target.hp == 0 { 0.0 } else { total.at_least(target.hp.into()) })
    }

    fn damage_distribution(
        &self,
        damages: impl Iterator<Item = Damage> + Clone,
        target: &Unit,
        defense: i32,
        crit: CritRule,
    ) -> Result<Distribution, TooManyOutcomes> {
        // Sums are counted in the largest step that every factor is a multiple of.
        let numerator = |damage: Damage| self.factor(damage.kind, target).numerator;
        let step = damages.clone().map(numerator).fold(0, gcd).max(1);
        let mut steps = Distribution::certain(0);
        for damage in damages {
            let dice = &self.content()[damage.dice];
            let stride = u32::try_from(numerator(damage) / step).map_err(|_| TooManyOutcomes)?;
            steps = if crit == CritRule::Maximum {
                steps
                    .plus(&Distribution::certain(dice.top_faces().max(0).into()), stride as usize)?
            } else {
                steps.plus_roll(dice, stride as usize)?
            };
        }
        let denominator = self.factor(DamageKind::Physical, target).denominator;
        steps.map(|steps| {
            let scaled = Fraction::new(u128::from(steps.unsigned_abs()) * step, denominator);
            Blow::settle(scaled, defense, crit, self.rules()).amount().into()
        })
    }
}
