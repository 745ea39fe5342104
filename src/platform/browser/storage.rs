//! Files that the page holds in memory, and copies to the browser's storage. It tells the person
//! itself when that fails, since it learns of it only later.

use std::{
    io::{self, Cursor, Read},
    path::{Path, PathBuf},
};

use super::{Browser, from_milliseconds, host};
use crate::platform::{Lock, Stamp, Storage, paths};

struct Held(String);

impl Drop for Held {
    fn drop(&mut self) {
        host::unlock(&self.0);
    }
}

fn key(path: &Path) -> String {
    paths::resolved(path).to_string_lossy().into_owned()
}

impl Storage for Browser {
    fn data_folder() -> PathBuf {
        PathBuf::from("/fluxhex")
    }

    fn open(path: &Path) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(Cursor::new(host::read(&key(path)).ok_or(io::ErrorKind::NotFound)?)))
    }

    fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
        if Self::is_folder(path) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        host::write(&key(path), bytes);
        Ok(())
    }

    fn remove(path: &Path) -> io::Result<()> {
        host::remove(&key(path)).then_some(()).ok_or(io::ErrorKind::NotFound.into())
    }

    fn rename(from: &Path, to: &Path) -> io::Result<()> {
        Self::write(to, &Self::read(from, u64::MAX)?).and_then(|()| Self::remove(from))
    }

    fn list(folder: &Path) -> Vec<PathBuf> {
        host::list(&key(folder)).into_iter().map(|name| folder.join(name)).collect()
    }

    fn stamp(path: &Path) -> Option<Stamp> {
        let (is_file, bytes, written) = match host::stamp(&key(path))?[..] {
            [bytes, written] => (true, bytes, written),
            _ => (false, 0.0, 0.0),
        };
        let written = from_milliseconds(written);
        Some(Stamp { is_file, is_folder: !is_file, bytes: bytes as u64, written })
    }

    fn real_path(path: &Path) -> Option<PathBuf> {
        Self::exists(path).then(|| paths::resolved(path))
    }

    fn lock(path: &Path) -> Option<Lock> {
        let key = key(path);
        host::lock(&key).then(|| Box::new(Held(key)) as Lock)
    }

    fn hand_over(name: &Path, bytes: impl FnOnce() -> Option<Vec<u8>>) {
        if let Some((name, bytes)) = name.file_name().zip(bytes()) {
            host::download(&name.to_string_lossy(), &bytes);
        }
    }
}
