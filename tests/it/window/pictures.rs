//! The real window, posed for pictures. `docs/renew-pictures` runs these.

use std::{env, fs, path::Path, process::Command};

use serde_json::{Value, json};

use super::{Window, says, units, widget, xdotool};

const SMALL: [u32; 2] = [1280, 720];
const LARGE: [u32; 2] = [1920, 1080];
/// Buttons that answer whatever the battle may ask, without a thought.
const ANSWERS: [&str; 4] = ["Roll the rest", "Let it stand", "Don't", "Confirm end of turn"];

impl Window {
    /// With nothing animated, so that no picture catches a blow half-way.
    fn posed(args: &[&str]) -> Self {
        let settings = "(version: 1, pace: Instant, reduced_motion: true)";
        Self::open_with(args, "1", |folder| {
            fs::write(folder.join("settings.ron"), settings).unwrap()
        })
    }

    fn resize(&mut self, [width, height]: [u32; 2]) {
        self.send(&format!("search --name ^Fluxhex$ windowmove 0 0 windowsize {width} {height}"));
        self.comes_to_rest();
    }

    /// Waits for the forecasts and the foes' intents, which keep it awake while they are made.
    fn comes_to_rest(&mut self) -> Value {
        let mut before = Value::Null;
        loop {
            std::thread::sleep(std::time::Duration::from_secs(1));
            let state = self.until("a frame", |_| true);
            if std::mem::replace(&mut before, state["frame"].clone()) == state["frame"] {
                return state;
            }
        }
    }

    fn save_picture(&mut self, path: &Path, [width, height]: [u32; 2]) {
        self.comes_to_rest();
        let crop = format!("{width}x{height}+0+0");
        let mut import = Command::new("import");
        import.args(["-window", "root", "-crop", &crop, "+repage", "-strip"]).arg(path);
        assert!(import.status().unwrap().success());
    }

    /// Answers questions until somebody can be given an order, or the battle is over.
    fn next_order(&mut self) -> Value {
        let answer = |state: &Value| ANSWERS.into_iter().find(|it| widget(state, it).is_some());
        loop {
            let state = self.until("an order or a question", |state| {
                state["battle"]["takes_orders"] == true
                    || answer(state).or(widget(state, "Rematch").map(|_| "")).is_some()
            });
            match answer(&state) {
                Some(label) => _ = self.press(label),
                None => return state,
            }
        }
    }

    /// Lets the foes come for `rounds`.
    fn stand_ground(&mut self, rounds: usize) {
        for _ in 0..rounds {
            if widget(&self.next_order(), "End turn").is_some() {
                self.press("End turn");
            }
        }
        self.next_order();
    }

    /// Points at the nearest foe that can be attacked, or else at the selected hero.
    fn take_aim(&mut self) {
        let state = self.comes_to_rest();
        let hero = units(&state).find(|unit| unit["name"] == state["battle"]["selected"]).cloned();
        let Some(hero) = hero else { return };
        let gap = |unit: &&Value| {
            let along = |axis: usize| {
                unit["pixel"][axis].as_f64().unwrap() - hero["pixel"][axis].as_f64().unwrap()
            };
            along(0).hypot(along(1)) as u32
        };
        let nearest = units(&state).filter(|unit| unit["is_target"] == true).min_by_key(gap);
        self.point(&nearest.unwrap_or(&hero)["pixel"]);
    }
}

#[test]
#[ignore = "writes pictures"]
fn of_the_docs() {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs");

    let mut window = Window::posed(&["play", "ford-at-dusk", "--seed", "3"]);
    window.stand_ground(1);
    window.take_aim();
    window.save_picture(&docs.join("battle.png"), SMALL);
    drop(window);

    let mut window = Window::posed(&["play", "collapsing-shrine", "--seed", "1"]);
    let start = window.next_order();
    window.click(&start["battle"]["hexes"]["(5, 2)"]);
    window.press("Topple");
    window.point(&json!([2, 2]));
    window.save_picture(&docs.join("improvise.png"), SMALL);
    drop(window);

    let mut window = Window::posed(&["play", "lantern-road"]);
    window.until("the road", |state| widget(state, "Set out").is_some());
    window.save_picture(&docs.join("adventure.png"), SMALL);
    drop(window);

    let mut window = Window::posed(&["edit", "condemned-bridge"]);
    window.until("the meter", |state| says(state, "% to win"));
    window.save_picture(&docs.join("editor.png"), SMALL);

    window.press("New hero");
    window.point(&json!([2, 2]));
    window.save_picture(&docs.join("quick-sheet.png"), SMALL);
    window.press("Cancel");

    window.press("Run as GM");
    window.press("Roll initiative");
    window.next_order();
    window.press("GM's desk");
    window.point(&json!([2, 2]));
    window.save_picture(&docs.join("gm.png"), SMALL);
}

#[test]
#[ignore = "writes pictures"]
fn of_every_scenario() {
    let folder = env::var_os("FLUXHEX_GALLERY").expect("FLUXHEX_GALLERY names a folder");
    fs::create_dir_all(&folder).unwrap();
    for name in crate::stdout(&["list"]).lines().filter_map(|line| line.split(' ').next()) {
        // Heroes who only stand there may lose in a round.
        let fight = |seed: u32| {
            let mut window = Window::posed(&["play", name, "--seed", &seed.to_string()]);
            window.stand_ground(1);
            widget(&window.next_order(), "Rematch").is_none().then_some(window)
        };
        let mut window = (1..=20).find_map(fight).expect("a fight that lasts a round");
        for size in [SMALL, LARGE] {
            xdotool("mousemove 2 2");
            window.resize(size);
            window.take_aim();
            window.save_picture(&Path::new(&folder).join(format!("{name}-{}.png", size[1])), size);
        }
    }
}
