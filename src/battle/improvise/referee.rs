//! The referee: whether a deed is possible and the offer for it enough, and if not, why.

use super::{Deed, Quote, Subject, Test};
use crate::{
    battle::{Audience, Battle, Refusal, Unit},
    board::{Hex, distance},
    content::{
        AttributeId, Check, Cost, Damage, Effect, Flux, FluxPool, Fraction, Intent, IntentId, On,
        Ruled, Ruling, UnitId,
    },
};

/// The referee's own reasons, worded to follow "No:".
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Objection {
    #[error("improvising is switched off")]
    SwitchedOff,
    #[error("only heroes improvise")]
    NotAHero,
    #[error("none is left")]
    NoItem,
    #[error("that won't work on them")]
    Immune,
    #[error("they must first be down to {0} of their HP")]
    TooStrong(Fraction),
    #[error("nothing would come of it")]
    Futile,
    #[error("a leap needs a gap or a low wall between, and an empty hex to land on")]
    NoLeap,
    #[error("that has ended in a Fail, and can't be tried again")]
    GoalLost,
    #[error("that attribute can't fit this deed")]
    UnfitAttribute,
    #[error("the price is {0} dice")]
    Underpaid(u32),
    #[error("a Concord needs a type, and a die of each of its types")]
    WrongTypes,
    #[error("only a hero who is adjacent and has a die can help")]
    BadHelper,
    #[error("that ruling names something that isn't there")]
    BadRuling,
}

impl Objection {
    /// Whether a GM can allow the deed all the same.
    pub fn is_waivable(self) -> bool {
        matches!(self, Self::TooStrong(_) | Self::Futile | Self::GoalLost | Self::UnfitAttribute)
    }
}

impl From<Objection> for Refusal {
    fn from(objection: Objection) -> Self {
        Self::Referee(objection)
    }
}

impl Battle {
    pub fn intent_of(&self, deed: Deed) -> Option<&Intent> {
        match deed.intent {
            Some(id) => self.content().intents.get(usize::from(id.0)),
            None if self.call_for(deed).is_some() => Some(&super::called::CALLED),
            None => self.memory.ruled_intent(),
        }
    }

    pub fn subject_hex(&self, deed: Deed) -> Hex {
        match deed.subject {
            Subject::Unit(unit) if unit != deed.unit => self.unit(unit).hex,
            Subject::Hex(hex) => hex,
            Subject::Unit(_) | Subject::Gear(_) => deed.from,
        }
    }

    /// The subject that `intent` has on `hex` for `actor`, if it is about anything there.
    pub fn subject_at(&self, actor: &Unit, intent: &Intent, hex: Hex) -> Option<Subject> {
        let subject = match intent.on {
            On::Hex | On::Terrain(_) => Subject::Hex(hex),
            _ => Subject::Unit(self.unit_at(hex)?.id),
        };
        self.is_subject(actor, intent, subject).then_some(subject)
    }

    pub fn is_subject(&self, actor: &Unit, intent: &Intent, subject: Subject) -> bool {
        let other = |id: UnitId| self.units.get(id.index()).filter(|other| other.is_on_board());
        match (&intent.on, subject) {
            (On::Own, Subject::Unit(id)) => id == actor.id,
            (On::Ally, Subject::Unit(id)) => {
                other(id).is_some_and(|ally| self.are_allies(actor, ally))
            }
            (On::Foe, Subject::Unit(id)) => {
                other(id).is_some_and(|foe| self.is_known_foe(actor, foe))
            }
            (On::Hex, Subject::Hex(hex)) => self.board.terrain(hex).is_some(),
            (On::Terrain(kinds), Subject::Hex(hex)) => {
                let known = self.board_known_to(self.team(actor));
                known.terrain(hex).is_some_and(|here| kinds.contains(&here))
            }
            (On::Gear, Subject::Gear(gear)) => self.spare_gear(actor).any(|spare| spare == gear),
            _ => false,
        }
    }

    /// A ruling is on a hex or on anybody in sight. One that is opposed needs somebody to oppose it.
    fn is_ruled_subject(&self, actor: &Unit, intent: &Intent, subject: Subject) -> bool {
        let is_opposed = matches!(intent.check, Check::Opposed(_));
        let Subject::Unit(id) = subject else {
            return !is_opposed && self.is_subject(actor, intent, subject);
        };
        self.units.get(id.index()).is_some_and(|target| {
            target.is_on_board()
                && self.can_see(Audience::Team(self.team(actor)), target)
                && (!is_opposed || (target.is_up() && id != actor.id))
        })
    }

    /// Whether `actor` can try `intent` on anything at all. On a GM's terms, an enemy improvises too.
    pub fn check_known(
        &self,
        actor: &Unit,
        deed_intent: Option<IntentId>,
        intent: &Intent,
    ) -> Result<(), Objection> {
        if !intent.is_for_anyone && !self.rules().improvise {
            Err(Objection::SwitchedOff)
        } else if !intent.is_for_anyone
            && !self.sheet(actor).is_hero()
            && self.memory.amendment.is_none()
        {
            Err(Objection::NotAHero)
        } else if intent.is_item && deed_intent.is_none_or(|item| self.items_left(actor, item) == 0)
        {
            Err(Objection::NoItem)
        } else {
            Ok(())
        }
    }

    /// Whether the deed is possible from anywhere, whatever is offered for it.
    pub fn check_possible(&self, deed: Deed) -> Result<&Intent, Refusal> {
        let (actor, intent) =
            (self.unit(deed.unit), self.intent_of(deed).ok_or(Objection::BadRuling)?);
        self.check_known(actor, deed.intent, intent)?;
        let is_subject = match deed.intent {
            Some(_) => self.is_subject(actor, intent, deed.subject),
            None => self.is_ruled_subject(actor, intent, deed.subject),
        };
        if !is_subject {
            return Err(Refusal::WrongTarget);
        }
        let is_waived = self.memory.amendment.is_some();
        if !is_waived && self.goal(deed, intent).is_some_and(|goal| goal.is_lost) {
            return Err(Objection::GoalLost.into());
        }
        if let Subject::Unit(id) = deed.subject {
            let target = self.unit(id);
            if self.is_immune(target, deed) {
                return Err(Objection::Immune.into());
            }
            if let Some(share) = intent.weakened.filter(|_| !is_waived)
                && !self.is_weak_enough(intent, target)
            {
                return Err(Objection::TooStrong(share).into());
            }
        }
        Ok(intent)
    }

    pub fn is_weak_enough(&self, intent: &Intent, target: &Unit) -> bool {
        let (hp, full) = (u128::from(target.hp), u128::from(self.sheet(target).hp));
        intent.weakened.is_none_or(|share| hp * share.denominator <= full * share.numerator)
    }

    pub fn is_immune(&self, target: &Unit, deed: Deed) -> bool {
        deed.intent.is_some_and(|id| self.sheet(target).immune_to_intents.contains(&id))
    }

    /// Whether the deed can be done from where it says.
    pub fn check_placed(&self, deed: Deed, intent: &Intent) -> Result<(), Refusal> {
        let (actor, at) = (self.unit(deed.unit), self.subject_hex(deed));
        if distance(deed.from, at) > self.rules().hexes(intent.reach) {
            return Err(Refusal::OutOfRange);
        }
        if deed.intent.is_some() && !self.can_sight(actor, deed.from, at) {
            return Err(Refusal::OutOfSight);
        }
        if intent.tiers[0].iter().any(|&(_, effect)| effect == Effect::Leap) {
            let seen = |other: &Unit| self.can_see(Audience::Team(self.team(actor)), other);
            let is_taken = self.conscious_at(at, actor.id).is_some_and(seen);
            if self.is_immobile(actor) {
                return Err(Refusal::Immobile);
            } else if is_taken || !self.board.is_leap(deed.from, at) {
                return Err(Objection::NoLeap.into());
            }
        }
        Ok(())
    }

    /// The referee's whole answer to an offer.
    pub fn quote(&self, deed: Deed, helpers: &[(UnitId, Flux)]) -> Result<Quote, Refusal> {
        let actor = self.actor(deed.unit)?;
        let intent = self.check_possible(deed)?;
        self.check_placed(deed, intent)?;
        // What the actor can't see must not show in a refusal.
        if self.memory.amendment.is_none()
            && self.view(Audience::Team(self.team(actor))).is_futile(deed, intent)
        {
            return Err(Objection::Futile.into());
        }
        let quote = self.terms(deed, intent);
        self.check_offer(deed, intent, &quote)?;
        if quote.test == Test::NoRoll && !helpers.is_empty() {
            return Err(Objection::BadHelper.into());
        }
        self.check_helpers(deed, &[], helpers)?;
        Ok(quote)
    }

    fn check_offer(&self, deed: Deed, intent: &Intent, quote: &Quote) -> Result<(), Refusal> {
        let actor = self.unit(deed.unit);
        let lacking = quote.price.saturating_sub(self.funds(actor));
        let is_hero = self.sheet(actor).is_hero();
        let types_fit = match intent.is_fluxmancing() {
            true => {
                !deed.types.is_empty()
                    && (deed.dice.holds(deed.types) || !is_hero)
                    && deed.types.types().count() as u32 == deed.types.total()
            }
            false => deed.types.is_empty(),
        };
        let names_attribute = quote.test != Test::NoRoll && !intent.is_fluxmancing();
        let fits = |attribute: AttributeId| {
            usize::from(attribute.0) < self.content().attributes.len()
                && (self.memory.amendment.is_some() || self.strain(intent, attribute).is_some())
        };
        if lacking > 0 {
            Err(if is_hero {
                Refusal::LacksFlux(Cost { typed: FluxPool::EMPTY, any: lacking })
            } else {
                Refusal::LacksTimeslots(lacking)
            })
        } else if !actor.flux.holds(deed.dice) {
            Err(Refusal::WrongDice)
        } else if is_hero && deed.dice.total() < quote.price {
            Err(Objection::Underpaid(quote.price).into())
        } else if !types_fit {
            Err(Objection::WrongTypes.into())
        } else if !deed.attribute.map_or(!names_attribute, fits) {
            Err(Objection::UnfitAttribute.into())
        } else {
            Ok(())
        }
    }

    pub fn can_help(&self, deed: Deed, ally: &Unit) -> bool {
        ally.id != deed.unit
            && ally.can_act()
            && !ally.flux.is_empty()
            && distance(ally.hex, deed.from) == 1
    }

    pub(in crate::battle) fn check_helpers(
        &self,
        deed: Deed,
        already: &[UnitId],
        helpers: &[(UnitId, Flux)],
    ) -> Result<(), Refusal> {
        for (index, &(id, die)) in helpers.iter().enumerate() {
            let ally = self.actor(id)?;
            let is_new =
                !already.contains(&id) && helpers[..index].iter().all(|earlier| earlier.0 != id);
            if !is_new || !self.can_help(deed, ally) || ally.flux.count(die) == 0 {
                return Err(Objection::BadHelper.into());
            }
        }
        Ok(())
    }

    pub(in crate::battle) fn check_ruling(&self, ruling: &Ruling) -> Result<(), Refusal> {
        let content = self.content();
        let is_sound = |effect: &Ruled| match *effect {
            Ruled::Damage(Damage { dice, .. }) | Ruled::Heal(dice) => {
                (dice.0 as usize) < content.dice.len()
            }
            Ruled::Status(status, 1..=1_000) | Ruled::Cure(status) => {
                usize::from(status.0) < content.statuses.len()
            }
            Ruled::Terrain { from, to } => {
                from.into_iter().chain([to]).all(|id| usize::from(id.0) < content.terrain.len())
            }
            Ruled::Summon(sheet) => usize::from(sheet.0) < content.sheets.len(),
            Ruled::Push(metres) | Ruled::Pull(metres) => metres <= 1_000,
            Ruled::Expose(_) | Ruled::Reveal | Ruled::Surrender | Ruled::EndTurn => true,
            Ruled::Status(..) => false,
        };
        let is_in_range = (1..=40).contains(&ruling.price)
            && ruling.every_effect().count() <= 100
            && ruling.against.is_none_or(|id| usize::from(id.0) < content.attributes.len())
            && ruling.radius <= 1_000
            && ruling.difficulty.unsigned_abs() <= 1_000;
        if !self.rules().improvise {
            Err(Objection::SwitchedOff.into())
        } else if is_in_range && ruling.every_effect().all(is_sound) {
            Ok(())
        } else {
            Err(Objection::BadRuling.into())
        }
    }
}
