//! Where a unit ends its turn: out of harm's way, yet near enough to strike in the next.

use super::{
    Act, Choice, Tactician,
    bits::Bits,
    survey::{HAZARD, Survey},
};
use crate::{ai::goals, board::distance};

/// The charge for each hex from a place that wins the battle.
const RACE: f32 = 3.0;

impl Tactician {
    /// Adds the unit's best `count` places to `self.choices`, the best first.
    pub(super) fn weigh_places(&mut self, survey: &Survey<'_>, count: usize) {
        let (battle, unit, style) = (survey.battle, survey.me.unit, survey.style);
        let kit = &self.tables.kits[survey.me.kit];
        let (range, threat) =
            (kit.arms.first().map_or(kit.span, |arm| arm.0.span()).max(1), kit.threat);
        let striking = battle.free_speed(unit).max(battle.buyable_speed(unit, 1)) + range;
        let is_racing = goals(battle, unit).next().is_some();
        let nearest = survey.near.iter().find(|other| other.is_foe).map(|foe| foe.hex);
        // A shot crosses what feet can't, as long as shots are being traded.
        let shoots = range > 2 && battle.quiet_rounds() < 2 && !is_racing;
        let spare = survey.funds.saturating_sub(survey.dice_to_save());
        let most = survey.stride_keeping(
            survey.funds
                - if is_racing {
                    survey.funds
                } else {
                    spare.saturating_add(style.dash).min(survey.funds)
                },
        );

        let mut stops = std::mem::take(&mut self.stops);
        let mut risks = std::mem::take(&mut self.risks);
        stops.clear();
        self.walks.find_map(&self.grid, 0..=most, Bits::ALL, |_, stop| {
            stops.extend(survey.may_stop(stop).then_some(stop));
            None::<()>
        });
        risks.clear();
        risks.extend(stops.iter().map(|&stop| survey.footing(&self.grid, stop)));
        self.add_danger(survey, stops.iter().map(|stop| (stop.hex, 0)), &mut risks);
        // What each distance from the foe costs, worked out as it comes up.
        let mut charges = [f32::NAN; 64];
        let charge = |gap: u32| match is_racing {
            true => RACE * gap as f32,
            false => {
                let lateness = gap.saturating_sub(striking) as f32;
                style.pull * gap.saturating_sub(range) as f32
                    + style.spacing * range.saturating_sub(gap) as f32
                    + style.idleness * threat * (0.4 * lateness).min(0.8 + 0.1 * lateness)
            }
        };
        let (first, mut to_beat, mut toll) = (self.choices.len(), f32::MIN, (0, 0.0));
        for (&stop, &risk) in stops.iter().zip(&risks) {
            if toll.0 != stop.speed {
                toll = (
                    stop.speed,
                    style.thrift * survey.price_of(stop).saturating_sub(spare) as f32
                        + 0.01 * f32::from(stop.speed),
                );
            }
            if style.pull >= 0.0 && -toll.1 - risk <= to_beat {
                continue;
            }
            let crow = nearest.map_or(0, |foe| distance(stop.hex, foe));
            let walk = self.slope.distance(self.grid.index(stop.hex), crow);
            let crosses = shoots || (unit.profile.is_flying && !is_racing);
            let gap = if crosses && nearest.is_some() { walk.min(crow + 2) } else { walk };
            let charge = match charges.get_mut(gap as usize) {
                Some(known) if !known.is_nan() => *known,
                Some(unknown) => {
                    *unknown = charge(gap);
                    *unknown
                }
                None => charge(gap),
            };
            let gain = -charge - toll.1 - 6.0 * survey.straying(stop.hex);
            if gain - risk <= to_beat {
                continue;
            }
            let counted = self.walks.with_hazards_counted(&self.grid, stop);
            let (stop, risk) = (counted, risk + HAZARD * f32::from(counted.hazards - stop.hazards));
            if gain - risk > to_beat {
                let place =
                    self.choices[first..].partition_point(|kept| kept.score() >= gain - risk);
                self.choices.insert(
                    first + place,
                    Choice { risk, ..Choice::new(unit.id, stop, Act::Stand, gain) },
                );
                self.choices.truncate(first + count);
                to_beat = self.choices.get(first + count - 1).map_or(f32::MIN, Choice::score);
            }
        }
        (self.stops, self.risks) = (stops, risks);
    }
}
