//! Putting content and events into words, for the terminal and the window alike.

pub mod deeds;
pub mod describe;
mod effects;
pub mod glossary;
mod homebrew;
mod log;
pub mod names;
pub mod rolls;
pub mod stat_blocks;

#[cfg(test)]
mod homebrew_tests;
#[cfg(test)]
mod tests;

pub use log::{Line, Narrator, Showing, Tone, Withheld, number_name};

/// "1 die", "2 dice".
pub fn count(number: impl Into<u64>, one: &str, many: &str) -> String {
    let number = number.into();
    format!("{number} {}", if number == 1 { one } else { many })
}

/// The items with commas between them, or `none`.
fn list(items: impl IntoIterator<Item = String>, none: &str) -> String {
    let items: Vec<_> = items.into_iter().collect();
    if items.is_empty() { none.to_owned() } else { items.join(", ") }
}

/// `words` with a capital first letter.
pub fn sentence(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// "+ 2" or "− 2", to follow another number.
pub fn signed(value: i32) -> String {
    format!("{} {}", if value < 0 { '−' } else { '+' }, value.unsigned_abs())
}

/// A chance in whole percent that never calls the possible 0% or the unsure 100%.
pub fn percent(chance: f64) -> String {
    const SLACK: f64 = 1e-12;
    match (chance * 100.0).round() {
        ..=0.0 if chance > SLACK => "<1%".to_owned(),
        100.0.. if chance < 1.0 - SLACK => ">99%".to_owned(),
        whole => format!("{}%", whole.abs()),
    }
}

pub fn ago(age: std::time::Duration) -> String {
    match age.as_secs() / 60 {
        0 => "just now".to_owned(),
        minutes @ ..60 => count(minutes, "minute ago", "minutes ago"),
        minutes @ ..1_440 => count(minutes / 60, "hour ago", "hours ago"),
        minutes => count(minutes / 1_440, "day ago", "days ago"),
    }
}

/// A name of at most `most` characters. Its end is kept too, since that often has a number.
pub fn short(name: &str, most: usize) -> String {
    let letters: Vec<_> = name.chars().collect();
    if letters.len() <= most {
        return name.to_owned();
    }
    let digits = letters.iter().rev().take(3).take_while(|letter| letter.is_numeric()).count();
    let start = &letters[..most - 1 - digits];
    let number = &letters[letters.len() - digits..];
    start.iter().chain(&['…']).chain(number).collect()
}
