//! Following a key to the pieces of a document's text that it means.

use std::ops::Range;

use crate::scenario::{
    SWITCHES, default_rules,
    format::{Document, Turn},
    locate::{Outline, options},
    names::{fold, hint},
    problem::{KeyPath, Step},
    resolve::unit_names,
};

/// A piece of the written document to replace.
pub struct Edit {
    pub path: KeyPath,
    pub span: Range<usize>,
    /// What goes before the value when it makes a new entry of a map.
    pub new_key: Option<String>,
}

/// A key, with what following it needs to know of the lists that it doesn't lead into.
pub struct Target {
    /// The document's field that it starts in, or `*`.
    pub field: String,
    key: String,
    /// For `heroes` and `enemies`, whether it is heroes that are meant.
    wants_heroes: Option<bool>,
    /// By party, the full HP of each unit.
    full_hp: Vec<Vec<Option<i64>>>,
}

impl Target {
    pub fn new(document: &Document, key: &str) -> Self {
        let first = key.split('.').next().unwrap_or_default();
        let (field, wants_heroes) = match fold(first).as_str() {
            "heroes" => ("sheets".to_owned(), Some(true)),
            "enemies" => ("sheets".to_owned(), Some(false)),
            field => (field.to_owned(), None),
        };
        let key = match wants_heroes {
            Some(_) => format!("sheets{}", &key[first.len()..]),
            None => key.to_owned(),
        };
        let parties = document.parties.iter().filter(|_| fold(&key).ends_with(".hp"));
        let full_hp = parties.map(|party| {
            party.units.iter().map(|unit| Some(document.sheets.get(&unit.sheet)?.hp)).collect()
        });
        Self { field, wants_heroes, full_hp: full_hp.collect(), key }
    }

    /// In the order of `text`, which is `document` written out.
    pub fn find(&self, document: &Document, text: &str) -> Result<Vec<Edit>, String> {
        let is_wanted =
            |turn| self.wants_heroes.is_none_or(|it| it == matches!(turn, Turn::Focus(_)));
        let mut search = Search {
            outline: Outline::new(text),
            units: unit_names(&document.parties),
            sheets: (document.sheets.0.iter())
                .map(|(name, sheet)| is_wanted(sheet.turn).then(|| name.clone()))
                .collect(),
            edits: Vec::new(),
            miss: None,
        };
        search.follow(&search.outline.whole(), &KeyPath::default(), &self.key);
        match search.miss {
            _ if !search.edits.is_empty() => Ok(search.edits),
            Some((_, cause)) => Err(cause),
            None => Err("the key matches nothing".to_owned()),
        }
    }

    /// The number that holds at `path` while the document gives none.
    pub fn unstated(&self, document: &Document, path: &KeyPath) -> Option<String> {
        use Step::{Field, Index};
        match &path.0[..] {
            [Field(rules), Field(key)] if rules == "rules" => {
                let switch = SWITCHES.iter().find(|switch| switch.key == key)?;
                Some((switch.value)(&default_rules(document.rules.dice)))
            }
            [Field(_), Index(party), Field(_), Index(unit), Field(field)] => match field.as_ref() {
                "count" => Some("1".to_owned()),
                "hp" => Some((*self.full_hp.get(*party)?.get(*unit)?)?.to_string()),
                _ => None,
            },
            _ => None,
        }
    }
}

struct Search<'a> {
    outline: Outline<'a>,
    /// By party. Some go by their sheet, and have no name in the text.
    units: Vec<Vec<String>>,
    /// `None` for a sheet that is not of the kind asked for.
    sheets: Vec<Option<String>>,
    edits: Vec<Edit>,
    /// The deepest dead end, with its depth.
    miss: Option<(usize, String)>,
}

impl Search<'_> {
    /// Follows `key` from the value at `span`. A name may hold dots, so the longest one wins.
    fn follow(&mut self, span: &Range<usize>, path: &KeyPath, key: &str) {
        let is_map = self.outline.text(span).starts_with('{');
        let children = self.outline.children(span);
        let are_sheets = *path == KeyPath::root("sheets");
        let names: Vec<_> = match &path.0[..] {
            _ if are_sheets => self.sheets.clone(),
            [Step::Field(list), Step::Index(party), Step::Field(units)]
                if list == "parties" && units == "units" =>
            {
                self.units[*party].iter().cloned().map(Some).collect()
            }
            [Step::Field(list), Step::Index(_)]
                if list == "sheets" && ["focus", "timeslots"].contains(&fold(key).as_str()) =>
            {
                return self.follow(span, path, &format!("turn.{key}"));
            }
            _ => (0..children.len()).map(|index| self.name_of(span, index)).collect(),
        };
        let splits = key.match_indices('.').map(|(dot, _)| (&key[..dot], Some(&key[dot + 1..])));
        for (head, rest) in splits.chain([(key, None)]).rev() {
            let (head, number) = (fold(head), head.parse::<usize>().ok());
            let is_wanted = |index: &usize| {
                (head == "*" && !(are_sheets && names[*index].is_none()))
                    || names[*index].as_deref().is_some_and(|name| fold(name) == head)
                    || (children[*index].key.is_none() && number == Some(*index))
            };
            let wanted: Vec<_> = (0..children.len()).filter(is_wanted).collect();
            for &index in &wanted {
                let child = &children[index];
                let field = child.key.clone().filter(|_| !is_map);
                let path =
                    path.then(field.map_or(Step::Index(index), |name| Step::Field(name.into())));
                match rest {
                    Some(rest) => self.follow(&child.span, &path, rest),
                    None => self.edits.push(Edit { path, span: child.span.clone(), new_key: None }),
                }
            }
            if !wanted.is_empty() {
                return;
            }
        }
        let head = key.split('.').next().unwrap_or_default();
        if is_map && head == key && key != "*" && path.0.len() > 1 {
            let comma = if children.is_empty() { "" } else { "," };
            let new_key = options().to_string(key).ok().map(|key| format!("{comma}{key}:"));
            let span = span.end - 1..span.end - 1;
            self.edits.push(Edit { path: path.index(children.len()), span, new_key });
        } else if self.miss.as_ref().is_none_or(|(depth, _)| *depth < path.0.len()) {
            let hint = hint(head, names.iter().flatten().map(String::as_str));
            self.miss = Some((path.0.len(), format!("there is no \"{head}\" to set{hint}")));
        }
    }

    /// What a child can be called: its key, its `name` field, or the keyword that it follows.
    fn name_of(&mut self, parent: &Range<usize>, index: usize) -> Option<String> {
        let siblings = self.outline.children(parent);
        let child = &siblings[index];
        child.key.clone().or_else(|| {
            let keyword = self.outline.text(parent).split(['(', '[']).next()?;
            if !keyword.is_empty() && siblings.len() == 1 {
                return Some(keyword.to_owned());
            }
            let fields = self.outline.children(&child.span);
            let name = fields.iter().find(|field| field.key.as_deref() == Some("name"))?;
            options().from_str(self.outline.text(&name.span)).ok()
        })
    }
}
