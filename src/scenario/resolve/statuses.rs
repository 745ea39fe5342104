//! Statuses, with their triggers, auras and resistances.

use super::{METRES, MODIFIER, Resolver, effects::Site, items, registry::Entry, sheets::distinct};
use crate::{
    content::{
        ActionId, Aura, Consequences, DamageKind, Effect, Fraction, Icon, Moment, Response, Scope,
        Status, Trigger, keywords,
    },
    scenario::{format, names::find_name, problem::KeyPath, values::Entries, values::Formula},
};

const MAX_TRIGGERS: usize = 16;
const MAX_FACTOR: u128 = 10;
const FINEST_FACTOR: u16 = 100;

impl Resolver<'_> {
    pub(super) fn status(&mut self, entry: &Entry<'_, format::Status>) -> Status {
        let Entry { path, name, written, .. } = entry;
        let damage = written
            .damage
            .as_ref()
            .map(|(dice, kind)| self.damage(&path.field("damage"), dice, *kind));
        let mut modifier = |field, value| self.problems.field(path, field, value, MODIFIER);
        Status {
            name: (*name).to_owned(),
            about: written.about.trim().to_owned(),
            icon: written.icon.unwrap_or(Icon::Star),
            damage,
            immobile: written.immobile,
            halves_speed: written.halves_speed,
            speed: modifier("speed", written.speed),
            focus: modifier("focus", written.focus),
            timeslots: modifier("timeslots", written.timeslots),
            defense: modifier("defense", written.defense),
            evade: modifier("evade", written.evade),
            ends_on_evade: written.ends_on_evade,
            daunts: written.daunts,
            situation: modifier("situation", written.situation),
            situation_against_others: modifier(
                "situation_against_others",
                written.situation_against_others,
            ),
            triggers: self.triggers(path.field("triggers"), &written.triggers),
            grants: self.action_ids(path.field("grants"), &written.grants),
            forbids: self.action_ids(path.field("forbids"), &written.forbids),
            ends_with_giver: written.ends_with_giver,
            aura: written.aura.as_ref().map(|(side, radius, status)| {
                let path = path.field("aura");
                Aura {
                    side: *side,
                    radius: self.reach(&path.index(1), "the radius", *radius),
                    status: self.status_id(&path.index(2), status),
                }
            }),
            flying: written.flying,
            resists: self.resistances(path.field("resists"), &written.resists),
            stacks: self.problems.field(path, "stacks", written.stacks, 1..=100),
        }
    }

    /// The metres from one unit to another, which are never 0.
    pub(super) fn reach(&mut self, path: &KeyPath, what: &str, metres: i64) -> u32 {
        self.problems.number(path, what, metres, 1..=*METRES.end())
    }

    fn action_ids(&mut self, path: KeyPath, names: &[String]) -> Vec<ActionId> {
        let names = self.listed(path, names);
        let found =
            names.filter_map(|(path, name)| self.actions.refer(&path, name, &mut self.problems));
        distinct(found.map(|(id, ..)| ActionId(id)))
    }

    fn resistances(
        &mut self,
        path: KeyPath,
        written: &Entries<Formula>,
    ) -> Vec<(DamageKind, Fraction)> {
        if written.0.is_empty() {
            return Vec::new();
        }
        let kinds: Vec<DamageKind> =
            keywords::<format::DamageKind>().into_iter().map(DamageKind::from).collect();
        let names: Vec<_> = kinds.iter().map(DamageKind::to_string).collect();
        let mut factors = Vec::new();
        for (path, (name, factor)) in self.listed(path, &written.0) {
            let factor = self.problems.coarse_fraction(&path, factor, MAX_FACTOR, FINEST_FACTOR);
            match find_name(name, names.iter().map(String::as_str)).map(|index| kinds[index]) {
                Err(hint) => {
                    self.problems
                        .add(&path, format!("there is no type of damage \"{name}\"{hint}"));
                }
                Ok(kind) if factors.iter().any(|&(other, _)| other == kind) => {
                    self.problems.add(&path, format!("{kind} is given twice"));
                }
                Ok(kind) => factors.push((kind, factor)),
            }
        }
        factors
    }

    fn triggers(&mut self, path: KeyPath, written: &[format::Trigger]) -> Vec<Trigger> {
        if written.len() > MAX_TRIGGERS {
            self.problems.add(&path, format!("the limit for a status is {MAX_TRIGGERS} triggers"));
        }
        let written = items(path, written).take(MAX_TRIGGERS);
        written.map(|(path, trigger)| self.trigger(&path, trigger)).collect()
    }

    fn trigger(&mut self, path: &KeyPath, written: &format::Trigger) -> Trigger {
        let when = written.when;
        if written.within.is_some() && !when.has_other() {
            let cause = format!("{when:?} has no other unit to be within a distance of");
            self.problems.add(&path.field("within"), cause + "; for an area, use Burst in then");
        }
        let is_a_step = matches!(when, Moment::FoeEnters | Moment::FoeLeaves);
        let within = written.within.or(is_a_step.then_some(1));
        Trigger {
            when,
            within: within.map(|metres| self.reach(&path.field("within"), "within", metres)),
            uses: written.uses.map(|uses| self.problems.field(path, "uses", uses, 1..=10_000)),
            condition: (written.condition.as_ref())
                .map(|condition| self.condition(&path.field("if"), condition, Site::Trigger)),
            response: self.response(path, written),
        }
    }

    fn response(&mut self, path: &KeyPath, written: &format::Trigger) -> Response {
        let outcome = self.consequences(path.field("then"), &written.then, Site::Trigger);
        let is_last = written.when == Moment::GoesDown;
        let Some(name) = &written.react else {
            if written.then.is_empty() {
                let cause =
                    "this trigger does nothing; give it then: [(Target, […])] or react: \"Action\"";
                self.problems.add(path, cause);
            } else if is_last && written.uses.is_none() && self.may_heal_bearer(&outcome) {
                let cause = "this GoesDown can heal its bearer, who would never stay down";
                self.problems.add(path, format!("{cause}; give it uses, such as uses: 1"));
            }
            return Response::Outcome(outcome);
        };
        let path = path.field("react");
        if !written.then.is_empty() {
            self.problems.add(&path, "a trigger has then or react, not both; write two triggers");
        } else if is_last {
            self.problems.add(&path, "a unit that goes down can't react; give the trigger a then");
        }
        let action = self.actions.refer(&path, name, &mut self.problems);
        if let Some((_, name, _)) = action.filter(|(.., action)| !action.delays.is_empty()) {
            self.problems.add(&path, format!("\"{name}\" has delays, so it can't be a reaction"));
        }
        Response::Reaction(action.map(|(id, ..)| ActionId(id)))
    }

    /// For an outcome whose Actor and Target are both the bearer.
    fn may_heal_bearer(&self, outcome: &Consequences) -> bool {
        outcome.iter().any(|&(scope, effect)| {
            let spares = matches!(scope, Scope::Around(_) | Scope::Beyond(_) | Scope::Foes(_));
            let heals = |effect: &Effect| {
                matches!(effect, Effect::Drain(_)) || (effect.healing().is_some() && !spares)
            };
            self.content.unfolded([effect]).iter().any(heals)
        })
    }
}
