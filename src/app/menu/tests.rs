use bevy_egui::egui::{Key, vec2};
use egui_kittest::{Harness, kittest::Queryable};

use super::*;
use crate::{
    app::ui::testing::Clicks,
    content::{Control, CritRule},
    dice::System,
};

fn harness_in(folder: tempfile::TempDir) -> Harness<'static, (Menu, Option<Pick>)> {
    let menu = Menu::new(DataFolder(folder.path().to_owned()));
    let show = move |ui: &mut Ui, (menu, asked): &mut (Menu, Option<Pick>)| {
        if folder.path().exists() && theme::ensure(ui.ctx()) {
            *asked = menu.show(ui, &Settings::default()).or(asked.take());
        }
    };
    Harness::builder().with_size(vec2(1280.0, 720.0)).build_ui_state(show, (menu, None))
}

pub(super) fn harness() -> Harness<'static, (Menu, Option<Pick>)> {
    harness_in(tempfile::tempdir().unwrap())
}

pub(super) fn begun<'a>(harness: &'a Harness<'_, (Menu, Option<Pick>)>) -> &'a Match {
    match &harness.state().1 {
        Some(Pick::Play(opening)) => &opening.record.terms,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_scenario_is_picked_and_any_party_given_to_a_person_or_the_ai() {
    let mut harness = harness();
    for label in ["Ford at Dusk", "Wolves: Person", "Wardens: AI", "Start battle"] {
        harness.press(label);
    }
    let begun = begun(&harness);
    assert_eq!(begun.setup().name, "Ford at Dusk");
    assert_eq!(begun.controls, [Control::Ai, Control::Ai, Control::Player]);
}

#[test]
fn a_wrong_file_is_shown_with_its_line_and_column() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "(\n  nam: \"Oops\")").unwrap();
    let mut harness = harness();
    harness.state_mut().0.open(file.path());
    harness.run();
    assert!(harness.query_all_by_label_contains(":2:3: unknown field \"nam\"").next().is_some());
}

#[test]
fn one_setting_changes_the_dice_and_a_preset_brings_it_back() {
    let mut harness = harness();
    harness.press("Rules");
    harness
        .press("Dice system: Fantasy Crux")
        .expect("★ Dice system")
        .expect("Default: Maximum (published)");
    harness.press("Recipe slots −").expect("★ Recipe slots");
    let name = harness.get_by_label("Save preset").rect().left_center() - vec2(40.0, 0.0);
    harness.type_into(name, "Grim").press("Save preset").expect("--rules").press("Undo my changes");
    assert!(!harness.says("★ Dice system"));
    harness.press("Load preset").press("grim").press("Done").press("Start battle");
    let rules = &begun(&harness).setup().rules;
    assert_eq!(
        (rules.dice, rules.crit, rules.recipe_slots),
        (System::FantasyCrux, CritRule::Maximum, 3)
    );
}

#[test]
fn compare_measures_what_the_rules_panel_has_changed() {
    let mut harness = harness();
    for label in ["Ford at Dusk", "Rules", "Improvising: Off", "Done", "Simulate", "Compare", "Run"]
    {
        harness.press(label);
    }
    harness.expect("points of win rate");
    assert!(!harness.says("+0.0 points"));
}

#[test]
fn a_switch_that_breaks_the_scenario_is_refused_with_the_reason() {
    let mut harness = harness();
    harness.press("Rules");
    (0..3).for_each(|_| _ = harness.press("Recipe slots −"));
    harness.expect("Not changed. \"Tide Mender\" has 2 recipes, but Recipe slots is 1");
}

#[test]
fn continue_offers_what_is_whole_of_a_damaged_autosave() {
    let folder = tempfile::tempdir().unwrap();
    let mut battle = crate::sim::record(
        &scenario::load("toll-bridge".as_ref(), &[]).unwrap(),
        1,
        &mut Default::default(),
    );
    battle.seek(12);
    let text: String = battle.to_text("").split_inclusive('\n').take(10).collect();
    crate::files::write_atomically(&folder.path().join("autosaves/1.fluxhex"), text.as_bytes())
        .unwrap();
    let mut harness = harness_in(folder);
    harness
        .press("Continue")
        .expect("1.fluxhex:11: the file ends too early")
        .press("Open what is whole");
    assert!(
        matches!(&harness.state().1, Some(Pick::Play(part)) if part.record.cursor() == 8 && part.file.is_none())
    );
    harness.press("Saved battles").press("Delete").press("Really delete");
    assert!(!harness.says("Continue"));
}

#[test]
fn a_skirmish_is_made_for_the_heroes_that_are_picked() {
    let mut harness = harness();
    for label in ["Skirmish", "Ember Knight", "Dusk Seer", "Easy", "Make the fight", "Start battle"]
    {
        harness.press(label);
    }
    let setup = begun(&harness).setup();
    let heroes: Vec<_> = setup
        .placements
        .iter()
        .filter(|unit| unit.party.0 == 0)
        .map(|unit| unit.name.as_str())
        .collect();
    assert!(
        heroes.len() == 3 && heroes.contains(&"Dusk Seer") && !heroes.contains(&"Ember Knight")
    );
}

fn won(terms: &Match) -> Record {
    let mut ai = crate::ai::Ai::new(vec![crate::ai::Level::Tactical, crate::ai::Level::Random]);
    let mut record = crate::sim::record(&terms.encounter, terms.seed, &mut ai);
    record.terms = terms.clone();
    record
}

#[test]
fn a_best_result_is_there_at_the_next_start() {
    let mut harness = harness();
    harness.press("Start battle");
    let record = won(begun(&harness));
    harness.state_mut().0.note_result(&record);
    harness.state_mut().0 = Menu::new(harness.state().0.folder.clone());
    harness.press("Toll Bridge").expect("Your best: won in round");
}

#[test]
fn a_result_counts_after_a_reload_but_not_on_a_changed_scenario() {
    let (mut harness, file) = (harness(), tempfile::NamedTempFile::new().unwrap());
    for (hp, counts) in [(1, false), (12, true)] {
        let set = scenario::Override::new("sheets.Mire Whelp.hp", hp.to_string());
        let encounter = scenario::load("toll-bridge".as_ref(), &[set]).unwrap();
        won(&Match::as_written(encounter, 1)).save(file.path(), "").unwrap();
        let menu = &mut harness.state_mut().0;
        menu.note_result(&Record::load(file.path()).unwrap().record);
        assert_eq!(menu.ledger.best(&menu.entries[0].key).is_some(), counts);
    }
}

#[test]
fn a_best_result_follows_its_scenario_and_not_its_title() {
    let folder = tempfile::tempdir().unwrap();
    let (data, path) =
        (DataFolder(folder.path().to_owned()), folder.path().join("scenarios/a.ron"));
    let write = |text: &str| files::write_atomically(&path, text.as_bytes()).unwrap();
    let mine = BUILT_IN[0].text.replace("Storm Ranger", "Dusk Seer");
    write(&mine);
    let best = |menu: &Menu| {
        [0, BUILT_IN.len()].map(|at| menu.ledger.best(&menu.entries[at].key).is_some())
    };
    let mut menu = Menu::new(data.clone());
    menu.note_result(&won(&menu.entries[BUILT_IN.len()].terms));
    assert_eq!(best(&menu), [false, true]);
    write(&mine.replace("Toll Bridge", "Troll Bridge"));
    assert_eq!(best(&Menu::new(data.clone())), [false, true]);
    write(&mine.replace("Dusk Seer", "Night Knife"));
    assert_eq!(best(&Menu::new(data)), [false, false]);
}

#[test]
fn a_result_of_version_one_shows() {
    let folder = tempfile::tempdir().unwrap();
    let sample = include_str!("../../../tests/samples/results-v1.ron");
    std::fs::write(folder.path().join("results.ron"), sample).unwrap();
    let mut harness = harness_in(folder);
    harness.state_mut().0 = Menu::new(harness.state().0.folder.clone());
    harness.press("Toll Bridge").expect("Your best: won in round 4, 1 down");
}

#[test]
fn continue_offers_every_unfinished_battle() {
    let folder = tempfile::tempdir().unwrap();
    for (minute, name) in (0..).zip(["oil-cellar", "high-pasture", "toll-bridge"]) {
        let mut battle = won(&Match::as_written(scenario::load(name.as_ref(), &[]).unwrap(), 1));
        if name != "toll-bridge" {
            battle.seek(5);
        }
        let path = folder.path().join(format!("autosaves/{name}.fluxhex"));
        battle.save(&path, "").unwrap();
        let written = std::time::UNIX_EPOCH + std::time::Duration::from_secs(60 * minute);
        std::fs::File::options().write(true).open(path).unwrap().set_modified(written).unwrap();
    }
    let mut harness = harness_in(folder);
    for (labels, title) in [
        (&["Continue"][..], "High Pasture"),
        (&["Continue another battle (1)", "Continue The Oil Cellar"], "Oil Cellar"),
    ] {
        labels.iter().for_each(|label| _ = harness.press(label));
        let Some(Pick::Play(opened)) = &harness.state().1 else { panic!("{title} didn't open") };
        assert!(opened.record.terms.setup().name.contains(title));
    }
}

#[test]
fn a_saved_scenario_is_listed_even_in_a_folder_or_with_problems() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scenarios/Act 1/Half done.ron");
    scenario::Draft::blank().save(&path).unwrap();
    let mut harness = harness_in(folder);
    harness.press("Half done");
    assert!(matches!(&harness.state().1, Some(Pick::Edit(Start::File(file))) if *file == path));
}

#[test]
fn saving_over_a_preset_asks_and_can_keep_both() {
    let mut harness = harness();
    harness.press("Rules").press("Dice system: Fantasy Crux");
    let name = harness.get_by_label("Save preset").rect().left_center() - vec2(40.0, 0.0);
    harness.type_into(name, "Ch. 1").press("Save preset").press("Dice system: Fractured Lands");
    let folder = Preset::folder_in(&harness.state().0.folder.0);
    let saved = || -> Vec<_> {
        let presets =
            files::list(&folder, "ron").into_iter().map(|path| Preset::load(&path).unwrap());
        presets.map(|preset| format!("{}: {}", preset.name, preset.values["dice"])).collect()
    };
    harness
        .press("Save preset")
        .expect("Dice system: from Fantasy Crux to Fractured Lands")
        .press("Cancel");
    assert_eq!(saved(), ["Ch. 1: FantasyCrux"]);
    harness.press("Save preset").press("Keep both");
    assert_eq!(saved(), ["Ch. 1 2: FracturedLands", "Ch. 1: FantasyCrux"]);
    harness.press("Dice system: Fluxterra").press("Save preset").press("Replace");
    assert_eq!(saved(), ["Ch. 1 2: Fluxterra", "Ch. 1: FantasyCrux"]);
}

#[test]
fn a_window_follows_the_gauntlet_that_another_has_begun() {
    let mut harness = harness();
    let earlier = Menu::new(harness.state().0.folder.clone());
    harness.press("Adventures").press("Gauntlet").press("Set out");
    harness.state_mut().0 = earlier;
    harness.run_steps(2);
    harness.press("Adventures").expect("At Gauntlet, fight 1 of 5");
}

#[test]
fn the_rulebook_is_searched() {
    let mut harness = harness();
    let field = harness.press("Rulebook").get_by_label("Search the whole rulebook").rect().center();
    harness.type_into(field, "tie initiator").expect("the initiator loses a tie");
    assert!(!harness.says("Hit points"));
}

#[test]
fn the_arrows_pick_a_scenario_and_enter_starts_it() {
    let mut harness = harness();
    for key in [Key::ArrowUp, Key::ArrowDown, Key::ArrowDown, Key::ArrowUp, Key::Enter] {
        harness.key_press(key);
        harness.run_steps(3);
    }
    assert_eq!(begun(&harness).setup().name, "The Oil Cellar");
}

#[test]
fn the_cast_counts_those_of_a_kind_and_leaves_out_the_unseen() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let text = r#"(name: "Lurk", map: [". . . ."], parties: [
        (name: "A", control: Player, units: [(sheet: "Ember Knight", name: "Ana", at: (0, 0))]),
        (name: "B", units: [(sheet: "Storm Wolf", at: (1, 0)), (sheet: "Storm Wolf", at: (2, 0)),
            (sheet: "Kiln Tyrant", at: (3, 0), concealed: true)]),
    ])"#;
    std::fs::write(&file, text).unwrap();
    let mut harness = harness();
    harness.state_mut().0.open(file.path());
    harness.press("Scenarios").expect("Ana").expect("Storm Wolf").expect("2 of them");
    assert!(!harness.says("Kiln Tyrant"));
    let wolf = scenario::built_in_figures().iter().find(|it| it.0 == "Storm Wolf").unwrap().1;
    assert_eq!(harness.state().0.entries.last().unwrap().face, Some(Art::Portrait(wolf)));
    harness.press("B: GM").expect("Kiln Tyrant");
}
