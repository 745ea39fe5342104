//! Tables: what one ploy of one guise does to another guise, over every result of its roll.

use std::sync::Arc;

use super::{Almanac, Fate, GuiseId, Outcome, Ploy, Upshot};
use crate::{ai::hashing::mix, content::Flux};

/// A Fluxmancing deed is tried in this many of its best types.
const MOST_TYPES: usize = 3;

/// What a table depends on besides the ploy and the two guises.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stance {
    /// 0 unless a trigger may care.
    pub gap: u8,
    pub is_ally: bool,
    /// How many of the user's allies stand beside the target, if a condition may care.
    pub company: u8,
    pub faces_giver: bool,
    pub is_covered: bool,
    /// The whole Situation, where the board adds more to it than cover.
    pub situation: Option<i8>,
    /// How often the deed has worked on the target's party.
    pub times_worked: u8,
    /// A Hesitation won't be pushed.
    pub is_last_try: bool,
}

impl Stance {
    #[inline]
    pub(super) fn code(self) -> u64 {
        let flags = [self.is_ally, self.faces_giver, self.is_covered, self.is_last_try];
        let flags = flags.into_iter().fold(0, |bits, flag| bits << 1 | u8::from(flag));
        let situation = self.situation.map_or(0, |situation| situation as u8 ^ 0x80);
        u32::from_le_bytes([self.gap << 4 | flags, self.company, situation, self.times_worked])
            .into()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TableId(u32);

pub type Odds = Arc<[(Outcome, f32)]>;

#[derive(Clone, Debug)]
pub struct Table {
    pub on_target: Upshot,
    /// What comes back to the user from this target, as by a drain or a riposte.
    pub recoil: Option<Box<Upshot>>,
    pub odds: Odds,
    /// The chance that the target doesn't evade, and that the roll is a Fumble.
    pub lands: f32,
    pub fumbles: f32,
}

impl std::ops::Index<TableId> for Almanac {
    type Output = Table;

    #[inline]
    fn index(&self, id: TableId) -> &Table {
        &self.entries.tables[id.0 as usize]
    }
}

impl Almanac {
    /// With no `target`, it tells what the ploy does to its user once, whoever is touched. Statuses
    /// are measured against `rival`, a foe of whoever they land on.
    #[inline]
    pub fn table(
        &mut self,
        ploy: &Ploy,
        user: GuiseId,
        target: Option<GuiseId>,
        rival: GuiseId,
        stance: Stance,
    ) -> TableId {
        let guises = u64::from(user.0) << 42
            | target.map_or(0, |it| u64::from(it.0) + 1) << 21
            | u64::from(rival.0);
        let key = mix(mix(1, guises), ploy.means.code() << 32 | stance.code());
        match self.entries.table_ids.get(&key) {
            Some(&id) => id,
            None => self.add_table(key, ploy, (user, target), rival, stance),
        }
    }

    #[cold]
    fn add_table(
        &mut self,
        key: u64,
        ploy: &Ploy,
        (user, target): (GuiseId, Option<GuiseId>),
        rival: GuiseId,
        stance: Stance,
    ) -> TableId {
        let mut fates = [Fate::default(), Fate::default()];
        let (odds, lands) = self.try_ploy(ploy, (user, target), stance, &mut |blow, chance| {
            fates.iter_mut().zip(blow).for_each(|(sum, fate)| sum.mix(fate, chance));
        });
        let [on_user, on_target] = fates;
        let (on_target, recoil) = match target {
            Some(target) => {
                let recoil =
                    (on_user != Fate::default()).then(|| self.upshot(on_user, user, target));
                (self.upshot(on_target, target, rival), recoil.map(Box::new))
            }
            None => (self.upshot(on_user, user, rival), None),
        };
        let fumbles = odds.iter().filter(|it| it.0.is_fumble()).map(|it| it.1).sum();
        let id = TableId(self.entries.tables.len() as u32);
        self.entries.tables.push(Table { on_target, recoil, odds, lands, fumbles });
        self.entries.table_ids.insert(key, id);
        id
    }

    /// The types worth trying for a Fluxmancing `ploy`, with the one first that promises most.
    pub fn best_types(
        &mut self,
        ploy: &Ploy,
        user: GuiseId,
        target: GuiseId,
    ) -> [Option<Flux>; MOST_TYPES] {
        let key = mix(mix(1, u64::from(user.0) << 32 | u64::from(target.0)), ploy.means.code());
        if let Some(&known) = self.entries.best_types.get(&key) {
            return known;
        }
        let mut ranked = Flux::ALL.map(|flux| {
            let odds =
                self.odds(&ploy.woven(flux, ploy.price), (user, Some(target)), Stance::default());
            let chance: f32 = odds.iter().filter(|it| it.0.is_success()).map(|it| it.1).sum();
            let factor = if ploy.wounds { self.guard(target, Some(flux)).factor } else { 1.0 };
            (chance * factor, flux)
        });
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let is_worth_trying = |rank: usize| ranked[rank].0 > 0.6 * ranked[0].0;
        let best = std::array::from_fn(|rank| is_worth_trying(rank).then_some(ranked[rank].1));
        *self.entries.best_types.entry(key).or_insert(best)
    }
}
