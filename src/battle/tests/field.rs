use crate::{
    battle::{Aim, Audience, Command, Decision, Event, Presence, Refusal, SpeedOffer},
    board::hex_at,
    content::TeamId,
    testing::{Sketch, Table},
};

const HIT: &str = r#"actions: ["Hit"]"#;

fn situation(table: &Table, action: &str) -> i32 {
    table.battle.situation(table.strike("Ana", action, "Orc")).total()
}

#[test]
fn high_ground_gives_what_it_has_over_the_targets_hex_but_not_to_an_area() {
    let with = |row, action| {
        let table = Sketch::on(&[row])
            .with(r#"terrain: {"ledge": (symbol: "L", situation: 3), "step": (symbol: "S", situation: 1)}"#)
            .red("Ana", (0, 0), r#"actions: ["Hit", "Blast"]"#)
            .blue("Orc", (1, 0), "")
            .action("Hit", "", "")
            .action("Blast", "", "area: Line")
            .start(&[]);
        situation(&table, action)
    };
    assert_eq!(
        [with("L .", "Hit"), with("L S", "Hit"), with("S L", "Hit"), with("L .", "Blast")],
        [3, 2, 0, 0]
    );
}

#[test]
fn flanking_needs_a_conscious_ally_on_the_opposite_side() {
    let with = |at, bo| {
        let sketch = Sketch::on(&[". . .", " . . ."]).rules("flanking: 2").red("Ana", (0, 0), HIT);
        let table =
            sketch.red("Bo", at, bo).blue("Orc", (1, 0), "").action("Hit", "", "").start(&[]);
        situation(&table, "Hit")
    };
    assert_eq!([with((2, 0), ""), with((1, 1), ""), with((2, 0), "| arrives: 9")], [2, 0, 0]);
}

#[test]
fn barrels_take_damage_break_and_set_each_other_off() {
    let mut table = Sketch::on(&[". . X X . ."])
        .with(
            r#"props: {"keg": (symbol: "X", impassable: true, hp: 6, defense: 1, becomes: "rubble",
            then: [(Burst(1), [Damage(7, Ivris)])])}"#,
        )
        .red("Ana", (0, 0), HIT)
        .blue("Orc", (4, 0), "defense: 3, evade: 9")
        .action("Hit", "Damage(4, Physical)", "range: 2")
        .start(&[]);
    table.act_at("Ana", "Hit", (2, 0), &[10]);
    assert_eq!(table.battle.prop_hp(hex_at(2, 0)), Some(3));
    table.act_at("Ana", "Hit", (2, 0), &[10]);
    assert_eq!([2, 3].map(|column| table.terrain((column, 0))), ["rubble"; 2]);
    assert_eq!((table.hp("Ana"), table.hp("Orc")), (20, 13));
}

fn staged(events: &str) -> Sketch {
    Sketch::on(&[". . . . . ."])
        .with(&format!("events: [{events}]"))
        .red("Ana", (0, 0), HIT)
        .blue("Orc", (1, 0), "hp: 10")
        .action("Hit", "Damage(6, Physical)", "")
}

#[test]
fn a_bridge_falls_as_its_round_starts_and_takes_who_stands_on_it() {
    let falls =
        r#"(when: Round(2), foretold: true, then: [At([(1, 0), (2, 0)], [Terrain("chasm")])])"#;
    let mut table = staged(falls).start(&[]);
    assert_eq!(table.battle.foretold().map(|(_, round)| round).collect::<Vec<_>>(), [2]);
    table.next_round(&[]);
    assert_eq!(
        (table.unit("Orc").presence, table.winner().as_deref()),
        (Presence::Gone, Some("Red"))
    );
}

#[test]
fn an_event_fires_once_unless_it_comes_every_so_many_rounds() {
    let mut table = staged(
        r#"(when: Round(2), every: 2, then: [On("Ana", [Damage(1, Physical)])]),
        (when: Enters("Blue", [(2, 0), (3, 0)]), then: [On("Orc", [Damage(1, Physical)])])"#,
    )
    .start(&[]);
    table.next_turn(&[]);
    table.walk("Orc", &[(2, 0), (3, 0), (4, 0)], &[]);
    table.next_turn(&[]);
    (0..3).for_each(|_| table.next_round(&[]));
    assert_eq!((table.battle.round(), table.hp("Ana"), table.hp("Orc")), (5, 18, 9));
}

#[test]
fn an_event_can_end_the_battle_and_one_can_cue_another() {
    let mut table = staged(
        r#"(when: Becomes((5, 0), "rubble"), then: [Win("Blue")]),
        (when: Below("Orc", "1/2"), then: [At([(5, 0)], [Terrain("rubble")])])"#,
    )
    .start(&[]);
    table.act("Ana", "Hit", "Orc", &[10]);
    assert_eq!(table.winner().as_deref(), Some("Blue"));
}

#[test]
fn a_group_keeps_its_team_alive_only_once_called_or_if_a_round_will_call_it() {
    for (cue, lives) in
        [(r#"GoesDown("Orc")"#, true), ("Round(9)", true), (r#"GoesDown("Ana")"#, false)]
    {
        let sketch = staged(&format!(r#"(when: {cue}, then: [Arrive("Wave")])"#));
        let mut table = sketch.blue("Imp", (5, 0), r#"| group: "Wave""#).start(&[]);
        (0..2).for_each(|_| table.act("Ana", "Hit", "Orc", &[10]));
        assert_eq!(table.winner().is_none(), lives, "{cue}");
        if lives {
            table.next_turn(&[]);
            assert_eq!(table.unit("Imp").can_act(), cue.starts_with("GoesDown"));
        }
    }
}

#[test]
fn reinforcements_and_summons_come_where_they_can_walk() {
    let mut table = Sketch::on(&[". . . . # . ."])
        .red("Ana", (6, 0), "")
        .blue("Orc", (3, 0), "")
        .blue("Imp", (2, 0), "")
        .blue("Rat", (1, 0), "")
        .blue("Late", (3, 0), "| arrives: 1")
        .start(&[]);
    table.next_turn(&[]);
    assert_eq!(table.at("Late"), (0, 0));
}

#[test]
fn a_summoned_unit_takes_a_name_that_nobody_has() {
    let mut table = Sketch::on(&[". . . . . ."])
        .red("Ana", (0, 0), HIT)
        .red("Pup", (1, 0), "")
        .blue("pup 2", (5, 0), "")
        .blue("Pup 4", (4, 0), "")
        .action("Hit", r#"Summon("Pup")"#, "targets: Own, automatic: true")
        .start(&[]);
    (0..2).for_each(|_| table.act("Ana", "Hit", "Ana", &[]));
    let summoned = table.battle.units()[4..].iter().map(|unit| table.battle.name(unit.id));
    assert_eq!(summoned.collect::<Vec<_>>(), ["Pup 3", "Pup 5"]);
}

fn pair(rules: &str, ana: &str) -> Sketch {
    Sketch::on(&[". ."])
        .rules(rules)
        .red("Ana", (0, 0), ana)
        .blue("Orc", (1, 0), "")
        .action("Hit", "", "")
}

#[test]
fn a_die_buys_as_many_metres_as_the_switch_says() {
    let offer = |rules| {
        let table = pair(rules, "turn: Focus(1)").start(&[1]);
        table
            .battle
            .speed_offer(table.unit("Ana"))
            .map(|SpeedOffer { price, hexes }| (price, hexes))
    };
    let all = [
        "speed_per_die: 0",
        "speed_per_die: 3",
        "metres_per_hex: 2",
        "speed_per_die: 2, metres_per_hex: 2",
    ];
    assert_eq!(all.map(offer), [None, Some((1, 3)), Some((2, 1)), Some((1, 1))]);
}

#[test]
fn the_evade_cap_clamps_in_play_and_temporary_effects_reach_five_more() {
    let evade = |ana| {
        let table = pair("evade_cap: 6", ana).start(&[]);
        table.battle.guard(table.unit("Ana"), None).evade.total()
    };
    assert_eq!(["evade: 12", r#"evade: 12 | statuses: [("Blurred", 2)]"#].map(evade), [6, 11]);
}

#[test]
fn a_stumble_takes_half_of_what_is_left_rounded_down() {
    for (ana, focus) in [("turn: Timeslots(6)", &[][..]), ("turn: Focus(6)", &[1; 6])] {
        let mut table = pair("fumble: Stumble", &format!("{ana}, {HIT}")).start(focus);
        table.act("Ana", "Hit", "Orc", &[1]);
        assert_eq!((table.battle.funds(table.unit("Ana")), table.unit("Ana").can_act()), (3, true));
    }
}

#[test]
fn with_initiative_each_round_the_initiator_leads_the_first_alone() {
    let mut table = pair("initiative: EachRound", "").start(&[]);
    table.next_turn(&[]);
    table.next_turn(&[3, 17]);
    assert_eq!((table.battle.round(), table.active_party()), (2, "Blue"));
}

const RED: Audience = Audience::Team(TeamId(0));

fn foggy() -> Table {
    Sketch::on(&[". . . . . . , . ."])
        .rules("fog: true, sight: 3")
        .red("Ana", (0, 0), &format!("speed: 9, {HIT}"))
        .blue("Orc", (5, 0), r#"actions: ["Hit"]"#)
        .action("Hit", r#"Terrain("embers")"#, "range: 9, targets: Hex")
        .action("Shoot", "", "range: 9")
        .start(&[])
}

#[test]
fn under_fog_a_team_knows_neither_the_units_nor_the_hexes_beyond_its_sight() {
    let table = foggy();
    let strike =
        crate::battle::Strike { aim: Aim::Hex(hex_at(5, 0)), ..table.strike("Ana", "Hit", "Ana") };
    assert!(!table.battle.can_see(RED, table.unit("Orc")));
    assert_eq!(table.battle.check(&table.command(strike)), Err(Refusal::OutOfSight));
    let known = table.battle.knowledge(TeamId(0)).unwrap();
    assert_eq!([3, 4].map(|column| known.has_explored(hex_at(column, 0))), [true, false]);
    assert_eq!(known.board().ground(hex_at(6, 0)).cost, Some(1));
}

#[test]
fn a_move_stops_when_it_shows_a_foe_and_a_team_remembers_terrain_as_it_saw_it() {
    let mut table = foggy();
    table.walk("Ana", &[(1, 0), (2, 0), (3, 0), (4, 0), (5, 0), (6, 0)], &[]);
    assert_eq!(table.at("Ana"), (2, 0));
    assert!(table.events.contains(&Event::Scouted { team: TeamId(0) }));
    table.walk("Ana", &[(1, 0), (0, 0)], &[]);
    table.next_turn(&[]);
    table.act_at("Orc", "Hit", (4, 0), &[10]);
    let remembered = table.battle.board_known_to(TeamId(0)).terrain(hex_at(4, 0)).unwrap();
    assert_eq!(
        (table.terrain((4, 0)), &*table.battle.content()[remembered].name),
        ("embers", "ground")
    );
    let saved =
        crate::battle::Battle::restore(table.battle.setup().clone(), table.battle.snapshot());
    assert!(saved == Ok(table.battle.clone()));
    table.run(Command::EndTurn { stored: Vec::new() }, &[]);
    assert_eq!(table.battle.decision(), Decision::StartTurn);
}
