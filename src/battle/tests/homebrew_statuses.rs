use crate::{
    battle::{Presence, Refusal},
    testing::Sketch,
};

const HIT: &str = r#"actions: ["Hit"]"#;

#[test]
fn a_status_grants_and_forbids_actions() {
    let mut table = Sketch::on(&[". ."])
        .statuses(r#""Wolfish": (grants: ["Bite"], forbids: ["Hit"])"#)
        .red("Ana", (0, 0), HIT)
        .blue("Orc", (1, 0), "")
        .action("Hit", "", r#"user: [Status("Wolfish", 1)]"#)
        .action("Bite", "", "")
        .start(&[]);
    assert_eq!(table.refusal("Ana", "Bite", "Orc"), Some(Refusal::UnknownAction));
    table.act("Ana", "Hit", "Orc", &[10]);
    assert_eq!(table.battle.actions(table.unit("Ana")), [table.action("Bite")]);
}

#[test]
fn a_status_can_end_when_its_giver_goes_down() {
    let mut table = Sketch::on(&[". . ."])
        .statuses(r#""Held": (immobile: true, ends_with_giver: true)"#)
        .red("Ana", (0, 0), r#"actions: ["Grab"]"#)
        .red("Bo", (2, 0), "")
        .blue("Orc", (1, 0), HIT)
        .action("Grab", r#"Status("Held", 9)"#, "")
        .action("Hit", "Damage(20, Physical)", "")
        .start(&[]);
    table.act("Ana", "Grab", "Orc", &[10]);
    table.next_turn(&[]);
    assert_eq!(table.statuses("Orc"), ["Held"]);
    table.act("Orc", "Hit", "Ana", &[10]);
    assert!(table.statuses("Orc").is_empty());
}

const BANNER: &str =
    r#""Banner": (aura: (Allies, 2, "Bold")), "Bold": (defense: 2, aura: (Allies, 9, "Inspired"))"#;

#[test]
fn an_aura_is_on_others_in_its_radius_and_sight_counts_once_and_gives_no_aura() {
    let mut table = Sketch::on(&[". # . . . . . ."])
        .statuses(BANNER)
        .red("Walled", (0, 0), "")
        .red("Ana", (2, 0), r#"traits: ["Banner"]"#)
        .red("Bo", (3, 0), "")
        .red("Proof", (4, 0), r#"immune: ["Bold"]"#)
        .red("Cy", (5, 0), r#"traits: ["Banner"]"#)
        .blue("Orc", (7, 0), "")
        .start(&[]);
    let held =
        ["Walled", "Ana", "Bo", "Proof", "Cy", "Orc"].map(|name| table.statuses(name).join(" "));
    assert_eq!(held, ["", "Banner", "Bold", "", "Banner", ""]);
    assert_eq!(table.battle.guard(table.unit("Bo"), None).defense.total(), 2);
    table.walk("Cy", &[(6, 0)], &[]);
    table.walk("Bo", &[(4, 0), (5, 0)], &[]);
    assert_eq!(table.statuses("Bo"), ["Bold"]);
}

#[test]
fn an_aura_guards_against_the_blow_that_downs_its_bearer_and_then_ends() {
    let mut table = Sketch::on(&[". . ."])
        .statuses(BANNER)
        .red("Ana", (0, 0), HIT)
        .blue("Orc", (1, 0), r#"hp: 1, traits: ["Banner"]"#)
        .blue("Imp", (2, 0), "")
        .action("Hit", r#"Damage(5, Physical), Cure("Bold")"#, "range: 2, area: Line")
        .start(&[]);
    table.act("Ana", "Hit", "Orc", &[10]);
    assert_eq!((table.hp("Imp"), table.statuses("Imp").len()), (17, 0));
}

const WINGS: &str = r#""Wings": (flying: true)"#;

#[test]
fn a_flier_pays_one_for_any_hex_that_it_can_see_through_and_terrain_ignores_it() {
    let mut table = Sketch::on(&[". _ = ^ T # ."])
        .statuses(WINGS)
        .red("Bat", (0, 0), r#"speed: 5, traits: ["Wings"]"#)
        .blue("Orc", (6, 0), "")
        .start(&[]);
    table.walk("Bat", &[(1, 0), (2, 0), (3, 0), (4, 0)], &[]);
    assert_eq!((table.hp("Bat"), table.battle.speed_left(table.unit("Bat"))), (20, 1));
    assert_eq!(table.battle.check(&table.move_along("Bat", &[(5, 0)])), Err(Refusal::NoPath));
}

#[test]
fn a_flier_has_no_cover_from_its_hex_and_is_pushed_over_a_chasm_unharmed() {
    let mut table = Sketch::on(&[". . T _ ."])
        .statuses(WINGS)
        .red("Ana", (0, 0), HIT)
        .blue("Bat", (2, 0), r#"traits: ["Wings"]"#)
        .action("Hit", "Push(1)", "range: 3")
        .start(&[]);
    table.act("Ana", "Hit", "Bat", &[10]);
    assert_eq!((table.at("Bat"), table.winner()), ((3, 0), None));
}

#[test]
fn losing_flight_is_a_fall_over_a_chasm_and_a_shift_over_a_low_wall() {
    for (row, effect, end) in [
        (". _ .", r#"Cure("Wings")"#, (Presence::Gone, 1)),
        (". _ .", "Damage(99, Physical)", (Presence::Gone, 1)),
        (". = .", r#"Cure("Wings")"#, (Presence::OnBoard, 2)),
    ] {
        let mut table = Sketch::on(&[row])
            .statuses(WINGS)
            .red("Ana", (0, 0), HIT)
            .blue("Bat", (1, 0), r#"| statuses: [("Wings", 9)]"#)
            .action("Hit", effect, "")
            .start(&[]);
        table.act("Ana", "Hit", "Bat", &[10]);
        assert_eq!((table.unit("Bat").presence, table.at("Bat").0), end);
        assert_eq!(table.winner().is_some(), end.0 == Presence::Gone);
    }
}

#[test]
fn resistances_multiply_with_the_flux_table_before_the_one_rounding() {
    let mut table = Sketch::on(&[". ."])
        .statuses(r#""Ghostly": (resists: {"Physical": "1/2", "Ivris": "1/3"}), "Dry": (resists: {"Ivris": "3/4"})"#)
        .red("Ana", (0, 0), HIT)
        .blue("Orc", (1, 0), r#"flux: [Fenil], traits: ["Ghostly", "Dry"]"#)
        .action("Hit", "Damage(3, Physical), Damage(5, Ivris)", "")
        .start(&[]);
    table.act("Ana", "Hit", "Orc", &[10]);
    assert_eq!(table.hp("Orc"), 16, "3 × 1/2 + 5 × 2 × 1/3 × 3/4");
}

#[test]
fn stacks_add_up_to_their_limit_share_the_longer_time_and_are_cured_together() {
    let mut table = Sketch::on(&[". ."])
        .statuses(r#""Venom": (damage: (1, Physical), defense: -1, stacks: 3)"#)
        .red("Ana", (0, 0), r#"actions: ["Hit", "Cure"]"#)
        .blue("Orc", (1, 0), "defense: 5")
        .action("Hit", r#"Status("Venom", 3), Status("Venom", 1)"#, "")
        .action("Cure", r#"Cure("Venom")"#, "")
        .start(&[]);
    (0..2).for_each(|_| table.act("Ana", "Hit", "Orc", &[10]));
    assert_eq!(table.battle.guard(table.unit("Orc"), None).defense.total(), 2);
    table.next_round(&[]);
    assert_eq!((table.hp("Orc"), table.unit("Orc").statuses[0].turns), (17, 2));
    table.act("Ana", "Cure", "Orc", &[10]);
    assert!(table.statuses("Orc").is_empty());
}

#[test]
fn gear_grants_its_statuses_while_it_is_worn() {
    let mut table = Sketch::on(&[". ."])
        .with(r#"gear: {"Ring": (slot: "hand", statuses: ["Inspired"]), "Glove": (slot: "hand")}"#)
        .red("Ana", (0, 0), r#"turn: Focus(2), equipped: ["Ring"], carried: ["Glove"]"#)
        .blue("Orc", (1, 0), "")
        .start(&[1, 1]);
    assert_eq!(table.statuses("Ana"), ["Inspired"]);
    table.improvise(table.deed("Ana", "Switch equipment", (0, 0)), &[]);
    assert!(table.statuses("Ana").is_empty());
}
