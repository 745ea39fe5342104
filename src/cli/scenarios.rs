//! The scenarios that a command reads, with their changes and their warnings.

use std::{
    path::{Path, PathBuf},
    str::FromStr,
};

use super::output::{Failure, warn};
use crate::{
    files,
    scenario::{self, BUILT_IN, Encounter, LoadError, Override, Preset, printable},
    sim::Changes,
};

#[derive(Clone, Debug)]
struct TypedOverride {
    text: String,
    parsed: Override,
}

impl FromStr for TypedOverride {
    type Err = <Override as FromStr>::Err;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(Self { text: text.to_owned(), parsed: text.parse()? })
    }
}

#[derive(Debug, Default, clap::Args)]
pub struct Overrides {
    /// Play by the switches of a preset: a file, or the name of one saved in the window
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// Change a value of the scenario, as in rules.crit=Double or "sheets.*.evade=0"
    #[arg(long = "set", value_name = "KEY=VALUE")]
    overrides: Vec<TypedOverride>,
}

impl Overrides {
    /// The preset's first, so that `--set` has the last word.
    pub fn all(&self) -> Result<Vec<Override>, LoadError> {
        let preset = self.rules.as_deref().map(Preset::load).transpose()?;
        let typed = self.overrides.iter().map(|typed| typed.parsed.clone());
        Ok(preset.iter().flat_map(Preset::overrides).chain(typed).collect())
    }

    pub fn changes(&self) -> Changes {
        Changes {
            set: self.overrides.iter().map(|typed| typed.text.clone()).collect(),
            rules: self.rules.as_ref().map(|preset| preset.display().to_string()),
        }
    }

    /// A line for each `--set` that changes nothing.
    pub fn idle_in(&self, encounter: &Encounter) -> Vec<String> {
        let line = |set| format!("--set changes nothing that this battle uses: {}", printable(set));
        self.changes().idle_in(encounter).into_iter().map(line).collect()
    }
}

/// A scenario, with every file that was read for it.
pub struct Loaded {
    pub path: PathBuf,
    pub encounter: Encounter,
    /// Its libraries and the preset.
    pub other_files: Vec<PathBuf>,
    /// What `check` would print, and each `--set` that changes nothing.
    warnings: Vec<String>,
}

impl Loaded {
    fn new(path: &Path, set: &Overrides) -> Result<Self, LoadError> {
        let encounter = scenario::load(path, &set.all()?)?;
        let mut other_files: Vec<_> =
            encounter.draft().included_files().map(Path::to_owned).collect();
        other_files.extend(set.rules.clone());
        let mut warnings = set.idle_in(&encounter);
        let found = encounter.warnings();
        warnings.extend((!found.is_empty()).then(|| found.to_string()));
        Ok(Self { path: path.to_owned(), encounter, other_files, warnings })
    }

    pub fn with_warnings(path: &Path, set: &Overrides) -> Result<Self, LoadError> {
        Self::new(path, set).inspect(|loaded| loaded.warnings.iter().for_each(warn))
    }

    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        [&self.path].into_iter().chain(&self.other_files).cloned()
    }
}

#[derive(Debug, clap::Args)]
pub struct ScenarioArg {
    /// A scenario file, or the name of a built-in scenario
    pub scenario: PathBuf,
    #[command(flatten)]
    pub set: Overrides,
}

impl ScenarioArg {
    /// It prints the scenario's warnings.
    pub fn load(&self) -> Result<Encounter, LoadError> {
        Ok(self.load_with_files()?.encounter)
    }

    pub fn load_with_files(&self) -> Result<Loaded, LoadError> {
        Loaded::with_warnings(&self.scenario, &self.set)
    }
}

#[derive(Debug, clap::Args)]
pub struct Scenarios {
    /// A scenario file, a folder of them, or the name of a built-in scenario
    #[arg(required_unless_present = "all")]
    scenario: Option<PathBuf>,
    /// All the built-in scenarios
    #[arg(long, conflicts_with = "scenario")]
    all: bool,
}

impl Scenarios {
    pub fn are_many(&self) -> bool {
        self.scenario.as_ref().is_none_or(|path| path.is_dir())
    }

    /// A message about a `--set` names no file, so this goes before it.
    pub fn blame(&self, scenario: &Path) {
        if self.are_many() {
            warn(&format!("In {}:", printable(&scenario.display().to_string())));
        }
    }

    /// A folder's libraries and presets are passed over. It prints each scenario's warnings, but
    /// for those that it had in an `earlier` load.
    pub fn load(&self, set: &Overrides, earlier: &[Loaded]) -> Result<Vec<Loaded>, Failure> {
        let paths = match &self.scenario {
            None => BUILT_IN.iter().map(|entry| entry.name.into()).collect(),
            Some(folder) if folder.is_dir() => {
                let mut paths = files::list(folder, "ron");
                paths.retain(|path| scenario::may_hold_battle(path));
                if paths.is_empty() {
                    let cause = format!("{}: this folder has no scenario", folder.display());
                    return Err(Failure::Input(cause));
                }
                paths
            }
            Some(file) => vec![file.clone()],
        };
        let load = |(index, path): (usize, &PathBuf)| {
            let loaded = Loaded::new(path, set).inspect_err(|_| self.blame(path))?;
            let known = earlier.get(index).map_or(&[][..], |earlier| &earlier.warnings);
            let mut news = loaded.warnings.iter().filter(|one| !known.contains(one)).peekable();
            if news.peek().is_some() {
                self.blame(path);
            }
            news.for_each(warn);
            Ok(loaded)
        };
        paths.iter().enumerate().map(load).collect()
    }
}
