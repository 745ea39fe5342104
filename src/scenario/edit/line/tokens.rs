//! Cutting a line into words, numbers, dice and marks.

use std::ops::Range;

use crate::typography::{is_invisible, plain};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    Number(i64),
    Dice,
    Fraction,
    /// Words between quotation marks, with those.
    Quote,
    Mark(char),
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    /// In bytes.
    pub span: Range<usize>,
}

pub const QUOTES: [char; 3] = ['"', '“', '”'];

/// A line's letters in their plain forms. Past its end there is a null.
struct Letters(Vec<char>);

impl Letters {
    fn at(&self, index: usize) -> char {
        self.0.get(index).copied().unwrap_or('\0')
    }

    fn past(&self, from: usize, is_skipped: impl Fn(char) -> bool) -> usize {
        (from..self.0.len()).find(|&index| !is_skipped(self.0[index])).unwrap_or(self.0.len())
    }

    fn past_digits(&self, from: usize) -> usize {
        self.past(from, |letter| letter.is_ascii_digit())
    }

    /// The end of the number or the dice at `from`, and whether they are dice.
    fn term(&self, from: usize) -> Option<(usize, bool)> {
        let count = self.past_digits(from);
        let next = self.at(count + 1);
        let has_sides = next.is_ascii_digit() || next == '%';
        // "9D" is taken for dice too, so that the slip is called by its name.
        let is_dice = self.at(count).eq_ignore_ascii_case(&'d')
            && (has_sides || (count > from && !next.is_alphabetic()));
        match is_dice {
            true if next == '%' => Some((count + 2, true)),
            true => Some((self.past_digits(count + 1), true)),
            false => (count > from).then_some((count, false)),
        }
    }

    fn amount(&self, from: usize) -> Option<(usize, Kind)> {
        let is_negative = self.at(from) == '-';
        let (mut end, mut is_dice) = self.term(from + usize::from(is_negative))?;
        if !is_dice && matches!(self.at(end), '/' | '.') && self.at(end + 1).is_ascii_digit() {
            return Some((self.past_digits(end + 1), Kind::Fraction));
        }
        loop {
            // A space parts the row "8+" from its dice, but not "1D6 + 2".
            let gap = |from| if is_dice { self.past(from, char::is_whitespace) } else { from };
            let sign = gap(end);
            let term = self.term(gap(sign + 1)).filter(|_| matches!(self.at(sign), '+' | '-'));
            let Some((further, _)) = term else { break };
            end = further;
            is_dice = true;
        }
        let number = || String::from_iter(&self.0[from..end]).parse().unwrap_or(i64::MAX);
        Some((end, if is_dice { Kind::Dice } else { Kind::Number(number()) }))
    }

    fn token(&self, from: usize) -> (usize, Kind) {
        let first = self.at(from);
        if let Some(amount) = self.amount(from) {
            amount
        } else if matches!(first, '½' | '¼') {
            (from + 1, Kind::Fraction)
        } else if QUOTES.contains(&first) {
            let closing = self.past(from + 1, |letter| !QUOTES.contains(&letter));
            ((closing + 1).min(self.0.len()), Kind::Quote)
        } else if first.is_alphanumeric() {
            let is_in_word = |letter: char| letter.is_alphabetic() || "'’_".contains(letter);
            (self.past(from + 1, is_in_word), Kind::Word)
        } else {
            (from + 1, Kind::Mark(first))
        }
    }
}

pub fn of(line: &str) -> Vec<Token> {
    let starts: Vec<_> = line.char_indices().map(|(start, _)| start).chain([line.len()]).collect();
    let letters = Letters(line.chars().map(plain).collect());
    let mut tokens = Vec::new();
    let mut end = 0;
    loop {
        let start = letters.past(end, |letter| letter.is_whitespace() || is_invisible(letter));
        if start == letters.0.len() {
            return tokens;
        }
        let kind;
        (end, kind) = letters.token(start);
        tokens.push(Token { kind, span: starts[start]..starts[end] });
    }
}
