use crate::{
    battle::{Command, Ending},
    testing::Sketch,
};

const MELEE: &str = r#"actions: ["Hit"]"#;
const ARCHER: &str = r#"actions: ["Shoot"]"#;
const HERO: &str = r#"turn: Focus(4), actions: ["Hit"]"#;

fn apart(row: &str, ana: &str) -> Sketch {
    Sketch::on(&[row])
        .statuses(r#""Wings": (flying: true)"#)
        .red("Ana", (0, 0), ana)
        .blue("Orc", (row.len() as i32 - 1, 0), MELEE)
        .action("Hit", "Damage(1, Physical)", "")
        .action("Shoot", "Damage(1, Physical)", "range: 4")
        .action("Burn", "Damage(1, Ivris)", "")
}

fn is_stalemate(sketch: &Sketch) -> bool {
    let mut table = sketch.table();
    table.run(Command::RollInitiative, &[1]);
    table.battle.check(&Command::CallOff).is_ok()
}

#[test]
fn a_battle_is_called_off_only_if_no_means_reaches_a_foe() {
    for (row, ana, is_stuck) in [
        ("..#..", HERO, true),
        ("..#..", ARCHER, true),
        ("..G..", MELEE, true),
        (".._..", MELEE, true),
        ("..____..", ARCHER, true),
        ("..___..", ARCHER, false),
        (".._..", HERO, false),
        ("..____..", r#"traits: ["Wings"], actions: ["Hit"]"#, false),
        ("..K..", MELEE, false),
        ("..O..", MELEE, true),
        ("..O..", r#"actions: ["Burn"]"#, false),
        (".....", "", false),
    ] {
        assert_eq!(is_stalemate(&apart(row, ana)), is_stuck, "{row} {ana}");
    }
}

#[test]
fn an_objective_a_wound_that_goes_on_or_a_coming_event_keeps_a_battle_open() {
    let walled = || apart("..#..", MELEE);
    let open = [
        walled().party("Red", "initiator: true, objectives: [HoldOut(3)]"),
        walled().party("Red", "initiator: true, objectives: [Reach([(1, 0)])]"),
        walled().with(r#"events: [(when: Round(4), then: [Draw])]"#),
        walled().red("Late", (3, 0), &format!("{MELEE} | arrives: 9")),
        apart("..#..", r#"| statuses: [("Burning", 9)]"#),
    ];
    assert!(!open.iter().any(is_stalemate));
    assert!(is_stalemate(&walled().party("Red", "initiator: true, objectives: [Reach([(3, 0)])]")));
}

#[test]
fn the_ai_ends_a_stalemate_at_once_and_one_that_comes_about_at_the_end_of_that_round() {
    let (battle, _) =
        crate::testing::play_out(&apart("..#..", HERO).encounter(), 1, Default::default());
    assert_eq!((battle.outcome().unwrap().ending, battle.round()), (Ending::Stalemate, 1));
    let barred = apart("..K..", MELEE).encounter();
    let battles: Vec<_> =
        (0..20).map(|seed| crate::testing::play_out(&barred, seed, Default::default()).0).collect();
    let draws: Vec<_> =
        battles.iter().filter(|battle| battle.outcome().unwrap().winner.is_none()).collect();
    assert!(!draws.is_empty() && draws.iter().all(|battle| battle.round() < 10));
}
