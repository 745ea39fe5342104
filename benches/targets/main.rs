//! Prints the table of targets in docs/performance.md, measured on this build.
//!
//! `cargo bench --no-default-features --bench targets [-- ROW...]`

mod bestiary;
#[path = "../cases/mod.rs"]
mod cases;
mod process;
mod rows;
mod tactics;

use std::process::ExitCode;

use rows::{Bench, Figure, ROWS};

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    // `cargo test --all-targets` starts this too, but without the flag.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return ExitCode::SUCCESS;
    }
    let filters: Vec<_> = arguments.iter().filter(|argument| !argument.starts_with('-')).collect();
    let is_wanted =
        |name: &str| filters.is_empty() || filters.iter().any(|filter| name.contains(*filter));
    if !ROWS.iter().any(|row| is_wanted(row.name)) {
        eprintln!("No row has such a name. The rows: {}", ROWS.map(|row| row.name).join(", "));
        return ExitCode::SUCCESS;
    }
    let (bench, mut status) = (Bench::new(), ExitCode::SUCCESS);
    println!("| Row | Target | Measured | Met |\n|---|---|---|---|");
    for row in ROWS.iter().filter(|row| is_wanted(row.name)) {
        let (measured, verdict) = match (row.measure)(&bench) {
            Ok(Figure { text, is_met: true }) => (text, "yes"),
            Ok(Figure { text, is_met: false }) => {
                status = ExitCode::FAILURE;
                (text, "NO")
            }
            Err(reason) => (reason, "skipped"),
        };
        println!("| `{}` | {} | {measured} | {verdict} |", row.name, row.target);
    }
    status
}
