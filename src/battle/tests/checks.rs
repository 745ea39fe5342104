use crate::{
    battle::{Attempt, Command, Decision, Objection, Refusal},
    content::Flux,
    dice::Verdict,
    testing::{Sketch, Table},
};

const ORC: (i32, i32) = (2, 0);

/// "Try" is a check of Might at 15. Each tier takes 1 HP from Orc, a Fail 1 from the hero, and a Fumble 5.
pub fn trial(intent: &str) -> Sketch {
    let hero = r#"turn: Focus(6), attributes: {"Might": 2}"#;
    let hurt = |scope, amount| format!("[({scope}, [Damage({amount}, Physical)])]");
    let (tier, check) =
        (hurt("Target", 1), if intent.contains("check:") { "" } else { "check: Difficulty(15)," });
    let outcomes = format!(
        "success: {tier}, tier2: {tier}, tier3: {tier}, fail: {}, fumble: {}",
        hurt("Actor", 1),
        hurt("Actor", 5)
    );
    Sketch::on(&[". . . . ."])
        .with("environment: [(effect: Forced(Ivris, 3)), (effect: Forced(Wava, 9))]")
        .with(&format!(r#"intents: {{"Try": (reach: 4, suits: ["Might"], stretch: ["Brain"], {outcomes}, {check} {intent})}}"#))
        .red("Ana", (0, 0), hero)
        .red("Bo", (1, 0), hero)
        .blue("Orc", ORC, r#"attributes: {"Might": 1}"#)
}

pub fn tries(table: &mut Table, hero: &str, faces: &[u16]) {
    table.improvise(table.deed(hero, "Try", ORC), faces);
}

#[test]
fn each_full_five_above_is_a_tier_and_a_crit_is_the_top() {
    let harm = |face| {
        let mut table = trial("check: Difficulty(8)").start(&[]);
        tries(&mut table, "Ana", &[face]);
        (20 - table.hp("Orc"), 20 - table.hp("Ana"))
    };
    assert_eq!(
        [1, 5, 6, 10, 11, 16, 19].map(harm),
        [(0, 5), (0, 0), (1, 0), (1, 0), (2, 0), (3, 0), (3, 0)]
    );
    let mut table = trial("check: Difficulty(25)").start(&[]);
    tries(&mut table, "Ana", &[20]);
    assert_eq!(table.hp("Orc"), 17);
}

#[test]
fn a_hesitation_can_be_pushed_at_once_for_nothing_and_then_falling_short_is_a_fail() {
    let mut table = trial("").start(&[]);
    tries(&mut table, "Ana", &[12]);
    assert_eq!(
        (table.verdict(), table.battle.decision()),
        ("Hesitation", Decision::Push(table.id("Ana")))
    );
    table.push(&[12]);
    assert_eq!((table.verdict(), table.hp("Ana"), table.unit("Ana").flux.total()), ("Fail", 19, 5));
    let third = table.battle.quote(table.deed("Bo", "Try", ORC), &[]);
    assert_eq!(third, Err(Refusal::Referee(Objection::GoalLost)));
}

#[test]
fn a_second_attempt_is_pushed_whoever_makes_it_and_pays_again() {
    let mut table = trial("").start(&[]);
    tries(&mut table, "Ana", &[12]);
    table.run(Command::LetGo, &[]);
    tries(&mut table, "Bo", &[12]);
    assert_eq!((table.verdict(), table.hp("Bo"), table.unit("Bo").flux.total()), ("Fail", 19, 5));
}

#[test]
fn a_goal_is_remembered_for_the_turn_or_for_the_battle_if_it_is_talk() {
    for (intent, is_pushed) in [("", false), ("talk: true", true)] {
        let mut table = trial(intent).start(&[]);
        tries(&mut table, "Ana", &[1]);
        table.next_round(&[]);
        assert_eq!(
            table.battle.quote(table.deed("Bo", "Try", ORC), &[]).unwrap().is_pushed,
            is_pushed
        );
    }
}

#[test]
fn situation_counts_on_a_push_unless_switched_off() {
    for (rules, verdict) in [("", "Success"), ("situation_on_push: false", "Fail")] {
        let mut table = trial("").rules(rules).start(&[]);
        let deed = table.deed("Ana", "Try", ORC);
        table.improvise(crate::battle::Deed { dice: deed.dice + Flux::Wava, ..deed }, &[2]);
        table.push(&[12]);
        assert_eq!(table.verdict(), verdict);
    }
}

#[test]
fn in_a_cooperative_roll_the_best_counts_and_each_helper_pays_a_die() {
    let mut table = trial("").start(&[]);
    let (deed, helpers) = (table.deed("Ana", "Try", ORC), vec![(table.id("Bo"), Flux::Wava)]);
    table.run(Command::Improvise { deed, helpers: helpers.clone(), words: String::new() }, &[1, 5]);
    assert_eq!((table.verdict(), table.unit("Bo").flux.total()), ("Hesitation", 5));
    assert!(table.battle.check(&Command::Push { helpers }).is_err());
    table.push(&[2, 18]);
    assert_eq!((table.verdict(), table.unit("Bo").flux.total()), ("Success, tier 2", 5));
}

#[test]
fn an_adjacent_ally_can_be_brought_in_for_the_push() {
    let mut table = trial("").red("Cy", (4, 0), "turn: Focus(1)").start(&[]);
    tries(&mut table, "Ana", &[5]);
    let with = |name| Command::Push { helpers: vec![(table.id(name), Flux::Ivris)] };
    assert_eq!(table.battle.check(&with("Cy")), Err(Objection::BadHelper.into()));
    table.run(with("Bo"), &[5, 13]);
    assert_eq!(table.verdict(), "Success");
}

#[test]
fn in_an_opposed_roll_the_initiator_loses_a_tie_and_no_face_is_special() {
    let verdict = |faces: [u16; 2]| {
        let mut table = trial(r#"check: Opposed("Might")"#).start(&[]);
        tries(&mut table, "Ana", &faces);
        table.verdict()
    };
    assert_eq!(
        [[9, 10], [10, 10], [1, 1], [20, 20], [15, 10]].map(verdict),
        ["Hesitation", "Success", "Success", "Success", "Success, tier 2"]
    );
}

#[test]
fn in_a_ranked_roll_all_who_roll_below_the_hero_are_frightened() {
    let mut table = trial("").blue("Imp", (3, 0), "").blue("Elf", (4, 0), "").start(&[]);
    table.improvise(table.deed("Ana", "Intimidate", (0, 0)), &[12, 11, 12, 5]);
    let turns = |name| table.unit(name).statuses.first().map(|status| status.turns);
    assert_eq!(["Orc", "Imp", "Elf"].map(turns), [Some(1), None, Some(2)]);
}

#[test]
fn the_quoted_odds_equal_the_enumeration_of_every_roll() {
    for intent in ["", r#"check: Opposed("Might")"#, "check: Fluxmancing(9)"] {
        let table = trial(intent).start(&[]);
        let mut deed = table.deed("Ana", "Try", ORC);
        let mut helpers = vec![(table.id("Bo"), Flux::Wava)];
        if !deed.types.is_empty() {
            deed.types = [Flux::Ivris, Flux::Wava].into_iter().collect();
            (deed.dice, helpers) = (deed.types, Vec::new());
        }
        let quote = table.battle.quote(deed, &helpers).unwrap();
        let attempt = Attempt::new(deed, helpers.iter().map(|helper| helper.0).collect());
        let odds = table.battle.deed_odds(&attempt, table.battle.intent_of(deed).unwrap(), &quote);

        let command = Command::Improvise { deed, helpers, words: String::new() };
        let mut counts = [0_u16; 5];
        for roll in 0..8_000 {
            let faces = [roll % 20 + 1, roll / 20 % 20 + 1, roll / 400 + 1];
            let (_, events) = crate::testing::after(&table.battle, &command, &faces);
            for event in events {
                if let crate::battle::Event::Judged { verdict, .. } = event {
                    counts[verdict as usize] += 1;
                }
            }
        }
        for verdict in Verdict::ALL {
            assert!(
                (odds.of(verdict) - f64::from(counts[verdict as usize]) / 8_000.0).abs() < 1e-9,
                "{intent}: {verdict:?}"
            );
        }
    }
}

#[test]
fn a_deed_on_a_crowd_is_the_same_goal_for_every_hero() {
    let mut table = trial("").start(&[]);
    table.improvise(table.deed("Ana", "Intimidate", (0, 0)), &[2, 19]);
    table.run(Command::LetGo, &[]);
    table.improvise(table.deed("Bo", "Intimidate", (1, 0)), &[2, 19]);
    assert_eq!(table.verdict(), "Fail");
}
