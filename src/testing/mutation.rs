//! Damaging text at random, for fuzzing readers.

use rand::{RngExt, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

/// The seeds to try: `usual` of them, or that times `FLUXHEX_FUZZ` for a longer run.
pub fn fuzz_cases(usual: u64) -> std::ops::Range<u64> {
    0..usual * std::env::var("FLUXHEX_FUZZ").map_or(1, |times| times.parse().unwrap())
}

const NUMBERS: [&str; 12] = [
    "0",
    "1",
    "2",
    "3",
    "7",
    "-1",
    "40",
    "255",
    "1000",
    "65535",
    "4294967295",
    "99999999999999999999",
];
const ODDITIES: [&str; 14] =
    ["(", ")", "[", "]", "{", "}", "\"", ",", "null", "true", "false", "\\", "\u{202e}é", "/*"];

/// `text` with a few of its words or signs dropped, doubled or replaced, mostly by their like.
pub fn mutated(text: &str, rng: &mut ChaCha8Rng) -> String {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut pieces = Vec::new();
    for piece in text.split_inclusive(|c| !is_word(c)) {
        let (word, sign) = piece.split_at(piece.trim_end_matches(|c| !is_word(c)).len());
        pieces.extend([word, sign].into_iter().filter(|part| !part.is_empty()));
    }
    let kind = |piece: &str| {
        piece.chars().next().map(|c| (c.is_ascii_digit(), c.is_uppercase(), is_word(c)))
    };
    for _ in 0..rng.random_range(1..=3) {
        let wanted = [Some((true, false, true)), Some((false, true, true)), None]
            .choose(rng)
            .copied()
            .flatten();
        let places: Vec<_> = (0..pieces.len())
            .filter(|&at| wanted.is_none() || kind(pieces[at]) == wanted)
            .collect();
        let Some(&at) = places.choose(rng) else { continue };
        let alike: Vec<_> =
            pieces.iter().copied().filter(|&other| kind(other) == kind(pieces[at])).collect();
        match rng.random_range(0..12) {
            0 => _ = pieces.remove(at),
            1 => pieces.insert(at, pieces[at]),
            2 => pieces[at] = ODDITIES.choose(rng).unwrap(),
            _ if pieces[at] == "true" => pieces[at] = "false",
            _ if pieces[at] == "false" => pieces[at] = "true",
            3..8 if pieces[at].starts_with(|c: char| c.is_ascii_digit()) => {
                pieces[at] = NUMBERS.choose(rng).unwrap()
            }
            _ => pieces[at] = alike.choose(rng).unwrap(),
        }
    }
    pieces.concat()
}
