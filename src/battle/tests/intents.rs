//! Every built-in intent and item, rolled to each of its outcomes on one board.

use std::fmt::Write;

use crate::{
    battle::{Command, Decision},
    board::Place,
    content::{Check, On},
    dice::Purpose,
    testing::{Sketch, Table},
};

/// Ana stands at (2, 1). What she works on is at (3, 1), and Orc there or just behind it.
fn stage(prop: Option<&str>, orc_column: i32) -> Table {
    let placed = prop
        .map(|prop| format!(r#"(prop: {prop:?}, at: (3, 1), links: [(5, 2)]),"#))
        .unwrap_or_default();
    let items = r#"items: ["Healing Draught", "Firepot", "Oil Flask"], carried: ["Tide Mail"]"#;
    Sketch::on(&[". . . . . . . . . . .", " . . . . . . . . . . .", ". . . . . t . . . . ."])
        .rules("routine_rolls: true")
        .with(&format!("placed: [{placed}], environment: [(effect: Forced(Ivris, 9))]"))
        .red(
            "Ana",
            (2, 1),
            &format!(
                r#"turn: Focus(6), attributes: {{"Body": 5, "Brain": 5, "Mind": 5}}, {items}"#
            ),
        )
        .red(
            "Bo",
            (2, 0),
            r#"| hp: 5, statuses: [("Burning", 1), ("Frightened", 1), ("Dazed", 1)]"#,
        )
        .blue("Orc", (orc_column, 1), "hp: 40 | hp: 20")
        .blue("Imp", (5, 2), "")
        .blue("Spy", (8, 0), "| concealed: true")
        .start(&[])
}

/// All that differs on the board.
fn changes(before: &Table, after: &Table) -> String {
    let state = |table: &Table, name: &str| {
        let (unit, content) = (table.unit(name), table.battle.content());
        let statuses = unit
            .statuses
            .iter()
            .map(|active| format!("{} {}", content[active.status].name, active.turns));
        let gear = table.battle.equipped(unit).map(|id| content[id].name.clone());
        let flags = [
            (!unit.is_on_board(), "gone"),
            (unit.concealed, "concealed"),
            (unit.turn.is_some_and(|turn| turn.fumbled), "spent"),
        ];
        let flags = flags.into_iter().filter(|flag| flag.0).map(|flag| flag.1.to_owned());
        [format!("{} HP", unit.hp), format!("at {:?}", table.at(name))]
            .into_iter()
            .chain(statuses)
            .chain(gear)
            .chain(flags)
            .collect::<Vec<_>>()
    };
    let units = ["Ana", "Bo", "Orc", "Imp", "Spy"].into_iter().filter_map(|name| {
        let (was, is) = (state(before, name), state(after, name));
        let lost =
            was[2..].iter().filter(|fact| !is.contains(fact)).map(|fact| format!("not {fact}"));
        let facts: Vec<_> =
            is.iter().filter(|fact| !was.contains(fact)).cloned().chain(lost).collect();
        (!facts.is_empty()).then(|| format!("{name} {}", facts.join(", ")))
    });
    let changed = after
        .battle
        .board()
        .hexes()
        .filter(|&hex| before.battle.board().terrain(hex) != after.battle.board().terrain(hex));
    let hexes = changed
        .map(|hex| format!("{} {}", Place::from(hex), after.battle.terrain_at(hex).unwrap().name));
    units.chain(hexes).collect::<Vec<_>>().join("; ")
}

#[test]
fn every_outcome_of_every_intent_changes_the_board_as_listed() {
    let mut found = String::new();
    let content = stage(None, 3).battle.content().clone();
    for intent in &content.intents {
        let (prop, orc_column, at) = match &intent.on {
            On::Terrain(kinds) => (
                Some(content[kinds[0]].name.as_str()),
                if content[kinds[0]].ground.cost.is_some() && !intent.is_for_anyone {
                    3
                } else {
                    4
                },
                (3, 1),
            ),
            On::Hex if intent.name == "Leap" => (Some("chasm"), 6, (4, 1)),
            On::Hex => (None, 4, (4, 1)),
            On::Foe => (None, 3, (3, 1)),
            On::Ally => (None, 3, (2, 0)),
            On::Own | On::Gear => (None, 3, (2, 1)),
        };
        // Ana adds 5, and whoever resists rolls a 10.
        let needed = match intent.check {
            Check::Routine => 5,
            Check::Difficulty(number) | Check::Fluxmancing(number) => number as u16 - 5,
            Check::Opposed(_) | Check::Ranked(_) => 6,
        };
        for face in [1, needed - 1, needed, needed + 5, 20] {
            let (before, mut table) = (stage(prop, orc_column), stage(prop, orc_column));
            let faces = |request: crate::dice::RollRequest| match request.purpose {
                Purpose::Check => face,
                Purpose::Resistance => 10,
                _ => 2,
            };
            let deed = table.deed("Ana", &intent.name, at);
            table.run_with(
                &Command::Improvise { deed, helpers: Vec::new(), words: String::new() },
                faces,
            );
            if matches!(table.battle.decision(), Decision::Push(_)) {
                table.run_with(&Command::Push { helpers: Vec::new() }, faces);
            }
            writeln!(found, "{}, {}: {}", intent.name, table.verdict(), changes(&before, &table))
                .unwrap();
        }
    }
    let mut lines: Vec<_> = found.lines().collect();
    lines.dedup();
    for (found, listed) in
        lines.iter().zip(include_str!("intents.txt").lines().chain(["the end of the list"]))
    {
        assert_eq!(*found, listed);
    }
    // Each outcome does something, and something else than the intent's others.
    let effects = |line: &&str| {
        line.split_once(": ").map(|(which, effects)| {
            (which.split(',').next().map(str::to_owned), effects.to_owned())
        })
    };
    let distinct: std::collections::HashSet<_> =
        lines.iter().filter_map(effects).filter(|entry| !entry.1.is_empty()).collect();
    assert_eq!(distinct.len(), include_str!("intents.txt").lines().count());
}
