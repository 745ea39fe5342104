//! Noticing that somebody else has written to a file.

use std::path::{Path, PathBuf};

use crate::platform::{Platform, Stamp, Storage};

/// A file as it was at some moment, which may be that it wasn't there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seen {
    pub path: PathBuf,
    stamp: Option<Stamp>,
}

impl Seen {
    /// Take it before reading the file, so that a write in between counts as a change.
    pub fn now(path: &Path) -> Self {
        Self { path: path.to_owned(), stamp: Platform::stamp(path) }
    }

    pub fn has_changed(&self) -> bool {
        *self != Self::now(&self.path)
    }
}
