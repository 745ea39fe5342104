//! Noticing that somebody else has written to a file.

use std::{
    fs,
    path::{Path, PathBuf},
    time::SystemTime,
};

/// A file as it was at some moment, which may be that it wasn't there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seen {
    pub path: PathBuf,
    stamp: Option<(SystemTime, u64)>,
}

impl Seen {
    /// Take it before reading the file, so that a write in between counts as a change.
    pub fn now(path: &Path) -> Self {
        let stamp = fs::metadata(path).and_then(|found| Ok((found.modified()?, found.len())));
        Self { path: path.to_owned(), stamp: stamp.ok() }
    }

    pub fn has_changed(&self) -> bool {
        *self != Self::now(&self.path)
    }
}
