//! Dice notation: `D20`, `2d6 + 1`, `1D8-1D4`, `D%`, `3`.

use std::{fmt, iter::Peekable, str::FromStr};

use smallvec::SmallVec;

use crate::typography::{is_invisible, plain};

const MAX_DICE: u64 = 100;
const MAX_SIDES: u64 = 1_000;
const MAX_FLAT: u64 = 100_000;

const NO_PRODUCTS: &str =
    "Fluxhex doesn't have multiplied or divided dice; it only adds and subtracts them";
const NO_NAMES: &str = "Fluxhex doesn't have words in dice; write a sum such as 2D6+1";

/// Some dice of one size, added or subtracted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term {
    pub count: u16,
    pub sides: u16,
    /// 1 or -1.
    pub sign: i32,
}

/// A sum of dice and a flat modifier.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DiceExpr {
    terms: SmallVec<[Term; 2]>,
    flat: i32,
}

/// What is wrong with an expression, and at which character (counted from 1).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}, at character {column}")]
pub struct NotationError {
    pub column: usize,
    pub cause: &'static str,
}

impl DiceExpr {
    pub fn terms(&self) -> &[Term] {
        &self.terms
    }

    /// The sum of `parts`, with the dice of each size together: 5D6 for 3D6, 1D6 and 1D6.
    pub fn merged<'a>(parts: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut sum = Self::default();
        for part in parts {
            sum.flat = sum.flat.saturating_add(part.flat);
            for &term in &part.terms {
                let is_like = |own: &&mut Term| own.sides == term.sides && own.sign == term.sign;
                match sum.terms.iter_mut().find(is_like) {
                    Some(own) => own.count = own.count.saturating_add(term.count),
                    None => sum.terms.push(term),
                }
            }
        }
        sum
    }

    pub fn flat(&self) -> i32 {
        self.flat
    }

    fn total_with(&self, face: impl Fn(&Term) -> u16) -> i32 {
        let dice = self.terms.iter().map(|t| t.sign * i32::from(t.count) * i32::from(face(t)));
        self.flat + dice.sum::<i32>()
    }

    /// The total, with `faces` giving those of each term in turn.
    pub fn roll<Faces: IntoIterator<Item = u16>, E>(
        &self,
        mut faces: impl FnMut(Term) -> Result<Faces, E>,
    ) -> Result<i32, E> {
        self.terms.iter().try_fold(self.flat, |total, &term| {
            Ok(total + term.sign * faces(term)?.into_iter().map(i32::from).sum::<i32>())
        })
    }

    pub fn lowest(&self) -> i32 {
        self.total_with(|term| if term.sign > 0 { 1 } else { term.sides })
    }

    pub fn highest(&self) -> i32 {
        self.total_with(|term| if term.sign > 0 { term.sides } else { 1 })
    }

    /// What a Crit under `Maximum` deals: each added die's top face, and no subtracted die.
    pub fn maximum(&self) -> i32 {
        self.total_with(|term| if term.sign > 0 { term.sides } else { 0 })
    }

    pub fn mean(&self) -> f64 {
        f64::from(self.total_with(|_| 1) + self.total_with(|term| term.sides)) / 2.0
    }
}

/// The characters of an expression that are not spaces, each with its column.
struct Reader<I: Iterator<Item = (usize, char)>> {
    chars: Peekable<I>,
    end: usize,
}

impl<I: Iterator<Item = (usize, char)>> Reader<I> {
    fn column(&mut self) -> usize {
        self.chars.peek().map_or(self.end, |&(column, _)| column)
    }

    fn eat(&mut self, any_of: &str) -> bool {
        self.chars.next_if(|&(_, c)| any_of.contains(c)).is_some()
    }

    /// Digits count only while they touch, so `1 2` is not twelve.
    fn number(&mut self) -> Option<u64> {
        let mut next = self.column();
        let mut value = None;
        while let Some((_, c)) = self.chars.next_if(|&(at, c)| at == next && c.is_ascii_digit()) {
            let digit = u64::from(c as u8 - b'0');
            value = Some(value.unwrap_or(0_u64).saturating_mul(10).saturating_add(digit));
            next += 1;
        }
        value
    }

    fn sign(&mut self) -> Option<i32> {
        if self.eat("-") { Some(-1) } else { self.eat("+").then_some(1) }
    }
}

/// Why `rest`, which is in lower case, can't be read, if it begins as other games' notation does.
fn from_another_game(rest: &str) -> Option<&'static str> {
    let word = rest.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    let is_before_digit = rest.chars().nth(1).is_some_and(|c| c.is_ascii_digit());
    let cause = match (word, rest.chars().next()?) {
        ("k" | "kh" | "kl" | "d" | "dh" | "dl" | "h" | "l" | "b" | "keep" | "drop", _) => {
            "Fluxhex doesn't have dice that are kept or dropped; it only adds and subtracts them"
        }
        ("adv" | "advantage" | "dis" | "disadvantage", _) => {
            "Fluxhex doesn't have advantage on dice; it only adds and subtracts them"
        }
        ("w", _) if is_before_digit => "dice are written with a D, as in 2D6",
        ("x", _) if is_before_digit => NO_PRODUCTS,
        (_, '*' | '×' | '/' | '÷') => NO_PRODUCTS,
        ("e" | "x" | "xo" | "p", _) | (_, '!') => {
            "Fluxhex doesn't have exploding dice; it only adds and subtracts them"
        }
        ("r" | "ro" | "rr" | "reroll" | "min" | "max" | "mi" | "ma", _) => {
            "Fluxhex doesn't have rerolls or minimums on dice; it only adds and subtracts them"
        }
        ("cs" | "cf" | "f" | "s" | "t", _) | (_, '<' | '>' | '=' | '≤' | '≥') => {
            "Fluxhex doesn't have dice pools that count successes; it only adds and subtracts dice"
        }
        (_, '(' | '[' | '{') => "Fluxhex doesn't have brackets in dice; write a sum such as 2D6+1",
        (_, '.' | ',') if is_before_digit => "dice and their modifiers are whole numbers",
        (_, '@') => NO_NAMES,
        _ if word.chars().count() >= 3 => NO_NAMES,
        _ => return None,
    };
    Some(cause)
}

impl FromStr for DiceExpr {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let is_shown = |&(_, c): &(_, char)| !c.is_whitespace() && !is_invisible(c);
        let chars = (1..).zip(text.chars().map(plain)).filter(is_shown).peekable();
        let mut reader = Reader { chars, end: text.chars().count() + 1 };
        let fail = |column, cause| Err(NotationError { column, cause });
        let unexpected = |column: usize, otherwise| {
            let rest: String = text.chars().skip(column - 1).map(plain).collect();
            fail(column, from_another_game(&rest.to_lowercase()).unwrap_or(otherwise))
        };
        let mut expr = Self::default();
        let mut dice: u64 = 0;
        let mut sign = reader.sign().unwrap_or(1);
        loop {
            let start = reader.column();
            let count = reader.number();
            if reader.eat("dD") {
                let sides_at = reader.column();
                let sides = if reader.eat("%") { Some(100) } else { reader.number() };
                let count = count.unwrap_or(1);
                dice = dice.saturating_add(count);
                match sides {
                    None if reader.eat("fF") => {
                        return fail(sides_at, "Fluxhex doesn't have Fate dice; 4dF is 4D3-8");
                    }
                    None => return fail(sides_at, "expected the number of sides after D"),
                    Some(0) => return fail(sides_at, "a die needs at least 1 side"),
                    Some(sides) if sides > MAX_SIDES => {
                        return fail(sides_at, "the limit is 1,000 sides on a die");
                    }
                    Some(_) if dice > MAX_DICE => {
                        return fail(start, "the limit is 100 dice in an expression");
                    }
                    Some(_) if count == 0 => {}
                    Some(sides) => {
                        expr.terms.push(Term { count: count as u16, sides: sides as u16, sign });
                    }
                }
            } else if let Some(number) = count {
                expr.flat += sign * number.min(3 * MAX_FLAT) as i32;
                if u64::from(expr.flat.unsigned_abs()) > MAX_FLAT {
                    return fail(start, "the limit for a flat modifier is 100,000");
                }
            } else {
                return unexpected(start, "expected dice such as 2D6, or a number");
            }
            match reader.sign() {
                Some(next) => sign = next,
                None if reader.chars.peek().is_none() => return Ok(expr),
                None => return unexpected(reader.column(), "expected + or - here"),
            }
        }
    }
}

impl fmt::Display for DiceExpr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, term) in self.terms.iter().enumerate() {
            let sign = match (term.sign, index) {
                (-1, _) => "-",
                (_, 0) => "",
                _ => "+",
            };
            write!(f, "{sign}{}D{}", term.count, term.sides)?;
        }
        match (self.terms.is_empty(), self.flat) {
            (true, flat) => write!(f, "{flat}"),
            (false, 0) => Ok(()),
            (false, flat) => write!(f, "{flat:+}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::dice::Distribution;

    const TERM: &str = "([0-9]?[dD](%|[1-9][0-9]?)|[0-9]{1,3})";

    fn expression() -> impl Strategy<Value = String> {
        prop::string::string_regex(&format!(" ?-?{TERM}( ?[-+] ?{TERM}){{0,4}} ?")).unwrap()
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(512))]

        #[test]
        fn an_expression_reads_back_from_its_tidy_form(text in expression()) {
            let dice: DiceExpr = text.parse().unwrap();
            prop_assert_eq!(dice.to_string().parse(), Ok(dice));
        }

        #[test]
        fn its_distribution_has_its_mean_and_its_lowest_total(text in expression()) {
            let dice: DiceExpr = text.parse().unwrap();
            let totals = Distribution::of(&dice);
            let worst = |term: Term| {
                Ok::<_, ()>(vec![if term.sign > 0 { 1 } else { term.sides }; term.count.into()])
            };
            prop_assert!((totals.mean() - dice.mean()).abs() < 1e-6);
            prop_assert_eq!(totals.iter().next().unwrap().0, i64::from(dice.roll(worst).unwrap()));
        }

        #[test]
        fn merged_dice_roll_the_same_with_each_size_once(one in expression(), other in expression()) {
            let parts: [DiceExpr; 2] = [one.parse().unwrap(), other.parse().unwrap()];
            let sum = DiceExpr::merged(&parts);
            prop_assert_eq!(sum.lowest(), parts[0].lowest() + parts[1].lowest());
            prop_assert_eq!(sum.highest(), parts[0].highest() + parts[1].highest());
            let sizes: std::collections::HashSet<_> =
                sum.terms().iter().map(|term| (term.sides, term.sign)).collect();
            prop_assert_eq!(sizes.len(), sum.terms().len());
        }

        #[test]
        fn any_text_reads_or_is_refused_at_a_place_within_it(text in "([-+ dD%0-9]|\\PC){0,12}") {
            if let Err(error) = text.parse::<DiceExpr>() {
                prop_assert!((1..=text.chars().count() + 1).contains(&error.column));
            }
        }
    }

    #[test]
    fn every_written_form_reads() {
        let forms = [
            ("D20", "1D20"),
            (" 2 d 6 + 1 ", "2D6+1"),
            ("d%", "1D100"),
            ("3", "3"),
            ("-2+1d4-1D6+5", "1D4-1D6+3"),
            ("0D6", "0"),
            ("2D6–1", "2D6-1"),
            ("2D6\u{a0}—\u{a0}1D4 ‑ 1 − 1", "2D6-1D4-2"),
            ("\u{200b}２ｄ６＋１\u{feff}", "2D6+1"),
        ];
        for (written, tidy) in forms {
            assert_eq!(written.parse::<DiceExpr>().unwrap().to_string(), tidy);
        }
    }

    #[test]
    fn no_mutation_of_an_expression_panics() {
        use rand::SeedableRng;
        for seed in crate::testing::fuzz_cases(20_000) {
            let text = crate::testing::mutated(
                "2 D 6 + 10 d % - 1 D 1000 + 3",
                &mut rand_chacha::ChaCha8Rng::seed_from_u64(seed),
            );
            if let Ok(dice) = text.parse::<DiceExpr>() {
                assert!(f64::from(dice.lowest()) <= dice.mean(), "{text}");
            }
        }
    }

    #[test]
    fn notation_from_other_games_is_named() {
        let forms = [
            ("4d6kh3", "kept or dropped"),
            ("4D6DL1", "kept or dropped"),
            ("4d6d1", "kept or dropped"),
            ("4d6-L", "kept or dropped"),
            ("1d20 adv", "advantage"),
            ("2d6!", "exploding"),
            ("2d6e6", "exploding"),
            ("2d6r1", "rerolls"),
            ("5d10>=8", "dice pools"),
            ("4dF", "Fate"),
            ("1d6x10", "multiplied"),
            ("2d6/2", "multiplied"),
            ("7 (2d6)", "brackets"),
            ("1d8+STR", "words"),
            ("2d6 fire", "words"),
        ];
        for (written, feature) in forms {
            let cause = written.parse::<DiceExpr>().unwrap_err().cause;
            assert!(cause.starts_with("Fluxhex doesn't have"), "{written}: {cause}");
            assert!(cause.contains(feature), "{written}: {cause}");
        }
    }

    #[test]
    fn a_mistake_is_pointed_at() {
        let mistakes = [
            ("", 1),
            ("2D", 3),
            ("1D6+", 5),
            ("1D6 2", 5),
            ("1D0", 3),
            ("1D1001", 3),
            ("60D6+41D6", 6),
            ("99999999999999999999999D6", 1),
            ("1+99999999999999999999999", 3),
        ];
        for (written, column) in mistakes {
            assert_eq!(written.parse::<DiceExpr>().unwrap_err().column, column, "{written}");
        }
    }
}
