//! A unit's profile: its numbers, factors, movement and actions after traits, phase, gear, statuses
//! and auras. It is derived here alone, and kept fresh as events are applied.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{Battle, Unit};
use crate::{
    board::{Hex, distance},
    content::{
        ActionId, Aura, DamageKind, Flux, Fraction, Moment, Setup, Side, Status, StatusId, Turn,
        UnitId, gcd,
    },
};

/// Which of the costlier rules a scenario can meet at all, so that the others pay nothing for them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Features {
    pub auras: bool,
    pub flight: bool,
    /// Something may answer an event.
    pub listens: bool,
}

impl Features {
    pub fn of(setup: &Setup) -> Self {
        let any = |test: fn(&Status) -> bool| setup.content.statuses.iter().any(test);
        let phases = || setup.content.sheets.iter().flat_map(|sheet| &sheet.phases);
        Self {
            auras: any(|status| status.aura.is_some()),
            flight: any(|status| status.flying),
            listens: any(|status| !status.triggers.is_empty() || status.ends_with_giver)
                || phases().any(|phase| !phase.outcome.is_empty())
                || !setup.happenings.is_empty()
                || setup.rules.opportunity_attacks,
        }
    }
}

/// How a unit comes to have a status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tenure {
    /// From its sheet, its phase or its gear.
    Lasting,
    Timed,
    Aura,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Held {
    pub status: StatusId,
    pub stacks: u16,
    pub tenure: Tenure,
    pub giver: Option<UnitId>,
}

/// A factor for Physical and then for each Flux type, over one denominator.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Resistances {
    numerators: [u128; 7],
    denominator: u128,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profile {
    /// Lasting ones first, and each once.
    pub statuses: SmallVec<[Held; 2]>,
    pub turn: Turn,
    /// In metres.
    pub speed: u32,
    pub is_immobile: bool,
    pub is_flying: bool,
    pub phase: Option<u8>,
    pub resistances: Option<Arc<Resistances>>,
    /// `None` while they are its sheet's or its phase's.
    actions: Option<Arc<[ActionId]>>,
    gives_aura: bool,
    /// A bit for each moment that it has a trigger for.
    moments: u16,
}

impl Default for Profile {
    fn default() -> Self {
        Self {
            statuses: SmallVec::new(),
            turn: Turn::Timeslots(0),
            speed: 0,
            is_immobile: false,
            is_flying: false,
            phase: None,
            resistances: None,
            actions: None,
            gives_aura: false,
            moments: 0,
        }
    }
}

impl Profile {
    pub fn holds(&self, status: StatusId) -> bool {
        self.statuses.iter().any(|held| held.status == status)
    }

    pub fn gives_aura(&self) -> bool {
        self.gives_aura
    }

    /// Whether its actions or its factors are other than its sheet and its phase would give.
    pub fn is_altered(&self) -> bool {
        self.actions.is_some() || self.resistances.is_some()
    }

    /// Whether it has any trigger.
    pub fn is_listening(&self) -> bool {
        self.moments != 0
    }

    pub fn answers(&self, moment: Moment) -> bool {
        self.moments & 1 << moment as u16 != 0
    }

    fn hold(&mut self, new: Held) {
        match self.statuses.iter_mut().find(|had| had.status == new.status) {
            Some(had) => {
                had.stacks = had.stacks.max(new.stacks);
                had.giver = had.giver.or(new.giver);
            }
            None => self.statuses.push(new),
        }
    }
}

impl Resistances {
    /// Beyond these, products are rounded and capped, so that no sum of damage overflows.
    const FINEST: u128 = 1_000_000;
    const LARGEST: u128 = 1_000;
    const NONE: Self = Self { numerators: [1; 7], denominator: 1 };

    fn place(kind: DamageKind) -> usize {
        Flux::ALL.iter().position(|&flux| kind.flux() == Some(flux)).map_or(0, |index| index + 1)
    }

    pub fn against(&self, kind: DamageKind) -> Fraction {
        Fraction::new(self.numerators[Self::place(kind)], self.denominator)
    }

    fn times(self, kind: DamageKind, factor: Fraction) -> Self {
        let mut numerators = self.numerators.map(|numerator| numerator * factor.denominator);
        numerators[Self::place(kind)] = self.against(kind).numerator * factor.numerator;
        let exact = self.denominator * factor.denominator;
        let lowest = exact / numerators.into_iter().fold(exact, gcd);
        let denominator = lowest.min(Self::FINEST);
        let scaled =
            |numerator| u128::min(numerator * denominator / exact, Self::LARGEST * denominator);
        Self { numerators: numerators.map(scaled), denominator }
    }
}

impl Battle {
    pub(super) fn profile_of(&self, unit: &Unit) -> Profile {
        let (sheet, content) = (self.sheet(unit), self.content());
        let index = sheet.phase_at(unit.hp);
        let phase = index.map(|index| &sheet.phases[index]);
        let mut profile = Profile { phase: index.map(|index| index as u8), ..Profile::default() };

        let worn = self.equipped(unit).flat_map(|gear| &content[gear].statuses);
        let phased = phase.into_iter().flat_map(|phase| &phase.traits);
        for &status in sheet.traits.iter().chain(phased).chain(worn) {
            profile.hold(Held { status, stacks: 1, tenure: Tenure::Lasting, giver: None });
        }
        for active in &unit.statuses {
            let (status, stacks, giver) = (active.status, 1 + active.extra_stacks, active.giver);
            profile.hold(Held { status, stacks, tenure: Tenure::Timed, giver });
        }
        if self.features.auras && unit.is_up() {
            let radiates = |held: &Held| content[held.status].aura.is_some();
            profile.gives_aura = profile.statuses.iter().any(radiates);
            self.auras_on(unit).for_each(|held| profile.hold(held));
        }

        let (mut funds, mut speed, mut is_slowed, mut changes_actions) = (0, 0, false, false);
        let mut resistances = None;
        for held in &profile.statuses {
            let (status, stacks) = (&content[held.status], i32::from(held.stacks));
            funds += stacks * if sheet.is_hero() { status.focus } else { status.timeslots };
            speed += stacks * status.speed;
            is_slowed |= status.halves_speed;
            changes_actions |= !status.grants.is_empty() || !status.forbids.is_empty();
            profile.is_immobile |= status.immobile;
            profile.is_flying |= status.flying && unit.hp > 0;
            for trigger in &status.triggers {
                profile.moments |= 1 << trigger.when as u16;
            }
            for &(kind, factor) in &status.resists {
                resistances = Some(resistances.unwrap_or(Resistances::NONE).times(kind, factor));
            }
        }
        profile.resistances = resistances.map(Arc::new);

        // A status takes nobody below 1, and gives nothing to a sheet that has 0.
        let changed = |base: u32| base.saturating_add_signed(funds).max(base.min(1)).min(100);
        profile.turn = match phase.map_or(sheet.turn, |phase| phase.turn) {
            Turn::Focus(focus) => Turn::Focus(changed(focus)),
            Turn::Timeslots(slots) => {
                Turn::Timeslots(changed(slots.saturating_add_signed(self.rules().timeslot_bonus)))
            }
        };
        if !profile.is_immobile {
            profile.speed = sheet.speed.saturating_add_signed(speed) / (1 + u32::from(is_slowed));
        }
        if changes_actions {
            let own = phase.map_or(&sheet.actions, |phase| &phase.actions);
            profile.actions = Some(self.actions_with(&profile, own, sheet.is_hero()));
        }
        profile
    }

    fn actions_with(&self, profile: &Profile, own: &[ActionId], is_hero: bool) -> Arc<[ActionId]> {
        let content = self.content();
        let statuses = || profile.statuses.iter().map(|held| &content[held.status]);
        let mut actions = own.to_vec();
        for &id in statuses().flat_map(|status| &status.grants) {
            let price = if is_hero { content[id].cost.total() } else { content[id].timeslots };
            if price > 0 && !actions.contains(&id) {
                actions.push(id);
            }
        }
        actions.retain(|id| !statuses().any(|status| status.forbids.contains(id)));
        actions.into()
    }

    fn auras_on(&self, unit: &Unit) -> impl Iterator<Item = Held> {
        let bearers = self.units.iter().filter(|it| it.profile.gives_aura && it.id != unit.id);
        bearers.flat_map(move |bearer| {
            let own = bearer.profile.statuses.iter().filter(|held| held.tenure != Tenure::Aura);
            own.filter_map(move |held| {
                let aura = self.content()[held.status].aura?;
                let reaches = self.are_allies(bearer, unit) == (aura.side == Side::Allies)
                    && !self.sheet(unit).immune.contains(&aura.status)
                    && self.aura_reaches(aura, bearer.hex, unit.hex);
                let giver = Some(bearer.id);
                reaches.then_some(Held {
                    status: aura.status,
                    stacks: 1,
                    tenure: Tenure::Aura,
                    giver,
                })
            })
        })
    }

    pub fn aura_reaches(&self, aura: Aura, from: Hex, to: Hex) -> bool {
        distance(from, to) <= self.rules().hexes(aura.radius) && self.board.sees(from, to)
    }

    /// Derives one profile again, and the others too if they may stand in its aura.
    pub(super) fn refresh_profile(&mut self, id: UnitId) {
        let profile = self.profile_of(self.unit(id));
        let reaches_others = profile.gives_aura || self.unit(id).profile.gives_aura;
        self.units[id.index()].profile = profile;
        if reaches_others {
            self.refresh_each_profile();
        }
    }

    pub(super) fn refresh_each_profile(&mut self) {
        for index in 0..self.units.len() {
            self.units[index].profile = self.profile_of(&self.units[index]);
        }
    }

    /// Derives every profile from nothing. Auras need their bearers' profiles first.
    pub(super) fn derive_profiles(&mut self) {
        (0..=u8::from(self.features.auras)).for_each(|_| self.refresh_each_profile());
    }

    pub fn actions<'a>(&'a self, unit: &'a Unit) -> &'a [ActionId] {
        match (&unit.profile.actions, self.phase(unit)) {
            (Some(changed), _) => changed,
            (None, Some(phase)) => &phase.actions,
            (None, None) => &self.sheet(unit).actions,
        }
    }
}
