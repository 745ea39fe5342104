//! Scoring a unit's best offers by all that the rest of its turn could add, and by the danger.

use smallvec::SmallVec;

use super::{
    Act, Choice, Tactician,
    grid::Sight,
    offers::{Kind, NEGLIGIBLE, Offer},
    survey::Survey,
    tables::Shape,
    walks::Stop,
};
use crate::{board::distance, content::FluxPool};

/// How many offers are followed through to the end of the turn.
const MOST_FOLLOWED: usize = 5;
/// What a later action counts for, so that of two orders the better action comes first.
const LATER: f32 = 0.97;
const MOST_USES: usize = 6;
/// A hero saves dice that could be stored, before using an attack this much weaker than their best.
const FEEBLE: f32 = 0.45;

/// An offer as it stands from one stop.
#[derive(Clone, Copy)]
struct Use {
    offer: usize,
    gain: f32,
    /// Its target's number and its table.
    on: Option<(usize, usize)>,
}

impl Tactician {
    /// Adds the unit's ways to act now to `self.choices`.
    pub(super) fn weigh_attacks(&mut self, survey: &Survey<'_>) {
        self.gather_offers(survey);
        let yields =
            |offer: &Offer| offer.gain / (offer.weapon.price + survey.price_of(offer.stop)) as f32;
        self.offers.sort_by(|a, b| yields(b).total_cmp(&yields(a)));
        let (first, to_beat) = (self.choices.len(), self.offers.first().map_or(0.0, yields));
        // The offer that gains most is followed too, as it may be the only use for a turn's price.
        let richest = (MOST_FOLLOWED..self.offers.len())
            .max_by(|&a, &b| self.offers[a].gain.total_cmp(&self.offers[b].gain));
        for index in (0..self.offers.len().min(MOST_FOLLOWED)).chain(richest) {
            let Offer { weapon, aim, stop, gain, .. } = self.offers[index];
            if !self.is_worth_storing_for(survey, self.offers[index]) {
                let (later, reserved) = self.follow_through(survey, index);
                self.choices.push(Choice::new(
                    survey.me.unit.id,
                    stop,
                    Act::Action { action: weapon.action, aim, reserved },
                    gain + LATER * later,
                ));
            }
        }
        if let Some((stop, deed, gain)) = self.best_deed(survey, to_beat) {
            // It yields more for each die than any action, so it comes before them all.
            let rest = self.choices[first..].iter().map(|choice| choice.gain).fold(0.0, f32::max);
            let share_left =
                1.0 - (deed.dice.total() + survey.price_of(stop)) as f32 / survey.funds as f32;
            self.choices.push(Choice::new(
                survey.me.unit.id,
                stop,
                Act::Deed(deed),
                (gain + rest * share_left).max(rest + NEGLIGIBLE),
            ));
        }
        self.add_risks(survey, first);
    }

    fn is_worth_storing_for(
        &self,
        survey: &Survey<'_>,
        Offer { weapon, gain, stop, .. }: Offer,
    ) -> bool {
        let (kit, price) = (&self.tables.kits[survey.me.kit], weapon.price + survey.price_of(stop));
        let is_feeble = gain < FEEBLE * survey.style.thrift * kit.best_yield * price as f32;
        is_feeble
            && kit.weapons.len() > 1
            && survey.battle.quiet_rounds() < 2
            && survey.funds - price < survey.dice_to_save()
    }

    /// What the rest of the turn could gain after the offer `first`, from the same stop, and the
    /// typed dice that this would need.
    fn follow_through(&mut self, survey: &Survey<'_>, first: usize) -> (f32, FluxPool) {
        let Offer { weapon, stop, .. } = self.offers[first];
        let mut funds = survey.funds - survey.price_of(stop) - weapon.price;
        if funds < self.tables.kits[survey.me.kit].cheapest {
            return (0.0, FluxPool::EMPTY);
        }
        let mut uses: SmallVec<[Use; 12]> =
            (0..self.offers.len()).filter_map(|offer| self.use_from(survey, offer, stop)).collect();
        let mut wounded = SmallVec::<[(usize, f32, f32); 4]>::new();
        let (mut gained, mut reserved, flux) =
            (0.0, FluxPool::EMPTY, survey.me.unit.flux - weapon.typed);
        let mut next = uses.iter().position(|one| one.offer == first);
        for _ in 0..MOST_USES {
            let Some(used) = next.map(|index| uses[index]) else { break };
            let weapon = self.offers[used.offer].weapon;
            self.wear_down(survey, used, &mut uses, &mut wounded);
            if !weapon.repeats {
                uses.retain(|other| self.offers[other.offer].weapon.action != weapon.action);
            }
            let is_affordable = |&index: &usize| {
                let weapon = &self.offers[uses[index].offer].weapon;
                weapon.price <= funds
                    && (weapon.typed.is_empty() || flux.holds(reserved + weapon.typed))
            };
            let yields = |&index: &usize| {
                uses[index].gain / self.offers[uses[index].offer].weapon.price as f32
            };
            next = (0..uses.len())
                .filter(is_affordable)
                .min_by(|a, b| yields(b).total_cmp(&yields(a)));
            if let Some(one) = next.map(|index| uses[index]) {
                let weapon = &self.offers[one.offer].weapon;
                (gained, funds, reserved) =
                    (gained + one.gain.max(0.0), funds - weapon.price, reserved + weapon.typed);
            }
        }
        (gained, reserved)
    }

    /// Prices again the uses on the target of `used`. `wounded` has each target's expected HP, and
    /// its chance to be standing.
    fn wear_down(
        &self,
        survey: &Survey<'_>,
        used: Use,
        uses: &mut [Use],
        wounded: &mut SmallVec<[(usize, f32, f32); 4]>,
    ) {
        let Some((target, table)) = used.on else { return };
        let other = survey.near.get(target).unwrap_or(&survey.me);
        let index = wounded.iter().position(|entry| entry.0 == target).unwrap_or_else(|| {
            wounded.push((target, other.unit.hp as f32, 1.0));
            wounded.len() - 1
        });
        let (table, (_, hp, standing)) = (&self.tables.tables[table], &mut wounded[index]);
        let [dealt, knockout] = table.wound(*hp);
        *hp = ((*hp - dealt) / (1.0 - knockout).max(0.01)).max(1.0) + table.healing;
        *standing *= if other.unit.hp == 0 { 0.3 } else { 1.0 - knockout };
        // If it falls, the dice will find another use, though a poorer one.
        let spared = 0.5 * (1.0 - *standing) * self.tables.kits[survey.me.kit].best_yield;
        for one in uses {
            if let Some((_, table)) = one.on.filter(|on| on.0 == target) {
                one.gain = *standing * survey.gain(&self.tables.tables[table], other, *hp).0
                    + spared * self.offers[one.offer].weapon.price as f32;
            }
        }
    }

    fn use_from(&mut self, survey: &Survey<'_>, index: usize, stop: Stop) -> Option<Use> {
        let offer = &self.offers[index];
        let is_own_stop = offer.stop.hex == stop.hex;
        let mut sight = |mark, least| {
            let is_in_range = (least..=offer.weapon.range).contains(&distance(stop.hex, mark));
            is_in_range
                .then(|| self.sights.of(&self.grid, survey.battle, stop.hex, mark))
                .filter(|&sight| sight != Sight::Blocked)
        };
        let plain = Use { offer: index, gain: offer.gain, on: None };
        match (offer.kind, offer.weapon.shape) {
            (Kind::Single(target, tables), _) => {
                let other = survey.near.get(target);
                let table = tables[usize::from(
                    sight(other.map_or(stop.hex, |other| other.hex), 0)? == Sight::Covered,
                )];
                let other = other.unwrap_or(&survey.me);
                let gain = if is_own_stop {
                    offer.gain
                } else {
                    survey.gain(&self.tables.tables[table], other, other.unit.hp as f32).0
                };
                Some(Use { gain, on: Some((target, table)), ..plain })
            }
            _ if is_own_stop => Some(plain),
            (Kind::Centred(centre), Shape::Burst(radius)) => {
                sight(centre, radius + 1).map(|_| plain)
            }
            _ => None,
        }
    }

    /// A choice's risk is how much more danger it leaves the unit in than falling back at once.
    fn add_risks(&mut self, survey: &Survey<'_>, first: usize) {
        let retreat =
            |stop: Stop| survey.free_speed.saturating_sub(stop.speed.into()).min(100) as u8;
        let mut spots: SmallVec<[_; 8]> = self.choices[first..]
            .iter()
            .map(|choice| (choice.stop.hex, retreat(choice.stop)))
            .collect();
        if spots.iter().all(|spot| spot.0 == survey.me.hex) {
            return;
        }
        spots.push((survey.me.hex, retreat(Stop::default())));
        let mut risks = SmallVec::<[f32; 8]>::from_elem(0.0, spots.len());
        self.add_danger(survey, spots.iter().copied(), &mut risks);
        let here = risks[spots.len() - 1] + 3.0 * survey.straying(survey.me.hex);
        for (choice, danger) in
            self.choices[first..].iter_mut().zip(risks).filter(|(choice, _)| choice.stop.speed > 0)
        {
            let walk = survey.style.haste * f32::from(choice.stop.speed)
                + survey.style.thrift * survey.price_of(choice.stop) as f32;
            // The walk, and any hazard on it, never outweigh the only way to get at a foe.
            let toll = (walk + survey.footing(&self.grid, choice.stop)).min(
                if survey.battle.quiet_rounds() > 2 || choice.stop.hazards == 0 {
                    0.9 * choice.gain
                } else {
                    f32::MAX
                },
            );
            choice.risk = (danger + 3.0 * survey.straying(choice.stop.hex) - here).max(0.0) + toll;
        }
    }
}
