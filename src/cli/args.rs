//! Commands and flags.

use std::path::{Path, PathBuf};

use clap::{Parser, Subcommand};

use super::{
    batches::Levels,
    checks::{CheckArgs, FocusArgs, OpposedArgs},
    notation::Expression,
    output::{Failure, warn},
    simulate::{BalanceArgs, CompareArgs, SimArgs, SweepArgs},
};
use crate::{
    dice::fresh_seed,
    scenario::{self, Draft, Encounter, LoadError, Override, Preset},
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
    /// Open a scenario, a save or a replay in the window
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
    /// Validate scenarios, libraries and saves
    Check {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        #[command(flatten)]
        set: Overrides,
    },
    /// Let the AI play every party once, and print the log
    Run {
        #[command(flatten)]
        scenario: ScenarioArg,
        #[command(flatten)]
        seed: Seed,
        #[command(flatten)]
        levels: Levels,
        /// Also write the battle as a replay
        #[arg(long, value_name = "FILE")]
        record: Option<PathBuf>,
    },
    /// Print the log of a save or a replay
    Replay {
        file: PathBuf,
        /// Also run today's rules over it, and name the first step at which they differ
        #[arg(long)]
        verify: bool,
    },
    /// Play many battles and report who wins
    Sim(SimArgs),
    /// Play a scenario and a variant of it on the same seeds
    Compare(CompareArgs),
    /// Give the win rate along one value
    Sweep(SweepArgs),
    /// Tune the opposition, and write the new scenario
    Balance(BalanceArgs),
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
pub struct ScenarioArg {
    /// A scenario file, or the name of a built-in scenario
    pub scenario: PathBuf,
    #[command(flatten)]
    pub set: Overrides,
}

impl ScenarioArg {
    pub fn load(&self) -> Result<Encounter, LoadError> {
        let encounter = scenario::load(&self.scenario, &self.set.all()?)?;
        if !self.set.overrides.is_empty()
            && scenario::load(&self.scenario, &[]).is_ok_and(|written| written == encounter)
        {
            warn(&"--set changes nothing that this battle uses.");
        }
        Ok(encounter)
    }
}

/// Refuses to put another kind of file in the place of a scenario, a library or a preset.
pub fn spare_scenario(flag: &str, path: Option<&Path>) -> Result<(), Failure> {
    match path.filter(|path| path.is_file() && Draft::open(path).is_ok()) {
        Some(path) => Err(Failure::Input(format!(
            "{flag}: {} is a scenario file, which this would overwrite",
            path.display()
        ))),
        None => Ok(()),
    }
}

#[derive(Debug, clap::Args)]
pub struct Overrides {
    /// Play by the switches of a preset: a file, or the name of one saved in the window
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// Change a value of the scenario, as in rules.crit=Double or "sheets.*.evade=0"
    #[arg(long = "set", value_name = "KEY=VALUE")]
    overrides: Vec<Override>,
}

impl Overrides {
    /// The preset's first, so that `--set` has the last word.
    pub fn all(&self) -> Result<Vec<Override>, LoadError> {
        let preset = self.rules.as_deref().map(Preset::load).transpose()?;
        Ok(preset.iter().flat_map(Preset::overrides).chain(self.overrides.clone()).collect())
    }
}

#[derive(Debug, clap::Args)]
pub struct Seed {
    /// The seed of the dice [default: one is drawn and printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Seed {
    pub fn get(&self) -> u64 {
        self.seed.unwrap_or_else(fresh_seed)
    }

    #[cfg(feature = "gui")]
    pub fn is_given(&self) -> bool {
        self.seed.is_some()
    }
}
