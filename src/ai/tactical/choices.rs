//! The tactician's choices laid open, for the planner to try out and for people to read.

use super::{Style, Tactician, places::Place, spending::Opening, survey::Survey};
use crate::{
    ai::{Act, Choice, Order, almanac::Gambit},
    battle::Battle,
    board::Hex,
    content::{PartyId, UnitId},
};

impl Survey<'_> {
    fn standing(&self, place: Place) -> Choice {
        Choice::new(self.me.id, place.stop.hex, Act::Stand)
    }

    fn opening(&self, opening: &Opening, gambit: Gambit) -> Choice {
        let act = match gambit {
            Gambit::Strike { strike, .. } => Act::Action { action: strike.action, aim: strike.aim },
            Gambit::Deed(deed) => Act::Deed(deed),
        };
        Choice::new(self.me.id, opening.stop.hex, act)
    }
}

impl Tactician {
    /// The next order unless that would end the turn, with who gives it.
    pub fn next_act(
        &mut self,
        battle: &Battle,
        party: PartyId,
        style: Style,
    ) -> Option<(UnitId, Order)> {
        let (team, mut order) = (battle.setup().party(party).team, Order::new());
        let actor = self.with_stakes(battle, team, style, |this, stakes| {
            this.act(battle, stakes, style, &mut order)
        });
        Some((actor?, order))
    }

    /// The best few things that `unit` could do now, each with its order.
    pub fn options(
        &mut self,
        battle: &Battle,
        unit: UnitId,
        style: Style,
        count: usize,
    ) -> Vec<(Choice, Order)> {
        let options = self.with_survey(battle, unit, style, |this, survey| {
            this.weigh_openings(survey);
            let with_order = |opening: &Opening| {
                let (gambit, mut order) = (survey.first_step(opening)?, Order::new());
                this.write_opening(survey, opening, gambit, &mut order);
                Some((survey.opening(opening, gambit), order))
            };
            this.openings.iter().filter_map(with_order).take(count).collect()
        });
        options.unwrap_or_default()
    }

    /// The best `count` places for `unit` to end its turn on, if the others stayed where they are.
    pub fn places(
        &mut self,
        battle: &Battle,
        unit: UnitId,
        style: Style,
        count: usize,
    ) -> Vec<Choice> {
        let places = self.with_survey(battle, unit, style, |this, survey| {
            this.weigh_places(survey);
            let mut places: Vec<_> = this.lists.places().collect();
            places.sort_by(|a, b| b.score().total_cmp(&a.score()));
            places.into_iter().take(count).map(|place| survey.standing(place)).collect()
        });
        places.unwrap_or_default()
    }

    /// Ends the turn with each unit on its best place, unless `fixed` gives it another.
    pub fn ending(
        &mut self,
        battle: &Battle,
        party: PartyId,
        style: Style,
        fixed: &[(UnitId, Hex)],
    ) -> Order {
        let (team, mut order) = (battle.setup().party(party).team, Order::new());
        self.with_stakes(battle, team, style, |this, stakes| {
            this.take_places(battle, stakes, style, fixed, &mut order)
        });
        order
    }
}
