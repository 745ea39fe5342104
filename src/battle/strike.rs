//! Aiming an action: its targets, its area, its modifiers and the reading of its roll. The
//! resolver, the forecast and the AI all ask here.

use smallvec::SmallVec;

use super::{Aim, Audience, Battle, Blow, Hit, Refusal, Source, Unit, stats::Sum};
use crate::{
    board::{Direction, Hex, TerrainId, away_from, distance, in_cone, in_line},
    content::{Action, ActionId, Area, Chain, CritRule, Rules, Side, Targets, Terrain, UnitId},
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

    /// What an automatic action comes to.
    pub fn certain(action: &Action) -> Self {
        Self { grade: Grade::Success, rows: action.hit_table.len() }
    }

    /// The rule that this hit's damage follows.
    pub fn crit_rule(self, rules: &Rules) -> CritRule {
        if self.grade == Grade::Crit { rules.crit } else { CritRule::Plain }
    }
}

impl Blow {
    /// Settles `rounded`, the sum of each roll times its factor.
    pub fn settle(rounded: u32, defense: i32, shield: u32, crit: CritRule) -> Self {
        let pierces = matches!(crit, CritRule::IgnoreDefense | CritRule::Maximum);
        let unshielded = Self {
            rounded,
            doubled: crit == CritRule::Double,
            defense: if pierces { 0 } else { defense.max(0).unsigned_abs() },
            shielded: 0,
        };
        Self { shielded: unshielded.amount().min(shield), ..unshielded }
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

    /// Whether [`Self::check_aim`] asks more of `action` than a target in range and a clear line.
    pub fn is_aim_in_doubt(&self, action: ActionId) -> bool {
        self.rules().fog || self.content()[action].moves.is_some()
    }

    pub fn check_aim(&self, strike: Strike) -> Result<(), Refusal> {
        self.check_target(strike)?;
        let origin = self.origin(strike);
        if distance(strike.from, origin) > self.range(strike.action) {
            Err(Refusal::OutOfRange)
        } else if !self.can_sight(self.unit(strike.user), strike.from, origin) {
            Err(Refusal::OutOfSight)
        } else if self.action_of(strike).moves.is_some() {
            self.approach(strike).map(drop)
        } else {
            Ok(())
        }
    }

    /// Whether `unit`, from `from`, has a line to `hex`, and no fog hides that from its team.
    pub fn can_sight(&self, unit: &Unit, from: Hex, hex: Hex) -> bool {
        self.board.sees(from, hex) && self.is_in_view(Audience::Team(self.team(unit)), hex)
    }

    /// Whether the aim is of the kind that the action takes, wherever the user stands.
    pub fn check_target(&self, strike: Strike) -> Result<(), Refusal> {
        let (user, action) = (self.unit(strike.user), self.action_of(strike));
        let fits = match (strike.aim, action.targets) {
            (aim, _) if action.is_directed() => matches!(aim, Aim::Direction(_)),
            (Aim::Hex(hex), Targets::Hex) => self.board.terrain(hex).is_some(),
            (Aim::Hex(hex), Targets::Foe) => {
                let known = self.board_known_to(self.team(user)).terrain(hex);
                known.is_some_and(|terrain| self.content()[terrain].breakable.is_some())
                    && action.is_attack()
                    && action.moves.is_none()
            }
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

    /// `action` as `user` would use it on `target` from where they stand, if it came to that.
    pub fn supposed_strike(&self, user: &Unit, action: ActionId, target: &Unit) -> Strike {
        let written = &self.content()[action];
        let is_on_self = written.targets == Targets::Own && !written.is_directed();
        let aim = self.aim_at(action, user.hex, if is_on_self { user } else { target });
        Strike { user: user.id, from: user.hex, action, aim }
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
        if let Some(chain) = self.action_of(strike).chain {
            self.add_jumps(strike, chain, &mut touched);
        }
        let live = self.conducted_hexes(strike);
        let is_shocked = |unit: &&Unit| {
            let hex = strike.hex_of(unit);
            unit.is_up() && live.contains(&hex) && self.underfoot(unit, hex).is_some()
        };
        for unit in self.units.iter().filter(|_| !live.is_empty()).filter(is_shocked) {
            if !touched.contains(&unit.id) {
                touched.push(unit.id);
            }
        }
        touched
    }

    /// Each jump goes to the nearest known foe that the last target can see.
    fn add_jumps(&self, strike: Strike, chain: Chain, touched: &mut SmallVec<[UnitId; 8]>) {
        let (user, mut at) = (self.unit(strike.user), self.origin(strike));
        for _ in 0..chain.times {
            let is_next = |foe: &&Unit| {
                distance(at, foe.hex) <= self.rules().hexes(chain.jump)
                    && !touched.contains(&foe.id)
                    && self.is_known_foe(user, foe)
                    && self.board.sees(at, foe.hex)
            };
            let nearest = self.units.iter().filter(is_next).min_by_key(|foe| distance(at, foe.hex));
            let Some(foe) = nearest else { return };
            touched.push(foe.id);
            at = foe.hex;
        }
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
        let action = self.action_of(strike);
        match (strike.aim, action.area, action.targets) {
            (Aim::Unit(target), None, _) => return SmallVec::from_slice(&[target]),
            // It is aimed at a prop.
            (Aim::Hex(_), None, Targets::Foe) => return SmallVec::new(),
            _ => {}
        }
        let is_touched = |unit: &&Unit| {
            unit.is_on_board()
                && self.covers(strike, strike.hex_of(unit))
                && self.would_touch(strike, unit)
        };
        self.units.iter().filter(is_touched).map(|unit| unit.id).collect()
    }

    /// Whether the strike acts on the likes of `unit`, if they stand where it lands.
    pub fn would_touch(&self, strike: Strike, unit: &Unit) -> bool {
        let (user, action) = (self.unit(strike.user), self.action_of(strike));
        let is_ally = self.are_allies(user, unit);
        match action.touches {
            _ if action.is_friendly() => is_ally,
            Some(Side::Foes) if is_ally => false,
            _ => unit.hp > 0 || action.heals(),
        }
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
        let (user, action, at) =
            (self.unit(strike.user), self.action_of(strike), self.origin(strike));
        let target = if let Aim::Unit(id) = strike.aim { Some(self.unit(id)) } else { None };
        let is_aloft = |hex| target.is_some_and(|it| hex == at && it.flies_over(&self.board, at));
        let shelter = self.board.cover(strike.from, at).filter(|&hex| !is_aloft(hex));
        let is_against_others = |giver: Option<UnitId>| {
            !giver.is_some_and(|giver| self.touched(strike).contains(&giver))
        };
        let shelter = shelter.and_then(|hex| self.board.terrain(hex));
        let mut situation = self.unsettled_situation(user, action, shelter, is_against_others);
        if action.area.is_none() && !action.is_friendly() {
            let height =
                |terrain: Option<TerrainId>| terrain.map_or(0, |id| self.content()[id].situation);
            let theirs = height(self.board.terrain(at).filter(|_| !is_aloft(at)));
            let ours = height(self.underfoot(user, strike.from));
            situation.add(Source::HighGround, (ours - theirs).max(0));
            if self.rules().flanking != 0 && target.is_some() && distance(strike.from, at) == 1 {
                let opposite = self.conscious_at(at + (at - strike.from), user.id);
                let is_flanked = opposite.is_some_and(|ally| self.are_allies(user, ally));
                situation.add(Source::Flanking, if is_flanked { self.rules().flanking } else { 0 });
            }
        }
        self.settled_situation(situation)
    }

    /// The same on level ground and with nobody flanking, from what shelters the target and whether
    /// the action misses out the giver of a status.
    pub fn situation_given(
        &self,
        user: &Unit,
        action: ActionId,
        shelter: Option<TerrainId>,
        is_against_others: impl Fn(Option<UnitId>) -> bool,
    ) -> Sum {
        let action = &self.content()[action];
        self.settled_situation(self.unsettled_situation(user, action, shelter, is_against_others))
    }

    fn unsettled_situation(
        &self,
        user: &Unit,
        action: &Action,
        shelter: Option<TerrainId>,
        is_against_others: impl Fn(Option<UnitId>) -> bool,
    ) -> Sum {
        let mut situation =
            self.own_situation(user, |giver| !action.is_friendly() && is_against_others(giver));
        if let Some(terrain) = shelter.filter(|_| action.area.is_none() && !action.is_friendly()) {
            situation.add(Source::Cover(terrain), -self.rules().cover);
        }
        situation
    }
}
