//! An encounter as a link. All of it is in the address's fragment, which no server is sent.

use std::path::Path;

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use miniz_oxide::{
    deflate::compress_to_vec_zlib,
    inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit},
};

use super::{
    Encounter, LoadError, decode,
    format::Document,
    problem::{Diagnostic, SourceText},
    saving, syntax,
};
use crate::platform::{Platform, Storage};

/// Where the README has `web/dist` served.
pub const USUAL_ADDRESS: &str = "http://localhost:8000/";
/// What messages call it, since it is too long to repeat.
pub(super) const LABEL: &str = "the link";
const MARK: &str = "#encounter=";
/// Every browser takes a link this long, and so does a command line on Windows.
const MOST_CHARACTERS: usize = 32_000;
const BEST_COMPRESSION: u8 = 10;

/// Whom an encounter is shared with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reader {
    /// They get none of the GM's notes or spare entries, and the AI plays the GM's parties.
    Players,
    Gm,
}

pub fn is_link(source: &Path) -> bool {
    let text = source.to_string_lossy();
    let is_address = ["http://", "https://"].iter().any(|start| text.starts_with(start));
    (is_address || text.contains(MARK)) && !Platform::is_file(source)
}

impl Encounter {
    /// A link to the Fluxhex at `address`, without the map's picture. The error is a sentence.
    pub fn link(&self, address: &str, reader: Reader) -> Result<String, String> {
        let text = saving::write(&Document { picture: None, ..self.shared(reader) });
        let link = pack(address, text.as_bytes());
        if text.len() as u64 > decode::MAX_BYTES || link.len() > MOST_CHARACTERS {
            return Err("It is too large for a link, which may have 32,000 characters.".to_owned());
        }
        Ok(link)
    }
}

fn pack(address: &str, bytes: &[u8]) -> String {
    let mut packed = compress_to_vec_zlib(bytes, BEST_COMPRESSION);
    // The link then ends in a letter. A chat would take a last `-` or `_` for punctuation.
    packed.push(0);
    let page = address.split('#').next().unwrap_or_default().trim();
    format!("{page}{MARK}{}", BASE64_URL_SAFE_NO_PAD.encode(packed))
}

/// The scenario's text. A mail may have wrapped the link, or put punctuation after it.
pub(super) fn unpack(link: &str) -> Result<String, LoadError> {
    const CUT_SHORT: &str = "it is cut short or damaged; ask for it again, or for the file";
    let fault = |cause: &str| LoadError::from(Diagnostic::about(LABEL, cause));
    let link = link.replace(char::is_whitespace, "").replace("%20", "");
    let (_, rest) = link
        .split_once(MARK)
        .ok_or_else(|| fault("it holds no encounter, so it may be cut short"))?;
    let is_base64 = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    let letters = rest.split(|letter| !is_base64(letter)).next().unwrap_or_default();
    let packed = BASE64_URL_SAFE_NO_PAD.decode(letters).map_err(|_| fault(CUT_SHORT))?;
    let bytes = decompress_to_vec_zlib_with_limit(&packed, decode::MAX_BYTES as usize).map_err(
        |error| {
            fault(match error.status {
                TINFLStatus::HasMoreOutput => "it unpacks to more than the limit of 8 MiB a file",
                _ => CUT_SHORT,
            })
        },
    )?;
    let text = decode::text(&bytes, LABEL)?;
    let document = syntax::parse(&SourceText::new(LABEL, &text))?;
    // Whoever made it must not choose which of this machine's files are read.
    if !document.include.is_empty() || document.picture.is_some() {
        return Err(fault("it names other files, which a link may not"));
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        content::Control,
        scenario::{BUILT_IN, load, parse},
    };

    fn opened(link: &str) -> Result<Encounter, String> {
        load(link.as_ref(), &[]).map_err(|error| error.to_string())
    }

    fn bridge() -> Encounter {
        load("toll-bridge".as_ref(), &[]).unwrap()
    }

    #[test]
    fn every_built_in_scenario_comes_back_from_its_link() {
        for entry in BUILT_IN {
            let written = load(entry.name.as_ref(), &[]).unwrap();
            let link = written.link("https://example.org/game/#old", Reader::Gm).unwrap();
            assert!(
                link.starts_with("https://example.org/game/#encounter=") && link.len() < 2_500,
                "{link}"
            );
            assert!(opened(&link).unwrap() == written, "{}", entry.name);
        }
    }

    #[test]
    fn a_link_for_players_has_no_note_no_comment_and_nothing_unused() {
        let text = r#"( // SECRET
            notes: "SECRET", map: [". ."], sheets: {"SECRET": (turn: Timeslots(1), hp: 1, speed: 1)},
            parties: [(name: "A", control: Player, units: [(sheet: "Ember Knight", at: (0, 0))]),
                (name: "B", control: Gm, units: [(sheet: "Mire Whelp", at: (1, 0))])])"#;
        let written = parse("test", text, &[]).unwrap();
        let [players, gm] = [Reader::Players, Reader::Gm].map(|it| written.link("", it).unwrap());
        assert!(!unpack(&players).unwrap().contains("SECRET"));
        assert_eq!(opened(&players).unwrap().setup.parties[1].control, Control::Ai);
        assert_eq!(opened(&gm).unwrap().setup.notes, "SECRET");
    }

    #[test]
    fn a_link_carries_what_it_uses_of_its_includes_and_of_their_newer_library() {
        let folder = tempfile::tempdir().unwrap();
        let library = r#"(library: 3, sheets: {"Hedgehog": (turn: Timeslots(1), hp: 7, speed: 2, traits: ["Thorns"])})"#;
        std::fs::write(folder.path().join("beasts.ron"), library).unwrap();
        let text = r#"(include: ["beasts.ron"], map: [". ."], parties: [
            (name: "A", units: [(sheet: "Night Knife", at: (0, 0))]), (name: "B", units: [(sheet: "Hedgehog", at: (1, 0))])])"#;
        let file = folder.path().join("den.ron");
        std::fs::write(&file, text).unwrap();
        let link = load(&file, &[]).unwrap().link("", Reader::Players).unwrap();
        let setup = opened(&link).unwrap().setup;
        assert_eq!(setup.placements.iter().map(|it| it.hp).collect::<Vec<_>>(), [19, 7]);
    }

    #[test]
    fn a_link_that_a_mail_has_wrapped_opens_and_one_that_is_cut_anywhere_says_so() {
        let link = bridge().link(USUAL_ADDRESS, Reader::Gm).unwrap();
        assert!(opened(&format!("<{}\r\n  {}>.", &link[..70], &link[70..])).unwrap() == bridge());
        for length in "http://l".len()..link.len() - 2 {
            let said = opened(&link[..length]).unwrap_err();
            assert!(
                said.starts_with("the link: ") && said.contains("cut short"),
                "{length}: {said}"
            );
        }
    }

    #[test]
    fn a_link_past_the_limit_or_to_other_files_is_refused() {
        for (text, cause) in [
            (" ".repeat(decode::MAX_BYTES as usize + 1), "limit of 8 MiB"),
            (r#"(include: ["campaign.ron"])"#.to_owned(), "names other files"),
            (r#"(picture: (file: "map.png"))"#.to_owned(), "names other files"),
        ] {
            assert!(opened(&pack("", text.as_bytes())).unwrap_err().contains(cause), "{cause}");
        }
        let mut draft = bridge().draft();
        draft.document.briefing =
            (0..9_000).map(|it| crate::dice::battle_seed(1, it).to_string()).collect();
        assert!(draft.encounter().unwrap().link("", Reader::Gm).unwrap_err().contains("too large"));
    }
}
