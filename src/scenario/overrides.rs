//! `--set KEY=VALUE`: changing one value of a scenario, built-in content included.
//!
//! The document is written out in full, the value's text is replaced, and it is read again, so
//! whatever a file can say can be set, and is checked the same way.

use std::{fmt, ops::Range, str::FromStr};

use ron::error::SpannedError;

use super::{
    format::Document,
    locate::{Outline, options},
    names::{fold, hint},
    problem::{Diagnostic, KeyPath, Step},
    resolve::unit_names,
    syntax::{describe, explain},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Override {
    key: String,
    value: String,
}

impl Override {
    pub fn new(key: impl Into<String>, value: impl Into<String>) -> Self {
        Self { key: key.into(), value: value.into() }
    }

    /// Each name that the key may address in a top-level list, given that names can hold dots.
    pub(super) fn possible_entries(&self) -> impl Iterator<Item = &str> {
        let rest = self.key.split_once('.').map_or("", |(_, rest)| rest);
        rest.match_indices('.').map(|(dot, _)| &rest[..dot]).chain([rest])
    }
}

impl FromStr for Override {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (key, value) =
            text.split_once('=').ok_or("expected KEY=VALUE, such as rules.crit=Double")?;
        Ok(Self { key: key.trim().to_owned(), value: value.trim().to_owned() })
    }
}

impl fmt::Display for Override {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.key, self.value)
    }
}

/// A piece of the written document to replace.
struct Edit {
    path: KeyPath,
    span: Range<usize>,
    /// What goes before the value when it makes a new entry of a map.
    new_key: Option<String>,
}

/// Applies each override in turn, and returns the places that each changed.
pub fn apply<'a>(
    document: &mut Document,
    overrides: &'a [Override],
) -> Result<Vec<(KeyPath, &'a Override)>, Diagnostic> {
    let mut changed = Vec::new();
    for set in overrides {
        // The lists that the key can't lead into are spared the round trip.
        let field = fold(set.key.split('.').next().unwrap_or_default());
        let mut aside = Document::default();
        let mut swap = |document: &mut Document| {
            if field != "*" {
                document.swap_lists_but(&field, &mut aside);
            }
        };
        swap(document);
        let paths = apply_one(document, set);
        swap(document);
        let paths = paths.map_err(|cause| Diagnostic::about(&format!("--set {set}"), cause))?;
        changed.extend(paths.into_iter().map(|path| (path, set)));
    }
    if !changed.is_empty() {
        cap_wounds(document, &changed);
    }
    Ok(changed)
}

fn apply_one(document: &mut Document, set: &Override) -> Result<Vec<KeyPath>, String> {
    let text = options().to_string(&*document).map_err(|error| error.to_string())?;
    let mut search = Search {
        outline: Outline::new(&text),
        units: unit_names(&document.parties),
        edits: Vec::new(),
        miss: None,
    };
    search.follow(&search.outline.whole(), &KeyPath::default(), &set.key);
    if search.edits.is_empty() {
        return Err(search.miss.map_or("the key matches nothing".to_owned(), |miss| miss.1));
    }
    if search.edits.iter().any(|edit| edit.path.overlaps(&KeyPath::root("include"))) {
        return Err("includes are read first, so change them in the file".to_owned());
    }
    let read = |value: &str| options().from_str::<Document>(&spliced(&text, &search.edits, value));
    // Text needs no quotes on a command line. A value that is not one whole piece of RON can
    // only be text, which also keeps it from reaching past its own place.
    let quoted = options().to_string(&set.value).map_err(|error| error.to_string())?;
    let is_ron = ron::value::RawValue::from_ron(&set.value).is_ok();
    let cause = |error: SpannedError| match is_ron {
        true => explain(&spliced(&text, &search.edits, &set.value), &error).1,
        false => describe(&error.code),
    };
    *document = read(if is_ron { &set.value } else { &quoted })
        .or_else(|error| read(&quoted).map_err(|_| cause(error)))?;
    Ok(search.edits.into_iter().map(|edit| edit.path).collect())
}

/// Lowers a wounded unit's HP to a maximum that was set after it.
fn cap_wounds(document: &mut Document, changed: &[(KeyPath, &Override)]) {
    let last_change = |path: KeyPath| changed.iter().rposition(|(set, _)| set.overlaps(&path));
    for (party, written) in document.parties.iter_mut().enumerate() {
        for (index, unit) in written.units.iter_mut().enumerate() {
            let Some(hp) = &mut unit.hp else { continue };
            let name = fold(&unit.sheet);
            let Some(sheet) = document.sheets.names().position(|other| fold(other) == name) else {
                continue;
            };
            let path = KeyPath::root("parties").index(party).field("units").index(index);
            let maximum_set = last_change(KeyPath::root("sheets").index(sheet).field("hp"))
                .max(last_change(path.field("sheet")));
            if maximum_set > last_change(path.field("hp")) {
                *hp = document.sheets.0[sheet].1.hp.max(1).min(*hp);
            }
        }
    }
}

fn spliced(text: &str, edits: &[Edit], value: &str) -> String {
    let (mut result, mut copied) = (String::new(), 0);
    for Edit { span, new_key, .. } in edits {
        result += &text[copied..span.start];
        result += new_key.as_deref().unwrap_or_default();
        result += value;
        copied = span.end;
    }
    result + &text[copied..]
}

struct Search<'a> {
    outline: Outline<'a>,
    /// By party. Some go by their sheet, and have no name in the text.
    units: Vec<Vec<String>>,
    edits: Vec<Edit>,
    /// The deepest dead end, with its depth.
    miss: Option<(usize, String)>,
}

impl Search<'_> {
    /// Follows `key` from the value at `span`. A name may hold dots, so the longest one wins.
    fn follow(&mut self, span: &Range<usize>, path: &KeyPath, key: &str) {
        let is_map = self.outline.text(span).starts_with('{');
        let children = self.outline.children(span);
        let names: Vec<_> = match &path.0[..] {
            [Step::Field(list), Step::Index(party), Step::Field(units)]
                if list == "parties" && units == "units" =>
            {
                self.units[*party].iter().cloned().map(Some).collect()
            }
            _ => (0..children.len()).map(|index| self.name_of(span, index)).collect(),
        };
        let splits = key.match_indices('.').map(|(dot, _)| (&key[..dot], Some(&key[dot + 1..])));
        for (head, rest) in splits.chain([(key, None)]).rev() {
            let (head, number) = (fold(head), head.parse::<usize>().ok());
            let is_wanted = |index: &usize| {
                head == "*"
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
