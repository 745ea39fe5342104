use std::sync::Arc;

use base64::{Engine, prelude::BASE64_STANDARD};
use bevy_egui::egui::accesskit::Role;
use image::RgbImage;

use super::*;
use crate::{app::ui::map_image::Loading, content::MapPicture};

const CELLS: &str = "Name\tHP\tSpeed\tTimeslots\tActions\tLoot\r\nOgre\t40\t4\t3\tSlam\tgold\r\nRat\t3\t6\t1\tNip\t\r\n";

fn picture(folder: &Path, name: &str, width: u32) -> PathBuf {
    let path = crate::files::resolved(folder).join(name);
    RgbImage::from_pixel(width, width * 2 / 3, [90, 120, 70].into()).save(&path).unwrap();
    path
}

fn drop_on(screen: &mut Screen, path: &Path) {
    screen.state_mut().editor.take_dropped(path);
    screen.run_steps(4);
}

/// Other tests push pictures out of the few that are kept, so it is waited for in each frame.
fn settle(screen: &mut Screen, picture: &Path) -> Arc<Loading> {
    let loading = Loading::of(picture);
    for _ in 0..4 {
        Loading::of(picture).wait().unwrap();
        screen.step();
    }
    loading
}

fn laid(screen: &Screen) -> MapPicture {
    editor(screen).review.setup.picture.clone().unwrap()
}

#[test]
fn a_dropped_picture_is_aligned_by_dragging_and_saved_beside_the_scenario() {
    let folder = tempfile::tempdir().unwrap();
    let path = picture(folder.path(), "Crypt [12x8].png", 120);
    let mut screen = screen(folder.path(), Start::Blank);
    drop_on(&mut screen, &path);
    settle(&mut screen, &path);
    screen.expect("Drag the picture to move it");
    assert_eq!((laid(&screen).width, editor(&screen).plan.size()), (18.0, (18, 14)));

    let [from, to] = [4, 6].map(|column| on_hex(&screen, column, 4));
    drag(&mut screen, from, to);
    assert_eq!((laid(&screen).left, laid(&screen).top), (2.0, 0.0));
    screen.press("Undo");
    assert_eq!(laid(&screen).left, 0.0);

    // Its top left corner goes half of the way to the opposite one.
    let viewport = editor(&screen).viewport;
    let corner = crate::app::scene::underlay::ORIGIN;
    let middle = corner + vec2(9.0, 6.0) * crate::app::scene::underlay::HEX_WIDTH;
    drag(&mut screen, viewport.to_screen(corner), viewport.to_screen(middle));
    let MapPicture { left, top, width, .. } = laid(&screen);
    assert_eq!((left, top, width), (9.0, 6.0, 9.0));

    // Five squares of 1.5 m are found to span three hexes, so it grows two and a half times.
    screen.press("Match its grid");
    let [from, to] = [10, 13].map(|column| on_hex(&screen, column, 8));
    drag(&mut screen, from, to);
    let MapPicture { left, top, width, .. } = laid(&screen);
    assert!(width == 22.5 && left.abs() <= 0.5 && top.abs() <= 0.6, "{left} {top} {width}");
    assert!((22..=23).contains(&editor(&screen).plan.size().0));

    screen.press("Done").press("Save");
    retype(&mut screen, "Path of the file", folder.path().join("sent/crypt.ron").to_str().unwrap());
    fs::remove_file(&path).unwrap();
    assert!(laid(&screen).path.is_file() && !screen.says("(unsaved)"));
    let text = fs::read_to_string(folder.path().join("sent/crypt.ron")).unwrap();
    assert!(text.contains("file: \"crypt-[12x8].png\""), "{text}");
}

#[test]
fn with_a_sheet_open_a_small_picture_is_its_token_and_a_large_one_is_asked_about() {
    let folder = tempfile::tempdir().unwrap();
    let mut screen = screen(folder.path(), Start::Blank);
    screen.state_mut().editor.focus_on(Focus::Entry(List::Sheets, "Mire Brute".to_owned()));
    drop_on(&mut screen, &picture(folder.path(), "face.png", 90));
    let document = &editor(&screen).draft.document;
    assert!(document.picture.is_none() && document.sheets.0[0].1.picture.is_some());

    let large = picture(folder.path(), "field.png", 1_200);
    drop_on(&mut screen, &large);
    screen.expect("What is this picture for?");
    screen.get_by_role_and_label(Role::Button, "The map").click_accesskit();
    screen.run_steps(3);
    settle(&mut screen, &large);
    assert_eq!(laid(&screen).path, large);
}

#[test]
fn a_vtt_file_follows_its_scale_and_a_cancelled_one_leaves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let image = BASE64_STANDARD.encode(fs::read(picture(folder.path(), "a.png", 90)).unwrap());
    let file = serde_json::json!({
        "resolution": { "map_size": { "x": 9, "y": 6 } },
        "line_of_sight": [[{ "x": 4, "y": 0 }, { "x": 4, "y": 6 }]],
        "image": image,
    });
    let path = folder.path().join("old_hall.DD2VTT");
    fs::write(&path, file.to_string()).unwrap();
    let mut screen = screen(folder.path(), Start::File("toll-bridge".into()));
    drop_on(&mut screen, &path);
    screen.expect("9 × 6 squares become 13 × 10 hexes").press("Cancel");
    assert_eq!(fs::read_dir(folder.path().join("pictures")).unwrap().count(), 0);

    drop_on(&mut screen, &path);
    screen.get_all_by_role(Role::SpinButton).last().unwrap().focus();
    screen.run_steps(2);
    screen.key_press_modifiers(Modifiers::COMMAND, Key::A);
    screen.event(Event::Text("1".to_owned()));
    screen.run_steps(4);
    screen.expect("9 × 6 squares become 9 × 7 hexes").press("Use this map");
    assert!(editor(&screen).review.problems.is_empty() && laid(&screen).path.is_file());
    assert!(editor(&screen).draft.document.map.iter().all(|row| row.contains('#')));
}

#[test]
fn pasted_cells_join_the_campaign_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let mut screen = screen(folder.path(), Start::Blank);
    screen.event(Event::Text(CELLS.replace("\t3\t6", "\tfew\t6")));
    screen.run_steps(4);
    screen.expect("row 3, column B (HP): \"few\"").press("Add to the campaign").press("Cancel");
    assert!(!folder.path().join("campaign.ron").exists());

    screen.event(Event::Text(CELLS.to_owned()));
    screen.run_steps(4);
    screen.expect("2 sheets: Ogre, Rat").expect("left out: \"Loot\"").press("Add to the campaign");
    let hp = || Draft::open(&folder.path().join("campaign.ron")).unwrap().document.sheets.0[0].1.hp;
    assert_eq!(
        (hp(), editor(&screen).names.of(List::Sheets).contains(&"Rat".to_owned())),
        (40, true)
    );

    let file = folder.path().join("monsters.csv");
    fs::write(&file, CELLS.replace("40", "55")).unwrap();
    drop_on(&mut screen, &file);
    screen.press("Add to the campaign").expect("The campaign has another version").press("Replace");
    assert_eq!(hp(), 55);

    screen.press("Import").press("Export the campaign's sheets as CSV");
    retype(&mut screen, "Path of the file", folder.path().join("out").to_str().unwrap());
    assert!(fs::read_to_string(folder.path().join("out.csv")).unwrap().contains("\"Ogre\",55,4,3"));
}
