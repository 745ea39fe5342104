//! The real window under real clicks. These need an X display of at least 2560 × 1440, `xdotool`
//! and ImageMagick's `import`, so they run only when asked for: see `.ci/run`.

mod pictures;

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Child, Command},
    sync::{Mutex, MutexGuard, PoisonError},
    thread::sleep,
    time::{Duration, Instant},
};

use serde_json::Value;

/// There is one pointer, so one window at a time.
static DISPLAY: Mutex<()> = Mutex::new(());
/// Only bounds a failure; the tests wait for states, not for times.
const PATIENCE: Duration = Duration::from_secs(180);

struct Window {
    process: Child,
    folder: tempfile::TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Drop for Window {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.screenshot("failure");
        }
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

fn xdotool(args: &str) {
    assert!(Command::new("xdotool").args(args.split(' ')).status().unwrap().success());
}

fn widget<'a>(state: &'a Value, label: &str) -> Option<&'a Value> {
    let all = state["widgets"].as_array()?.iter();
    let named = all.filter(|widget| widget["label"] == label && widget["enabled"] == true);
    named.min_by_key(|widget| widget["role"] != "Button")
}

fn says(state: &Value, words: &str) -> bool {
    state["widgets"].to_string().contains(words)
}

fn units(state: &Value) -> impl Iterator<Item = &Value> {
    state["battle"]["units"].as_array().into_iter().flatten()
}

fn marked_foe(state: &Value) -> Option<Value> {
    units(state).find(|unit| unit["is_target"] == true).cloned()
}

impl Window {
    fn open(args: &[&str], scale: &str) -> Self {
        Self::open_with(args, scale, |_| {})
    }

    /// `prepare` fills the data folder first.
    fn open_with(args: &[&str], scale: &str, prepare: impl FnOnce(&Path)) -> Self {
        let turn = DISPLAY.lock().unwrap_or_else(PoisonError::into_inner);
        let folder = tempfile::tempdir().unwrap();
        prepare(folder.path());
        Self { process: Self::start(folder.path(), args, scale), folder, _turn: turn }
    }

    fn start(folder: &Path, args: &[&str], scale: &str) -> Child {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fluxhex"));
        command.env("FLUXHEX_PROBE", folder.join("probe.json")).env("FLUXHEX_DATA", folder);
        // With neither a desktop portal nor zenity, files are asked for by a typed path.
        command.env("DBUS_SESSION_BUS_ADDRESS", "disabled:").env("PATH", "");
        // No sound server is there.
        command.env("PULSE_SERVER", format!("unix:{}", folder.join("silence").display()));
        command.args(args).env("WINIT_X11_SCALE_FACTOR", scale).current_dir(folder).spawn().unwrap()
    }

    fn kill_and_start_again(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
        fs::remove_file(self.folder.path().join("probe.json")).unwrap();
        self.process = Self::start(self.folder.path(), &[], "1");
    }

    fn until(&mut self, what: &str, is_so: impl Fn(&Value) -> bool) -> Value {
        let start = Instant::now();
        loop {
            let state = fs::read(self.folder.path().join("probe.json"))
                .ok()
                .and_then(|json| serde_json::from_slice(&json).ok());
            if let Some(state) = state.filter(&is_so) {
                return state;
            }
            assert!(self.process.try_wait().unwrap().is_none(), "the window closed before {what}");
            assert!(start.elapsed() < PATIENCE, "timed out before {what}");
            sleep(Duration::from_millis(20));
        }
    }

    /// Sends input, and returns the state once a few frames have taken it in.
    fn send(&mut self, input: &str) -> Value {
        let before = self.until("the first frame", |_| true)["frame"].as_u64().unwrap();
        xdotool(input);
        self.until(input, |state| state["frame"].as_u64() >= Some(before + 4))
    }

    fn point(&mut self, pixel: &Value) -> Value {
        // Two moves, so that there is motion even if the pointer is there already.
        let [x, y] = [0, 1].map(|axis| pixel[axis].as_f64().unwrap() as i32);
        self.send(&format!("mousemove {} {y} mousemove {x} {y}", x + 1))
    }

    fn click(&mut self, pixel: &Value) -> Value {
        self.point(pixel);
        self.send("click 1")
    }

    fn press(&mut self, label: &str) -> Value {
        self.until(label, |state| widget(state, label).is_some());
        // A dialog takes a frame or two to find its place.
        self.point(&serde_json::json!([2, 2]));
        let state = self.until(label, |state| widget(state, label).is_some());
        self.click(&widget(&state, label).unwrap()["pixel"])
    }

    /// With no window manager, nothing else gives the window the keyboard.
    fn type_line(&mut self, text: &str) {
        xdotool("search --name ^Fluxhex$ windowfocus --sync");
        self.point(&serde_json::json!([2, 2]));
        self.send(&format!("type {text}"));
        self.send("key Return");
    }

    fn orders(&mut self) -> Value {
        self.until("a turn or the result", |state| {
            state["battle"]["takes_orders"] == true || widget(state, "Rematch").is_some()
        })
    }

    fn falls_asleep(&mut self, screen: &str) {
        let mut frame = || {
            sleep(Duration::from_secs(6));
            self.until("a frame", |_| true)["frame"].clone()
        };
        assert!((0..15).any(|_| frame() == frame()), "it never stopped drawing {screen}");
    }

    fn screenshot(&self, name: &str) {
        let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"));
        _ = Command::new("import").args(["-window", "root"]).arg(path).status();
    }

    /// Attacks with each hero for as long as a foe is marked.
    fn play_turn(&mut self, heroes: &[&str]) {
        for hero in heroes {
            let mut state = self.orders();
            let can_attack = |state: &Value| {
                units(state).any(|unit| unit["name"] == *hero && unit["can_attack"] == true)
            };
            if can_attack(&state) {
                state = self.press(hero);
            }
            while can_attack(&state)
                && let Some(foe) = marked_foe(&state)
            {
                let before = state["battle"]["revision"].clone();
                self.click(&foe["pixel"]);
                self.until("the attack", |state| state["battle"]["revision"] != before);
                state = self.orders();
            }
        }
        if widget(&self.orders(), "Rematch").is_none()
            && widget(&self.press("End turn"), "Confirm end of turn").is_some()
        {
            self.press("Confirm end of turn");
        }
    }
}

#[test]
#[ignore = "needs a display"]
fn a_battle_is_played_from_the_menu_to_its_end_with_the_mouse() {
    let mut window = Window::open(&[], "1");
    window.press("Toll Bridge");
    window.screenshot("menu");
    window.press("Start battle");
    window.orders();
    window.press("Pace: Normal");
    window.press("Instant");
    while widget(&window.orders(), "Rematch").is_none() {
        window.play_turn(&["Kara", "Tobin", "Ysolde"]);
    }
    let end = window.point(&serde_json::json!([2, 2]));
    window.screenshot("result");
    assert!(widget(&end, "Victory").or(widget(&end, "Defeat")).is_some());
    assert!(
        end["battle"]["log"]
            .as_array()
            .unwrap()
            .iter()
            .any(|line| line.as_str().unwrap().starts_with("Kara uses"))
    );

    window.press("Rematch");
    let again = window.until("the rematch", |state| state["battle"]["takes_orders"] == true);
    assert!(units(&again).all(|unit| unit["hp"] != 0));
}

#[test]
#[ignore = "needs a display"]
fn a_click_on_a_drawn_hex_reaches_that_hex_at_every_scale_factor() {
    for scale in ["1", "1.25", "2"] {
        let mut window = Window::open(&["play", "toll-bridge", "--seed", "1"], scale);
        let start = window.orders();
        for hex in ["(0, 0)", "(12, 7)", "(6, 4)"] {
            assert_eq!(
                window.point(&start["battle"]["hexes"][hex])["battle"]["hovered"],
                hex,
                "at scale {scale}"
            );
        }
        window.click(&start["battle"]["hexes"]["(5, 3)"]);
        let has_arrived = |unit: &Value| {
            unit["name"] == "Kara" && unit["pixel"] == start["battle"]["hexes"]["(5, 3)"]
        };
        window.until("the move", |state| units(state).any(has_arrived));
    }
}

#[test]
#[ignore = "needs a display"]
fn a_click_or_a_scroll_over_a_panel_does_not_reach_the_board() {
    let mut window = Window::open(&["play", "toll-bridge", "--seed", "1"], "1");
    let start = window.orders();
    window.point(&start["battle"]["hexes"]["(6, 4)"]);
    window.send("click --repeat 30 --delay 5 4");
    window.until("the zoom", |state| state["battle"]["zoom"] == 110.0);
    // Hexes that Kara could walk to now lie under the log.
    let zoomed = window.point(&serde_json::json!([120, 570]));
    window.send("click 1");
    let after = window.send("click --repeat 5 --delay 5 5");
    assert_eq!(after["battle"]["hovered"], Value::Null);
    for key in ["zoom", "revision"] {
        assert_eq!(after["battle"][key], zoomed["battle"][key]);
    }
}

#[test]
#[ignore = "needs a display"]
fn a_game_killed_in_mid_improvisation_continues_at_that_decision() {
    // With this seed, Odo's first check falls short.
    let mut window = Window::open(&["play", "collapsing-shrine", "--seed", "1"], "1");
    window.press("Roll the rest");
    let start = window.orders();
    window.click(&start["battle"]["hexes"]["(5, 2)"]);
    window.press("Topple");
    window.screenshot("improvise");
    window.press("Accept");
    window.until("the Hesitation", |state| widget(state, "Push").is_some());
    window.kill_and_start_again();
    window.press("Continue");
    window.press("Push");
    let has_pushed = |state: &Value| {
        state["battle"]["log"]
            .to_string()
            .contains(r#""Hesitation","Odo pushes on","Odo rolls: D20"#)
    };
    window.until("the pushed roll", |state| {
        has_pushed(state) && state["battle"]["takes_orders"] == true
    });
}

#[test]
#[ignore = "needs a display"]
fn the_window_sleeps_on_every_screen_and_wakes_for_a_changed_file() {
    let mut window = Window::open(&["play", "toll-bridge", "--seed", "1"], "1");
    window.orders();
    window.falls_asleep("a battle");
    window.press("Menu");
    window.press("Leave battle");
    window.falls_asleep("the menu");

    let file = window.folder.path().join("ford.ron");
    let text = include_str!("../../scenarios/toll-bridge.ron");
    fs::write(&file, text).unwrap();
    window.press("Editor");
    window.press("Open");
    window
        .until("the prompt", |state| widget(state, "OK").is_some() && !says(state, "file dialog"));
    window.falls_asleep("a text field");
    window.type_line(file.to_str().unwrap());
    window.until("the meter", |state| says(state, "% to win"));
    window.falls_asleep("the editor");
    fs::write(&file, text.replace("Wardens", "Ferrymen")).unwrap();
    window.until("the changed file", |state| says(state, "Ferrymen"));
}

#[test]
#[ignore = "needs a display"]
fn an_encounter_is_built_saved_reopened_played_and_run_by_a_gm() {
    let mut window = Window::open(&["edit"], "1");
    window.press("Ember Knight");
    window.click(&serde_json::json!([420, 340]));
    window.press("New monster");
    window.press("Its name");
    window.type_line("Ogre");
    window.until("the meter", |state| says(state, "% to win"));
    window.screenshot("editor");
    window.press("Save");
    window
        .until("the prompt", |state| widget(state, "OK").is_some() && !says(state, "file dialog"));
    window.type_line("Ch. 1 lair");
    window.until("the save", |state| says(state, "Saved as"));

    window.kill_and_start_again();
    window.press("Editor");
    window.press("Open");
    window
        .until("the prompt", |state| widget(state, "OK").is_some() && !says(state, "file dialog"));
    window.type_line("Ch. 1 lair");
    window.press("Play");
    let names = |state: &Value| {
        units(state).map(|unit| unit["name"].to_string()).collect::<std::collections::BTreeSet<_>>()
    };
    assert_eq!(Vec::from_iter(names(&window.orders())), ["\"Ember Knight\"", "\"Ogre\""]);
    window.press("Back to editor");
    window.until("the untouched draft", |state| {
        says(state, "No problems") && !says(state, "unsaved")
    });

    window.press("Run as GM");
    window.press("Roll initiative");
    window.orders();
    for label in ["GM's desk", "Table", "Player view"] {
        window.press(label);
    }
    xdotool("search --sync --name players");
    window.until("a frame with both windows", |state| state["battle"]["takes_orders"] == true);
}

#[test]
#[ignore = "needs a display"]
fn with_no_graphics_driver_it_says_so_and_names_what_still_works() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fluxhex"));
    let output =
        command.env("VK_DRIVER_FILES", "none").env("VK_ICD_FILENAMES", "none").output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1));
    assert!(
        message.contains("driver, and there is none. These commands still work: list"),
        "{message}"
    );
}

#[test]
#[ignore = "needs a display"]
fn a_reaction_is_answered_with_a_key_and_the_interrupted_walk_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("parting.ron");
    let scenario = r#"(
        rules: (opportunity_attacks: true),
        map: [". . . . ."],
        parties: [
            (name: "Red", control: Player, initiator: true, units: [(sheet: "Runner", at: (1, 0))]),
            (name: "Blue", control: Player, units: [(sheet: "Guard", at: (0, 0))]),
        ],
        sheets: {
            "Runner": (turn: Timeslots(1), hp: 9, speed: 4),
            "Guard": (turn: Timeslots(1), hp: 9, speed: 4, actions: ["Cut"]),
        },
        actions: {"Cut": (timeslots: 1, automatic: true, hit_table: [(0, [Damage(2, Physical)])])},
    )"#;
    fs::write(&file, scenario).unwrap();
    let mut window = Window::open(&["play", file.to_str().unwrap()], "1");
    let start = window.orders();
    window.click(&start["battle"]["hexes"]["(3, 0)"]);
    window.until("the question", |state| state["battle"]["asks_to_react"] == true);
    xdotool("search --name ^Fluxhex$ windowfocus --sync");
    window.send("key a");
    let has_arrived = |unit: &Value| unit["hex"] == "(3, 0)" && unit["hp"] == 7;
    window.until("the end of the walk", |state| units(state).any(has_arrived));
}
