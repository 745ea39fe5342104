use crate::{
    battle::{Call, Command, Decision, Decree, Objection, Refusal},
    content::{AttributeId, Topic},
    testing::{Sketch, Table},
};

/// It is Ana's turn, and the checks are for the other party's heroes.
fn table(rules: &str) -> Table {
    Sketch::on(&[". . ."])
        .rules(rules)
        .red("Ana", (0, 0), "")
        .blue("Bo", (1, 0), "turn: Focus(2)")
        .blue("Cy", (2, 0), "turn: Focus(2)")
        .start(&[])
}

fn call(table: &Table, name: &str, goal: &str) -> Call {
    let (unit, topic) = (table.id(name), Topic::of(goal));
    Call {
        unit,
        attribute: None,
        difficulty: 15,
        situation: 0,
        against: None,
        is_immediate: false,
        is_secret: false,
        topic,
    }
}

fn decree(call: Call) -> Command {
    Command::Decree(Decree::Check { call, helpers: Vec::new(), goal: String::new() })
}

#[test]
fn a_hesitation_is_pushed_at_once_or_by_the_next_to_try_and_there_is_no_third_attempt() {
    let lost = Err(Refusal::Referee(Objection::GoalLost));
    for goal in ["", "Climb the wall"] {
        let mut table = table("");
        table.run(decree(call(&table, "Bo", goal)), &[9]);
        assert_eq!(table.battle.deciding_party(), Some(table.unit("Bo").party));
        let mut pushed = Table { battle: table.battle.clone(), events: Vec::new() };
        pushed.push(&[9]);
        table.run(Command::LetGo, &[]);
        table.run(decree(call(&table, "Cy", &goal.to_uppercase())), &[9]);
        for table in [&table, &pushed] {
            assert_eq!(
                (table.verdict(), table.battle.check(&decree(call(table, "Bo", goal)))),
                ("Fail", lost)
            );
            assert_eq!(table.battle.check(&decree(call(table, "Bo", "Pick the lock"))), Ok(()));
        }
    }
}

#[test]
fn an_immediate_check_cannot_be_pushed_and_spends_no_goal() {
    let mut table = table("");
    for _ in 0..3 {
        table.run(decree(Call { is_immediate: true, ..call(&table, "Bo", "") }), &[9]);
        assert!(matches!(table.battle.decision(), Decision::Orders(_)));
    }
}

#[test]
fn the_best_of_a_cooperative_check_counts_and_the_initiator_loses_an_opposed_tie() {
    let mut table = table("");
    let (helpers, goal) = (vec![table.id("Cy")], String::new());
    table.run(
        Command::Decree(Decree::Check { call: call(&table, "Bo", ""), helpers, goal }),
        &[1, 15],
    );
    assert_eq!(table.verdict(), "Success");
    let against = Some((table.id("Ana"), AttributeId(0)));
    table.run(decree(Call { against, ..call(&table, "Bo", "") }), &[12, 12]);
    assert_eq!(table.verdict(), "Hesitation");
    table.push(&[2, 1]);
    assert_eq!(table.verdict(), "Success");
}

#[test]
fn a_failed_check_offers_a_hero_point() {
    let mut table = table("dice: FantasyCrux");
    table.run(decree(Call { difficulty: 10, ..call(&table, "Bo", "") }), &[1, 8]);
    assert_eq!(table.battle.decision(), Decision::HeroPoint(table.id("Bo")));
    table.run(Command::HeroPoint { spend: true }, &[1, 3]);
    assert_eq!(table.verdict(), "Success");
}
