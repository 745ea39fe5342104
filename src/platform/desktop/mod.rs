//! Linux, Windows and macOS: real files, threads and the system's clock.

#[cfg(feature = "gui")]
mod dialogs;
#[cfg(feature = "gui")]
mod media;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod pulse;
#[cfg(feature = "gui")]
mod shell;
mod threads;

use std::{
    fs::{self, File, TryLockError},
    io::{self, Read, Write},
    path::{Path, PathBuf},
    thread,
    time::{Duration, SystemTime},
};

use super::{
    Clock, Lock, Stamp, Storage,
    paths::{self, DRAFT_PREFIX},
};

/// The pauses between tries to replace a file. Windows refuses while another program has the file
/// open, as a virus scanner has just after each write.
const RETRY_MILLISECONDS: [u64; 4] = [10, 40, 100, 250];

pub struct Desktop;

/// A file beside the locked one, which lasts as long as the lock.
struct LockFile {
    path: PathBuf,
    _open: Option<File>,
}

impl Drop for LockFile {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.path);
    }
}

/// A file system that has no locks answers with an error. Nobody can hold one there, so a draft
/// that a crash has left must count as free.
fn is_held_by_another(attempt: Result<(), TryLockError>) -> bool {
    matches!(attempt, Err(TryLockError::WouldBlock))
}

/// Tries `attempt` again for as long as it is only refused permission, up to a limit.
fn persistently(mut attempt: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    for pause in RETRY_MILLISECONDS {
        match attempt() {
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
                thread::sleep(Duration::from_millis(pause));
            }
            settled => return settled,
        }
    }
    attempt()
}

fn since_1970(time: SystemTime) -> Duration {
    time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default()
}

impl Storage for Desktop {
    /// The system's data folder for Fluxhex, unless `FLUXHEX_DATA` names another.
    fn data_folder() -> PathBuf {
        let named = std::env::var_os("FLUXHEX_DATA").filter(|name| !name.is_empty());
        let usual =
            || Some(directories::ProjectDirs::from("", "", "Fluxhex")?.data_dir().to_owned());
        named.map(PathBuf::from).or_else(usual).unwrap_or_else(|| PathBuf::from("fluxhex-data"))
    }

    fn open(path: &Path) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(File::open(path)?))
    }

    fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
        // A link is followed, and a device or a pipe is written to and never replaced.
        if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
            return fs::write(path, bytes);
        }
        let target = paths::resolved(path);
        let existing = fs::metadata(&target).ok();
        let folder = target.parent().unwrap_or(&target);
        fs::create_dir_all(folder)?;
        let create = |path: &Path| File::create_new(path);
        let mut draft = tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder, create)?;
        draft.as_file_mut().write_all(bytes)?;
        if let Some(existing) = existing {
            if existing.permissions().readonly() {
                return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
            }
            draft.as_file().set_permissions(existing.permissions())?;
        }
        draft.as_file().sync_all()?;
        let mut draft = draft.into_temp_path();
        persistently(|| fs::rename(&draft, &target))?;
        draft.disable_cleanup(true);
        Ok(())
    }

    fn remove(path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn rename(from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)
    }

    fn list(folder: &Path) -> Vec<PathBuf> {
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
    }

    fn stamp(path: &Path) -> Option<Stamp> {
        let found = fs::metadata(path).ok()?;
        Some(Stamp {
            is_file: found.is_file(),
            is_folder: found.is_dir(),
            bytes: found.len(),
            written: found.modified().map(since_1970).unwrap_or_default(),
        })
    }

    fn real_path(path: &Path) -> Option<PathBuf> {
        path.canonicalize().ok()
    }

    fn lock(path: &Path) -> Option<Lock> {
        _ = path.parent().map(fs::create_dir_all);
        let path = path.with_extension("lock");
        let open = File::create(&path).ok();
        if open.as_ref().is_some_and(|file| is_held_by_another(file.try_lock())) {
            return None;
        }
        Some(Box::new(LockFile { path, _open: open }))
    }
}

impl Clock for Desktop {
    fn now() -> Duration {
        since_1970(SystemTime::now())
    }

    fn every(period: Duration, mut tick: impl FnMut() + Send + 'static) {
        thread::spawn(move || {
            loop {
                thread::sleep(period);
                tick();
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lock_is_refused_only_while_another_holds_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("drafts/a.ron");
        let held = Desktop::lock(&path);
        assert!(held.is_some() && Desktop::lock(&path).is_none());
        drop(held);
        assert!(Desktop::lock(&path).is_some());
        assert!(!is_held_by_another(Err(TryLockError::Error(io::ErrorKind::Unsupported.into()))));
    }

    #[test]
    fn a_file_that_is_in_use_for_a_moment_is_replaced_after_all() {
        let mut refusals = vec![io::ErrorKind::PermissionDenied; 2];
        assert!(persistently(|| refusals.pop().map_or(Ok(()), |kind| Err(kind.into()))).is_ok());
    }
}
