//! Commands and flags.

use std::path::PathBuf;

use clap::{Parser, Subcommand};

use super::{
    adventure::AdventureArgs,
    balance::BalanceArgs,
    batches::Levels,
    checks::{CheckArgs, FocusArgs, OpposedArgs},
    exchange::{ExportArgs, ImportArgs},
    flags::{Force, Seed},
    notation::Expression,
    rank::RankArgs,
    scenarios::{Overrides, ScenarioArg},
    share::ShareArgs,
    simulate::{CompareArgs, SimArgs, SweepArgs},
};

/// An unofficial hex-grid battle simulator for the tabletop game Fluxterra.
#[derive(Debug, Parser)]
#[command(name = "fluxhex", version)]
#[cfg_attr(feature = "gui", command(after_help = "With no command, the window opens at the menu."))]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Open a scenario, an adventure, a save or a replay in the window
    #[cfg(feature = "gui")]
    Play {
        #[command(flatten)]
        scenario: ScenarioArg,
        #[command(flatten)]
        seed: Seed,
    },
    /// Open the encounter editor
    #[cfg(feature = "gui")]
    Edit {
        /// A scenario file, or the name of a built-in scenario [default: a blank one]
        scenario: Option<PathBuf>,
        #[command(flatten)]
        set: Overrides,
    },
    /// List the built-in scenarios
    List,
    /// Validate scenarios, libraries, adventures and saves
    Check {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        #[command(flatten)]
        set: Overrides,
    },
    /// Let the AI play every party once, and print the log
    Run(RunArgs),
    /// Print the log of a save or a replay
    Replay {
        file: PathBuf,
        /// Also run today's rules over it, and name the first step at which they differ
        #[arg(long)]
        verify: bool,
        /// Only what this audience knows: players, gm or a party's name
        #[arg(long = "as", value_name = "AUDIENCE")]
        audience: Option<String>,
        /// Print the audience's feed of updates, one JSON object a line
        #[arg(long)]
        json: bool,
    },
    /// Play many battles and report who wins
    Sim(SimArgs),
    /// Play a scenario and a variant of it on the same seeds
    Compare(CompareArgs),
    /// Give the win rate along one value, or over a grid of two
    Sweep(SweepArgs),
    /// Find the heroes, enemies or actions that are too strong or too weak
    Rank(RankArgs),
    /// Tune the opposition, and write the new scenario
    Balance(BalanceArgs),
    /// Let the AI play an adventure through, and report how far the party gets
    Adventure(AdventureArgs),
    /// Print a link that opens a scenario in a browser
    Share(ShareArgs),
    /// Make a scenario of a Universal VTT map or a picture, or a library of a CSV of sheets
    Import(ImportArgs),
    /// Write a library's sheets as a CSV that import reads back
    Export(ExportArgs),
    /// Roll dice, such as 2D6+1
    Roll {
        #[command(flatten)]
        expression: Expression,
        #[command(flatten)]
        seed: Seed,
    },
    /// Work out exact probabilities
    #[command(subcommand)]
    Odds(Odds),
}

#[derive(Debug, Subcommand)]
pub enum Odds {
    /// The odds of one action on one target, from the starting positions
    Attack(AttackArgs),
    /// The odds of a check, plain, pushed or cooperative
    Check(CheckArgs),
    /// The odds of an opposed roll
    Opposed(OpposedArgs),
    /// The distribution of dice, such as 2D6+1
    Dice(Expression),
    /// The chance that one fresh Focus pays a cost
    Focus(FocusArgs),
}

#[derive(Debug, clap::Args)]
pub struct AttackArgs {
    #[command(flatten)]
    pub scenario: ScenarioArg,
    /// The unit that acts
    #[arg(long, value_name = "UNIT")]
    pub attacker: String,
    /// One of its actions
    #[arg(long, value_name = "NAME")]
    pub action: String,
    /// The unit that is acted on
    #[arg(long, value_name = "UNIT")]
    pub target: String,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, clap::Args)]
pub struct RunArgs {
    #[command(flatten)]
    pub scenario: ScenarioArg,
    #[command(flatten)]
    pub seed: Seed,
    #[command(flatten)]
    pub levels: Levels,
    /// Also write the battle as a replay
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    #[command(flatten)]
    pub force: Force,
}
