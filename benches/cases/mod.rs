//! The scenarios that are measured: the benchmark case, and larger ones made from it.

pub const BENCHMARK: &str = include_str!("../../tests/cases/benchmark.ron");

/// 40 against 40 on 64 × 64 hexes.
pub fn crowded() -> String {
    enlarged(64, 64)
}

/// Ten times the benchmark's hexes and units.
pub fn tenfold() -> String {
    enlarged(80, 50)
}

/// The benchmark's map, repeated to the size given, with ten copies of each of its units. The two
/// sides start as far apart as they do there.
fn enlarged(columns: usize, rows: usize) -> String {
    let after = |marker| BENCHMARK.split_once(marker).expect("the benchmark has this field").1;
    let tile: Vec<Vec<_>> = (after("map: [").lines().skip(1))
        .map_while(|line| line.split('"').nth(1))
        .map(|row| row.split_whitespace().collect())
        .collect();
    let terrain = |column: usize, row: usize| tile[row % tile.len()][column % tile[0].len()];
    let map = (0..rows).map(|row| (0..columns).map(|column| terrain(column, row)).collect());
    let side = |sheets: [&str; 4], ranks: [usize; 3]| -> String {
        let files = || (rows / 2 - 20..rows / 2 + 20).step_by(2);
        let places = ranks.into_iter().flat_map(|column| files().map(move |row| (column, row)));
        let open = places.filter(|&(column, row)| terrain(column, row) == ".");
        let placed = sheets.iter().cycle().zip(open).take(40);
        placed.map(|(sheet, at)| format!("(sheet: {sheet:?}, at: {at:?}),\n")).collect()
    };
    let middle = columns / 2;
    format!(
        r#"(name: "Enlarged benchmark", rules: (improvise: false), map: {:#?},
        parties: [(name: "Heroes", initiator: true, units: [{}]), (name: "Foes", units: [{}])],
        sheets: {{{}"#,
        map.collect::<Vec<String>>(),
        side(["Knight", "Archer", "Mender", "Seer"], [middle - 5, middle - 7, middle - 9]),
        side(["Brute", "Stalker", "Spitter", "Wisp"], [middle + 4, middle + 6, middle + 8]),
        after("sheets: {"),
    )
}
