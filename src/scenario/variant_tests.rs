//! Variants of a loaded encounter: `with`, the overrides that do nothing, and their warnings.

use super::{Encounter, KeyPath, Override, load, parse};

const FIGHT: &str = r#"(
    name: "Limp",
    map: [". . . . ."],
    parties: [
        (name: "Heroes", units: [(name: "Ada", sheet: "Ember Knight", at: (0, 0))]),
        (name: "Foes", units: [(name: "Limper", sheet: "Mire Brute", at: (4, 0), hp: 20)]),
    ],
    sheets: {"Spare": (turn: Timeslots(1), hp: 5, speed: 1, evade: 3, actions: ["Nip"])},
)"#;

fn sets(typed: &[&str]) -> Vec<Override> {
    typed.iter().map(|set| set.parse().unwrap()).collect()
}

fn fight(typed: &[&str]) -> Encounter {
    parse("f.ron", FIGHT, &sets(typed)).unwrap()
}

#[test]
fn a_variant_is_what_loading_with_the_same_overrides_gives() {
    let changes = [
        "rules.crit=Double",
        "sheets.*.hp=9",
        "sheets.Road Bandit.speed=1",
        "parties.Foes.units.0.sheet=Road Bandit",
        r#"actions.Slam.hit_table=[(1, [Summon("Bog Spitter")])]"#,
        "sheets.Mire Brute.immune=[\"Trip\", \"Slowed\"]",
        "sheets.Mire Brut.hp=1",
        "parties.Foes.units.0.sheet=Rod Bandit",
        "actions.*.range=0",
    ];
    for (first, second) in changes[..6].iter().flat_map(|first| changes.map(|next| (*first, next)))
    {
        let at_once = parse("f.ron", FIGHT, &sets(&[first, second]));
        let in_steps = fight(&[]).with(&sets(&[first])).unwrap().with(&sets(&[second]));
        assert_eq!(in_steps, at_once, "{first}, {second}");
        if let (Ok(in_steps), Ok(at_once)) = (in_steps, at_once) {
            assert_eq!(in_steps.to_standalone(), at_once.to_standalone());
            assert_eq!(in_steps.draft().document, at_once.draft().document);
            assert_eq!(in_steps.with_every_sheet(None), at_once.with_every_sheet(None));
        }
    }
}

#[test]
fn a_variant_neither_reads_nor_copies_a_library() {
    let folder = tempfile::tempdir().unwrap();
    let sheet = |number| format!(r#""Orc {number}": (turn: Timeslots(1), hp: 9, speed: 1),"#);
    let sheets: String = (0..300).map(sheet).collect();
    std::fs::write(folder.path().join("orcs.ron"), format!("(sheets: {{{sheets}}})")).unwrap();
    let file = folder.path().join("f.ron");
    std::fs::write(&file, FIGHT.replacen("name:", r#"include: ["orcs.ron"], name:"#, 1)).unwrap();
    let encounter = load(&file, &[]).unwrap();
    folder.close().unwrap();
    let changes = sets(&["sheets.*.hp=7", "parties.Foes.units.0.sheet=Orc 200"]);
    let variant = encounter.with(&changes).unwrap();
    let orc = &variant.setup.content[variant.setup.placements[1].sheet];
    assert_eq!((orc.name.as_str(), orc.hp), ("Orc 200", 7));
    assert!(variant.source.document.sheets.0.len() < 10);
}

#[test]
fn an_override_without_which_the_battle_is_the_same_is_idle() {
    let cases: [(&[&str], &[&str]); 7] = [
        (&["rules.cover=3", "sheets.Mire Brute.speed=9"], &[]),
        (&["rules.cover=2", "rules.crit=Double"], &["rules.cover=2"]),
        (&["sheets.Road Bandit.hp=3"], &["sheets.Road Bandit.hp=3"]),
        (&["sheets.Spare.hp=3"], &["sheets.Spare.hp=3"]),
        (&["rules.cover=3", "rules.cover=4"], &["rules.cover=3"]),
        (&["rules.cover=3", "RULES.cover=3"], &["RULES.cover=3"]),
        (&["sheets.Spare.hp=3", "parties.Foes.units.0.sheet=Spare"], &[]),
    ];
    for (typed, idle) in cases {
        assert_eq!(fight(typed).idle_overrides(), sets(idle));
        assert_eq!(fight(&[]).with(&sets(typed)).unwrap().idle_overrides(), sets(idle));
    }
}

#[test]
fn a_wounded_unit_follows_a_lowered_maximum() {
    let hp = |typed: &[&str]| fight(&[]).with(&sets(typed)).unwrap().setup.placements[1].hp;
    assert_eq!(hp(&["sheets.Mire Brute.hp=10"]), 10);
    assert_eq!(hp(&["sheets.Mire Brute.hp=50"]), 20);
    assert_eq!(hp(&["sheets.*.hp=10", "sheets.*.hp=50"]), 20);
    assert_eq!(hp(&["parties.Foes.units.0.sheet=Spare"]), 5);
    let too_many = sets(&["sheets.*.hp=10", "parties.Foes.units.0.hp=11"]);
    assert_eq!(
        fight(&[]).with(&too_many).unwrap_err().causes(),
        r#"the hp of "Limper" is 11, out of range: the limits are 1 and 10"#
    );
}

#[test]
fn a_variants_warnings_have_their_place_and_their_bare_sentence() {
    let warnings = fight(&[]).with(&sets(&["rules.cover=1"])).unwrap().warnings();
    let sentence = r#"the sheet "Spare" is not used in this battle"#;
    assert!(warnings.to_string().contains(&format!("f.ron:8:23: warning: {sentence}")));
    let bare: Vec<_> = warnings.iter().map(|found| (&found.path, found.cause.as_str())).collect();
    assert_eq!(bare, [(&KeyPath::root("sheets").index(0), sentence)]);
}
