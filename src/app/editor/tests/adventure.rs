//! Chaining scenarios into an adventure.

use super::*;
use crate::scenario::adventure::{Adventure, Rest};

#[test]
fn a_gm_chains_three_scenarios_reads_the_meter_and_mends_a_problem() {
    let folder = tempfile::tempdir().unwrap();
    let scenarios = folder.path().join("scenarios");
    std::fs::create_dir(&scenarios).unwrap();
    for (name, foe) in [("Cave", "Mire Whelp"), ("Bog", "Bog Spitter"), ("Forge", "Kiln Tyrant")] {
        let text = format!(
            r#"(name: "{name}", map: [". . . ."], parties: [(name: "Us", control: Player, units: [(sheet: "Ember Knight", at: (0, 0))]),
                (name: "Them", units: [(sheet: "{foe}", at: (3, 0))])])"#
        );
        std::fs::write(scenarios.join(format!("{}.ron", name.to_lowercase())), text).unwrap();
    }
    let mut screen = screen(folder.path(), Start::Adventure);
    for file in ["cave", "bog", "forge"] {
        screen.press("Add a stage").press(file);
    }
    screen
        .expect("get through")
        .expect("It runs dry at Forge")
        .expect("Chart: Runs that reach each stage");

    screen.press("1. Cave").press("Long rest").press("To Forge").press("To Bog");
    screen.expect("Problem: the stage \"Bog\" is unreachable").press("Undo");
    assert!(!screen.says("Problem: the stage"));
    let saved = Adventure::load(&scenarios.join("new-adventure.ron")).unwrap();
    assert_eq!((&saved.legs[0].next[..], saved.written.stages[0].rest), (&[1, 2][..], Rest::Long));

    screen.press("Edit its scenario");
    assert_eq!(editor(&screen).draft.document.name, "Cave");
    screen.press("Adventure").expect("3. Forge");
}
