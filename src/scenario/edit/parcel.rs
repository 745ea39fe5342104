//! Taking entries from one file to another, which may have other entries of the same names.

use super::List;
use crate::scenario::{Draft, builtin, fold, saving};

/// Entries on their way to another file, with all that they need.
#[derive(Clone, Debug)]
pub struct Parcel {
    /// It may hold a party too, whose units follow their sheets' names.
    pub(super) contents: Draft,
    /// The entries that were asked for, as against those that they need.
    roots: Vec<(List, String)>,
    renamed: Vec<Renamed>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Renamed {
    pub list: List,
    pub from: String,
    pub to: String,
}

/// An entry of a parcel, whose name means something else where it is going.
#[derive(Clone, Debug)]
pub struct Clash {
    pub list: List,
    pub name: String,
    /// From what is there to what comes, a line for each field.
    pub differences: Vec<String>,
    /// What has the entry there, and is no part of the parcel.
    pub users: Vec<String>,
    is_root: bool,
    /// What is there is the file's own, and not a library's.
    is_own: bool,
}

impl Clash {
    /// Whether replacing it would change something that wasn't asked about.
    pub fn reaches_others(&self) -> bool {
        !self.is_root && !self.users.is_empty()
    }

    /// A library's entry is never hidden by one that only comes along, or if it is in use.
    fn must_keep_both(&self) -> bool {
        !(self.is_own || (self.is_root && self.users.is_empty()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnClash {
    /// What comes gets another name.
    KeepBoth,
    /// Both are still kept of an entry that [reaches others](Clash::reaches_others).
    Replace,
    ReplaceForAll,
}

impl Parcel {
    pub fn of(source: &Draft, list: List, name: &str) -> Self {
        let mut contents = Draft::empty();
        contents.adopt(source, list, name);
        Self { contents, roots: vec![(list, name.to_owned())], renamed: Vec::new() }
    }

    /// All of `library`, for the sake of its sheets of these `names`. A built-in name means the
    /// built-in sheet everywhere, so another sheet that has it comes as "Wolf (own)".
    pub fn of_sheets(library: Draft, names: &[String]) -> Self {
        let mut parcel = Self { contents: library, roots: Vec::new(), renamed: Vec::new() };
        let list = List::Sheets;
        for name in names {
            let contents = &mut parcel.contents;
            let built_in = contents.built_in().sheets.get(name);
            if built_in.is_some_and(|sheet| contents.document.sheets.get(name) != Some(sheet)) {
                let to = contents.unused_name(list, &format!("{name} (own)"), &Draft::empty());
                contents.set_name(list, name, &to);
                parcel.roots.push((list, to.clone()));
                parcel.renamed.push(Renamed { list, from: name.clone(), to });
            } else {
                parcel.roots.push((list, name.clone()));
            }
        }
        parcel
    }

    /// The first party of `roster`. Each sheet comes from the first of `sources` that has it.
    pub fn of_party(roster: &Draft, sources: &[&Draft]) -> Self {
        let mut contents = Draft::empty();
        let party = roster.document.parties.first();
        let units = party.into_iter().flat_map(|party| &party.units);
        let mut roots: Vec<_> = units.map(|unit| (List::Sheets, unit.sheet.clone())).collect();
        roots.sort_by_key(|(_, name)| fold(name));
        roots.dedup_by_key(|(_, name)| fold(name));
        for (list, name) in &roots {
            if let Some(source) = sources.iter().find(|source| source.defines(*list, name)) {
                let mut sheet = Self::of(source, *list, name);
                sheet.deliver(&mut contents, OnClash::KeepBoth);
                // It may be just as the newest library has it, and be going to a file of an older one.
                contents.document.put(*list, name, &sheet.contents.document, name);
            }
        }
        contents.document.parties.extend(party.cloned());
        Self { contents, roots, renamed: Vec::new() }
    }

    /// Those of its party, with their sheets' latest names.
    pub fn units(&self) -> impl Iterator<Item = &crate::scenario::format::Unit> {
        self.contents.units().map(|(_, unit)| unit)
    }

    /// The same without the roots that `target` lacks.
    pub fn known_to(&self, target: &Draft) -> Self {
        let mut roots = self.roots.clone();
        roots.retain(|(list, name)| target.document.index_of(*list, name).is_some());
        let mut contents = Draft::empty();
        roots.iter().for_each(|(list, name)| contents.adopt(&self.contents, *list, name));
        Self { contents, roots, renamed: Vec::new() }
    }

    /// What a person has to decide about before this is delivered to `target`.
    pub fn clashes(&self, target: &Draft) -> Vec<Clash> {
        let mut parcel = self.clone();
        parcel.rename_while(target, Clash::must_keep_both);
        parcel.all_clashes(target).filter(|clash| clash.is_own).collect()
    }

    /// Returns the entries that have got other names.
    pub fn deliver(&mut self, target: &mut Draft, choice: OnClash) -> Vec<Renamed> {
        self.rename_while(target, |clash| {
            clash.must_keep_both()
                || match choice {
                    OnClash::KeepBoth => clash.is_own,
                    OnClash::Replace => clash.reaches_others(),
                    OnClash::ReplaceForAll => false,
                }
        });
        let document = &self.contents.document;
        for list in List::ALL {
            for name in document.names(list.key()) {
                if target.entry(list, name) != self.contents.entry(list, name) {
                    target.document.put(list, name, document, name);
                }
            }
        }
        target.adopt_categories(&self.contents);
        self.raise_library_of(target);
        self.renamed.clone()
    }

    /// Built-in entries don't travel, so `target` has to ask for a library that has them.
    fn raise_library_of(&mut self, target: &mut Draft) {
        for (lists, name) in self.contents.document.references() {
            if lists.iter().all(|&list| target.entry(list, name).is_none()) {
                let keys: Vec<_> = lists.iter().map(|list| list.key()).collect();
                let needed = builtin::first_with(&keys, name).unwrap_or_default();
                target.document.library = target.document.library.max(needed);
            }
        }
    }

    /// What others need comes before the sheets, which differ once it has another name.
    fn all_clashes(&self, target: &Draft) -> impl Iterator<Item = Clash> {
        let entries = List::ALL.into_iter().rev().flat_map(|list| {
            self.contents.document.names(list.key()).into_iter().map(move |name| (list, name))
        });
        entries.filter_map(|(list, name)| {
            let there = target.entry(list, name)?;
            let coming = self.contents.entry(list, name).filter(|coming| *coming != there)?;
            Some(Clash {
                list,
                name: name.to_owned(),
                differences: saving::entry_differences(&there, &coming, list.key()),
                users: target.users(list, name, &self.roots),
                is_root: self
                    .roots
                    .iter()
                    .any(|root| root.0 == list && fold(&root.1) == fold(name)),
                is_own: target.document.index_of(list, name).is_some(),
            })
        })
    }

    fn rename_while(&mut self, target: &Draft, keeps_both: impl Fn(&Clash) -> bool) {
        loop {
            let Some(Clash { list, name, .. }) = self.all_clashes(target).find(&keeps_both) else {
                return;
            };
            self.contents.document.drop_symbol(list, &name);
            // A copy that an earlier delivery left will do, if it is still the same.
            let coming = self.contents.entry(list, &name);
            let is_free = |other: &String| {
                self.contents.entry(list, other).is_none()
                    && target.entry(list, other).is_none_or(|there| Some(there) == coming)
            };
            let mut numbered = (2_u32..).map(|number| format!("{name} {number}"));
            let to = numbered.find(is_free).expect("there are numbers enough");
            self.contents.set_name(list, &name, &to);
            self.roots
                .iter_mut()
                .filter(|root| root.0 == list && fold(&root.1) == fold(&name))
                .for_each(|root| root.1.clone_from(&to));
            self.renamed.push(Renamed { list, from: name, to });
        }
    }
}

impl Draft {
    /// Copies in an entry of `library` that isn't here, under other names for whatever it needs
    /// that means something else here.
    pub fn borrow(&mut self, library: &Self, list: List, name: &str) -> Vec<Renamed> {
        if self.layers().any(|layer| layer.index_of(list, name).is_some()) {
            return Vec::new();
        }
        Parcel::of(library, list, name).deliver(self, OnClash::KeepBoth)
    }

    /// Copies in from `library` whatever is named here and not defined.
    pub fn borrow_from(&mut self, library: &Self) {
        let mut named = Vec::new();
        for (lists, name) in self.document.references() {
            let kept =
                lists.iter().filter(|&&list| library.document.index_of(list, name).is_some());
            named.extend(kept.map(|&list| (list, name.clone())));
        }
        for (list, name) in named {
            self.borrow(library, list, &name);
        }
    }

    /// Gives this file's own entries the names that their copies have got elsewhere, so that the
    /// next save finds them again. Returns those that have changed.
    pub fn follow_names(&mut self, mut renamed: Vec<Renamed>) -> Vec<Renamed> {
        renamed.retain(|Renamed { list, from, to }| {
            let own =
                self.document.index_of(*list, from).filter(|_| !self.is_in_library(*list, from));
            own.is_some_and(|index| self.rename_entry(*list, index, to).is_ok())
        });
        renamed
    }
}
