//! The small RON files that Fluxhex keeps for itself, each with a `version`.

use std::{fs, io::ErrorKind, path::Path};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{WriteError, write_atomically};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Heading {
    version: u32,
}

/// `None` if there is no such file. One that can't be read, or is above the version `newest`, is
/// set aside, so that the next change doesn't overwrite it.
pub fn load<T: DeserializeOwned>(path: &Path, newest: u32) -> Result<Option<T>, String> {
    let text = match fs::read_to_string(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        text => text.map_err(|error| format!("{} can't be read: {error}", path.display()))?,
    };
    let text = text.trim_start_matches('\u{feff}');
    let cause = match (ron::from_str(text).unwrap_or_default(), ron::from_str(text)) {
        (Heading { version }, _) if version > newest => {
            format!("version {version} is newer than this Fluxhex")
        }
        (_, Ok(value)) => return Ok(Some(value)),
        (_, Err(error)) => error.to_string(),
    };
    let aside = path.with_extension("ron.bak");
    let kept = if fs::rename(path, &aside).is_ok() { aside.as_path() } else { path };
    Err(format!("{} can't be read: {cause}", kept.display()))
}

pub fn save(path: &Path, value: &impl Serialize) -> Result<(), WriteError> {
    let style = ron::ser::PrettyConfig::default().escape_strings(false);
    write_atomically(
        path,
        ron::ser::to_string_pretty(value, style).expect("it is plain data").as_bytes(),
    )
}
