//! Finding a value's place in RON text. ron keeps no spans, but a borrowed raw value is a slice
//! of the text, so its address is its place.

use std::{collections::HashMap, fmt, ops::Range, rc::Rc};

use ron::{Options, extensions::Extensions, value::RawValue};
use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, SeqAccess, Visitor},
};

use super::problem::{KeyPath, Step};

/// How every scenario is read.
pub fn options() -> Options {
    Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// A value inside another.
#[derive(Clone, Debug)]
pub struct Child {
    /// A field's name or a map's key.
    pub key: Option<String>,
    pub span: Range<usize>,
}

/// The nesting of a text, read as far as it is asked about.
pub struct Outline<'a> {
    text: &'a str,
    read: HashMap<Range<usize>, Rc<[Child]>>,
}

impl<'a> Outline<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, read: HashMap::new() }
    }

    pub fn whole(&self) -> Range<usize> {
        0..self.text.len()
    }

    pub fn text(&self, span: &Range<usize>) -> &'a str {
        &self.text[span.clone()]
    }

    pub fn children(&mut self, span: &Range<usize>) -> Rc<[Child]> {
        let text = self.text;
        let read = || {
            let Children(found) = options().from_str(&text[span.clone()]).unwrap_or_default();
            let child = |(key, raw): (Option<String>, &RawValue)| {
                let value = raw.trim().get_ron();
                let start = value.as_ptr().addr() - text.as_ptr().addr();
                Child { key, span: start..start + value.len() }
            };
            found.into_iter().map(child).collect()
        };
        Rc::clone(self.read.entry(span.clone()).or_insert_with(read))
    }

    fn step(&mut self, span: &Range<usize>, step: &Step) -> Option<Range<usize>> {
        let children = self.children(span);
        let child = match step {
            Step::Field(name) => children.iter().find(|child| child.key.as_deref() == Some(name)),
            Step::Index(index) => children.get(*index),
        };
        child.map(|child| child.span.clone())
    }

    pub fn span(&mut self, path: &KeyPath) -> Option<Range<usize>> {
        path.0.iter().try_fold(self.whole(), |span, step| self.step(&span, step))
    }

    /// Where the value at `path` starts, or else the nearest one around it that is written.
    pub fn find(&mut self, path: &KeyPath) -> usize {
        let mut span = self.whole();
        for step in &path.0 {
            let Some(inner) = self.step(&span, step) else { break };
            span = inner;
        }
        span.start
    }
}

/// The values directly inside a struct, a map, a list or a tuple.
#[derive(Default)]
struct Children<'a>(Vec<(Option<String>, &'a RawValue)>);

impl<'de> Deserialize<'de> for Children<'de> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for Children<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value with others inside")
    }

    fn visit_some<D: Deserializer<'de>>(self, inner: D) -> Result<Self, D::Error> {
        inner.deserialize_any(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(value) = items.next_element()? {
            self.0.push((None, value));
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = entries.next_entry::<ron::Value, _>()? {
            self.0.push((key.into_rust().ok(), value));
        }
        Ok(self)
    }
}

pub(super) fn has_rules(text: &str) -> bool {
    // Outlining a large library takes as long as reading it.
    text.contains("rules") && Outline::new(text).span(&KeyPath::root("rules")).is_some()
}
