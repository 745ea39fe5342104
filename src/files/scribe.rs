//! Keeping one file up to date in the background, so that a slow disk stalls nothing.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use super::{Seen, write_atomically};
use crate::platform::{Background, Clock, Lock, Platform, Storage};

/// Makes the text of the file, or nothing to have the file removed.
type Page = Box<dyn FnOnce(&Path) -> Option<String> + Send>;

#[derive(Default)]
struct Tray {
    /// The latest page that has not been written.
    waiting: Option<Page>,
    is_writing: bool,
    /// Why the latest write failed, and when.
    fault: Option<(String, Duration)>,
}

struct Shared {
    path: PathBuf,
    tray: Mutex<Tray>,
    /// Held while pages are written, so that they are written in order.
    pen: Mutex<()>,
}

impl Shared {
    fn tray(&self) -> MutexGuard<'_, Tray> {
        self.tray.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Writes what waits, until nothing newer does. A page that fails stays in the tray.
    fn work(&self) {
        let _pen = self.pen.lock().unwrap_or_else(PoisonError::into_inner);
        let mut tray = self.tray();
        while let Some(page) = tray.waiting.take() {
            drop(tray);
            // A page that panics must not leave the scribe waiting for ever.
            let text = catch_unwind(AssertUnwindSafe(|| page(&self.path)));
            let Ok(text) = text else {
                tray = self.tray();
                tray.fault = Some(("Its text can't be made.".to_owned(), Platform::now()));
                continue;
            };
            let failure = match &text {
                Some(text) => write_atomically(&self.path, text.as_bytes()).err(),
                None => {
                    _ = Platform::remove(&self.path);
                    None
                }
            };
            tray = self.tray();
            tray.fault = failure.map(|error| (error.to_string(), Platform::now()));
            if tray.fault.is_some() && tray.waiting.is_none() {
                tray.waiting = Some(Box::new(|_| text));
                break;
            }
        }
        tray.is_writing = false;
    }
}

/// Dropping it waits for the last write.
pub struct Scribe {
    shared: Arc<Shared>,
    _lock: Lock,
}

impl Scribe {
    /// How long after a failure [`Self::fault`] tries the write again.
    pub const RETRY: Duration = Duration::from_secs(3);

    /// Goes on writing to `continued` if that is in `folder`, and no other window has it or has
    /// changed it. Else it starts a new file there.
    pub fn in_folder(folder: &Path, extension: &str, continued: Option<&Seen>) -> Self {
        let own = continued.filter(|file| file.path.parent() == Some(folder));
        let (path, lock) = own
            .and_then(|file| {
                let lock = Platform::lock(&file.path).filter(|_| !file.has_changed())?;
                Some((file.path.clone(), lock))
            })
            .unwrap_or_else(|| {
                let mut free = (Platform::now().as_nanos()..)
                    .map(|time| folder.join(format!("{time}.{extension}")))
                    .filter(|path| !Platform::exists(path));
                let claimed = free.find_map(|path| Some((Platform::lock(&path)?, path)));
                let (lock, path) = claimed.expect("there are numbers enough");
                (path, lock)
            });
        let shared = Arc::new(Shared { path, tray: Mutex::default(), pen: Mutex::default() });
        Self { shared, _lock: lock }
    }

    /// `page` gets the file's path. Only the latest of those that are waiting is written.
    pub fn write(&self, page: impl FnOnce(&Path) -> Option<String> + Send + 'static) {
        self.shared.tray().waiting = Some(Box::new(page));
        self.set_to_work();
    }

    /// Why the latest write failed, if it did. Asking also has it tried again now and then.
    pub fn fault(&self) -> Option<String> {
        let (fault, time) = self.shared.tray().fault.clone()?;
        if Platform::now() >= time + Self::RETRY {
            self.set_to_work();
        }
        Some(fault)
    }

    fn set_to_work(&self) {
        if !std::mem::replace(&mut self.shared.tray().is_writing, true) {
            let shared = Arc::clone(&self.shared);
            Platform::spawn(move || shared.work());
        }
    }
}

impl Drop for Scribe {
    fn drop(&mut self) {
        // A page that failed gets a last try, and no more once the lock is gone.
        self.shared.work();
        self.shared.tray().waiting = None;
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_write_that_failed_is_tried_again_with_no_further_change() {
        let data = tempfile::tempdir().unwrap();
        let folder = data.path().join("autosaves");
        fs::write(&folder, "a file where the folder should be").unwrap();
        let scribe = Scribe::in_folder(&folder, "txt", None);
        Platform::slowly(|| scribe.write(|_| Some("the battle".to_owned())));
        assert!(scribe.fault().is_some_and(|fault| fault.contains("can't be written")));

        fs::remove_file(&folder).unwrap();
        Platform::skip(Scribe::RETRY);
        Platform::slowly(|| _ = scribe.fault());
        assert_eq!(scribe.fault(), None);
        assert_eq!(fs::read(&scribe.shared.path).unwrap(), b"the battle");
    }
}
