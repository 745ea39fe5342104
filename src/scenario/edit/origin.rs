//! Where an entry comes from, and which other entry of its name it hides.

use std::{collections::HashMap, path::Path};

use super::List;
use crate::scenario::{Draft, fold};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Home {
    File,
    /// With the name of its file.
    Include(String),
    Campaign,
    BuiltIn,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    pub home: Home,
    pub overrides: Option<Home>,
    /// It is the file's own, and just as the campaign has it.
    pub is_campaigns_copy: bool,
}

impl Draft {
    /// The origin of every entry of `list` that can be named, by its folded name.
    pub fn origins(&self, list: List, campaign: &Self) -> HashMap<String, Origin> {
        let file_name = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
        let included = self.included_files().map(|path| Home::Include(file_name(path)));
        let homes = [Home::File].into_iter().chain(included).chain([Home::BuiltIn]);
        let layers = self.layers().zip(homes).chain([(&campaign.document, Home::Campaign)]);
        let mut origins = HashMap::<String, Origin>::new();
        for (layer, home) in layers {
            for name in layer.names(list.key()) {
                let first =
                    || Origin { home: home.clone(), overrides: None, is_campaigns_copy: false };
                let origin = origins.entry(fold(name)).or_insert_with(first);
                if origin.home == home {
                    continue;
                }
                if home == Home::Campaign && self.entry(list, name) == campaign.entry(list, name) {
                    origin.is_campaigns_copy = origin.home == Home::File;
                } else {
                    origin.overrides.get_or_insert_with(|| home.clone());
                }
            }
        }
        origins
    }

    /// A blank draft whose own entries are these, from here or from `campaign`, with all that they
    /// need. So they can be checked and told of, whatever else is wrong here.
    pub fn specimen(&self, campaign: &Self, list: List, names: &[String]) -> Self {
        let mut specimen = Self::blank();
        specimen.document.rules = self.document.rules.clone();
        specimen.adopt_categories(self);
        for name in names {
            specimen.adopt(
                if self.entry(list, name).is_some() { self } else { campaign },
                list,
                name,
            );
            specimen.copy_entry(list, name, name);
        }
        specimen
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn an_entry_comes_from_the_first_place_that_has_it_and_overrides_the_next() {
        let folder = tempfile::tempdir().unwrap();
        let gear = |entries: &str| format!("(gear: {{{entries}}})");
        let included = gear(r#""Cloak": (), "Belt": (), "Felt Boots": ()"#);
        fs::write(folder.path().join("kit.ron"), included).unwrap();
        let own =
            r#"(include: ["kit.ron"], gear: {"cloak": (), "Ring": (), "Hat": (), "Cap": ()})"#;
        let draft = Draft::parse("f", own, Some(&folder.path().join("f.ron"))).unwrap();
        let kept = gear(r#""Ring": (), "Hat": (evade: 1), "Wig": ()"#);
        let origins = draft.origins(List::Gear, &Draft::parse("c", &kept, None).unwrap());
        let kit = || Home::Include("kit.ron".to_owned());
        for (name, home, overrides, is_campaigns_copy) in [
            ("cap", Home::File, None, false),
            ("cloak", Home::File, Some(kit()), false),
            ("ring", Home::File, None, true),
            ("hat", Home::File, Some(Home::Campaign), false),
            ("belt", kit(), None, false),
            ("felt boots", kit(), Some(Home::BuiltIn), false),
            ("wig", Home::Campaign, None, false),
            ("tide mail", Home::BuiltIn, None, false),
        ] {
            assert_eq!(origins[name], Origin { home, overrides, is_campaigns_copy }, "{name}");
        }
    }
}
