use super::{ARMED, Check, OPEN, against, stage};
use crate::{
    battle::{Command, Strike},
    content::Flux,
    testing::Sketch,
};

/// Ana, who has `action`, and an Orc in that column.
fn using(action: &str, column: i32, orc: &str) -> Sketch {
    stage(OPEN).red("Ana", (0, 0), &format!("actions: [{action:?}] | hp: 10")).blue(
        "Orc",
        (column, 0),
        orc,
    )
}

pub const CHECKS: &[Check] = &[
    ("Venom that builds", |recipe| {
        let mut table = recipe.start(using("Bite", 1, ""));
        for hp in [17, 12] {
            (0..3).for_each(|_| table.act("Ana", "Bite", "Orc", &[10]));
            table.next_round(&[]);
            assert_eq!(table.hp("Orc"), hp);
        }
    }),
    ("Life drain", |recipe| {
        let mut table = recipe.start(using("Leech", 1, ""));
        table.act("Ana", "Leech", "Orc", &[10, 6]);
        assert_eq!((table.hp("Ana"), table.hp("Orc")), (13, 14));
    }),
    ("A finishing blow", |recipe| {
        let mut table = recipe.start(using("Finish", 1, "| hp: 12"));
        table.act("Ana", "Finish", "Orc", &[10]);
        assert_eq!(table.hp("Orc"), 9);
        table.act("Ana", "Finish", "Orc", &[10, 2, 3]);
        assert_eq!(table.hp("Orc"), 1);
    }),
    ("A save for half", |recipe| {
        for (face, hp) in [(11, 12), (12, 16)] {
            let sketch = using("Stamp", 2, "").red("Bo", (1, 0), "").blue("Far", (3, 0), "");
            let mut table = recipe.start(sketch);
            table.act("Ana", "Stamp", "Ana", &[face]);
            assert_eq!(["Bo", "Orc", "Far"].map(|name| table.hp(name)), [20, hp, 20]);
        }
    }),
    ("A charge", |recipe| {
        let mut table = recipe.start(using("Gore", 5, ""));
        table.act("Ana", "Gore", "Orc", &[10, 4]);
        assert_eq!((table.at("Ana"), table.at("Orc"), table.hp("Orc")), ((4, 0), (6, 0), 16));
    }),
    ("A teleport", |recipe| {
        let sketch = stage(". _ _ . . .").red("Ana", (0, 0), r#"actions: ["Blink"]"#);
        let mut table = recipe.start(sketch.blue("Orc", (3, 0), ""));
        table.act_at("Ana", "Blink", (5, 0), &[]);
        assert_eq!(table.at("Ana"), (5, 0));
    }),
    ("Chain lightning", |recipe| {
        let sketch = using("Arc", 2, "").blue("Imp", (4, 0), "").blue("Rat", (6, 0), "");
        let mut table = recipe.start(sketch.blue("Far", (7, 0), ""));
        table.act("Ana", "Arc", "Orc", &[10]);
        assert_eq!(["Orc", "Imp", "Rat", "Far"].map(|name| table.hp(name)), [16, 16, 16, 20]);
    }),
    ("Overcharging", |recipe| {
        let sketch = stage(OPEN).red("Ana", (0, 0), r#"turn: Focus(4), actions: ["Bolt"]"#);
        let mut table = recipe.start_with_focus(sketch.blue("Orc", (1, 0), ""), &[1; 4]);
        let Strike { user: unit, action, aim, .. } = table.strike("Ana", "Bolt", "Orc");
        let paying = |count| {
            let dice = std::iter::repeat_n(Flux::Ivris, count).collect();
            Command::Act { unit, action, aim, dice }
        };
        assert!(table.battle.check(&paying(4)).is_err());
        table.run(paying(3), &[10]);
        assert_eq!(table.hp("Orc"), 11);
    }),
    ("A grapple", |recipe| {
        let mut table = recipe.start(using("Seize", 1, ARMED).red("Bo", (7, 0), ""));
        table.act("Ana", "Seize", "Orc", &[10]);
        table.next_turn(&[]);
        let step = table.move_along("Orc", &[(2, 0)]);
        assert!(table.battle.check(&step).is_err());
        (0..2).for_each(|_| table.act("Orc", "Hit", "Ana", &[10]));
        table.run(step, &[]);
    }),
    ("Disarming", |recipe| {
        let mut table = recipe.start(using("Disarm", 1, r#"actions: ["Sabre"]"#));
        table.act("Ana", "Disarm", "Orc", &[10]);
        table.next_turn(&[]);
        for usable in [[false, true], [true, false]] {
            assert_eq!(
                ["Sabre", "Claw"].map(|it| table.refusal("Orc", it, "Ana").is_none()),
                usable
            );
            table.next_round(&[]);
        }
    }),
    ("Numbing", |recipe| {
        let mut table = recipe.start(using("Numb", 1, ""));
        table.act("Ana", "Numb", "Orc", &[10]);
        table.next_turn(&[]);
        assert_eq!(table.unit("Orc").timeslots(), 1);
        table.next_round(&[]);
        assert_eq!(table.unit("Orc").timeslots(), 3);
    }),
    ("A boss's second form", |recipe| {
        // The recipe's own sheet hides the sketch's.
        let sketch = against("").blue("Wyrm", (4, 0), "| hp: 25").red("Bo", (5, 0), ARMED);
        let mut table = recipe.start(sketch);
        table.act("Bo", "Hit", "Wyrm", &[10]);
        assert_eq!((table.at("Bo"), table.statuses("Wyrm")), ((5, 0), vec![]));
        table.act("Bo", "Hit", "Wyrm", &[10]);
        assert_eq!((table.at("Bo"), table.statuses("Wyrm")), ((7, 0), vec!["Winged"]));
    }),
];
