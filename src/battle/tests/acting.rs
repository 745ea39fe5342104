use crate::{
    battle::{Aim, Command, Event, Refusal},
    content::{Flux::*, FluxPool},
    testing::{Sketch, Table},
};

const TWO_ROWS: &str =
    r#"hit_table: [(16, [Damage(3, Physical)]), (8, [Damage("1D6", Physical)])]"#;

fn duel(ana: &str, orc: &str, effects: &str, action: &str) -> Sketch {
    Sketch::on(&[". . . . ."])
        .red("Ana", (0, 0), &format!(r#"actions: ["Hit"], {ana}"#))
        .blue("Orc", (1, 0), orc)
        .blue("Imp", (4, 0), "")
        .action("Hit", effects, action)
}

/// The damage that one use of Hit does to a fresh Orc.
fn dealt(sketch: &Sketch, faces: &[u16]) -> u32 {
    let mut table = sketch.start(&[]);
    let before = table.hp("Orc");
    table.act("Ana", "Hit", "Orc", faces);
    before - table.hp("Orc")
}

#[test]
fn every_row_that_is_reached_applies() {
    let sketch =
        duel(r#"attributes: {"Body": 2}"#, "", "", &format!(r#"attribute: "Body", {TWO_ROWS}"#));
    assert_eq!(
        [dealt(&sketch, &[5]), dealt(&sketch, &[6, 4]), dealt(&sketch, &[14, 4])],
        [0, 4, 7]
    );
}

#[test]
fn an_attribute_falls_back_to_its_category_and_then_to_zero() {
    let bonus = |attribute: &str| {
        let sheet = r#"attributes: {"Body": 2, "Agility": 5}"#;
        let table = duel(sheet, "", "", &format!("attribute: {attribute:?}")).table();
        table.battle.hit_trial(table.strike("Ana", "Hit", "Orc")).rating
    };
    assert_eq!(["Agility", "Might", "Body", "Will", "Mind"].map(bonus), [5, 2, 2, 0, 0]);
}

#[test]
fn situation_is_summed_and_then_clamped() {
    for (rules, total) in [("", 5), ("situation_cap: 9", 6), ("situation_cap: 0", 0)] {
        let ana = r#"equipped: ["Lens"], traits: ["Inspired"] | statuses: [("Frightened", 1)]"#;
        let table =
            duel(ana, "", "", "").with(r#"gear: {"Lens": (situation: 6)}"#).rules(rules).table();
        assert_eq!(table.battle.situation(table.strike("Ana", "Hit", "Orc")).total(), total);
    }
}

#[test]
fn a_missed_hit_roll_is_paid_for_and_cannot_be_pushed() {
    let mut table =
        duel("turn: Focus(3)", "", "Damage(5, Physical)", "cost: [Ivris, Any]").start(&[1, 2, 3]);
    table.act("Ana", "Hit", "Orc", &[9]);
    assert_eq!((table.hp("Orc"), table.unit("Ana").flux.total()), (20, 1));
    assert!(matches!(table.refusal("Ana", "Hit", "Orc"), Some(Refusal::LacksFlux(_))));
    assert!(matches!(table.battle.decision(), crate::battle::Decision::Orders(_)));
}

#[test]
fn any_takes_any_die_but_a_named_type_takes_only_its_own() {
    let table = duel("turn: Focus(3)", "", "", "cost: [Ivris, Any]").start(&[1, 2, 3]);
    let pay = |dice: [_; 2]| {
        let (unit, action, aim) =
            (table.id("Ana"), table.action("Hit"), Aim::Unit(table.id("Orc")));
        table.battle.check(&Command::Act { unit, action, aim, dice: dice.into_iter().collect() })
    };
    assert_eq!([pay([Ivris, Wava]), pay([Ivris, Voltik])], [Ok(()); 2]);
    assert_eq!([pay([Wava, Voltik]), pay([Ivris, Ivris])], [Err(Refusal::WrongDice); 2]);
}

#[test]
fn a_foe_must_be_conscious_and_in_range() {
    let mut table = duel("", "", "Damage(99, Physical)", "").start(&[]);
    assert_eq!(table.refusal("Ana", "Hit", "Imp"), Some(Refusal::OutOfRange));
    assert_eq!(table.refusal("Ana", "Hit", "Ana"), Some(Refusal::WrongTarget));
    table.act("Ana", "Hit", "Orc", &[10]);
    assert_eq!(table.refusal("Ana", "Hit", "Orc"), Some(Refusal::WrongTarget));
}

#[test]
fn a_fumble_applies_no_row_and_ends_the_turn_unless_it_is_plain() {
    let fumble = |rules| {
        let ana = r#"turn: Focus(4), attributes: {"Body": 30}"#;
        let mut table = duel(ana, "", "Damage(5, Physical)", r#"attribute: "Body""#)
            .rules(rules)
            .start(&[1; 4]);
        table.act("Ana", "Hit", "Orc", &[1]);
        (
            table.hp("Orc"),
            table.unit("Ana").flux.total(),
            table.battle.speed_left(table.unit("Ana")),
        )
    };
    assert_eq!(fumble(""), (20, 0, 0));
    assert_eq!(fumble("fumble: Plain"), (20, 3, 4));
}

#[test]
fn a_crit_applies_every_row_and_follows_its_switch() {
    let table = r#"hit_table: [(8, [Damage("1D6", Ivris)]), (40, [Damage(2, Ivris)])]"#;
    let crit =
        |rule, faces| dealt(&duel("", "defense: 1, flux: [Wava]", "", table).rules(rule), faces);
    assert_eq!(crit("", &[20, 5]), 3);
    assert_eq!(crit("crit: Plain", &[20, 5]), 2);
    assert_eq!(crit("crit: Double", &[20, 5]), 5);
    assert_eq!(crit("crit: Maximum", &[20]), 4);
}

#[test]
fn evade_is_rolled_only_after_a_hit_and_cancels_even_a_crit() {
    let sketch = duel("", "evade: 5", r#"Damage(4, Physical), Push(1)"#, "");
    assert_eq!(
        [dealt(&sketch, &[9]), dealt(&sketch, &[10, 5]), dealt(&sketch, &[10, 6])],
        [0, 0, 4]
    );
    let mut table = sketch.start(&[]);
    table.act("Ana", "Hit", "Orc", &[20, 1]);
    assert_eq!((table.hp("Orc"), table.at("Orc")), (20, (1, 0)));
}

#[test]
fn evade_stops_at_fifteen_or_twenty_with_temporary_effects() {
    let evade = |placed: &str| {
        let sketch = duel("", &format!(r#"evade: 14, equipped: ["Cloak"] | {placed}"#), "", "");
        let table =
            sketch.with(r#"gear: {"Cloak": (evade: 4)}, statuses: {"Mist": (evade: 3)}"#).table();
        table.battle.guard(table.unit("Orc"), None).evade.total()
    };
    assert_eq!(evade(""), 15);
    assert_eq!(evade(r#"statuses: [("Mist", 1)]"#), 18);
    assert_eq!(evade(r#"statuses: [("Mist", 1), ("Blurred", 1)]"#), 20);
}

#[test]
fn damage_is_scaled_summed_rounded_once_and_reduced_once() {
    let effects =
        r#"Damage(3, Ivris), Damage(3, Wava), Damage(3, Nirum), Damage("1D4-3", Physical)"#;
    let with =
        |rules| dealt(&duel("", "defense: 2, flux: [Ivris]", effects, "").rules(rules), &[10, 1]);
    assert_eq!(with(""), 7);
    let halves =
        |rules| dealt(&duel("", "flux: [Wava, Lumir]", "Damage(5, Ivris)", "").rules(rules), &[10]);
    assert_eq!(["", "damage_rounding: Nearest", "damage_rounding: Up"].map(halves), [1, 1, 2]);
}

#[test]
fn damage_below_zero_never_heals() {
    assert_eq!(dealt(&duel("", "| hp: 5", r#"Damage("1D6-6", Physical)"#, ""), &[10, 1]), 0);
    assert_eq!(dealt(&duel("", "defense: 9 | hp: 5", "Damage(2, Physical)", ""), &[10]), 0);
}

/// Orc is on a turn, has downed Bo, and Ana can heal.
fn bo_down() -> Table {
    let mut table = Sketch::on(&[". = T ."])
        .red("Ana", (0, 0), r#"actions: ["Mend"]"#)
        .red("Bo", (2, 0), r#"turn: Focus(4), evade: 1 | statuses: [("Inspired", 5)]"#)
        .blue("Orc", (3, 0), r#"actions: ["Slay"]"#)
        .action("Mend", "Heal(12)", "targets: Ally, range: 3")
        .action("Slay", r#"Damage(99, Physical), Status("Slowed", 3), Heal(5)"#, "")
        .start(&[1; 4]);
    table.run(Command::EndTurn { stored: vec![(table.id("Bo"), Ivris.into())] }, &[]);
    table.start_turn(&[]);
    table.act("Orc", "Slay", "Bo", &[10, 20]);
    table
}

#[test]
fn at_zero_hp_a_unit_loses_its_flux_and_statuses_and_takes_no_heal_or_status() {
    let table = bo_down();
    assert_eq!(
        (table.hp("Bo"), table.at("Bo"), table.unit("Bo").flux),
        (0, (2, 0), FluxPool::EMPTY)
    );
    assert!(table.statuses("Bo").is_empty());
}

#[test]
fn the_healed_act_from_their_next_turn_dazed_and_healing_ignores_evade_and_cover() {
    let mut table = bo_down();
    table.next_turn(&[]);
    table.act("Ana", "Mend", "Bo", &[10]);
    assert_eq!((table.hp("Bo"), table.unit("Bo").can_act()), (12, false));
    table.act("Ana", "Mend", "Bo", &[10]);
    assert_eq!(table.hp("Bo"), 20);
    table.next_round(&[1, 1]);
    assert_eq!(table.statuses("Bo"), ["Dazed"]);
    table.next_round(&[1; 4]);
    assert!(table.statuses("Bo").is_empty());
}

#[test]
fn effects_resolve_in_the_rulebooks_order_however_they_are_written() {
    let effects = r#"Note("Boom"), Summon("Imp"), Terrain("rubble"), Push(1), Status("Slowed", 1), Heal(1), Damage(2, Physical)"#;
    let mut table = duel("", "", effects, "").start(&[]);
    table.act("Ana", "Hit", "Orc", &[10]);
    let order: String = (table.events.iter())
        .filter_map(|event| match event {
            Event::Damaged { .. } => Some('1'),
            Event::Healed { .. } => Some('2'),
            Event::StatusGained { .. } => Some('3'),
            Event::Shoved { .. } => Some('4'),
            Event::TerrainChanged { .. } => Some('5'),
            Event::Summoned { .. } => Some('6'),
            Event::Noted { .. } => Some('7'),
            _ => None,
        })
        .collect();
    assert_eq!(order, "1234567");
    assert_eq!((table.terrain((1, 0)), table.at("Imp 2")), ("rubble", (1, 0)));
    assert_eq!(
        (table.unit("Imp 2").party, table.unit("Imp 2").can_act()),
        (table.unit("Ana").party, false)
    );
}
