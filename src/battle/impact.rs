//! Effects landing on units and hexes. A hit and an improvised deed both end here.

use smallvec::SmallVec;

use super::{
    Battle, Cause, Departure, Event, Hit, Strike, Unit,
    resolver::{Resolver, Rolled},
    shove::Thrust,
};
use crate::{
    board::Hex,
    content::{Area, CritRule, Effect, Flux, MAX_UNITS, SheetId, UnitId},
    dice::Purpose,
};

/// The effects, and how they meet a target's guard.
#[derive(Clone, Debug, PartialEq)]
pub struct Payload {
    pub effects: SmallVec<[Effect; 6]>,
    /// The type that typed armour answers to.
    pub flux: Option<Flux>,
    pub crit: CritRule,
    pub is_evadable: bool,
    pub thrust: Thrust,
}

impl Payload {
    pub fn effects(&self) -> impl Iterator<Item = Effect> + Clone {
        self.effects.iter().copied()
    }

    pub fn has(&self, effect: Effect) -> bool {
        self.effects.contains(&effect)
    }
}

/// A payload with all that it lands on, fixed before any of it moves anybody.
#[derive(Clone, Debug, PartialEq)]
pub struct Impact {
    pub payload: Payload,
    pub units: SmallVec<[UnitId; 8]>,
    pub ground: SmallVec<[Hex; 8]>,
    pub cause: Cause,
    /// A hostile one reveals whomever it touches.
    pub is_hostile: bool,
    /// It is meant for one unit, who saves the ground too by evading.
    pub is_single: bool,
}

impl Battle {
    pub fn payload(&self, strike: Strike, hit: Hit) -> Payload {
        let action = &self.content()[strike.action];
        let radiates = matches!(action.area, Some(Area::Burst(_)));
        Payload {
            effects: action.effects(hit.rows).collect(),
            flux: action.flux(),
            crit: hit.crit_rule(self.rules()),
            is_evadable: !action.is_friendly(),
            thrust: Thrust {
                user: strike.user,
                from: strike.from,
                origin: self.origin(strike),
                radiates,
            },
        }
    }

    pub fn impact(&self, strike: Strike, hit: Hit) -> Impact {
        let action = &self.content()[strike.action];
        Impact {
            payload: self.payload(strike, hit),
            units: self.touched(strike),
            ground: self.covered_hexes(strike).collect(),
            cause: Cause::Action(strike.user, strike.action),
            is_hostile: !action.is_friendly(),
            is_single: action.area.is_none(),
        }
    }

    /// The number at or below which `target` evades.
    pub fn evade_against(&self, payload: &Payload, target: &Unit) -> i32 {
        if payload.is_evadable && target.hp > 0 {
            self.guard(target, payload.flux).evade.total()
        } else {
            0
        }
    }
}

impl Resolver<'_> {
    pub fn land(&mut self, impact: &Impact) -> Rolled {
        let (payload, mut ground) = (&impact.payload, impact.ground.as_slice());
        let mut struck = SmallVec::<[UnitId; 8]>::new();
        for &target in &impact.units {
            if !self.unit(target).is_on_board() {
                continue;
            }
            if impact.is_hostile || payload.has(Effect::Reveal) {
                self.reveal(target);
            }
            if !self.evades(target, payload)? {
                self.affect(target, impact)?;
                struck.push(target);
            } else if impact.is_single && ground == [self.unit(target).hex] {
                ground = &[];
            }
        }
        self.shove_all(payload, &mut struck)?;
        for (at, to) in self.battle.ground_changes(payload, ground) {
            self.set_terrain(at, to);
        }
        for effect in payload.effects() {
            if let Effect::Summon(sheet) = effect {
                self.summon(payload.thrust.user, sheet, payload.thrust.origin);
            }
        }
        for effect in payload.effects() {
            if let Effect::Note(note) = effect {
                self.emit(Event::Noted { note });
            }
        }
        Ok(())
    }

    fn evades(&mut self, unit: UnitId, payload: &Payload) -> Rolled<bool> {
        let evade = self.battle.evade_against(payload, self.unit(unit));
        if evade <= 0 {
            return Ok(false);
        }
        let face = self.d20(unit.into(), Purpose::Evade)?;
        let evaded = i32::from(face) <= evade;
        self.emit(Event::EvadeRolled { unit, face, evade, evaded });
        if evaded {
            let content = &self.setup.content;
            self.end_statuses(unit, |active| content[active.status].ends_on_evade);
        }
        Ok(evaded)
    }

    /// All that happens to one target where it stands.
    fn affect(&mut self, unit: UnitId, impact: &Impact) -> Rolled {
        let (payload, user) = (&impact.payload, impact.payload.thrust.user);
        if self.unit(unit).hp > 0 {
            let defense = self.battle.guard(self.unit(unit), payload.flux).defense.total();
            self.damage(
                unit,
                payload.effects().filter_map(Effect::damage),
                defense,
                payload.crit,
                impact.cause,
            )?;
            if self.unit(unit).hp == 0 {
                return Ok(());
            }
        }
        for dice in payload.effects().filter_map(Effect::healing) {
            self.heal(user, unit, dice)?;
        }
        for effect in payload.effects() {
            match effect {
                Effect::Status(status, turns) => self.give_status(unit, status, turns, Some(user)),
                Effect::Cure(status) => self.end_statuses(unit, |active| active.status == status),
                Effect::EndTurn if self.unit(unit).can_act() => self.emit(Event::Fumbled { unit }),
                Effect::Surrender if self.unit(unit).is_up() => {
                    self.emit(Event::Left { unit, how: Departure::Surrendered });
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn summon(&mut self, summoner: UnitId, sheet: SheetId, near: Hex) {
        let count = self.battle.units.len();
        if count < MAX_UNITS
            && let Some(at) = self.battle.nearest_free_hex(near)
        {
            let party = self.unit(summoner).party;
            self.emit(Event::Summoned {
                unit: UnitId(count as u16),
                sheet,
                party,
                at,
                concealed: false,
            });
        }
    }
}
