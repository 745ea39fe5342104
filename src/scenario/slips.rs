//! The habits from other formats and programs that lie behind a syntax error.

use ron::Error;

use crate::{
    dice::DiceExpr,
    typography::{is_invisible, plain},
};

const CURLY_QUOTES: [char; 9] = ['“', '”', '„', '‘', '’', '«', '»', '″', '＂'];

/// A byte offset, and what is wrong there.
type Explanation = (usize, String);

/// The place in a text at which ron gave up.
pub struct Stop<'a> {
    text: &'a str,
    error: &'a Error,
    /// How far ron had read.
    cursor: usize,
    /// Where the word or number begins that the cursor is in or after.
    start: usize,
}

pub fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

impl<'a> Stop<'a> {
    pub fn new(text: &'a str, cursor: usize, error: &'a Error) -> Self {
        let start = text[..cursor].trim_end_matches(|c| is_word(c) || "+-./".contains(c)).len();
        Self { text, error, cursor, start }
    }

    pub fn slip(&self) -> Option<Explanation> {
        let kinds = [
            Self::other_file,
            Self::backslash,
            Self::curly_quote,
            Self::foreign_comment,
            Self::bare_dice,
            Self::odd_character,
            Self::capital_flag,
            Self::number_for_keywords,
            Self::not_a_whole_number,
            Self::wrong_separator,
        ];
        kinds.into_iter().find_map(|kind| kind(self))
    }

    /// The run of characters from the start of the word or number.
    fn run(&self, is_part: impl Fn(char) -> bool) -> &'a str {
        self.text[self.start..].split(|c| !is_part(c)).next().unwrap_or_default().trim_end()
    }

    /// The innermost field around the stop, and whether the stop is at that field's own value.
    fn field(&self) -> Option<(&'a str, bool)> {
        let before = &self.text[..self.start];
        let mut depth = 0;
        for (offset, c) in before.char_indices().rev() {
            match c {
                ')' | ']' | '}' => depth += 1,
                '(' | '[' | '{' if depth > 0 => depth -= 1,
                ':' if depth == 0 => {
                    let key = before[..offset].trim_end();
                    let name = &key[key.trim_end_matches(is_word).len()..];
                    if !name.is_empty() {
                        return Some((name, before[offset + 1..].trim().is_empty()));
                    }
                }
                _ => {}
            }
        }
        None
    }

    fn other_file(&self) -> Option<Explanation> {
        let cause = if self.text.trim().is_empty() {
            "the file is empty"
        } else if self.text.starts_with("{\"format\":") {
            "this is a save or a replay, not a scenario; open it with play or replay"
        } else if self.text.starts_with("{\\rtf") {
            "this is rich text; save it as plain text"
        } else if self.text[self.cursor..].starts_with("```") {
            return Some((self.cursor, "this fence is Markdown; remove its line".to_owned()));
        } else {
            return None;
        };
        Some((0, cause.to_owned()))
    }

    fn backslash(&self) -> Option<Explanation> {
        let offset = match self.error {
            Error::InvalidEscape(_) => self.text[..self.cursor].rfind('\\')?,
            _ => self.missed_closing(&["\\\""])?,
        };
        let cause = "a backslash starts an escape here; write a path with /, as in \
                     \"lib/monsters.ron\", and any other backslash twice";
        Some((offset, cause.to_owned()))
    }

    fn curly_quote(&self) -> Option<Explanation> {
        let quotes = CURLY_QUOTES.map(String::from);
        let offset = match self.text[self.cursor..].starts_with(CURLY_QUOTES) {
            true => self.cursor,
            false => self.missed_closing(&quotes.each_ref().map(String::as_str))?,
        };
        Some((offset, "curly quotes; use straight ones, like \"this\"".to_owned()))
    }

    /// One of `marks` that was meant to close a text, which ran on to the next quote instead.
    fn missed_closing(&self, marks: &[&str]) -> Option<usize> {
        let (opening, end) = match self.error {
            Error::ExpectedStringEnd => (self.text[..self.cursor].rfind('"')?, self.text.len()),
            _ => {
                let inside = self.text[..self.start].strip_suffix('"')?;
                (inside.rfind('"')?, inside.len())
            }
        };
        // The quote that seems to open the text may be the escaped one itself.
        let from = self.text[..opening].strip_suffix('\\').map_or(opening, str::len);
        let inside = &self.text[from..end];
        let closes = |(offset, mark): &(usize, &str)| {
            inside[offset + mark.len()..].trim_start().starts_with([',', ':', ')', ']'])
        };
        let found = marks.iter().flat_map(|&mark| inside.match_indices(mark)).filter(closes);
        found.map(|(offset, _)| from + offset).max()
    }

    fn foreign_comment(&self) -> Option<Explanation> {
        let offset = match self.error {
            // ron has read on past the mark, in the hope of `#![` or `//`.
            Error::ExpectedAttribute => self.text[..self.cursor].rfind('#')?,
            Error::UnexpectedChar(_) => self.text[..self.cursor].rfind('/')?,
            _ if self.text[self.start..].starts_with("--") => self.start,
            _ => self.cursor,
        };
        let (before, rest) = self.text.split_at(offset);
        let follows_value = before.ends_with(|c| is_word(c) || "\")]}".contains(c));
        let is_comment = ["#", "--", "<!--"].iter().any(|mark| rest.starts_with(mark))
            || (rest.starts_with([';', '%', '/', '\\']) && !follows_value);
        is_comment.then(|| (offset, "comments start with //, or go between /* and */".to_owned()))
    }

    fn bare_dice(&self) -> Option<Explanation> {
        let word = self.run(|c| is_word(c) || "+-%!".contains(plain(c)));
        let sides =
            word.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(['d', 'D'])?;
        if !sides.starts_with(|c: char| c.is_ascii_digit() || c == '%') {
            return None;
        }
        let spaced = self.run(|c| is_word(c) || "+-%! ".contains(plain(c)));
        let dice = if spaced.parse::<DiceExpr>().is_ok() { spaced } else { word };
        let cause = match (self.field(), dice.parse::<DiceExpr>()) {
            (Some((field, true)), _) => format!("{field} can't be given as dice"),
            (_, Ok(_)) => format!("dice need quotes: write \"{dice}\""),
            (_, Err(error)) => error.cause.to_owned(),
        };
        Some((self.start, cause))
    }

    fn odd_character(&self) -> Option<Explanation> {
        let c = self.text[self.cursor..].chars().next().filter(|c| !c.is_ascii())?;
        let code = format!("U+{:04X}", u32::from(c));
        let cause = if c.is_whitespace() {
            format!("an invisible character, {code}; use a plain space")
        } else if is_invisible(c) {
            format!("an invisible character, {code}; delete it")
        } else if plain(c) != c {
            format!("this {c} is {code}; type a plain {}", plain(c))
        } else {
            return None;
        };
        Some((self.cursor, cause))
    }

    fn capital_flag(&self) -> Option<Explanation> {
        let word = self.run(is_word).to_ascii_lowercase();
        (*self.error == Error::ExpectedBoolean && ["true", "false"].contains(&word.as_str()))
            .then(|| (self.start, format!("write {word} in lower case")))
    }

    fn number_for_keywords(&self) -> Option<Explanation> {
        let count = self.run(is_word).parse::<u32>().ok()?;
        let wants_other = matches!(
            self.error,
            Error::ExpectedIdentifier | Error::SuggestRawIdentifier(_) | Error::ExpectedArray
        );
        let cause = match self.field().filter(|_| wants_other)? {
            ("delays", _) => "delays lists the dice of each later step, not a number: two dice \
                              of any type are [[Any, Any]]"
                .to_owned(),
            ("cost", _) if *self.error == Error::ExpectedArray || self.follows(['[', ',']) => {
                "an action's cost lists dice, not a number: two of any type are [Any, Any]"
                    .to_owned()
            }
            ("turn", true) => {
                format!("write Focus({count}) for a hero, or Timeslots({count}) for an enemy")
            }
            _ => return None,
        };
        Some((self.start, cause))
    }

    fn follows<const N: usize>(&self, marks: [char; N]) -> bool {
        self.text[..self.start].trim_end().ends_with(marks)
    }

    fn not_a_whole_number(&self) -> Option<Explanation> {
        let is_digit = |c: char| c.is_ascii_digit();
        let before = &self.text[..self.start];
        // In `hp: 1,000` and `speed: 4,5`, ron takes the second part for the next field.
        let first_part = before.strip_suffix(',').filter(|rest| rest.ends_with(is_digit));
        let wants_field =
            matches!(self.error, Error::ExpectedIdentifier | Error::SuggestRawIdentifier(_));
        let start = match first_part.filter(|_| wants_field) {
            Some(rest) => rest.trim_end_matches(is_digit).len(),
            None => self.start,
        };
        let rest = self.run(|c| is_word(c) || "+-./%".contains(c));
        let written = &self.text[start..self.start + rest.len()];
        let unsigned = written.trim_start_matches(['+', '-', '.']);
        let stopped_inside = (start + 1..start + written.len()).contains(&self.cursor)
            || matches!(self.error, Error::ExpectedInteger | Error::UnexpectedChar(_));
        let (field, is_own_value) = Self { start, ..*self }.field()?;
        let subject = match is_own_value {
            true => format!("{field} is a whole number"),
            false => format!("{field} takes whole numbers"),
        };
        let cause = if *self.error == Error::ExpectedInteger && self.text[start..].starts_with('"')
        {
            format!("{subject}, without quotes")
        } else if !unsigned.starts_with(is_digit)
            || unsigned.chars().all(is_digit) && !written.starts_with('.')
        {
            return None;
        } else if written.contains('/') {
            format!("a fraction needs quotes, as in \"{written}\", and only a share can be one")
        } else if stopped_inside || start < self.start {
            format!("{subject} in plain digits, not {written}")
        } else {
            return None;
        };
        Some((start, cause))
    }

    fn wrong_separator(&self) -> Option<Explanation> {
        let cause = match self.text[self.cursor..].chars().next()? {
            '=' => "write a colon between a name and its value, not =",
            ';' => "write a comma between values, not ;",
            _ => return None,
        };
        Some((self.cursor, cause.to_owned()))
    }
}
