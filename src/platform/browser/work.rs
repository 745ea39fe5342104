//! Background work on the page's one thread. Threads would need special headers from the server, so
//! each piece of work has a stack of its own, and pauses for frames whenever its slice of time is up.

use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
    num::NonZeroUsize,
    sync::{
        Mutex, MutexGuard, TryLockError,
        mpsc::{Receiver, RecvTimeoutError, TryRecvError},
    },
    time::Duration,
};

use super::{Browser, host, repeat};
use crate::platform::{Background, Clock};

const SLICE_MILLISECONDS: f64 = 6.0;
const LOOK_FOR_NEWS: Duration = Duration::from_millis(25);
/// For an estimate, in a browser where work can't pause.
const MOST_BATTLES_AT_ONCE: u64 = 100;

thread_local! {
    static WAITING: RefCell<VecDeque<Box<dyn FnOnce()>>> = RefCell::default();
    /// When the running work is to pause. `None` in a frame, which can't.
    static SLICE_ENDS: Cell<Option<f64>> = const { Cell::new(None) };
}

fn begin_slice() {
    SLICE_ENDS.set(host::can_pause().then(|| host::page_now() + SLICE_MILLISECONDS));
}

fn pause() {
    SLICE_ENDS.set(None);
    host::pause();
    begin_slice();
}

pub fn start_next() {
    if let Some(work) = WAITING.with_borrow_mut(VecDeque::pop_front) {
        begin_slice();
        work();
        SLICE_ENDS.set(None);
    }
}

impl Background for Browser {
    fn spawn(work: impl FnOnce() + Send + 'static) {
        WAITING.with_borrow_mut(|waiting| waiting.push_back(Box::new(work)));
        host::start_soon();
    }

    fn glance<T>(results: &Receiver<T>, _: bool) -> Result<T, RecvTimeoutError> {
        results.try_recv().map_err(|error| match error {
            TryRecvError::Empty => RecvTimeoutError::Timeout,
            TryRecvError::Disconnected => RecvTimeoutError::Disconnected,
        })
    }

    fn on_every_thread(
        _: Option<NonZeroUsize>,
        work: impl Fn() + Send + Sync + 'static,
        _: impl Fn() -> bool,
    ) {
        work();
    }

    fn attend<T: Send + 'static, Step: FnMut(Option<T>) -> Duration + 'static>(
        news: Receiver<T>,
        begin: impl FnOnce() -> Step + Send + 'static,
    ) {
        let mut step = begin();
        let mut due = Duration::MAX;
        repeat(LOOK_FOR_NEWS, move || {
            let now = Self::now();
            let alarm = (due <= now).then_some(None);
            for heard in alarm.into_iter().chain(news.try_iter().map(Some)) {
                due = now.saturating_add(step(heard));
            }
        });
    }

    fn breathe() {
        if SLICE_ENDS.get().is_some_and(|end| host::page_now() >= end) {
            pause();
        }
    }

    fn wait_for<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
        loop {
            match shared.try_lock() {
                Ok(guard) => return guard,
                Err(TryLockError::Poisoned(poisoned)) => return poisoned.into_inner(),
                Err(TryLockError::WouldBlock) => pause(),
            }
        }
    }

    fn battles_for_estimate(usual: u64) -> u64 {
        if host::can_pause() { usual } else { usual.min(MOST_BATTLES_AT_ONCE) }
    }
}
