//! Keeping one file up to date on a thread of its own, so that a slow disk stalls nothing.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError, mpsc},
    thread::{self, JoinHandle},
    time::SystemTime,
};

use super::{Seen, write_atomically};

/// Makes the text of the file, or nothing to have the file removed.
type Page = Box<dyn FnOnce(&Path) -> Option<String> + Send>;

/// The lock that says a window is writing to `path`, unless another holds it. Where files can't
/// be locked, nobody gets it.
pub struct Lock(
    PathBuf,
    #[expect(dead_code, reason = "the lock lasts as long as the file is open")] File,
);

impl Lock {
    pub fn on(path: &Path) -> Option<Self> {
        let path = path.with_extension("lock");
        let file = File::create(&path).ok().filter(|file| file.try_lock().is_ok())?;
        Some(Self(path, file))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.0);
    }
}

/// Dropping it waits for the last write.
pub struct Scribe {
    writer: Option<(mpsc::Sender<Page>, JoinHandle<()>)>,
    fault: Arc<Mutex<Option<String>>>,
}

impl Scribe {
    /// Goes on writing to `continued` if that is in `folder`, and no other window has it or has
    /// changed it. Else it starts a new file there. `first` runs on the thread before any write.
    pub fn in_folder(
        folder: &Path,
        extension: &str,
        continued: Option<&Seen>,
        first: impl FnOnce() + Send + 'static,
    ) -> Self {
        _ = fs::create_dir_all(folder);
        let own = continued.filter(|file| file.path.parent() == Some(folder));
        let (path, lock) = own
            .and_then(|file| {
                let lock = Lock::on(&file.path).filter(|_| !file.has_changed())?;
                Some((file.path.clone(), Some(lock)))
            })
            .unwrap_or_else(|| {
                let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
                let path = folder.join(format!("{now}-{}.{extension}", std::process::id()));
                let lock = Lock::on(&path);
                (path, lock)
            });
        let ((sender, receiver), fault) = (mpsc::channel::<Page>(), Arc::new(Mutex::new(None)));
        let reported = Arc::clone(&fault);
        let writer = thread::spawn(move || {
            first();
            while let Ok(page) = receiver.recv() {
                let text = receiver.try_iter().last().unwrap_or(page)(&path);
                if text.is_none() {
                    _ = fs::remove_file(&path);
                }
                let failure = text.and_then(|text| write_atomically(&path, text.as_bytes()).err());
                *reported.lock().unwrap_or_else(PoisonError::into_inner) =
                    failure.map(|error| error.to_string());
            }
            drop(lock);
        });
        Self { writer: Some((sender, writer)), fault }
    }

    /// `page` gets the file's path. Only the latest of those that are waiting is written.
    pub fn write(&self, page: impl FnOnce(&Path) -> Option<String> + Send + 'static) {
        if let Some((sender, _)) = &self.writer {
            _ = sender.send(Box::new(page));
        }
    }

    /// Why the latest write failed, if it did.
    pub fn fault(&self) -> Option<String> {
        self.fault.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

impl Drop for Scribe {
    fn drop(&mut self) {
        if let Some((sender, writer)) = self.writer.take() {
            drop(sender);
            _ = writer.join();
        }
    }
}
