//! What each outcome of a deed does, and to whom. The preview, the AI and the resolver all ask here.

use smallvec::{SmallVec, smallvec};

use super::{Deed, Subject};
use crate::{
    battle::{Battle, Cause, Impact, Payload, Site},
    content::{CritRule, Damage, DamageKind, Effect, Intent, Scope},
    dice::Verdict,
};

type Grouped = SmallVec<[(Scope, SmallVec<[Effect; 6]>); 3]>;

/// An outcome's effects by scope. Tiers add up unless each `is_graded` by itself, and so do the
/// turns of one status.
fn effects_by_scope(deed: Deed, intent: &Intent, verdict: Verdict, is_graded: bool) -> Grouped {
    let power =
        if intent.is_fluxmancing() { deed.dice.total().saturating_sub(intent.price) } else { 0 };
    let riders = intent
        .riders
        .iter()
        .filter(|(flux, _)| deed.types.count(*flux) > 0)
        .map(|(_, rider)| rider);
    let lists: SmallVec<[_; 6]> = match verdict {
        Verdict::Fumble => smallvec![&intent.fumble],
        Verdict::Miss => smallvec![&intent.fail],
        _ if is_graded => smallvec![&intent.tiers[verdict.tier() - 1]],
        _ => intent.tiers[..verdict.tier()]
            .iter()
            .chain(std::iter::repeat_n(&intent.power, power as usize))
            .chain(riders)
            .collect(),
    };
    // A Concord's plain damage takes each of its types in turn.
    let mut types = deed.types.types().cycle();
    let mut grouped = Grouped::new();
    for &(scope, effect) in lists.into_iter().flatten() {
        let scope =
            if let Scope::Across(metres) = scope { Scope::Across(metres + power) } else { scope };
        let effect = if let Effect::Damage(Damage { dice, kind: DamageKind::Physical }) = effect
            && scope != Scope::Actor
        {
            let kind = types.next().map_or(DamageKind::Physical, DamageKind::Typed);
            Effect::Damage(Damage { dice, kind })
        } else {
            effect
        };
        let index = grouped.iter().position(|group| group.0 == scope).unwrap_or_else(|| {
            grouped.push((scope, SmallVec::new()));
            grouped.len() - 1
        });
        let effects = &mut grouped[index].1;
        let longer = effects.iter_mut().find_map(|earlier| {
            let (Effect::Status(had, turns), Effect::Status(status, more)) = (earlier, effect)
            else {
                return None;
            };
            (*had == status).then_some((turns, more))
        });
        match longer {
            Some((turns, more)) => *turns = (*turns + more).min(1_000),
            None => effects.push(effect),
        }
    }
    grouped
}

impl Battle {
    /// All that `verdict` would do. A `Miss` gives what a Fail does.
    pub fn impacts(&self, deed: Deed, intent: &Intent, verdict: Verdict) -> Vec<(Scope, Impact)> {
        let target = if let Subject::Unit(unit) = deed.subject { Some(unit) } else { None };
        let site = Site {
            actor: Some(deed.unit),
            from: deed.from,
            target,
            at: self.subject_hex(deed),
            was: None,
        };
        let impact = |(scope, effects): (Scope, SmallVec<[Effect; 6]>)| {
            let flux = self.content().first_type(&effects);
            let ground = self.scope_hexes(site, scope);
            let mut plain = self.impact_on(site, scope, effects, ground, Cause::Deed(deed.unit));
            plain
                .units
                .retain(|&mut id| scope == Scope::Actor || !self.is_immune(self.unit(id), deed));
            let is_hostile = match scope {
                Scope::Actor | Scope::Allies(_) => false,
                Scope::Foes(_) => true,
                _ => !intent.is_friendly(),
            };
            let payload = Payload {
                flux,
                // Armour is no help against one's own blunder.
                crit: if scope == Scope::Actor { CritRule::IgnoreDefense } else { CritRule::Plain },
                is_evadable: intent.is_evadable && is_hostile,
                ..plain.payload
            };
            let is_attack = is_hostile && verdict.tier() > 0;
            (scope, Impact { payload, is_hostile, is_attack, subject: Some(deed.subject), ..plain })
        };
        let is_graded = self.ruling_for(deed).is_some_and(|ruling| ruling.is_graded);
        effects_by_scope(deed, intent, verdict, is_graded).into_iter().map(impact).collect()
    }

    /// Whether a plain success would change nothing. A person's own ruling is never second-guessed.
    pub fn is_futile(&self, deed: Deed, intent: &Intent) -> bool {
        let does_anything = |(_, impact): &(Scope, Impact)| self.could_matter(impact);
        deed.intent.is_some()
            && !self.impacts(deed, intent, Verdict::Tier1).iter().any(does_anything)
    }
}
