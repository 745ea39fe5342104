//! Where a command's or an export's results may go. An output replaces only an earlier output of
//! its own kind, and that is settled before the work starts.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use same_file::Handle;

use super::{Seen, WriteError, hand_over, unused_path, write_atomically};
use crate::platform::{
    Platform, Storage,
    paths::{DRAFT_PREFIX, is_same_file, names_a_descriptor, resolved},
};

/// No report is larger, so no more is read to recognise one.
const MOST_BYTES: u64 = 64 << 20;

/// What an output is, and how to know an earlier one.
pub struct OutputKind {
    /// To follow "is not".
    name: String,
    recognises: Box<dyn Fn(&Path) -> bool>,
}

impl OutputKind {
    pub fn new(name: impl Into<String>, recognises: impl Fn(&Path) -> bool + 'static) -> Self {
        Self { name: name.into(), recognises: Box::new(recognises) }
    }

    pub fn by_content(name: &str, recognises: fn(&str) -> bool) -> Self {
        Self::new(name, move |path| text_of(path).is_some_and(|text| recognises(&text)))
    }
}

/// `None` if it can't be read, or is no text.
pub fn text_of(path: &Path) -> Option<String> {
    io::read_to_string(File::open(path).ok()?.take(MOST_BYTES)).ok()
}

#[derive(Debug, thiserror::Error)]
pub enum OutputError {
    #[error("{flag}: {} is also where {other} goes. Give each its own file", path.display())]
    Twice { flag: String, path: PathBuf, other: String },
    #[error(
        "{flag}: {} is a file that this command reads, so it is left as it is. Name another, or \
         add --force to replace it",
        path.display()
    )]
    Input { flag: String, path: PathBuf },
    #[error(
        "{flag}: {} exists and is not {kind}, so it is left as it is. Name another file, or add \
         --force to replace it",
        path.display()
    )]
    Foreign { flag: String, path: PathBuf, kind: String },
    #[error("{flag}: {error}")]
    Unwritable { flag: String, error: WriteError },
}

/// The outputs of one command.
#[derive(Default)]
pub struct Outputs {
    /// It may replace any file.
    is_forced: bool,
    inputs: Vec<PathBuf>,
    /// Each with its flag.
    claimed: Vec<(String, PathBuf)>,
}

impl Outputs {
    pub fn new(is_forced: bool, inputs: Vec<PathBuf>) -> Self {
        Self { is_forced, inputs, claimed: Vec::new() }
    }

    /// Checks that `path` can take an output of this kind, and changes nothing.
    pub fn claim(
        &mut self,
        flag: &str,
        path: &Path,
        kind: OutputKind,
    ) -> Result<Destination, OutputError> {
        let flag = flag.to_owned();
        let is_stream = names_a_descriptor(path)
            || fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir());
        let rival = self.claimed.iter().find(|(_, other)| match is_stream {
            // Two streams may well end in one terminal.
            true => other == path || (path.is_file() && is_same_file(other, path)),
            false => is_same_file(other, path),
        });
        let printed =
            (!is_stream && is_behind(Handle::stdout(), path)).then_some("standard output");
        if let Some(other) = rival.map(|(other, _)| other.as_str()).or(printed) {
            return Err(OutputError::Twice {
                flag,
                path: path.to_owned(),
                other: other.to_owned(),
            });
        }
        self.claimed.push((flag.clone(), path.to_owned()));
        if is_stream {
            return Ok(Destination { path: path.to_owned(), way: Way::Appended });
        }
        if let Err(cause) = check_writable(path) {
            let error = WriteError { path: path.to_owned(), cause };
            return Err(OutputError::Unwritable { flag, error });
        }
        // `new/../a.ron` names a file that exists, though no file can be opened by that path.
        let target = resolved(path);
        let seen = Seen::now(&target);
        if self.is_forced {
            return Ok(Destination::confirmed(path));
        }
        if self.inputs.iter().any(|input| is_same_file(input, path)) {
            return Err(OutputError::Input { flag, path: path.to_owned() });
        }
        if holds_anything(&target) && !(kind.recognises)(&target) {
            return Err(OutputError::Foreign { flag, path: path.to_owned(), kind: kind.name });
        }
        Ok(Destination { path: path.to_owned(), way: Way::Unchanged(seen) })
    }
}

enum Way {
    /// A device, a pipe or an open descriptor, such as `/dev/stdout`.
    Appended,
    /// The file is replaced if it still is as it was seen.
    Unchanged(Seen),
    Replaced,
}

/// A path that may be written to.
pub struct Destination {
    path: PathBuf,
    way: Way,
}

impl Destination {
    /// A new file in `folder`, called after `name`.
    pub fn unused(folder: &Path, name: &str, extension: &str) -> Self {
        let path = unused_path(folder, name, extension);
        Self { way: Way::Unchanged(Seen::now(&path)), path }
    }

    /// A file that a person has agreed to replace.
    pub fn confirmed(path: &Path) -> Self {
        Self { path: path.to_owned(), way: Way::Replaced }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it is a device or a pipe, which has no folder for other files to lie in.
    pub fn is_stream(&self) -> bool {
        matches!(self.way, Way::Appended)
    }

    pub fn write(&self, bytes: &[u8]) -> Result<(), WriteError> {
        let fault = |cause| WriteError { path: self.path.clone(), cause };
        match &self.way {
            Way::Appended => append(&self.path, bytes).map_err(fault),
            Way::Unchanged(seen) if seen.has_changed() && holds_anything(&seen.path) => {
                Err(fault(io::Error::other("something else has written to it in the meantime")))
            }
            Way::Unchanged(_) | Way::Replaced => {
                write_atomically(&self.path, bytes).map(|()| hand_over(&self.path))
            }
        }
    }
}

fn holds_anything(path: &Path) -> bool {
    Platform::stamp(path).is_some_and(|found| found.bytes > 0)
}

fn is_behind(stream: io::Result<Handle>, path: &Path) -> bool {
    // Opening a pipe to compare it could wait for ever.
    path.is_file()
        && stream.is_ok_and(|stream| Handle::from_path(path).is_ok_and(|own| own == stream))
}

/// A file behind a standard stream is written through that stream, whose place in the file would
/// otherwise not move.
fn append(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut sink: Box<dyn Write> = if is_behind(Handle::stdout(), path) {
        Box::new(io::stdout())
    } else if is_behind(Handle::stderr(), path) {
        Box::new(io::stderr())
    } else {
        Box::new(File::options().append(true).open(path)?)
    };
    match sink.write_all(bytes).and_then(|()| sink.flush()) {
        // Whoever was reading has seen enough.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}

/// Tries a draft in the nearest folder that exists, since only that tells for sure.
fn check_writable(path: &Path) -> io::Result<()> {
    let target = resolved(path);
    let names_a_folder = path.as_os_str().to_string_lossy().ends_with(std::path::is_separator);
    match fs::metadata(&target) {
        _ if names_a_folder || target.is_dir() => return Err(io::Error::other("it is a folder")),
        Ok(found) if found.permissions().readonly() => {
            return Err(io::Error::other("it is read-only"));
        }
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        Ok(_) | Err(_) => {}
    }
    let folder = target.ancestors().skip(1).find(|folder| folder.exists()).unwrap_or(&target);
    let create = |path: &Path| File::create_new(path);
    tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder, create).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_appears_while_the_work_goes_on_is_spared() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.csv");
        let kind = OutputKind::new("a report", |_| false);
        let destination = Outputs::default().claim("--csv", &path, kind).unwrap();
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
        fs::write(&path, "notes").unwrap();
        assert!(destination.write(b"report").unwrap_err().to_string().contains("in the meantime"));
        assert_eq!(fs::read(&path).unwrap(), b"notes");
    }
}
