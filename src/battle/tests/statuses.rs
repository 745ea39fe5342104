use crate::{
    battle::{Audience, Command, Presence, Refusal},
    content::{Flux, Turn},
    testing::{Sketch, Table},
};

/// Ana bears `status` for her first turn.
fn bearing(status: &str, ana: &str) -> Sketch {
    Sketch::on(&[". . . ."])
        .red("Ana", (0, 0), &format!(r#"actions: ["Hit"], {ana} | statuses: [({status:?}, 1)]"#))
        .blue("Orc", (2, 0), r#"actions: ["Hit"]"#)
        .action("Hit", "Damage(5, Physical)", "range: 3")
}

fn giver(orc: &str) -> Sketch {
    Sketch::on(&[". . . . ."])
        .red(
            "Ana",
            (0, 0),
            r#"turn: Timeslots(9), actions: ["Long", "Short", "Brace", "Taunt", "Hit"]"#,
        )
        .red("Bo", (1, 0), r#"actions: ["Taunt"]"#)
        .blue("Orc", (3, 0), orc)
        .action("Long", r#"Status("Burning", 2), Push(1)"#, "range: 4")
        .action("Short", r#"Status("Burning", 1)"#, "range: 4")
        .action("Brace", r#"Status("Guarded", 1)"#, "targets: Own, uses: 1")
        .action("Taunt", r#"Status("Taunted", 1)"#, "range: 4")
        .action("Hit", "Damage(5, Physical)", "range: 4")
}

fn situation(table: &Table, user: &str, target: &str) -> i32 {
    table.battle.situation(table.strike(user, "Hit", target)).total()
}

#[test]
fn a_status_lasts_its_bearers_turns_keeps_the_longer_time_and_does_not_stack() {
    let mut table = giver("").start(&[]);
    table.act("Ana", "Long", "Orc", &[10]);
    table.act("Ana", "Short", "Orc", &[10]);
    for hp in [18, 16, 16] {
        table.next_round(&[]);
        assert_eq!(table.hp("Orc"), hp);
    }
}

#[test]
fn the_turn_in_which_a_status_is_gained_does_not_count() {
    let mut table = giver("").start(&[]);
    table.act("Ana", "Brace", "Ana", &[10]);
    table.next_round(&[]);
    assert_eq!(table.statuses("Ana"), ["Guarded"]);
    assert_eq!(table.refusal("Ana", "Brace", "Ana"), Some(Refusal::UsedUp));
    table.end_turn();
    assert!(table.statuses("Ana").is_empty());
}

#[test]
fn burning_takes_the_flux_factor_and_ignores_defense_and_evade() {
    assert_eq!(bearing("Burning", "flux: [Fenil], defense: 9, evade: 15").start(&[]).hp("Ana"), 16);
}

#[test]
fn rooted_can_neither_move_nor_buy_speed() {
    let table = bearing("Rooted", "turn: Focus(1)").start(&[1]);
    let buy = Command::BuySpeed { unit: table.id("Ana"), dice: Flux::Ivris.into() };
    assert_eq!(table.battle.check(&buy), Err(Refusal::Immobile));
    assert_eq!(table.battle.check(&table.move_along("Ana", &[(1, 0)])), Err(Refusal::Immobile));
}

#[test]
fn slowed_halves_own_speed_but_not_bought_speed() {
    let mut table = bearing("Slowed", "turn: Focus(2), speed: 5").start(&[1, 1]);
    table.run(Command::BuySpeed { unit: table.id("Ana"), dice: table.unit("Ana").flux }, &[]);
    assert_eq!(table.battle.speed_left(table.unit("Ana")), 4);
}

#[test]
fn dazed_takes_two_focus_or_a_timeslot_down_to_one() {
    let dazed = |turn: &str| {
        let table = bearing("Dazed", &format!("turn: {turn}")).table();
        table.battle.allowance(table.unit("Ana"))
    };
    assert_eq!(["Focus(6)", "Focus(2)", "Focus(0)"].map(dazed), [4, 1, 0].map(Turn::Focus));
    assert_eq!(["Timeslots(3)", "Timeslots(1)"].map(dazed), [2, 1].map(Turn::Timeslots));
}

#[test]
fn guarded_adds_defense_and_blurred_lasts_until_it_has_evaded() {
    let mut table = giver(r#"| statuses: [("Guarded", 1), ("Blurred", 1)]"#).start(&[]);
    table.act("Ana", "Hit", "Orc", &[10, 6]);
    assert_eq!(table.hp("Orc"), 17);
    table.act("Ana", "Hit", "Orc", &[10, 5]);
    assert_eq!((table.hp("Orc"), table.statuses("Orc")), (17, vec!["Guarded"]));
}

#[test]
fn inspired_and_frightened_change_situation() {
    let with = |status| situation(&bearing(status, "").table(), "Ana", "Orc");
    assert_eq!((with("Inspired"), with("Frightened")), (2, -2));
}

#[test]
fn taunted_counts_against_anyone_but_the_latest_taunter() {
    let mut table = giver(r#"actions: ["Hit"]"#).start(&[]);
    table.act("Ana", "Taunt", "Orc", &[10]);
    table.act("Bo", "Taunt", "Orc", &[10]);
    assert_eq!((situation(&table, "Orc", "Ana"), situation(&table, "Orc", "Bo")), (-4, 0));
}

#[test]
fn a_trait_never_ends() {
    let mut table = giver(r#"traits: ["Blurred"]"#).start(&[]);
    table.act("Ana", "Hit", "Orc", &[10, 1]);
    table.next_round(&[]);
    assert_eq!(table.statuses("Orc"), ["Blurred"]);
}

#[test]
fn a_sheet_may_be_immune_to_statuses_and_pushes() {
    let mut table = giver(r#"immune: ["burning", "Push"]"#).start(&[]);
    table.act("Ana", "Long", "Orc", &[10]);
    assert_eq!((table.statuses("Orc").len(), table.at("Orc")), (0, (3, 0)));
}

#[test]
fn a_phase_begins_below_its_share_of_hp() {
    let phases =
        r#"phases: [(below: "1/4", timeslots: 5), (below: "1/2", actions: ["Hit"])] | hp: 15"#;
    let mut table = giver(phases).start(&[]);
    let mut hit = || {
        table.act("Ana", "Hit", "Orc", &[10]);
        let orc = table.unit("Orc");
        (orc.hp, table.battle.actions(orc).len(), table.battle.allowance(orc))
    };
    assert_eq!([hit(), hit()], [(10, 0, Turn::Timeslots(3)), (5, 1, Turn::Timeslots(3))]);
    let table = giver(&phases.replace("hp: 15", "hp: 4")).table();
    assert_eq!(table.battle.actions(table.unit("Orc")).len(), 1);
    assert_eq!(table.battle.allowance(table.unit("Orc")), Turn::Timeslots(5));
}

#[test]
fn a_concealed_unit_is_neither_seen_nor_targeted_until_it_acts() {
    let mut table = giver(r#"actions: ["Hit"] | concealed: true"#).start(&[]);
    let presence = |table: &Table, viewer| {
        let audience = Audience::Team(table.battle.team(table.unit(viewer)));
        table.battle.view(audience).unit(table.id("Orc")).presence
    };
    assert_eq!(
        (presence(&table, "Ana"), presence(&table, "Orc")),
        (Presence::Unseen, Presence::OnBoard)
    );
    assert_eq!(table.refusal("Ana", "Hit", "Orc"), Some(Refusal::WrongTarget));
    table.next_turn(&[]);
    table.walk("Orc", &[(4, 0)], &[]);
    assert_eq!(presence(&table, "Ana"), Presence::Unseen);
    table.act("Orc", "Hit", "Bo", &[2]);
    assert_eq!(presence(&table, "Ana"), Presence::OnBoard);
}

#[test]
fn bumping_into_a_concealed_unit_reveals_it_and_stops_the_move_on_a_free_hex() {
    let mut table = giver("| concealed: true").red("Cy", (2, 0), "").start(&[]);
    table.walk("Ana", &[(1, 0), (2, 0), (3, 0), (4, 0)], &[]);
    assert_eq!((table.at("Ana"), table.unit("Orc").concealed), ((0, 0), false));
    assert_eq!(table.battle.speed_left(table.unit("Ana")), 4);
}

#[test]
fn a_mover_who_is_stopped_short_bumps_into_nobody() {
    let sketch = Sketch::on(&[". ^ . . ."]).red("Ana", (0, 0), "hp: 1").red("Bo", (4, 0), "");
    let mut table = sketch.blue("Spy", (3, 0), "| concealed: true").start(&[]);
    table.walk("Ana", &[(1, 0), (2, 0), (3, 0)], &[6]);
    assert!(table.unit("Spy").concealed);
    assert!(table.events.contains(&crate::battle::Event::Halted { unit: table.id("Ana") }));
}

#[test]
fn a_concealed_reinforcement_is_not_lurking_before_it_comes() {
    let table = giver("| concealed: true, arrives: 3").start(&[]);
    let view = table.battle.view(Audience::Team(table.battle.team(table.unit("Ana"))));
    assert_eq!(view.unit(table.id("Orc")).presence, Presence::Awaited);
}

#[test]
fn a_unit_cannot_start_with_a_status_that_it_is_immune_to() {
    let text = bearing("Burning", r#"immune: ["burning"]"#).text();
    assert!(
        crate::scenario::parse("test", &text, &[])
            .unwrap_err()
            .to_string()
            .contains("is immune to Burning")
    );
}
