//! Everywhere that a unit can go this turn, and by which path.

use smallvec::SmallVec;

use super::{
    Battle, Unit,
    detours::{Detour, Detours, Perils},
    movement::SpeedOffer,
};
use crate::board::{Field, Hex, Path, distance};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Route {
    pub speed: u32,
    /// How many harmful hexes it enters.
    pub hazards: u32,
    /// The dice or timeslots that must be given up first.
    pub price: u32,
    /// What it risks from hazards and from foes' answers, for ranking. Only a wary reach counts it.
    pub harm: u32,
}

#[derive(Clone, Debug)]
pub struct Reach {
    /// Paths that enter no hazard.
    safe: Field,
    /// Any paths, if a hazard is near enough to matter.
    daring: Option<Field>,
    /// In a wary reach, if anything near can do harm. They take the place of the fields' paths.
    detours: Option<Detours>,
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
        Reach {
            safe,
            daring: met_hazard.then(|| explore(true).0),
            detours: None,
            allies,
            free,
            offer,
        }
    }

    /// As [`Self::reach_with`], for a person's orders: each route is the safest that can be paid for.
    pub fn wary_reach(&self, unit: &Unit, free: u32, funds: u32) -> Reach {
        let reach = self.reach_with(unit, free, funds);
        let budget = free + self.buyable_speed(unit, funds);
        let perils = Perils::of(self, unit, budget);
        let cost = |hex| reach.widest().weight(hex).and(self.entry_cost(unit, hex));
        let is_perilous = reach.daring.is_some() || perils.is_watched();
        Reach { detours: is_perilous.then(|| Detours::find(&perils, budget, cost)), ..reach }
    }
}

impl Reach {
    fn widest(&self) -> &Field {
        self.daring.as_ref().unwrap_or(&self.safe)
    }

    /// Every hex that the unit can stop on, its own first, with the way there.
    pub fn stops(&self) -> impl Iterator<Item = (Hex, Route)> {
        self.stops_for(u32::MAX)
    }

    /// The same, giving up at most `spare` dice or timeslots.
    pub fn stops_for(&self, spare: u32) -> impl Iterator<Item = (Hex, Route)> {
        self.widest().hexes().filter_map(move |hex| Some((hex, self.route_for(hex, spare)?)))
    }

    /// Every hex that the unit can get to or through, with the least that must be given up for it.
    pub fn prices(&self) -> impl Iterator<Item = (Hex, u32)> {
        let field = self.widest();
        field.hexes().filter_map(|hex| Some((hex, self.priced(field.weight(hex)?).price)))
    }

    pub fn route(&self, to: Hex) -> Option<Route> {
        self.route_for(to, u32::MAX)
    }

    pub fn path(&self, to: Hex) -> Option<Path> {
        self.path_for(to, u32::MAX)
    }

    /// The way that gives up at most `spare` dice or timeslots.
    pub fn route_for(&self, to: Hex, spare: u32) -> Option<Route> {
        match &self.detours {
            Some(detours) => self.safest(detours, to, spare).map(|(_, route)| route),
            None => self.best(to).map(|(_, route)| route).filter(|route| route.price <= spare),
        }
    }

    pub fn path_for(&self, to: Hex, spare: u32) -> Option<Path> {
        match &self.detours {
            Some(detours) => Some(detours.path(to, self.safest(detours, to, spare)?.0)),
            None => self.best(to).filter(|(_, route)| route.price <= spare)?.0.path_to(to),
        }
    }

    fn safest<'a>(&self, detours: &'a Detours, to: Hex, spare: u32) -> Option<(&'a Detour, Route)> {
        let ways = detours.to(to).iter().filter(|_| !self.allies.contains(&to));
        let route = |&Detour { speed, hazards, harm, .. }: &Detour| Route {
            speed,
            hazards,
            price: self.price_of(speed),
            harm,
        };
        ways.map(|way| (way, route(way))).rfind(|(_, route)| route.price <= spare)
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
        Route { speed, hazards, price: self.price_of(speed), harm: 0 }
    }

    fn price_of(&self, speed: u32) -> u32 {
        let lacking = speed.saturating_sub(self.free);
        self.offer.map_or(0, |offer| lacking.div_ceil(offer.hexes) * offer.price)
    }
}
