use crate::{
    content::{DamageKind, Flux, Flux::*, FluxPool},
    testing::{Sketch, Table},
};

fn against(orc: &str) -> Sketch {
    Sketch::on(&[". ."]).red("Ana", (0, 0), r#"actions: ["Hit"]"#).blue("Orc", (1, 0), orc)
}

#[test]
fn the_flux_table_is_the_published_one() {
    let table = against("").action("Hit", "", "").table();
    let row = |attack| {
        let factor = |target| {
            table.battle.rules().flux_table.factor(DamageKind::Typed(attack), &[target]).to_string()
        };
        Flux::ALL.map(factor).join(" ")
    };
    let published =
        ["½ ½ 1 2 2 ½", "2 ½ ½ 1 ½ 2", "1 2 ½ ½ 2 ½", "½ 1 2 ½ ½ 2", "½ 2 ½ 2 ½ 1", "2 ½ 2 ½ 1 ½"];
    assert_eq!(Flux::ALL.map(row), published);
}

fn dealt(sketch: Sketch, effects: &str) -> u32 {
    let mut table = sketch.action("Hit", effects, "").start(&[]);
    table.act("Ana", "Hit", "Orc", &[10]);
    20 - table.hp("Orc")
}

#[test]
fn a_scenario_may_replace_factors() {
    let sketch = || against("flux: [Fenil]").rules(r#"flux_table: {"ivris": {"Fenil": 1.5}}"#);
    assert_eq!((dealt(sketch(), "Damage(4, Ivris)"), dealt(sketch(), "Damage(4, Nirum)")), (6, 8));
}

#[test]
fn several_types_multiply_and_physical_or_untyped_is_one() {
    assert_eq!(dealt(against("flux: [Fenil, Nirum]"), "Damage(3, Ivris)"), 12);
    assert_eq!(dealt(against("flux: [Fenil, Nirum]"), "Damage(3, Physical)"), 3);
    assert_eq!(dealt(against(""), "Damage(3, Ivris)"), 3);
}

#[test]
fn typed_armour_is_divided_by_the_factor_of_the_first_typed_damage() {
    let guard = |effects| {
        let sketch =
            against(r#"defense: 1, evade: 10, equipped: ["Mail"]"#).action("Hit", effects, "");
        let table = sketch.with(r#"gear: {"Mail": (flux: Wava, defense: 3, evade: 3)}"#).table();
        let guard = table
            .battle
            .guard(table.unit("Orc"), table.battle.content()[table.action("Hit")].flux());
        (guard.defense.total(), guard.evade.total())
    };
    assert_eq!(guard("Damage(1, Physical)"), (4, 13));
    assert_eq!(guard("Damage(1, Physical), Damage(1, Ivris), Damage(1, Voltik)"), (7, 15));
    assert_eq!(guard("Damage(1, Voltik), Damage(1, Ivris)"), (2, 11));
}

fn focus_in(environment: &str, faces: &[u16]) -> Table {
    Sketch::on(&[". . . ."])
        .with(&format!("environment: [{environment}]"))
        .red("Ana", (0, 0), "turn: Focus(4), flux: [Wava]")
        .blue("Orc", (3, 0), "")
        .start(faces)
}

fn assert_flux(table: &Table, dice: [Flux; 4]) {
    assert_eq!(table.unit("Ana").flux, dice.into_iter().collect::<FluxPool>());
}

#[test]
fn forced_fixes_dice_that_would_have_been_rolled() {
    assert_flux(&focus_in("(effect: Forced(Ivris, 2))", &[6]), [Wava, Ivris, Ivris, Lumir]);
    assert_flux(&focus_in("(effect: Forced(Ivris, 9))", &[]), [Wava, Ivris, Ivris, Ivris]);
}

#[test]
fn rerolled_dice_are_rolled_again_once_and_affinity_dice_never() {
    assert_flux(
        &focus_in("(effect: Rerolled(Wava, 1))", &[2, 2, 3, 2, 1]),
        [Wava, Wava, Ivris, Voltik],
    );
    assert_flux(&focus_in("(effect: Rerolled(Wava, 2))", &[2, 2, 2, 5]), [Wava, Wava, Wava, Nirum]);
}

#[test]
fn converting_comes_after_rerolling_whatever_the_order_written() {
    let environment = "(effect: Converting(Wava, Lumir)), (effect: Rerolled(Ivris, 1))";
    assert_flux(&focus_in(environment, &[1, 2, 3, 2]), [Wava, Lumir, Lumir, Voltik]);
}

#[test]
fn a_zone_bends_only_the_focus_of_who_stands_in_it() {
    assert_flux(
        &focus_in("(effect: Forced(Ivris, 3), zone: [(2, 0)], radius: 2)", &[]),
        [Wava, Ivris, Ivris, Ivris],
    );
    assert_flux(
        &focus_in("(effect: Forced(Ivris, 3), zone: [(2, 0)], radius: 1)", &[2; 3]),
        [Wava; 4],
    );
}
