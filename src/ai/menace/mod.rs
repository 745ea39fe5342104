//! What the window calls intent: what each foe will probably do before a party's next turn.
//!
//! The foes' turns are played several times by the levels that will really play them, on the
//! viewer's projection and with imagined dice. How far those rehearsals agree is how sure it is.

#[cfg(feature = "unstable")]
pub mod accuracy;
mod rehearsal;
mod summary;
#[cfg(test)]
mod tests;
mod witness;

use std::{borrow::Cow, sync::Arc};

use rehearsal::Stage;
pub use summary::{Attack, Errand, Menace, Prospect, Toll};
pub use witness::Ploy;

use super::{Ai, Level};
use crate::{
    battle::{Audience, Battle, Command, Departure, Event, Presence},
    board::Hex,
    content::{Control, PartyId, Setup, UnitId},
    projection::Lens,
    record::Ids,
};

/// The orders that one answer may take, which keeps a large battle as quick as a small one.
const WORK: usize = 1_500;
const REHEARSALS: std::ops::RangeInclusive<usize> = 8..=64;
/// Each takes as long as the planner's real turn.
const PLANNER_REHEARSALS: usize = 6;

/// A battle in which a person's party is to give orders, and who is asking about it.
#[derive(Clone, Debug)]
pub struct Situation {
    pub battle: Battle,
    pub audience: Audience,
    /// These two are by party.
    pub controls: Vec<Control>,
    pub levels: Vec<Level>,
}

/// Answers questions about situations. What it keeps is only caches.
#[derive(Default)]
pub struct Augur {
    /// The setup that the caches hold for.
    setup: Option<Arc<Setup>>,
    lens: Lens,
    ai: Ai,
}

/// Between the whole battle's ids and those of what the viewer knows.
#[derive(Clone, Copy)]
struct Numbering<'a>(Option<&'a Lens>);

impl Numbering<'_> {
    fn inward<T: Ids>(self, value: T) -> Option<T> {
        match self.0 {
            Some(lens) => lens.in_projection(value),
            None => Some(value),
        }
    }

    fn outward<T: Ids>(self, value: T) -> Option<T> {
        match self.0 {
            Some(lens) => lens.in_whole_battle(value),
            None => Some(value),
        }
    }
}

/// All that the viewer knows of `situation`: their projection, and the reinforcements announced.
fn known<'a>(lens: &'a mut Lens, situation: &'a Situation) -> (Cow<'a, Battle>, Numbering<'a>) {
    let Situation { battle, audience, controls, .. } = situation;
    let projection = match *audience {
        Audience::Team(team) => {
            let arrivals = battle.arrivals(*audience, controls);
            let expected: Vec<_> = arrivals.iter().map(|arrival| arrival.unit).collect();
            lens.project_expecting(battle, team, &expected)
        }
        Audience::Gm | Audience::Players(_) => None,
    };
    match projection {
        Some(view) => (Cow::Owned(Battle::clone(&view)), Numbering(Some(lens))),
        None => (Cow::Borrowed(battle), Numbering(None)),
    }
}

impl Augur {
    fn attend_to(&mut self, situation: &Situation) {
        let setup = situation.battle.setup();
        if !self.setup.as_ref().is_some_and(|known| Arc::ptr_eq(known, setup)) {
            *self = Self { setup: Some(Arc::clone(setup)), ..Self::default() };
        }
    }

    /// What would follow if the party gave `order` and ended its turn. Both `order` and the answers
    /// are in the whole battle's ids.
    ///
    /// Against the planner, a rough answer comes before the final one. None comes once
    /// `is_cancelled`.
    pub fn foresee(
        &mut self,
        situation: &Situation,
        order: &[Command],
        is_cancelled: &dyn Fn() -> bool,
        publish: &mut dyn FnMut(Prospect),
    ) -> Option<()> {
        self.attend_to(situation);
        let (battle, ids) = known(&mut self.lens, situation);
        let party = battle.active_party()?;
        let order: Vec<_> = order.iter().map_while(|it| ids.inward(it.clone())).collect();
        let level = |party: PartyId| Some(situation.levels[ids.outward(party)?.index()]);
        let levels: Vec<_> = battle.setup().party_ids().map(level).collect::<Option<_>>()?;
        let is_planned = levels.contains(&Level::Planner);
        let quick = |&level| if level == Level::Planner { Level::Tactical } else { level };
        self.ai.levels = levels.iter().map(quick).collect();
        let has_secrets = situation.audience == Audience::Gm;
        let mut stage =
            Stage { ai: &mut self.ai, battle: &battle, party, order: &order, has_secrets };

        let mut rehearsals = Vec::new();
        let mut work = 0;
        while rehearsals.len() < *REHEARSALS.start()
            || (rehearsals.len() < *REHEARSALS.end() && work < WORK)
        {
            let rehearsal = stage.rehearse(rehearsals.len(), is_cancelled)?;
            work += rehearsal.work;
            rehearsals.push(rehearsal);
        }
        let tell = |prospect: Prospect| prospect.told(situation, |unit| ids.outward(unit));
        let prospect = Prospect::of(&battle, party, &rehearsals, &rehearsals);
        publish(tell(Prospect { is_rough: is_planned, ..prospect }));
        if is_planned {
            stage.ai.levels = levels;
            let rough = rehearsals.len();
            for number in rough..rough + PLANNER_REHEARSALS {
                rehearsals.push(stage.rehearse(number, is_cancelled)?);
            }
            publish(tell(Prospect::of(&battle, party, &rehearsals[rough..], &rehearsals)));
        }
        Some(())
    }

    /// Each foe whose numbers are open, with the hexes that it could hit in its next turn. `mover`
    /// is about to go somewhere, and so blocks nobody's way.
    pub fn ground(
        &mut self,
        situation: &Situation,
        mover: Option<UnitId>,
    ) -> Vec<(UnitId, Vec<Hex>)> {
        self.attend_to(situation);
        let (battle, ids) = known(&mut self.lens, situation);
        let mut battle = battle.into_owned();
        let Some(party) = battle.active_party() else { return Vec::new() };
        let team = battle.setup().party(party).team;
        if let Some(unit) = mover.and_then(|unit| ids.inward(unit)) {
            battle.apply(Event::Left { unit, how: Departure::Withdrew });
        }
        let mut ground = Vec::new();
        for foe in battle.units().iter().filter(|unit| battle.team(unit) != team) {
            let is_coming = foe.presence == Presence::Awaited
                && battle.arrival_round(foe) == Some(battle.round_of_next_turn(foe.party));
            let Some(id) = ids.outward(foe.id).filter(|_| foe.is_up() || is_coming) else {
                continue;
            };
            if situation.battle.discloses_stats(situation.audience, situation.battle.unit(id)) {
                ground.push((id, battle.striking_ground(foe)));
            }
        }
        ground
    }
}
