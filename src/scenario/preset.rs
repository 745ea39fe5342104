//! Presets: a named set of switches, which is a scenario file with only `name` and `rules`.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use super::{
    LoadError, Override, decode,
    format::{self, Document, FORMAT_VERSION},
    locate::Outline,
    names::find_name,
    problem::{Diagnostic, KeyPath, Problem, SourceText},
    resolve, switches, syntax,
};
use crate::{
    content::{Flux, Rules},
    dice::System,
    files::{self, WriteError},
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
            Self::path_for(&Self::folder_in(&files::data_folder()), &path.to_string_lossy());
        let path = if !path.exists() && saved.exists() { &saved } else { path };
        let label = path.display().to_string();
        Self::parse(&label, &decode::read(path, &label)?)
    }

    fn parse(label: &str, text: &str) -> Result<Self, LoadError> {
        let (source, mut outline) = (SourceText::new(label, text), Outline::new(text));
        // The `rules` block may also stand alone.
        let bare = syntax::options().from_str::<format::Rules>(text).ok();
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

    pub fn save_in(&self, folder: &Path) -> Result<PathBuf, WriteError> {
        let path = Self::path_for(folder, &self.name);
        files::write_atomically(&path, self.to_ron().as_bytes()).map(|()| path)
    }

    fn to_ron(&self) -> String {
        let (mut lines, mut table) = (String::new(), BTreeMap::<_, Vec<_>>::new());
        for (key, value) in &self.values {
            let is_bare = value.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
            let value = if is_bare { value.clone() } else { format!("{value:?}") };
            match key.split('.').collect::<Vec<_>>()[..] {
                [_, attack, target] => {
                    table.entry(attack).or_default().push(format!("{target:?}: {value}"))
                }
                _ => lines += &format!("        {key}: {value},\n"),
            }
        }
        if !table.is_empty() {
            let rows: Vec<_> = table
                .iter()
                .map(|(attack, cells)| format!("{attack:?}: {{{}}}", cells.join(", ")))
                .collect();
            lines += &format!("        flux_table: {{{}}},\n", rows.join(", "));
        }
        format!(
            "(\n    version: {FORMAT_VERSION},\n    name: {:?},\n    rules: (\n{lines}    ),\n)\n",
            self.name
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::{SWITCHES, Values, load};

    #[test]
    fn every_switch_of_the_format_is_described_and_takes_the_values_that_it_offers() {
        let text = syntax::options().to_string(&format::Rules::default()).unwrap();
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
