//! Fitting the tactical level's weights by self-play on generated fights.

mod bout;
mod fights;
mod fit;
mod trial;

use std::{error::Error, fs, path::PathBuf};

use bout::{Bout, Player};
use clap::{Parser, Subcommand};
use fit::Slopes;
use trial::Trial;

use super::{Level, tactical::Book};
use crate::dice::battle_seed;

const HEADING: &str = "// The tactical AI's weights, which src/ai/tactical/weights.rs explains. \
                       docs/ai.md says how to fit them.\n";

#[derive(Parser)]
#[command(about = "Fits the tactical AI's weights by self-play on generated fights")]
struct Arguments {
    #[command(subcommand)]
    task: Task,
    /// The file of weights to start from, and to write to
    #[arg(long, global = true, default_value = "assets/weights.ron")]
    weights: PathBuf,
    #[arg(long, global = true, default_value_t = 1)]
    seed: u64,
    /// Cargo gives this to every benchmark
    #[arg(long, global = true, hide = true)]
    bench: bool,
}

#[derive(Subcommand)]
enum Task {
    /// Improves the weights, and keeps each round that passes a sequential test
    Fit {
        #[arg(long, default_value_t = 5)]
        rounds: u64,
        /// In each round
        #[arg(long, default_value_t = 60_000)]
        battles: u64,
        /// The most fights for each round's test
        #[arg(long, default_value_t = 480)]
        fights: u64,
    },
    /// Prints the weights' lead over `greedy`, or over another file's, by objective and side
    Judge {
        #[arg(long)]
        against: Option<PathBuf>,
        #[arg(long, default_value_t = 120)]
        fights: u64,
    },
    /// Prints the fight of the seed as a scenario, with as many foes as make it even
    Show,
}

fn read(path: &PathBuf) -> Result<Book, Box<dyn Error>> {
    Ok(ron::from_str(&fs::read_to_string(path)?)?)
}

/// Reads the process's own arguments.
pub fn run() -> Result<(), Box<dyn Error>> {
    let Arguments { task, weights, seed, .. } = Arguments::parse();
    let mut book = read(&weights)?;
    match task {
        Task::Fit { rounds, battles, fights } => {
            for round in 0..rounds {
                let slopes = Slopes::measure(&book, battles, battle_seed(seed, 2 * round));
                let next = slopes.climb(&book);
                print_changes(&book, &next, &slopes);
                let players = [&next, &book].map(Player::Tactical);
                let (trial, is_better) =
                    Trial::sequential(players, fights, battle_seed(seed, 2 * round + 1));
                println!(
                    "Round {}: {}, {}",
                    round + 1,
                    trial.total(&[0, 1]),
                    if is_better { "kept" } else { "dropped" }
                );
                if is_better {
                    book = next;
                    let text = ron::ser::to_string_pretty(&book, ron::ser::PrettyConfig::new())?;
                    fs::write(&weights, format!("{HEADING}{text}\n"))?;
                }
            }
        }
        Task::Judge { against, fights } => {
            let holder = against.as_ref().map(read).transpose()?;
            let holder = holder.as_ref().map_or(Player::Other(Level::Greedy), Player::Tactical);
            let mut trial = Trial::default();
            trial.play([Player::Tactical(&book), holder], 0..fights, seed);
            println!("| Objective | As the heroes | As the foes |\n|---|---|---|");
            trial
                .0
                .iter()
                .for_each(|(kind, [heroes, foes])| println!("| {kind} | {heroes} | {foes} |"));
            println!("| all | {} | {} |", trial.total(&[0]), trial.total(&[1]));
        }
        Task::Show => {
            let mut bout = Bout::new(seed);
            for number in 0..12 {
                let result = bout.play([Player::Tactical(&book); 2], number);
                bout.even_out(&[result]);
            }
            let is_absent = |line: &&str| {
                (bout.foes() + 1..=bout.fight.most_foes())
                    .any(|it| line.contains(&format!("\"Foe {it}\",")))
            };
            bout.fight
                .text
                .lines()
                .filter(|line| !is_absent(line))
                .for_each(|line| println!("{line}"));
        }
    }
    Ok(())
}

fn print_changes(old: &Book, new: &Book, slopes: &Slopes) {
    let (slopes, error) = slopes.estimates();
    for (((name, was), (_, is)), slope) in
        fit::listed(old).into_iter().zip(fit::listed(new)).zip(slopes)
    {
        if slope.abs() > 2.0 * error {
            println!(
                "  {name}: {was:.3} to {is:.3}, on {:.1} standard errors",
                slope.abs() / error
            );
        }
    }
}
