//! What a person reads in place of a file's keys and keywords: "Hold out" for `HoldOut`, and
//! "Situation limit" for `situation_cap`. Files, flags and JSON keep the keys.

use std::fmt::Debug;

use super::sentence;
use crate::scenario::{Operator, SWITCHES, Values, fold};

/// The keys and keywords that are more than their own words set apart.
const IRREGULAR: [(&str, &str); 14] = [
    ("Ai", "The AI"),
    ("Gm", "The GM"),
    ("Player", "A person"),
    ("Own", "Self"),
    ("EndTurn", "End the turn"),
    ("IgnoreDefense", "Ignore Defense"),
    ("FracturedLands", "Fractured Lands"),
    ("FantasyCrux", "Fantasy Crux"),
    ("DownsFoe", "Downs a foe"),
    ("true", "On"),
    ("false", "Off"),
    ("hp", "HP"),
    ("hit_table", "Hit Table"),
    ("flux_table", "Flux Table"),
];

/// The keys that lead to sheets, each with what its `*` means.
const SHEETS: [(&str, &str); 3] =
    [("sheets", "every sheet"), ("heroes", "every hero"), ("enemies", "every enemy")];
/// The fields of a placed unit that have names.
const UNIT_FIELDS: [(&str, &str); 2] = [("count", "Number"), ("sheet", "Sheet")];

/// A key or a keyword in words, with a capital.
pub fn keyword(written: &str) -> String {
    if let Some((_, words)) = IRREGULAR.iter().find(|entry| entry.0 == written) {
        return (*words).to_owned();
    }
    let mut words = String::new();
    for letter in written.chars() {
        if letter.is_uppercase() && words.ends_with(char::is_lowercase) {
            words.push(' ');
            words.extend(letter.to_lowercase());
        } else {
            words.push(if letter == '_' { ' ' } else { letter });
        }
    }
    sentence(&words)
}

/// The name of `value`'s variant, without what it holds.
pub fn variant(value: &impl Debug) -> String {
    keyword(format!("{value:?}").split(['(', ' ']).next().unwrap_or_default())
}

/// The name of a switch, or of a cell of the Flux Table, by its key below `rules`.
pub fn switch(key: &str) -> Option<String> {
    let cell = key.strip_prefix("flux_table.").and_then(|cell| cell.split_once('.'));
    match cell {
        Some((attack, target)) => Some(format!("{attack} against {target}")),
        None => {
            SWITCHES.iter().find(|it| it.key.eq_ignore_ascii_case(key)).map(|it| it.name.to_owned())
        }
    }
}

/// "Crits: Ignore Defense".
pub fn setting(key: &str, value: &str) -> String {
    format!("{}: {}", switch(key).unwrap_or_else(|| keyword(key)), keyword(value))
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The word that `text` starts with, and the rest.
fn first_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|letter| !is_in_word(letter)).unwrap_or(text.len()))
}

/// Whether the word before `rest` is only part of a longer key, or of a file's name.
fn goes_on(rest: &str) -> bool {
    rest.strip_prefix('.').is_some_and(|after| after.starts_with(is_in_word))
}

/// The name of the key that `text` starts with, if it does, and the rest.
fn leading_key(text: &str) -> Option<(String, &str)> {
    let (first, rest) = first_word(text);
    if let Some(rest) = rest.strip_prefix('.').filter(|rest| !rest.starts_with(' ')) {
        if let Some((_, every)) = SHEETS.iter().find(|(key, _)| *key == first) {
            let (sheet, rest) = rest.split_once('.')?;
            let (field, rest) = first_word(rest);
            let sheet = if sheet == "*" { every } else { sheet };
            let is_whole = !field.is_empty() && !goes_on(rest);
            return is_whole.then(|| (format!("{} of {sheet}", keyword(field)), rest));
        } else if first == "parties" {
            let (unit, rest) = rest.strip_prefix("*.units.")?.split_once('.')?;
            let (field, rest) = first_word(rest);
            let (_, name) = UNIT_FIELDS.iter().find(|(key, _)| *key == field)?;
            return Some((format!("{name} of {unit}"), rest));
        }
    }
    let below = text.strip_prefix("rules.").unwrap_or(text);
    let rest = match below.strip_prefix("flux_table.") {
        Some(cell) => first_word(first_word(cell).1.strip_prefix('.')?).1,
        None => first_word(below).1,
    };
    let key = &below[..below.len() - rest.len()];
    // "cover" and "fog" are plain words too.
    let is_key = below != text || key.contains('_') || rest.starts_with('=');
    switch(key).filter(|_| is_key && !goes_on(rest)).map(|name| (name, rest))
}

fn is_keyword_of_a_switch(word: &str) -> bool {
    SWITCHES.iter().any(|it| matches!(it.values, Values::Keywords(words) if words.contains(&word)))
}

/// Whether `word` is run together as no word of a language is: `HoldOut`, `hit_table`.
pub fn is_run_together(word: &str) -> bool {
    let mut pairs = word.chars().zip(word.chars().skip(1));
    pairs.any(|(one, next)| one.is_ascii_lowercase() && (next == '_' || next.is_ascii_uppercase()))
}

/// `text` with its keys named, and each other word for which `is_code` holds.
fn rewritten(mut text: &str, is_code: impl Fn(&str) -> bool) -> String {
    let mut words = String::new();
    while let Some(start) = text.find(is_in_word) {
        words += &text[..start];
        if let Some((name, rest)) = leading_key(&text[start..]) {
            words += &name;
            text = rest;
            let (sign, rest) = rest.split_at(usize::from(rest.starts_with(['+', '-', '*'])));
            if let Some((value, rest)) = rest.strip_prefix('=').map(first_word) {
                let value = if is_keyword_of_a_switch(value) { &keyword(value) } else { value };
                words += &format!(" {sign}= {value}");
                text = rest;
            }
        } else {
            let (word, rest) = first_word(&text[start..]);
            words += &if is_code(word) { keyword(word) } else { word.to_owned() };
            text = rest;
        }
    }
    words + text
}

/// A report's text with its changes in words: `rules.crit=IgnoreDefense` is "Crits = Ignore Defense".
/// The names of parties and units are left as they are.
pub fn in_report(text: &str) -> String {
    rewritten(text, |word| is_run_together(word) && is_keyword_of_a_switch(word))
}

/// What is said about a file, for somebody who sees a form in its place. Whatever is in quotes is
/// their own, and is left as it is.
pub fn in_form(text: &str) -> String {
    let part = |(index, part): (usize, &str)| match index % 2 {
        0 => rewritten(part, is_run_together),
        _ => part.to_owned(),
    };
    text.split('"').enumerate().map(part).collect::<Vec<_>>().join("\"")
}

/// A change as `--set` or `--vary` takes it, from one that is typed with keys or as [`in_report`]
/// puts it.
pub fn as_flag(typed: &str) -> String {
    let Some((name, values)) = typed.split_once('=') else { return typed.trim().to_owned() };
    let (name, operator) = Operator::split_off(name);
    let sign = operator.map_or("", Operator::sign);
    let is_named = |one: &str, other: &str| fold(one) == fold(other.trim());
    let key = name.strip_prefix("rules.").unwrap_or(name);
    if let Some(switch) = SWITCHES.iter().find(|it| it.key == key || is_named(it.name, name)) {
        let Values::Keywords(words) = switch.values else {
            return format!("rules.{}{sign}={}", switch.key, values.trim());
        };
        let written = |value| words.iter().copied().find(|word| is_named(&keyword(word), value));
        let values: Vec<_> = values.split(',').map(|it| written(it).unwrap_or(it.trim())).collect();
        return format!("rules.{}{sign}={}", switch.key, values.join(","));
    }
    let key = if name.starts_with("flux_table") {
        format!("rules.{name}")
    } else if name.split(' ').next().is_some_and(|first| first.contains('.')) {
        name.to_owned()
    } else if let Some((field, sheet)) = name.split_once(" of ") {
        let of_a_unit = UNIT_FIELDS.iter().find(|(_, name)| is_named(name, field));
        let field = field.to_lowercase().replace(' ', "_");
        match (of_a_unit, SHEETS.iter().find(|(_, every)| is_named(every, sheet))) {
            (Some((key, _)), _) => format!("parties.*.units.{sheet}.{key}"),
            (None, Some((key, _))) => format!("{key}.*.{field}"),
            (None, None) => format!("sheets.{sheet}.{field}"),
        }
    } else if let Some((attack, target)) = name.split_once(" against ") {
        format!("rules.flux_table.{attack}.{target}")
    } else {
        name.to_owned()
    };
    format!("{key}{sign}={}", values.trim())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{content::Control, scenario::format::Objective, testing::code_name_in};

    #[test]
    fn a_keyword_is_set_in_words() {
        assert_eq!(variant(&Objective::HoldOut(3)), "Hold out");
        assert_eq!(variant(&Control::Ai), "The AI");
        assert_eq!(["ends_on_evade", "1/2"].map(keyword), ["Ends on evade", "1/2"]);
    }

    #[test]
    fn a_change_reads_in_words_and_can_be_typed_as_it_reads() {
        let changes = [
            ("rules.crit=IgnoreDefense", "Crits = Ignore Defense"),
            ("rules.fog=true", "Fog of war = On"),
            ("rules.timeslot_bonus=-1..2", "Extra timeslots = -1..2"),
            ("rules.flux_table.Ivris.Wava=3/2", "Ivris against Wava = 3/2"),
            ("sheets.*.evade=0", "Evade of every sheet = 0"),
            ("heroes.*.speed+=1", "Speed of every hero += 1"),
            ("enemies.*.hp*=1.5", "HP of every enemy *= 1.5"),
            ("rules.cover-=1", "Cover penalty -= 1"),
            ("parties.*.units.Wolf 2.count=4", "Number of Wolf 2 = 4"),
            ("sheets.Lord of Ash.hp=45", "HP of Lord of Ash = 45"),
        ];
        for (flag, words) in changes {
            assert_eq!(in_report(&format!("With {flag}.")), format!("With {words}."));
            assert_eq!([as_flag(words), as_flag(flag)], [flag; 2]);
        }
        assert_eq!(as_flag(" crit=Plain, ignore defense"), "rules.crit=Plain,IgnoreDefense");
    }

    #[test]
    fn every_switch_and_each_of_its_values_has_words_of_its_own() {
        for switch in SWITCHES {
            let values = if let Values::Keywords(words) = switch.values { words } else { &["1"] };
            for value in values {
                let flag = format!("rules.{}={value}", switch.key);
                let words = in_report(&flag);
                assert_eq!(code_name_in(&format!("{words} {}", switch.about)), None);
                assert_eq!(as_flag(&words), flag);
            }
        }
    }

    #[test]
    fn peoples_own_names_and_plain_words_are_left_alone() {
        let report = "McTavish of red_team has cover, by the rules. See round_limit.ron.";
        assert_eq!(in_report(report), report);
        assert_eq!(
            in_form(r#"the hit_table of "BigAxe" has EndTurn"#),
            r#"the Hit Table of "BigAxe" has End the turn"#
        );
    }
}
