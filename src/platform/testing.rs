//! The form for unit tests. Files are real, in each test's own temporary folder. Nothing depends
//! on how fast the machine is: work is waited for, estimates are short, and no timer ticks.

use std::{
    cell::Cell,
    io::{self, Read},
    path::{Path, PathBuf},
    time::Duration,
};

use super::{Background, Clock, Lock, Stamp, Storage, desktop::Desktop};

const MOST_BATTLES: u64 = 40;

thread_local! {
    static SKIPPED: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

pub struct Testing;

impl Testing {
    /// Puts the calling test's clock forward.
    pub fn skip(time: Duration) {
        SKIPPED.set(SKIPPED.get() + time);
    }
}

impl Storage for Testing {
    /// Never the user's own.
    fn data_folder() -> PathBuf {
        std::env::temp_dir().join(format!("fluxhex-tests-{}", std::process::id()))
    }

    fn open(path: &Path) -> io::Result<Box<dyn Read>> {
        Desktop::open(path)
    }

    fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
        Desktop::write(path, bytes)
    }

    fn remove(path: &Path) -> io::Result<()> {
        Desktop::remove(path)
    }

    fn rename(from: &Path, to: &Path) -> io::Result<()> {
        Desktop::rename(from, to)
    }

    fn list(folder: &Path) -> Vec<PathBuf> {
        Desktop::list(folder)
    }

    fn stamp(path: &Path) -> Option<Stamp> {
        Desktop::stamp(path)
    }

    fn real_path(path: &Path) -> Option<PathBuf> {
        Desktop::real_path(path)
    }

    fn lock(path: &Path) -> Option<Lock> {
        Desktop::lock(path)
    }
}

impl Background for Testing {
    const PATIENCE: Duration = Duration::MAX;

    fn spawn(work: impl FnOnce() + Send + 'static) {
        Desktop::spawn(work);
    }

    fn battles_for_estimate(usual: u64) -> u64 {
        usual.min(MOST_BATTLES)
    }
}

impl Clock for Testing {
    fn now() -> Duration {
        Desktop::now() + SKIPPED.get()
    }

    fn every(_: Duration, _: impl FnMut() + Send + 'static) {}
}

#[cfg(feature = "gui")]
impl super::Dialogs for Testing {
    fn file_picker(_: super::FileQuery<'_>) -> Option<super::Picker> {
        None
    }

    fn takes_drops() -> bool {
        true
    }
}
