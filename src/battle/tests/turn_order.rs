use crate::{
    battle::{Command, Decision, Ending, Event, Presence},
    testing::{Sketch, Table},
};

fn four_parties(red: &str) -> Table {
    Sketch::on(&[". . . ."])
        .party("Red", red)
        .party("Green", "")
        .party("Gold", "")
        .red("Ana", (0, 0), "")
        .blue("Orc", (1, 0), "")
        .unit("Green", "Elf", (2, 0), "")
        .unit("Gold", "Imp", (3, 0), "")
        .table()
}

fn order(table: &Table) -> Vec<&str> {
    table
        .battle
        .order()
        .iter()
        .map(|seat| table.battle.setup().party(seat.party).name.as_str())
        .collect()
}

/// Ana can down anybody within 5 hexes on a roll of 10.
fn armed() -> Sketch {
    Sketch::on(&[". . . . . ."])
        .red("Ana", (0, 0), r#"actions: ["Slay", "Blast"]"#)
        .action("Slay", "Damage(99, Physical)", "range: 5")
        .action("Blast", "Damage(99, Physical)", "range: 5, targets: Hex, area: Burst(1)")
}

#[test]
fn a_partys_members_interleave_freely() {
    let mut table = armed().red("Bo", (2, 0), "").blue("Orc", (5, 0), "").start(&[]);
    table.walk("Bo", &[(3, 0)], &[]);
    table.walk("Ana", &[(1, 0)], &[]);
    table.act("Ana", "Slay", "Orc", &[2]);
    table.walk("Bo", &[(4, 0)], &[]);
    assert_eq!((table.at("Ana"), table.at("Bo")), ((1, 0), (4, 0)));
    assert!(table.battle.check(&table.move_along("Orc", &[(4, 0)])).is_err());
}

#[test]
fn the_initiator_goes_first_and_the_rest_by_their_rolls() {
    let mut table = four_parties("initiator: true");
    table.run(Command::RollInitiative, &[3, 20, 11]);
    assert_eq!(order(&table), ["Red", "Green", "Gold", "Blue"]);
}

#[test]
fn tied_parties_roll_again_among_themselves() {
    let mut table = four_parties("");
    table.run(Command::RollInitiative, &[9, 15, 9, 9, /* again */ 20, 2, 20, /* and again */ 1, 5]);
    assert_eq!(order(&table), ["Blue", "Gold", "Red", "Green"]);
}

#[test]
fn the_order_holds_from_round_to_round() {
    let mut table = four_parties("");
    table.run(Command::RollInitiative, &[1, 4, 2, 3]);
    let mut turns = Vec::new();
    for _ in 0..5 {
        table.start_turn(&[]);
        turns.push(format!("{} {}", table.battle.round(), table.active_party()));
        table.end_turn();
    }
    assert_eq!(turns, ["1 Blue", "1 Gold", "1 Green", "1 Red", "2 Blue"]);
}

#[test]
fn nothing_of_an_ambushed_partys_first_turn_happens() {
    let mut table = Sketch::on(&[". ^"])
        .party("Blue", "ambushed: true")
        .red("Ana", (0, 0), "")
        .blue("Orc", (1, 0), r#"turn: Focus(1) | statuses: [("Burning", 1)]"#)
        .start(&[]);
    table.next_turn(&[]);
    assert_eq!(table.battle.decision(), Decision::StartTurn);
    assert_eq!((table.hp("Orc"), table.statuses("Orc")), (20, vec!["Burning"]));
    table.start_turn(&[]);
    table.next_turn(&[3, 1]);
    assert_eq!((table.battle.round(), table.hp("Orc")), (2, 15));
}

#[test]
fn one_ambushed_unit_loses_only_its_own_first_turn() {
    let mut table =
        armed().blue("Orc", (2, 0), "| ambushed: true").blue("Imp", (3, 0), "").start(&[]);
    table.next_turn(&[]);
    assert!(!table.unit("Orc").can_act() && table.unit("Imp").can_act());
    table.next_round(&[]);
    assert!(table.unit("Orc").can_act());
}

#[test]
fn a_turn_starts_with_arrivals_then_terrain_then_statuses_then_focus() {
    let table = Sketch::on(&["^ . . ."])
        .red("Ana", (0, 0), r#"turn: Focus(1) | statuses: [("Burning", 1)]"#)
        .red("Bo", (2, 0), r#"turn: Focus(3), hp: 2 | statuses: [("Burning", 1)]"#)
        .red("Cy", (0, 0), "| arrives: 1")
        .blue("Orc", (3, 0), "")
        .start(&[4, 6]);
    let steps: Vec<_> = (table.events.iter())
        .filter_map(|event| match event {
            Event::Arrived { .. } => Some("arrival".to_owned()),
            Event::Damaged { blow, .. } => Some(blow.amount().to_string()),
            Event::Focused { .. } => Some("focus".to_owned()),
            _ => None,
        })
        .collect();
    assert_eq!(steps, ["arrival", "4", "2", "2", "focus"]);
    assert_eq!(table.at("Cy"), (1, 0));
    assert!(table.unit("Cy").can_act());
}

#[test]
fn a_team_with_reinforcements_to_come_is_not_beaten() {
    let mut table = armed().blue("Orc", (2, 0), "").blue("Imp", (3, 0), "| arrives: 2").start(&[]);
    table.act("Ana", "Slay", "Orc", &[10]);
    assert_eq!(table.winner(), None);
    table.next_turn(&[]);
    table.start_turn(&[]);
    table.next_turn(&[]);
    assert_eq!((table.battle.round(), table.unit("Imp").presence), (2, Presence::OnBoard));
}

#[test]
fn all_parties_of_the_last_team_win() {
    let mut table = armed()
        .party("Red", r#"initiator: true, team: "Us""#)
        .party("Green", r#"team: "us""#)
        .unit("Green", "Elf", (1, 0), "")
        .blue("Orc", (4, 0), "")
        .start(&[]);
    assert!(table.refusal("Ana", "Slay", "Elf").is_some());
    table.act("Ana", "Slay", "Orc", &[10]);
    assert_eq!(table.winner().as_deref(), Some("Red and Green"));
}

#[test]
fn with_no_team_left_it_is_a_draw() {
    let mut table = armed().blue("Orc", (1, 0), "").start(&[]);
    table.act("Ana", "Blast", "Orc", &[10]);
    assert_eq!(table.winner().as_deref(), Some("draw"));
}

fn with_objectives(red: &str, blue: &str) -> Sketch {
    armed()
        .party("Red", &format!("initiator: true, objectives: [{red}]"))
        .party("Blue", &format!("objectives: [{blue}]"))
        .red("Ward", (2, 0), "")
        .blue("Boss", (3, 0), "")
        .blue("Imp", (5, 0), "")
}

#[test]
fn defeating_the_named_unit_or_reaching_the_place_wins() {
    let mut table = with_objectives(r#"Defeat("Boss")"#, "").start(&[]);
    table.act("Ana", "Slay", "Boss", &[10]);
    assert_eq!(table.winner().as_deref(), Some("Red"));

    let mut table = with_objectives("Reach([(1, 0)])", "").start(&[]);
    table.walk("Ana", &[(1, 0)], &[]);
    assert_eq!(table.winner().as_deref(), Some("Red"));
}

#[test]
fn holding_out_wins_at_the_end_of_the_round() {
    let mut table = with_objectives("HoldOut(2)", "").rules("round_limit: 2").start(&[]);
    table.next_round(&[]);
    table.next_turn(&[]);
    assert_eq!(table.winner(), None);
    table.end_turn();
    assert_eq!((table.winner().as_deref(), table.battle.round()), (Some("Red"), 2));
}

#[test]
fn failing_an_objective_outweighs_meeting_one() {
    let mut table = with_objectives(r#"Defeat("Boss"), Protect("Ward")"#, "").start(&[]);
    table.act("Ana", "Blast", "Boss", &[10]);
    assert_eq!(table.winner().as_deref(), Some("Blue"));
}

#[test]
fn rivals_meeting_objectives_at_once_draw() {
    let mut table = with_objectives(r#"Defeat("Boss")"#, r#"Defeat("Ward")"#).start(&[]);
    table.act("Ana", "Blast", "Boss", &[10]);
    assert_eq!(table.battle.outcome().unwrap().ending, Ending::RivalObjectives);
}

#[test]
fn a_team_that_fails_withdraws_while_the_others_fight_on() {
    let sketch = with_objectives("", r#"Protect("Boss")"#).party("Green", "");
    let mut table = sketch.unit("Green", "Elf", (4, 0), "").start(&[]);
    table.act("Ana", "Slay", "Boss", &[10]);
    assert_eq!((table.winner(), table.unit("Imp").presence), (None, Presence::Gone));
    table.next_turn(&[]);
    assert_eq!(table.active_party(), "Green");
}

#[test]
fn a_battle_still_open_at_the_round_limit_is_a_draw() {
    let mut table = armed().rules("round_limit: 2").blue("Orc", (3, 0), "").start(&[]);
    table.next_round(&[]);
    table.next_turn(&[]);
    table.end_turn();
    assert_eq!((table.winner().as_deref(), table.battle.round()), (Some("draw"), 2));
}
