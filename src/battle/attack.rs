//! Using an action: paying, the hit roll, Evade, and the effects in their order.

use smallvec::SmallVec;

use super::{
    Aim, Cause, Event, Hit, Strike,
    outcome::Moment,
    resolver::{Resolver, Rolled},
};
use crate::{
    board::{Hex, TerrainId},
    content::{Action, ActionId, Effect, FluxPool, FumbleRule, MAX_UNITS, SheetId, UnitId},
    dice::{Grade, Purpose, Reading},
};

impl Resolver<'_> {
    pub fn act(&mut self, unit: UnitId, action: ActionId, aim: Aim, dice: FluxPool) -> Rolled {
        let strike = Strike { user: unit, from: self.unit(unit).hex, action, aim };
        let (_, timeslots) = self.battle.price(self.unit(unit), action);
        self.reveal(unit);
        self.emit(Event::ActionUsed { unit, action, aim, dice, timeslots });

        let reading = Reading {
            face: self.d20(unit.into(), Purpose::Hit)?,
            attribute: self.battle.attribute_bonus(strike),
            situation: self.battle.situation(strike).total(),
        };
        let hit = Hit::read(reading, &self.setup.content[action]);
        self.emit(Event::HitRolled { unit, action, aim, reading, hit });
        if hit.rows > 0 {
            self.land(strike, hit)?;
        } else if hit.grade == Grade::Fumble && self.setup.rules.fumble == FumbleRule::EndTurn {
            self.emit(Event::Fumbled { unit });
        }
        self.judge(Moment::MidRound);
        Ok(())
    }

    fn land(&mut self, strike: Strike, hit: Hit) -> Rolled {
        let action = &self.setup.content[strike.action];
        // Taken now, since a push may move the target that they follow.
        let origin = self.battle.origin(strike);
        let mut ground: SmallVec<[Hex; 8]> = self.battle.covered_hexes(strike).collect();
        let mut struck = SmallVec::<[UnitId; 8]>::new();
        for target in self.battle.touched(strike) {
            if !action.is_friendly() {
                self.reveal(target);
            }
            if !self.evades(target, action)? {
                self.affect(strike, hit, target)?;
                struck.push(target);
            } else if action.area.is_none() {
                ground.clear();
            }
        }
        self.shove_all(strike, hit, origin, &mut struck)?;
        for hex in ground {
            self.change_ground(hex, action, hit);
        }
        for effect in action.effects(hit.rows) {
            if let Effect::Summon(sheet) = effect {
                self.summon(strike.user, sheet, origin);
            }
        }
        for effect in action.effects(hit.rows) {
            if let Effect::Note(note) = effect {
                self.emit(Event::Noted { note });
            }
        }
        Ok(())
    }

    fn evades(&mut self, unit: UnitId, action: &Action) -> Rolled<bool> {
        let evade = self.battle.evade_against(action, self.unit(unit));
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

    /// Damage, Heal and Status on one target.
    fn affect(&mut self, strike: Strike, hit: Hit, target: UnitId) -> Rolled {
        let action = &self.setup.content[strike.action];
        let effects = action.effects(hit.rows);
        if self.unit(target).hp > 0 {
            let defense = self.battle.guard(self.unit(target), action.flux()).defense.total();
            let damages = effects.clone().filter_map(Effect::damage);
            let cause = Cause::Action(strike.user, strike.action);
            self.damage(target, damages, defense, hit.crit_rule(&self.setup.rules), cause)?;
            if self.unit(target).hp == 0 {
                return Ok(());
            }
        }
        for dice in effects.clone().filter_map(Effect::healing) {
            self.heal(strike.user, target, dice)?;
        }
        for effect in effects {
            if let Effect::Status(status, turns) = effect {
                self.give_status(target, status, turns, Some(strike.user));
            }
        }
        Ok(())
    }

    /// The rows' changes of terrain, or else the terrain's own reaction to their damage.
    fn change_ground(&mut self, at: Hex, action: &Action, hit: Hit) {
        let Some(here) = self.battle.board.terrain(at) else { return };
        let terrain = &self.setup.content[here];
        let written = action.effects(hit.rows).filter_map(|effect| match effect {
            Effect::Terrain { from: Some(from), to } => (from == here).then_some(to),
            Effect::Terrain { from: None, to } => terrain.ground.cost.map(|_| to),
            _ => None,
        });
        let reaction = || {
            let mut types = action.effects(hit.rows).filter_map(|e| e.damage()?.kind.flux());
            types.find_map(|flux| terrain.reacts.iter().find(|r| r.0 == flux).map(|r| r.1))
        };
        if let Some(to) = written.last().or_else(reaction) {
            self.set_terrain(at, to);
        }
    }

    /// Nothing that can't be stood on forms under a unit.
    fn set_terrain(&mut self, at: Hex, to: TerrainId) {
        let fits =
            self.setup.content[to].ground.cost.is_some() || self.battle.unit_at(at).is_none();
        if let Some(from) = self.battle.board.terrain(at).filter(|&from| fits && from != to) {
            self.emit(Event::TerrainChanged { at, from, to });
        }
    }

    fn summon(&mut self, summoner: UnitId, sheet: SheetId, near: Hex) {
        let count = self.battle.units.len();
        if count < MAX_UNITS
            && let Some(at) = self.battle.nearest_free_hex(near)
        {
            let party = self.unit(summoner).party;
            self.emit(Event::Summoned { unit: UnitId(count as u16), sheet, party, at });
        }
    }
}
