//! Named entries: adding, renaming and removing them, and copying one with all that it needs.

use strum::{IntoStaticStr, VariantArray};

use crate::scenario::{Draft, fold, format::Document};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum List {
    Sheets,
    Actions,
    Gear,
    Items,
    Statuses,
    Props,
    Terrain,
    Intents,
}

/// Runs `$body` with the entries that `$list` names, of each document that is given.
macro_rules! on_list {
    ($list:expr, $documents:tt, $body:expr) => {
        match $list {
            List::Sheets => on_list!(@ sheets, $documents, $body),
            List::Actions => on_list!(@ actions, $documents, $body),
            List::Gear => on_list!(@ gear, $documents, $body),
            List::Items => on_list!(@ items, $documents, $body),
            List::Statuses => on_list!(@ statuses, $documents, $body),
            List::Props => on_list!(@ props, $documents, $body),
            List::Terrain => on_list!(@ terrain, $documents, $body),
            List::Intents => on_list!(@ intents, $documents, $body),
        }
    };
    (@ $field:ident, ($own:ident = $document:expr $(, $other:ident = $source:expr)?), $body:expr) => {{
        let $own = &mut $document.$field;
        $(let $other = &$source.$field;)?
        $body
    }};
}

impl List {
    pub const ALL: [Self; Self::VARIANTS.len()] = *Self::VARIANTS.first_chunk().unwrap();

    pub fn key(self) -> &'static str {
        self.into()
    }

    /// What one entry is called.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Sheets => "sheet",
            Self::Actions => "action",
            Self::Gear => "gear",
            Self::Items => "item",
            Self::Statuses => "status",
            Self::Props => "prop",
            Self::Terrain => "terrain",
            Self::Intents => "intent",
        }
    }
}

impl Document {
    pub fn index_of(&self, list: List, name: &str) -> Option<usize> {
        let name = fold(name);
        self.names(list.key()).into_iter().position(|own| fold(own) == name)
    }

    /// A document with that one entry, and no name for it.
    pub(super) fn alone(&self, list: List, index: usize) -> Self {
        let mut alone = Self::default();
        on_list!(
            list,
            (own = alone, theirs = self),
            own.0.push((String::new(), theirs.0[index].1.clone()))
        );
        alone
    }

    /// Makes the entry `name` what `original` is in `source`.
    pub(super) fn put(&mut self, list: List, name: &str, source: &Self, original: &str) {
        on_list!(list, (own = self, theirs = source), {
            match (own.get_mut(name), theirs.get(original).cloned()) {
                (Some(place), Some(entry)) => *place = entry,
                (None, Some(entry)) => own.0.push((name.to_owned(), entry)),
                (_, None) => {}
            }
        })
    }

    /// For terrain that is to stand beside its namesake, and not take over its hexes.
    pub(super) fn drop_symbol(&mut self, list: List, name: &str) {
        let kind = match list {
            List::Terrain => self.terrain.get_mut(name),
            List::Props => self.props.get_mut(name),
            _ => None,
        };
        kind.into_iter().for_each(|kind| kind.symbol = None);
    }
}

impl Draft {
    /// Every name of `list` that can be referred to, the file's own first.
    pub fn all_names(&self, list: List) -> Vec<String> {
        let mut seen = std::collections::HashSet::new();
        let names = self.layers().flat_map(|layer| layer.names(list.key()));
        names.filter(|name| seen.insert(fold(name))).map(str::to_owned).collect()
    }

    /// `name` as its entry spells it.
    pub fn spelling(&self, list: List, name: &str) -> String {
        self.all_names(list)
            .into_iter()
            .find(|own| fold(own) == fold(name))
            .unwrap_or_else(|| name.to_owned())
    }

    /// `wanted`, with a number added if that is taken here or in `campaign`.
    pub fn unused_name(&self, list: List, wanted: &str, campaign: &Self) -> String {
        let is_unused = |name: &String| {
            self.layers().chain(campaign.layers()).all(|layer| layer.index_of(list, name).is_none())
        };
        let numbered = (2_u32..).map(|number| format!("{wanted} {number}"));
        std::iter::once(wanted.to_owned()).chain(numbered).find(is_unused).unwrap_or_default()
    }

    /// What `name` means here, as [`Document::alone`] gives it.
    pub(super) fn entry(&self, list: List, name: &str) -> Option<Document> {
        self.layers().find_map(|layer| Some(layer.alone(list, layer.index_of(list, name)?)))
    }

    /// The file and what it includes.
    fn written_layers(&self) -> impl Iterator<Item = &Document> {
        self.layers().filter(|layer| !std::ptr::eq(*layer, self.built_in()))
    }

    /// Whether the file has the entry, or includes it.
    pub fn defines(&self, list: List, name: &str) -> bool {
        self.written_layers().any(|layer| layer.index_of(list, name).is_some())
    }

    /// Whether an included or the built-in library has an entry of that name.
    pub fn is_in_library(&self, list: List, name: &str) -> bool {
        self.layers().skip(1).any(|layer| layer.index_of(list, name).is_some())
    }

    /// Makes an entry of the file's own from the one called `original`, wherever that is defined.
    /// Returns its index.
    pub fn copy_entry(&mut self, list: List, original: &str, name: &str) -> Option<usize> {
        self.document.put(list, name, &self.entry(list, original)?, "");
        self.keep_figure(list, name, original, name);
        self.document.index_of(list, name)
    }

    pub fn remove_entry(&mut self, list: List, index: usize) {
        on_list!(
            list,
            (own = self.document),
            drop((index < own.0.len()).then(|| own.0.remove(index)))
        );
    }

    pub fn is_built_in(&self, list: List, name: &str) -> bool {
        self.built_in().index_of(list, name).is_some()
    }

    /// Whether an entry that is called `old` may be called `name`.
    pub fn check_name(&self, list: List, old: &str, name: &str) -> Result<(), String> {
        if name.trim().is_empty() {
            Err("A name can't be empty.".to_owned())
        } else if fold(name) != fold(old) && self.entry(list, name).is_some() {
            Err(format!("The name \"{name}\" is taken."))
        } else {
            Ok(())
        }
    }

    /// Whatever refers to the entry follows it.
    pub fn rename_entry(&mut self, list: List, index: usize, name: &str) -> Result<(), String> {
        let Some(old) = self.document.names(list.key()).get(index).map(|&old| old.to_owned())
        else {
            return Ok(());
        };
        self.check_name(list, &old, name)?;
        self.keep_figure(list, &old, &old, name);
        self.set_name(list, &old, name);
        Ok(())
    }

    /// Lets the sheet `entry` look under the name `new` as it does under `old`.
    fn keep_figure(&mut self, list: List, entry: &str, old: &str, new: &str) {
        if list == List::Sheets && fold(old) != fold(new) {
            self.document.sheets.get_mut(entry).into_iter().for_each(|it| it.keep_figure_of(old));
        }
    }

    pub(super) fn set_name(&mut self, list: List, old: &str, name: &str) {
        let Some(index) = self.document.index_of(list, old) else { return };
        let old = fold(old);
        on_list!(list, (own = self.document), name.clone_into(&mut own.0[index].0));
        let references = self.document.references().into_iter();
        references
            .filter(|(lists, used)| lists.contains(&list) && fold(used) == old)
            .for_each(|(_, used)| name.clone_into(used));
        // An objective or an event may name a unit that is called after this sheet.
        if list == List::Sheets {
            self.document.follow_unit(&old, name);
        }
    }

    /// Copies an entry of `source` with all that it refers to, except what is built in or here.
    pub(in crate::scenario) fn adopt(&mut self, source: &Self, list: List, name: &str) {
        let mut wanted = vec![(list, name.to_owned())];
        while let Some((list, name)) = wanted.pop() {
            let found = source
                .written_layers()
                .find_map(|layer| Some((layer, layer.index_of(list, &name)?)));
            let Some((layer, index)) =
                found.filter(|_| self.document.index_of(list, &name).is_none())
            else {
                continue;
            };
            let mut alone = layer.alone(list, index);
            self.document.put(list, layer.names(list.key())[index], &alone, "");
            for (lists, name) in alone.references() {
                wanted.extend(lists.iter().map(|&list| (list, name.clone())));
            }
            self.adopt_categories(source);
        }
    }

    /// Adds the attributes of `source` that aren't here, which its entries may name.
    pub(super) fn adopt_categories(&mut self, source: &Self) {
        for (name, members) in source.written_layers().flat_map(|layer| &layer.categories.0) {
            let known = || self.layers().flat_map(|layer| &layer.categories.0);
            let is_new = |member: &&String| {
                known().flat_map(|category| &category.1).all(|own| fold(own) != fold(member))
            };
            let added: Vec<_> = members.iter().filter(is_new).cloned().collect();
            if added.is_empty() && known().any(|category| fold(&category.0) == fold(name)) {
                continue;
            }
            match self.document.categories.get_mut(name) {
                Some(own) => own.extend(added),
                None => self.document.categories.0.push((name.clone(), added)),
            }
        }
    }
}
