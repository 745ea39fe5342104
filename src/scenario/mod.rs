//! Scenario files: reading, overriding, validating, and resolving names to ids.

pub mod adventure;
mod builtin;
#[cfg(test)]
mod content_tests;
#[cfg(test)]
mod cookbook_tests;
mod copies;
mod decode;
mod draft;
pub mod edit;
mod encounter;
pub mod exchange;
#[cfg(test)]
mod figure_tests;
mod figures;
pub mod format;
#[cfg(test)]
mod homebrew_tests;
mod includes;
mod layers;
#[cfg(test)]
mod library_tests;
mod limits;
pub mod link;
mod locate;
mod map_picture;
mod names;
mod overrides;
mod portable;
mod preset;
mod problem;
mod reading;
mod references;
mod resolve;
mod saving;
mod slips;
pub mod switches;
mod syntax;
#[cfg(test)]
mod tests;
mod values;
#[cfg(test)]
mod variant_tests;
mod warnings;
mod written;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

pub use builtin::{BUILT_IN, LIBRARY_VERSION, library};
pub use draft::{Draft, Review};
pub use encounter::Encounter;
pub use figures::built_in_figures;
use layers::Layers;
pub use map_picture::LEAST_WIDTH as LEAST_PICTURE_WIDTH;
pub use names::{find_name, fold, printable};
pub use overrides::{Operator, Override};
pub use preset::{Preset, default_rules};
pub use problem::LoadError;
use problem::SourceText;
pub use problem::{KeyPath, Problem, Step};
use reading::Reading;
pub use saving::difference;
pub use switches::{SWITCHES, Switch, Values};
pub use values::{Entries, Formula};
pub use warnings::Warnings;
use written::Written;

/// Loads the file or the link at `scenario`, or else the built-in scenario of that name.
pub fn load(scenario: &Path, overrides: &[Override]) -> Result<Encounter, LoadError> {
    let reading =
        Reading::of_file(scenario).map_err(|error| match adventure::is_adventure(scenario) {
            true => {
                let cause =
                    "this is an adventure, not a scenario; `fluxhex adventure` plays it through";
                problem::Diagnostic::about(&scenario.display().to_string(), cause).into()
            }
            false => error,
        });
    reading?.encounter(overrides)
}

/// Reads a scenario from its text. `label` names it in messages.
pub fn parse(label: &str, text: &str, overrides: &[Override]) -> Result<Encounter, LoadError> {
    Reading::new(label, text.into(), None)?.encounter(overrides)
}

/// Reads what [`Encounter::to_standalone`] wrote. No library has any part in it.
pub fn parse_standalone(text: &str) -> Result<Encounter, LoadError> {
    let document = syntax::parse(&SourceText::new("scenario", text))?;
    let written = Written {
        label: "scenario".to_owned(),
        text: None,
        document,
        layers: Layers::default(),
        includes: Arc::default(),
    };
    Encounter::new(written, &[])
}

/// False for a library, a preset or an adventure. A file that can't be read may be a broken battle.
pub fn may_hold_battle(file: &Path) -> bool {
    if adventure::is_adventure(file) {
        return false;
    }
    let is_bare_preset = Preset::load(file).is_ok_and(|preset| preset.name.is_empty());
    Reading::of_file(file)
        .map_or(!is_bare_preset, |reading| !reading.written.document.has_no_battle())
}

/// The files in `folder`, but for its libraries and presets.
pub fn battles_in(folder: &Path) -> Vec<PathBuf> {
    let mut paths = crate::files::list(folder, "ron");
    paths.retain(|path| may_hold_battle(path));
    paths
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Battle,
    /// It has entries for others to include, and no battle.
    Library,
    Preset,
    Adventure,
}

/// What `check` makes of a valid file.
pub struct Checked {
    pub kind: FileKind,
    /// What is legal but surely unintended.
    pub warnings: Option<Warnings>,
}

pub fn check(file: &Path, overrides: &[Override]) -> Result<Checked, LoadError> {
    if adventure::is_adventure(file) {
        adventure::Adventure::load(file)?;
        return Ok(Checked { kind: FileKind::Adventure, warnings: None });
    }
    let reading = Reading::of_file(file);
    // A preset may be a bare block of rules, which is no document.
    if reading.is_err() && !may_hold_battle(file) {
        return Ok(Checked { kind: FileKind::Preset, warnings: None });
    }
    reading?.check(overrides)
}
