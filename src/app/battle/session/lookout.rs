//! Keeping the foes' intent up to date with the battle and the pointer, in the background.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex},
};

use super::{Session, telegraphs::Foresight};
use crate::{
    ai::{
        Level,
        menace::{Augur, Prospect, Situation},
    },
    app::ui::job::Job,
    battle::{Audience, Battle, Command, Decision},
    board::Hex,
    content::{PartyId, UnitId},
    platform::{Background, Platform},
};

/// Enough for every hex in a hero's reach.
const MOST_KEPT: usize = 256;

/// One state of the battle, with the level that its foes are played at.
type Moment = (u64, Level);
/// An answer can stand in for a later one within a party's turn, while its ids keep their meaning.
type Spell = (u64, Audience, u32, Option<PartyId>);
/// A moment, and the unit that is supposed to leave its hex.
type Survey = (Moment, Option<UnitId>);
type FoeHexes = Vec<(UnitId, Vec<Hex>)>;

/// The hexes that the foes could hit in their next turn.
#[derive(Default)]
pub struct Ground {
    pub all: Vec<Hex>,
    by_foe: FoeHexes,
}

impl Ground {
    pub fn of(&self, foe: UnitId) -> Option<&[Hex]> {
        self.by_foe.iter().find(|entry| entry.0 == foe).map(|entry| &entry.1[..])
    }
}

#[derive(Default)]
pub struct Lookout {
    /// One job has it at a time, and a cancelled one soon lets go.
    augur: Arc<Mutex<Augur>>,
    spell: Option<Spell>,
    situation: Option<(Moment, Arc<Situation>)>,
    /// For this situation, each order with what would follow it, the oldest first.
    answers: VecDeque<(Vec<Command>, Arc<Foresight>)>,
    /// The order of the frame before.
    asked: Vec<Command>,
    is_waiting: bool,
    working: Option<Job<Prospect>>,
    shown: Option<Arc<Foresight>>,
    is_current: bool,
    surveying: Option<(Survey, Job<FoeHexes>)>,
    ground: Option<Ground>,
}

impl Lookout {
    /// `order` is what a click would do, in the ids of `shown`.
    pub fn refresh(&mut self, session: &Session, shown: &Battle, order: &[Command], foes: Level) {
        let spell = (session.leaps, session.audience(), shown.round(), shown.active_party());
        let is_over =
            shown.is_roaming() || matches!(shown.decision(), Decision::End(_) | Decision::Over(_));
        if self.spell.replace(spell) != Some(spell) || is_over {
            self.shown = None;
            self.ground = None;
        }
        let is_in_fight = session.takes_orders() && !shown.is_roaming();
        let moment = is_in_fight.then_some((session.revision, foes));
        if self.situation.as_ref().map(|situation| situation.0) != moment {
            self.situation = moment.map(|moment| (moment, Arc::new(session.situation(foes))));
            self.answers.clear();
            self.working = None;
        }
        self.is_current = false;
        self.is_waiting = false;
        let is_new = self.asked != order;
        if is_new {
            self.asked = order.to_vec();
            self.working = None;
        }
        let Some((_, situation)) = &self.situation else { return };
        let kept = self.answers.iter().rfind(|answer| answer.0 == order);
        let is_wanted = self.working.is_none() && kept.is_none_or(|answer| answer.1.is_rough);
        // A pointer that is only passing over a hex has left it by the next frame.
        self.is_waiting = is_wanted && is_new;
        if is_wanted && !is_new {
            let order = session.whole_order(order);
            self.working = Some(foresee(Arc::clone(&self.augur), Arc::clone(situation), order));
        }
        if let Some(job) = &mut self.working {
            let found = job.poll().take();
            let mut found = found.map(|prospect| session.foresight(shown, prospect));
            // A job that ends with no final answer isn't started again and again.
            if job.is_done() {
                self.working = None;
                found = found.or_else(|| kept.map(|answer| Foresight::clone(&answer.1)));
                found.get_or_insert_default().is_rough = false;
            }
            self.answers.extend(found.map(|foresight| (order.to_vec(), Arc::new(foresight))));
            self.answers.drain(..self.answers.len().saturating_sub(MOST_KEPT));
        }
        if let Some((_, answer)) = self.answers.iter().rfind(|answer| answer.0 == order) {
            self.shown = Some(Arc::clone(answer));
            self.is_current = true;
        }
    }

    /// Finds the ground that the foes can hit if that `is_wanted`, supposing that `mover` may go.
    pub fn survey(&mut self, session: &Session, is_wanted: bool, mover: Option<UnitId>) {
        self.ground.take_if(|_| !is_wanted);
        let situation = self.situation.as_ref().filter(|_| is_wanted);
        let wanted = situation.map(|situation| (situation.0, mover));
        if self.surveying.as_ref().map(|surveying| surveying.0) != wanted {
            let mover = mover.and_then(|unit| session.in_whole_battle(unit));
            // It has an augur of its own, so as not to wait for the planner.
            let start = |(_, situation): &(Moment, Arc<Situation>)| {
                let situation = Arc::clone(situation);
                Job::start(move |_| Augur::default().ground(&situation, mover))
            };
            self.surveying = wanted.zip(situation.map(start));
        }
        let found = self.surveying.as_mut().and_then(|(_, job)| job.poll().take());
        if let Some(by_foe) = found {
            let mut all: Vec<_> = by_foe.iter().flat_map(|entry| &entry.1).copied().collect();
            all.sort_unstable_by_key(|hex| hex.to_array());
            all.dedup();
            let known = |(foe, hexes)| Some((session.known(foe)?, hexes));
            self.ground =
                Some(Ground { all, by_foe: by_foe.into_iter().filter_map(known).collect() });
        }
    }

    pub fn is_working(&self) -> bool {
        self.is_waiting
            || self.working.is_some()
            || self.surveying.as_ref().is_some_and(|(_, job)| !job.is_done())
    }

    /// The latest answer of this turn, which may be for another hex or an earlier moment.
    pub fn latest(&self) -> Option<&Foresight> {
        self.shown.as_deref()
    }

    /// The answer for the battle as it is shown and the order under the pointer.
    pub fn current(&self) -> Option<&Foresight> {
        self.latest().filter(|_| self.is_current)
    }

    pub fn ground(&self) -> Option<&Ground> {
        self.ground.as_ref()
    }
}

fn foresee(
    augur: Arc<Mutex<Augur>>,
    situation: Arc<Situation>,
    order: Vec<Command>,
) -> Job<Prospect> {
    Job::in_stages(move |progress, publish| {
        let mut augur = Platform::wait_for(&augur);
        if !progress.is_cancelled() {
            augur.foresee(&situation, &order, &|| progress.is_cancelled(), &mut |found| {
                publish(found)
            });
        }
    })
}
