//! What is wrong with a scenario, and where.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::printable;

/// More than this many problems are counted but not listed.
pub const MOST_LISTED: usize = 200;

/// One step into a document. A map's entries go by number, since a key may be there twice.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Field(std::borrow::Cow<'static, str>),
    Index(usize),
}

/// The way from a document's root to a value in it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KeyPath(pub Vec<Step>);

impl KeyPath {
    pub fn root(field: &'static str) -> Self {
        Self::default().field(field)
    }

    pub fn field(&self, name: &'static str) -> Self {
        self.then(Step::Field(name.into()))
    }

    pub fn index(&self, index: usize) -> Self {
        self.then(Step::Index(index))
    }

    pub fn then(&self, step: Step) -> Self {
        Self(self.0.iter().cloned().chain([step]).collect())
    }

    /// The top-level list that the value lies in, and the index of its entry there.
    pub fn entry(&self) -> Option<(&str, usize)> {
        match self.0.as_slice() {
            [Step::Field(list), Step::Index(index), ..] => Some((list, *index)),
            _ => None,
        }
    }

    /// Whether one of the two values holds the other.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.0.starts_with(&other.0) || other.0.starts_with(&self.0)
    }
}

/// A fault that validation found, before it is traced to a line.
#[derive(Clone, Debug)]
pub struct Problem {
    pub path: KeyPath,
    pub cause: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    origin: String,
    cause: String,
    excerpt: Option<Excerpt>,
}

/// The part of a source line around a fault, safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Excerpt {
    line: usize,
    column: usize,
    text: String,
    /// The fault's byte offset in `text`.
    offset: usize,
}

impl Diagnostic {
    /// A fault with no line of its own.
    pub fn about(origin: &str, cause: impl Into<String>) -> Self {
        Self { origin: origin.to_owned(), cause: cause.into(), excerpt: None }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LONGEST_CAUSE: usize = 600;
        let cause: String = self.cause.chars().take(LONGEST_CAUSE).collect();
        let (origin, cause) = (printable(&self.origin), printable(&cause));
        let Some(Excerpt { line, column, text, offset }) = &self.excerpt else {
            return write!(f, "{origin}: {cause}");
        };
        let mark = AnnotationKind::Primary.span(*offset..*offset);
        let snippet = Snippet::source(text).line_start(*line).annotation(mark);
        let excerpt = Renderer::plain().render(&[Group::with_level(Level::ERROR).element(snippet)]);
        write!(f, "{origin}:{line}:{column}: {cause}\n{}", excerpt.trim_end())
    }
}

pub struct SourceText<'a> {
    label: &'a str,
    pub text: &'a str,
}

impl<'a> SourceText<'a> {
    pub fn new(label: &'a str, text: &'a str) -> Self {
        Self { label, text }
    }

    /// The byte offset of a line and a column in characters, both counted from 1.
    pub fn offset(&self, line: usize, column: usize) -> usize {
        let start: usize = self.text.split_inclusive('\n').take(line - 1).map(str::len).sum();
        let within = self.text[start..].char_indices().nth(column - 1);
        within.map_or(self.text.len(), |(index, _)| start + index)
    }

    pub fn diagnostic(&self, offset: usize, cause: String) -> Diagnostic {
        // A line may be as long as the whole file, so only this many characters are kept each side.
        const CONTEXT: usize = 60;
        let (head, tail) = self.text.split_at(offset);
        let before = head.rsplit('\n').next().unwrap_or_default();
        let after = tail.lines().next().unwrap_or_default();
        let from = before.char_indices().nth_back(CONTEXT - 1).map_or(0, |(index, _)| index);
        let to = after.char_indices().nth(CONTEXT).map_or(after.len(), |(index, _)| index);
        let shown = |part: &str| printable(&part.replace('\t', " ")).into_owned();
        let lead = shown(before[from..].trim_start());
        let excerpt = Excerpt {
            line: head.bytes().filter(|&byte| byte == b'\n').count() + 1,
            column: before.chars().count() + 1,
            offset: lead.len(),
            text: lead + &shown(&after[..to]),
        };
        Diagnostic { origin: self.label.to_owned(), cause, excerpt: Some(excerpt) }
    }
}

/// Why a scenario can't be loaded. It displays every problem with its file, line and column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoadError {
    diagnostics: Vec<Diagnostic>,
    unlisted: usize,
}

impl LoadError {
    /// What is wrong, without where.
    pub(crate) fn causes(&self) -> String {
        let causes = self.diagnostics.iter().map(|found| printable(&found.cause));
        causes.collect::<Vec<_>>().join("; ")
    }

    /// `first`, and after it whatever else was found.
    pub(super) fn joined(first: Diagnostic, later: impl IntoIterator<Item = Self>) -> Self {
        let mut all = Self::from(first);
        for error in later {
            all.diagnostics.extend(error.diagnostics);
            all.unlisted += error.unlisted;
        }
        all
    }

    pub(super) fn from_problems(
        problems: Vec<Problem>,
        place: impl FnMut(Problem) -> Diagnostic,
    ) -> Self {
        let unlisted = problems.len().saturating_sub(MOST_LISTED);
        let mut diagnostics: Vec<_> = problems.into_iter().take(MOST_LISTED).map(place).collect();
        diagnostics.sort_by_key(|found| found.excerpt.as_ref().map(|at| (at.line, at.column)));
        diagnostics.dedup();
        Self { diagnostics, unlisted }
    }
}

impl From<Diagnostic> for LoadError {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostics: vec![diagnostic], unlisted: 0 }
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let listed: Vec<_> = self.diagnostics.iter().map(Diagnostic::to_string).collect();
        f.write_str(&listed.join("\n"))?;
        if self.unlisted > 0 {
            write!(f, "\n… and {} more problems", self.unlisted)?;
        }
        Ok(())
    }
}

impl std::error::Error for LoadError {}
