//! Free play, before the fight and after it. One party acts, with no rounds and no limit to its
//! walking. To end its turn lets a moment pass, and brings a new Focus.

use super::Fiat;
use crate::{
    battle::{
        Battle, Event, Task,
        resolver::{Resolver, Rolled},
        state::Stage,
    },
    content::PartyId,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rest {
    /// Half of each member's HP come back. Statuses and cooldowns end.
    Short,
    /// All HP come back, and so do limited uses and Hero Points. Items don't.
    Long,
}

impl Battle {
    /// How far one order takes a unit in free play, in hexes of open ground.
    pub const ROAMING_SPEED: u32 = 99;

    pub fn is_roaming(&self) -> bool {
        matches!(self.stage, Stage::Roaming(_))
    }

    pub(in crate::battle) fn may_roam(&self, party: PartyId) -> bool {
        let is_outside_fight = match self.stage {
            Stage::Initiative | Stage::Over(_) => true,
            Stage::Roaming(now) => now != party,
            Stage::BetweenTurns | Stage::InTurn => false,
        };
        is_outside_fight && party.index() < self.setup.parties.len()
    }
}

impl Resolver<'_> {
    pub fn roam(&mut self, party: PartyId) {
        self.emit(Event::Fiat(Fiat::Roamed { party, is_fresh: true }));
        self.then(Task::Ready);
    }

    /// What a new turn brings, without its round or its reinforcements.
    pub fn roam_on(&mut self) -> Rolled {
        let Stage::Roaming(party) = self.battle.stage else { return Ok(()) };
        self.emit(Event::Fiat(Fiat::Roamed { party, is_fresh: false }));
        self.agenda.judge_afterwards();
        self.wake_party()
    }

    pub fn rest(&mut self, rest: Rest) {
        let Stage::Roaming(party) = self.battle.stage else { return };
        self.emit(Event::Fiat(Fiat::Rested { party, rest }));
        for unit in self.units_where(|unit| unit.party == party && unit.is_on_board()) {
            let most = self.battle.sheet(self.unit(unit)).hp;
            let hp = match rest {
                Rest::Short => most.min(self.unit(unit).hp + most.div_ceil(2)),
                Rest::Long => most,
            };
            if hp > self.unit(unit).hp {
                self.change_hp(unit, Event::HpSet { unit, hp });
            }
            self.end_statuses(unit, |_| true);
        }
        self.emit(Event::Fiat(Fiat::Roamed { party, is_fresh: false }));
        self.then(Task::Ready);
    }

    pub fn begin_initiative(&mut self) {
        if self.battle.is_roaming() {
            self.emit(Event::Fiat(Fiat::Mustered));
        }
        self.then(Task::Initiative);
    }
}
