//! A valid scenario together with its document, so that it can be varied and written out.

use std::{collections::HashSet, sync::Arc};

use super::{
    Draft, LoadError, Override,
    draft::Includes,
    format::Document,
    layers::Layers,
    overrides,
    problem::{Diagnostic, KeyPath, Problem, Step},
    resolve::{self, Origins},
    syntax,
};
use crate::content::Setup;

#[derive(Debug)]
pub(super) struct Source {
    /// With its libraries' entries added, and its overrides applied.
    pub document: Document,
    pub layers: Layers,
    pub origins: Origins,
    pub includes: Arc<Includes>,
    /// What overrides have changed.
    pub changed: Vec<KeyPath>,
}

#[derive(Clone, Debug)]
pub struct Encounter {
    pub setup: Arc<Setup>,
    pub(super) source: Arc<Source>,
}

impl PartialEq for Encounter {
    fn eq(&self, other: &Self) -> bool {
        self.setup == other.setup
    }
}

impl Encounter {
    /// `place` traces a problem that no override caused.
    pub(super) fn new(
        mut document: Document,
        layers: Layers,
        includes: Arc<Includes>,
        overrides: &[Override],
        mut place: impl FnMut(Problem) -> Diagnostic,
    ) -> Result<Self, LoadError> {
        let changed = overrides::apply(&mut document, overrides)?;
        let place =
            |problem: Problem| match changed.iter().rfind(|(set, _)| problem.path.overlaps(set)) {
                Some((_, by)) => Diagnostic::about(&format!("--set {by}"), problem.cause),
                None => place(problem),
            };
        let (setup, origins) = resolve::resolve(&document, &layers)
            .map_err(|problems| LoadError::from_problems(problems, place))?;
        let changed = changed.into_iter().map(|(path, _)| path).collect();
        Ok(Self {
            setup: Arc::new(setup),
            source: Arc::new(Source { document, layers, origins, includes, changed }),
        })
    }

    fn varied(
        &self,
        document: Document,
        layers: Layers,
        overrides: &[Override],
    ) -> Result<Self, LoadError> {
        let place = |Problem { cause, .. }| Diagnostic::about(&self.setup.name, cause);
        let mut varied =
            Self::new(document, layers, Arc::clone(&self.source.includes), overrides, place)?;
        Arc::get_mut(&mut varied.source)
            .into_iter()
            .for_each(|source| source.changed.extend(self.source.changed.clone()));
        Ok(varied)
    }

    pub fn with(&self, overrides: &[Override]) -> Result<Self, LoadError> {
        self.varied(self.source.document.clone(), self.source.layers.clone(), overrides)
    }

    /// The same scenario with every sheet of its libraries resolved, used or not.
    pub fn with_every_sheet(&self, campaign: Option<&Draft>) -> Result<Self, LoadError> {
        let (mut document, mut layers) = (self.source.document.clone(), self.source.layers.clone());
        if layers.is_standalone() {
            layers = document.add_libraries(&[]);
        }
        campaign
            .into_iter()
            .for_each(|campaign| _ = document.add_library(campaign.document.clone()));
        self.varied(document, layers.with_every_sheet(), &[])
    }

    /// The scenario with all the content that it uses and every switch's value, so that no later
    /// change to a library or a default can reach it.
    pub fn to_standalone(&self) -> String {
        let (Source { document, origins, .. }, rules) = (&*self.source, &self.setup.rules);
        let mut document = Document { include: Vec::new(), ..document.clone() };
        document.rules.crit = Some(rules.crit);
        document.rules.focus_rounding = Some(rules.focus_rounding);
        document.rules.damage_rounding = Some(rules.damage_rounding);
        let entry = |steps: &[Step]| match steps {
            [Step::Field(list), Step::Index(index), ..] => Some((list.to_string(), *index)),
            _ => None,
        };
        for (list, index) in origins.symbols_taken_over.iter().filter_map(|path| entry(&path.0)) {
            if list == "props" { &mut document.props } else { &mut document.terrain }.0[index]
                .1
                .symbol = None;
        }
        let used: HashSet<_> = origins.used.iter().filter_map(|path| entry(&path.0)).collect();
        document
            .retain(|list, index| list == "categories" || used.contains(&(list.to_owned(), index)));
        syntax::options().to_string(&document).expect("a document holds only text and numbers")
    }
}
