//! Whose damage it is, and what counts as a hit.

use super::batch;
use crate::{
    ai::{Ai, Watcher},
    sim::{Score, record, scorer::Scorer},
    testing::{Sketch, Table, varied_encounters},
};

/// Each unit's damage dealt and taken.
fn figures(table: &Table) -> Vec<[u64; 2]> {
    let mut scorer = Scorer::new(table.battle.setup());
    table.events.iter().for_each(|&event| scorer.event(event));
    let units = scorer.finish(&table.battle).units;
    units.iter().map(|unit| [unit.counts.dealt, unit.counts.taken]).collect()
}

/// Ana, who can do `effects`, against an Orc on the second hex.
fn against_an_orc(map: &str, effects: &str, fields: &str) -> Table {
    Sketch::on(&[map])
        .red("Ana", (0, 0), r#"actions: ["Do"]"#)
        .blue("Orc", (1, 0), "")
        .action("Do", effects, fields)
        .start(&[])
}

#[test]
fn a_status_counts_for_whoever_gave_it() {
    let mut table = against_an_orc(". .", r#"Status("Burning", 2)"#, "");
    table.act("Ana", "Do", "Orc", &[15]);
    table.next_round(&[]);
    table.next_round(&[]);
    assert_eq!(figures(&table), [[4, 0], [0, 4]]);
}

#[test]
fn terrain_counts_for_whoever_pushed_until_the_victim_could_have_left() {
    let mut table = against_an_orc(". . ^", "Push(1)", "");
    table.act("Ana", "Do", "Orc", &[15, 3]);
    table.next_turn(&[2]);
    table.next_round(&[6]);
    assert_eq!(figures(&table), [[5, 0], [0, 11]]);
}

#[test]
fn a_fall_counts_as_all_the_hp_that_was_left() {
    let mut table = against_an_orc(". . _", "Damage(3, Physical), Push(1)", "");
    table.act("Ana", "Do", "Orc", &[15]);
    assert_eq!(figures(&table), [[20, 0], [0, 20]]);
}

#[test]
fn a_fire_counts_for_whoever_lit_it_wherever_it_spreads() {
    let mut table = Sketch::on(&[". o o T ."])
        .red("Ana", (4, 0), r#"actions: ["Light"]"#)
        .blue("Orc", (1, 0), "")
        .action("Light", "Expose(Ivris)", "targets: Hex")
        .start(&[]);
    table.act_at("Ana", "Light", (3, 0), &[15]);
    table.next_round(&[]);
    assert_eq!(table.terrain((1, 0)), "flames");
    table.next_turn(&[4]);
    assert_eq!(figures(&table), [[6, 0], [0, 6]]);
}

#[test]
fn a_trigger_counts_for_whoever_gave_its_status_or_else_for_its_bearer() {
    let mut table = Sketch::on(&[". ."])
        .red("Ana", (0, 0), r#"actions: ["Hex"]"#)
        .blue("Orc", (1, 0), r#"traits: ["Thorns"]"#)
        .action("Hex", r#"Status("Cursed", 1)"#, "")
        .with(
            r#"statuses: {
            "Thorns": (triggers: [(when: IsHit, then: [(Target, [Damage(2, Physical)])])]),
            "Cursed": (triggers: [(when: TurnStarts, then: [(Actor, [Damage(5, Physical)])])])}"#,
        )
        .start(&[]);
    table.act("Ana", "Hex", "Orc", &[15]);
    table.next_turn(&[]);
    assert_eq!(figures(&table), [[5, 2], [2, 5]]);
}

#[test]
fn harm_to_ones_own_side_and_beyond_the_last_hp_is_not_dealt() {
    let mut table = against_an_orc(". .", "Damage(50, Physical)", "area: Burst(1)");
    table.act("Ana", "Do", "Orc", &[15]);
    assert_eq!(figures(&table), [[20, 20], [0, 20]]);
}

#[test]
fn a_hit_is_for_one_target_and_is_not_evaded() {
    for (dice, area) in [("Fluxterra", ""), ("Fluxterra", "area: Burst(1)"), ("FantasyCrux", "")] {
        let dummy = "hp: 9999, speed: 0, evade: 10";
        let sketch = Sketch::on(&[". . . . ."])
            .rules(&format!("dice: {dice}, improvise: false, fumble: Plain, round_limit: 2"))
            .red("Ana", (0, 0), r#"turn: Focus(1), speed: 0, actions: ["Shoot"]"#)
            .blue("Orc", (3, 0), dummy)
            .blue("Imp", (4, 0), dummy)
            .action("Shoot", "Damage(5, Physical)", &format!("range: 3, {area}"));
        let table = sketch.table();
        let strike = table.strike("Ana", "Shoot", "Orc");
        let exact = table.odds(strike).of(table.id("Orc")).hit;
        let measured = batch(1_000).simulate(&sketch.setup()).actions[0].hit_rate;
        assert!((measured - exact).abs() < 0.03, "{dice} {area}: {measured} against {exact}");
    }
}

#[test]
fn a_record_has_the_score_that_its_battle_had_in_a_batch() {
    for encounter in varied_encounters() {
        let report = batch(1).simulate(&encounter.setup);
        let score =
            Score::of_record(&record(&encounter, report.notable[0].seed, &mut Ai::default()));
        for (row, unit) in report.units.iter().zip(&score.units[..encounter.setup.placements.len()])
        {
            assert_eq!(
                [row.dealt, row.taken],
                [unit.counts.dealt, unit.counts.taken].map(|hp| hp as f64)
            );
        }
        let by_actions: u64 = score.means.iter().map(|row| row.2.damage).sum();
        assert_eq!(by_actions, score.units.iter().map(|unit| unit.counts.dealt).sum::<u64>());
    }
}

#[test]
fn each_trait_reaction_prop_and_event_has_a_row_with_what_it_did() {
    let sketch = Sketch::on(&[". . X . ."])
        .rules("round_limit: 2, improvise: false")
        .red("Ana", (0, 0), r#"turn: Timeslots(1), speed: 0, hp: 50, actions: ["Sweep"]"#)
        .blue("Orc", (1, 0), r#"speed: 0, hp: 50, traits: ["Mend", "Spite"]"#)
        .blue("Imp", (4, 0), "speed: 0, hp: 7")
        .action("Sweep", "Damage(5, Physical)", "range: 2, area: Line, automatic: true")
        .action("Nip", "Damage(3, Physical)", "automatic: true")
        .statuses(
            r#""Mend": (triggers: [(when: TurnStarts, then: [(Actor, [Heal(2), Shield(1)])])]),
            "Spite": (triggers: [(when: IsHit, react: "Nip")])"#,
        )
        .with(r#"props: {"keg": (symbol: "X", hp: 1, then: [(Burst(1), [Damage(4, Physical)])])}"#)
        .with(r#"events: [(name: "Collapse", when: Round(2), then: [At([(4, 0)], [Terrain("chasm")])])]"#);
    let rows = batch(1).simulate(&sketch.setup()).set_off;
    let figures = rows
        .iter()
        .map(|it| (&*it.name, [it.times, it.damage, it.healing, it.shielding, it.downs]));
    let expected = [
        ("Mend", [2.0, 0.0, 4.0, 2.0, 0.0]),
        ("Spite", [2.0, 6.0, 0.0, 0.0, 0.0]),
        ("keg", [1.0, 4.0, 0.0, 0.0, 0.0]),
        ("Collapse", [1.0, 7.0, 0.0, 0.0, 1.0]),
    ];
    assert_eq!(figures.collect::<Vec<_>>(), expected);
}
