use super::{ARMED, Check, OPEN, against, stage};

pub const CHECKS: &[Check] = &[
    ("Exploding barrels", |recipe| {
        let sketch = stage(". . K K . .").red("Ana", (0, 0), ARMED);
        let mut table = recipe.start(sketch.blue("Orc", (4, 0), "").blue("Far", (5, 0), ""));
        table.act_at("Ana", "Hit", (2, 0), &[10]);
        assert_eq!([(2, 0), (3, 0)].map(|at| table.terrain(at)), ["rubble"; 2]);
        assert_eq!(["Ana", "Orc", "Far"].map(|name| table.hp(name)), [20, 12, 20]);
    }),
    ("High ground", |recipe| {
        let sketch = stage("L . L").red("Ana", (0, 0), ARMED);
        let mut table = recipe.start(sketch.blue("Low", (1, 0), "").blue("Level", (2, 0), ""));
        table.act("Ana", "Hit", "Low", &[8]);
        table.act("Ana", "Hit", "Level", &[9]);
        assert_eq!((table.hp("Low"), table.hp("Level")), (15, 20));
    }),
    ("Darkness", |recipe| {
        let sketch = stage(OPEN).red("Ana", (0, 0), ARMED).blue("Orc", (3, 0), "");
        let mut table = recipe.start(sketch);
        assert!(table.refusal("Ana", "Hit", "Orc").is_some());
        table.walk("Ana", &[(1, 0)], &[]);
        assert_eq!(table.refusal("Ana", "Hit", "Orc"), None);
    }),
    ("A falling bridge", |recipe| {
        let mut table = recipe.start(against("").blue("Imp", (3, 0), ""));
        assert!(table.battle.setup().happenings[0].foretold);
        table.next_round(&[]);
        assert_eq!((table.terrain((2, 0)), table.hp("Imp")), ("ground", 20));
        table.next_round(&[]);
        assert_eq!([(2, 0), (3, 0)].map(|at| table.terrain(at)), ["chasm"; 2]);
        assert_eq!(["Orc", "Imp"].map(|name| table.unit(name).is_on_board()), [true, false]);
    }),
    ("A call for help", |recipe| {
        let sketch = stage(OPEN).red("Ana", (0, 0), ARMED).blue("Captain", (1, 0), "| hp: 15");
        let mut table = recipe.start(sketch.blue("Guard", (7, 0), r#"| group: "Guards""#));
        for units in [2, 3] {
            table.act("Ana", "Hit", "Captain", &[10]);
            table.next_round(&[]);
            let present = table.battle.units().iter().filter(|unit| unit.is_on_board());
            assert_eq!(present.count(), units);
        }
    }),
    ("A lair that fights", |recipe| {
        let mut table = recipe.start(against(""));
        for hp in [20, 17, 17, 14] {
            assert_eq!((table.hp("Ana"), table.hp("Orc")), (20, hp));
            table.next_round(&[]);
        }
    }),
    ("A trap", |recipe| {
        let sketch = stage(OPEN).party("Wardens", "initiator: true").blue("Orc", (7, 0), "");
        let mut table = recipe.start(sketch.unit("Wardens", "Ana", (0, 0), ""));
        table.walk("Ana", &[(1, 0), (2, 0)], &[]);
        assert_eq!((table.hp("Ana"), table.at("Ana")), (14, (1, 0)));
        (0..2).for_each(|_| table.next_round(&[]));
        table.walk("Ana", &[(2, 0)], &[]);
        table.walk("Ana", &[(1, 0)], &[]);
        assert_eq!(table.hp("Ana"), 14);
    }),
    ("Losing heart", |recipe| {
        let sketch = stage(OPEN).red("Ana", (0, 0), ARMED).blue("Captain", (1, 0), "hp: 5");
        let mut table = recipe.start(sketch.blue("Cook", (7, 0), ""));
        table.act("Ana", "Hit", "Captain", &[10]);
        assert_eq!((table.hp("Cook"), table.winner().as_deref()), (20, Some("Red")));
    }),
];
