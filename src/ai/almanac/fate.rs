//! What became of a unit, read from its state before and after. No effect is named here, so a new
//! one is priced as soon as the resolver plays it.

use smallvec::SmallVec;

use super::Sway;
use crate::{
    battle::{Battle, Presence, Supposition, Unit, Way},
    content::{DamageKinds, SheetId, StatusId, UnitId},
    dice::Distribution,
};

/// An upshot's table has at most this many steps of HP.
const MOST_STEPS: i64 = 96;
/// A status that lasts longer counts no more, since few battles do.
const LONGEST: u16 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grant {
    pub status: StatusId,
    /// Below 0 where it is ended.
    pub chance: f32,
    /// Times the chance.
    pub turns: f32,
}

/// Each number is a mean over the ways that it can go.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fate {
    /// The HP lost. What it lacks of a whole is the chance to lose none.
    pub loss: Distribution,
    /// The chance that it is out of the fight, whatever its HP.
    pub removal: f32,
    pub healing: f32,
    pub shield: f32,
    /// The dice or timeslots that it gains, or below 0 loses.
    pub funds: f32,
    /// The chances that its Concord breaks, and that it is moved.
    pub upset: f32,
    pub moved: f32,
    pub statuses: SmallVec<[Grant; 2]>,
    /// Those who join its party, each with the chance.
    pub summons: SmallVec<[(SheetId, f32); 1]>,
    /// The types of damage that it comes to have taken, and the chance of that.
    pub took: (DamageKinds, f32),
}

impl Fate {
    /// What `supposition` does to each of `units`.
    pub fn of<const N: usize>(
        battle: &Battle,
        supposition: Supposition<'_>,
        least_chance: f64,
        units: [UnitId; N],
    ) -> [Self; N] {
        let mut fates = units.map(|_| Self::default());
        battle.imagine(supposition, least_chance, &mut |way| {
            for (fate, id) in fates.iter_mut().zip(units) {
                fate.add_way(battle, &way, id);
            }
        });
        fates
    }

    pub fn add_way(&mut self, before: &Battle, way: &Way<'_>, id: UnitId) {
        let Some(was) = before.units().get(id.index()) else { return };
        let (is, chance) = (way.after.unit(id), way.chance as f32);
        // The first of a party stands for it.
        if before.members(was.party).next().is_some_and(|first| first.id == id) {
            let newcomers = way.after.units()[before.units().len()..].iter();
            for newcomer in newcomers.filter(|unit| unit.party == was.party) {
                self.add_summons(newcomer.sheet, chance);
            }
        }
        if was.is_up() && (is.hp == 0 || is.presence == Presence::Gone) {
            self.removal += chance;
            return;
        }
        self.add_loss(was, is, way);
        self.shield += chance * is.shield.saturating_sub(was.shield) as f32;
        let funds = |unit: &Unit| f32::from(unit.gained) - f32::from(unit.sapped);
        self.funds += chance * (funds(is) - funds(was));
        self.upset += chance * f32::from(was.concord.is_some() && is.concord.is_none());
        self.moved += chance * f32::from(was.hex != is.hex);
        if is.took != was.took {
            self.took = (self.took.0.union(is.took), self.took.1 + chance);
        }
        for active in is.statuses.iter().filter(|it| was.status(it.status) != Some(it)) {
            let turns = chance * f32::from(active.turns.min(LONGEST));
            self.add_grant(Grant { status: active.status, chance, turns });
        }
        for ended in was.statuses.iter().filter(|it| is.status(it.status).is_none()) {
            self.add_grant(Grant { status: ended.status, chance: -chance, turns: 0.0 });
        }
    }

    fn add_loss(&mut self, was: &Unit, is: &Unit, way: &Way<'_>) {
        let lost =
            i64::from(was.hp) - i64::from(is.hp) + i64::from(was.shield.saturating_sub(is.shield));
        if lost < 0 {
            self.healing += (way.chance * -lost as f64) as f32;
            return;
        }
        match way.spreads.iter().find(|spread| spread.0 == was.id) {
            Some((_, spread)) => spread.iter().for_each(|(more, share)| {
                self.loss.add_chance((lost + more).max(0), way.chance * share);
            }),
            None if lost > 0 => self.loss.add_chance(lost, way.chance),
            None => {}
        }
    }

    fn add_grant(&mut self, new: Grant) {
        let is_like =
            |old: &&mut Grant| old.status == new.status && (old.chance > 0.0) == (new.chance > 0.0);
        match self.statuses.iter_mut().find(is_like) {
            Some(old) => {
                old.chance += new.chance;
                old.turns += new.turns;
            }
            None => self.statuses.push(new),
        }
    }

    fn add_summons(&mut self, sheet: SheetId, chance: f32) {
        match self.summons.iter_mut().find(|old| old.0 == sheet) {
            Some(old) => old.1 += chance,
            None => self.summons.push((sheet, chance)),
        }
    }

    /// Adds `other`, which comes about with `chance`.
    pub fn mix(&mut self, other: &Self, chance: f32) {
        self.loss.mix(&other.loss, chance.into());
        self.removal += chance * other.removal;
        self.healing += chance * other.healing;
        self.shield += chance * other.shield;
        self.funds += chance * other.funds;
        self.upset += chance * other.upset;
        self.moved += chance * other.moved;
        self.took = (self.took.0.union(other.took.0), self.took.1 + chance * other.took.1);
        for grant in &other.statuses {
            let (chance, turns) = (chance * grant.chance, chance * grant.turns);
            self.add_grant(Grant { chance, turns, ..*grant });
        }
        other.summons.iter().for_each(|&(sheet, own)| self.add_summons(sheet, chance * own));
    }

    /// The HP that it loses, less those that it gains or is shielded by.
    pub fn net_loss(&self) -> f32 {
        self.loss.mean() as f32 - self.healing - 0.5 * self.shield
    }
}

/// A fate made ready for quick weighing.
#[derive(Clone, Debug, Default)]
pub struct Upshot {
    /// For each step of HP, the HP that it takes on average and the chance that it takes them all.
    wounds: Box<[[f32; 2]]>,
    /// How many steps one HP is.
    fineness: f32,
    /// `None` where it does nothing but damage.
    pub rest: Option<Box<Rest>>,
}

/// All of an upshot but its damage.
#[derive(Clone, Debug)]
pub struct Rest {
    pub fate: Fate,
    /// For each of the fate's statuses.
    pub sways: SmallVec<[Sway; 2]>,
    /// The HP that the unit fails to get back, for the types of damage that it has taken.
    pub denial: f32,
    /// Of those that it summons: their HP, and their damage in a turn.
    pub summoned: [f32; 2],
}

impl Upshot {
    pub(super) fn new(mut rest: Rest) -> Self {
        let loss = std::mem::take(&mut rest.fate.loss);
        let most = loss.iter().next_back().map_or(0, |(amount, _)| amount);
        let step = most / MOST_STEPS + 1;
        let mut wounds = vec![[0.0; 2]; if most > 0 { (most / step + 2) as usize } else { 0 }];
        let mut amounts = loss.iter().peekable();
        let (mut ample, mut short) = (loss.at_least(0), 0.0);
        for (hp, wound) in (0..).step_by(step as usize).zip(&mut wounds) {
            while let Some((amount, chance)) = amounts.next_if(|&(amount, _)| amount < hp) {
                ample -= chance;
                short += amount as f64 * chance;
            }
            *wound = [(short + ample * hp as f64) as f32, ample.max(0.0) as f32];
        }
        rest.fate.took = Default::default();
        let has_more = rest.fate != Fate::default() || rest.denial != 0.0;
        Self {
            wounds: wounds.into(),
            fineness: 1.0 / step as f32,
            rest: has_more.then(|| Box::new(rest)),
        }
    }

    /// The HP that it takes of `hp` on average, and the chance that it takes them all.
    #[inline]
    pub fn wound(&self, hp: f32) -> [f32; 2] {
        let Some(last) = self.wounds.last() else { return [0.0; 2] };
        *self.wounds.get(((hp * self.fineness + 0.5) as usize).max(1)).unwrap_or(last)
    }

    pub fn mean_damage(&self) -> f32 {
        self.wounds.last().map_or(0.0, |wound| wound[0])
    }

    pub fn removal(&self) -> f32 {
        self.rest.as_ref().map_or(0.0, |rest| rest.fate.removal)
    }
}
