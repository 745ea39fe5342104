//! The form for unit tests. Files are real, in each test's own temporary folder. Nothing depends
//! on how fast the machine is: work is waited for, estimates are short, and no timer ticks.

use std::{
    cell::{Cell, RefCell},
    io::{self, Read},
    num::NonZeroUsize,
    path::{Path, PathBuf},
    sync::mpsc::{Receiver, RecvTimeoutError},
    time::Duration,
};

#[cfg(feature = "gui")]
mod tape;

#[cfg(feature = "gui")]
pub use tape::Tape;

use super::{Background, Clock, Lock, Stamp, Storage, desktop::Desktop};

const MOST_BATTLES: u64 = 40;

type Work = Box<dyn FnOnce()>;

thread_local! {
    static HELD: RefCell<Option<Vec<Work>>> = const { RefCell::new(None) };
    static SKIPPED: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

pub struct Testing;

impl Testing {
    /// Runs `meanwhile` as on a slow machine: work that it starts is done only once it is over.
    pub fn slowly(meanwhile: impl FnOnce()) {
        HELD.set(Some(Vec::new()));
        meanwhile();
        HELD.take().into_iter().flatten().for_each(|work| work());
    }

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
    fn glance<T>(results: &Receiver<T>, _: bool) -> Result<T, RecvTimeoutError> {
        let is_slow = HELD.with_borrow(Option::is_some);
        results.recv_timeout(if is_slow { Duration::ZERO } else { Duration::MAX })
    }

    fn on_every_thread(
        threads: Option<NonZeroUsize>,
        work: impl Fn() + Send + Sync + 'static,
        gives_up: impl Fn() -> bool,
    ) {
        Desktop::on_every_thread(threads, work, gives_up);
    }

    fn attend<T: Send + 'static, Step: FnMut(Option<T>) -> Duration + 'static>(
        news: Receiver<T>,
        begin: impl FnOnce() -> Step + Send + 'static,
    ) {
        Desktop::attend(news, begin);
    }

    fn spawn(work: impl FnOnce() + Send + 'static) {
        HELD.with_borrow_mut(|held| match held {
            Some(held) => held.push(Box::new(work)),
            None => Desktop::spawn(work),
        });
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

#[cfg(feature = "gui")]
impl super::Shell for Testing {}

#[cfg(feature = "gui")]
impl super::Media for Testing {
    type Speaker = Tape;

    fn system_fonts() -> Box<dyn Iterator<Item = super::SystemFont>> {
        Box::new(std::iter::empty())
    }
}
