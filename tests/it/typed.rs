//! Files and dice as people type them: each is read, or explained with its place and cause.

use crate::{failure, stdout};

#[test]
fn a_dash_and_an_invisible_character_read_as_the_clean_file_does() {
    let log = |name| stdout(&["run", name, "--seed", "3"]);
    let clean_map = log("faults/typed-en-dash.ron");
    assert!(clean_map.contains("Gnaw"), "{clean_map}");
    assert_eq!(log("faults/typed-zero-width.ron"), clean_map);
}

#[test]
fn a_habit_from_another_format_is_explained() {
    let cases = [
        ("typed-backslash.ron", "3:33", "write a path with /"),
        ("typed-capital-true.ron", "10:54", "write true in lower case"),
        ("typed-decimal.ron", "18:51", "hp is a whole number"),
        ("typed-hash-comment.ron", "4:1", "comments start with //"),
    ];
    for (file, place, cause) in cases {
        let (status, message) = failure(&["check", &format!("faults/{file}")]);
        assert_eq!(status, Some(1), "{file}");
        assert!(message.contains(&format!("{file}:{place}: ")), "{message}");
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn roll_and_odds_say_that_fluxhex_lacks_the_dice_of_other_games() {
    for args in [&["roll", "4d6kh3"][..], &["odds", "dice", "2d6!"]] {
        let (status, message) = failure(args);
        assert_eq!(status, Some(1));
        assert!(message.contains("Fluxhex doesn't have"), "{message}");
    }
    assert_eq!(stdout(&["odds", "dice", "2D6–1"]), stdout(&["odds", "dice", "2D6-1"]));
}
