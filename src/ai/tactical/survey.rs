//! One unit's view of the moment: who is near it, what it has left, and how it weighs things.

use smallvec::SmallVec;

use super::{
    Style, Tactician, Weights,
    figure::Figure,
    stakes::Stakes,
    style::{Liking, temper},
};
use crate::{
    ai::dreaded,
    battle::{Battle, SpeedOffer, Unit},
    board::{Hex, distance},
    content::{FumbleRule, StatusId, UnitId},
};

/// Of each camp.
const MOST_NEAR: usize = 12;
/// A turn that a runner or a blocker loses may decide the race, and so counts this many times.
pub const RACE_LOST: f32 = 3.0;

/// Somebody else, and how far off.
#[derive(Clone, Copy)]
pub struct Near<'a> {
    pub figure: &'a Figure,
    pub gap: u32,
}

impl std::ops::Deref for Near<'_> {
    type Target = Figure;

    fn deref(&self) -> &Figure {
        self.figure
    }
}

pub struct Survey<'a> {
    pub battle: &'a Battle,
    pub stakes: &'a Stakes,
    pub unit: &'a Unit,
    pub me: &'a Figure,
    pub weights: Weights,
    pub liking: Liking,
    pub is_stepwise: bool,
    /// Each nearest first. The allies are without the unit itself, and with those who are down.
    pub foes: SmallVec<[Near<'a>; MOST_NEAR]>,
    pub allies: SmallVec<[Near<'a>; MOST_NEAR]>,
    pub funds: u32,
    pub free_speed: u32,
    pub offer: Option<SpeedOffer>,
    /// How many dice it may store.
    pub storage: u32,
    /// The worth of a die that is stored, and of a die or timeslot that can only buy Speed.
    stored_worth: f32,
    loose_worth: f32,
    /// What a Fumble would take with the rest of its turn.
    pub at_stake: f32,
    /// Whoever has given it a status that makes others harder to hit.
    pub taunter: Option<UnitId>,
    dreaded: Option<Hex>,
    /// Ties are broken by where the foes are, so that neither side of a map is favoured.
    pub is_turned: bool,
}

/// Keeps `list` in order of distance, and within its size. Whoever decides the battle always stays.
fn enlist<'a>(list: &mut SmallVec<[Near<'a>; MOST_NEAR]>, new: Near<'a>) {
    if list.len() == MOST_NEAR {
        let is_minor = |near: &Near<'_>| !near.is_vital && near.blockade == 0.0;
        match list.iter().rposition(is_minor) {
            Some(last) if list[last].gap > new.gap || !is_minor(&new) => _ = list.remove(last),
            _ => return,
        }
    }
    list.push(new);
    let mut place = list.len() - 1;
    let list = list.as_mut_slice();
    while place > 0 && list[place - 1].gap > new.gap {
        list.swap(place - 1, place);
        place -= 1;
    }
}

impl Tactician {
    pub(super) fn survey<'a>(
        &mut self,
        battle: &'a Battle,
        stakes: &'a Stakes,
        me: &'a Figure,
        style: Style,
    ) -> Survey<'a> {
        let unit = battle.unit(me.id);
        let mut weights = style.bend(*self.book.of(battle, unit));
        let liking = temper(&mut weights, battle, unit);
        let calm = 1.0 / (1.0 + weights.impatience * stakes.impatience * stakes.impatience);
        let calm_under_fire = calm / (1.0 + weights.attrition * stakes.outshot(me));
        weights.caution *= calm_under_fire;
        weights.rashness *= calm_under_fire;
        let (mut foes, mut allies) = (SmallVec::new(), SmallVec::new());
        for figure in stakes.figures.iter().filter(|figure| figure.id != me.id) {
            let near = Near { figure, gap: distance(me.hex, figure.hex) };
            enlist(if figure.is_foe { &mut foes } else { &mut allies }, near);
        }
        let towards = stakes.camps[1].hexes - me.hex * stakes.camps[1].count as i32;
        let offer = battle.speed_offer(unit);
        let die = me.turn / me.funds;
        let bought = offer.map_or(0.0, |offer| offer.hexes as f32 / offer.price as f32);
        let loose_worth = bought.min(1.0) * weights.loose_die * die + bought * me.per_hex;
        let is_taunt = |status: StatusId| battle.content()[status].situation_against_others != 0;
        let ends_turn = battle.rules().fumble == FumbleRule::EndTurn;
        let run = RACE_LOST * me.per_hex * battle.stride(unit) as f32;
        self.walks.forget();
        Survey {
            battle,
            stakes,
            unit,
            me,
            liking: Liking { distance: liking.distance * calm, post: liking.post * calm },
            is_stepwise: style.is_stepwise,
            foes,
            allies,
            funds: battle.funds(unit),
            free_speed: battle.speed_left(unit),
            offer,
            storage: battle.storage(unit),
            stored_worth: (weights.thrift * calm * die).max(loose_worth),
            loose_worth,
            at_stake: if ends_turn { run + weights.fumbling * me.turn } else { 0.0 },
            taunter: unit.statuses.iter().filter(|it| is_taunt(it.status)).find_map(|it| it.giver),
            dreaded: dreaded(battle, unit),
            is_turned: (towards.x, towards.y) < (0, 0),
            weights,
        }
    }
}

impl<'a> Survey<'a> {
    /// The dice or timeslots that `speed` takes.
    #[inline]
    pub fn price_of(&self, speed: u32) -> u32 {
        match (speed.saturating_sub(self.free_speed), self.offer) {
            (lacking @ 1.., Some(offer)) => lacking.div_ceil(offer.hexes) * offer.price,
            _ => 0,
        }
    }

    /// The most Speed that leaves `price` to pay with.
    pub fn stride_keeping(&self, price: u32) -> u32 {
        let spare = self.funds.saturating_sub(price);
        self.free_speed + self.offer.map_or(0, |offer| spare / offer.price * offer.hexes)
    }

    /// The worth of having `funds` left over.
    #[inline]
    pub fn worth_of_keeping(&self, funds: u32) -> f32 {
        let stored = funds.min(self.storage);
        stored as f32 * self.stored_worth + (funds - stored) as f32 * self.loose_worth
    }

    /// What a die is worth at the least, whatever else is done.
    pub fn least_yield(&self) -> f32 {
        if self.funds > self.storage { self.loose_worth } else { self.stored_worth }
    }

    /// A frightened enemy comes no nearer to whoever it dreads.
    #[inline]
    pub fn dares(&self, hex: Hex) -> bool {
        self.dreaded.is_none_or(|foe| distance(hex, foe) >= distance(self.me.hex, foe))
    }

    pub fn itself(&self) -> Near<'a> {
        Near { figure: self.me, gap: 0 }
    }

    /// Everybody near, without the unit itself.
    pub fn others(&self) -> impl Iterator<Item = Near<'a>> + Clone {
        self.foes.iter().chain(&self.allies).copied()
    }
}
