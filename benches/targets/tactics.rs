//! How well `tactical` plays fights that its weights weren't fitted on.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::{
    process::{Measured, Run, fluxhex, run, sim},
    rows::{Bench, Figure, case, percent},
};

const BATTLES: u32 = 300;
/// A side that loses more points than this to a weaker level is played badly.
const TOLERANCE: f64 = 7.0;
const SIDES: [&str; 2] = ["Heroes", "Foes"];

fn cases_in(folder: &str) -> Vec<PathBuf> {
    let files = fs::read_dir(case(folder).with_extension("")).expect("the cases are there");
    let mut paths: Vec<_> = files.flatten().map(|file| file.path()).collect();
    paths.sort();
    paths
}

fn name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn listed(names: &[String]) -> String {
    if names.is_empty() { String::new() } else { format!(" ({})", names.join(", ")) }
}

/// `flags` are given whole, since names hold spaces.
fn play(scenario: &Path, battles: u32, flags: &[String]) -> Run {
    run(fluxhex("sim", scenario, &format!("--battles {battles} --seed 1")).args(flags))
}

fn points(run: &Run, party: usize) -> f64 {
    100.0 * run.number(&format!("/parties/{party}/win_rate"))
}

fn mean(numbers: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = numbers.len() as f64;
    numbers.sum::<f64>() / count
}

pub fn encounters(_: &Bench) -> Measured<Figure> {
    let (mut gains, mut losers) = (Vec::new(), Vec::new());
    for file in cases_in("encounters") {
        let usual = play(&file, BATTLES, &["--ai=*=greedy".to_owned()]);
        gains.push([0, 1].map(|side| {
            let run = play(&file, BATTLES, &[format!("--ai={}=greedy", SIDES[1 - side])]);
            let gain = points(&run, side) - points(&usual, side);
            if gain < -TOLERANCE {
                losers.push(format!("{} of {}: {gain:.0}", SIDES[side], name(&file)));
            }
            gain
        }));
    }
    let [heroes, foes] = [0, 1].map(|side| mean(gains.iter().map(|gains| gains[side])));
    let both = (heroes + foes) / 2.0;
    let text = format!(
        "{both:+.1}: {heroes:+.1} as the heroes and {foes:+.1} as the foes; {} of {} sides{}",
        losers.len(),
        2 * gains.len(),
        listed(&losers)
    );
    Ok(Figure { text, is_met: both >= 20.0 && foes >= 8.0 && losers.len() <= 2 })
}

pub fn scenarios(_: &Bench) -> Measured<Figure> {
    const BATTLES: u32 = 1_000;
    let (mut outplayed, mut largest) = (Vec::new(), f64::MIN);
    for file in cases_in("first-release") {
        let usual = play(&file, BATTLES, &[]);
        let parties = (0..).map_while(|party| usual.text(&format!("/parties/{party}/name")));
        let mut leads = Vec::new();
        for (index, party) in parties.enumerate() {
            for level in ["greedy", "careless"] {
                let run = play(&file, BATTLES, &[format!("--ai={party}={level}")]);
                let lead = points(&run, index) - points(&usual, index);
                largest = largest.max(lead);
                leads.extend((lead > TOLERANCE).then(|| format!("{party} as {level} {lead:+.0}")));
            }
        }
        outplayed
            .extend((!leads.is_empty()).then(|| format!("{}: {}", name(&file), leads.join(", "))));
    }
    let text =
        format!("{}{}; the largest lead is {largest:.1}", outplayed.len(), listed(&outplayed));
    Ok(Figure { text, is_met: outplayed.is_empty() })
}

pub fn puzzles(_: &Bench) -> Measured<Figure> {
    let (files, mut failed) = (cases_in("puzzles"), Vec::new());
    for file in &files {
        let text = fs::read_to_string(file).map_err(|error| error.to_string())?;
        let wanted = text.split_once("at least ").and_then(|(_, rest)| rest.split_once('%'));
        let wanted: f64 = wanted.and_then(|it| it.0.parse().ok()).ok_or("a puzzle has no mark")?;
        let reached = points(&play(file, 1_000, &[]), 0);
        failed.extend((reached < wanted).then(|| format!("{}: {reached:.1}%", name(file))));
    }
    let text = format!("{} of {}{}", files.len() - failed.len(), files.len(), listed(&failed));
    Ok(Figure { text, is_met: failed.is_empty() })
}

pub fn turn(bench: &Bench) -> Measured<Figure> {
    let (mut instructions, mut turns) = (0.0, 0.0);
    for file in cases_in("encounters") {
        let counts = bench.count(&file, BATTLES)?;
        instructions += counts[0];
        turns += counts[1];
    }
    let cost = instructions / turns;
    Ok(Figure { text: format!("{:.0} thousand", cost / 1e3), is_met: cost <= 120_000.0 })
}

/// Each temperament is given to every sheet of one side of each encounter, and compared with none.
pub fn temperaments(_: &Bench) -> Measured<Figure> {
    let files = cases_in("encounters");
    let score = |temperament: &str| {
        mean(files.iter().enumerate().map(|(index, file)| {
            let text = fs::read_to_string(file).expect("it was listed");
            let parties = text.split_once(r#"name: "Foes""#).expect("it has foes");
            let side = index % 2;
            let sheets = [parties.0, parties.1][side].split(r#"sheet: ""#).skip(1);
            let flags = sheets.filter_map(|rest| rest.split_once('"'));
            let flags = flags.map(|it| format!("--set=sheets.{}.temperament={temperament}", it.0));
            points(&play(file, BATTLES, &flags.collect::<Vec<_>>()), side)
        }))
    };
    let usual = score("None");
    let changes = ["Brute", "Skirmisher", "Artillery", "Support", "Guard", "Coward"]
        .map(|temperament| (temperament, score(temperament) - usual));
    let text = changes.map(|(name, change)| format!("{name} {change:+.1}")).join(", ");
    Ok(Figure { text, is_met: changes.iter().all(|it| it.1 >= -3.0) })
}

pub fn summoners(_: &Bench) -> Measured<Figure> {
    let run = sim(&case("faults/summoners"), "--battles 20 --seed 1 --threads 1");
    let draws = percent(run.number("/draws") / run.number("/battles"));
    let text = format!("{:.2} s, with {draws} draws", run.seconds);
    Ok(Figure { text, is_met: run.seconds < 0.2 })
}
