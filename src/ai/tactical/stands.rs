//! Where to stand for an offer.

use super::{
    Tactician,
    chart::{Chart, Sight},
    offers::{Hold, Offer},
    survey::Survey,
    walks::{Occupant, Stop},
};
use crate::{
    ai::almanac::{Gambit, Means, Shape},
    board::{Cell, distance},
};

/// A unit goes this much farther for a shot with no cover.
const FLANKING: u32 = 3;
/// Ground that is better by this share of a turn is where it would walk afterwards anyway.
pub const WORTH_GOING: f32 = 0.2;

impl Tactician {
    /// Gives `offer` its stop, and the gain that it has from there. `None` if there is no such stop.
    pub(super) fn place(&mut self, survey: &Survey<'_>, offer: Offer) -> Option<Offer> {
        let stop = match (offer.stop, offer.hold) {
            (Some(stop), _) => stop,
            (None, Hold::OnUnit { target, .. }) => self.stand_for_unit(survey, &offer, target)?,
            (None, Hold::Centred { centre, least }) => {
                self.nearest_stand(survey, &offer, centre, least, |_, _| true)?
            }
            (None, Hold::Anywhere | Hold::Fixed) => return None,
        };
        let mut placed = Offer { stop: Some(stop), need: stop.speed, is_rough: false, ..offer };
        if offer.is_rough {
            placed.hold = Hold::Fixed;
            placed.gain = self.weigh_closely(
                survey,
                &offer.ploy,
                survey.gambit(&offer.ploy, offer.mark, stop.hex, 0),
                false,
            );
        } else if offer.stop.is_none() {
            placed.gain = self.gain_from(survey, &offer, stop, true)?;
        }
        Some(placed)
    }

    /// What `offer` gains from `stop`, if it can be made there at all. Unless `is_careful`, what the
    /// place changes about it may be left out.
    pub(super) fn gain_from(
        &mut self,
        survey: &Survey<'_>,
        offer: &Offer,
        stop: Stop,
        is_careful: bool,
    ) -> Option<f32> {
        let (centre, least) = match offer.hold {
            _ if offer.stop.is_some_and(|own| own.cell == stop.cell) => return Some(offer.gain),
            Hold::Anywhere => return Some(offer.gain),
            _ if offer.is_rough => return None,
            Hold::Fixed => return None,
            Hold::OnUnit { target, .. } if target == survey.me.index => return Some(offer.gain),
            Hold::OnUnit { target, .. } => (survey.stakes.figures[target].cell, 0),
            Hold::Centred { centre, least } => (centre, least),
        };
        let gap = distance(stop.hex, self.chart.hexes[centre]);
        if !(least..=offer.ploy.range).contains(&gap)
            || (gap > 1 && !self.chart.sees(survey.battle, stop.cell, centre))
        {
            return None;
        }
        let Hold::OnUnit { target, own, favour } = offer.hold else { return Some(offer.gain) };
        let target = &survey.stakes.figures[target];
        if !is_careful && !target.look.listens {
            return Some(offer.gain);
        }
        let stance = self.stance_from(survey, &offer.ploy, target, stop);
        let is_as_offered = !stance.is_covered && stance.situation.is_none() && stance.gap == 0;
        if is_as_offered && offer.stop.is_none() && !self.almanac.counts_company() {
            return Some(offer.gain);
        }
        Some(own + favour * self.gain_on(survey, &offer.ploy, target, stance, stop.hex))
    }

    /// The nearest stop that has `centre` in sight and in range, at least `least` hexes away.
    fn nearest_stand(
        &mut self,
        survey: &Survey<'_>,
        offer: &Offer,
        centre: Cell,
        least: u32,
        suits: impl Fn(&Chart, Stop) -> bool,
    ) -> Option<Stop> {
        let (battle, ploy, at) = (survey.battle, &offer.ploy, self.chart.hexes[centre]);
        let is_in_doubt =
            matches!(ploy.means, Means::Action { id, .. } if battle.is_aim_in_doubt(id));
        let is_legal = |stop: Stop| match survey.gambit(ploy, offer.mark, stop.hex, 0) {
            Gambit::Strike { strike, .. } => battle.check_aim(strike).is_ok(),
            Gambit::Deed(_) => true,
        };
        let speeds = (
            survey.free_speed.min(offer.need + FLANKING).max(offer.need + 1),
            survey.stride_keeping(ploy.price),
        );
        self.first_stop(survey, speeds, |chart, stop| {
            (least..=ploy.range.max(least)).contains(&distance(stop.hex, at))
                && chart.sees(battle, stop.cell, centre)
                && suits(chart, stop)
                && (!is_in_doubt || is_legal(stop))
        })
    }

    fn stand_for_unit(
        &mut self,
        survey: &Survey<'_>,
        offer: &Offer,
        target: usize,
    ) -> Option<Stop> {
        let (battle, target) = (survey.battle, &survey.stakes.figures[target]);
        if target.index == survey.me.index {
            return Some(survey.here());
        }
        let Some(nearest) = self.nearest_stand(survey, offer, target.cell, 0, |_, _| true) else {
            self.note_blocker(survey, offer, target.cell);
            return None;
        };
        let is_shot =
            matches!(offer.ploy.means, Means::Action { .. }) && offer.ploy.shape == Shape::Single;
        let is_intricate =
            target.look.listens || self.chart.has_ledges || battle.rules().flanking != 0;
        if !target.is_foe || offer.is_rough {
            return Some(nearest);
        }
        let is_covered =
            is_shot && self.chart.sight(battle, nearest.cell, target.cell) == Sight::Covered;
        let is_ground_uneven = survey.stakes.has_auras
            || battle.foretold().any(|it| it.1 == battle.round() + 1)
            || (self.chart.perils > 0 && battle.catches(nearest.hex).is_some());
        if !is_intricate && !is_covered && !is_ground_uneven {
            return Some(nearest);
        }
        let most = if is_covered && !is_intricate && !is_ground_uneven {
            survey.free_speed.min(nearest.speed + FLANKING)
        } else {
            survey.free_speed
        };
        self.search(survey, most, false);
        let is_stand = |stop: &Stop| {
            distance(stop.hex, target.hex) <= offer.ploy.range && self.walks.may_stop(survey, *stop)
        };
        let others = self.walks.passed(&self.chart, false).take_while(|stop| stop.speed <= most);
        let stands: smallvec::SmallVec<[Stop; 24]> =
            [nearest].into_iter().chain(others.filter(is_stand)).take(48).collect();
        // A Fumble can leave it where it acts, so it does well to move first.
        let stranding = if is_ground_uneven { self.stranding(survey, &offer.ploy) } else { 0.0 };
        let mut grounds = smallvec::SmallVec::<[f32; 24]>::from_elem(0.0, stands.len());
        if stranding > 0.0 {
            self.add_surroundings(survey, &stands, &mut grounds);
            for (ground, stop) in grounds.iter_mut().zip(&stands) {
                *ground -= self.footing(survey, stop.cell);
            }
        }
        let mut best = (f32::MIN, nearest);
        for (stop, &ground) in stands.into_iter().zip(&grounds) {
            let is_on_its_way = ground - grounds[0] > WORTH_GOING * survey.me.turn;
            let step = if is_on_its_way { 0.0 } else { 2.0 * survey.weights.step };
            let Some(gain) = self.gain_from(survey, offer, stop, true) else { continue };
            let turn = gain
                * (survey.funds / offer.ploy.price.max(1)) as f32
                * (1.0 + self.aura_output(survey, stop.hex));
            let score = turn + stranding * ground
                - self.walks.toll(survey, stop)
                - step * stop.speed as f32;
            if score > best.0 {
                best = (score, stop);
            }
        }
        Some(best.1)
    }

    /// Remembers the ally, if any, who stands where `offer` could be made from and does far less there.
    fn note_blocker(&mut self, survey: &Survey<'_>, offer: &Offer, target: Cell) {
        /// Allies of like strength don't take turns at one hex.
        const OUTCLASSED: f32 = 1.5;
        let (most, at) = (survey.stride_keeping(offer.ploy.price), self.chart.hexes[target]);
        let Some(foe) = survey.foes.iter().find(|foe| foe.cell == target) else { return };
        let own = self.almanac.threat(survey.me.look.kind, foe.look.kind).damage();
        for ally in survey.allies.iter().filter(|ally| distance(ally.hex, at) <= offer.ploy.range) {
            let is_there = |stop: Stop| stop.cell == ally.cell && stop.speed <= most;
            if self.walks.occupants[ally.cell] == Occupant::Ally
                && survey.battle.stride(survey.battle.unit(ally.id)) > 0
                && own > OUTCLASSED * self.almanac.threat(ally.look.kind, foe.look.kind).damage()
                && self.walks.passed(&self.chart, false).any(is_there)
                && self.chart.sees(survey.battle, ally.cell, target)
                && self.blocker.is_none_or(|(gain, _)| gain < offer.gain)
            {
                self.blocker = Some((offer.gain, ally.index));
            }
        }
    }
}
