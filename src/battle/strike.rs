//! Aiming an action: its targets, its area, its modifiers and the reading of its roll. The
//! resolver, the forecast and the AI all ask here.

use smallvec::SmallVec;

use super::{Aim, Battle, Blow, Hit, Refusal, Source, Unit, stats::Sum};
use crate::{
    board::{Direction, Hex, TerrainId, away_from, distance, in_cone, in_line},
    content::{Action, ActionId, Area, CritRule, Fraction, Rules, Targets, Terrain, UnitId},
    dice::{Grade, Reading, Trial},
};

/// An action as it would be used from `from`, which need not be where its user stands now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strike {
    pub user: UnitId,
    pub from: Hex,
    pub action: ActionId,
    pub aim: Aim,
}

impl Strike {
    /// Where `unit` stands when the strike is made.
    pub fn hex_of(self, unit: &Unit) -> Hex {
        if unit.id == self.user { self.from } else { unit.hex }
    }
}

impl Hit {
    pub fn read(reading: Reading, action: &Action) -> Self {
        let table = &action.hit_table;
        let grade = reading.grade();
        let rows = match grade {
            Grade::Fumble | Grade::Miss => 0,
            Grade::Success => table.iter().take_while(|row| reading.reaches(row.number)).count(),
            Grade::Crit => table.len(),
        };
        Self { grade, rows }
    }

    /// The rule that this hit's damage follows.
    pub fn crit_rule(self, rules: &Rules) -> CritRule {
        if self.grade == Grade::Crit { rules.crit } else { CritRule::Plain }
    }
}

impl Blow {
    /// Settles `scaled`, the sum of each roll times its factor.
    pub fn settle(scaled: Fraction, defense: i32, crit: CritRule, rules: &Rules) -> Self {
        let pierces = matches!(crit, CritRule::IgnoreDefense | CritRule::Maximum);
        Self {
            rounded: scaled.of(1, rules.damage_rounding),
            doubled: crit == CritRule::Double,
            defense: if pierces { 0 } else { defense.max(0).unsigned_abs() },
        }
    }
}

impl Battle {
    fn action_of(&self, strike: Strike) -> &Action {
        &self.content()[strike.action]
    }

    /// In hexes.
    pub fn range(&self, action: ActionId) -> u32 {
        self.rules().hexes(self.content()[action].range)
    }

    /// The hex aimed at, or the user's own for a Line or a Cone.
    pub fn origin(&self, strike: Strike) -> Hex {
        match strike.aim {
            Aim::Unit(target) => strike.hex_of(self.unit(target)),
            Aim::Hex(hex) => hex,
            Aim::Direction(_) => strike.from,
        }
    }

    pub fn check_aim(&self, strike: Strike) -> Result<(), Refusal> {
        self.check_target(strike)?;
        let origin = self.origin(strike);
        if distance(strike.from, origin) > self.range(strike.action) {
            Err(Refusal::OutOfRange)
        } else if !self.board.sees(strike.from, origin) {
            Err(Refusal::OutOfSight)
        } else {
            Ok(())
        }
    }

    /// Whether the aim is of the kind that the action takes, wherever the user stands.
    pub fn check_target(&self, strike: Strike) -> Result<(), Refusal> {
        let (user, action) = (self.unit(strike.user), self.action_of(strike));
        let fits = match (strike.aim, action.targets) {
            (aim, _) if action.is_directed() => matches!(aim, Aim::Direction(_)),
            (Aim::Hex(hex), Targets::Hex) => self.board.terrain(hex).is_some(),
            (Aim::Unit(id), Targets::Own) => id == user.id,
            (Aim::Unit(id), Targets::Ally) => (self.units.get(id.index()))
                .is_some_and(|ally| ally.is_on_board() && self.are_allies(user, ally)),
            (Aim::Unit(id), Targets::Foe) => {
                self.units.get(id.index()).is_some_and(|foe| self.is_known_foe(user, foe))
            }
            _ => false,
        };
        if fits { Ok(()) } else { Err(Refusal::WrongTarget) }
    }

    /// Whether `hex` lies in the strike's shape, seen or not.
    pub fn in_shape(&self, strike: Strike, hex: Hex) -> bool {
        let origin = self.origin(strike);
        match (self.action_of(strike).area, strike.aim) {
            (Some(Area::Burst(metres)), _) => distance(origin, hex) <= self.rules().hexes(metres),
            (Some(Area::Line), Aim::Direction(way)) => {
                in_line(origin, way, self.range(strike.action), hex)
            }
            (Some(Area::Cone), Aim::Direction(way)) => {
                in_cone(origin, way, self.range(strike.action), hex)
            }
            _ => hex == origin,
        }
    }

    pub fn covers(&self, strike: Strike, hex: Hex) -> bool {
        self.in_shape(strike, hex) && self.board.sees(self.origin(strike), hex)
    }

    /// The aim that puts `action`, used from `from`, on `target`: for a Line or a Cone, the
    /// direction that points most nearly at it.
    pub fn aim_at(&self, action: ActionId, from: Hex, target: &Unit) -> Aim {
        let action = &self.content()[action];
        if action.is_directed() {
            Aim::Direction(away_from(from, target.hex).unwrap_or(Direction::East))
        } else if action.targets == Targets::Hex {
            Aim::Hex(target.hex)
        } else {
            Aim::Unit(target.id)
        }
    }

    /// Whether `target` is near enough, and lined up, for `action` used from `from`.
    pub fn in_range(&self, action: ActionId, from: Hex, target: Hex) -> bool {
        let range = self.range(action);
        match self.content()[action].area {
            Some(Area::Line) => Direction::ALL.iter().any(|&way| in_line(from, way, range, target)),
            _ => distance(from, target) <= range,
        }
    }

    pub fn covered_hexes(&self, strike: Strike) -> impl Iterator<Item = Hex> {
        let radius = match self.action_of(strike).area {
            None => 0,
            Some(Area::Burst(metres)) => self.rules().hexes(metres),
            Some(Area::Line | Area::Cone) => self.range(strike.action),
        };
        self.board.within(self.origin(strike), radius).filter(move |&hex| self.covers(strike, hex))
    }

    /// The units that the strike acts on. The unconscious are touched only to help them.
    pub fn touched(&self, strike: Strike) -> SmallVec<[UnitId; 8]> {
        let mut touched = self.touched_directly(strike);
        let live = self.conducted_hexes(strike);
        let is_shocked = |unit: &&Unit| unit.is_up() && live.contains(&strike.hex_of(unit));
        for unit in self.units.iter().filter(|_| !live.is_empty()).filter(is_shocked) {
            if !touched.contains(&unit.id) {
                touched.push(unit.id);
            }
        }
        touched
    }

    /// The terrain that carries the strike on, as shallows do Voltik, where improvising is on.
    pub fn conducted_hexes(&self, strike: Strike) -> Vec<Hex> {
        let action = self.action_of(strike);
        let flux = action.flux().filter(|_| self.rules().improvise && !action.is_friendly());
        let conducts =
            |terrain: &Terrain| flux.is_some_and(|flux| terrain.conducts.contains(&flux));
        if !self.content().terrain.iter().any(conducts) {
            return Vec::new();
        }
        let struck =
            self.covered_hexes(strike).filter(|&hex| self.terrain_at(hex).is_some_and(conducts));
        self.board.flood(struck, |terrain| conducts(&self.content()[terrain]))
    }

    fn touched_directly(&self, strike: Strike) -> SmallVec<[UnitId; 8]> {
        let (user, action) = (self.unit(strike.user), self.action_of(strike));
        if let (Aim::Unit(target), None) = (strike.aim, action.area) {
            return SmallVec::from_slice(&[target]);
        }
        let is_touched = |unit: &&Unit| {
            unit.is_on_board()
                && self.covers(strike, strike.hex_of(unit))
                && if action.is_friendly() {
                    self.are_allies(user, unit)
                } else {
                    unit.hp > 0 || action.heals()
                }
        };
        self.units.iter().filter(is_touched).map(|unit| unit.id).collect()
    }

    pub fn hit_trial(&self, strike: Strike) -> Trial {
        self.hit_trial_with(self.unit(strike.user), strike.action, &self.situation(strike))
    }

    pub fn hit_trial_with(&self, user: &Unit, action: ActionId, situation: &Sum) -> Trial {
        let action = &self.content()[action];
        Trial {
            system: self.rules().dice,
            rating: self.rating(user, action.attribute),
            situation: situation.total(),
            difficulty: action.hit_table[0].number,
        }
    }

    /// The Situation of the hit roll, with every source.
    pub fn situation(&self, strike: Strike) -> Sum {
        let shelter = self
            .board
            .cover(strike.from, self.origin(strike))
            .and_then(|hex| self.board.terrain(hex));
        let is_against_others = |giver: Option<UnitId>| {
            !giver.is_some_and(|giver| self.touched(strike).contains(&giver))
        };
        self.situation_given(self.unit(strike.user), strike.action, shelter, is_against_others)
    }

    /// The same from what the board comes to: what shelters the target, and whether the action
    /// misses out the giver of a status.
    pub fn situation_given(
        &self,
        user: &Unit,
        action: ActionId,
        shelter: Option<TerrainId>,
        is_against_others: impl Fn(Option<UnitId>) -> bool,
    ) -> Sum {
        let action = &self.content()[action];
        let mut situation =
            self.own_situation(user, |giver| !action.is_friendly() && is_against_others(giver));
        if let Some(terrain) = shelter.filter(|_| action.area.is_none() && !action.is_friendly()) {
            situation.add(Source::Cover(terrain), -self.rules().cover);
        }
        self.settled_situation(situation)
    }
}
