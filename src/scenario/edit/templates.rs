//! What a new entry starts as. Each is valid as it stands, so that it can be tried at once.

use serde::de::DeserializeOwned;

use super::List;
use crate::scenario::{Draft, Entries, builtin, locate};

const ENEMY: &str =
    r#"(turn: Timeslots(2), hp: 20, speed: 4, attributes: {"Body": 2}, actions: ["Claw"])"#;
const ACTION: &str = r#"(cost: [Any, Any], timeslots: 1, attribute: "Body", hit_table: [(10, [Damage("1D6+1", Physical)])])"#;
const TRAIT: &str =
    r#"(triggers: [(when: IsHit, within: 1, then: [(Target, [Damage(2, Physical)])])])"#;
const ITEM: &str = r#"(on: Ally, success: [(Target, [Heal("1D6")])])"#;
const INTENT: &str = r#"(price: 2, check: Difficulty(15), success: [(Target, [Push(1)])])"#;

fn add<T: DeserializeOwned>(entries: &mut Entries<T>, name: &str, template: &str) {
    entries.0.push((
        name.to_owned(),
        locate::options().from_str(template).expect("a test reads each template"),
    ));
}

impl Draft {
    /// Returns its name, which `campaign` doesn't have either. A new sheet is an enemy's.
    pub fn new_entry(&mut self, list: List, campaign: &Self) -> String {
        let noun = if list == List::Sheets { "monster" } else { list.noun() };
        let name = self.unused_name(list, &format!("New {noun}"), campaign);
        let document = &mut self.document;
        match list {
            List::Sheets => add(&mut document.sheets, &name, ENEMY),
            List::Actions => add(&mut document.actions, &name, ACTION),
            List::Gear => add(&mut document.gear, &name, "(defense: 1)"),
            List::Items => add(&mut document.items, &name, ITEM),
            List::Statuses => add(&mut document.statuses, &name, "(situation: -2)"),
            List::Props => {
                add(&mut document.props, &name, "(look: Barrel, impassable: true, cover: Behind)")
            }
            List::Terrain => add(&mut document.terrain, &name, "(cost: 2)"),
            List::Intents => add(&mut document.intents, &name, INTENT),
        }
        name
    }

    /// Returns the name of the action, which is called after the sheet that gets it.
    pub fn new_action_for(&mut self, sheet: &str, campaign: &Self) -> String {
        let name = self.unused_name(List::Actions, &format!("{sheet} attack"), campaign);
        add(&mut self.document.actions, &name, ACTION);
        self.own_sheet(sheet).into_iter().for_each(|sheet| sheet.actions.push(name.clone()));
        name
    }

    /// Returns the name of the trait, which starts with one trigger.
    pub fn new_trait_for(&mut self, sheet: &str, campaign: &Self) -> String {
        let name = self.unused_name(List::Statuses, &format!("{sheet}'s trait"), campaign);
        add(&mut self.document.statuses, &name, TRAIT);
        self.give_trait(sheet, &name);
        name
    }

    /// Moves on to a later built-in library if only that has the trait.
    pub fn give_trait(&mut self, sheet: &str, name: &str) {
        if self.entry(List::Statuses, name).is_none() {
            let needed = builtin::first_with(&[List::Statuses.key()], name).unwrap_or_default();
            self.document.library = self.document.library.max(needed);
        }
        self.own_sheet(sheet).into_iter().for_each(|sheet| sheet.traits.push(name.to_owned()));
    }
}
