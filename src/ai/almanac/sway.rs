//! What a status is to its bearer, found by comparing a likeness that has it with one that hasn't.

use super::{Almanac, GuiseId};
use crate::{
    ai::hashing::mix,
    battle::{Event, Practice, Tenure, Unit},
    content::{GearId, Side, StatusId},
};

/// How many units an aura is taken to reach.
const AUDIENCE: f32 = 1.5;
/// The share of its mobility that flight gives a unit, and that dread takes.
const FLIGHT: f32 = 0.3;
const DREAD: f32 = 0.4;
/// Keeps a share finite where there was no damage before.
const SLIGHT: f32 = 0.5;

/// What one turn with a status, or with other gear, costs. Below 0 is a gain.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sway {
    /// The share of its damage that it loses.
    pub output: f32,
    /// The share by which the damage that it takes grows.
    pub intake: f32,
    /// In HP.
    pub upkeep: f32,
    /// The share of its mobility that it loses.
    pub pace: f32,
}

impl Sway {
    pub fn plus(self, other: Self, times: f32) -> Self {
        Self {
            output: self.output + times * other.output,
            intake: self.intake + times * other.intake,
            upkeep: self.upkeep + times * other.upkeep,
            pace: self.pace + times * other.pace,
        }
    }
}

impl Almanac {
    /// In a fight with `rival`.
    pub fn sway(&mut self, guise: GuiseId, status: StatusId, rival: GuiseId) -> Sway {
        let key = mix(mix(1, u64::from(guise.0) << 32 | u64::from(rival.0)), status.0.into());
        if let Some(&known) = self.entries.sways.get(&key) {
            return known;
        }
        let [bare, rival] = [guise, rival].map(|guise| self.bare(guise));
        let sway = match bare == guise {
            true => self.measure_sway(bare, status, rival),
            false => self.sway(bare, status, rival),
        };
        self.entries.sways.insert(key, sway);
        sway
    }

    /// What those of `unit`'s statuses come to that its `kind` leaves out.
    pub fn condition(&mut self, unit: &Unit, kind: GuiseId, rival: GuiseId) -> Sway {
        let mut sum = Sway::default();
        for held in unit.profile.statuses.iter().filter(|held| held.tenure != Tenure::Lasting) {
            if !self.relevance.bearing(held.status).on_nature {
                sum = sum.plus(self.sway(kind, held.status, rival), held.stacks.into());
            }
        }
        sum
    }

    /// What it is to `guise` to put `gear` on, in a fight with `rival`.
    pub fn outfit(&mut self, guise: GuiseId, gear: GearId, rival: GuiseId) -> Sway {
        if let Some(&known) = self.entries.outfits.get(&(guise, gear, rival)) {
            return known;
        }
        let mut alone = self.practice.alone(self.likeness_of(guise));
        alone.apply(Event::Equipped { unit: Practice::FIRST, gear });
        let worn = alone.unit(Practice::FIRST).worn.clone();
        let dressed = self.changed(guise, |likeness| likeness.worn = worn);
        let sway = self.compare([guise, dressed], rival, [true; 2]);
        *self.entries.outfits.entry((guise, gear, rival)).or_insert(sway)
    }

    /// `guise` awake, and with no status but those that last.
    fn bare(&mut self, guise: GuiseId) -> GuiseId {
        self.changed(guise, |likeness| {
            likeness.statuses.clear();
            likeness.hp = likeness.hp.max(1);
        })
    }

    fn measure_sway(&mut self, without: GuiseId, status: StatusId, rival: GuiseId) -> Sway {
        let written = &self.practice.field().content()[status];
        let (aura, daunts) = (written.aura, written.daunts);
        let mut sway = self.own_sway(without, status, rival);
        let is_enemy = !self.practice.field().content()[self.likeness_of(without).sheet].is_hero();
        sway.pace += DREAD * f32::from(daunts && is_enemy);
        aura.map_or(sway, |aura| {
            let times = if aura.side == Side::Allies { AUDIENCE } else { -AUDIENCE };
            sway.plus(self.own_sway(without, aura.status, rival), times)
        })
    }

    fn own_sway(&mut self, without: GuiseId, status: StatusId, rival: GuiseId) -> Sway {
        let with = self.changed(without, |likeness| likeness.statuses.push((status, 1)));
        let bearing = self.relevance.bearing(status);
        let on_output = bearing.on_nature || bearing.on_rolls || bearing.on_funds;
        self.compare([without, with], rival, [on_output, bearing.on_nature || bearing.on_guard])
    }

    /// What it is to become `guises[1]` in place of `guises[0]`. The two flags say whether output and
    /// intake can differ at all.
    fn compare(&mut self, guises: [GuiseId; 2], rival: GuiseId, flags: [bool; 2]) -> Sway {
        let growth = |[before, after]: [f32; 2]| ((after - before) / (before + SLIGHT)).min(2.0);
        let mut sway = Sway::default();
        if flags[0] {
            sway.output = -growth(guises.map(|guise| self.threat(guise, rival).damage()));
        }
        if flags[1] {
            let threats = guises.map(|guise| self.threat(rival, guise));
            sway.intake = growth(threats.map(|threat| threat.damage() - threat.recoil));
        }
        let [upkeep, later_upkeep] = guises.map(|guise| self.upkeep(guise));
        sway.upkeep = later_upkeep - upkeep;
        let mobility = guises.map(|guise| {
            let alone = self.practice.alone(self.likeness_of(guise));
            let unit = alone.unit(Practice::FIRST);
            let speed = alone.free_speed(unit) + alone.buyable_speed(unit, 1);
            speed as f32 * (1.0 + FLIGHT * f32::from(unit.profile.is_flying))
        });
        sway.pace = -growth(mobility);
        sway
    }
}
