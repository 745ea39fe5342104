//! Runs the recipes of docs/cookbook.md, as that page has them, with scripted dice.

mod actions;
mod field;
mod traits;

use super::Draft;
use crate::{
    battle::{Battle, Command},
    testing::{Sketch, Table},
};

const PAGE: &str = include_str!("../../../docs/cookbook.md");
const OPEN: &str = ". . . . . . . .";

/// A recipe's heading, and what shows that it does as its sentence says.
type Check = (&'static str, fn(&Recipe));

struct Recipe {
    heading: &'static str,
    snippet: &'static str,
}

fn recipes() -> impl Iterator<Item = Recipe> {
    PAGE.split("\n### ").skip(1).map(|section| {
        let heading = section.lines().next().unwrap();
        let snippet = section.split("```").nth(1).and_then(|block| block.strip_prefix("ron"));
        Recipe { heading, snippet: snippet.unwrap_or_else(|| panic!("{heading} has no RON")) }
    })
}

impl Recipe {
    /// The first party's first orders in `sketch`, with the snippet pasted in.
    fn start_with_focus(&self, sketch: Sketch, faces: &[u16]) -> Table {
        let read = |text: &str| {
            Draft::parse(self.heading, text, None).unwrap_or_else(|error| panic!("{error}"))
        };
        let mut draft = read(&format!("(name: {:?}, {})", self.heading, self.snippet));
        let stage = read(&sketch.text()).document;
        draft.document.map.clone_from(&stage.map);
        draft.document.parties.clone_from(&stage.parties);
        draft.document.parties.retain(|party| !party.units.is_empty());
        draft.document.add_library(stage);
        let encounter = draft.encounter().unwrap_or_else(|error| panic!("{error}"));
        let mut table = Table { battle: Battle::new(encounter.setup), events: Vec::new() };
        table.run(Command::RollInitiative, &[1]);
        table.start_turn(faces);
        table
    }

    fn start(&self, sketch: Sketch) -> Table {
        self.start_with_focus(sketch, &[])
    }
}

/// One row of hexes, and attacks for 5 from up to 3 m that hit on a 10.
fn stage(row: &str) -> Sketch {
    Sketch::on(&[row]).action("Hit", "Damage(5, Physical)", "range: 3").action(
        "Burn",
        "Damage(5, Ivris)",
        "range: 3",
    )
}

const ARMED: &str = r#"actions: ["Hit", "Burn"]"#;

/// Ana, who has the first turn, beside an Orc with these fields. Both have 20 HP and both attacks.
fn against(orc: &str) -> Sketch {
    stage(OPEN).red("Ana", (0, 0), ARMED).blue("Orc", (1, 0), &format!("{ARMED}, {orc}"))
}

#[test]
fn every_recipe_has_a_check_and_does_what_it_says() {
    let checks = [traits::CHECKS, actions::CHECKS, field::CHECKS].concat();
    let headings: Vec<_> = recipes().map(|recipe| recipe.heading).collect();
    assert_eq!(headings, checks.iter().map(|check| check.0).collect::<Vec<_>>());
    assert_eq!(PAGE.matches("```").count(), 2 * checks.len(), "a block belongs to no recipe");
    let failed: Vec<_> = (recipes().zip(checks))
        .filter(|(recipe, (_, check))| std::panic::catch_unwind(|| check(recipe)).is_err())
        .map(|(recipe, _)| recipe.heading)
        .collect();
    assert!(failed.is_empty(), "{failed:?}");
}
