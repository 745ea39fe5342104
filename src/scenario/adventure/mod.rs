//! Adventures: scenarios with the ways between them, and a party that goes through them.

mod built_in;
mod format;
mod resolve;
mod roster;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

pub use built_in::BUILT_IN;
pub use format::{Carry, Goal, Itinerary, Rest, Reward, Stage};
use rand::{SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

use super::{
    Draft, Encounter, KeyPath, LoadError, Override, decode, find_name,
    locate::{Outline, options},
    problem::{Diagnostic, SourceText},
    saving::{self, Original, paths::folder_of, tree_of},
    syntax,
};
use crate::{
    content::Fraction,
    dice::battle_seed,
    platform::{Platform, Storage},
};

/// A stage once it has been checked.
#[derive(Clone, Debug)]
pub struct Leg {
    pub name: String,
    /// As its file has it, with that file's own heroes.
    pub encounter: Encounter,
    /// With none, it is an ending.
    pub next: Vec<usize>,
}

/// A valid adventure. It starts at its first stage.
#[derive(Clone, Debug)]
pub struct Adventure {
    pub written: Itinerary,
    /// One for each of the written stages.
    pub legs: Vec<Leg>,
    /// The file that its party comes from.
    pub company: Draft,
    pub least_hp: Fraction,
}

/// An adventure's file that can be read, whatever problems it has.
#[derive(Clone, Debug)]
pub struct Manuscript {
    pub written: Itinerary,
    /// Where the paths in it start from.
    pub folder: PathBuf,
    label: String,
    text: String,
}

/// Whether `source` is a built-in adventure, or a file that has stages.
pub fn is_adventure(source: &Path) -> bool {
    if !Platform::is_file(source) {
        return find_name(&source.display().to_string(), BUILT_IN.iter().map(|it| it.name)).is_ok();
    }
    // It may have a slip that keeps it from being read.
    let starts_stages = |text: &str| {
        text.match_indices("stages").any(|(at, word)| {
            let is_word = text[..at].trim_end().ends_with(['(', ','])
                || text[..at].trim_end_matches([' ', '\t']).ends_with('\n');
            let rest = text[at + word.len()..].trim_start().strip_prefix(':');
            is_word && rest.is_some_and(|rest| rest.trim_start().starts_with('['))
        })
    };
    decode::read(source, "").is_ok_and(|text| {
        starts_stages(&text) && syntax::parse(&SourceText::new("", &text)).is_err()
    })
}

impl Manuscript {
    /// The file at `source`, or else the built-in adventure of that name.
    pub fn open(source: &Path) -> Result<Self, LoadError> {
        let label = source.display().to_string();
        if Platform::exists(source) {
            return Self::parse(&label, &decode::read(source, &label)?, folder_of(source));
        }
        let index = find_name(&label, BUILT_IN.iter().map(|entry| entry.name)).map_err(|hint| {
            Diagnostic::about(&label, format!("no such file or built-in adventure{hint}"))
        })?;
        let mut manuscript = Self::parse(&label, BUILT_IN[index].text, Path::new(""))?;
        let files =
            BUILT_IN[index].files.iter().map(|&(name, text)| (name.to_owned(), text.to_owned()));
        manuscript.written.files.0.extend(files);
        Ok(manuscript)
    }

    pub fn parse(label: &str, text: &str, folder: &Path) -> Result<Self, LoadError> {
        let source = SourceText::new(label, text);
        // A newer file may hold fields that are unknown here, and its version is the real cause.
        let version = Outline::new(text).span(&KeyPath::root("version"));
        if let Some(span) = version
            .filter(|span| text[span.clone()].parse().is_ok_and(|it: i64| it > format::VERSION))
        {
            let cause = format!("version {} is newer than this Fluxhex", &text[span.clone()]);
            return Err(source.diagnostic(span.start, cause).into());
        }
        let written = options().from_str(text).map_err(|error| {
            let (offset, cause) = match syntax::parse(&source) {
                Ok(_) => {
                    (0, "this is a scenario or a library; an adventure has `stages`".to_owned())
                }
                Err(_) => syntax::explain(text, &error),
            };
            source.diagnostic(offset, cause)
        })?;
        Ok(Self {
            written,
            folder: folder.to_owned(),
            label: label.to_owned(),
            text: text.to_owned(),
        })
    }

    /// With each problem traced to its line.
    pub fn check(&self) -> Result<Adventure, LoadError> {
        self.written.resolve(&self.folder).map_err(|problems| {
            let source = SourceText::new(&self.label, &self.text);
            let mut outline = Outline::new(&self.text);
            LoadError::from_problems(problems, |it| {
                source.diagnostic(outline.find(&it.path), it.cause)
            })
        })
    }
}

impl Itinerary {
    /// The text to save at `file`. What that holds keeps its comments and layout.
    pub fn text_for(&self, file: &Path) -> String {
        let tree = |itinerary: &Self| {
            let tree = tree_of(itinerary);
            tree.child("version").into_iter().for_each(|field| field.is_default.set(false));
            tree
        };
        let read = |text: &str| options().from_str::<Self>(text).ok();
        let old = Original::of_file(file).and_then(|it| Some((read(&it.plain())?, it)));
        match old {
            Some((old, text)) => {
                text.changed(&tree(&old), &tree(self), |it| read(it).as_ref() == Some(self))
            }
            None => saving::as_file(&tree(self)),
        }
    }
}

impl Adventure {
    pub fn load(source: &Path) -> Result<Self, LoadError> {
        Manuscript::open(source)?.check()
    }

    pub fn name(&self) -> &str {
        Some(self.written.name.trim())
            .filter(|name| !name.is_empty())
            .unwrap_or("Untitled adventure")
    }

    /// A stage with what varies in it drawn from `seed`. A value that doesn't go with those drawn
    /// before it, as when two props want one hex, is passed over.
    pub fn drawn(&self, stage: usize, seed: u64) -> Encounter {
        let mut rng = ChaCha8Rng::seed_from_u64(battle_seed(seed, stage as u64));
        let varied = self.written.stages[stage].vary.0.iter();
        let drawn: Vec<_> = varied
            .filter_map(|(key, values)| Some(Override::new(key, &values.choose(&mut rng)?.0)))
            .collect();
        let written = &self.legs[stage].encounter;
        let one_by_one = || {
            drawn.chunks(1).fold(written.clone(), |so_far, one| so_far.with(one).unwrap_or(so_far))
        };
        if drawn.is_empty() {
            written.clone()
        } else {
            written.with(&drawn).unwrap_or_else(|_| one_by_one())
        }
    }

    /// The same with all that `seed` decides drawn, and every file inside it, so that no later change to
    /// a file or a library reaches a run. `party` is the roster that sets out.
    pub fn frozen(&self, seed: u64, party: &Draft) -> Itinerary {
        const PARTY: &str = "party";
        let mut frozen =
            Itinerary { party: Some(PARTY.to_owned()), choose: None, ..self.written.clone() };
        frozen.files.0 = vec![(PARTY.to_owned(), party.text_for(Path::new(PARTY)))];
        for (index, (stage, leg)) in frozen.stages.iter_mut().zip(&self.legs).enumerate() {
            stage.name.clone_from(&leg.name);
            stage.scenario = format!("stage {}", index + 1);
            stage.vary.0.clear();
            frozen.files.0.push((stage.scenario.clone(), self.drawn(index, seed).to_standalone()));
        }
        frozen
    }

    /// How many stages come before each, by the shortest way.
    pub fn depths(&self) -> Vec<usize> {
        let ways: Vec<_> = self.legs.iter().map(|leg| leg.next.clone()).collect();
        resolve::depths(&ways).into_iter().map(Option::unwrap_or_default).collect()
    }
}
