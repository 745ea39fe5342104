//! Adding up the ways that an order can go, each by its chance.

use super::{
    Forecast, UnitOdds,
    trail::{Notes, is_foreseen},
};
use crate::{
    battle::{Battle, Cause, Departure, Event, RowOdds},
    board::{Hex, Path},
    content::UnitId,
    dice::{Distribution, Odds, Verdict},
};

/// What is known of one way only at its end, and so must be carried along it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Story {
    pub is_surprised: bool,
    pub is_cut_short: bool,
    verdict: Option<Verdict>,
    set_off: Vec<Cause>,
}

pub struct Tally<'a> {
    before: &'a Battle,
    forecast: Forecast,
}

fn add<Key: PartialEq>(list: &mut Vec<(Key, f64)>, key: Key, chance: f64) {
    match list.iter_mut().find(|entry| entry.0 == key) {
        Some(entry) => entry.1 += chance,
        None => list.push((key, chance)),
    }
}

impl<'a> Tally<'a> {
    pub fn new(before: &'a Battle) -> Self {
        let forecast = Forecast {
            is_exact: true,
            completes: 0.0,
            results: RowOdds::new(),
            verdicts: Odds([0.0; 5]),
            units: Vec::new(),
            props: Vec::new(),
            set_off: Vec::new(),
        };
        Self { before, forecast }
    }

    /// `None` for a unit that the order has summoned.
    fn unit(&mut self, unit: UnitId) -> Option<&mut UnitOdds> {
        self.before.units().get(unit.index())?;
        let units = &mut self.forecast.units;
        let index = units.iter().position(|odds| odds.unit == unit).unwrap_or_else(|| {
            units.push(UnitOdds { damage: Distribution::default(), ..UnitOdds::untouched(unit) });
            units.len() - 1
        });
        units.get_mut(index)
    }

    /// Counts one way through one command.
    pub fn follow(&mut self, events: &[Event], notes: Notes, story: &mut Story, chance: f64) {
        let mut dealt: Vec<(UnitId, f64)> = Vec::new();
        let mut shoves: Vec<(UnitId, Hex)> = Vec::new();
        for unit in notes.targets {
            self.unit(unit).into_iter().for_each(|odds| odds.is_target = true);
        }
        for &event in events {
            story.is_surprised |= event.is_surprise();
            story.is_cut_short |= matches!(event, Event::Halted { .. });
            story.set_off.extend(event.announces().filter(|cause| !story.set_off.contains(cause)));
            if let Event::Damaged { unit, blow, cause } = event
                && is_foreseen(cause)
            {
                add(&mut dealt, unit, blow.amount().into());
            } else if let Event::Shoved { unit, to, .. } = event {
                shoves.push((unit, to));
            } else if let Event::Left { unit, how: Departure::Fell } = event {
                self.unit(unit).into_iter().for_each(|odds| odds.falls += chance);
            } else if let Event::Judged { verdict, .. } = event {
                story.verdict = Some(verdict);
            } else if let Event::PropDamaged { at, .. } = event {
                add(&mut self.forecast.props, at, 0.0);
            } else if let Event::PropBroke { at } = event {
                add(&mut self.forecast.props, at, chance);
            }
        }
        if let Some(hit) = notes.hit {
            match self.forecast.results.iter_mut().find(|result| result.0 == hit) {
                Some(result) => result.1 += chance,
                None => self.forecast.results.push((hit, chance)),
            }
        }
        for unit in notes.struck {
            self.unit(unit).into_iter().for_each(|odds| odds.hit += chance);
        }
        for (unit, amount) in dealt {
            let Some(odds) = self.unit(unit) else { continue };
            match notes.overkill.iter().find(|entry| entry.0 == unit) {
                Some((_, more)) => more.iter().for_each(|(more, share)| {
                    odds.damage.add_chance(amount as i64 + more, chance * share);
                }),
                None => odds.damage.add_chance(amount as i64, chance),
            }
        }
        for &(unit, _) in &shoves {
            let path: Path = shoves.iter().filter(|it| it.0 == unit).map(|it| it.1).collect();
            if let Some(odds) = self.unit(unit).filter(|odds| odds.shove.len() < path.len()) {
                odds.shove = path;
            }
        }
    }

    /// Counts one state that the order can end in.
    pub fn end(&mut self, after: &Battle, story: &Story, chance: f64) {
        if !story.is_cut_short {
            self.forecast.completes += chance;
        }
        if let Some(verdict) = story.verdict {
            self.forecast.verdicts.0[verdict as usize] += chance;
        }
        story.set_off.iter().for_each(|&cause| add(&mut self.forecast.set_off, cause, chance));
        for (was, is) in self.before.units().iter().zip(after.units()) {
            let is_out = was.is_up() && is.is_defeated();
            if let Some(odds) = (is_out || was.hp != is.hp).then(|| self.unit(is.id)).flatten() {
                odds.knockout += chance * f64::from(is_out);
                odds.mean_loss += chance * f64::from(was.hp.saturating_sub(is.hp));
                odds.mean_healing += chance * f64::from(is.hp.saturating_sub(was.hp));
            }
        }
    }

    pub fn into_forecast(self, is_exact: bool) -> Forecast {
        let mut forecast = Forecast { is_exact, ..self.forecast };
        for UnitOdds { damage, .. } in &mut forecast.units {
            // Rounding may leave a speck of chance where there is none.
            let spared = 1.0 - damage.at_least(0);
            damage.add_chance(0, if spared > 1e-12 { spared } else { 0.0 });
        }
        forecast.results.sort_unstable_by_key(|(hit, _)| (hit.grade, hit.rows));
        forecast.units.sort_by_key(|odds| !odds.is_target);
        forecast
    }
}
