//! Turning what has been chosen into commands.

use super::{Tactician, answers::helpers, spending::Opening, survey::Survey, walks::Stop};
use crate::{
    ai::{
        Order,
        almanac::{Aimed, Gambit, Means, Ploy},
        dice::payment_from,
        payment,
    },
    battle::{Attempt, Command, Strike},
    content::{Cost, FluxPool},
};

/// The most dice that go into a deed only because they would be lost.
const MOST_SPARE: u32 = 3;

impl Survey<'_> {
    /// What `opening` does first, unless the engine would refuse that.
    pub fn first_step(&self, opening: &Opening) -> Option<Gambit> {
        let (battle, ploy) = (self.battle, &opening.offer.ploy);
        let is_rolled = matches!(ploy.means, Means::Deed { id, .. }
            if battle.content()[id].check != crate::content::Check::Routine && !ploy.is_fluxmancing);
        let can_spare = is_rolled && self.me.per_hex == 0.0 && !self.unit.flux.is_empty();
        let spare =
            if can_spare { opening.left.saturating_sub(self.storage).min(MOST_SPARE) } else { 0 };
        let gambit = self.gambit(ploy, opening.offer.mark, opening.stop.hex, spare);
        self.is_legal(ploy, gambit).then_some(gambit)
    }

    pub fn is_legal(&self, ploy: &Ploy, gambit: Gambit) -> bool {
        let battle = self.battle;
        match gambit {
            Gambit::Strike { strike, .. } => {
                let is_sure = !battle.is_aim_in_doubt(strike.action)
                    || battle.is_building(self.unit, strike.action);
                is_sure || battle.check_aim(strike).is_ok()
            }
            // The referee's whole answer is dear, and a blow on a foe is never futile.
            Gambit::Deed(deed)
                if ploy.wounds && ploy.aimed == Aimed::Foe && !self.unit.flux.is_empty() =>
            {
                battle
                    .check_possible(deed)
                    .and_then(|intent| battle.check_placed(deed, intent))
                    .is_ok()
            }
            Gambit::Deed(deed) => battle.quote(deed, &[]).is_ok(),
        }
    }
}

impl Tactician {
    /// Adds the commands that take the unit to `stop` without touching the dice `promised`, and with
    /// those `reserved` last. Returns the dice that the walk takes.
    pub(super) fn write_walk(
        &self,
        survey: &Survey<'_>,
        stop: Stop,
        [promised, reserved]: [FluxPool; 2],
        order: &mut Order,
    ) -> FluxPool {
        let (unit, price) = (survey.unit, survey.price_of(stop.speed));
        let mut sold = FluxPool::EMPTY;
        if price > 0 {
            let cost = Cost { typed: FluxPool::EMPTY, any: price };
            sold = payment_from(survey.battle, unit, unit.flux - promised, cost, reserved);
            // A hero gives up all the dice at once, and an enemy pays timeslots one by one.
            let purchases = if sold.is_empty() { price as usize } else { 1 };
            order.extend(std::iter::repeat_n(
                Command::BuySpeed { unit: unit.id, dice: sold },
                purchases,
            ));
        }
        if stop.speed > 0 {
            order.push(Command::Move { unit: unit.id, path: self.walks.path_to(stop) });
        }
        sold
    }

    pub(super) fn write_opening(
        &self,
        survey: &Survey<'_>,
        opening: &Opening,
        gambit: Gambit,
        order: &mut Order,
    ) {
        let (battle, unit) = (survey.battle, survey.unit);
        let (dice, command) = match gambit {
            Gambit::Strike { strike: Strike { action, aim, .. }, extra } => {
                let cost = battle.price(unit, action).0;
                let dice = payment(
                    battle,
                    unit,
                    Cost { any: cost.any + u32::from(extra), ..cost },
                    opening.reserved,
                );
                match battle.is_building(unit, action) {
                    true => (dice, Command::Build { unit: unit.id, action, dice }),
                    false => (dice, Command::Act { unit: unit.id, action, aim, dice }),
                }
            }
            Gambit::Deed(deed) => {
                let helpers = helpers(survey, &Attempt::new(deed, Vec::new()), opening.offer.gain);
                (deed.dice, Command::Improvise { deed, helpers, words: String::new() })
            }
        };
        let sold = self.write_walk(survey, opening.stop, [dice, opening.reserved], order);
        order.push(command);
        let (Gambit::Strike { strike, .. }, mut flux) = (gambit, unit.flux - dice - sold) else {
            return;
        };
        let mut reserved = opening.reserved;
        for action in opening.sequel.into_iter().flatten() {
            let cost = battle.price(unit, action).0;
            reserved = reserved - cost.typed;
            let dice = payment_from(battle, unit, flux, cost, reserved);
            flux = flux - dice;
            order.push(Command::Act { unit: unit.id, action, aim: strike.aim, dice });
        }
    }
}
