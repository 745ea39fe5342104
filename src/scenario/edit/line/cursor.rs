//! Taking a line's tokens one by one. Whatever doesn't match takes nothing.

use super::{
    Slip, Spellings, Vocabulary,
    tokens::{self, Kind, QUOTES, Token},
};
use crate::{
    content::{Flux, Fraction},
    dice::DiceExpr,
    scenario::{
        Formula, fold,
        format::{CostDie, DamageKind},
        names::near_miss,
    },
};

/// In tokens.
const LONGEST_NAME: usize = 8;
const METRES: [&str; 6] = ["m", "metre", "metres", "meter", "meters", "hexes"];
const SEPARATORS: &str = ",;·•|+.-&";

pub struct Cursor<'a> {
    line: &'a str,
    tokens: Vec<Token>,
    at: usize,
    pub(super) known: &'a Vocabulary,
}

impl<'a> Cursor<'a> {
    pub fn new(line: &'a str, known: &'a Vocabulary) -> Self {
        Self { line, tokens: tokens::of(line), at: 0, known }
    }

    pub fn is_at_end(&self) -> bool {
        self.at == self.tokens.len()
    }

    fn kind(&self, index: usize) -> Option<Kind> {
        self.tokens.get(index).map(|token| token.kind)
    }

    fn text(&self) -> &'a str {
        self.tokens.get(self.at).map_or("", |token| &self.line[token.span.clone()])
    }

    fn take_if(&mut self, matches: bool) -> bool {
        self.at += usize::from(matches);
        matches
    }

    /// Goes back to where it was if `read` finds nothing.
    pub(super) fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let before = self.at;
        let found = read(self);
        if found.is_none() {
            self.at = before;
        }
        found
    }

    /// Whether `read` would find something here.
    pub(super) fn sees(&mut self, read: impl FnOnce(&mut Self) -> bool) -> bool {
        let before = self.at;
        let is_there = read(self);
        self.at = before;
        is_there
    }

    pub(super) fn word(&mut self, any: &[&str]) -> bool {
        self.take_if(any.contains(&fold(self.text()).as_str()))
    }

    /// Passes over words that only make a line read well.
    pub(super) fn skip(&mut self, any: &[&str]) {
        while self.word(any) {}
    }

    pub fn mark(&mut self, mark: char) -> bool {
        self.take_if(self.kind(self.at) == Some(Kind::Mark(mark)))
    }

    pub fn skip_separators(&mut self) {
        while SEPARATORS.chars().any(|mark| self.mark(mark)) || self.word(&["and", "then"]) {}
    }

    /// The longest of `names` that comes next.
    pub(in crate::scenario::edit) fn name(&mut self, names: &Spellings) -> Option<String> {
        let start = self.tokens.get(self.at)?.span.start;
        let ends = self.at..self.tokens.len().min(self.at + LONGEST_NAME);
        let named = |last: usize| names.get(&self.line[start..self.tokens[last].span.end]);
        let (last, name) = ends.rev().find_map(|last| Some((last, named(last)?)))?;
        self.at = last + 1;
        Some(name.clone())
    }

    pub fn any_number(&mut self) -> Option<i64> {
        let Kind::Number(number) = self.kind(self.at)? else { return None };
        self.at += 1;
        Some(number)
    }

    fn is_row(&self, index: usize) -> bool {
        matches!(self.kind(index), Some(Kind::Number(_)))
            && matches!(self.kind(index + 1), Some(Kind::Mark(':' | '+')))
    }

    /// A number that doesn't start a row.
    pub(super) fn number(&mut self) -> Option<i64> {
        if self.is_row(self.at) { None } else { self.any_number() }
    }

    /// "8:", "8+", or a bare number before dice.
    pub(super) fn row_number(&mut self) -> Option<i64> {
        if !self.is_row(self.at) && self.kind(self.at + 1) != Some(Kind::Dice) {
            return None;
        }
        let number = self.any_number()?;
        self.mark('+');
        self.mark(':');
        Some(number)
    }

    pub(super) fn has_a_row_ahead(&self) -> bool {
        (self.at..self.tokens.len()).any(|index| self.is_row(index))
    }

    /// A number with one of `units` after it.
    pub(super) fn counted(&mut self, units: &[&str]) -> Option<i64> {
        self.attempt(|cursor| cursor.number().filter(|_| cursor.word(units)))
    }

    pub(super) fn distance(&mut self) -> Option<i64> {
        self.counted(&METRES)
    }

    /// A distance whose unit goes without saying.
    pub(super) fn metres(&mut self) -> Option<i64> {
        self.distance().or_else(|| self.number())
    }

    /// Dice, or a plain number.
    pub(super) fn amount(&mut self) -> Result<Option<Formula>, Slip> {
        if !matches!(self.kind(self.at), Some(Kind::Dice | Kind::Number(_))) {
            return Ok(None);
        }
        if let Err(error) = self.text().parse::<DiceExpr>() {
            return Err(self.slip(format!("“{}” aren't dice: {}.", self.text(), error.cause)));
        }
        let dice = self.text().to_uppercase().replace(' ', "");
        self.at += 1;
        Ok(Some(Formula(dice)))
    }

    pub(super) fn share(&mut self) -> Option<Formula> {
        for (word, share) in [("half", "1/2"), ("all", "1"), ("full", "1")] {
            if self.word(&[word]) {
                return Some(Formula(share.to_owned()));
            }
        }
        let text = self.text();
        self.take_if(text.parse::<Fraction>().is_ok()).then(|| Formula(text.to_owned()))
    }

    pub(super) fn quote(&mut self) -> Option<String> {
        let words = self.text().trim_matches(QUOTES);
        self.take_if(self.kind(self.at) == Some(Kind::Quote)).then(|| words.to_owned())
    }

    /// By its name or by its element.
    pub(super) fn flux(&mut self) -> Option<Flux> {
        Flux::ALL.into_iter().find(|flux| self.word(&[&fold(flux.name()), flux.element()]))
    }

    pub(super) fn damage_kind(&mut self) -> Option<DamageKind> {
        let typed = self.flux().map(DamageKind::from);
        typed.or_else(|| self.word(&["physical"]).then_some(DamageKind::Physical))
    }

    pub(super) fn die(&mut self) -> Option<CostDie> {
        let typed = self.flux().map(CostDie::from);
        let die = typed.or_else(|| self.word(&["any", "die", "dice"]).then_some(CostDie::Any))?;
        self.skip(&["die", "dice", "type"]);
        Some(die)
    }

    /// It points at the next token, or else at the last.
    pub fn slip(&self, cause: String) -> Slip {
        let token = self.tokens.get(self.at).or(self.tokens.last());
        Slip { span: token.map_or(0..0, |token| token.span.clone()), cause }
    }

    pub fn lacks(&self, what: &str) -> Slip {
        match self.is_at_end() {
            true => self.slip(format!("After this comes {what}.")),
            false => self.slip(format!("Here comes {what}, not “{}”.", self.text())),
        }
    }

    /// The next token is no `what`, and may be a slip for one of `choices`.
    pub fn unknown<'c>(&self, what: &str, choices: impl Iterator<Item = &'c str> + Clone) -> Slip {
        if self.kind(self.at) != Some(Kind::Word) {
            return self.lacks(what);
        }
        let is_word = |token: &&Token| token.kind == Kind::Word;
        let words = self.tokens[self.at..].iter().take(LONGEST_NAME).take_while(is_word);
        let start = self.tokens[self.at].span.start;
        let spans: Vec<_> = words.map(|last| start..last.span.end).collect();
        let guess =
            |span| Some((likeliest(&self.line[Clone::clone(span)], choices.clone())?, span));
        match spans.iter().rev().find_map(guess) {
            Some((meant, span)) => {
                let typed = &self.line[span.clone()];
                let cause = format!("“{typed}” isn't {what}. Did you mean {meant}?");
                Slip { span: span.clone(), cause }
            }
            None => self.slip(format!("“{}” isn't {what}.", self.text())),
        }
    }

    pub(super) fn needed_name(&mut self, names: &Spellings, what: &str) -> Result<String, Slip> {
        self.name(names).ok_or_else(|| self.unknown(what, names.all()))
    }
}

/// The choice that `typed` is a slip for, or the start of.
pub fn likeliest<'c>(
    typed: &str,
    mut choices: impl Iterator<Item = &'c str> + Clone,
) -> Option<&'c str> {
    let start = fold(typed);
    let near = near_miss(typed, choices.clone());
    near.or_else(|| choices.find(|choice| start.len() > 1 && fold(choice).starts_with(&start)))
}
