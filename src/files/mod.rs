//! Where a user's own files live, and how any file is written.

mod outputs;
mod paths;
mod scribe;
mod seen;
pub mod stored;

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

pub use outputs::{Destination, OutputError, OutputKind, Outputs, text_of};
pub use paths::{in_resolved_folder, is_same_file, relative, resolved};
pub use scribe::{Lock, Scribe};
pub use seen::Seen;

/// The platform's data folder for Fluxhex, unless `FLUXHEX_DATA` names another.
pub fn data_folder() -> PathBuf {
    let named = std::env::var_os("FLUXHEX_DATA").filter(|name| !name.is_empty()).map(PathBuf::from);
    let platform =
        || Some(directories::ProjectDirs::from("", "", "Fluxhex")?.data_dir().to_owned());
    named.or_else(platform).unwrap_or_else(|| PathBuf::from("fluxhex-data"))
}

#[derive(Debug, thiserror::Error)]
#[error("{} can't be written: {cause}", path.display())]
pub struct WriteError {
    path: PathBuf,
    cause: io::Error,
}

/// Afterwards the file is either all of `bytes` or all that it was, whatever interrupts.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), WriteError> {
    let write = || {
        // A link is followed, and a device or a pipe is written to and never replaced.
        if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
            return fs::write(path, bytes);
        }
        let target = resolved(path);
        let existing = fs::metadata(&target).ok();
        let folder = target.parent().unwrap_or(&target);
        fs::create_dir_all(folder)?;
        let create = |path: &Path| fs::File::create_new(path);
        let mut draft = tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder, create)?;
        draft.as_file_mut().write_all(bytes)?;
        if let Some(existing) = existing {
            if existing.permissions().readonly() {
                return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
            }
            draft.as_file().set_permissions(existing.permissions())?;
        }
        draft.as_file().sync_all()?;
        draft.persist(&target).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(|cause| WriteError { path: path.to_owned(), cause })
}

/// Starts the name of a file that is being written.
pub const DRAFT_PREFIX: &str = ".fluxhex-draft-";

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
    paths.find(|path| !path.exists()).expect("there are numbers enough")
}

/// Where a copy of `path` can go without replacing an earlier one.
pub fn backup_path(path: &Path) -> PathBuf {
    let numbered = (2_u32..).map(|number| format!("{number}.bak"));
    let mut paths =
        ["bak".to_owned()].into_iter().chain(numbered).map(|end| path.with_added_extension(end));
    paths.find(|backup| !backup.exists()).expect("there are numbers enough")
}

/// The files in `folder` with this extension, by name. A folder that isn't there has none.
pub fn list(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let has_extension =
        |path: &PathBuf| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
    let mut paths: Vec<_> = paths.filter(has_extension).collect();
    paths.sort();
    paths
}

#[cfg(test)]
mod tests {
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
