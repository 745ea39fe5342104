//! What a question is asked of, and the study that answers it.

use std::path::PathBuf;

use super::Kind;
use crate::{
    scenario::{self, BUILT_IN, Encounter, LoadError, Override},
    sim::{self, Axes, Batch, Changes, Lineup, Page, Variant},
    words::names,
};

#[derive(Clone)]
pub enum Scope {
    /// `simulated` is `written` with what the Rules panel has changed.
    One {
        written: Encounter,
        simulated: Encounter,
    },
    BuiltIn,
    Folder(PathBuf),
}

fn causes(error: LoadError) -> String {
    error.causes()
}

impl Scope {
    pub(super) fn name(&self) -> &str {
        match self {
            Self::One { written, .. } => &written.setup.name,
            Self::BuiltIn | Self::Folder(_) => "Scenarios",
        }
    }

    fn lineup(&self) -> Result<Lineup, String> {
        let paths = match self {
            Self::One { simulated, .. } => return Ok(Lineup::of([simulated.clone()])),
            Self::BuiltIn => BUILT_IN.iter().map(|entry| entry.name.into()).collect(),
            Self::Folder(folder) => scenario::battles_in(folder),
        };
        if paths.is_empty() {
            return Err("That folder has no scenario.".to_owned());
        }
        let load = |path: &PathBuf| {
            scenario::load(path, &[])
                .map_err(|error| format!("\"{}\": {}", path.display(), error.causes()))
        };
        Ok(Lineup::of(paths.iter().map(load).collect::<Result<Vec<_>, _>>()?))
    }

    /// `typed` is what the form's two fields hold.
    pub(super) fn answer(
        &self,
        kind: Kind,
        typed: &[String; 2],
        batch: Batch,
    ) -> Result<Page, String> {
        let levels = |_: &_| batch.levels.clone();
        let is_given = |text: &&str| !text.trim().is_empty();
        if kind == Kind::Sweep {
            let each = typed
                .iter()
                .map(String::as_str)
                .filter(is_given)
                .map(|it| names::as_flag(it).parse());
            let axes = Axes::new(each.collect::<Result<_, &str>>()?)?;
            let lineup = self.lineup()?.varied(&[], &axes).map_err(causes)?;
            let has_overall = !matches!(self, Self::One { .. });
            return Ok(sim::sweep(&lineup, &axes, &batch, &levels, has_overall)
                .map_err(causes)?
                .page());
        }
        let set: Vec<_> = typed[0].split(';').filter(is_given).map(names::as_flag).collect();
        let overrides: Vec<Override> =
            set.iter().map(|it| it.parse()).collect::<Result<_, &str>>()?;
        let changes = Changes { set, rules: None };
        // A comparison starts from the scenario as it is written, without what the Rules panel changed.
        let lineup = match self {
            Self::One { written, .. } => Lineup::of([written.clone()]),
            Self::BuiltIn | Self::Folder(_) => self.lineup()?,
        };
        let lineup = lineup.changed(&overrides).map_err(causes)?;
        let base = Batch { changes: Changes::default(), ..batch.clone() };
        match (kind, self) {
            (Kind::Survey, _) => {
                Ok(sim::survey(&lineup, &Batch { changes, ..base }, &levels, false).page())
            }
            _ if lineup.is_idle => Err("That changes nothing that these battles use.".to_owned()),
            (_, Self::One { written, .. }) => {
                batch.progress.expect(batch.battles);
                let encounter = lineup.entrants[0].changed.clone();
                let variant =
                    Variant { encounter, source: None, changes, levels: batch.levels.clone() };
                Ok(sim::compare(written, &variant, &base).page())
            }
            _ => Ok(sim::compare_all(&lineup, &changes, &base, &levels).page()),
        }
    }
}
