//! Every preview against the enumeration of all rolls through the real resolver.

use proptest::prelude::*;

use crate::{
    battle::{Assumptions, Attempt, Battle, Command, Decision, Event, Plan},
    content::{Cost, Flux, FluxPool},
    dice::Verdict,
    testing::{Script, Sketch, Table, after, confirm, seeded},
};

/// The chance that `command` ends in each of the `N` ways that `measure` tests for.
fn enumerate<const N: usize>(
    battle: &Battle,
    command: &Command,
    faces: &mut Vec<u16>,
    measure: &impl Fn(&Battle, &[Event]) -> [bool; N],
) -> [f64; N] {
    let (after, events) = after(battle, command, faces);
    let is_rolled_off = || {
        let rehearsed = battle.rehearse(command, &mut Script::new(faces)).unwrap();
        matches!(rehearsed.last(), Some(Event::RolledOff { .. }))
    };
    match after.decision() {
        // A tie that is rolled again is even, and could go on for ever.
        Decision::Roll(_) if is_rolled_off() => {
            let mut finish = |face| {
                *faces.last_mut().unwrap() = 10;
                enumerate(battle, command, &mut [faces, &[face][..]].concat(), measure)
            };
            let (won, lost) = (finish(9), finish(11));
            std::array::from_fn(|index| (won[index] + lost[index]) / 2.0)
        }
        Decision::Roll(request) => {
            let (sides, mut sums) = (request.sides, [0.0; N]);
            for face in 1..=sides {
                faces.push(face);
                let found = enumerate(battle, command, faces, measure);
                sums.iter_mut()
                    .zip(found)
                    .for_each(|(sum, chance)| *sum += chance / f64::from(sides));
                faces.pop();
            }
            sums
        }
        _ => measure(&after, &events).map(f64::from),
    }
}

fn assert_same(found: &[f64], foreseen: &[f64]) {
    assert!(
        found.iter().zip(foreseen).all(|(a, b)| (a - b).abs() < 1e-9),
        "{found:?}, not {foreseen:?}"
    );
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_forecast_equals_the_enumeration_of_every_roll(
        dice in "Fluxterra|FracturedLands|FantasyCrux",
        rules in "crit: (Double|Maximum|Plain|IgnoreDefense), damage_rounding: (Down|Nearest|Up)",
        row in "\\. (\\.|=) (\\.|T) (\\.|\\^|_|#) \\.",
        orc in "hp: [3-9], defense: [0-2], evade: [007], flux: \\[(Wava|Fenil|Fenil, Nirum|)\\], equipped: \\[(\"Tide Mail\")?\\]",
        first in "Damage\\(\"(1D4-2|2D2|3)\", (Ivris|Physical)\\)(, Push\\(1\\))?",
        second in "Damage\\(\"(1D3|1D2-1D3|1)\", (Voltik|Nirum)\\)(, Push\\(1\\))?",
        (low, high) in (6..20, 10..24),
    ) {
        let table = Sketch::on(&[&row])
            .rules(&format!("dice: {dice}, hero_points: 0, {rules}"))
            .red("Ana", (0, 0), r#"attributes: {"Body": 2}, traits: ["Inspired"], actions: ["Hit"]"#)
            .blue("Orc", (2, 0), &orc)
            .action("Hit", "", &format!(r#"range: 2, attribute: "Might", hit_table: [({low}, [{first}]), ({high}, [{second}])]"#))
            .start(&[]);
        let (strike, orc) = (table.strike("Ana", "Hit", "Orc"), table.id("Orc"));
        let (order, assumptions) = ([table.command(strike)], Assumptions::default());
        let forecast = table.battle.forecast(Plan::Order(&order), assumptions);
        prop_assert!(confirm(&table.battle, &order, assumptions, &forecast, u32::MAX));
        assert_same(&[forecast.of(orc).damage.at_least(0)], &[1.0]);
    }
}

#[test]
fn a_deeds_odds_equal_the_enumeration_of_every_roll_in_each_system() {
    for dice in ["Fluxterra", "FracturedLands", "FantasyCrux"] {
        let checks = [
            ("Difficulty(16)", false),
            ("Difficulty(12)", true),
            ("Fluxmancing(11)", false),
            (r#"Opposed("Might")"#, false),
            (r#"Opposed("Agility")"#, dice != "FantasyCrux"),
            (r#"Ranked("Might")"#, false),
        ];
        for (check, is_helped) in checks {
            let table = Sketch::on(&[". . . ."])
                .rules(&format!("dice: {dice}, hero_points: 0"))
                .with(&format!(r#"intents: {{"Try": (check: {check}, success: [(Target, [Damage(1, Physical)]), (Foes(0), [Damage(1, Physical)])])}}"#))
                .red("Bo", (0, 0), r#"turn: Focus(1), attributes: {"Body": 4}"#)
                .red("Ana", (1, 0), r#"turn: Focus(2), attributes: {"Body": 2, "Mind": -1}"#)
                .blue("Orc", (2, 0), r#"attributes: {"Might": 2, "Agility": 4}"#)
                .start(&[1, 1, 5]);
            let (battle, mut deed) = (&table.battle, table.deed("Ana", "Try", (2, 0)));
            if !deed.types.is_empty() {
                (deed.dice, deed.types) = (table.unit("Ana").flux, table.unit("Ana").flux);
            }
            let helpers: Vec<_> =
                is_helped.then(|| (table.id("Bo"), Flux::Ivris)).into_iter().collect();
            let attempt = Attempt::new(deed, helpers.iter().map(|helper| helper.0).collect());
            let odds = battle.deed_odds(
                &attempt,
                battle.intent_of(deed).unwrap(),
                &battle.quote(deed, &helpers).unwrap(),
            );
            let command = Command::Improvise { deed, helpers, words: String::new() };
            let found = enumerate(battle, &command, &mut Vec::new(), &|_, events| {
                Verdict::ALL.map(|one| {
                    events.iter().any(
                        |event| matches!(*event, Event::Judged { verdict, .. } if verdict == one),
                    )
                })
            });
            assert_same(&found, &odds.0);
        }
    }
}

#[test]
fn the_chance_to_afford_equals_the_enumeration_of_the_next_focus() {
    let places = [
        "",
        "(effect: Forced(Wava, 1)), (effect: Rerolled(Wava, 2))",
        "(effect: Rerolled(Ivris, 1)), (effect: Converting(Nirum, Wava))",
    ];
    for place in places {
        let mut table = Sketch::on(&[". ."])
            .with(&format!("environment: [{place}]"))
            .red("Ana", (0, 0), r#"turn: Focus(4), flux: [Ivris] | statuses: [("Dazed", 1)]"#)
            .blue("Orc", (1, 0), "")
            .table();
        table.run(Command::RollInitiative, &[1]);
        table.run(Command::StartTurn, &[]);
        let ana = table.id("Ana");
        table.run_with(&Command::Focus { unit: ana, affinity: FluxPool::EMPTY }, |_| 4);
        let cost = Cost {
            typed: [Flux::Ivris, Flux::Ivris, Flux::Wava, Flux::Fenil].into_iter().collect(),
            any: 1,
        };
        let foreseen = table.battle.chance_to_afford(table.unit("Ana"), Flux::Fenil.into(), cost);
        table.run(Command::EndTurn { stored: vec![(ana, Flux::Fenil.into())] }, &[]);
        table.start_turn(&[]);
        table.end_turn();
        table.run(Command::StartTurn, &[]);
        let focus = Command::Focus { unit: ana, affinity: Flux::Ivris.into() };
        let found = enumerate(&table.battle, &focus, &mut Vec::new(), &|after, _| {
            [cost.shortfall(after.unit(ana).flux).total() == 0]
        });
        assert!(foreseen > 0.0);
        assert_same(&found, &[foreseen]);
    }
}

/// Whether the forecast of `order` is exact, and what every roll of it comes to.
fn is_confirmed(table: &Table, order: &[Command], assumptions: Assumptions) -> bool {
    let forecast = table.battle.forecast(Plan::Order(order), assumptions);
    confirm(&table.battle, order, assumptions, &forecast, u32::MAX)
}

#[test]
fn an_area_push_counts_who_makes_way_and_who_is_in_the_way() {
    let table = Sketch::on(&[". . . ^ _"])
        .red("Ana", (0, 0), r#"actions: ["Gust"]"#)
        .blue("Orc", (1, 0), "hp: 5")
        .blue("Imp", (2, 0), "hp: 2, evade: 10")
        .action("Gust", r#"Damage("1D2", Physical), Push(2)"#, "range: 2, area: Line")
        .start(&[]);
    let strike = table.strike("Ana", "Gust", "Orc");
    assert!(is_confirmed(&table, &[table.command(strike)], Assumptions::default()));
    assert!(table.odds(strike).of(table.id("Orc")).knockout > 0.0);
}

#[test]
fn the_way_there_and_a_hero_point_count() {
    let table = Sketch::on(&[". . ^ ."])
        .rules("dice: FantasyCrux, opportunity_attacks: true")
        .blue("Imp", (0, 0), r#"actions: ["Nip"]"#)
        .red("Ana", (1, 0), r#"turn: Focus(1), hp: 7, actions: ["Hit"]"#)
        .blue("Orc", (3, 0), "hp: 3")
        .action("Nip", "Damage(2, Physical)", "automatic: true")
        .action("Hit", "Damage(3, Physical)", "")
        .start(&[1]);
    let order =
        [table.move_along("Ana", &[(2, 0)]), table.command(table.strike("Ana", "Hit", "Orc"))];
    for (spends_hero_points, hit) in [(false, 0.55), (true, 1.0 - 0.45 * 0.45)] {
        let assumptions = Assumptions { spends_hero_points, ..Assumptions::default() };
        let forecast = table.battle.forecast(Plan::Order(&order), assumptions);
        let found =
            [forecast.completes, forecast.of(table.id("Orc")).knockout, forecast.set_off[0].1];
        assert_same(&found, &[4.0 / 6.0, 4.0 / 6.0 * hit, 1.0]);
    }
}

#[test]
fn a_wide_area_is_exact_until_its_targets_touch_each_other_and_then_says_so() {
    let forecast = |effects| {
        let crowd = (1..9).fold(Sketch::on(&[". . . . . . . . . . ."]), |sketch, column| {
            sketch.blue(&format!("Orc {column}"), (column, 0), "hp: 9, evade: 3")
        });
        let sketch = crowd.red("Ana", (0, 0), r#"actions: ["Ray"]"#);
        let table = sketch.action("Ray", effects, "range: 9, area: Line").start(&[]);
        table.odds(table.strike("Ana", "Ray", "Orc 1"))
    };
    let (plain, pushing) =
        (forecast(r#"Damage("2D6", Physical)"#), forecast(r#"Damage("2D6", Physical), Push(1)"#));
    assert_eq!((plain.is_exact, pushing.is_exact, plain.targets().count()), (true, false, 8));
    for (exact, sampled) in plain.targets().zip(pushing.targets()) {
        assert_same(&[exact.knockout, exact.hit], &[0.55 * 0.85 * 10.0 / 36.0, 0.55 * 0.85]);
        assert!(exact.damage == sampled.damage && (exact.knockout - sampled.knockout).abs() < 0.03);
    }
}

#[test]
fn an_area_counts_what_its_user_loses_with_the_aura_of_a_target() {
    let statuses = r#""Hex": (aura: (Foes, 3, "Hardy")), "Hardy": (resists: {"Physical": "0"})"#;
    for imp in ["", r#"| statuses: [("Hex", 9)]"#] {
        let table = Sketch::on(&[". . ."])
            .statuses(statuses)
            .red("Ana", (0, 0), r#"actions: ["Ray"]"#)
            .blue("Orc", (1, 0), r#"| statuses: [("Hex", 9)]"#)
            .blue("Imp", (2, 0), imp)
            .action("Ray", r#"Cure("Hex")"#, "range: 2, area: Line, user: [Damage(2, Physical)]")
            .start(&[]);
        let strike = table.strike("Ana", "Ray", "Orc");
        assert!(is_confirmed(&table, &[table.command(strike)], Assumptions::default()));
        assert!(table.odds(strike).of(table.id("Ana")).mean_loss > 0.0);
    }
}

#[test]
fn an_area_counts_a_trigger_that_it_gives_one_target_and_sets_off_with_another() {
    let grief =
        r#""Grief": (triggers: [(when: AllyGoesDown, then: [(Foes(3), [Damage(2, Physical)])])])"#;
    let table = Sketch::on(&[". . ."])
        .statuses(grief)
        .red("Ana", (0, 0), r#"actions: ["Ray"]"#)
        .blue("Orc", (1, 0), "")
        .blue("Imp", (2, 0), "hp: 1")
        .action("Ray", r#"Damage(1, Physical), Status("Grief", 2)"#, "range: 2, area: Line")
        .start(&[]);
    let strike = table.strike("Ana", "Ray", "Orc");
    assert!(is_confirmed(&table, &[table.command(strike)], Assumptions::default()));
    assert!(table.odds(strike).of(table.id("Ana")).mean_loss > 0.0);
}
