//! Paths in a file, which start from that file's folder.

use std::path::Path;

use crate::files::{in_resolved_folder, relative, resolved};

pub fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new(""))
}

/// What the file at `destination` must say for the path that a file in `folder` has as `written`.
pub fn moved(written: &str, folder: &Path, destination: &Path) -> String {
    let from = |folder: &Path| in_resolved_folder(&folder.join(written.trim().replace('\\', "/")));
    let (file, new_folder) = (from(folder), folder_of(destination));
    if from(new_folder) == file {
        written.to_owned()
    } else if folder_of(&resolved(destination)) != resolved(new_folder) {
        // The destination is a link, so it can be opened from either of two folders.
        file.to_string_lossy().replace('\\', "/")
    } else {
        relative(&file, new_folder)
    }
}
