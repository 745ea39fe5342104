use std::{fs, path::PathBuf};

use bevy_egui::egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use egui_kittest::{Harness, kittest::Queryable};
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use strum::VariantArray;

use super::*;
use crate::{
    app::ui::testing::Clicks,
    board::hex_at,
    scenario::{
        self,
        edit::{Landscape, List},
        format::{Objective, Unit},
    },
};

mod adventure;
mod events;
mod figures;
mod homebrew;
mod imports;
mod keeping;
mod proposal;
mod quick;

struct Bench {
    editor: Editor,
    notices: Notices,
    exit: Option<Exit>,
}

type Screen = Harness<'static, Bench>;

fn screen(folder: &Path, start: Start) -> Screen {
    let bench = Bench {
        editor: Editor::new(DataFolder(folder.to_owned()), start),
        notices: Notices::default(),
        exit: None,
    };
    let show = |ui: &mut Ui, bench: &mut Bench| {
        if theme::ensure(ui.ctx()) {
            bench.exit = bench.editor.show(ui, &mut bench.notices).or(bench.exit.take());
            bench.notices.show(ui.ctx());
        }
    };
    let mut screen = Harness::builder()
        .with_size(vec2(1280.0, 720.0))
        .with_step_dt(0.02)
        .build_ui_state(show, bench);
    screen.run_steps(4);
    screen
}

fn editor(screen: &Screen) -> &Editor {
    &screen.state().editor
}

fn on_hex(screen: &Screen, column: i32, row: i32) -> Pos2 {
    editor(screen).viewport.hex_on_screen(hex_at(column, row))
}

fn drag(screen: &mut Screen, from: Pos2, to: Pos2) {
    for (pos, pressed) in
        [(from, Some(true)), (from.lerp(to, 0.5), None), (to, None), (to, Some(false))]
    {
        screen.hover_at(pos);
        pressed.into_iter().for_each(|pressed| {
            screen.event(Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed,
                modifiers: Modifiers::NONE,
            })
        });
        screen.step();
    }
    screen.run_steps(3);
}

fn click(screen: &mut Screen, column: i32, row: i32) {
    let at = on_hex(screen, column, row);
    drag(screen, at, at);
}

fn retype(screen: &mut Screen, field: &str, text: &str) {
    screen.get_by_label(field).focus();
    screen.run_steps(2);
    screen.key_press_modifiers(Modifiers::COMMAND, Key::A);
    screen.event(Event::Text(text.to_owned()));
    screen.run_steps(2);
    screen.key_press(Key::Enter);
    screen.run_steps(4);
}

fn open(screen: &mut Screen, focus: Focus) -> &mut Screen {
    screen.state_mut().editor.focus_on(focus);
    screen.run_steps(3);
    screen
}

fn entry(list: List, name: &str) -> Focus {
    Focus::Entry(list, name.to_owned())
}

/// Every edit starts battles, which end after one round here.
fn short_battle() -> Start {
    let mut draft = Draft::open("toll-bridge".as_ref()).unwrap();
    draft.document.rules.round_limit = 1;
    Start::Draft(Box::new(draft))
}

fn toll_bridge(folder: &Path) -> PathBuf {
    let path = folder.join("mine.ron");
    fs::write(&path, format!("// My own words.\n{}", scenario::BUILT_IN[0].text)).unwrap();
    path
}

#[test]
fn a_monster_is_made_placed_and_measured_without_any_ron() {
    let folder = tempfile::tempdir().unwrap();
    let mut screen = screen(folder.path(), Start::Blank);
    screen.expect("has no units");
    let (card, hex) = (
        screen
            .get_by_role_and_label(bevy_egui::egui::accesskit::Role::Button, "Ember Knight")
            .rect()
            .center(),
        on_hex(&screen, 2, 4),
    );
    drag(&mut screen, card, hex);
    screen.press("New monster").press("Minion");
    retype(&mut screen, "Its name", "Ogre");
    let [placed, nearer] = [11, 8].map(|column| on_hex(&screen, column, 5));
    drag(&mut screen, placed, nearer);
    screen.press("Edit sheet").expect("100% to win").press("New action").expect("mean damage");
    retype(&mut screen, "Damage dice", "9D");
    screen.expect("once the problems are mended");
    retype(&mut screen, "Damage dice", "20D6");
    assert!(screen.says("% to win") && !screen.says("100% to win"));
    screen.press("Play");
    let Some(Exit::Play(opening)) = &screen.state().exit else { panic!("it didn't start") };
    let terms = &opening.record.terms;
    let placed: Vec<_> = terms
        .setup()
        .placements
        .iter()
        .map(|unit| (unit.name.as_str(), unit.party.0, unit.at))
        .collect();
    assert_eq!(placed, [("Ember Knight", 0, hex_at(2, 4)), ("Ogre", 1, hex_at(8, 5))]);
}

#[test]
fn the_click_that_ends_a_renaming_reaches_its_field() {
    let folder = tempfile::tempdir().unwrap();
    let mut screen = screen(folder.path(), Start::Blank);
    screen.press("New monster").press("Add to the map").press("New action");
    screen.get_by_label("Name of the action").focus();
    screen.run_steps(2);
    screen.event(Event::Text("Lash".to_owned()));
    screen.run_steps(2);
    let field = screen.get_by_label("Damage dice").rect().center();
    drag(&mut screen, field, field);
    assert!(editor(&screen).draft.document.actions.get("Lash").is_some());
    assert!(screen.get_by_label("Damage dice").is_focused());
}

#[test]
fn a_stroke_is_one_undo_and_goes_round_a_unit() {
    let folder = tempfile::tempdir().unwrap();
    let mut screen = screen(folder.path(), Start::File("toll-bridge".into()));
    let before = editor(&screen).draft.document.clone();
    screen.press("Map").press("wall");
    let (from, to) = (on_hex(&screen, 1, 4), on_hex(&screen, 5, 4));
    drag(&mut screen, from, to);
    assert!(editor(&screen).draft.document.map[4].starts_with(". # # . # # b"));
    screen.press("Undo");
    assert_eq!(editor(&screen).draft.document, before);
    screen.press("Redo").press("Units");
    let (kara, wall, free) = (on_hex(&screen, 3, 4), on_hex(&screen, 4, 4), on_hex(&screen, 3, 3));
    drag(&mut screen, kara, wall);
    drag(&mut screen, kara, free);
    assert_eq!(editor(&screen).draft.document.parties[0].units[0].at, (3, 3));
}

#[test]
fn a_click_on_a_problem_opens_its_form() {
    let folder = tempfile::tempdir().unwrap();
    let path = toll_bridge(folder.path());
    fs::write(&path, fs::read_to_string(&path).unwrap().replace("Storm Ranger", "Strom Ranger"))
        .unwrap();
    let mut screen = screen(folder.path(), Start::File(path));
    screen
        .press("Problem: There is no sheet \"Strom Ranger\"; did you mean \"Storm Ranger\"?")
        .press("Strom Ranger");
    screen.event(Event::Text("storm r".to_owned()));
    screen.run_steps(4);
    screen.press("Storm Ranger").expect("No problems.");
}

#[test]
fn a_click_on_a_warning_opens_its_form_and_an_objective_is_to_defeat_a_foe() {
    let folder = tempfile::tempdir().unwrap();
    let mut draft = Draft::open("toll-bridge".as_ref()).unwrap();
    let names: Vec<_> =
        draft.review().setup.placements.iter().map(|unit| unit.name.clone()).collect();
    let (hero, foe) = (&names[draft.document.parties[0].units.len() - 1], &names[names.len() - 1]);
    draft.document.parties[1].objectives.push(Objective::Defeat(foe.clone()));
    let mut screen = screen(folder.path(), Start::Draft(Box::new(draft)));
    screen.get_by_label_contains("Warning: This objective is to defeat").click();
    screen.run_steps(4);
    screen.press("Remove objective").press("+ objective").expect("No problems.");
    assert_eq!(
        editor(&screen).draft.document.parties[1].objectives,
        [Objective::Defeat(hero.clone())]
    );
    let offered =
        |screen: &Screen| [&names[0], foe].map(|name| screen.query_all_by_label(name).count());
    let before = offered(&screen);
    screen.press(hero);
    assert_eq!(offered(&screen), [before[0] + 1, before[1]]);
}

#[test]
fn a_name_with_a_dot_in_it_is_saved_and_opened_as_a_scenario() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = screen(folder.path(), Start::File("toll-bridge".into()));
    retype(first.press("Save"), "Path of the file", "Ch. 1 ambush");
    assert!(folder.path().join("scenarios/Ch. 1 ambush.ron").is_file());
    let mut second = screen(folder.path(), Start::Blank);
    retype(second.press("Open"), "Path of the file", "Ch. 1 ambush");
    assert_eq!(editor(&second).draft.document.name, "Toll Bridge");
}

#[test]
fn every_entry_opens_in_its_form_and_is_left_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let mut screen = screen(
        folder.path(),
        Start::File(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/scenario-v1.ron").into()),
    );
    let (draft, names) = (&editor(&screen).draft, &editor(&screen).names);
    let entries = List::ALL
        .into_iter()
        .flat_map(|list| names.of(list).iter().map(move |name| Focus::Entry(list, name.clone())));
    let places = [Focus::Zones, Focus::Hex((2, 0))].into_iter().chain((0..4).map(Focus::Party));
    for focus in entries
        .chain(places)
        .chain(draft.units().map(|unit| Focus::Unit(unit.0)))
        .collect::<Vec<_>>()
    {
        screen.state_mut().editor.focus_on(focus.clone());
        screen.step();
        assert!(
            editor(&screen).trail == [focus.clone()] && !editor(&screen).history.can_go(true),
            "{focus:?}"
        );
    }
}

#[test]
fn saving_changes_only_what_changed_and_closing_asks_first() {
    let folder = tempfile::tempdir().unwrap();
    let path = toll_bridge(folder.path());
    let mut screen = screen(folder.path(), Start::File(path.clone()));
    retype(&mut screen, "Name of the encounter", "Troll Bridge");
    let text = fs::read_to_string(&path).unwrap() + "// Added while the editor is open.\n";
    fs::write(&path, &text).unwrap();
    assert!(!screen.state_mut().editor.ask_to_quit());
    screen.run_steps(4);
    screen.press("Save it").expect("Saved as");
    assert!(matches!(screen.state().exit, Some(Exit::Quit)));
    assert_eq!(fs::read_to_string(&path).unwrap(), text.replace("Toll Bridge", "Troll Bridge"));
    assert!(!path.with_added_extension("bak").exists());
}

#[test]
fn a_file_that_changes_is_reloaded_and_a_clash_loses_neither_side() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.ron");
    fs::write(&path, scenario::BUILT_IN[0].text).unwrap();
    let mut screen = screen(folder.path(), Start::File(path.clone()));
    let rewrite = |screen: &mut Screen, name: &str| {
        fs::write(&path, scenario::BUILT_IN[0].text.replace("\"Toll Bridge\"", name)).unwrap();
        screen.run_steps(5);
    };
    rewrite(&mut screen, "\"Theirs\"");
    assert_eq!(editor(&screen).draft.document.name, "Theirs");
    rewrite(&mut screen, "Broken(");
    screen.expect("can't be read");
    retype(&mut screen, "Name of the encounter", "Mine");
    rewrite(&mut screen, "\"Theirs again\"");
    screen.press("Keep mine").press("Save");
    let name = |path: &Path| Draft::open(path).unwrap().document.name;
    assert_eq!([name(&path), name(&path.with_extension("ron.bak"))], ["Mine", "Theirs again"]);
}

#[test]
fn a_draft_outlives_a_crash_and_knows_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let (path, data) = (toll_bridge(folder.path()), DataFolder(folder.path().to_owned()));
    let mut first = screen(folder.path(), Start::File(path.clone()));
    retype(&mut first, "Name of the encounter", "Unsaved");
    assert_eq!(orphans(&data), [] as [PathBuf; 0]);
    drop(first);
    let mut second = screen(folder.path(), Start::File(orphans(&data).remove(0)));
    second.expect("Unsaved (unsaved)").press("Save");
    drop(second);
    assert_eq!(
        (Draft::open(&path).unwrap().document.name.as_str(), orphans(&data).len()),
        ("Unsaved", 0)
    );
    assert!(fs::read_to_string(&path).unwrap().starts_with("// My own words.\n("));
    assert!(path.with_added_extension("bak").is_file());
}

#[test]
fn a_sheet_saved_to_the_campaign_comes_into_another_encounter_with_its_action() {
    let folder = tempfile::tempdir().unwrap();
    screen(folder.path(), Start::Blank)
        .press("New monster")
        .press("Minion")
        .press("Add to the map")
        .press("New action")
        .press("Back")
        .press("Save to campaign");
    let mut next = screen(folder.path(), Start::File("toll-bridge".into()));
    next.press("Minion");
    click(&mut next, 4, 1);
    assert_eq!(editor(&next).draft.document.names("actions"), ["Minion attack", "Scratch"]);
    next.expect("No problems.");
}

fn edit_at_random(draft: &mut Draft, rng: &mut ChaCha8Rng) {
    const TEXTS: [&str; 5] =
        ["Zoë \"the\" 🐺", "a\\b: (c), [d] // e", "line\none\ttab", "0", "false"];
    let (plan, at) = (draft.plan(), (rng.random_range(-1..16), rng.random_range(-1..12)));
    let unit = draft.units().map(|unit| unit.0).collect::<Vec<_>>().choose(rng).copied();
    let (list, text, brush) = (
        *List::ALL.choose(rng).unwrap(),
        *TEXTS.choose(rng).unwrap(),
        plan.palette.choose(rng).unwrap(),
    );
    let sheet = draft.all_names(List::Sheets).choose(rng).unwrap().clone();
    match (rng.random_range(0..14), unit) {
        (0, _) => draft.paint([at], brush),
        (1, _) => draft.paint(plan.region(at), brush),
        (2, _) => _ = draft.resize(rng.random_range(4..18), rng.random_range(4..14)),
        (3, _) => draft.generate_map(*Landscape::VARIANTS.choose(rng).unwrap(), rng.random()),
        (4, _) => _ = draft.new_entry(list, &Draft::empty()),
        (5, _) => _ = draft.rename_entry(list, 0, text),
        (6, _) => text.clone_into(&mut draft.document.briefing),
        (7, _) => draft.own_sheet(&sheet).into_iter().for_each(|sheet| {
            sheet.speed = rng.random_range(0..3);
            sheet.potential = rng.random_range(0..3);
        }),
        (8, Some(unit)) => draft.move_unit(unit, at),
        (9, Some(unit)) => _ = draft.copy_unit(unit, at),
        (10, Some(unit)) => _ = draft.remove_unit(unit),
        (11, Some(unit)) => draft.rename_unit(unit, text),
        _ => _ = draft.add_unit(rng.random_range(0..2), Unit { sheet, at, ..Unit::default() }),
    }
}

#[test]
fn random_edits_save_and_load_as_they_are_and_undo_step_by_step() {
    for seed in 0..12 {
        let (mut rng, mut draft) = (ChaCha8Rng::seed_from_u64(seed), Draft::blank());
        let (mut history, mut steps) = (History::new(draft.clone()), vec![draft.document.clone()]);
        for _ in 0..60 {
            edit_at_random(&mut draft, &mut rng);
            steps.extend(history.follow(&draft, None).then(|| draft.document.clone()));
            let loaded =
                Draft::parse("saved", &draft.text_for("saved.ron".as_ref()), None).unwrap();
            assert_eq!(loaded.document, draft.document);
            let (plan, mut taken) = (draft.plan(), std::collections::HashSet::new());
            assert!(
                draft.units().all(|(_, unit)| plan.is_open(unit.at) && taken.insert(unit.at)),
                "seed {seed}"
            );
        }
        steps.iter().rev().skip(1).for_each(|step| assert_eq!(&history.go(true).document, step));
        steps.iter().skip(1).for_each(|step| assert_eq!(&history.go(false).document, step));
    }
}
