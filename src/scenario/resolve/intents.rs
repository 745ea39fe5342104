//! Intents and items.

use super::{METRES, MODIFIER, Resolver, effects::Site, registry::Entry};
use crate::{
    content::{AttributeId, Check, Effect, Intent, IntentId, On, Scope},
    scenario::{format, problem::KeyPath, values::Formula},
};

const STOCK_DICE: [&str; 6] = ["1", "1D4", "1D6", "2D6", "3D6", "5D6"];
/// As published, for Ivris to Lumir.
const FLUX_CATEGORIES: [&str; 6] = ["Body", "Body", "Brain", "Brain", "Mind", "Mind"];

impl Resolver<'_> {
    /// Takes in every intent that this scenario's rules allow, and what ruling on them needs.
    pub(super) fn catalogue(&mut self) {
        let root = KeyPath::default();
        for index in 0..self.intents.entries().len() {
            let entry = &self.intents.entries()[index];
            if entry.list == "intents" && (self.document.rules.improvise || entry.written.anyone) {
                self.intents.id(index);
            }
        }
        self.content.stock_dice =
            STOCK_DICE.map(|dice| self.dice(&root, &Formula(dice.to_owned()))).to_vec();
        self.content.flux_categories =
            FLUX_CATEGORIES.map(|name| self.attribute_id(&root, name).unwrap_or_default());
    }

    pub(super) fn intent_id(&mut self, path: &KeyPath, name: &str) -> Option<IntentId> {
        self.intents.refer(path, name, &mut self.problems).map(|(id, ..)| IntentId(id))
    }

    pub(super) fn item_id(&mut self, path: &KeyPath, name: &str) -> Option<IntentId> {
        let id = self.intent_id(path, name)?;
        if self.intents.pending(id.0.into())?.list != "items" {
            self.problems.add(path, format!("\"{name}\" is an intent, not an item"));
        }
        Some(id)
    }

    pub(super) fn intent(&mut self, entry: &Entry<'_, format::Intent>) -> Intent {
        let Entry { path, name, written, .. } = entry;
        let mut outcome =
            |field, written| self.consequences(path.field(field), written, Site::Intent);
        let intent = Intent {
            tiers: [
                outcome("success", &written.success),
                outcome("tier2", &written.tier2),
                outcome("tier3", &written.tier3),
            ],
            fail: outcome("fail", &written.fail),
            fumble: outcome("fumble", &written.fumble),
            power: outcome("power", &written.power),
            riders: (self.listed(path.field("riders"), &written.riders))
                .map(|(path, (flux, rider))| {
                    (*flux, self.consequences(path.index(1), rider, Site::Intent))
                })
                .collect(),
            name: (*name).to_owned(),
            about: written.about.trim().to_owned(),
            on: self.on(&path.field("on"), &written.on),
            reach: self.problems.field(path, "reach", written.reach, METRES),
            price: self.problems.field(path, "price", written.price, 1..=40),
            check: self.check(&path.field("check").index(0), &written.check),
            suits: self.attribute_list(path.field("suits"), &written.suits),
            stretch: self.attribute_list(path.field("stretch"), &written.stretch),
            flux: written.flux.clone(),
            weakened: written
                .weakened
                .as_ref()
                .map(|share| self.problems.fraction(&path.field("weakened"), share, 1)),
            is_talk: written.talk,
            is_for_anyone: written.anyone,
            is_evadable: written.evadable,
            is_item: entry.list == "items",
        };
        self.check_coherent(path, &intent);
        intent
    }

    fn check_coherent(&mut self, path: &KeyPath, intent: &Intent) {
        let outcomes =
            || intent.tiers.iter().chain([&intent.fail, &intent.fumble, &intent.power]).flatten();
        let has = |wanted| outcomes().any(|&(_, effect)| effect == wanted);
        let ranks_foes = intent.tiers[0].iter().any(|(scope, _)| matches!(scope, Scope::Foes(_)));
        let faults = [
            (intent.tiers[0].is_empty(), "success", "needs a success outcome"),
            (
                matches!(intent.check, Check::Opposed(_)) && intent.on != On::Foe,
                "check",
                "is Opposed, so it needs on: Foe",
            ),
            (
                matches!(intent.check, Check::Ranked(_)) && !ranks_foes,
                "check",
                "is Ranked, so its success needs a Foes(…) outcome",
            ),
            (has(Effect::Leap) && intent.on != On::Hex, "on", "has a Leap, so it needs on: Hex"),
            (
                has(Effect::Equip) && intent.on != On::Gear,
                "on",
                "has an Equip, so it needs on: Gear",
            ),
            (
                intent.is_fluxmancing() && intent.is_for_anyone,
                "anyone",
                "is Fluxmancing, which only heroes do",
            ),
            (
                !intent.is_fluxmancing() && intent.power.len() + intent.riders.len() > 0,
                "check",
                "has power or riders, so its check must be Fluxmancing",
            ),
        ];
        for (_, field, fault) in faults.into_iter().filter(|fault| fault.0) {
            self.problems.add(&path.field(field), format!("\"{}\" {fault}", intent.name));
        }
    }

    fn on(&mut self, path: &KeyPath, written: &format::On) -> On {
        match written {
            format::On::Foe => On::Foe,
            format::On::Ally => On::Ally,
            format::On::Own => On::Own,
            format::On::Hex => On::Hex,
            format::On::Gear => On::Gear,
            format::On::Terrain(names) => On::Terrain(
                self.listed(path.index(0), names)
                    .map(|(path, name)| self.terrain_id(&path, name))
                    .collect(),
            ),
        }
    }

    fn check(&mut self, path: &KeyPath, written: &format::Check) -> Check {
        let mut difficulty =
            |number| self.problems.number(path, "the Difficulty", number, MODIFIER);
        match written {
            format::Check::Routine => Check::Routine,
            format::Check::Difficulty(number) => Check::Difficulty(difficulty(*number)),
            format::Check::Fluxmancing(number) => Check::Fluxmancing(difficulty(*number)),
            format::Check::Opposed(name) => {
                Check::Opposed(self.attribute_id(path, name).unwrap_or_default())
            }
            format::Check::Ranked(name) => {
                Check::Ranked(self.attribute_id(path, name).unwrap_or_default())
            }
        }
    }

    fn attribute_list(&mut self, path: KeyPath, names: &[String]) -> Vec<AttributeId> {
        self.listed(path, names).filter_map(|(path, name)| self.attribute_id(&path, name)).collect()
    }
}
