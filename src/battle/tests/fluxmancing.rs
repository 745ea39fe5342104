use crate::{
    battle::{Command, Deed, Refusal},
    content::Flux::*,
    testing::{Sketch, Table},
};

fn mancer(fields: &str) -> Sketch {
    Sketch::on(&[". . . . ."])
        .with("environment: [(effect: Forced(Ivris, 2)), (effect: Forced(Nirum, 9))]")
        .red("Ana", (1, 0), &format!(r#"turn: Focus(5), attributes: {{"Body": 1, "Mind": 5}}, recipes: ["Doom", "Great"], {fields}"#))
        .blue("Orc", (2, 0), r#"hp: 40, actions: ["Shove aside", "Daze", "Cut"]"#)
        .action("Doom", "Damage(9, Physical)", "cost: [Ivris], delays: [[Any, Any], [Nirum]], range: 4")
        .action("Great", "", "potential: 2")
        .action("Shove aside", "Push(1)", "")
        .action("Daze", r#"Status("Dazed", 1)"#, "")
        .action("Cut", "Damage(3, Physical)", "")
}

fn step(table: &Table) -> Command {
    match table.command(table.strike("Ana", "Doom", "Orc")) {
        Command::Act { unit, action, dice, .. } => Command::Build { unit, action, dice },
        other => other,
    }
}

#[test]
fn recipes_take_slots_and_need_potential_which_is_never_spent() {
    let crowded = crate::scenario::parse("test", &mancer("").rules("recipe_slots: 1").text(), &[]);
    assert!(crowded.unwrap_err().to_string().contains("has 2 recipes, but recipe_slots is 1"));
    assert_eq!(
        mancer("").start(&[]).refusal("Ana", "Great", "Orc"),
        Some(Refusal::LacksPotential(2))
    );
    let mut table = mancer("potential: 2").start(&[]);
    table.act("Ana", "Great", "Orc", &[10]);
    assert_eq!(table.refusal("Ana", "Great", "Orc"), None);
    // Delays make an action a recipe.
    assert_eq!(
        mancer("potential: 0").start(&[]).refusal("Ana", "Doom", "Orc"),
        Some(Refusal::LacksPotential(1))
    );
}

#[test]
fn a_delayed_concord_takes_one_step_a_turn_and_is_aimed_and_rolled_at_the_last() {
    let mut table = mancer("").start(&[]);
    for left in [4, 3] {
        assert_eq!(table.refusal("Ana", "Doom", "Orc"), Some(Refusal::WrongStep));
        table.run(step(&table), &[]);
        assert_eq!(
            (table.battle.check(&step(&table)), table.unit("Ana").flux.total()),
            (Err(Refusal::OneStepATurn), left)
        );
        table.next_round(&[]);
    }
    table.act("Ana", "Doom", "Orc", &[10]);
    assert_eq!((table.hp("Orc"), table.unit("Ana").concord), (31, None));
}

#[test]
fn a_concord_breaks_on_a_missed_step_a_push_or_a_daze_but_not_on_a_wound() {
    let survives = |action: Option<&str>| {
        let mut table = mancer("").start(&[]);
        table.run(step(&table), &[]);
        table.next_turn(&[]);
        match action {
            Some(action) => table.act("Orc", action, "Ana", &[10]),
            None => table.next_round(&[]),
        }
        table.unit("Ana").concord.is_some()
    };
    assert_eq!(
        [None, Some("Shove aside"), Some("Daze"), Some("Cut")].map(survives),
        [false, false, false, true]
    );
}

fn two_type_bolt(table: &Table, extra: usize) -> Deed {
    let types = [Ivris, Nirum].into_iter().collect();
    Deed {
        types,
        dice: [Ivris, Nirum].into_iter().chain([Nirum].repeat(extra)).collect(),
        ..table.deed("Ana", "Flux bolt", (2, 0))
    }
}

#[test]
fn each_type_has_its_own_check_and_rider_and_more_dice_give_more_power() {
    let mut table = mancer("").start(&[]);
    table.improvise(two_type_bolt(&table, 2), &[14, 10, 4, 3, 2]);
    assert_eq!((table.hp("Orc"), table.statuses("Orc")), (31, vec!["Burning", "Frightened"]));
}

#[test]
fn all_checks_must_succeed_and_a_push_rerolls_only_those_that_hesitated() {
    let mut table = mancer("").start(&[]);
    table.improvise(two_type_bolt(&table, 0), &[13, 10]);
    assert_eq!(table.verdict(), "Hesitation");
    table.push(&[20, 4]);
    assert_eq!((table.verdict(), table.hp("Orc")), ("Success", 36));
}
