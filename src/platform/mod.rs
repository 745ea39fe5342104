//! All that differs between the places where Fluxhex runs: storage, background work, the clock, the
//! file dialog, sound and fonts. [`Platform`] is the form that this build has, and no other code asks
//! which.

mod desktop;
#[cfg(test)]
pub mod testing;

use std::{
    io::{self, Read},
    path::{Path, PathBuf},
    time::Duration,
};

#[cfg(not(test))]
pub use desktop::Desktop as Platform;
pub use desktop::{DRAFT_PREFIX, paths};
#[cfg(test)]
pub use testing::Testing as Platform;

/// What is known of a file or a folder without reading it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    pub is_file: bool,
    pub is_folder: bool,
    pub bytes: u64,
    /// As [`Clock::now`] counts.
    pub written: Duration,
}

/// A claim on a file, which other windows respect until it is dropped.
pub type Lock = Box<dyn Send + Sync>;

pub trait Storage {
    /// Where a user's saves, settings and scenarios are kept.
    fn data_folder() -> PathBuf;
    fn open(path: &Path) -> io::Result<Box<dyn Read>>;
    /// Afterwards the file is either all of `bytes` or all that it was, whatever interrupts.
    fn write(path: &Path, bytes: &[u8]) -> io::Result<()>;
    fn remove(path: &Path) -> io::Result<()>;
    fn rename(from: &Path, to: &Path) -> io::Result<()>;
    /// The files and folders in `folder`, in any order. One that isn't there has none.
    fn list(folder: &Path) -> Vec<PathBuf>;
    /// `None` if nothing is there.
    fn stamp(path: &Path) -> Option<Stamp>;
    /// The one name of something that is there, by whichever path it is reached.
    fn real_path(path: &Path) -> Option<PathBuf>;
    /// `None` if another window has the lock on `path`.
    fn lock(path: &Path) -> Option<Lock>;

    /// The first `most` bytes of a file.
    fn read(path: &Path, most: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        Self::open(path)?.take(most).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn exists(path: &Path) -> bool {
        Self::stamp(path).is_some()
    }

    fn is_file(path: &Path) -> bool {
        Self::stamp(path).is_some_and(|stamp| stamp.is_file)
    }

    fn is_folder(path: &Path) -> bool {
        Self::stamp(path).is_some_and(|stamp| stamp.is_folder)
    }
}

pub trait Background {
    /// How long a frame waits for work that it has started, so that quick work shows at once.
    fn patience() -> Duration;

    /// Runs `work` without holding up the caller.
    fn spawn(work: impl FnOnce() + Send + 'static);

    /// How many battles to play for an estimate that usually takes `usual`.
    fn battles_for_estimate(usual: u64) -> u64;
}

pub trait Clock {
    /// The time since 1970. No rule of a battle may depend on it.
    fn now() -> Duration;

    /// Calls `tick` once in each `period` from now on, even while the window sleeps.
    fn every(period: Duration, tick: impl FnMut() + Send + 'static);
}

/// What the system's file dialog is opened for.
#[cfg(feature = "gui")]
pub struct FileQuery<'a> {
    pub title: &'a str,
    pub extensions: &'a [&'a str],
    pub folder: &'a Path,
    /// The name to save as. With none, a file is picked to open.
    pub name: Option<&'a str>,
}

/// Shows a dialog and waits for it. It gives `None` both for Cancel and for a failure.
#[cfg(feature = "gui")]
pub type Picker = Box<dyn FnOnce() -> Option<PathBuf> + Send>;

#[cfg(feature = "gui")]
pub trait Dialogs {
    /// `None` where there is no file dialog.
    fn file_picker(query: FileQuery<'_>) -> Option<Picker>;

    /// Whether a file that is dropped on the window reaches it.
    fn takes_drops() -> bool;
}

/// A sound device that kira can play through. It is open until it is dropped.
#[cfg(feature = "gui")]
pub trait Speaker: kira::backend::Backend<Settings: Default> {
    /// Whether the device has gone away, so that another must be opened.
    fn is_lost(&self) -> bool;
}

#[cfg(feature = "gui")]
pub struct SystemFont {
    pub name: String,
    pub file: Vec<u8>,
    /// Of the font among those in its file.
    pub index: u32,
}

#[cfg(feature = "gui")]
pub trait Media {
    type Speaker: Speaker;

    /// One font of each family, the likeliest to be of use first. Each is read only once it is
    /// reached. This is slow, and so is for background work.
    fn system_fonts() -> Box<dyn Iterator<Item = SystemFont>>;
}
