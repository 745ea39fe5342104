use super::checks::{trial, tries};
use crate::{
    battle::{Command, Deed, Objection, Presence, Refusal, Subject, Test},
    board::hex_at,
    content::{AttributeId, Flux::*, Ruled, Ruling, Topic},
    testing::{Sketch, Table},
};

const ORC: (i32, i32) = (2, 0);

fn with_attribute(table: &Table, name: &str) -> Deed {
    let index = table
        .battle
        .content()
        .attributes
        .iter()
        .position(|attribute| attribute.name == name)
        .unwrap();
    Deed { attribute: Some(AttributeId(index as u16)), ..table.deed("Ana", "Try", ORC) }
}

fn objection(table: &Table, user: &str, intent: &str, at: (i32, i32)) -> Option<Refusal> {
    table.battle.quote(table.deed(user, intent, at), &[]).err()
}

#[test]
fn a_stretch_adds_five_and_what_cannot_fit_is_refused() {
    let table = trial("").start(&[]);
    let difficulty = |name| {
        table.battle.quote(with_attribute(&table, name), &[]).map(|quote| quote.difficulty.total())
    };
    assert_eq!(
        ["Might", "Wits", "Will"].map(difficulty),
        [Ok(15), Ok(20), Err(Objection::UnfitAttribute.into())]
    );
}

#[test]
fn no_suitable_type_costs_a_die_more_and_each_extra_die_is_situation() {
    let table = trial("flux: [Ivris]").start(&[]);
    let terms = |dice: &[_]| {
        let deed = Deed { dice: dice.iter().copied().collect(), ..table.deed("Ana", "Try", ORC) };
        let quote = table.battle.quote(deed, &[])?;
        let situation = table.battle.deed_situation(
            deed,
            table.battle.intent_of(deed).unwrap(),
            &quote,
            table.unit("Ana"),
        );
        Ok::<_, Refusal>((quote.price, situation.total()))
    };
    assert_eq!(terms(&[Wava]), Err(Objection::Underpaid(2).into()));
    assert_eq!(
        [terms(&[Ivris]), terms(&[Wava, Wava]), terms(&[Ivris, Wava, Wava])],
        [Ok((1, 0)), Ok((2, 0)), Ok((1, 2))]
    );
}

#[test]
fn each_time_a_trick_has_worked_on_a_party_adds_two_against_that_party() {
    let mut table = trial("")
        .party("Green", "")
        .unit("Green", "Elf", (3, 0), "")
        .blue("Imp", (4, 0), "")
        .start(&[]);
    tries(&mut table, "Ana", &[13]);
    tries(&mut table, "Bo", &[15]);
    let difficulty =
        |at| table.battle.quote(table.deed("Ana", "Try", at), &[]).unwrap().difficulty.total();
    assert_eq!([(4, 0), (3, 0)].map(difficulty), [19, 15]);
}

#[test]
fn what_is_impossible_is_refused_with_its_reason() {
    let table = trial("")
        .blue("Rock", (3, 0), r#"immune: ["Taunt", "Push"]"#)
        .red("Cy", (4, 0), "turn: Focus(6)")
        .start(&[]);
    assert_eq!(objection(&table, "Ana", "Shove", ORC), Some(Refusal::OutOfRange));
    assert_eq!(objection(&table, "Ana", "Taunt", (3, 0)), Some(Objection::Immune.into()));
    assert_eq!(objection(&table, "Cy", "Shove", (3, 0)), Some(Objection::Futile.into()));
    assert_eq!(objection(&table, "Ana", "First aid", (1, 0)), Some(Objection::Futile.into()));
    assert_eq!(objection(&table, "Bo", "Leap", (0, 0)), Some(Objection::NoLeap.into()));
    assert!(matches!(
        objection(&table, "Ana", "Talk into surrender", ORC),
        Some(Refusal::Referee(Objection::TooStrong(_)))
    ));
}

#[test]
fn only_heroes_improvise_and_only_while_it_is_on() {
    let table = trial("").red("Cy", (3, 0), "").start(&[]);
    assert_eq!(objection(&table, "Cy", "Try", ORC), Some(Objection::NotAHero.into()));
    let table = trial("").rules("improvise: false").start(&[]);
    assert_eq!(objection(&table, "Ana", "Try", ORC), Some(Objection::SwitchedOff.into()));
}

#[test]
fn a_routine_deed_has_no_roll_unless_the_switch_makes_it_easy_and_an_item_is_used_up() {
    let sketch =
        || trial("").red("Cy", (4, 0), r#"turn: Focus(6), items: ["Healing Draught"] | hp: 1"#);
    let strict = sketch().rules("routine_rolls: true").start(&[]);
    let quote = strict.battle.quote(strict.deed("Cy", "Healing Draught", (4, 0)), &[]).unwrap();
    assert_eq!((quote.test, quote.difficulty.total()), (Test::Difficulty, 10));

    let mut table = sketch().start(&[]);
    table.improvise(table.deed("Cy", "Healing Draught", (4, 0)), &[1, 2]);
    assert_eq!((table.hp("Cy"), table.unit("Cy").flux.total()), (6, 4));
    assert_eq!(objection(&table, "Cy", "Healing Draught", (4, 0)), Some(Objection::NoItem.into()));
}

#[test]
fn something_else_is_done_on_a_persons_own_terms() {
    let mut table = trial("").start(&[]);
    let dazed = Ruled::Status(table.battle.content().dazed, 2);
    let deed =
        Deed { intent: None, subject: Subject::Hex(hex_at(2, 0)), ..table.deed("Ana", "Try", ORC) };
    assert_eq!(table.battle.quote(deed, &[]), Err(Objection::BadRuling.into()));
    table.run(
        Command::Rule(Ruling {
            price: 1,
            difficulty: 20,
            radius: 1,
            success: vec![dazed],
            ..Ruling::default()
        }),
        &[],
    );
    table.improvise(deed, &[17]);
    table.push(&[18]);
    assert_eq!(["Ana", "Bo", "Orc"].map(|name| table.statuses(name).len()), [0, 1, 1]);
}

#[test]
fn the_manuals_rope_bridge_can_be_cut_with_no_rust() {
    let page = include_str!("../../../docs/improvising.md");
    let example =
        page.split("```").nth(1).unwrap().trim_start_matches("ron").trim().trim_end_matches(',');
    let sketch = Sketch::on(&[". r r r ."]).with(example).red("Ana", (0, 0), "turn: Focus(2)");
    let mut table = sketch.blue("Orc", (3, 0), "").blue("Imp", (4, 0), "").start(&[1, 1]);
    table.improvise(table.deed("Ana", "Cut the rope bridge", (1, 0)), &[15]);
    assert_eq!(
        (table.terrain((2, 0)), table.unit("Orc").presence, table.hp("Imp")),
        ("chasm", Presence::Gone, 20)
    );
}

#[test]
fn the_edge_of_the_map_is_no_gap_to_leap() {
    let table = Sketch::on(&[". ."; 3])
        .red("Ana", (0, 0), "turn: Focus(2)")
        .blue("Orc", (1, 1), "")
        .start(&[3, 3]);
    assert_eq!(objection(&table, "Ana", "Leap", (0, 2)), Some(Objection::NoLeap.into()));
}

/// Ana rules on a deed of her own on the Orc's hex, at Difficulty 10, and tries it.
fn something_else(table: &mut Table, words: &str, effect: Ruled, face: u16) {
    let (success, topic) = (vec![effect], Topic::of(words));
    let ruling = Ruling { price: 1, difficulty: 10, success, topic, ..Ruling::default() };
    table.run(Command::Rule(ruling), &[]);
    let subject = Subject::Hex(hex_at(ORC.0, ORC.1));
    let deed = Deed { intent: None, subject, ..table.deed("Ana", "Try", ORC) };
    let command = Command::Improvise { deed, helpers: Vec::new(), words: words.to_owned() };
    table.run_with(&command, |request| face.min(request.sides));
}

#[test]
fn something_else_rewards_a_higher_margin_and_a_crit() {
    let after = |effect, face| {
        let mut table = trial("").start(&[]);
        something_else(&mut table, "", effect, face);
        (table.at("Orc").0, table.battle.funds(table.unit("Ana")))
    };
    assert_eq!([8, 13].map(|face| after(Ruled::Push(1), face)), [(3, 5), (4, 5)]);
    assert_eq!([8, 13, 20].map(|face| after(Ruled::Reveal, face).1), [5, 6, 7]);
}

#[test]
fn two_deeds_of_ones_own_on_one_hex_are_two_goals() {
    let mut table = trial("").start(&[]);
    for (words, verdict) in
        [("Bluff him", "Hesitation"), ("Trip him", "Hesitation"), ("bluff him!", "Fail")]
    {
        something_else(&mut table, words, Ruled::Reveal, 2);
        assert_eq!(table.verdict(), verdict);
        _ = table.battle.execute(&Command::LetGo, &mut crate::dice::NoDice, &mut |_| {});
    }
}
