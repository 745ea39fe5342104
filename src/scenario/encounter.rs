//! A valid scenario together with its document, so that it can be varied and written out.

use std::{collections::HashSet, path::Path, sync::Arc};

use super::{
    Draft, LoadError, Override, Warnings,
    format::Document,
    includes::Includes,
    layers::Layers,
    locate, map_picture, overrides,
    problem::KeyPath,
    resolve::Origins,
    written::{Variant, Written},
};
use crate::content::Setup;

#[derive(Debug)]
pub(super) struct Source {
    /// The scenario before any override.
    pub written: Arc<Written>,
    /// Every override since then, in order.
    pub overrides: Vec<Override>,
    /// With its overrides applied, and with at least those of its libraries' entries that it uses.
    pub document: Document,
    pub layers: Layers,
    pub origins: Origins,
    pub includes: Arc<Includes>,
    /// What overrides have changed.
    pub changed: Vec<KeyPath>,
}

impl Source {
    /// The source of a library, which has no battle to override.
    pub fn of_library(written: Written, origins: Origins) -> Self {
        Self {
            document: written.document.clone(),
            layers: written.layers.clone(),
            includes: Arc::clone(&written.includes),
            written: Arc::new(written),
            overrides: Vec::new(),
            changed: Vec::new(),
            origins,
        }
    }

    fn used_names(&self) -> impl Iterator<Item = &str> {
        self.origins.used.iter().filter_map(|path| self.document.entry_name(path))
    }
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
    pub(super) fn new(written: Written, overrides: &[Override]) -> Result<Self, LoadError> {
        let variant = written.whole(&written.layers, overrides)?;
        Ok(Self::of(Arc::new(written), overrides.to_vec(), variant))
    }

    fn of(written: Arc<Written>, overrides: Vec<Override>, variant: Variant) -> Self {
        let Variant { mut setup, document, layers, origins, changed } = variant;
        map_picture::locate(&mut setup, &written.includes.folder);
        let includes = Arc::clone(&written.includes);
        let source = Source { written, overrides, document, layers, origins, includes, changed };
        Self { setup: Arc::new(setup), source: Arc::new(source) }
    }

    /// The scenario with `overrides` after those that it has. It shares its libraries with this
    /// one, so the cost is that of what the battle uses.
    pub fn with(&self, overrides: &[Override]) -> Result<Self, LoadError> {
        let written = &self.source.written;
        let overrides = [&self.source.overrides, overrides].concat();
        let variant = written.part(&written.layers, &overrides, self.source.used_names())?;
        Ok(Self::of(Arc::clone(written), overrides, variant))
    }

    /// What is legal in it but surely unintended.
    pub fn warnings(&self) -> Warnings {
        Warnings::of(self)
    }

    /// The overrides, from loading and from [`Self::with`], without which the battle would be the
    /// same. Of two that do the same, it is the later.
    pub fn idle_overrides(&self) -> Vec<Override> {
        let Source { written, overrides, .. } = &*self.source;
        if overrides.is_empty() {
            return Vec::new();
        }
        // The file's own entries that the battle doesn't use have no part in the comparison.
        let layers = written.layers.with_nothing_own();
        let battle = |overrides: &[Override]| {
            let variant = written.part(&layers, overrides, self.source.used_names());
            variant.ok().map(|variant| variant.setup)
        };
        let with_all = battle(overrides);
        let mut needed = overrides.clone();
        let mut idle = Vec::new();
        for index in (0..needed.len()).rev() {
            let left_out = needed.remove(index);
            if battle(&needed) == with_all {
                idle.insert(0, left_out);
            } else {
                needed.insert(index, left_out);
            }
        }
        idle
    }

    /// The same scenario with every sheet of its libraries resolved, used or not.
    pub fn with_every_sheet(&self, campaign: Option<&Draft>) -> Result<Self, LoadError> {
        let Source { written, overrides, includes, .. } = &*self.source;
        let mut document = written.document.clone();
        overrides::apply(&mut document, overrides)?;
        let layers = match written.layers.is_standalone() {
            true => document.add_libraries(&[]),
            false => written.layers.clone(),
        };
        if let Some(campaign) = campaign {
            document.add_library(campaign.document.clone());
            // The campaign's sheets may need a newer library than the battle's.
            document.add_library(campaign.built_in().clone());
        }
        let widened = Written {
            label: self.setup.name.clone(),
            text: None,
            document,
            layers: layers.with_every_sheet(),
            includes: Arc::clone(includes),
        };
        Self::new(widened, &[])
    }

    /// The scenario with all the content that it uses and every switch's value, so that no later
    /// change to a library or a default can reach it.
    pub fn to_standalone(&self) -> String {
        self.to_standalone_with(self.setup.picture.as_ref().map_or(Path::new(""), |it| &it.path))
    }

    /// The same with `picture` as the path of its picture, if it has one.
    pub fn to_standalone_with(&self, picture: &Path) -> String {
        let mut document = self.without_includes();
        document.rules.spell_out(&self.setup.rules);
        document.set_picture_path(picture);
        locate::options().to_string(&document).expect("a document holds only text and numbers")
    }

    /// Its document with all the content that it uses.
    pub(super) fn without_includes(&self) -> Document {
        let Source { document, origins, .. } = &*self.source;
        let mut document = Document { include: Vec::new(), ..document.clone() };
        for (list, index) in origins.symbols_taken_over.iter().filter_map(KeyPath::entry) {
            let kinds = if list == "props" { &mut document.props } else { &mut document.terrain };
            kinds.0[index].1.symbol = None;
        }
        let used: HashSet<_> = origins.used.iter().filter_map(KeyPath::entry).collect();
        document.retain(|list, index, _| list == "categories" || used.contains(&(list, index)));
        document
    }
}
