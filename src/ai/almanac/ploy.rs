//! Ploys: a unit's actions and deeds under one description, so that one search weighs them all.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{Almanac, GuiseId};
use crate::{
    battle::{Battle, Cause, Deed, Hit, Impact, Strike, Unit, acts_on_ground},
    board::Hex,
    content::{
        ActionId, Area, Check, DamageKind, DamageKinds, Effect, Flux, FluxPool, Intent, IntentId,
        On, Scope, Side, Targets,
    },
    dice::{Grade, Verdict},
};

/// Each with the dice that are paid above its price.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Means {
    Action {
        id: ActionId,
        extra: u8,
    },
    /// In Fluxmancing, `flux` is the type of its Concord.
    Deed {
        id: IntentId,
        extra: u8,
        flux: Option<Flux>,
    },
}

impl Means {
    pub(super) fn code(self) -> u64 {
        match self {
            Self::Action { id, extra } => u64::from(id.0) << 12 | u64::from(extra) << 4,
            Self::Deed { id, extra, flux } => {
                u64::from(id.0) << 12 | u64::from(extra) << 4 | flux.map_or(1, |it| 2 + it as u64)
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aimed {
    Foe,
    Ally,
    Own,
    Hex,
    Prop,
    Gear,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Single,
    Burst(u32),
    Line,
    Cone,
    /// Only the engine can say whom it touches, within this many hexes of its aim.
    Other(u32),
}

/// Distances are in hexes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ploy {
    pub means: Means,
    pub price: u32,
    pub typed: FluxPool,
    pub range: u32,
    pub aimed: Aimed,
    pub shape: Shape,
    /// The one side that it touches.
    pub touches: Option<Side>,
    /// Only the engine can say whether it is ready, or allowed.
    pub is_limited: bool,
    /// It is worth as much when it is used again in the same turn.
    pub repeats: bool,
    pub is_fluxmancing: bool,
    /// Its target rolls against it.
    pub is_contest: bool,
    pub is_evadable: bool,
    /// The type that armour answers to.
    pub flux: Option<Flux>,
    pub wounds: bool,
    pub heals: bool,
    /// A condition or a save picks among its effects.
    pub branches: bool,
    /// It moves its user or jumps on from its target.
    pub travels: bool,
    /// It takes its user onto the hex aimed at.
    pub hops: bool,
    pub reveals: bool,
    pub shove: u32,
    pub pulls: bool,
    /// The types that it brings to the ground.
    pub exposure: DamageKinds,
    /// For a deed on props, a bit for each kind of terrain, counted round in 64.
    pub prop_kinds: u64,
    pub shapes_ground: bool,
    /// The ground that it leaves may matter more than all else that it does.
    pub is_earthwork: bool,
}

impl Ploy {
    pub fn is_friendly(&self) -> bool {
        self.touches == Some(Side::Allies)
    }

    /// How far from its user it can touch anybody.
    pub fn span(&self) -> u32 {
        match (self.shape, self.aimed) {
            (Shape::Burst(radius), Aimed::Own) => radius,
            (Shape::Burst(radius), Aimed::Hex) => self.range + radius,
            _ => self.range,
        }
    }

    /// A Fluxmancing deed in one type, with `dice` in all.
    pub fn woven(mut self, flux: Flux, dice: u32) -> Self {
        if let Means::Deed { id, .. } = self.means {
            self.means = Means::Deed { id, extra: (dice - self.price) as u8, flux: Some(flux) };
            self.price = dice;
            self.typed = flux.into();
            self.flux = self.flux.or(self.wounds.then_some(flux));
            self.exposure.insert(DamageKind::Typed(flux));
        }
        self
    }

    fn with_effects(mut self, battle: &Battle, effects: &[Effect]) -> Self {
        let exposures = effects.iter().filter_map(|effect| effect.exposure());
        exposures.for_each(|flux| self.exposure.insert(DamageKind::Typed(flux)));
        let shoves = battle.shoves(effects.iter().copied());
        self.shove = shoves.iter().map(|shove| shove.hexes).sum();
        self.pulls = shoves.iter().all(|shove| shove.pull);
        let is_harmless = effects.iter().all(|effect| effect.damage().is_none());
        for effect in effects {
            if let Effect::Terrain { to, .. } = *effect {
                let content = battle.content();
                self.shapes_ground = true;
                self.is_earthwork |= content[to].fall || (is_harmless && content.is_hazard(to));
            }
        }
        self.reveals = effects.contains(&Effect::Reveal);
        self.hops |= effects.contains(&Effect::Leap);
        self
    }

    /// `None` for a deed under a person's own ruling.
    pub fn of(battle: &Battle, gambit: Gambit) -> Option<Self> {
        match gambit {
            Gambit::Strike { strike, extra } => {
                Some(Self::of_action(battle, battle.unit(strike.user), strike.action, extra))
            }
            Gambit::Deed(deed) => {
                let ploy = Self::of_deed(battle, deed.intent?);
                let woven = |flux| ploy.woven(flux, deed.dice.total().max(ploy.price));
                Some(deed.types.types().next().map_or(ploy, woven))
            }
        }
    }

    fn of_action(battle: &Battle, unit: &Unit, id: ActionId, extra: u8) -> Self {
        let (action, (cost, timeslots)) = (&battle.content()[id], battle.price(unit, id));
        let ploy = Self {
            means: Means::Action { id, extra },
            price: cost.total() + timeslots + u32::from(extra),
            typed: cost.typed,
            range: battle.range(id),
            aimed: match action.targets {
                Targets::Foe => Aimed::Foe,
                Targets::Ally => Aimed::Ally,
                Targets::Own => Aimed::Own,
                Targets::Hex => Aimed::Hex,
            },
            shape: match action.area {
                None => Shape::Single,
                Some(Area::Burst(metres)) => Shape::Burst(battle.rules().hexes(metres)),
                Some(Area::Line) => Shape::Line,
                Some(Area::Cone) => Shape::Cone,
            },
            touches: if action.is_friendly() { Some(Side::Allies) } else { action.touches },
            is_limited: action.cooldown > 0 || action.uses.is_some() || action.potential > 0,
            repeats: action.cooldown == 0
                && action.delays.is_empty()
                && action.uses != Some(1)
                && (action.is_attack() || action.heals()),
            is_fluxmancing: false,
            prop_kinds: 0,
            is_contest: false,
            is_evadable: !action.is_friendly(),
            flux: action.flux(),
            wounds: action.is_attack(),
            heals: action.heals(),
            branches: action.all_effects().chain(action.user.clone()).any(Effect::branches),
            travels: action.moves.is_some() || action.chain.is_some(),
            hops: action.moves.is_some() && action.targets == Targets::Hex,
            reveals: false,
            shove: 0,
            pulls: false,
            exposure: DamageKinds::default(),
            shapes_ground: false,
            is_earthwork: false,
        };
        ploy.with_effects(battle, &action.possible)
    }

    fn of_deed(battle: &Battle, id: IntentId) -> Self {
        let (intent, hexes) = (&battle.content()[id], |metres| battle.rules().hexes(metres));
        let scope = main_scope(intent);
        let success: Vec<_> =
            intent.tiers[0].iter().filter(|it| it.0 == scope).map(|it| it.1).collect();
        let ploy = Self {
            means: Means::Deed { id, extra: 0, flux: None },
            price: intent.price,
            typed: FluxPool::EMPTY,
            range: hexes(intent.reach),
            aimed: match intent.on {
                On::Foe => Aimed::Foe,
                On::Ally => Aimed::Ally,
                On::Own => Aimed::Own,
                On::Hex => Aimed::Hex,
                On::Terrain(_) => Aimed::Prop,
                On::Gear => Aimed::Gear,
            },
            shape: match scope {
                Scope::Target | Scope::Actor => Shape::Single,
                Scope::Burst(metres) | Scope::Foes(metres) | Scope::Allies(metres) => {
                    Shape::Burst(hexes(metres))
                }
                Scope::Around(metres) | Scope::Beyond(metres) | Scope::Across(metres) => {
                    Shape::Other(hexes(metres))
                }
                Scope::Connected | Scope::Linked => Shape::Other(u32::MAX),
            },
            touches: match scope {
                Scope::Foes(_) => Some(Side::Foes),
                Scope::Allies(_) | Scope::Actor => Some(Side::Allies),
                _ => (intent.is_friendly() && scope == Scope::Target).then_some(Side::Allies),
            },
            is_limited: intent.is_item || intent.weakened.is_some(),
            repeats: false,
            is_fluxmancing: intent.is_fluxmancing(),
            prop_kinds: match &intent.on {
                On::Terrain(kinds) => kinds.iter().fold(0, |bits, kind| bits | 1 << (kind.0 % 64)),
                _ => 0,
            },
            is_contest: matches!(intent.check, Check::Opposed(_) | Check::Ranked(_)),
            is_evadable: intent.is_evadable && !intent.is_friendly(),
            flux: battle.content().first_type(&success),
            wounds: battle.content().any_effect(&success, |effect| effect.damage().is_some()),
            heals: battle.content().any_effect(&success, |effect| effect.healing().is_some()),
            branches: intent.outcomes().flatten().any(|entry| entry.1.branches()),
            travels: false,
            hops: false,
            reveals: false,
            shove: 0,
            pulls: false,
            exposure: DamageKinds::default(),
            shapes_ground: false,
            is_earthwork: false,
        };
        let effects = intent.tiers[..2].iter().flatten().map(|entry| entry.1);
        ploy.with_effects(battle, &battle.content().unfolded(effects))
    }
}

/// Where a deed's success lands on units other than its doer. What other scopes add is left out.
pub(super) fn main_scope(intent: &Intent) -> Scope {
    let others = || intent.tiers[0].iter().filter(|entry| entry.0 != Scope::Actor);
    let on_units = others().find(|entry| !acts_on_ground(entry.1));
    on_units.or(others().next_back()).map_or(Scope::Actor, |entry| entry.0)
}

/// One result of a ploy's roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Hit(Hit),
    Verdict(Verdict),
}

impl Outcome {
    pub fn is_success(self) -> bool {
        match self {
            Self::Hit(hit) => hit.rows > 0,
            Self::Verdict(verdict) => verdict.tier() > 0,
        }
    }

    /// A Crit, or a deed's higher tier.
    pub fn is_rare(self) -> bool {
        matches!(
            self,
            Self::Hit(Hit { grade: Grade::Crit, .. })
                | Self::Verdict(Verdict::Tier2 | Verdict::Tier3)
        )
    }

    pub fn is_fumble(self) -> bool {
        matches!(self, Self::Hit(Hit { grade: Grade::Fumble, .. }) | Self::Verdict(Verdict::Fumble))
    }

    pub(super) fn code(self) -> u64 {
        match self {
            Self::Hit(hit) => (hit.rows as u64) << 2 | hit.grade as u64,
            Self::Verdict(verdict) => verdict as u64,
        }
    }
}

/// A ploy with its aim, as the engine takes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gambit {
    Strike { strike: Strike, extra: u8 },
    Deed(Deed),
}

/// An impact, and whether it is the one that the ploy's tables are about.
pub type Landing = (Impact, bool);

impl Gambit {
    pub fn from(self) -> Hex {
        match self {
            Self::Strike { strike, .. } => strike.from,
            Self::Deed(deed) => deed.from,
        }
    }

    pub fn landings(self, battle: &Battle, outcome: Outcome) -> SmallVec<[Landing; 2]> {
        match (self, outcome) {
            (Self::Strike { strike, extra }, Outcome::Hit(hit)) => {
                let cause = Cause::Action(strike.user, strike.action);
                let impacts = battle.strike_impacts(strike, hit, extra, cause).into_iter();
                impacts.zip([hit.rows > 0, false]).collect()
            }
            (Self::Deed(deed), Outcome::Verdict(verdict)) => {
                let Some(intent) = battle.intent_of(deed) else { return SmallVec::new() };
                let main = Some(main_scope(intent)).filter(|&scope| scope != Scope::Actor);
                let kind = |scope: Scope| std::mem::discriminant(&scope);
                let impacts = battle.impacts(deed, intent, verdict).into_iter();
                impacts.map(|(scope, it)| (it, main.map(kind) == Some(kind(scope)))).collect()
            }
            _ => SmallVec::new(),
        }
    }
}

/// All that one kind of unit can do.
#[derive(Clone, Debug, Default)]
pub struct Kit {
    pub ploys: Arc<[Ploy]>,
    /// For each ploy, how often an average turn could bring it. It is empty until that is asked.
    pub(super) rates: Arc<[f32]>,
    /// The dice or timeslots of a turn.
    pub funds: u32,
    pub cheapest: u32,
    /// The farthest that an action of it can harm anybody.
    pub span: u32,
}

impl Kit {
    fn new(battle: &Battle, unit: &Unit) -> Self {
        let content = battle.content();
        let known = battle.actions(unit).iter().copied();
        let actions = known.filter(|&id| content[id].potential <= battle.sheet(unit).potential);
        let mut ploys: Vec<_> = actions
            .flat_map(|id| {
                let most = content[id].extra.as_ref().map_or(0, |extra| extra.most);
                let most = if battle.sheet(unit).is_hero() { most } else { 0 };
                let extras = (0..=most).filter(move |&extra| extra <= 3 || extra == most);
                extras.map(move |extra| Ploy::of_action(battle, unit, id, extra))
            })
            .collect();
        let hostile = ploys.iter().filter(|ploy| !ploy.is_friendly());
        let span = hostile.map(Ploy::span).max().unwrap_or(0);
        let may_try = |&id: &IntentId| battle.check_known(unit, Some(id), &content[id]).is_ok();
        ploys.extend(content.intent_ids().filter(may_try).map(|id| Ploy::of_deed(battle, id)));
        let first_step = |ploy: &Ploy| match ploy.means {
            Means::Action { id, .. } if !content[id].delays.is_empty() => 0,
            _ => ploy.price,
        };
        Self {
            funds: unit.profile.turn.funds(),
            cheapest: ploys.iter().map(first_step).min().unwrap_or(u32::MAX),
            span,
            ploys: ploys.into(),
            rates: Arc::default(),
        }
    }
}

impl Almanac {
    #[inline]
    pub fn kit(&mut self, guise: GuiseId) -> &Kit {
        let (guise, practice) = (&mut self.entries.guises[guise.index()], &self.practice);
        guise.kit.get_or_insert_with(|| {
            let alone = practice.alone(&guise.likeness);
            Kit::new(&alone, &alone.units()[0])
        })
    }
}
