//! A unit's best ways to begin the rest of its turn, each scored by all that could follow it.

use smallvec::SmallVec;

use super::{
    Tactician,
    offers::{Hold, Offer},
    stands::WORTH_GOING,
    survey::{RACE_LOST, Survey},
    walks::Stop,
};
use crate::{
    ai::almanac::{Aimed, Gambit, Means},
    board::Cell,
    content::{ActionId, FluxPool},
};

/// How many offers are followed through to the end of the turn, and how many are tried for that.
const MOST_FOLLOWED: usize = 4;
const MOST_TRIED: usize = 8;
const MOST_KEPT: usize = 14;
/// An offer that yields less than this share of the best isn't followed.
const PROMISING: f32 = 0.65;
/// Nor one that takes a walk, unless it yields this share of the best that takes none.
const WORTH_A_WALK: f32 = 0.95;
/// What a later action counts for, so that of two orders the better action comes first.
const LATER: f32 = 0.97;
const MOST_USES: usize = 8;

/// An offer with the rest of the turn.
#[derive(Clone, Copy, Debug)]
pub struct Opening {
    pub offer: Offer,
    pub stop: Stop,
    /// Beyond what the dice that it takes are worth unspent.
    pub gain: f32,
    pub risk: f32,
    /// The typed dice that the rest of the turn will want, and how many dice it leaves in all.
    pub reserved: FluxPool,
    pub left: u32,
    /// The next actions of the turn, as far as they are on the same target.
    pub sequel: [Option<ActionId>; 2],
}

impl Opening {
    pub fn score(&self) -> f32 {
        self.gain - self.risk
    }
}

impl Survey<'_> {
    fn yield_of(&self, offer: &Offer) -> f32 {
        offer.gain / (offer.ploy.price + self.price_of(offer.need)).max(1) as f32
    }

    /// A deed that may not be tried again would otherwise crowd out all that may.
    fn is_refused(&self, Offer { ploy, mark, stop, .. }: &Offer) -> bool {
        let stop = stop.filter(|_| matches!(ploy.means, Means::Deed { .. }));
        stop.is_some_and(|stop| !self.is_legal(ploy, self.gambit(ploy, *mark, stop.hex, 0)))
    }

    /// The action of `offer`, if that is a blow on one foe that leaves both where they are.
    fn plain_blow(&self, offer: &Offer) -> Option<ActionId> {
        let (Means::Action { id, extra: 0 }, Hold::OnUnit { target, .. }) =
            (offer.ploy.means, offer.hold)
        else {
            return None;
        };
        let target = &self.stakes.figures[target];
        let is_plain = offer.ploy.wounds
            && offer.ploy.aimed == Aimed::Foe
            && target.is_foe
            && !target.look.listens;
        (is_plain && !self.is_stepwise).then_some(id)
    }

    /// 2 for a step of a Concord, 1 for any other use of a recipe, and else 0.
    fn recipe_rank(&self, offer: &Offer) -> u8 {
        match offer.ploy.means {
            Means::Action { id, .. }
                if offer.ploy.is_limited && self.battle.content()[id].potential > 0 =>
            {
                1 + u8::from(self.battle.is_building(self.unit, id))
            }
            _ => 0,
        }
    }
}

impl Tactician {
    /// Puts the unit's openings in `self.openings`, the best first.
    pub(super) fn weigh_openings(&mut self, survey: &Survey<'_>) {
        let menu = self.almanac.menu(survey.me.look.kind, survey.stakes.camps[1].champion);
        self.offers.clear();
        self.gather_offers(survey, &menu.mains);
        if self.chart.perils > 0 {
            self.offer_shoves(survey, menu.mains.iter().chain(&menu.sides));
        }
        self.offer_errands(survey);
        self.follow_offers(survey);
        // What is left over for the lesser deeds would otherwise be lost.
        let has_spare = survey.funds > survey.storage || survey.least_yield() == 0.0;
        if has_spare
            && self.openings.first().is_none_or(|best| best.score() <= 0.0)
            && !menu.sides.is_empty()
        {
            self.offers.clear();
            self.gather_offers(survey, &menu.sides);
            self.follow_offers(survey);
        }
    }

    fn follow_offers(&mut self, survey: &Survey<'_>) {
        self.openings.clear();
        if self.offers.is_empty() {
            return;
        }
        let mut ranks: SmallVec<[(f32, usize); 32]> =
            self.offers.iter().map(|offer| survey.yield_of(offer)).zip(0..).collect();
        ranks.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        // The offer that gains most is followed too, as it may be the only use for a turn's price.
        let richest =
            (0..ranks.len()).max_by(|&a, &b| self.offers[a].gain.total_cmp(&self.offers[b].gain));
        let mut placed = SmallVec::<[usize; 8]>::new();
        let (mut to_match, mut best_here) = (0.0_f32, 0.0_f32);
        for (rank, &(hope, index)) in ranks.iter().enumerate() {
            let is_due = placed.len() < MOST_FOLLOWED && (rank < MOST_TRIED || placed.is_empty());
            let is_here = self.offers[index].need == 0;
            let is_idle_walk = !is_here && hope < WORTH_A_WALK * best_here;
            let is_promising = is_due && hope >= PROMISING * to_match || Some(index) == richest;
            if is_idle_walk || !(is_promising || (is_here && best_here == 0.0)) {
                continue;
            }
            let offer = self.place(survey, self.offers[index]);
            match offer.filter(|offer| offer.gain > 0.0 && !survey.is_refused(offer)) {
                Some(offer) => {
                    self.offers[index] = offer;
                    to_match = to_match.max(survey.yield_of(&offer));
                    best_here =
                        best_here.max(if offer.need == 0 { survey.yield_of(&offer) } else { 0.0 });
                    placed.push(index);
                }
                None => self.offers[index].gain = 0.0,
            }
        }
        ranks.retain(|rank| self.offers[rank.1].gain > 0.0);
        ranks.truncate(MOST_KEPT);
        for index in placed {
            let opening = self.follow_through(survey, self.offers[index], &ranks);
            self.openings.extend(opening.filter(|opening| opening.gain > 0.0));
        }
        // A walk only adds risk.
        let stays = |opening: &&Opening| opening.stop.speed == 0 && !opening.offer.ploy.travels;
        let safest =
            self.openings.iter().filter(stays).map(|opening| opening.gain).fold(0.0, f32::max);
        self.openings
            .retain(|opening| stays(&opening) || opening.gain > safest || survey.is_stepwise);
        self.add_risks(survey);
        self.openings.sort_by(|a, b| b.score().total_cmp(&a.score()));
    }

    /// `first`, and then whatever yields most from the same stop, for as long as that pays.
    fn follow_through(
        &mut self,
        survey: &Survey<'_>,
        first: Offer,
        ranks: &[(f32, usize)],
    ) -> Option<Opening> {
        let stop = first.stop?;
        let mut left = survey.funds.checked_sub(survey.price_of(stop.speed) + first.ploy.price)?;
        let (mut later, mut reserved) = (0.0, FluxPool::EMPTY);
        let locks_recipes = survey.recipe_rank(&first) == 2;
        let mut uses = SmallVec::<[(f32, usize); MOST_KEPT]>::new();
        for &(_, index) in ranks {
            let offer = self.offers[index];
            if offer.ploy.price <= left && !(locks_recipes && survey.recipe_rank(&offer) > 0) {
                uses.extend(self.gain_from(survey, &offer, stop, false).map(|gain| (gain, index)));
            }
        }
        let flux = survey.unit.flux - first.ploy.typed;
        // What has been gained on each target so far, which can't exceed all that it is worth.
        let mut spent_on = SmallVec::<[(usize, f32); 4]>::new();
        let (mut used, mut sequel) = ((first.gain, first), [None; 2]);
        let mut follows_on = survey.plain_blow(&first).is_some();
        for count in 0..MOST_USES {
            if let Hold::OnUnit { target, .. } = used.1.hold {
                spent_on.push((target, used.0));
            }
            if !used.1.ploy.repeats {
                uses.retain(|other| !is_same_ploy(&self.offers[other.1], &used.1));
            }
            let mut best: Option<(f32, f32, usize)> = None;
            for &(gain, index) in &uses {
                let Offer { ploy, hold, .. } = &self.offers[index];
                if ploy.price > left
                    || !(ploy.typed.is_empty() || flux.holds(reserved + ploy.typed))
                {
                    continue;
                }
                let gain = gain.min(room_left(survey, *hold, &spent_on).max(0.4 * gain));
                let cost =
                    survey.worth_of_keeping(left) - survey.worth_of_keeping(left - ploy.price);
                let yields = gain / ploy.price.max(1) as f32;
                if gain > cost && best.is_none_or(|best| yields > best.0) {
                    best = Some((yields, gain, index));
                }
            }
            let Some((_, gain, index)) = best else { break };
            used = (gain, self.offers[index]);
            follows_on &= used.1.mark == first.mark && survey.plain_blow(&used.1).is_some();
            if follows_on && count < sequel.len() {
                sequel[count] = survey.plain_blow(&used.1);
            }
            later += gain;
            left -= used.1.ploy.price;
            reserved = reserved + used.1.ploy.typed;
        }
        let cost = survey.worth_of_keeping(survey.funds) - survey.worth_of_keeping(left);
        let gain = (first.gain + LATER * later) * (1.0 + self.aura_output(survey, stop.hex)) - cost;
        Some(Opening { offer: first, stop, gain, risk: 0.0, reserved, left, sequel })
    }

    /// An opening's risk is the way there, and how much worse a place it leaves the unit in than
    /// falling back at once.
    fn add_risks(&mut self, survey: &Survey<'_>) {
        let (me, weights) = (survey.me, &survey.weights);
        let end_of = |opening: &Opening| match opening.offer.ploy.travels {
            true => {
                match survey.gambit(&opening.offer.ploy, opening.offer.mark, opening.stop.hex, 0) {
                    Gambit::Strike { strike, .. } => {
                        self.chart.cell(survey.battle.after_approach(strike).from)
                    }
                    Gambit::Deed(_) => opening.stop.cell,
                }
            }
            false => opening.stop.cell,
        };
        let mut cells: SmallVec<[Cell; 8]> = self.openings.iter().map(end_of).collect();
        if cells.iter().all(|&cell| cell == me.cell) {
            return;
        }
        cells.push(me.cell);
        let speeds = self.openings.iter().map(|opening| opening.stop.speed).chain([0]);
        let lefts: SmallVec<[u32; 8]> =
            speeds.map(|speed| survey.free_speed.saturating_sub(speed)).collect();
        let retreats: SmallVec<[f32; 8]> =
            lefts.iter().map(|&left| weights.retreat * left as f32).collect();
        let mut dangers = SmallVec::<[f32; 8]>::from_elem(0.0, cells.len());
        // One who wants no fight has nothing to gain by going where it will be next turn anyway.
        let weight = weights.rashness + weights.reluctance * weights.caution * survey.fleeing();
        self.add_danger(survey, &cells, &retreats, weight, &mut dangers);
        if survey.stakes.has_auras {
            // It gives up no retreat by going where it would go anyway.
            let stops = self.openings.iter().map(|opening| opening.stop).chain([survey.here()]);
            let stops: SmallVec<[Stop; 8]> = stops.collect();
            let mut grounds = SmallVec::<[f32; 8]>::from_elem(0.0, stops.len());
            self.add_surroundings(survey, &stops, &mut grounds);
            let (here, danger_here) = (grounds[stops.len() - 1], dangers[stops.len() - 1]);
            for (danger, ground) in dangers.iter_mut().zip(grounds) {
                *danger = if ground - here > WORTH_GOING * me.turn { danger_here } else { *danger };
            }
        }
        let (here, post) = (dangers[cells.len() - 1], self.post_worth(survey, me.cell));
        for index in 0..self.openings.len() {
            let (Opening { stop, gain, .. }, cell) = (self.openings[index], cells[index]);
            if cell == me.cell {
                continue;
            }
            // A walk alone never outweighs the only way to get at a foe.
            let mut risk = (weights.step * stop.speed as f32).min(0.5 * gain);
            risk += self.walks.toll(survey, stop) + (dangers[index] - here).max(0.0);
            if lefts[index] == 0 {
                risk += self.footing(survey, cell);
            }
            if post > 0.0 {
                let ploy = self.openings[index].offer.ploy;
                let stays_away = if lefts[index] < stop.speed {
                    1.0
                } else {
                    RACE_LOST * self.stranding(survey, &ploy)
                };
                risk += stays_away * (post - self.post_worth(survey, cell)).max(0.0);
            }
            self.openings[index].risk = risk + self.detour(survey, stop);
        }
    }
}

/// Another size or another aim of one action or deed.
fn is_same_ploy(one: &Offer, other: &Offer) -> bool {
    match (one.ploy.means, other.ploy.means) {
        (Means::Action { id, .. }, Means::Action { id: same, .. }) => id == same,
        (Means::Deed { id, .. }, Means::Deed { id: same, .. }) => {
            id == same && (one.mark == other.mark || one.ploy.is_limited)
        }
        _ => false,
    }
}

/// How much more can be gained on the target of `hold`.
fn room_left(survey: &Survey<'_>, hold: Hold, spent_on: &[(usize, f32)]) -> f32 {
    let Hold::OnUnit { target, .. } = hold else { return f32::MAX };
    let figure = &survey.stakes.figures[target];
    let spent: f32 = spent_on.iter().filter(|it| it.0 == target).map(|it| it.1).sum();
    let lacking = || {
        (survey.battle.sheet(survey.battle.unit(figure.id)).hp as f32 - figure.hp) * figure.per_hp
    };
    match (spent > 0.0, figure.is_foe) {
        (false, _) => f32::MAX,
        (true, true) => figure.whole() - spent,
        (true, false) => lacking() - spent,
    }
}
