//! The small RON files that Fluxhex keeps for itself, each with a `version`.

use std::{io::ErrorKind, path::Path};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{WriteError, backup_path, write_atomically};
use crate::platform::{Platform, Storage};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Heading {
    version: u32,
}

/// `None` if there is no such file. One that can't be read, or is above the version `newest`, is
/// set aside, so that the next change doesn't overwrite it.
pub fn load<T: DeserializeOwned>(path: &Path, newest: u32) -> Result<Option<T>, String> {
    let bytes = match Platform::read(path, u64::MAX) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        bytes => bytes.map_err(|error| format!("{} can't be read: {error}", path.display()))?,
    };
    parse(&bytes, newest).map(Some).map_err(|cause| {
        let aside = backup_path(path);
        let kept = if Platform::rename(path, &aside).is_ok() { aside.as_path() } else { path };
        format!("{} can't be read: {cause}", kept.display())
    })
}

fn parse<T: DeserializeOwned>(bytes: &[u8], newest: u32) -> Result<T, String> {
    let text = str::from_utf8(bytes).map_err(|_| "it is not UTF-8 text")?;
    let text = text.trim_start_matches('\u{feff}');
    match ron::from_str(text).unwrap_or_default() {
        Heading { version } if version > newest => {
            Err(format!("version {version} is newer than this Fluxhex"))
        }
        _ => ron::from_str(text).map_err(|error| error.to_string()),
    }
}

pub fn save(path: &Path, value: &impl Serialize) -> Result<(), WriteError> {
    let style = ron::ser::PrettyConfig::default().escape_strings(false);
    write_atomically(
        path,
        ron::ser::to_string_pretty(value, style).expect("it is plain data").as_bytes(),
    )
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn each_file_that_cannot_be_read_is_set_aside() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.ron");
        for (bytes, aside) in [(&b"(oops"[..], "a.ron.bak"), (b"\xff\xfe", "a.ron.2.bak")] {
            fs::write(&path, bytes).unwrap();
            assert!(load::<u32>(&path, 1).unwrap_err().contains(aside));
            assert_eq!(fs::read(folder.path().join(aside)).unwrap(), bytes);
        }
    }
}
