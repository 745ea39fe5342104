//! Changes that must reach one sheet alone, and saves that must replace nothing unasked.

use std::time::{Duration, SystemTime};

use super::*;
use crate::scenario::format::Effect;

const PACK: &str = r#"(
    map: [". . . ."],
    parties: [
        (name: "Heroes", control: Player, units: [(sheet: "Ana", at: (0, 0))]),
        (name: "Foes", units: [(sheet: "Ogre", at: (2, 0)), (sheet: "Troll", at: (3, 0))]),
    ],
    sheets: {
        "Ana": (turn: Focus(6), hp: 24, speed: 4, actions: ["Shield Bash"]),
        "Ogre": (turn: Timeslots(2), hp: 20, speed: 4, actions: ["Maul it"], equipped: ["Tide Mail"]),
        "Troll": (turn: Timeslots(2), hp: 20, speed: 4, actions: ["Maul it"], equipped: ["Tide Mail"]),
    },
    actions: {"Maul it": (timeslots: 1, hit_table: [(8, [Damage("3", Physical)])])},
)"#;

fn opened(folder: &Path, text: &str, focus: Focus) -> Screen {
    let draft = Draft::parse("pack", text, None).unwrap();
    let mut screen = screen(folder, Start::Draft(Box::new(draft)));
    screen.state_mut().editor.focus_on(focus);
    screen.run_steps(3);
    screen
}

fn sheet(name: &str) -> Focus {
    Focus::Entry(List::Sheets, name.to_owned())
}

/// The damage of each sheet's first action.
fn damage<const N: usize>(draft: &Draft, sheets: [&str; N]) -> [String; N] {
    sheets.map(|sheet| {
        let action = &draft.look_up(|layer| &layer.sheets, sheet).unwrap().actions[0];
        match &draft.look_up(|layer| &layer.actions, action).unwrap().hit_table[0].1[0] {
            Effect::Damage(dice, _) => dice.0.clone(),
            other => panic!("{other:?}"),
        }
    })
}

#[test]
fn an_edit_made_on_a_sheet_changes_that_sheet_alone_unless_it_is_for_all() {
    let folder = tempfile::tempdir().unwrap();
    let mut screen = opened(folder.path(), PACK, sheet("Ogre"));
    screen.press("Maul it").get_by_label("Damage dice").focus();
    screen.run_steps(2);
    // The first key makes the copy, and the field has to keep the keyboard.
    for key in ["D", "6"] {
        screen.event(Event::Text(key.to_owned()));
        screen.run_steps(3);
    }
    assert_eq!(damage(&editor(&screen).draft, ["Ogre", "Troll"]), ["3D6", "3"]);
    screen.press("Back").press("Tide Mail").press("Defense +");
    assert_eq!(editor(&screen).draft.document.names("gear"), ["Tide Mail (Ogre)"]);

    let mut screen = opened(folder.path(), PACK, sheet("Ogre"));
    retype(screen.press("Maul it"), "Name of the action", "Smash it");
    assert_eq!(editor(&screen).draft.document.sheets.get("Troll").unwrap().actions, ["Maul it"]);

    let mut screen = opened(folder.path(), PACK, sheet("Ogre"));
    screen.press("Maul it").press("Change it for all, not only Ogre");
    retype(&mut screen, "Damage dice", "9");
    assert_eq!(damage(&editor(&screen).draft, ["Ogre", "Troll"]), ["9", "9"]);
}

#[test]
fn saving_to_the_campaign_asks_about_a_namesake_and_can_keep_both() {
    let folder = tempfile::tempdir().unwrap();
    let campaign = || Draft::open(&folder.path().join("campaign.ron")).unwrap();
    opened(folder.path(), PACK, sheet("Ogre")).press("Save to campaign");
    let before = campaign().document;
    let mut screen = opened(folder.path(), &PACK.replace("\"3\"", "\"7\""), sheet("Troll"));
    screen.press("Save to campaign").expect("Damage(\"7\"").expect("Used by Ogre").press("Cancel");
    assert_eq!(campaign().document, before);
    screen.press("Save to campaign").press("Keep both").expect("is kept as \"Maul it 2\"");
    assert_eq!(damage(&campaign(), ["Ogre", "Troll"]), ["3", "7"]);
    screen.press("HP +").press("Save to campaign").expect("HP: from 20 to 21").press("Replace");
    assert_eq!(campaign().document.sheets.get("Troll").unwrap().hp, 21);
}

#[test]
fn a_saved_party_brings_the_newest_sheets() {
    let folder = tempfile::tempdir().unwrap();
    let with_hp = |hp: i64| PACK.replace("hp: 24", &format!("hp: {hp}"));
    let brought = |text: &str, answer: Option<&str>| {
        let mut screen = opened(folder.path(), text, Focus::Zones);
        screen.press("Saved party").press("heroes, fresh");
        answer.into_iter().for_each(|label| _ = screen.press(label));
        editor(&screen).review.setup.placements[0].hp
    };
    let make_older = |file: &str| {
        let file = fs::File::options().write(true).open(folder.path().join(file)).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(60)).unwrap();
    };
    opened(folder.path(), PACK, Focus::Party(0)).press("Save the party");
    make_older("parties/heroes.ron");
    opened(folder.path(), &with_hp(30), sheet("Ana")).press("Save to campaign");
    assert_eq!(brought(&PACK.replace("Ana", "Bo"), None), 30);
    assert_eq!(brought(PACK, Some("Replace")), 30);

    let mut screen = opened(folder.path(), &with_hp(40), Focus::Party(0));
    screen.press("Save the party").expect("Ana, HP: from 24 to 40").press("Replace");
    make_older("parties/heroes.ron");
    assert_eq!(brought(PACK, Some("Keep both")), 40);
}

#[test]
fn a_file_of_library_1_is_moved_to_the_newest() {
    let folder = tempfile::tempdir().unwrap();
    let mut screen = screen(folder.path(), Start::File("toll-bridge".into()));
    let sheets = |screen: &Screen| editor(screen).draft.built_in().sheets.0.len();
    let before = sheets(&screen);
    screen.press("Libraries and attributes").press("Move to library 3");
    assert!(editor(&screen).draft.document.library == 3 && sheets(&screen) > before);
}

#[test]
fn the_campaign_page_compares_takes_over_and_removes() {
    let folder = tempfile::tempdir().unwrap();
    let campaign = || Draft::open(&folder.path().join("campaign.ron")).unwrap().document;
    let mut screen = opened(folder.path(), PACK, sheet("Ogre"));
    screen.press("Campaign").expect("It is empty.").press("Done").expect("From this file.");
    screen.press("Save to campaign").expect("From this file, as the campaign has it.");
    screen.press("HP +").expect("It overrides the campaign's.").press("Campaign");
    screen.expect("2 entries").expect("Enemy · 20 HP. Maul it").expect("Adjacent · 8: 3 Physical");
    screen.expect("has another version").press("Take this one: Ogre").press("Replace");
    assert_eq!(editor(&screen).draft.document.sheets.get("Ogre").unwrap().hp, 20);

    screen.press("Campaign").press("Remove: Maul it").press("Remove for good: Maul it");
    screen.expect("needed by Ogre").press("Remove: Ogre");
    assert_eq!(campaign().names("sheets"), ["Ogre"]);
    screen.press("Remove for good: Ogre").expect("1 entry");
    assert!(campaign().sheets.0.is_empty() && campaign().actions.0.len() == 1);
}

#[test]
fn a_form_says_where_its_entry_comes_from() {
    let folder = tempfile::tempdir().unwrap();
    let mut screen = opened(folder.path(), PACK, sheet("Mire Brute"));
    screen.expect("From the built-in library.").press("HP +");
    screen.expect("From this file. It overrides the built-in library's.");
    screen.press("Entries").expect("this file, overrides");
}
