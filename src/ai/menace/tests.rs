//! Intent on small tables, and that it gives no secret away.

use super::*;
use crate::{
    board::hex_at,
    content::TeamId,
    dice::SeededDice,
    testing::{Sketch, Table, varied_setups},
};

const FIELD: [&str; 3] = [". . . . . . . . . . . . . ."; 3];

/// The Orc has three Fists of 6 at 55%, and can walk 3.
fn field(ana: &str) -> Sketch {
    Sketch::on(&FIELD)
        .party("Red", "initiator: true, control: Player")
        .red("Ana", (5, 0), ana)
        .blue("Orc", (8, 0), r#"speed: 3, actions: ["Fist"]"#)
        .action("Fist", "Damage(6, Physical)", "")
}

fn situation(battle: &Battle, foes: Level) -> Situation {
    let parties = &battle.setup().parties;
    let team = parties[battle.active_party().unwrap().index()].team;
    let level = |own| if own == team { Level::Tactical } else { foes };
    Situation {
        battle: battle.clone(),
        audience: Audience::Team(team),
        controls: parties.iter().map(|party| party.control).collect(),
        levels: parties.iter().map(|party| level(party.team)).collect(),
    }
}

fn answers(table: &Table, foes: Level, order: &[Command]) -> Vec<Prospect> {
    let mut answers = Vec::new();
    let situation = situation(&table.battle, foes);
    Augur::default().foresee(&situation, order, &|| false, &mut |answer| answers.push(answer));
    answers
}

fn prospect(table: &Table, order: &[Command]) -> Prospect {
    answers(table, Level::Tactical, order).pop().unwrap()
}

fn menace_of(table: &Table, prospect: &Prospect, name: &str) -> Menace {
    prospect.menaces.iter().find(|menace| menace.foe == table.id(name)).unwrap().clone()
}

#[test]
fn it_names_the_action_the_target_the_damage_and_the_chance_to_go_down() {
    let table = field("hp: 99").rules("fumble: Plain").start(&[]);
    let found = prospect(&table, &[]);
    let orc = menace_of(&table, &found, "Orc");
    let Errand::Attack(attack) = orc.errand else { panic!("{orc:?}") };
    assert!(orc.is_sure && attack.target == table.id("Ana"));
    assert_eq!(attack.ploys, [(Ploy::Action(table.action("Fist")), 3)]);
    // Its standard error is 0.65.
    assert!((attack.damage - 3.0 * 0.55 * 6.0).abs() < 2.0, "{attack:?}");
    assert!((found.tolls[0].mean_loss - attack.damage).abs() < 0.01);
    assert_eq!(found.tolls[0].goes_down, 0.0);

    // One of three fists lands, unless a Fumble comes first. The standard error is 0.045.
    let frail = prospect(&field("hp: 6").start(&[]), &[]);
    assert!((frail.tolls[0].goes_down - 0.858).abs() < 0.13, "{frail:?}");
}

#[test]
fn the_foes_aim_anew_at_where_an_order_would_leave_the_hero() {
    let table = field("hp: 6").red("Bo", (5, 1), "hp: 99").start(&[]);
    let target =
        |order: &[Command]| menace_of(&table, &prospect(&table, order), "Orc").errand.target();
    let away = [table.move_along("Ana", &[(4, 0), (3, 0), (2, 0)])];
    assert_eq!([target(&[]), target(&away)], [Some(table.id("Ana")), Some(table.id("Bo"))]);
    assert_eq!(prospect(&table, &away).tolls[0].mean_loss, 0.0);
}

#[test]
fn the_toll_counts_the_way_there_and_the_ground_that_the_next_turn_starts_on() {
    let sketch = Sketch::on(&[". ^ . # ."]).red("Ana", (0, 0), "hp: 99").blue("Orc", (4, 0), "");
    let table = sketch.start(&[]);
    let loss = |path: &[_]| prospect(&table, &[table.move_along("Ana", path)]).tolls[0].mean_loss;
    let through = loss(&[(1, 0), (2, 0)]);
    assert!(through > 0.0 && (loss(&[(1, 0)]) / through - 2.0).abs() < 0.4);
}

#[test]
fn a_foe_whose_target_hangs_on_another_foes_dice_looks_unsure() {
    // Whoever shoots second turns to Bo if the first has downed Ana.
    let archer = r#"turn: Timeslots(1), speed: 0, actions: ["Bow"]"#;
    let table = Sketch::on(&FIELD)
        .red("Ana", (0, 0), r#"hp: 5, actions: ["Bow"]"#)
        .red("Bo", (0, 2), "hp: 99")
        .blue("One", (5, 0), archer)
        .blue("Two", (5, 2), archer)
        .action("Bow", "Damage(6, Physical)", "range: 9")
        .start(&[]);
    let mut looks: Vec<_> = prospect(&table, &[]).menaces.iter().map(|it| it.is_sure).collect();
    looks.sort();
    assert_eq!(looks, [false, true]);
}

#[test]
fn it_covers_a_foe_that_attacks_another_and_one_that_only_comes_nearer() {
    let table = field("")
        .party("Green", "")
        .unit("Green", "Imp", (13, 2), r#"hp: 99, speed: 0, actions: ["Fist"]"#)
        .blue("Troll", (12, 2), r#"hp: 99, speed: 0, actions: ["Fist"]"#)
        .blue("Slug", (0, 2), r#"speed: 1, actions: ["Fist"]"#)
        .start(&[]);
    let found = prospect(&table, &[]);
    assert_eq!(menace_of(&table, &found, "Imp").errand.target(), Some(table.id("Troll")));
    assert_eq!(menace_of(&table, &found, "Slug").errand, Errand::Advance);
}

#[test]
fn it_comes_from_the_level_that_will_play() {
    let table = field("hp: 99").start(&[]);
    let is_sure_to_attack = |prospect: &Prospect| {
        prospect.menaces[0].is_sure && prospect.menaces[0].errand.target().is_some()
    };
    let looks =
        |level| answers(&table, level, &[]).iter().map(is_sure_to_attack).collect::<Vec<_>>();
    assert_eq!(looks(Level::Greedy), [true]);
    assert_eq!(looks(Level::Random), [false]);
    assert_eq!(looks(Level::Planner), [false, true], "a rough answer comes first");
}

#[test]
fn a_cancelled_question_gets_no_answer() {
    let situation = situation(&field("").start(&[]).battle, Level::Tactical);
    Augur::default().foresee(&situation, &[], &|| true, &mut |answer| panic!("{answer:?}"));
}

#[test]
fn an_announced_reinforcement_has_an_intent_in_the_turn_before_it_comes() {
    let late = |round: u32| format!(r#"actions: ["Fist"] | arrives: {round}"#);
    let table =
        field("hp: 99").blue("Soon", (4, 1), &late(1)).blue("Later", (4, 2), &late(2)).start(&[]);
    let found = prospect(&table, &[]);
    assert_eq!(menace_of(&table, &found, "Soon").errand.target(), Some(table.id("Ana")));
    assert!(found.menaces.iter().all(|menace| menace.foe != table.id("Later")));
    let arrivals =
        table.battle.arrivals(Audience::Team(TeamId(0)), &[Control::Player, Control::Ai]);
    let told: Vec<_> = arrivals.iter().map(|it| (it.unit, it.round, it.at)).collect();
    assert_eq!(told, [(table.id("Soon"), 1, hex_at(4, 1)), (table.id("Later"), 2, hex_at(4, 2))]);
    assert_eq!(
        table.battle.arrivals(Audience::Team(TeamId(0)), &[Control::Player, Control::Gm]),
        []
    );
}

#[test]
fn battles_that_differ_only_in_secrets_show_the_same() {
    let killer = r#"hp: 50, actions: ["Doom"]"#;
    for (rules, out_of_sight) in [
        ("", "concealed: true"),
        ("fog: true, sight: 4", ""),
        ("enemy_stats: Hidden", "concealed: true"),
    ] {
        let open = |orc: &str| {
            Sketch::on(&FIELD)
                .party("Red", "initiator: true, control: Player")
                .red("Ana", (5, 0), r#"hp: 12, actions: ["Fist"]"#)
                .red("Bo", (5, 2), r#"hp: 14, actions: ["Fist"]"#)
                .blue("Orc", (8, 0), orc)
                .action("Fist", "Damage(6, Physical)", "")
                .action("Doom", "Damage(50, Physical)", "range: 20")
                .rules(rules)
        };
        let plain = r#"actions: ["Fist"]"#;
        let secretive = open(if rules.contains("Hidden") { killer } else { plain })
            .blue("Lurker", (13, 1), &format!("{killer} | {out_of_sight}"))
            .blue("Latecomer", (4, 1), &format!("{killer} | arrives: 1, {out_of_sight}"))
            .blue("Reserve", (4, 0), &format!(r#"{killer} | group: "Pack""#))
            .with(r#"events: [(when: Round(2), then: [On("Ana", [Damage(9, Physical)]), Arrive("Pack")])]"#);
        let [one, other] = [open(plain), secretive].map(|sketch| {
            let table = sketch.start(&[]);
            let situation = situation(&table.battle, Level::Tactical);
            let step = [table.move_along("Ana", &[(6, 0)])];
            let arrivals = table.battle.arrivals(situation.audience, &situation.controls);
            let ground = Augur::default().ground(&situation, None);
            (prospect(&table, &[]), prospect(&table, &step), ground, arrivals)
        });
        assert!(one.1.menaces[0].errand.target().is_some(), "{rules}: {one:?}");
        assert_eq!(one, other, "{rules}");
    }
}

#[test]
fn hidden_numbers_leave_only_a_guess_at_the_target() {
    let table = field(r#"actions: ["Fist"]"#).rules("enemy_stats: Hidden").start(&[]);
    let found = prospect(&table, &[table.move_along("Ana", &[(6, 0), (7, 0)])]);
    let orc = menace_of(&table, &found, "Orc");
    assert_eq!(
        (orc.errand, orc.is_sure, found.tolls),
        (Errand::Hidden(Some(table.id("Ana"))), false, vec![])
    );
}

#[test]
fn the_ground_that_a_foe_can_hit_is_its_walk_and_its_range_past_a_hero_who_may_leave() {
    let table = Sketch::on(&[". . . . . . . . . ."])
        .red("Ana", (7, 0), "")
        .blue("Orc", (9, 0), r#"speed: 3, actions: ["Spear", "Doom"]"#)
        .action("Spear", "Damage(6, Physical)", "range: 2")
        .action("Doom", "Damage(6, Physical)", "range: 9, timeslots: 4")
        .start(&[]);
    let farthest =
        |mover| Augur::default().ground(&situation(&table.battle, Level::Tactical), mover)[0].1[0];
    assert_eq!([farthest(None), farthest(Some(table.id("Ana")))], [hex_at(6, 0), hex_at(4, 0)]);
}

#[test]
fn every_scenario_has_an_answer_that_names_only_known_foes() {
    for setup in varied_setups() {
        let mut battle = Battle::new(setup);
        let mut ai = Ai::default();
        let mut dice = SeededDice::new(1);
        while !matches!(battle.decision(), crate::battle::Decision::Orders(_)) {
            ai.play(&mut battle, &mut dice, &mut |_| {});
        }
        let situation = situation(&battle, Level::Tactical);
        let mut found = None;
        Augur::default().foresee(&situation, &[], &|| false, &mut |answer| found = Some(answer));
        let arrivals = battle.arrivals(situation.audience, &situation.controls);
        for menace in found.unwrap().menaces {
            let is_announced = arrivals.iter().any(|arrival| arrival.unit == menace.foe);
            assert!(is_announced || battle.can_see(situation.audience, battle.unit(menace.foe)));
        }
    }
}
