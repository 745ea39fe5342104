//! Everywhere that a unit can go this turn, and by which path.

use smallvec::SmallVec;

use super::{Battle, Unit, movement::SpeedOffer};
use crate::board::{Field, Hex, Path, distance};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Route {
    pub speed: u32,
    /// How many harmful hexes it enters.
    pub hazards: u32,
    /// The dice or timeslots that must be given up first.
    pub price: u32,
}

#[derive(Clone, Debug)]
pub struct Reach {
    /// Paths that enter no hazard.
    safe: Field,
    /// Any paths, if a hazard is near enough to matter.
    daring: Option<Field>,
    allies: SmallVec<[Hex; 8]>,
    free: u32,
    offer: Option<SpeedOffer>,
}

impl Battle {
    /// Where `unit` can go with the Speed that it has left or could buy.
    pub fn reach(&self, unit: &Unit) -> Reach {
        self.reach_with(unit, self.speed_left(unit), self.funds(unit))
    }

    /// Where `unit` could go with `free` Speed, and `funds` to buy more.
    pub fn reach_with(&self, unit: &Unit, free: u32, funds: u32) -> Reach {
        let offer = self.speed_offer(unit);
        let budget = free + self.buyable_speed(unit, funds);
        let (mut allies, mut foes) = (SmallVec::new(), SmallVec::<[Hex; 8]>::new());
        for other in self.units.iter().filter(|other| other.is_up() && other.id != unit.id) {
            if distance(unit.hex, other.hex) <= budget {
                if self.are_allies(unit, other) { &mut allies } else { &mut foes }.push(other.hex);
            }
        }
        let mut met_hazard = false;
        let mut explore = |daring: bool| {
            let enter = |hex| {
                let cost = self.entry_cost(unit, hex).filter(|_| !foes.contains(&hex))?;
                let hazard = self.harms(unit, hex);
                met_hazard |= hazard;
                // Among paths that cost the same, the one over fewer hazards wins.
                (daring || !hazard).then(|| cost * Field::STEP + u32::from(hazard))
            };
            (Field::explore(&self.board, unit.hex, budget, enter, |_, _| true), met_hazard)
        };
        let (safe, met_hazard) = explore(false);
        Reach { safe, daring: met_hazard.then(|| explore(true).0), allies, free, offer }
    }
}

impl Reach {
    /// Every hex that the unit can stop on, its own first, with the way there.
    pub fn stops(&self) -> impl Iterator<Item = (Hex, Route)> {
        let reached = self.daring.as_ref().unwrap_or(&self.safe).hexes();
        reached.filter_map(|hex| Some((hex, self.route(hex)?)))
    }

    pub fn route(&self, to: Hex) -> Option<Route> {
        self.best(to).map(|(_, route)| route)
    }

    pub fn path(&self, to: Hex) -> Option<Path> {
        self.best(to)?.0.path_to(to)
    }

    /// The safe way, unless only the daring one is free.
    fn best(&self, to: Hex) -> Option<(&Field, Route)> {
        if self.allies.contains(&to) {
            return None;
        }
        let fields = std::iter::once(&self.safe).chain(&self.daring);
        let routes = fields.filter_map(|field| Some((field, self.priced(field.weight(to)?))));
        routes.min_by_key(|(_, route)| route.price > 0)
    }

    fn priced(&self, weight: u32) -> Route {
        let (speed, hazards) = (weight / Field::STEP, weight % Field::STEP);
        let lacking = speed.saturating_sub(self.free);
        let price = self.offer.map_or(0, |offer| lacking.div_ceil(offer.hexes) * offer.price);
        Route { speed, hazards, price }
    }
}
