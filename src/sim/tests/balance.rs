//! Tuning the opposition.

use strum::VariantArray;

use super::batch;
use crate::{
    content::{Effect, PartyId, Setup, Sheet, SheetId},
    scenario::Encounter,
    sim::{Balanced, Goal, Knob, Tuning, balance, foes_sheets},
    testing::{Sketch, encounter, even_duel},
};

const RED: PartyId = PartyId(0);

fn to_win(share: f64) -> Tuning {
    Tuning::new(RED, Goal::WinRate(share))
}

/// It must be reached. The setup is read back from the text that would be written.
fn tuned(encounter: &Encounter, tuning: &Tuning) -> (Balanced, Setup) {
    let balanced = balance(encounter, tuning, &batch(200));
    assert!(balanced.is_reached, "{}", balanced.verdict);
    let read = crate::testing::encounter(&balanced.draft.text_for("a.ron".as_ref()));
    (balanced, (*read.setup).clone())
}

fn sheet<'a>(setup: &'a Setup, name: &str) -> &'a Sheet {
    setup.content.sheets.iter().find(|sheet| sheet.name == name).unwrap()
}

fn ogres() -> Encounter {
    encounter(
        r#"(map: [". . . .", " . . . .", ". . . ."], parties: [
        (name: "Red", units: [(sheet: "Ogre", at: (0, 0)), (sheet: "Ogre", at: (0, 1))]),
        (name: "Blue", units: [(sheet: "Ogre", at: (3, 0)), (sheet: "Runt", at: (3, 1))])],
        sheets: {
            "Ogre": (turn: Timeslots(3), hp: 15, speed: 3, actions: ["Club"]),
            "Runt": (turn: Timeslots(2), hp: 5, speed: 5, actions: ["Club"])},
        actions: {"Club": (timeslots: 1, hit_table: [(10, [Damage("1D8", Physical)])])})"#,
    )
}

#[test]
fn balance_reaches_its_target_without_touching_the_partys_own_sheet() {
    let ogres = ogres();
    let by_all = Tuning { knobs: Knob::VARIANTS.to_vec(), ..Tuning::new(RED, Goal::Down(1.5)) };
    for tuning in [to_win(0.4), by_all] {
        let (_, setup) = tuned(&ogres, &tuning);
        assert_eq!(setup.content.sheets[0], ogres.setup.content.sheets[0]);
        assert_eq!(setup.placements[..2], ogres.setup.placements[..2]);
    }
}

#[test]
fn a_small_batch_still_ends_near_the_target() {
    let balanced = balance(&ogres(), &to_win(0.5), &batch(10));
    let measured = batch(2_000).simulate(&balanced.draft.encounter().unwrap().setup);
    assert!(balanced.is_reached && (measured.parties[0].win_rate - 0.5).abs() < 0.05);
}

#[test]
fn hp_takes_the_larger_part_where_the_head_count_may_change_too() {
    let (_, setup) =
        tuned(&ogres(), &Tuning { knobs: vec![Knob::Numbers, Knob::Hp], ..to_win(0.2) });
    assert!(setup.placements.len() <= 5 && sheet(&setup, "Runt").hp > 5);
}

#[test]
fn one_sheet_can_be_tuned_alone_and_far() {
    let ogres = ogres();
    let runt = foes_sheets(&ogres, RED)[1];
    let (balanced, setup) = tuned(&ogres, &Tuning { sheets: vec![runt], ..to_win(0.1) });
    assert!(balanced.changes.len() == 1 && sheet(&setup, "Runt").hp > 40, "{:?}", balanced.changes);
}

#[test]
fn where_one_hp_more_for_all_is_too_much_only_some_get_it() {
    let rats: String = (1..=5).map(|at| format!(r#"(sheet: "Rat", at: ({at}, 0)),"#)).collect();
    let swarm = encounter(&format!(
        r#"(map: [". . . . . ."], parties: [
        (name: "Red", units: [(sheet: "Cat", at: (0, 0))]), (name: "Blue", units: [{rats}])],
        sheets: {{
            "Cat": (turn: Timeslots(2), hp: 12, speed: 0, actions: ["Nip"]),
            "Rat": (turn: Timeslots(1), hp: 1, speed: 0, actions: ["Nip"])}},
        actions: {{"Nip": (timeslots: 1, range: 5, hit_table: [(10, [Damage(1, Physical)])])}})"#
    ));
    let rate = |sets: &[&str]| {
        let sets: Vec<_> = sets.iter().map(|set| set.parse().unwrap()).collect();
        batch(2_000).simulate(&swarm.with(&sets).unwrap().setup).parties[0].win_rate
    };
    let between = rate(&["sheets.Rat.hp=2", "parties.1.units.0.hp=1", "parties.1.units.1.hp=1"]);
    assert!(rate(&[]) > between + 0.1 && between > rate(&["sheets.Rat.hp=2"]) + 0.1);
    let (balanced, _) = tuned(&swarm, &to_win(between));
    assert!(balanced.changes.iter().any(|change| change.ends_with("starts with 1 HP")));
}

#[test]
fn summoned_foes_are_scaled_and_the_partys_own_summons_are_not() {
    let callers = encounter(
        r#"(map: [". . . .", " . . . ."], parties: [
        (name: "Red", units: [(sheet: "Witch", at: (0, 0))]),
        (name: "Blue", units: [(sheet: "Hag", at: (3, 0))])],
        sheets: {
            "Witch": (turn: Timeslots(3), hp: 40, speed: 3, actions: ["Call", "Club"]),
            "Hag": (turn: Timeslots(2), hp: 10, speed: 3, actions: ["Call", "Club"]),
            "Imp": (turn: Timeslots(1), hp: 6, speed: 3, actions: ["Club"])},
        actions: {
            "Club": (timeslots: 1, hit_table: [(10, [Damage("1D8", Physical)])]),
            "Call": (timeslots: 1, targets: Own, uses: 1, hit_table: [(2, [Summon("Imp")])])})"#,
    );
    let (_, setup) = tuned(&callers, &to_win(0.5));
    let summoned_hp = |caller| {
        let call = &setup.content[sheet(&setup, caller).actions[0]];
        let Some(Effect::Summon(imp)) = call.all_effects().next() else { panic!("{call:?}") };
        setup.content[imp].hp
    };
    assert!(summoned_hp("Witch") == 6 && summoned_hp("Hag") > 6);
}

#[test]
fn a_foe_that_a_trigger_summons_is_among_the_foes() {
    let splits = r#"(triggers: [(when: GoesDown, then: [(Actor, [Summon("Mire Whelp")])])])"#;
    let sketch = Sketch::on(&[". . ."])
        .red("Ana", (0, 0), "")
        .blue("Ooze", (1, 0), r#"traits: ["Splits"]"#)
        .with(&format!(r#"statuses: {{"Splits": {splits}}}"#));
    let encounter = sketch.encounter();
    let name = |sheet: SheetId| encounter.setup.content[sheet].name.as_str();
    let names: Vec<_> = foes_sheets(&encounter, RED).into_iter().map(name).collect();
    assert_eq!(names, ["Ooze", "Mire Whelp"]);
}

#[test]
fn balance_says_when_the_target_cannot_be_reached() {
    let harmless =
        even_duel().encounter().with(&["sheets.Orc.actions=[]".parse().unwrap()]).unwrap();
    let balanced =
        balance(&harmless, &Tuning { knobs: vec![Knob::Timeslots], ..to_win(0.5) }, &batch(20));
    assert!(!balanced.is_reached && balanced.changes.is_empty());
    assert!(balanced.verdict.contains("can't be reached by changing only the foes' timeslots"));
}

#[test]
fn draws_are_no_way_to_a_target() {
    let sketch = Sketch::on(&[". ."])
        .rules("round_limit: 4")
        .red("Ana", (0, 0), r#"actions: ["Hit"]"#)
        .blue("Orc", (1, 0), "hp: 1")
        .action("Hit", r#"Damage("1D8", Physical)"#, "");
    for wanted in [0.2, 0.5, 0.93] {
        let balanced = balance(&sketch.encounter(), &to_win(wanted), &batch(200));
        assert!(!balanced.is_reached && balanced.changes.is_empty(), "{}", balanced.verdict);
        assert!(
            balanced.verdict.contains("draws, which are no difficulty"),
            "{}",
            balanced.verdict
        );
    }
}
