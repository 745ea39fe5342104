//! Props that have HP: damaging them, and what follows when one breaks.

use super::{
    Battle, Cause, Event, Impact, Mark, Reflex, Site,
    effects::Victim,
    forecast::Trail,
    resolver::{Resolver, Rolled},
};
use crate::{
    board::{Hex, TerrainId},
    content::{Breakable, Effect},
};

impl Battle {
    pub fn breakable_at(&self, hex: Hex) -> Option<&Breakable> {
        self.terrain_at(hex)?.breakable.as_ref()
    }

    /// The HP that the prop on `hex` has left, if it has HP.
    pub fn prop_hp(&self, hex: Hex) -> Option<u32> {
        let lost = self.dents.iter().find(|dent| dent.0 == hex).map_or(0, |dent| dent.1);
        Some(self.breakable_at(hex)?.hp.saturating_sub(lost))
    }
}

impl Resolver<'_> {
    pub fn strike_props(&mut self, impact: &Impact, effects: &[Effect], ground: &[Hex]) -> Rolled {
        let damages = effects.iter().filter_map(|effect| effect.damage());
        for &at in ground {
            let Some(terrain) = self.battle.board.terrain(at) else { continue };
            let Some(prop) = &self.setup.content[terrain].breakable else { continue };
            if self.agenda.has(Mark::Broke(at)) || damages.clone().next().is_none() {
                continue;
            }
            self.note(Trail::entangle);
            if self.luck.trail().is_some_and(|trail| trail.leaves_out_props(impact.cause)) {
                continue;
            }
            let (crit, cause) = (impact.payload.crit, impact.cause);
            let blow =
                self.roll_blow(Victim::Prop(at), damages.clone(), prop.defense, crit, cause)?;
            self.emit(Event::PropDamaged { at, blow, cause });
            if self.battle.prop_hp(at) == Some(0) {
                self.agenda.mark(Mark::Broke(at));
                self.emit(Event::PropBroke { at });
                for (at, to) in self.battle.settled(vec![(at, prop.becomes)]) {
                    self.set_terrain(at, to);
                }
                if !prop.outcome.is_empty() {
                    self.set_off.push(Reflex::Prop { at, terrain });
                }
            }
        }
        Ok(())
    }

    pub fn burst_prop(&mut self, at: Hex, terrain: TerrainId) -> Rolled {
        let Some(prop) = &self.setup.content[terrain].breakable else { return Ok(()) };
        self.emit(Event::PropBurst { at, terrain });
        let site = Site { was: Some(terrain), ..Site::on(at) };
        let impacts = self.battle.outcome_impacts(site, &prop.outcome, Cause::Prop(terrain));
        self.land_all(&impacts)
    }
}
