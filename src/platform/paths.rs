//! What a path really names, whether or not the file is there yet.

use std::{
    fs,
    path::{Component, Path, PathBuf},
};

/// Starts the name of a file that is being written.
pub const DRAFT_PREFIX: &str = ".fluxhex-draft-";

/// A longer chain of links is taken for a circle.
const MOST_LINKS: usize = 40;

/// The whole path, with no link and no `..` in it.
pub fn resolved(path: &Path) -> PathBuf {
    let mut links = MOST_LINKS;
    let whole = std::path::absolute(Path::new(".").join(path));
    follow(PathBuf::new(), whole.as_deref().unwrap_or(path), &mut links)
}

fn follow(mut folder: PathBuf, path: &Path, links: &mut usize) -> PathBuf {
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => _ = folder.pop(),
            Component::Prefix(_) | Component::RootDir => folder.push(part),
            Component::Normal(name) => match fs::read_link(folder.join(name)) {
                Ok(target) if *links > 0 => {
                    *links -= 1;
                    folder = follow(folder, &target, links);
                }
                _ => folder.push(name),
            },
        }
    }
    folder
}

/// Also through links of either kind, and in another letter case where that doesn't count.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    let [one, other] = [one, other].map(resolved);
    one == other
        || (one.is_file()
            && other.is_file()
            && same_file::is_same_file(one, other).unwrap_or(false))
}

/// Whether it stands for something that this process has open, as `/dev/stdout` does.
pub fn names_a_descriptor(path: &Path) -> bool {
    let descriptors = resolved(Path::new("/dev/fd"));
    let folder_of = |path: &Path| resolved(path.parent().unwrap_or(path));
    let next = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    let mut chain = std::iter::successors(Some(path.to_owned()), next).take(MOST_LINKS);
    cfg!(unix) && chain.any(|link| folder_of(&link) == descriptors)
}

pub fn in_resolved_folder(file: &Path) -> PathBuf {
    resolved(file.parent().unwrap_or(Path::new(""))).join(file.file_name().unwrap_or_default())
}

/// The way from `folder` to `file`, with `/` between its parts on every platform. The file itself
/// stays a link if it is one, since its own includes start from the link's folder.
pub fn relative(file: &Path, folder: &Path) -> String {
    let file = in_resolved_folder(file);
    let folder = resolved(folder);
    let shared =
        file.components().zip(folder.components()).take_while(|(one, other)| one == other).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    let way: PathBuf = match shared {
        0 => file.clone(),
        _ => up.chain(file.components().skip(shared)).collect(),
    };
    way.to_string_lossy().replace('\\', "/")
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_is_not_there_yet_is_known_through_links_and_dots() {
        let folder = tempfile::tempdir().unwrap();
        let at = |name: &str| folder.path().join(name);
        fs::create_dir_all(at("deep/er")).unwrap();
        std::os::unix::fs::symlink("deep/er", at("short")).unwrap();
        std::os::unix::fs::symlink("deep/a.csv", at("dangling")).unwrap();
        std::os::unix::fs::symlink("circle", at("circle")).unwrap();
        for alias in ["short/../a.csv", "dangling", "new/../deep/./a.csv"] {
            assert!(is_same_file(&at(alias), &at("deep/a.csv")), "{alias}");
        }
        assert!(!is_same_file(&at("circle"), &at("a.csv")));
        assert_eq!(relative(&at("short/a.ron"), &at("new/er")), "../../deep/er/a.ron");
        assert!(names_a_descriptor("/dev/stdout".as_ref()) && !names_a_descriptor(&at("dangling")));
    }
}
