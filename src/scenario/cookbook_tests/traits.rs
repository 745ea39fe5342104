use super::{ARMED, Check, OPEN, against, stage};

pub const CHECKS: &[Check] = &[
    ("Regeneration", |recipe| {
        let mut table = recipe.start(against(r#"traits: ["Regenerating"]"#));
        table.act("Ana", "Burn", "Orc", &[10]);
        table.next_round(&[]);
        assert_eq!(table.hp("Orc"), 15);
        table.act("Ana", "Hit", "Orc", &[10]);
        table.next_turn(&[4]);
        assert_eq!(table.hp("Orc"), 14);
    }),
    ("Rising again", |recipe| {
        let mut table = recipe.start(against(r#"traits: ["Undying"] | hp: 2"#));
        table.act("Ana", "Hit", "Orc", &[10]);
        assert_eq!((table.hp("Orc"), table.statuses("Orc")), (5, vec!["Undying", "Dazed"]));
        table.act("Ana", "Hit", "Orc", &[10]);
        assert_eq!(table.winner().as_deref(), Some("Red"));
    }),
    ("Splitting", |recipe| {
        let mut table = recipe.start(against(r#"hp: 5, traits: ["Splitting"]"#));
        table.act("Ana", "Hit", "Orc", &[10]);
        let hp: Vec<_> = table.battle.units().iter().map(|unit| unit.hp).collect();
        assert_eq!((hp, table.winner()), (vec![20, 0, 5, 5], None));
    }),
    ("Resistance and weakness", |recipe| {
        let mut table = recipe.start(against(r#"traits: ["Wooden"]"#));
        table.act("Ana", "Hit", "Orc", &[10]);
        assert_eq!(table.hp("Orc"), 18);
        table.act("Ana", "Burn", "Orc", &[10]);
        assert_eq!(table.hp("Orc"), 8);
    }),
    ("A shield that comes back", |recipe| {
        let mut table = recipe.start(against(r#"traits: ["Shielded"]"#));
        table.next_round(&[]);
        table.next_round(&[]);
        table.act("Ana", "Hit", "Orc", &[10]);
        assert_eq!((table.hp("Orc"), table.unit("Orc").shield), (19, 0));
        table.next_turn(&[]);
        assert_eq!(table.unit("Orc").shield, 4);
    }),
    ("Thorns", |recipe| {
        let thorny = r#"traits: ["Thorns"]"#;
        let mut table = recipe.start(against(thorny).blue("Far", (2, 0), thorny));
        table.act("Ana", "Hit", "Far", &[10]);
        assert_eq!(table.hp("Ana"), 20);
        table.act("Ana", "Hit", "Orc", &[10]);
        assert_eq!(table.hp("Ana"), 18);
    }),
    ("Riposte", |recipe| {
        let mut table = recipe.start(against(r#"traits: ["Riposte"]"#));
        table.act("Ana", "Hit", "Orc", &[5]);
        table.react(true, &[10, 4]);
        table.act("Ana", "Hit", "Orc", &[5]);
        assert_eq!((table.hp("Ana"), table.battle.reaction_offer().is_some()), (16, false));
    }),
    ("Holding the line", |recipe| {
        let sketch = stage(OPEN).red("Ana", (1, 0), "");
        let mut table = recipe.start(sketch.blue("Orc", (0, 0), r#"traits: ["Sentinel"]"#));
        table.walk("Ana", &[(2, 0), (3, 0)], &[]);
        table.react(true, &[10]);
        assert_eq!(table.at("Ana"), (1, 0));
    }),
    ("Death burst", |recipe| {
        let sketch = against(r#"hp: 5, traits: ["Volatile"]"#);
        let mut table = recipe.start(sketch.blue("Near", (2, 0), "").blue("Far", (3, 0), ""));
        let blow = table.command(table.strike("Ana", "Hit", "Orc"));
        let mut hit_roll = Some(10);
        table.run_with(&blow, |_| hit_roll.take().unwrap_or(3));
        assert_eq!(["Ana", "Near", "Far"].map(|name| table.hp(name)), [14, 14, 20]);
    }),
    ("Frenzy", |recipe| {
        let mut table = recipe.start(against(r#"traits: ["Blood Frenzy"] | hp: 10"#));
        table.next_turn(&[]);
        assert_eq!(table.unit("Orc").timeslots(), 3);
        table.next_turn(&[]);
        table.act("Ana", "Hit", "Orc", &[10]);
        for _ in 0..2 {
            table.next_turn(&[]);
            assert_eq!(table.unit("Orc").timeslots(), 4);
            table.next_turn(&[]);
        }
    }),
    ("Vengeance", |recipe| {
        let sketch = against(r#"traits: ["Avenger"]"#).blue("Imp", (2, 0), "hp: 5");
        let mut table = recipe.start(sketch);
        table.act("Ana", "Hit", "Imp", &[10]);
        for hp in [15, 10, 10] {
            table.next_turn(&[]);
            table.act("Orc", "Hit", "Ana", &[7]);
            assert_eq!(table.hp("Ana"), hp);
            table.next_turn(&[]);
        }
    }),
    ("A banner", |recipe| {
        let sketch = against(r#"hp: 5, traits: ["Banner"]"#);
        let mut table = recipe.start(sketch.blue("Near", (3, 0), "").blue("Far", (4, 0), ""));
        let statuses = ["Ana", "Near", "Far"].map(|name| table.statuses(name));
        assert_eq!(statuses, [vec![], vec!["Inspired"], vec![]]);
        table.act("Ana", "Hit", "Orc", &[10]);
        assert!(table.statuses("Near").is_empty());
    }),
    ("A stench", |recipe| {
        let mut table = recipe.start(against(r#"traits: ["Stench"]"#).red("Bo", (3, 0), ARMED));
        table.act("Ana", "Hit", "Orc", &[11]);
        assert_eq!(table.hp("Orc"), 20);
        table.act("Ana", "Hit", "Orc", &[12]);
        table.act("Bo", "Hit", "Orc", &[10]);
        assert_eq!(table.hp("Orc"), 10);
    }),
    ("Flight", |recipe| {
        let sketch = stage(". _ _ _ . .").red("Bat", (0, 0), r#"traits: ["Flying"]"#);
        let mut table = recipe.start(sketch.blue("Orc", (5, 0), ""));
        table.walk("Bat", &[(1, 0), (2, 0), (3, 0), (4, 0)], &[]);
        assert_eq!((table.at("Bat"), table.hp("Bat")), ((4, 0), 20));
    }),
    ("Pack tactics", |recipe| {
        let wolf = format!(r#"{ARMED}, traits: ["Pack Tactics"]"#);
        let pack = stage(OPEN).red("Wolf", (0, 0), &wolf).red("Cub", (3, 0), "");
        let mut table = recipe.start(pack.blue("Orc", (1, 0), ""));
        table.act("Wolf", "Hit", "Orc", &[10]);
        assert_eq!(table.hp("Orc"), 15);
        table.walk("Cub", &[(2, 0)], &[]);
        table.act("Wolf", "Hit", "Orc", &[10]);
        assert_eq!(table.hp("Orc"), 7);
    }),
    ("Magic gear", |recipe| {
        let mut table = recipe.start(against(r#"equipped: ["Moss Ring"] | hp: 10"#));
        table.next_turn(&[]);
        assert_eq!(table.hp("Orc"), 10);
        table.end_turn();
        assert_eq!(table.hp("Orc"), 12);
    }),
];
