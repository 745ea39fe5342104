//! Long work in the background, so that it never stalls a frame.

use std::sync::{Arc, Mutex, PoisonError, mpsc};

use crate::{
    platform::{Background, Platform},
    sim::Progress,
};

/// Dropping it cancels the work, if that looks at its progress.
pub struct Job<T> {
    results: Mutex<mpsc::Receiver<T>>,
    latest: Option<T>,
    is_done: bool,
    is_awaited: bool,
    pub progress: Arc<Progress>,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce(Arc<Progress>) -> T + Send + 'static) -> Self {
        Self::in_stages(|progress, publish| publish(work(progress))).awaited(true)
    }

    /// Whether the first frame is to wait a moment for it.
    pub fn awaited(mut self, is_awaited: bool) -> Self {
        self.is_awaited = is_awaited;
        self
    }

    /// For work that has better and better results to give.
    pub fn in_stages(work: impl FnOnce(Arc<Progress>, &dyn Fn(T)) + Send + 'static) -> Self {
        let (sender, results) = mpsc::channel();
        let progress = Arc::<Progress>::default();
        let shared = Arc::clone(&progress);
        Platform::spawn(move || work(shared, &|result| _ = sender.send(result)));
        let results = Mutex::new(results);
        Self { results, latest: None, is_done: false, is_awaited: false, progress }
    }

    /// Takes in new results. An awaited job has a moment, once, so that quick work shows in that frame.
    pub fn poll(&mut self) -> &mut Self {
        let results = self.results.get_mut().unwrap_or_else(PoisonError::into_inner);
        while !self.is_done {
            match Platform::glance(results, std::mem::take(&mut self.is_awaited)) {
                Ok(result) => self.latest = Some(result),
                Err(mpsc::RecvTimeoutError::Timeout) => break,
                Err(mpsc::RecvTimeoutError::Disconnected) => self.is_done = true,
            }
        }
        self
    }
}

impl<T> Job<T> {
    pub fn latest(&self) -> Option<&T> {
        self.latest.as_ref()
    }

    pub fn take(&mut self) -> Option<T> {
        self.latest.take()
    }

    pub fn is_done(&self) -> bool {
        self.is_done
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
