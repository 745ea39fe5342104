//! The ways that a person's orders take.

use proptest::prelude::*;

use crate::{
    ai,
    battle::{Assumptions, Command, Plan, Reach},
    board::{Hex, hex_at},
    testing::{Sketch, Table, seeded},
};

fn wary(table: &Table) -> Reach {
    let ana = table.unit("Ana");
    table.battle.wary_reach(ana, table.battle.speed_left(ana), table.battle.funds(ana))
}

/// What walking `path` sets off, and the HP that it costs.
fn outcome(table: &Table, path: &[Hex]) -> (usize, f64) {
    let order = [Command::Move { unit: table.id("Ana"), path: path.into() }];
    let forecast = table.battle.forecast(Plan::Order(&order), Assumptions::default());
    (forecast.set_off.len(), forecast.of(table.id("Ana")).mean_loss)
}

/// Straight through the embers is free, and round them takes one die.
fn embers() -> Table {
    Sketch::on(&[". ^ ^ ^ . .", " . . . . # #"])
        .with("environment: [(effect: Forced(Fenil, 2))]")
        .rules("speed_per_die: 1")
        .red("Ana", (0, 0), r#"turn: Focus(2), speed: 4, actions: ["Jab", "Smash"]"#)
        .blue("Orc", (5, 0), "")
        .action("Jab", "Damage(1, Physical)", "")
        .action("Smash", "Damage(9, Physical)", "cost: [Any, Any]")
        .start(&[])
}

#[test]
fn a_route_pays_for_the_safe_way_unless_the_action_needs_those_dice() {
    let table = embers();
    let reach = wary(&table);
    let way = |action| {
        let (_, route) =
            ai::stand_for(&table.battle, &reach, table.strike("Ana", action, "Orc")).unwrap();
        (route.hazards, route.price)
    };
    assert_eq!([way("Jab"), way("Smash")], [(0, 1), (3, 0)]);
    assert_eq!(reach.route(hex_at(4, 0)).map(|route| (route.hazards, route.price)), Some((0, 1)));
}

#[test]
fn with_no_safe_way_a_route_crosses_as_few_hazards_as_it_can() {
    let sketch = Sketch::on(&[". ^ ^ ^ . .", " . ^ . . # #"]).red("Ana", (0, 0), "speed: 5");
    let table = sketch.blue("Orc", (5, 0), "").start(&[]);
    assert_eq!(wary(&table).route(hex_at(4, 0)).unwrap().hazards, 1);
}

#[test]
fn a_route_goes_round_a_foe_only_if_that_could_answer() {
    for (orc, length) in [(r#"actions: ["Axe"]"#, 5), (r#"actions: ["Axe"], reactions: 0"#, 4)] {
        let table = Sketch::on(&[". . . . .", " . . . . .", ". . . . ."])
            .rules("opportunity_attacks: true")
            .red("Ana", (0, 1), "speed: 6")
            .blue("Orc", (2, 0), orc)
            .action("Axe", "Damage(5, Physical)", "")
            .start(&[]);
        let path = wary(&table).path(hex_at(4, 1)).unwrap();
        assert_eq!((path.len(), outcome(&table, &path)), (length, (0, 0.0)));
    }
}

#[test]
fn a_deed_is_done_from_where_the_safe_way_leads() {
    let table = Sketch::on(&[". ^ . . .", " . # # . .", ". . . . ."])
        .with("environment: [(effect: Forced(Fenil, 4))]")
        .red("Ana", (0, 0), "turn: Focus(4), speed: 6")
        .blue("Orc", (3, 0), "")
        .start(&[]);
    let deed = table.deed("Ana", "Shove", (3, 0));
    let intent = table.battle.intent_of(deed).unwrap();
    let stands: Vec<_> = ai::stands_for_deed(&table.battle, &wary(&table), deed, intent).collect();
    assert!(!stands.is_empty() && stands.iter().all(|(_, route)| route.hazards == 0), "{stands:?}");
}

/// Every hex that some harmless walk of at most `speed` ends on, by the resolver's own account.
fn harmless_ends(table: &Table, path: &mut Vec<Hex>, speed: u32, ends: &mut Vec<Hex>) {
    let ana = table.unit("Ana");
    for next in path.last().unwrap_or(&ana.hex).all_neighbors() {
        let cost =
            table.battle.entry_cost(ana, next).filter(|_| table.battle.unit_at(next).is_none());
        let Some(left) = cost.and_then(|cost| speed.checked_sub(cost)) else { continue };
        path.push(next);
        if outcome(table, path) == (0, 0.0) {
            ends.push(next);
            harmless_ends(table, path, left, ends);
        }
        path.pop();
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_route_is_legal_and_is_harmless_whenever_any_walk_is(
        cells in prop::collection::vec(prop::sample::select(&[".", ".", ".", "^", ",", "#"][..]), 20),
        orc in 0..5,
    ) {
        let mut cells = cells;
        cells[5] = ".";
        cells[10 + orc as usize] = ".";
        let rows: Vec<_> = cells.chunks(5).map(|row| row.join(" ")).collect();
        let table = Sketch::on(&rows.iter().map(String::as_str).collect::<Vec<_>>())
            .rules("opportunity_attacks: true")
            .red("Ana", (0, 1), "hp: 99, speed: 4")
            .blue("Orc", (orc, 2), r#"actions: ["Axe"]"#)
            .action("Axe", "Damage(5, Physical)", "")
            .start(&[]);
        let mut ends = Vec::new();
        harmless_ends(&table, &mut Vec::new(), 4, &mut ends);
        let reach = wary(&table);
        prop_assert_eq!(reach.stops().count(), table.battle.reach(table.unit("Ana")).stops().count());
        for (hex, route) in reach.stops().skip(1) {
            let path = reach.path(hex).unwrap();
            let walk = Command::Move { unit: table.id("Ana"), path: path.clone() };
            prop_assert_eq!((table.battle.check(&walk), path.last()), (Ok(()), Some(&hex)));
            prop_assert_eq!(outcome(&table, &path) == (0, 0.0), ends.contains(&hex));
            prop_assert_eq!(route.harm == 0, ends.contains(&hex));
        }
    }
}
