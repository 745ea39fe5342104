//! What a gauntlet offers after a win.

use rand::seq::{IndexedRandom, IteratorRandom};
use rand_chacha::ChaCha8Rng;

use crate::{
    scenario::{Draft, fold, format::Turn},
    words::describe,
};

const EXTRA_HP: i64 = 6;

/// A hero goes by the name of their sheet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reward {
    Rest,
    Item(String),
    Gear { hero: String, gear: String },
    Hardiness(String),
    Focus(String),
}

impl Reward {
    /// One that mends, one that equips and one that trains.
    pub(super) fn three(party: &Draft, rng: &mut ChaCha8Rng) -> Option<[Self; 3]> {
        let units: Vec<_> = party.units().map(|(_, unit)| unit).collect();
        let hero = units.choose(rng)?.sheet.clone();
        let worn = &party.look_up(|layer| &layer.sheets, &hero)?.equipped;
        // A stored run keeps to its own library, and so to the rewards that it was offered.
        let library = party.built_in();
        let slot = |name: &str| library.gear.get(name).map(|gear| fold(&gear.slot));
        let gear = library
            .gear
            .names()
            .filter(|&gear| worn.iter().all(|worn| slot(worn) != slot(gear)))
            .choose(rng);
        let item = Self::Item(library.items.names().choose(rng)?.to_owned());
        let gear = gear.map_or(item.clone(), |gear| Self::Gear { hero, gear: gear.to_owned() });
        let pupil = units.choose(rng)?.sheet.clone();
        let training = [Self::Hardiness(pupil.clone()), Self::Focus(pupil)].choose(rng)?.clone();
        let is_worn_out = units.iter().any(|unit| unit.hp.is_some() || !unit.spent.is_empty());
        Some(match is_worn_out {
            true => [Self::Rest, [gear, item].choose(rng)?.clone(), training],
            false => [item, gear, training],
        })
    }

    /// Its title, and what it does.
    pub fn words(&self, party: &Draft) -> (String, String) {
        let mut rewarded = party.clone();
        self.give(&mut rewarded);
        let content = &rewarded.review().setup.content;
        match self {
            Self::Rest => (
                "A night's rest".to_owned(),
                "Everybody gets all their HP and their used items back.".to_owned(),
            ),
            Self::Item(item) => {
                let effects = content
                    .intents
                    .iter()
                    .filter(|intent| intent.name == *item)
                    .flat_map(|intent| &intent.tiers[0]);
                let effects: Vec<_> =
                    effects.map(|&(_, effect)| describe::effect(content, effect)).collect();
                (
                    item.clone(),
                    format!("One for each hero, to improvise with: {}.", effects.join(", ")),
                )
            }
            Self::Gear { hero, gear } => {
                let piece = content.gear.iter().find(|piece| piece.name == *gear);
                (
                    gear.clone(),
                    format!(
                        "{hero} wears it from now on: {}.",
                        piece.map(|piece| describe::gear(content, piece)).unwrap_or_default()
                    ),
                )
            }
            Self::Hardiness(hero) => (
                "Hardiness".to_owned(),
                format!("{hero} gains {EXTRA_HP} HP for good, and is healed."),
            ),
            Self::Focus(hero) => ("Insight".to_owned(), format!("{hero} gains 1 Focus for good.")),
        }
    }

    pub(super) fn give(&self, party: &mut Draft) {
        let heroes: Vec<_> =
            party.units().map(|(place, unit)| (place, unit.sheet.clone())).collect();
        for (place, name) in heroes {
            let is_healed = *self == Self::Rest || *self == Self::Hardiness(name.clone());
            if let Some(unit) = party.unit_mut(place).filter(|_| is_healed) {
                unit.hp = None;
                unit.spent.retain(|_| *self != Self::Rest);
            }
            match (self, party.own_sheet(&name)) {
                (Self::Item(item), Some(sheet)) => sheet.items.push(item.clone()),
                (Self::Gear { hero, gear }, Some(sheet)) if *hero == name => {
                    sheet.equipped.push(gear.clone())
                }
                (Self::Hardiness(hero), Some(sheet)) if *hero == name => sheet.hp += EXTRA_HP,
                (Self::Focus(hero), Some(sheet))
                    if *hero == name
                        && let Turn::Focus(focus) = sheet.turn =>
                {
                    sheet.turn = Turn::Focus(focus + 1)
                }
                _ => {}
            }
        }
    }
}
