//! How long a frame's systems take without the renderer, with 100 units on 64 × 64 hexes.

use fluxhex::frames::{Load, measure};

const FRAMES: usize = 1_200;

fn crowd() -> String {
    let symbol = |column: usize, row: usize| {
        if (column * 7 + row * 13).is_multiple_of(17) { 'T' } else { '.' }
    };
    let map: Vec<String> =
        (0..64).map(|row| (0..64).map(|column| symbol(column, row)).collect()).collect();
    let side = |sheets: [&str; 2], column: usize| -> String {
        (0..50)
            .map(|index| {
                format!(
                    "(sheet: {:?}, at: ({}, {})),",
                    sheets[index % 2],
                    column + index % 2,
                    7 + index
                )
            })
            .collect()
    };
    let (heroes, foes) =
        (side(["Storm Ranger", "Ember Knight"], 27), side(["Mire Brute", "Bog Spitter"], 34));
    format!(
        r#"(map: {map:?}, parties: [(name: "Heroes", initiator: true, units: [{heroes}]), (name: "Foes", units: [{foes}])])"#
    )
}

fn main() -> Result<(), String> {
    println!("Milliseconds: the median, the 99th percentile and the longest\n");
    println!("| Load | One after another | At 60 a second |\n|---|---|---|");
    let filter = std::env::args().skip(1).find(|it| !it.starts_with('-')).unwrap_or_default();
    let loads = [Load::Orders, Load::Tactical, Load::Planner, Load::Editor];
    for load in loads.into_iter().filter(|load| format!("{load:?}").contains(&filter)) {
        let cell = |paced| -> Result<String, String> {
            let folder = tempfile::tempdir().map_err(|error| error.to_string())?;
            let mut times = measure(&crowd(), load, FRAMES, paced, folder.path())?;
            times.sort();
            let ranks = [FRAMES / 2, FRAMES * 99 / 100, FRAMES - 1];
            Ok(ranks.map(|rank| format!("{:.1}", 1e3 * times[rank].as_secs_f64())).join(", "))
        };
        println!("| {load:?} | {} | {} |", cell(false)?, cell(true)?);
    }
    Ok(())
}
