use crate::{
    content::{Setup, Sheet, Turn},
    scenario::{Encounter, LoadError, Override, load, parse},
};

fn bridge_with(sets: &[&str]) -> Result<Encounter, LoadError> {
    let overrides: Vec<Override> = sets.iter().map(|set| set.parse().unwrap()).collect();
    let from_the_file = load("toll-bridge".as_ref(), &overrides);
    let as_a_variant = load("toll-bridge".as_ref(), &[]).unwrap().with(&overrides);
    assert_eq!(from_the_file, as_a_variant, "{sets:?}");
    from_the_file
}

fn sheet<'a>(setup: &'a Setup, name: &str) -> &'a Sheet {
    setup.content.sheets.iter().find(|sheet| sheet.name == name).unwrap()
}

#[test]
fn a_relative_change_is_the_same_as_setting_its_result() {
    for (relative, plain) in [
        ("sheets.Mire Brute.hp*=1.5", "sheets.Mire Brute.hp=60"),
        ("sheets.Ember Knight.hp *= 1/4", "sheets.Ember Knight.hp=8"),
        ("enemies.Mire Brute.hp-=3", "sheets.Mire Brute.hp=37"),
        ("heroes.Ember Knight.speed+=-1", "sheets.Ember Knight.speed=3"),
        ("heroes.Ember Knight.focus+=2", "sheets.Ember Knight.turn=Focus(8)"),
        ("sheets.Mire Brute.turn+=1", "sheets.Mire Brute.timeslots=4"),
        ("rules.storage_share*=0.5", "rules.storage_share=1/4"),
        ("rules.flux_table.Ivris.Voltik*=1.5", "rules.flux_table.Ivris.Voltik=3/2"),
        ("rules.timeslot_bonus+=1", "rules.timeslot_bonus=1"),
        ("actions.Claw.hit_table.0.1.0.0+=2", "actions.Claw.hit_table.0.1.0.0=1D6+3"),
        ("parties.*.units.Kara.hp*=0.5", "parties.*.units.Kara.hp=15"),
    ] {
        let [one, other] = [relative, plain].map(|set| bridge_with(&[set]).unwrap());
        assert!(one == other && one != bridge_with(&[]).unwrap(), "{relative}");
    }
}

#[test]
fn every_switch_that_is_a_number_can_be_changed_by_what_it_was() {
    use crate::scenario::{SWITCHES, Values};
    for switch in SWITCHES.iter().filter(|it| !matches!(it.values, Values::Keywords(_))) {
        let same = bridge_with(&[&format!("rules.{}*=1", switch.key)]);
        assert_eq!(same, bridge_with(&[]), "{}", switch.key);
    }
}

#[test]
fn heroes_and_enemies_select_sheets_by_kind_and_changes_add_up() {
    let before = bridge_with(&[]).unwrap().setup;
    let sets = ["Heroes.*.speed+=1", "heroes.*.speed+=1", "enemies.*.hp*=2"];
    let after = bridge_with(&sets).unwrap().setup;
    for old in &before.content.sheets {
        let new = sheet(&after, &old.name);
        let expected = match old.turn {
            Turn::Focus(_) => (old.speed + 2, old.hp),
            Turn::Timeslots(_) => (old.speed, 2 * old.hp),
        };
        assert_eq!((new.speed, new.hp), expected, "{}", old.name);
    }
}

#[test]
fn a_star_at_the_end_of_a_key_still_matches_all() {
    let [all, doubled] = ["rules.flux_table.Ivris.*=2", "rules.flux_table.Ivris.**=2"]
        .map(|set| set.parse::<Override>().unwrap());
    assert_eq!((all.operator, doubled.key.as_str()), (None, "rules.flux_table.Ivris.*"));
    assert_eq!(doubled.to_string(), "rules.flux_table.Ivris.**=2");
}

#[test]
fn a_relative_change_that_has_no_meaning_says_why() {
    for (set, cause) in [
        ("rules.crit+=1", "is not a number"),
        ("name+=1", "is not a number"),
        ("sheets.Mire Brute.hp+=many", "+= takes a number"),
        ("actions.Claw.hit_table.0.1.0.0*=2", "can be added to, but not multiplied"),
        ("actions.Claw.uses+=1", "no value to go by"),
        ("heroes.Mire Brute.hp+=1", "there is no \"Mire Brute\""),
        ("enemies.*.hp*=0", "out of range"),
        ("enemies.*.hp*=4000000000", "out of range"),
    ] {
        let message = bridge_with(&[set]).unwrap_err().to_string();
        assert!(message.contains(cause) && message.contains(set), "{message}");
    }
}

const DEN: &str = r#"(map: [". # . .", " . # . .", ". # ^ .", " . . . ."], parties: [
    (name: "Heroes", objectives: [Defeat("Storm Wolf")], units: [(sheet: "Ember Knight", at: (0, 0))]),
    (name: "Foes", units: [(sheet: "Storm Wolf", at: (2, 0), hp: 9), (name: "Pup", sheet: "Mire Whelp", at: (3, 0))]),
])"#;

fn den_with(set: &str) -> Result<Encounter, LoadError> {
    parse("den", DEN, &[set.parse().unwrap()])
}

#[test]
fn a_count_makes_copies_on_the_nearest_free_hexes_on_the_same_side_of_a_wall() {
    let encounter = den_with("parties.Foes.units.Storm Wolf.count=4").unwrap();
    let wolves = encounter.setup.placements.iter().filter(|it| it.name.starts_with("Storm Wolf"));
    let wolves: Vec<_> = wolves
        .map(|it| (it.name.as_str(), crate::scenario::edit::position(it.at), it.hp))
        .collect();
    let expected = [
        ("Storm Wolf", (2, 0), 9),
        ("Storm Wolf 2", (2, 1), 9),
        ("Storm Wolf 3", (3, 1), 9),
        ("Storm Wolf 4", (3, 2), 9),
    ];
    assert_eq!(wolves, expected);
    let written = DEN.replace("hp: 9", "hp: 9, count: 4");
    assert_eq!(parse("den", &written, &[]).unwrap(), encounter);
    assert_eq!(den_with("parties.Foes.units.Storm Wolf.count+=3").unwrap(), encounter);

    let in_the_editor = crate::scenario::Draft::parse("den", &written, None).unwrap();
    assert_eq!((in_the_editor.units().count(), in_the_editor.encounter().unwrap()), (6, encounter));
}

#[test]
fn a_count_of_nought_removes_a_unit_and_one_without_room_is_refused() {
    assert_eq!(den_with("parties.Foes.units.Pup.count=0").unwrap().setup.placements.len(), 2);
    for (count, cause) in [(40, "no room for 40"), (-1, "out of range"), (5_000, "out of range")] {
        let error = den_with(&format!("parties.Foes.units.Pup.count={count}")).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
