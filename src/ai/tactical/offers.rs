//! Everything that a unit could do now, and to whom. Where from is settled later, for the best.

use smallvec::SmallVec;

use super::{
    Tactician,
    figure::Figure,
    spans::{BEYOND, HORIZON},
    survey::{Near, Survey},
    walks::Stop,
    weighing::Mark,
};
use crate::{
    ai::almanac::{Aimed, Gambit, Means, Ploy, Shape, Stance, woven_dice},
    board::{Cell, distance},
};

/// A ploy is tried on this many of the nearest.
pub const MOST_TARGETS: usize = 6;
/// Deeds are many, and each is tried on fewer.
const MOST_DEED_TARGETS: usize = 4;
/// Until it is weighed closely, a blow that may set the ground off counts this many times.
const HOPE: f32 = 2.5;
/// A blow is dropped that yields less than this share of one that can be repeated where it stands.
const SLIGHT: f32 = 0.6;

#[derive(Clone, Copy, Debug)]
pub struct Offer {
    pub ploy: Ploy,
    pub mark: Mark,
    pub gain: f32,
    /// The least Speed that it takes to get there, until it has a stop.
    pub need: u32,
    pub hold: Hold,
    pub stop: Option<Stop>,
    /// Its gain is a hope, to be weighed closely once it has a stop.
    pub is_rough: bool,
}

/// From where an offer's gain holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hold {
    /// Wherever this figure is in range and sight. `own` is the part that doesn't depend on it, and
    /// `favour` the factor on the part that does.
    OnUnit {
        target: usize,
        own: f32,
        favour: f32,
    },
    /// Wherever the centre is in range and sight, and at least `least` hexes away.
    Centred {
        centre: Cell,
        least: u32,
    },
    Anywhere,
    /// From its own stop alone.
    Fixed,
}

impl Offer {
    pub fn fixed(ploy: Ploy, mark: Mark, stop: Stop, gain: f32) -> Self {
        Self {
            ploy,
            mark,
            gain,
            need: stop.speed,
            hold: Hold::Fixed,
            stop: Some(stop),
            is_rough: false,
        }
    }

    pub fn anywhere(survey: &Survey<'_>, ploy: Ploy, mark: Mark, gain: f32) -> Self {
        Self { hold: Hold::Anywhere, ..Self::fixed(ploy, mark, survey.here(), gain) }
    }
}

impl Survey<'_> {
    /// `ploy` with its price as it is now, if the unit can pay that and has it ready.
    #[inline]
    pub fn ready(&self, ploy: &Ploy) -> Option<Ploy> {
        let (battle, unit) = (self.battle, self.unit);
        let mut ploy = match ploy.means {
            Means::Action { id, extra } if ploy.is_limited => {
                // A held Concord is finished before any other recipe, which would break it.
                let is_recipe = battle.content()[id].potential > 0;
                let breaks_concord =
                    is_recipe && unit.concord.is_some_and(|held| held.action != id);
                let overpays = u32::from(extra) > battle.most_extra_dice(unit, id);
                battle.check_usable(unit, id).ok().filter(|()| !breaks_concord && !overpays)?;
                let (cost, timeslots) = battle.price(unit, id);
                Ploy {
                    price: cost.total() + timeslots + u32::from(extra),
                    typed: cost.typed,
                    ..*ploy
                }
            }
            _ if ploy.price > self.funds => return None,
            _ => *ploy,
        };
        if let Means::Deed { id, .. } = ploy.means {
            let intent = &battle.content()[id];
            if intent.is_item && battle.items_left(unit, id) == 0 {
                return None;
            }
            let suits =
                intent.flux.is_empty() || intent.flux.iter().any(|&it| unit.flux.count(it) > 0);
            ploy.price += u32::from(!suits && !unit.flux.is_empty());
        }
        (ploy.price <= self.funds && unit.flux.holds(ploy.typed)).then_some(ploy)
    }

    /// For each of the nearest foes, what harm to it gains by the allies who can still join in.
    fn favours(&self) -> SmallVec<[f32; MOST_TARGETS]> {
        let farthest = self.stride_keeping(1) + self.me.span;
        let foes =
            &self.foes[..self.foes.partition_point(|foe| foe.gap <= farthest).min(MOST_TARGETS)];
        let mut pressures = SmallVec::from_elem(0.0, if foes.len() > 1 { foes.len() } else { 0 });
        for ally in self.allies.iter().chain([&self.itself()]).filter(|_| foes.len() > 1) {
            let unit = self.battle.unit(ally.id);
            let Some(turn) = unit.turn.filter(|_| self.battle.funds(unit) > 0) else { continue };
            let reach = (ally.pace.reach() as u32 + ally.span).saturating_sub(turn.speed_spent);
            let damage = ally.power * self.battle.funds(unit) as f32 / ally.funds;
            for (pressure, foe) in pressures.iter_mut().zip(foes) {
                *pressure += if distance(ally.hex, foe.hex) <= reach { damage } else { 0.0 };
            }
        }
        for (pressure, foe) in pressures.iter_mut().zip(foes) {
            let finishes = f32::clamp(*pressure * foe.frailty / foe.hp - 0.3, 0.0, 1.0);
            *pressure =
                (1.0 + self.weights.ganging * finishes) / (1.0 + 0.5 * self.weights.ganging);
        }
        pressures
    }
}

impl Tactician {
    /// Adds to `self.offers` what the unit could do with `ploys`.
    pub(super) fn gather_offers(&mut self, survey: &Survey<'_>, ploys: &[Ploy]) {
        let favours = survey.favours();
        self.best_yield = 0.0;
        let props = if ploys.iter().any(|ploy| ploy.prop_kinds != 0) {
            self.props_at_hand(survey)
        } else {
            0
        };
        let is_at_hand = |ploy: &&Ploy| ploy.aimed != Aimed::Prop || ploy.prop_kinds & props != 0;
        for ploy in ploys.iter().filter(is_at_hand).filter_map(|ploy| survey.ready(ploy)) {
            let first = self.offers.len();
            match (ploy.aimed, ploy.shape) {
                (Aimed::Gear, _) => self.offer_gear(survey, ploy),
                (Aimed::Prop, _) => self.offer_on_props(survey, ploy),
                (_, Shape::Single) => self.offer_singly(survey, ploy, &favours),
                (_, Shape::Burst(radius)) => self.offer_bursts(survey, ploy, radius),
                (_, Shape::Line | Shape::Cone) => self.offer_directed(survey, ploy),
                (_, Shape::Other(_)) => self.offer_oddly(survey, ploy),
            }
            if let (Means::Action { id, .. }, true) = (ploy.means, ploy.is_limited)
                && survey.battle.is_building(survey.unit, id)
            {
                self.offer_step(survey, ploy, first);
            }
        }
        if !self.chart.breakables.is_empty() {
            self.offer_to_break(survey, ploys);
        }
    }

    /// A step of a Concord is worth its share, by price, of what the recipe could do now.
    fn offer_step(&mut self, survey: &Survey<'_>, ploy: Ploy, first: usize) {
        let (battle, Means::Action { id, .. }) = (survey.battle, ploy.means) else { return };
        let best = self.offers.drain(first..).map(|offer| offer.gain).fold(0.0, f32::max);
        let action = &battle.content()[id];
        let later = &action.delays[battle.steps_paid(survey.unit, id)..];
        let price_of = |step: &crate::content::Cost| {
            if survey.storage > 0 { step.total() } else { action.timeslots }
        };
        let to_come: u32 = later.iter().map(|step| price_of(step).max(1)).sum();
        let share = ploy.price.max(1) as f32 / (ploy.price.max(1) + to_come) as f32;
        let gain = later.iter().fold(best * share, |gain, _| gain * survey.weights.building);
        self.add(survey, Offer::anywhere(survey, ploy, Mark::Unit(survey.me.id), gain));
    }

    #[inline]
    pub(super) fn add(&mut self, survey: &Survey<'_>, offer: Offer) {
        if offer.gain > survey.least_yield() * offer.ploy.price as f32 + 1e-4 {
            if offer.need == 0
                && !offer.is_rough
                && offer.ploy.repeats
                && offer.ploy.typed.is_empty()
            {
                self.best_yield = self.best_yield.max(offer.gain / offer.ploy.price.max(1) as f32);
            }
            self.offers.push(offer);
        }
    }

    /// The least Speed after which `cell`, `gap` hexes away, is in range, unless that leaves too
    /// little to pay for `ploy`.
    #[inline]
    pub(super) fn need(
        &mut self,
        survey: &Survey<'_>,
        ploy: &Ploy,
        cell: Cell,
        gap: u32,
    ) -> Option<u32> {
        if gap <= ploy.range {
            return Some(0);
        }
        let (me, most) = (survey.me, survey.stride_keeping(ploy.price));
        if gap - ploy.range > most {
            return None;
        }
        match self.spans.needs(&self.chart, me.cell, me.flies, ploy.range).at(cell) {
            BEYOND => (most > HORIZON).then_some(HORIZON),
            need => Some(u32::from(need)).filter(|&need| need <= most),
        }
    }

    /// A Fluxmancing `ploy` in the best type at hand for `target`, with all but `spare` of the dice.
    pub(super) fn weave(
        &mut self,
        survey: &Survey<'_>,
        ploy: Ploy,
        target: &Figure,
        spare: u32,
    ) -> Option<Ploy> {
        let dice = survey.funds.checked_sub(spare).filter(|&dice| dice >= ploy.price)?;
        let types = self.almanac.best_types(&ploy, survey.me.look.kind, target.look.kind);
        let flux = types.into_iter().flatten().find(|&flux| survey.unit.flux.count(flux) > 0)?;
        Some(ploy.woven(
            flux,
            if ploy.wounds || ploy.heals { woven_dice(&ploy, dice) } else { ploy.price },
        ))
    }

    fn offer_singly(&mut self, survey: &Survey<'_>, ploy: Ploy, favours: &[f32]) {
        if ploy.hops {
            return;
        }
        if ploy.aimed == Aimed::Own {
            let stance = survey.stance(&ploy, survey.me, 0);
            let mut gain = self.own_gain(survey, &ploy, stance);
            if let Means::Action { .. } = ploy.means {
                gain += self.gain_on(survey, &ploy, survey.me, stance, survey.me.hex);
            }
            return self.add(survey, Offer::anywhere(survey, ploy, Mark::Unit(survey.me.id), gain));
        }
        if ploy.is_friendly() || ploy.aimed == Aimed::Hex {
            let is_deed = matches!(ploy.means, Means::Deed { .. });
            let allies =
                survey.allies.iter().take(if is_deed && !ploy.heals { 2 } else { MOST_TARGETS });
            for ally in [survey.itself()].iter().chain(allies) {
                let unit = survey.battle.unit(ally.id);
                let is_scratched = || 3 * unit.hp > 2 * survey.battle.sheet(unit).hp;
                if !(ploy.heals && is_deed && is_scratched()) {
                    self.offer_on(survey, ploy, *ally, 1.0);
                }
            }
        }
        if !ploy.is_friendly() {
            let is_worth_a_look = |&(rank, foe): &(usize, &Near<'_>)| {
                rank < if matches!(ploy.means, Means::Deed { .. }) && !ploy.is_limited {
                    MOST_DEED_TARGETS
                } else {
                    MOST_TARGETS
                } || foe.is_vital
                    || foe.blockade > 0.0
            };
            for (rank, foe) in survey.foes.iter().enumerate().filter(is_worth_a_look) {
                self.offer_on(survey, ploy, *foe, favours.get(rank).copied().unwrap_or(1.0));
            }
        }
    }

    fn offer_on(&mut self, survey: &Survey<'_>, ploy: Ploy, target: Near<'_>, favour: f32) {
        let Some(need) = self.need(survey, &ploy, target.cell, target.gap) else { return };
        let woven = if ploy.is_fluxmancing {
            self.weave(survey, ploy, &target, survey.price_of(need))
        } else {
            Some(ploy)
        };
        woven.into_iter().for_each(|ploy| self.offer_with(survey, ploy, target, favour, need));
    }

    fn offer_with(
        &mut self,
        survey: &Survey<'_>,
        ploy: Ploy,
        target: Near<'_>,
        favour: f32,
        need: u32,
    ) {
        let mark =
            if ploy.aimed == Aimed::Hex { Mark::Hex(target.hex) } else { Mark::Unit(target.id) };
        if let Means::Deed { id, .. } = ploy.means {
            let (battle, unit) = (survey.battle, survey.battle.unit(target.id));
            if ploy.is_limited && !battle.is_weak_enough(&battle.content()[id], unit) {
                return;
            }
        }
        let stance = survey.stance(&ploy, &target, target.gap.min(ploy.range));
        let from =
            if need == 0 { survey.me.hex } else { target.hex + (survey.me.hex - target.hex) * 4 };
        let on_target = self.gain_on(survey, &ploy, &target, stance, from);
        let is_rough = ploy.travels || self.stirs(&ploy, target.cell);
        if on_target <= 0.0 && !is_rough && ploy.aimed != Aimed::Hex && !target.look.listens {
            return;
        }
        // What a ploy does to its user is seldom a gain.
        if ploy.wounds
            && !is_rough
            && !target.look.listens
            && favour * on_target < SLIGHT * self.best_yield * ploy.price as f32
        {
            return;
        }
        let own = self.own_gain(survey, &ploy, stance);
        let hold = Hold::OnUnit { target: target.index, own, favour };
        let gain = own + favour * on_target;
        let gain = if is_rough || target.look.listens {
            self.hoped(survey, &ploy, target.cell, gain)
        } else {
            gain
        };
        self.add(survey, Offer { ploy, mark, gain, need, hold, stop: None, is_rough });
    }

    /// Whether the ground on `cell` takes part in `ploy`.
    #[inline]
    pub(super) fn stirs(&self, ploy: &Ploy, cell: Cell) -> bool {
        ploy.is_earthwork
            || !self.chart.tiles[cell].stirred_by.shared_with(ploy.exposure).is_empty()
    }

    /// What an offer may turn out to gain, so that it is looked at in time.
    pub(super) fn hoped(&self, survey: &Survey<'_>, ploy: &Ploy, cell: Cell, gain: f32) -> f32 {
        let is_grand = ploy.is_earthwork
            || ploy.travels
            || (self.chart.tiles[cell].runs && self.stirs(ploy, cell));
        let gain = gain.max(0.7 * survey.me.turn * ploy.price as f32 / survey.me.funds);
        if is_grand { HOPE * gain } else { gain }
    }

    /// Adds `ploy` at `mark` from `stop`, weighed closely.
    pub(super) fn offer_closely(
        &mut self,
        survey: &Survey<'_>,
        ploy: Ploy,
        mark: Mark,
        stop: Stop,
    ) {
        let gambit = survey.gambit(&ploy, mark, stop.hex, 0);
        let is_allowed = match gambit {
            Gambit::Strike { strike, .. } => survey.battle.check_aim(strike).is_ok(),
            Gambit::Deed(deed) => survey.battle.check_possible(deed).is_ok(),
        };
        if is_allowed {
            let gain = self.weigh_closely(survey, &ploy, gambit, false);
            self.add(survey, Offer::fixed(ploy, mark, stop, gain));
        }
    }

    /// A piece of gear is worth what it changes against the foes at hand, for some turns.
    fn offer_gear(&mut self, survey: &Survey<'_>, ploy: Ploy) {
        const MOST_TURNS: f32 = 3.0;
        let (battle, me, camps) = (survey.battle, survey.me, &survey.stakes.camps);
        let is_fresh = survey.funds as f32 >= me.funds;
        for gear in battle.spare_gear(survey.unit).filter(|_| is_fresh && !survey.foes.is_empty()) {
            let mut sway = crate::ai::almanac::Sway::default();
            let power: f32 = survey.foes.iter().map(|foe| foe.power).sum();
            for foe in &survey.foes {
                sway = sway.plus(
                    self.almanac.outfit(me.look.kind, gear, foe.look.kind),
                    foe.power / power,
                );
            }
            let turns = camps[0].time.min(camps[1].time).clamp(1.0, MOST_TURNS);
            let gain = -turns * survey.harm_in_a_turn(sway, me) / survey.engagement(me);
            let gain = gain + self.own_gain(survey, &ploy, Stance::default()).min(0.0);
            self.add(survey, Offer::anywhere(survey, ploy, Mark::Gear(gear), gain));
        }
    }
}
