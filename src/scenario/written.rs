//! A scenario as it is written, with its libraries. Every variant of it shares this one copy, and
//! takes from it only the entries that it needs.

use std::{collections::HashSet, sync::Arc};

use super::{
    LoadError, Override,
    format::Document,
    includes::Includes,
    layers::Layers,
    locate::Outline,
    names::fold,
    overrides,
    problem::{Diagnostic, KeyPath, Problem, SourceText},
    resolve::{self, Origins},
};
use crate::content::Setup;

/// The lists whose entries take part in a battle without being named: by their symbol, or by being
/// on offer to everybody.
const ALWAYS_NEEDED: [&str; 4] = ["terrain", "props", "intents", "categories"];

#[derive(Debug)]
pub(super) struct Written {
    /// What messages call it.
    pub label: String,
    /// `None` for a draft or a record's scenario, whose problems have no line to point at.
    pub text: Option<String>,
    /// With its libraries' entries added.
    pub document: Document,
    pub layers: Layers,
    pub includes: Arc<Includes>,
}

/// A valid scenario, with its overrides applied to all of its libraries or to a part of them.
pub(super) struct Variant {
    pub setup: Setup,
    pub document: Document,
    pub layers: Layers,
    pub origins: Origins,
    /// What the overrides have changed.
    pub changed: Vec<KeyPath>,
}

impl Written {
    /// Checks and resolves the whole of it.
    pub fn whole(&self, layers: &Layers, overrides: &[Override]) -> Result<Variant, LoadError> {
        let mut document = self.document.clone();
        let changed = overrides::apply(&mut document, overrides)?;
        let (setup, origins) = resolve::resolve(&mut document, layers).map_err(|faults| {
            let mut place = self.placer(&document, layers);
            LoadError::from_problems(faults.found, |problem| {
                match changed.iter().rfind(|(set, _)| problem.path.overlaps(set)) {
                    Some((_, by)) => {
                        Diagnostic::about(&format!("--set {by}"), with_owner(&document, problem))
                    }
                    None => place(problem),
                }
            })
        })?;
        let changed = changed.into_iter().map(|(path, _)| path).collect();
        Ok(Variant { setup, document, layers: layers.clone(), origins, changed })
    }

    /// The same result as [`Self::whole`] gives, at the cost of only the entries that it uses.
    /// `likely` names the entries to start with.
    pub fn part<'a>(
        &'a self,
        layers: &Layers,
        overrides: &'a [Override],
        likely: impl Iterator<Item = &'a str>,
    ) -> Result<Variant, LoadError> {
        // A sheet names an action, which names a status or a sheet to summon, and so on.
        const LONGEST_CHAIN: usize = 8;
        // An entry of one list can hide its namesake in another, so namesakes come together.
        let always = ALWAYS_NEEDED.iter().flat_map(|list| self.document.names(list));
        let addressed = overrides.iter().flat_map(Override::possible_entries);
        let mut wanted: HashSet<_> = likely.chain(always).chain(addressed).map(fold).collect();
        for _ in 0..LONGEST_CHAIN {
            let (mut document, layers) = self.document.part(layers, |name| wanted.contains(name));
            let Ok(changed) = overrides::apply(&mut document, overrides) else { break };
            match resolve::resolve(&mut document, &layers) {
                Ok((setup, origins)) => {
                    let changed = changed.into_iter().map(|(path, _)| path).collect();
                    return Ok(Variant { setup, document, layers, origins, changed });
                }
                Err(faults) => {
                    let before = wanted.len();
                    wanted.extend(faults.unknown_names);
                    if wanted.len() == before {
                        break;
                    }
                }
            }
        }
        // A fault is explained with every entry at hand, since a hint may name any of them.
        self.whole(layers, overrides)
    }

    /// Traces a problem in `document`, which is this one or a variant of it, to the line of
    /// whichever file it comes from.
    pub fn placer(
        &self,
        document: &Document,
        layers: &Layers,
    ) -> impl FnMut(Problem) -> Diagnostic {
        let own = self.text.as_ref().map(|text| SourceText::new(&self.label, text));
        let included =
            self.includes.files.iter().map(|file| Some(SourceText::new(&file.label, &file.text)));
        let mut sources: Vec<_> = ([own].into_iter().chain(included))
            .map(|source| source.map(|source| (Outline::new(source.text), source)))
            .collect();
        move |Problem { mut path, cause }| {
            let layer = layers.of(&path);
            let (outline, source) = match sources.get_mut(layer) {
                Some(Some(found)) => found,
                Some(None) => return Diagnostic::about(&self.label, cause),
                None => {
                    let place = format!("{}: in the built-in library", self.label);
                    return Diagnostic::about(&place, cause);
                }
            };
            if let (1.., Some((list, index))) = (layer, path.entry()) {
                let name = document.names(list)[index];
                let own = self.includes.files[layer - 1].document.names(list);
                let index = own.iter().rposition(|other| *other == name).unwrap_or(0);
                path.0[1] = super::Step::Index(index);
            }
            source.diagnostic(outline.find(&path), cause)
        }
    }
}

/// The cause with the name of the entry that it lies in, which a key with `*` doesn't tell.
fn with_owner(document: &Document, Problem { path, cause }: Problem) -> String {
    match document.entry_name(&path) {
        Some(name) if !cause.contains(name) => format!("in \"{name}\", {cause}"),
        _ => cause,
    }
}
