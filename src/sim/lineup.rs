//! Which of many scenarios a study counts. One that a change doesn't fit would end the run, and one
//! that it doesn't affect would dilute the total.

use serde::Serialize;

use super::{Axes, Batch, Context};
use crate::{
    ai::Level,
    content::Setup,
    scenario::{Encounter, LoadError, Override},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Why {
    DoesNotFit,
    NotAffected,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct LeftOut {
    pub name: String,
    pub why: Why,
    pub reason: String,
}

impl LeftOut {
    /// For a scenario in which the battles were played, and came out the same.
    pub(super) fn unmoved(name: &str) -> Self {
        let reason = "every battle went just the same".to_owned();
        Self { name: name.to_owned(), why: Why::NotAffected, reason }
    }

    /// The sentences that name them. The reasons go among `context`'s caveats.
    pub(super) fn tell(all: &[Self], context: &mut Context) -> Vec<String> {
        let unfit = all.iter().filter(|one| one.why == Why::DoesNotFit);
        context.add_caveats(unfit.map(|one| format!("{} is left out: {}.", one.name, one.reason)));
        let sentence = |(why, verb)| {
            let names: Vec<_> =
                all.iter().filter(|one| one.why == why).map(|it| &*it.name).collect();
            let them = if names.len() == 1 { "it" } else { "them" };
            let names = Some(names.join(", ")).filter(|names| !names.is_empty())?;
            Some(format!("Left out of the total, as the change doesn't {verb} {them}: {names}."))
        };
        [(Why::DoesNotFit, "fit"), (Why::NotAffected, "affect")]
            .into_iter()
            .filter_map(sentence)
            .collect()
    }
}

pub struct Entrant {
    pub written: Encounter,
    pub changed: Encounter,
}

/// It always has at least one entrant.
pub struct Lineup {
    pub entrants: Vec<Entrant>,
    pub left_out: Vec<LeftOut>,
    /// The change affects none of them, so that there is nothing to dilute and all are kept.
    pub is_idle: bool,
}

impl Lineup {
    /// There must be at least one.
    pub fn of(scenarios: impl IntoIterator<Item = Encounter>) -> Self {
        let entrant = |written: Encounter| Entrant { changed: written.clone(), written };
        Self {
            entrants: scenarios.into_iter().map(entrant).collect(),
            left_out: Vec::new(),
            is_idle: false,
        }
    }

    /// Those that `overrides` fit and affect, with that change made.
    pub fn changed(self, overrides: &[Override]) -> Result<Self, LoadError> {
        self.sifted(|entrant| {
            entrant.changed = entrant.written.with(overrides)?;
            Ok(entrant.changed.idle_overrides().len() < overrides.len())
        })
    }

    /// Those that `overrides` and every point of `axes` fit, and that `axes` affect.
    pub fn varied(self, overrides: &[Override], axes: &Axes) -> Result<Self, LoadError> {
        self.sifted(|entrant| {
            entrant.changed = entrant.written.with(overrides)?;
            axes.check(&entrant.changed)
        })
    }

    /// `is_affected` fails where the change doesn't fit. If it fits none, that is the error.
    fn sifted(
        self,
        is_affected: impl Fn(&mut Entrant) -> Result<bool, LoadError>,
    ) -> Result<Self, LoadError> {
        let Self { entrants, mut left_out, .. } = self;
        let mut fitting = Vec::new();
        let mut first_error = None;
        for mut entrant in entrants {
            match is_affected(&mut entrant) {
                Ok(is_affected) => fitting.push((entrant, is_affected)),
                Err(error) => {
                    let name = entrant.written.setup.name.clone();
                    left_out.push(LeftOut { name, why: Why::DoesNotFit, reason: error.causes() });
                    first_error.get_or_insert(error);
                }
            }
        }
        if let Some(error) = first_error.filter(|_| fitting.is_empty()) {
            return Err(error);
        }
        let is_idle = fitting.iter().all(|(_, is_affected)| !is_affected);
        let unaffected = fitting.extract_if(.., |(_, is_affected)| !*is_affected && !is_idle);
        left_out.extend(unaffected.map(|(entrant, _)| LeftOut {
            name: entrant.written.setup.name.clone(),
            why: Why::NotAffected,
            reason: "it uses nothing that is changed".to_owned(),
        }));
        let entrants = fitting.into_iter().map(|(entrant, _)| entrant).collect();
        Ok(Self { entrants, left_out, is_idle })
    }

    /// Studies each in turn. After a cancel it gives one more result, which says so even if the one
    /// before was whole.
    pub(super) fn each<T>(
        &self,
        batch: &Batch,
        levels: Levels<'_>,
        study: impl Fn(&Entrant, &Batch) -> T,
    ) -> Vec<T> {
        let mut results = Vec::new();
        for entrant in &self.entrants {
            let is_last = batch.progress.is_cancelled();
            let levels = levels(&entrant.changed.setup);
            results.push(study(entrant, &Batch { levels, ..batch.clone() }));
            if is_last {
                break;
            }
        }
        results
    }
}

/// Gives each party of a scenario its level.
pub type Levels<'a> = &'a dyn Fn(&Setup) -> Vec<Level>;
