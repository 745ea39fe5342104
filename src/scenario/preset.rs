//! Presets: a named set of switches, which is a scenario file with only `name` and `rules`.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use super::{
    Draft, Entries, Formula, LoadError, Override, decode,
    format::{self, Document},
    locate::{self, Outline},
    names::{find_name, fold},
    overrides,
    problem::{Diagnostic, KeyPath, Problem, SourceText},
    resolve,
    saving::{self, Node, Original},
    switches, syntax,
};
use crate::{
    content::{Flux, Rules},
    dice::System,
    files::{self, WriteError},
    platform::{Platform, Storage},
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Preset {
    pub name: String,
    /// By key below `rules`, such as `crit` or `flux_table.Ivris.Wava`.
    pub values: BTreeMap<String, String>,
}

/// The rules of a scenario that says nothing but `dice`.
pub fn default_rules(dice: System) -> Rules {
    let rules = format::Rules { dice, ..format::Rules::default() };
    resolved(Document { rules, ..Document::default() }).expect("a test reads the default rules")
}

fn resolved(mut document: Document) -> Result<Rules, Vec<Problem>> {
    let layers = document.add_libraries(&[]);
    resolve::rules_alone(&document, &layers)
}

impl Preset {
    /// Where the window keeps presets.
    pub fn folder_in(data_folder: &Path) -> PathBuf {
        data_folder.join("presets")
    }

    /// Loads the file at `path`, or else the preset that was saved under that name.
    pub fn load(path: &Path) -> Result<Self, LoadError> {
        let saved =
            Self::path_for(&Self::folder_in(&Platform::data_folder()), &path.to_string_lossy());
        let path = if !Platform::exists(path) && Platform::exists(&saved) { &saved } else { path };
        let label = path.display().to_string();
        Self::parse(&label, &decode::read(path, &label)?)
    }

    fn parse(label: &str, text: &str) -> Result<Self, LoadError> {
        let (source, mut outline) = (SourceText::new(label, text), Outline::new(text));
        // The `rules` block may also stand alone.
        let bare = locate::options().from_str::<format::Rules>(text).ok();
        let root = if bare.is_some() { KeyPath::default() } else { KeyPath::root("rules") };
        let document = match bare {
            Some(rules) => Document { rules, ..Document::default() },
            None => syntax::parse(&source)?,
        };
        let rules = resolved(document.clone()).map_err(|problems| {
            LoadError::from_problems(problems, |Problem { path, cause }| {
                source
                    .diagnostic(outline.find(&KeyPath(path.0[1 - root.0.len()..].to_vec())), cause)
            })
        })?;
        let Some(block) = outline.span(&root) else {
            return Err(
                Diagnostic::about(label, "has no rules, such as (rules: (crit: Double))").into()
            );
        };
        let mut written: Vec<_> =
            outline.children(&block).iter().filter_map(|child| child.key.clone()).collect();
        let flux = |name: &str| {
            Some(Flux::ALL[find_name(name, Flux::ALL.into_iter().map(Flux::name)).ok()?])
        };
        for (attack, row) in &document.rules.flux_table.0 {
            written.extend(
                row.names()
                    .filter_map(|target| Some(switches::cell_key(flux(attack)?, flux(target)?))),
            );
        }
        let values = switches::values(&rules).filter(|(key, _)| written.contains(key)).collect();
        Ok(Self { name: document.name, values })
    }

    pub fn overrides(&self) -> Vec<Override> {
        self.values
            .iter()
            .map(|(key, value)| Override::new(format!("rules.{key}"), value))
            .collect()
    }

    fn path_for(folder: &Path, name: &str) -> PathBuf {
        folder.join(files::file_stem(name) + ".ron")
    }

    /// What saving in `folder` would change of a preset that is there, a line for each switch.
    pub fn differences_in(&self, folder: &Path) -> Vec<String> {
        let path = Self::path_for(folder, &self.name);
        let saved = match Platform::exists(&path).then(|| Self::load(&path)) {
            None => return Vec::new(),
            Some(Err(error)) => return vec![format!("It can't be read: {}", error.causes())],
            Some(Ok(saved)) => saved,
        };
        let keys: BTreeSet<_> = saved.values.keys().chain(self.values.keys()).collect();
        let line = |key: &String| {
            let [old, new] = [&saved, self]
                .map(|preset| preset.values.get(key).map_or("not set", String::as_str));
            (old != new).then(|| saving::difference(key, old, new))
        };
        keys.into_iter().filter_map(line).collect()
    }

    /// The same preset, with a number after its name if `folder` has one of that name.
    pub fn beside_those_in(self, folder: &Path) -> Self {
        // A file's name is cut short, and the number has to stay in it.
        let start: String = self.name.chars().take(20).collect();
        let numbered = (2_u32..).map(|number| format!("{} {number}", start.trim_end()));
        let mut names = std::iter::once(self.name).chain(numbered);
        let name =
            names.find(|name| !Platform::exists(&Self::path_for(folder, name))).unwrap_or_default();
        Self { name, values: self.values }
    }

    /// A preset of this name that is there already is changed, and keeps its comments.
    pub fn save_in(&self, folder: &Path) -> Result<PathBuf, WriteError> {
        let path = Self::path_for(folder, &self.name);
        let text = self.text_over(&Original::of_file(&path).unwrap_or_default());
        files::write_atomically(&path, text.as_bytes()).map(|()| path)
    }

    fn text_over(&self, original: &Original) -> String {
        let text = original.plain();
        let bare = locate::options().from_str::<format::Rules>(&text).ok();
        let is_bare = bare.is_some();
        let blank = || Draft::empty().document;
        let old = bare.map(|rules| Document { rules, ..blank() }).or_else(|| original.document());
        let old = old.unwrap_or_else(blank);
        let saved = Self::parse("", &text).unwrap_or_default();
        let mut new = Document { name: self.name.clone(), ..old.clone() };
        self.set_in(&mut new.rules, &saved);
        let trees = [saved.tree(&old), self.tree(&new)];
        let [old, new] =
            trees.each_ref().map(|tree| tree.child("rules").filter(|_| is_bare).unwrap_or(tree));
        let reads_rightly =
            |text: &str| Self::parse("", text).is_ok_and(|read| read.values == self.values);
        original.changed(old, new, reads_rightly)
    }

    /// Changes `rules`, which are those of `saved`, where this preset differs.
    fn set_in(&self, rules: &mut format::Rules, saved: &Self) {
        let mut table = std::mem::take(&mut rules.flux_table);
        let mut document = Document { rules: rules.clone(), ..Document::default() };
        let cells = Flux::ALL.into_iter().flat_map(|one| Flux::ALL.map(|other| (one, other)));
        let mut changes = self.clone();
        changes.values.retain(|key, value| saved.values.get(key) != Some(value));
        for (attack, target) in cells {
            let key = switches::cell_key(attack, target);
            if let Some(factor) = changes.values.remove(&key) {
                let row = entry(&mut table, attack.name(), Entries::default());
                *entry(row, target.name(), Formula(String::new())) = Formula(factor);
            } else if let Some(row) = table.get_mut(attack.name())
                && !self.values.contains_key(&key)
            {
                row.0.retain(|(name, _)| fold(name) != fold(target.name()));
            }
        }
        table.0.retain(|(_, row)| !row.0.is_empty());
        // The values come from rules that were read, so each is one that its switch takes.
        _ = overrides::apply(&mut document, &changes.overrides());
        *rules = format::Rules { flux_table: table, ..document.rules };
    }

    /// The tree of `document` with this preset's switches alone, even those at their defaults.
    fn tree(&self, document: &Document) -> Node {
        let mut tree = saving::tree_of(document);
        if let Some(rules) = tree.child_mut("rules") {
            let sets = |switch: &Node| {
                self.values.keys().any(|key| key.split('.').next() == Some(&switch.key))
            };
            rules.children.retain(sets);
            rules.children.iter().chain([&*rules]).for_each(|node| node.is_default.set(false));
        }
        tree.child("version").into_iter().for_each(|version| version.is_default.set(false));
        tree
    }
}

/// The entry of that name, which is added as `blank` if need be.
fn entry<'a, T>(entries: &'a mut Entries<T>, name: &str, blank: T) -> &'a mut T {
    let found = entries.names().position(|own| fold(own) == fold(name));
    let index = found.unwrap_or_else(|| {
        entries.0.push((name.to_owned(), blank));
        entries.0.len() - 1
    });
    &mut entries.0[index].1
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::{SWITCHES, Values, load};

    #[test]
    fn every_switch_of_the_format_is_described_and_takes_the_values_that_it_offers() {
        let text = locate::options().to_string(&format::Rules::default()).unwrap();
        let mut outline = Outline::new(&text);
        assert_eq!(outline.children(&outline.whole()).len(), SWITCHES.len() + 1);
        let encounter = crate::testing::Sketch::on(&[". ."])
            .red("A", (0, 0), "")
            .blue("B", (1, 0), "")
            .encounter();
        for switch in SWITCHES {
            let offered = match &switch.values {
                Values::Keywords(words) => words.iter().map(|&word| word.to_owned()).collect(),
                Values::Numbers(range) => vec![range.start().to_string(), range.end().to_string()],
                Values::Share => vec!["0".to_owned(), "1/3".to_owned()],
            };
            for value in offered {
                let changed =
                    encounter.with(&[Override::new(format!("rules.{}", switch.key), &value)]);
                assert_eq!((switch.value)(&changed.unwrap().setup.rules), value);
            }
        }
    }

    #[test]
    fn a_saved_preset_changes_what_it_names_and_nothing_else() {
        let values = [
            ("crit", "Double"),
            ("storage_share", "1/3"),
            ("timeslot_bonus", "-1"),
            ("flux_table.Ivris.Wava", "3"),
        ];
        let values = values.map(|(key, value)| (key.to_owned(), value.to_owned())).into();
        let (preset, folder) =
            (Preset { name: "Mine \"2\"".to_owned(), values }, tempfile::tempdir().unwrap());
        assert_eq!(Preset::load(&preset.save_in(folder.path()).unwrap()).as_ref(), Ok(&preset));
        let rules =
            |sets: &[Override]| load("last-torch".as_ref(), sets).unwrap().setup.rules.clone();
        let (before, after) = (rules(&[]), rules(&preset.overrides()));
        let changed =
            switches::values(&after).zip(switches::values(&before)).filter(|(now, was)| now != was);
        assert_eq!(changed.map(|(now, _)| now).collect::<BTreeMap<_, _>>(), preset.values);
    }

    #[test]
    fn saving_over_a_preset_changes_only_the_switches_that_differ() {
        let block = "(\n  cover: 2, // as published\n  crit: double,\n  fumble: Plain,\n  \
                     flux_table: {\"wava\": {\"ivris\": 3}}, // wet\n)";
        for text in [block.to_owned(), format!("// Ours\n(name: \"Mine\", rules: {block})\n")] {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("mine.ron");
            std::fs::write(&path, &text).unwrap();
            let mut preset = Preset { name: "Mine".to_owned(), ..Preset::load(&path).unwrap() };
            preset.values.remove("fumble");
            preset.values.insert("flux_table.Wava.Ivris".to_owned(), "4".to_owned());
            preset.values.insert("round_limit".to_owned(), "50".to_owned());
            preset.save_in(folder.path()).unwrap();
            let expected = text
                .replace("  fumble: Plain,\n", "")
                .replace(": 3", ": 4")
                .replace("published\n", "published\n  round_limit: 50,\n");
            assert_eq!(std::fs::read_to_string(&path).unwrap(), expected);
        }
    }

    #[test]
    fn a_wrong_preset_is_named_with_its_place() {
        for (text, message) in [
            ("(cover: -1)", "p:1:9: cover is -1"),
            ("(rules: (crt: Double))", "p:1:10: unknown field"),
        ] {
            let error = Preset::parse("p", text).unwrap_err().to_string();
            assert!(error.starts_with(message), "{error}");
        }
    }
}
