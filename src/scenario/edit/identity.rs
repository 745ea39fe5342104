//! Telling one scenario from another by what is played, and not by what it is called.

use super::List;
use crate::scenario::{Draft, Encounter, default_rules, format::Document, saving, switches};

impl Encounter {
    /// It stays the same under another title, briefing, look, layout or file name, and when an
    /// entry that the battle doesn't use changes. Stored results depend on it, so it never changes.
    pub fn fingerprint(&self) -> String {
        let rules = &self.setup.rules;
        let usual = default_rules(rules.dice);
        let mut unusual: Vec<_> = (switches::values(rules).zip(switches::values(&usual)))
            .filter(|(own, usual)| own != usual || own.0 == "dice")
            .map(|((key, value), _)| format!(" {key}={value}"))
            .collect();
        unusual.sort();
        let text = self.draft().played_text() + &unusual.concat();
        format!("{:08x}-{}", crc32fast::hash(text.as_bytes()), text.len())
    }
}

impl Draft {
    /// All that is played but the rules.
    fn played_text(&self) -> String {
        let mut played = Self::empty();
        played.document = Document {
            version: 1,
            include: Vec::new(),
            name: String::new(),
            briefing: String::new(),
            notes: String::new(),
            theme: Default::default(),
            picture: None,
            rules: Default::default(),
            map: self.symbols().into_iter().map(String::from_iter).collect(),
            ..self.document.clone()
        };
        played.document.retain(|_, _, _| false);
        let mut wanted = Vec::new();
        for (lists, name) in played.document.references() {
            wanted.extend(lists.iter().map(|&list| (list, name.clone())));
        }
        // These take part without being named.
        for list in [List::Terrain, List::Props, List::Intents] {
            wanted.extend(self.all_names(list).into_iter().map(|name| (list, name)));
        }
        // So may an entry that hides a built-in one, which a built-in sheet can have.
        for list in List::ALL {
            let names = self.all_names(list).into_iter();
            wanted
                .extend(names.filter(|name| self.is_built_in(list, name)).map(|name| (list, name)));
        }
        wanted.iter().for_each(|(list, name)| played.adopt(self, *list, name));
        played.document.sheets.0.iter_mut().for_each(|(_, sheet)| sheet.figure = None);
        saving::sorted(&saving::tree_of(&played.document))
    }
}
