//! Background work on threads.

use std::{
    num::NonZeroUsize,
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::Duration,
};

use super::Desktop;
use crate::platform::Background;

/// How long a frame waits for work that it has started.
const GLANCE: Duration = Duration::from_micros(500);
/// How soon whoever waits for threads can give up.
const PATIENCE: Duration = Duration::from_millis(25);

impl Background for Desktop {
    fn spawn(work: impl FnOnce() + Send + 'static) {
        thread::spawn(work);
    }

    fn glance<T>(results: &Receiver<T>, may_be_quick: bool) -> Result<T, RecvTimeoutError> {
        results.recv_timeout(if may_be_quick { GLANCE } else { Duration::ZERO })
    }

    /// It doesn't wait for the threads once it gives up, since one order in a huge battle can take seconds.
    fn on_every_thread(
        threads: Option<NonZeroUsize>,
        work: impl Fn() + Send + Sync + 'static,
        gives_up: impl Fn() -> bool,
    ) {
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let threads = threads.map_or(cores, NonZeroUsize::get).min(4 * cores);
        let (running, ended) = mpsc::channel::<()>();
        let foreman = thread::spawn(move || {
            let _dropped_at_the_end = running;
            match rayon::ThreadPoolBuilder::new().num_threads(threads).build() {
                Ok(pool) => drop(pool.broadcast(|_| work())),
                Err(_) => work(),
            }
        });
        while ended.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
            if gives_up() {
                return;
            }
        }
        if let Err(panic) = foreman.join() {
            std::panic::resume_unwind(panic);
        }
    }

    fn attend<T: Send + 'static, Step: FnMut(Option<T>) -> Duration + 'static>(
        news: Receiver<T>,
        begin: impl FnOnce() -> Step + Send + 'static,
    ) {
        thread::spawn(move || {
            let mut step = begin();
            let mut rest = Duration::MAX;
            loop {
                rest = match news.recv_timeout(rest) {
                    Err(RecvTimeoutError::Disconnected) => return,
                    heard => step(heard.ok()),
                };
            }
        });
    }

    fn battles_for_estimate(usual: u64) -> u64 {
        usual
    }
}
