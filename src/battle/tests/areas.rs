use crate::{battle::Refusal, testing::Sketch};

const OPEN: [&str; 5] =
    [". . . . . . .", " . . . . . . .", ". . . . . . .", " . . . . . . .", ". . . . . . ."];

fn caster(map: &[&str], at: (i32, i32), effects: &str, action: &str) -> Sketch {
    Sketch::on(map).red("Ana", at, r#"actions: ["Cast"]"#).action("Cast", effects, action)
}

#[test]
fn a_burst_has_one_roll_without_cover_and_each_unit_evades_and_suffers_alone() {
    let action = "range: 5, area: Burst(1)";
    let mut table = caster(&[". . . T . ."], (0, 0), r#"Damage("1D6", Physical)"#, action)
        .red("Bo", (2, 0), "")
        .blue("Orc", (3, 0), "")
        .blue("Imp", (4, 0), "evade: 5")
        .blue("Far", (5, 0), "")
        .start(&[]);
    table.act("Ana", "Cast", "Orc", &[10, 2, 6, 5]);
    assert_eq!(["Bo", "Orc", "Imp", "Far"].map(|name| table.hp(name)), [18, 14, 20, 20]);
}

#[test]
fn an_area_reaches_only_what_its_origin_sees() {
    let mut table = caster(
        &[". . . # ."],
        (0, 0),
        "Damage(5, Physical)",
        "range: 5, targets: Hex, area: Burst(2)",
    )
    .blue("Orc", (4, 0), "")
    .start(&[]);
    table.act_at("Ana", "Cast", (2, 0), &[10]);
    assert_eq!((table.hp("Ana"), table.hp("Orc")), (15, 20));
}

#[test]
fn lines_and_cones_start_at_the_user_and_spare_them() {
    let hurt = |area: &str| {
        let mut table =
            caster(&OPEN, (1, 2), "Damage(5, Physical)", &format!("range: 2, area: {area}"))
                .blue("Ahead", (3, 2), "")
                .blue("Edge", (2, 1), "")
                .blue("Beside", (1, 1), "")
                .blue("Beyond", (4, 2), "")
                .start(&[]);
        table.act("Ana", "Cast", "Ahead", &[10]);
        ["Ana", "Ahead", "Edge", "Beside", "Beyond"]
            .into_iter()
            .filter(|name| table.hp(name) < 20)
            .collect::<Vec<_>>()
    };
    assert_eq!(hurt("Line"), ["Ahead"]);
    assert_eq!(hurt("Cone"), ["Ahead", "Edge"]);
}

#[test]
fn a_friendly_area_touches_allies_only() {
    let mut table = caster(&[". . ."], (1, 0), "Heal(5)", "targets: Own, area: Burst(1)")
        .red("Bo", (0, 0), "evade: 15 | hp: 1")
        .blue("Orc", (2, 0), "| hp: 1")
        .start(&[]);
    assert_eq!(table.refusal("Ana", "Cast", "Bo"), Some(Refusal::WrongTarget));
    table.act("Ana", "Cast", "Ana", &[10]);
    assert_eq!((table.hp("Bo"), table.hp("Orc")), (6, 1));
}

#[test]
fn pushes_from_several_rows_add_up_and_terrain_acts_on_each_hex() {
    let rows = "hit_table: [(5, [Push(1)]), (10, [Push(2)])]";
    let mut table = caster(&[". . ^ ^ . ."], (0, 0), "", rows).blue("Orc", (1, 0), "").start(&[]);
    table.act("Ana", "Cast", "Orc", &[10, 1, 2]);
    assert_eq!((table.at("Orc"), table.hp("Orc")), ((4, 0), 17));
}

#[test]
fn a_push_goes_clockwise_on_a_tie_and_a_pull_the_other_way() {
    for (effect, end) in [("Push(1)", (2, 3)), ("Push(2)", (2, 4)), ("Pull(1)", (3, 1))] {
        let mut table =
            caster(&OPEN, (3, 0), effect, "range: 3").blue("Orc", (3, 2), "").start(&[]);
        table.act("Ana", "Cast", "Orc", &[10]);
        assert_eq!(table.at("Orc"), end, "{effect}");
    }
}

#[test]
fn walls_low_walls_the_edge_and_conscious_units_stop_a_push() {
    for (row, imp) in [(". . . # .", (4, 0)), (". . . = .", (4, 0)), (". . . . .", (3, 0))] {
        let mut table = caster(&[row], (0, 0), "Push(5)", "")
            .blue("Orc", (1, 0), "")
            .blue("Imp", imp, "")
            .start(&[]);
        table.act("Ana", "Cast", "Orc", &[10]);
        assert_eq!(table.at("Orc"), (2, 0), "{row}");
    }
    let mut table = caster(&[". . ."], (0, 0), "Push(5)", "").blue("Orc", (1, 0), "").start(&[]);
    table.act("Ana", "Cast", "Orc", &[10]);
    assert_eq!(table.at("Orc"), (2, 0));
}

#[test]
fn in_an_area_the_farthest_is_pushed_first_and_the_nearest_pulled_first() {
    for (effect, ends) in [("Push(1)", [3, 4]), ("Pull(1)", [1, 2])] {
        let sketch = caster(&[". . . . ."], (0, 0), effect, "range: 4, area: Line");
        let mut table = sketch.blue("Near", (2, 0), "").blue("Far", (3, 0), "").start(&[]);
        table.act("Ana", "Cast", "Near", &[10]);
        assert_eq!([table.at("Near").0, table.at("Far").0], ends);
    }
}

#[test]
fn a_burst_pushes_from_its_centre() {
    let sketch = caster(&[". . . . . . ."], (0, 0), "Push(1)", "range: 6, area: Burst(1)");
    let mut table = sketch.blue("Near", (3, 0), "").blue("Centre", (4, 0), "").start(&[]);
    table.act("Ana", "Cast", "Centre", &[10]);
    assert_eq!([table.at("Near").0, table.at("Centre").0], [2, 5]);
}

#[test]
fn a_push_that_ends_on_a_body_shifts_it() {
    let sketch = caster(&[". . . ."], (0, 0), "Damage(5, Physical), Push(1)", "range: 3");
    let mut table = sketch.blue("Orc", (2, 0), "").blue("Imp", (3, 0), "hp: 1").start(&[]);
    table.act("Ana", "Cast", "Imp", &[10]);
    table.act("Ana", "Cast", "Orc", &[10]);
    assert_eq!([table.at("Orc").0, table.at("Imp").0], [3, 2]);
}

#[test]
fn no_wall_forms_under_a_unit() {
    let sketch = caster(&[". . . ."], (0, 0), r#"Terrain("wall")"#, "range: 3, area: Line");
    let mut table = sketch.blue("Orc", (2, 0), "").start(&[]);
    table.act("Ana", "Cast", "Orc", &[10]);
    assert_eq!([1, 2, 3].map(|column| table.terrain((column, 0))), ["wall", "ground", "wall"]);
}
