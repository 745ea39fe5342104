//! Telling a name out of the code or a file from words for people.

use crate::words::names::is_run_together;

/// The first word of `text` that is a key, a keyword or a value as Rust prints it.
pub fn code_name_in(text: &str) -> Option<&str> {
    // A path, a flag and a name in quotes are a person's own, or are there to be typed.
    let unquoted = text.split('"').step_by(2).flat_map(str::split_whitespace);
    let is_path = |word: &&str| word.contains(['/', '\\']) || word.starts_with(".tmp");
    unquoted.filter(|word| !is_path(word)).find(|word| {
        let bare = word.trim_matches(|letter: char| !letter.is_alphanumeric());
        is_run_together(word)
            || ["Ai", "Gm", "Hp"].contains(&bare)
            || ["rules.", "sheets.", "Some(", "Id("].iter().any(|start| bare.contains(start))
    })
}

#[test]
fn code_names_are_told_from_words() {
    for text in ["by Ai.", "(HoldOut)", "turn_seconds is 3", "rules.crit=Double", "at Some(3)"] {
        assert!(code_name_in(text).is_some(), "{text}");
    }
    assert_eq!(code_name_in(r#"The AI rolls 2D6 by the rules. "BigAxe" is in /a/b_c"#), None);
}
