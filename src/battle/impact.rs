//! Effects landing on units and hexes. Hits, deeds, triggers and events all end here.

use std::{borrow::Cow, sync::Arc};

use smallvec::SmallVec;

use super::{
    Aim, Battle, Cause, Event, Hit, Resistances, Retry, Strike, Subject, Unit,
    affect::acts_on_ground,
    condition::{Cast, Holding},
    forecast::Trail,
    resolver::{Resolver, Rolled},
    shove::{Shoves, Thrust},
};
use crate::{
    board::Hex,
    content::{Area, ConditionalId, CritRule, Effect, Flux, Fraction, SaveId, UnitId},
    dice::{CHECK_DIE, Grade, Purpose, Reading, Trial},
};

pub type Effects = SmallVec<[Effect; 6]>;

/// The effects, and how they meet a target's guard.
#[derive(Clone, Debug, PartialEq)]
pub struct Payload {
    pub effects: Effects,
    /// The type that typed armour answers to.
    pub flux: Option<Flux>,
    pub crit: CritRule,
    pub is_crit: bool,
    pub is_evadable: bool,
    pub thrust: Thrust,
    /// The Target of conditions on the user and on the ground.
    pub aimed_at: Option<UnitId>,
}

impl Payload {
    pub fn effects(&self) -> impl Iterator<Item = Effect> + Clone {
        self.effects.iter().copied()
    }

    pub fn has(&self, effect: Effect) -> bool {
        self.effects.contains(&effect)
    }

    /// Whom its conditions test where it lands on `unit`.
    pub fn cast(&self, unit: UnitId) -> Cast {
        let actor = self.thrust.user;
        Cast { actor, target: self.aimed_at.filter(|_| actor == Some(unit)).or(Some(unit)) }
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
    /// It hits or misses each unit, as triggers count it.
    pub is_attack: bool,
    pub strikes_props: bool,
    /// What a deed is tried on.
    pub subject: Option<Subject>,
}

/// What the conditions of one impact came to, before any of it landed.
#[derive(Default)]
struct Tested {
    units: Vec<Holding>,
    ground: Holding,
}

/// What one unit meets an impact with. All meet it at once, so nobody's fall changes it.
pub(super) struct Stance {
    pub defense: i32,
    evade: i32,
    pub resistances: Option<Arc<Resistances>>,
}

impl Battle {
    pub fn payload(&self, strike: Strike, hit: Hit) -> Payload {
        let action = &self.content()[strike.action];
        let radiates = matches!(action.area, Some(Area::Burst(_)));
        let origin = self.origin(strike);
        Payload {
            effects: action.effects(hit.rows).collect(),
            flux: action.flux(),
            crit: hit.crit_rule(self.rules()),
            is_crit: hit.grade == Grade::Crit,
            is_evadable: !action.is_friendly(),
            thrust: Thrust { user: Some(strike.user), from: strike.from, origin, radiates },
            aimed_at: if let Aim::Unit(target) = strike.aim { Some(target) } else { None },
        }
    }

    pub fn impact(&self, strike: Strike, hit: Hit) -> Impact {
        let action = &self.content()[strike.action];
        let is_hostile = !action.is_friendly();
        Impact {
            payload: self.payload(strike, hit),
            units: self.touched(strike),
            ground: self.covered_hexes(strike).collect(),
            cause: Cause::Action(strike.user, strike.action),
            is_hostile,
            is_single: action.area.is_none(),
            is_attack: is_hostile,
            subject: None,
            strikes_props: is_hostile
                && (action.area.is_some() || matches!(strike.aim, Aim::Hex(_))),
        }
    }

    fn stance(&self, payload: &Payload, target: &Unit) -> Stance {
        let guard = self.guard(target, payload.flux);
        Stance {
            defense: guard.defense.total(),
            evade: if payload.is_evadable && target.hp > 0 { guard.evade.total() } else { 0 },
            resistances: target.profile.resistances.clone(),
        }
    }

    pub fn save_trial(&self, unit: &Unit, save: SaveId) -> Trial {
        let save = &self.content()[save];
        Trial {
            system: self.rules().dice,
            rating: self.rating(unit, save.attribute),
            situation: self.settled_situation(self.own_situation(unit, |_| false)).total(),
            difficulty: save.difficulty,
        }
    }
}

impl Resolver<'_> {
    /// Lands all that one action or outcome brings.
    pub fn land_all(&mut self, impacts: &[Impact]) -> Rolled {
        let mut tested = Vec::new();
        if !self.setup.content.conditionals.is_empty() {
            tested = impacts.iter().map(|impact| self.test(impact)).collect::<Rolled<_>>()?;
        }
        for (index, impact) in impacts.iter().enumerate() {
            self.use_subject(impact)?;
            self.land(impact, tested.get(index).unwrap_or(&Tested::default()))?;
        }
        Ok(())
    }

    /// Whether a forecast of one target alone passes over `unit`.
    fn is_left_out(&mut self, impact: &Impact, unit: UnitId) -> bool {
        self.luck.trail().is_some_and(|trail| trail.leaves_out(impact, unit))
    }

    fn test(&mut self, impact: &Impact) -> Rolled<Tested> {
        let (payload, mut tested) = (&impact.payload, Tested::default());
        for &unit in &impact.units {
            let mut holding = Holding::new();
            let is_aimed_at = payload.aimed_at == Some(unit);
            if is_aimed_at || !self.is_left_out(impact, unit) {
                self.test_all(&payload.effects, payload.cast(unit), &mut holding)?;
            }
            tested.units.push(holding);
        }
        // The ground shares the luck of the unit that it is all about, if there is one.
        let is_about = |&unit: &UnitId| payload.cast(unit).target == payload.aimed_at;
        if let Some(index) = impact.units.iter().position(is_about) {
            tested.ground = tested.units[index].clone();
        } else if !impact.ground.is_empty() {
            let cast = Cast { actor: payload.thrust.user, target: payload.aimed_at };
            self.test_all(&payload.effects, cast, &mut tested.ground)?;
        }
        Ok(tested)
    }

    fn land(&mut self, impact: &Impact, tested: &Tested) -> Rolled {
        let (payload, mut ground) = (&impact.payload, impact.ground.as_slice());
        let attacker = payload.thrust.user.filter(|_| impact.is_attack);
        let stance = |&unit: &UnitId| self.battle.stance(payload, self.unit(unit));
        let stances: SmallVec<[Stance; 4]> = impact.units.iter().map(stance).collect();
        let mut shoved = SmallVec::<[(UnitId, Shoves); 8]>::new();
        let mut underfoot = Vec::new();
        let mut drained = Fraction::new(0, 1);
        self.culprit = impact.cause.dealer();
        for (index, (&target, stance)) in impact.units.iter().zip(stances).enumerate() {
            if !self.unit(target).is_on_board() || self.is_left_out(impact, target) {
                continue;
            }
            if impact.is_hostile || payload.has(Effect::Reveal) {
                self.reveal(target);
            }
            if self.evades(target, stance.evade)? {
                attacker.into_iter().for_each(|user| self.notice_miss(user, target));
                if impact.is_single && ground == [self.unit(target).hex] {
                    ground = &[];
                }
                continue;
            }
            if let Some(user) = attacker {
                self.notice_hit(user, target, payload.is_crit);
            }
            self.note(|trail| trail.note_struck(impact, target));
            let holding = tested.units.get(index).map_or(&[][..], |holding| holding);
            let mut saved = Effects::new();
            let effects = self.pick(&payload.effects, holding, Some((target, &mut saved)))?;
            drained = drained.plus(self.affect(target, &effects, stance, impact)?);
            shoved.push((target, self.battle.shoves(effects.iter().copied())));
            underfoot.extend((!saved.is_empty()).then(|| (self.unit(target).hex, saved)));
        }
        self.drain(impact, drained);
        self.shove_all(payload.thrust, &mut shoved)?;
        let effects = self.pick(&payload.effects, &tested.ground, None)?;
        if impact.strikes_props {
            self.strike_props(impact, &effects, ground)?;
        }
        self.affect_ground(&effects, ground, payload.thrust);
        for (hex, effects) in underfoot {
            self.note(Trail::entangle);
            self.affect_ground(&effects, &[hex], Thrust { origin: hex, ..payload.thrust });
        }
        Ok(())
    }

    /// `effects` with each condition and save replaced by what it picks. Only a `saver` makes
    /// saves, and what those pick is also noted beside it, for the ground under it.
    fn pick<'e>(
        &mut self,
        effects: &'e [Effect],
        holding: &[ConditionalId],
        mut saver: Option<(UnitId, &mut Effects)>,
    ) -> Rolled<Cow<'e, [Effect]>> {
        if !effects.iter().any(|effect| effect.branches()) {
            return Ok(Cow::Borrowed(effects));
        }
        let (content, mut picked) = (&self.setup.content, Vec::new());
        for &effect in effects {
            if let Effect::If(id) = effect {
                let inner = if holding.contains(&id) { &content[id].effects[..] } else { &[] };
                let saver = saver.as_mut().map(|(unit, saved)| (*unit, &mut **saved));
                picked.extend_from_slice(&self.pick(inner, holding, saver)?);
            } else if let Effect::Save(id) = effect {
                let Some((unit, saved)) = saver.as_mut().filter(|it| self.unit(it.0).is_up())
                else {
                    continue;
                };
                let save = &content[id];
                let inner = if self.saves(*unit, id)? { &save.passed } else { &save.failed };
                let inner = self.pick(inner, holding, Some((*unit, &mut Effects::new())))?;
                saved.extend(inner.iter().copied().filter(|effect| acts_on_ground(*effect)));
                picked.extend_from_slice(&inner);
            } else {
                picked.push(effect);
            }
        }
        Ok(Cow::Owned(picked))
    }

    fn saves(&mut self, unit: UnitId, save: SaveId) -> Rolled<bool> {
        let passes = |reading: Reading| reading.grade() >= Grade::Success;
        let attribute = self.setup.content[save].attribute;
        let roll = |resolver: &mut Self| {
            let trial = resolver.battle.save_trial(resolver.unit(unit), save);
            let reading = resolver.roll_trial(unit, Purpose::Resistance, trial, passes)?;
            resolver.emit(Event::SaveRolled { unit, attribute, reading });
            Ok(reading)
        };
        let mut reading = roll(self)?;
        if !passes(reading)
            && self.battle.hero_points(self.unit(unit)) > 0
            && self.spends_hero_point(unit, Retry::Save { attribute, reading })?
        {
            self.emit(Event::HeroPointAnswered { unit, spent: true });
            reading = roll(self)?;
        }
        Ok(passes(reading))
    }

    fn evades(&mut self, unit: UnitId, evade: i32) -> Rolled<bool> {
        if evade <= 0 {
            return Ok(false);
        }
        let face = self.roll_under(unit.into(), Purpose::Evade, CHECK_DIE, evade as u16)?;
        let evaded = i32::from(face) <= evade;
        self.emit(Event::EvadeRolled { unit, face, evade, evaded });
        if evaded {
            let content = &self.setup.content;
            self.end_statuses(unit, |active| content[active.status].ends_on_evade);
        }
        Ok(evaded)
    }
}
