//! RON text as a tree of values, each with its place. It knows the syntax and nothing of the format.

use std::{cell::Cell, ops::Range};

use crate::scenario::locate::options;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A number, a text or a keyword.
    Plain,
    Struct,
    /// A tuple, or a keyword with its values.
    Tuple,
    List,
    Map,
}

impl Shape {
    pub fn brackets(self) -> (&'static str, &'static str) {
        match self {
            Self::Plain => ("", ""),
            Self::Struct | Self::Tuple => ("(", ")"),
            Self::List => ("[", "]"),
            Self::Map => ("{", "}"),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Node {
    /// A field's name, a map's key with its quotes, or nothing.
    pub key: String,
    /// A plain value, or the keyword before the brackets.
    pub head: String,
    pub shape: Shape,
    pub children: Vec<Node>,
    /// Whether this is a field that reads the same when it is left out.
    pub is_default: Cell<bool>,
    /// Where the key starts, or else the value.
    pub start: usize,
    pub value: Range<usize>,
    /// What lies between the brackets.
    pub inside: Range<usize>,
}

impl Node {
    /// The tree of `value` with every field spelt out.
    pub fn of(value: &impl serde::Serialize) -> Self {
        let text = options().to_string(value).expect("a document holds only text and numbers");
        Self::read(&text).expect("what ron writes is RON")
    }

    pub fn read(text: &str) -> Option<Self> {
        let mut cursor = Cursor { text, at: 0 };
        cursor.skip_blanks();
        while cursor.rest().starts_with('#') {
            cursor.at += cursor.rest().find(']')? + 1;
            cursor.skip_blanks();
        }
        cursor.value()
    }

    pub fn child(&self, key: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.key == key)
    }

    pub fn child_mut(&mut self, key: &str) -> Option<&mut Self> {
        self.children.iter_mut().find(|child| child.key == key)
    }

    /// The children that have to be written.
    pub fn stated(&self) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(|child| !child.is_default.get())
    }

    pub fn has_form_of(&self, other: &Self) -> bool {
        self.head == other.head && self.shape == other.shape
    }

    /// Whether the values are the same, whatever their keys and places.
    pub fn equals(&self, other: &Self) -> bool {
        let mut pairs = self.children.iter().zip(&other.children);
        self.has_form_of(other)
            && self.children.len() == other.children.len()
            && pairs.all(|(own, theirs)| own.key == theirs.key && own.equals(theirs))
    }

    /// The key with its colon, if there is one.
    pub fn label(&self) -> String {
        if self.key.is_empty() { String::new() } else { format!("{}: ", self.key) }
    }

    /// The value, with `children` between its brackets.
    pub fn around(&self, children: impl IntoIterator<Item = String>) -> String {
        let (open, close) = self.shape.brackets();
        let children: Vec<_> = children.into_iter().collect();
        format!("{}{open}{}{close}", self.head, children.join(", "))
    }
}

/// The length of the comment that `text` starts with, without the end of its line.
pub fn comment_length(text: &str) -> Option<usize> {
    if text.starts_with("//") {
        return Some(text.find('\n').unwrap_or(text.len()));
    }
    let mut rest = text.strip_prefix("/*")?.as_bytes();
    let mut depth = 1;
    while depth > 0 {
        (depth, rest) = match rest {
            [b'/', b'*', rest @ ..] => (depth + 1, rest),
            [b'*', b'/', rest @ ..] => (depth - 1, rest),
            [_, rest @ ..] => (depth, rest),
            [] => return None,
        };
    }
    Some(text.len() - rest.len())
}

/// The length of the spaces and comments that `text` starts with, up to the first `stop` outside a
/// comment.
pub fn blank_length(text: &str, stop: Option<char>) -> usize {
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(|c| is_space(c) && Some(c) != stop);
        match comment_length(rest) {
            Some(length) => rest = &rest[length..],
            None => return text.len() - rest.len(),
        }
    }
}

pub fn comments(text: &str) -> Vec<&str> {
    let mut found = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let comment = comment_length(rest);
        found.extend(comment.map(|length| &rest[..length]));
        rest = &rest[comment.or_else(|| quoted_length(rest)).unwrap_or(first.len_utf8())..];
    }
    found
}

fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200e}' | '\u{200f}')
}

/// The length of the text, raw text or character that `text` starts with.
fn quoted_length(text: &str) -> Option<usize> {
    if let Some(raw) = text.strip_prefix('r') {
        let hashes = &raw[..raw.len() - raw.trim_start_matches('#').len()];
        let inside = raw[hashes.len()..].strip_prefix('"')?;
        return Some(inside.find(&format!("\"{hashes}"))? + 2 * hashes.len() + 3);
    }
    let mut letters = text.char_indices();
    let (_, quote) = letters.next().filter(|(_, c)| matches!(c, '"' | '\''))?;
    loop {
        match letters.next()? {
            (_, '\\') => _ = letters.next(),
            (at, c) if c == quote => return Some(at + 1),
            _ => {}
        }
    }
}

/// Undoes the escapes that ron makes and doesn't need.
fn plainly(quoted: &str) -> String {
    let mut result = String::new();
    let mut letters = quoted.chars().peekable();
    while let Some(c) = letters.next() {
        match letters.next_if(|_| c == '\\') {
            Some('\'') => result.push('\''),
            Some('n') => result.push('\n'),
            escaped => result.extend([c].into_iter().chain(escaped)),
        }
    }
    result
}

struct Cursor<'a> {
    text: &'a str,
    at: usize,
}

impl Cursor<'_> {
    fn rest(&self) -> &str {
        &self.text[self.at..]
    }

    fn skip_blanks(&mut self) {
        self.at += blank_length(self.rest(), None);
    }

    /// Goes past `mark` if that is what comes next.
    fn take(&mut self, mark: &str) -> bool {
        let blanks = blank_length(self.rest(), None);
        let is_next = self.rest()[blanks..].starts_with(mark);
        if is_next {
            self.at += blanks + mark.len();
        }
        is_next
    }

    fn value(&mut self) -> Option<Node> {
        self.skip_blanks();
        let start = self.at;
        let ends_word = |c| is_space(c) || ",:()[]{}/".contains(c);
        self.at += quoted_length(self.rest())
            .or_else(|| self.rest().find(ends_word))
            .unwrap_or(self.rest().len());
        let head = plainly(&self.text[start..self.at]);
        let mut shape = [Shape::Tuple, Shape::List, Shape::Map]
            .into_iter()
            .find(|shape| self.take(shape.brackets().0))
            .unwrap_or(Shape::Plain);
        let (opened, close) = (self.at, shape.brackets().1);
        let mut children = Vec::new();
        while shape != Shape::Plain && !self.take(close) {
            children.push(self.item()?);
            self.take(",");
        }
        if shape == Shape::Tuple && children.first().is_some_and(|first| !first.key.is_empty()) {
            shape = Shape::Struct;
        }
        (self.at > start).then(|| Node {
            key: String::new(),
            head,
            shape,
            children,
            is_default: Cell::new(false),
            start,
            value: start..self.at,
            inside: opened..self.at - close.len(),
        })
    }

    fn item(&mut self) -> Option<Node> {
        let first = self.value()?;
        if !self.take(":") {
            return Some(first);
        }
        let key = plainly(&self.text[first.value]);
        Some(Node { key, start: first.start, ..self.value()? })
    }
}
