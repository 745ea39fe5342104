//! Naming, listing and writing files, on whatever storage the platform has.

mod outputs;
pub mod picture;

mod scribe;
mod seen;
pub mod stored;

use std::{
    io,
    path::{Path, PathBuf},
};

use crate::platform::{Platform, Storage};

pub use outputs::{Destination, OutputError, OutputKind, Outputs, text_of};

pub use scribe::Scribe;
pub use seen::Seen;

pub use crate::platform::paths::{in_resolved_folder, is_same_file, relative, resolved};

#[derive(Debug, thiserror::Error)]
#[error("{} can't be written: {cause}", path.display())]
pub struct WriteError {
    path: PathBuf,
    cause: io::Error,
}

/// Afterwards the file is either all of `bytes` or all that it was, whatever interrupts.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), WriteError> {
    Platform::write(path, bytes).map_err(|cause| WriteError { path: path.to_owned(), cause })
}

/// Gives a person a file that has been written at their wish. In a browser, that is a download.
pub fn hand_over(path: &Path) {
    Platform::hand_over(path, || Platform::read(path, u64::MAX).ok());
}

/// `name` as the stem of a file that any platform allows.
pub fn file_stem(name: &str) -> String {
    let words =
        name.split(|c: char| c.is_control() || c.is_whitespace() || r#"/\:*?"<>|."#.contains(c));
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let stem: String = words.join("-").to_lowercase().chars().take(50).collect();
    let is_device = matches!(
        stem.trim_end_matches(char::is_numeric),
        "con" | "prn" | "aux" | "nul" | "com" | "lpt"
    );
    if stem.is_empty() || is_device { format!("{stem}_") } else { stem }
}

/// A path for a new file called after `name`, with a number added if that is taken.
pub fn unused_path(folder: &Path, name: &str, extension: &str) -> PathBuf {
    let stem = file_stem(name);
    let mut paths = (1_u32..).map(|number| {
        folder.join(if number == 1 {
            format!("{stem}.{extension}")
        } else {
            format!("{stem}-{number}.{extension}")
        })
    });
    paths.find(|path| !Platform::exists(path)).expect("there are numbers enough")
}

/// Where a copy of `path` can go without replacing an earlier one.
pub fn backup_path(path: &Path) -> PathBuf {
    let numbered = (2_u32..).map(|number| format!("{number}.bak"));
    let mut paths =
        ["bak".to_owned()].into_iter().chain(numbered).map(|end| path.with_added_extension(end));
    paths.find(|backup| !Platform::exists(backup)).expect("there are numbers enough")
}

/// The files in `folder` with this extension, by name. A folder that isn't there has none.
pub fn list(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = Platform::list(folder).into_iter();
    let has_extension =
        |path: &PathBuf| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
    let mut paths: Vec<_> = paths.filter(has_extension).collect();
    paths.sort();
    paths
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_write_that_fails_names_the_file_and_leaves_the_old_one_whole() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/a.txt");
        write_atomically(&path, b"old").unwrap();
        let mut locked = fs::metadata(&path).unwrap().permissions();
        locked.set_readonly(true);
        fs::set_permissions(&path, locked).unwrap();
        let error = write_atomically(&path, b"new").unwrap_err().to_string();
        assert!(error.ends_with("a.txt can't be written: it is read-only"), "{error}");
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
    }

    #[test]
    fn a_name_cannot_leave_its_folder() {
        assert_eq!(
            ["../../My Save", "..", "NUL", "Zoë"].map(file_stem),
            ["my-save", "_", "nul_", "zoë"]
        );
    }
}
