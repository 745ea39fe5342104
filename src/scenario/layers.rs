//! Libraries: a file's own entries come first, then those that it includes, then the built-in ones.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use super::{
    builtin, decode,
    format::Document,
    locate::Outline,
    names::{fold, invisible_in},
    problem::{Diagnostic, KeyPath, SourceText},
    syntax,
    values::Entries,
};
use crate::platform::{Platform, Storage};

pub const LISTS: [&str; 9] =
    ["sheets", "actions", "gear", "statuses", "terrain", "props", "intents", "items", "categories"];
const MOST_INCLUDES: usize = 32;
const MOST_INCLUDED_BYTES: usize = 8 << 20;

/// Runs `$body` for each list of named entries, with the list of every document that is given.
macro_rules! each_list {
    (|$name:ident, $($list:ident = $document:tt),+| $body:expr) => {
        [
            each_list!(@ sheets $name, $($list = $document),+; $body),
            each_list!(@ actions $name, $($list = $document),+; $body),
            each_list!(@ gear $name, $($list = $document),+; $body),
            each_list!(@ statuses $name, $($list = $document),+; $body),
            each_list!(@ terrain $name, $($list = $document),+; $body),
            each_list!(@ props $name, $($list = $document),+; $body),
            each_list!(@ intents $name, $($list = $document),+; $body),
            each_list!(@ items $name, $($list = $document),+; $body),
            each_list!(@ categories $name, $($list = $document),+; $body),
        ]
    };
    (@ $field:ident $name:ident, $($list:ident = $document:tt),+; $body:expr) => {{
        let $name = stringify!($field);
        $(let $list = &mut $document.$field;)+
        $body
    }};
}

/// Where each layer's entries end in each list. The built-in ones come after the last.
#[derive(Clone, Debug, Default)]
pub struct Layers(Vec<[(&'static str, usize); 9]>);

impl Layers {
    /// 0 for the file itself, then a number for each include, then the built-in library's.
    pub fn of(&self, path: &KeyPath) -> usize {
        path.entry().map_or(0, |(list, index)| self.of_entry(list, index))
    }

    fn of_entry(&self, list: &str, index: usize) -> usize {
        let ends_before = |ends: &&[(&str, usize); 9]| {
            ends.iter().any(|(name, end)| *name == list && *end <= index)
        };
        self.0.iter().take_while(ends_before).count()
    }

    pub fn is_standalone(&self) -> bool {
        self.0.is_empty()
    }

    /// As if the file's own entries were a library's, so that only those in use are resolved.
    pub fn with_nothing_own(&self) -> Self {
        Self([LISTS.map(|list| (list, 0))].into_iter().chain(self.0.iter().copied()).collect())
    }

    /// As if the file had every sheet for its own, so that all are resolved.
    pub fn with_every_sheet(&self) -> Self {
        let widened = |(list, end)| (list, if list == "sheets" { usize::MAX } else { end });
        Self(self.0.iter().map(|ends| ends.map(widened)).collect())
    }
}

/// A file that another includes.
#[derive(Debug)]
pub struct Included {
    pub label: String,
    pub text: String,
    pub document: Document,
}

fn add<T>(own: &mut Entries<T>, library: &mut Entries<T>) -> usize {
    let (count, defined) = (own.0.len(), own.names().map(fold).collect::<HashSet<_>>());
    own.0.extend(library.0.drain(..).filter(|(name, _)| !defined.contains(&fold(name))));
    count
}

impl Document {
    /// Adds the entries of `includes` and of the built-in library that aren't defined before them.
    pub fn add_libraries(&mut self, includes: &[Included]) -> Layers {
        let built_in = library_for(self, includes);
        let mut table = built_in.rules.flux_table.clone();
        for (attack, row) in &mut self.rules.flux_table.0 {
            if let Some((_, published)) =
                table.0.iter_mut().find(|(name, _)| fold(name) == fold(attack))
            {
                add(row, published);
            }
        }
        add(&mut self.rules.flux_table, &mut table);
        let libraries = includes.iter().map(|file| &file.document).chain([built_in]);
        Layers(libraries.map(|library| self.add_library(library.clone())).collect())
    }

    pub fn add_library(&mut self, mut library: Self) -> [(&'static str, usize); 9] {
        // A library's deeds name its attributes, so a category can gain but not lose them.
        for (name, members) in &mut self.categories.0 {
            let same = library.categories.0.iter().filter(|(other, _)| fold(other) == fold(name));
            members.extend(same.flat_map(|(_, theirs)| theirs.iter().cloned()));
        }
        each_list!(|list, own = self, theirs = library| (list, add(own, theirs)))
    }

    /// Exchanges each entry for its namesake in `other`, if there is one.
    pub fn retune(&mut self, other: &mut Self) {
        each_list!(|_list, ours = self, theirs = other| for (name, entry) in &mut theirs.0 {
            ours.get_mut(name).into_iter().for_each(|own| std::mem::swap(own, entry));
        });
    }

    /// Drops the entries that `library` has just the same, but for those that are `kept` by list and name.
    pub fn drop_copies_of(&mut self, mut library: Self, kept: impl Fn(&str, &str) -> bool) {
        each_list!(|list, ours = self, theirs = library| {
            ours.0.retain(|(name, entry)| kept(list, name) || theirs.get(name) != Some(entry));
        });
    }

    /// Drops the entries for which `is_kept`, given the list, the index and the name, says no.
    pub fn retain(&mut self, is_kept: impl Fn(&'static str, usize, &str) -> bool) {
        each_list!(|list, entries = self| {
            let mut indices = 0..;
            entries.0.retain(|(name, _)| indices.next().is_some_and(|index| is_kept(list, index, name)));
        });
    }

    /// A copy with the file's own entries and those whose folded name `is_wanted`, and its layers.
    pub fn part(&self, layers: &Layers, is_wanted: impl Fn(&str) -> bool) -> (Self, Layers) {
        let mut picker = Picker { whole: layers, part: layers.clone(), is_wanted };
        let part = Self {
            version: self.version,
            library: self.library,
            include: self.include.clone(),
            name: self.name.clone(),
            briefing: self.briefing.clone(),
            notes: self.notes.clone(),
            theme: self.theme,
            picture: self.picture.clone(),
            rules: self.rules.clone(),
            map: self.map.clone(),
            environment: self.environment.clone(),
            parties: self.parties.clone(),
            events: self.events.clone(),
            placed: self.placed.clone(),
            sheets: picker.pick("sheets", &self.sheets),
            actions: picker.pick("actions", &self.actions),
            gear: picker.pick("gear", &self.gear),
            statuses: picker.pick("statuses", &self.statuses),
            terrain: picker.pick("terrain", &self.terrain),
            props: picker.pick("props", &self.props),
            intents: picker.pick("intents", &self.intents),
            items: picker.pick("items", &self.items),
            categories: picker.pick("categories", &self.categories),
        };
        (part, picker.part)
    }

    /// Moves every list of entries but `kept` to `other`, and `other`'s here.
    pub fn swap_lists_but(&mut self, kept: &str, other: &mut Self) {
        each_list!(|list, ours = self, theirs = other| if list != kept {
            std::mem::swap(ours, theirs);
        });
    }

    /// The name of the sheet, action or other named entry that `path` leads into.
    pub fn entry_name(&self, path: &KeyPath) -> Option<&str> {
        let (list, index) = path.entry().filter(|(list, _)| LISTS.contains(list))?;
        self.names(list).get(index).copied()
    }

    pub fn names(&self, list: &str) -> Vec<&str> {
        match list {
            "sheets" => self.sheets.names().collect(),
            "actions" => self.actions.names().collect(),
            "gear" => self.gear.names().collect(),
            "statuses" => self.statuses.names().collect(),
            "terrain" => self.terrain.names().collect(),
            "props" => self.props.names().collect(),
            "intents" => self.intents.names().collect(),
            "items" => self.items.names().collect(),
            _ => self.categories.names().collect(),
        }
    }
}

/// Copies some of a document's entries, and keeps track of where each layer ends among those.
struct Picker<'a, F> {
    whole: &'a Layers,
    part: Layers,
    is_wanted: F,
}

impl<F: Fn(&str) -> bool> Picker<'_, F> {
    fn pick<T: Clone>(&mut self, list: &str, entries: &Entries<T>) -> Entries<T> {
        let is_kept = |&index: &usize| {
            self.whole.of_entry(list, index) == 0 || (self.is_wanted)(&fold(&entries.0[index].0))
        };
        let kept: Vec<_> = (0..entries.0.len()).filter(is_kept).collect();
        for (_, end) in self.part.0.iter_mut().flatten().filter(|(name, _)| *name == list) {
            *end = kept.partition_point(|index| index < end);
        }
        Entries(kept.into_iter().map(|index| entries.0[index].clone()).collect())
    }
}

/// The library that `document` asks for. An included entry may need the names that a newer one adds,
/// but an include doesn't retune the file.
pub fn library_for(document: &Document, includes: &[Included]) -> &'static Document {
    let newest = includes.iter().map(|file| file.document.library).fold(document.library, i64::max);
    builtin::library_up_to(document.library, newest)
}

/// Reads all that `document` includes, depth first and each file once. `file` is its own path.
pub fn includes(
    document: &Document,
    source: &SourceText<'_>,
    file: Option<&Path>,
) -> Result<Vec<Included>, Diagnostic> {
    let mut reader = Reader { found: Vec::new(), read: Vec::new(), chain: Vec::new() };
    reader.chain.extend(
        file.and_then(|file| Some((Platform::real_path(file)?, file.display().to_string()))),
    );
    reader.follow(
        &document.include,
        source,
        file.and_then(Path::parent).unwrap_or(Path::new("")),
    )?;
    Ok(reader.found)
}

struct Reader {
    found: Vec<Included>,
    read: Vec<PathBuf>,
    /// The files that lead to the one being read, each with its label.
    chain: Vec<(PathBuf, String)>,
}

impl Reader {
    fn follow(
        &mut self,
        names: &[String],
        source: &SourceText<'_>,
        folder: &Path,
    ) -> Result<(), Diagnostic> {
        for (index, name) in names.iter().enumerate() {
            let fault = |cause| {
                source.diagnostic(
                    Outline::new(source.text).find(&KeyPath::root("include").index(index)),
                    cause,
                )
            };
            // Either slash will do, so that a campaign's folder works on every platform.
            let path = folder.join(name.trim().replace('\\', "/"));
            let label = path.display().to_string();
            let Some(real) = Platform::real_path(&path).filter(|real| Platform::is_file(real))
            else {
                // `"lib\new.ron"` is valid RON, with a line feed in it.
                let hint = match name.contains(char::is_control) {
                    true => "; a backslash starts an escape, so write the path with /".to_owned(),
                    false => invisible_in(name).unwrap_or_default(),
                };
                return Err(fault(format!(
                    "the include \"{name}\" is missing: there is no file {label}{hint}"
                )));
            };
            if let Some(first) = self.chain.iter().position(|(earlier, _)| *earlier == real) {
                let circle: Vec<_> =
                    self.chain[first..].iter().map(|(_, label)| label.as_str()).collect();
                return Err(fault(format!(
                    "this include is circular: {} includes {label}",
                    circle.join(" includes ")
                )));
            } else if self.read.contains(&real) {
                continue;
            }
            let text = decode::read(&path, &label)?;
            let bytes = text.len() + self.found.iter().map(|file| file.text.len()).sum::<usize>();
            if self.found.len() >= MOST_INCLUDES || bytes > MOST_INCLUDED_BYTES {
                return Err(fault(
                    "the limit for includes is 32 files and 8 MiB together".to_owned(),
                ));
            }
            let inner = SourceText::new(&label, &text);
            let document = syntax::parse(&inner)?;
            let further = document.include.clone();
            self.found.push(Included { label: label.clone(), text: text.clone(), document });
            self.read.push(real.clone());
            self.chain.push((real, label.clone()));
            self.follow(&further, &inner, path.parent().unwrap_or(folder))?;
            self.chain.pop();
        }
        Ok(())
    }
}
