//! The scenarios that a command reads, with their changes and their warnings.

use std::{
    path::{Path, PathBuf},
    str::FromStr,
};

use super::output::{Failure, warn};
use crate::{
    content::Setup,
    scenario::{self, BUILT_IN, Draft, Encounter, LoadError, Override, Preset, printable},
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

    pub fn preset(&self) -> Option<PathBuf> {
        self.rules.clone()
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
        other_files.extend(set.preset());
        let mut warnings = set.idle_in(&encounter);
        let found = encounter.warnings();
        warnings.extend((!found.is_empty()).then(|| found.to_string()));
        Ok(Self { path: path.to_owned(), encounter, other_files, warnings })
    }

    pub fn with_warnings(path: &Path, set: &Overrides) -> Result<Self, LoadError> {
        Self::new(path, set).inspect(|loaded| loaded.warnings.iter().for_each(warn))
    }

    /// The same file with `set`. It prints only the warnings that are new.
    pub fn changed(&self, set: &Overrides) -> Result<Self, LoadError> {
        let changed = Self::new(&self.path, set)?;
        changed.warnings.iter().filter(|one| !self.warnings.contains(one)).for_each(warn);
        Ok(changed)
    }

    pub fn setup(&self) -> &Setup {
        &self.encounter.setup
    }

    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        [&self.path].into_iter().chain(&self.other_files).cloned()
    }
}

/// A library, or a scenario for the sake of its entries.
pub fn open_library(path: &Path) -> Result<Draft, LoadError> {
    let draft = Draft::open(path)?;
    if !draft.problems_as_library().is_empty() {
        // This gives each problem its line.
        scenario::check(path, &[])?;
    }
    Ok(draft)
}

#[derive(Debug, clap::Args)]
pub struct ScenarioArg {
    /// A scenario file, a link, or the name of a built-in scenario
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
    /// `None` for a folder or `--all`.
    pub fn single(&self) -> Option<&Path> {
        self.scenario.as_deref().filter(|path| !path.is_dir())
    }

    /// Each as it is written, with its warnings printed.
    pub fn load_all(&self) -> Result<Vec<Loaded>, Failure> {
        let paths = match &self.scenario {
            None => BUILT_IN.iter().map(|entry| entry.name.into()).collect(),
            Some(folder) => scenario::battles_in(folder),
        };
        if let Some(folder) = self.scenario.as_ref().filter(|_| paths.is_empty()) {
            return Err(Failure::Input(format!(
                "{}: this folder has no scenario",
                folder.display()
            )));
        }
        let load = |path: &PathBuf| Loaded::with_warnings(path, &Overrides::default());
        Ok(paths.iter().map(load).collect::<Result<_, _>>()?)
    }
}
