//! All that differs between the places where Fluxhex runs: storage, background work, the clock, and
//! what surrounds the window. [`Platform`] is the form that this build has, and no other code asks which.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;
pub mod paths;
#[cfg(test)]
pub mod testing;
#[cfg(feature = "gui")]
mod window;

use std::{
    io::{self, Read},
    num::NonZeroUsize,
    path::{Path, PathBuf},
    sync::{
        Mutex, MutexGuard, PoisonError,
        mpsc::{Receiver, RecvTimeoutError},
    },
    time::Duration,
};

#[cfg(target_family = "wasm")]
pub use browser::Browser as Platform;
#[cfg(not(any(test, target_family = "wasm")))]
pub use desktop::Desktop as Platform;
#[cfg(test)]
pub use testing::Testing as Platform;
#[cfg(feature = "gui")]
pub use window::{Dialogs, FileQuery, Media, Picker, PopUp, Probe, Shell, Speaker, SystemFont};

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

    /// Gives a person a file that they have asked for, where they can't reach what is stored.
    fn hand_over(_name: &Path, _bytes: impl FnOnce() -> Option<Vec<u8>>) {}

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
    /// Runs `work` without holding up the caller.
    fn spawn(work: impl FnOnce() + Send + 'static);

    /// The next of some work's `results`. If it `may_be_quick`, this may wait a moment, so that it
    /// shows in this frame.
    fn glance<T>(results: &Receiver<T>, may_be_quick: bool) -> Result<T, RecvTimeoutError>;

    /// Runs `work` on each of `threads`, or else on each core, and waits until it ends or `gives_up`.
    fn on_every_thread(
        threads: Option<NonZeroUsize>,
        work: impl Fn() + Send + Sync + 'static,
        gives_up: impl Fn() -> bool,
    );

    /// Calls what `begin` returns with each of the `news`, and with `None` once the time that it last
    /// returned has passed. It ends when the sender is dropped.
    fn attend<T: Send + 'static, Step: FnMut(Option<T>) -> Duration + 'static>(
        news: Receiver<T>,
        begin: impl FnOnce() -> Step + Send + 'static,
    );

    /// Long work calls this often. Where there is one thread, frames and other work run meanwhile, so
    /// the caller may hold no lock but one from [`Self::wait_for`].
    fn breathe() {}

    /// For work that keeps a lock while it breathes.
    fn wait_for<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
        shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// How many battles to play for an estimate that usually takes `usual`.
    fn battles_for_estimate(usual: u64) -> u64;
}

pub trait Clock {
    /// The time since 1970. No rule of a battle may depend on it.
    fn now() -> Duration;

    /// Calls `tick` once in each `period` from now on, even while the window sleeps.
    fn every(period: Duration, tick: impl FnMut() + Send + 'static);
}
