//! Paths in a file, which start from that file's folder.

use std::path::{Component, Path, PathBuf};

/// Where `path` leads, with links and `..` followed, even if the end of it isn't there yet.
pub fn real(path: &Path) -> PathBuf {
    let path = std::path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.to_owned());
    let mut reached = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => _ = reached.pop(),
            Component::Prefix(_) | Component::RootDir => reached.push(part),
            Component::Normal(name) => {
                reached.push(name);
                reached = reached.canonicalize().unwrap_or(reached);
            }
        }
    }
    reached
}

pub fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new(""))
}

/// The file itself stays a link if it is one, since its own includes start from the link's folder.
fn in_real_folder(file: &Path) -> PathBuf {
    real(folder_of(file)).join(file.file_name().unwrap_or_default())
}

fn as_written(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

/// What a file in `folder` calls `file`.
pub fn relative(file: &Path, folder: &Path) -> String {
    let (file, folder) = (in_real_folder(file), real(folder));
    let shared =
        file.components().zip(folder.components()).take_while(|(one, other)| one == other).count();
    if shared == 0 {
        return as_written(&file);
    }
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    as_written(&up.chain(file.components().skip(shared)).collect::<PathBuf>())
}

/// What the file at `destination` must say for the path that a file in `folder` has as `written`.
pub fn moved(written: &str, folder: &Path, destination: &Path) -> String {
    let from = |folder: &Path| in_real_folder(&folder.join(written.trim().replace('\\', "/")));
    let (file, new_folder) = (from(folder), folder_of(destination));
    if from(new_folder) == file {
        written.to_owned()
    } else if folder_of(&real(destination)) != real(new_folder) {
        // The destination is a link, so it can be opened from either of two folders.
        as_written(&file)
    } else {
        relative(&file, new_folder)
    }
}
