//! The structure that docs/architecture.md describes, held against the source.

use std::{
    fs,
    path::{Path, PathBuf},
};

/// Each may use only those before it.
const LAYERS: &str = "platform files typography dice board content battle scenario words record \
                      projection ai sim modes host app facade cli";
const WINDOW_LAYERS: &str = "ui scene study battle editor menu";

struct Source {
    /// Such as `["app", "ui", "theme"]`.
    module: Vec<String>,
    /// Without comments, and without the tests at its end.
    code: String,
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

fn product_code() -> Vec<Source> {
    let read = |path: PathBuf| {
        let within = path.strip_prefix(source_folder()).unwrap().with_extension("");
        let parts = within.iter().map(|part| part.to_string_lossy().into_owned());
        let text = fs::read_to_string(&path).unwrap();
        let lines = text.lines().take_while(|line| !line.ends_with("mod tests {"));
        let code: Vec<_> = lines.filter(|line| !line.trim_start().starts_with("//")).collect();
        Source { module: parts.filter(|part| part != "mod").collect(), code: code.join("\n") }
    };
    let is_rust = |path: &PathBuf| path.extension().is_some_and(|extension| extension == "rs");
    let is_test = |part: &String| part.ends_with("tests") || part == "testing";
    let all = files_under(&source_folder()).into_iter().filter(is_rust).map(read);
    all.filter(|source| !source.module.iter().any(is_test)).collect()
}

/// Adds each path of the tree that `text` starts with, such as `a::{b, c::d}`, and returns the rest.
fn expand<'a>(mut path: Vec<String>, text: &'a str, found: &mut Vec<Vec<String>>) -> &'a str {
    let text = text.trim_start();
    if let Some(mut rest) = text.strip_prefix('{') {
        while let Some(end) = expand(path.clone(), rest, found).split_once([',', '}']) {
            let is_last = !rest[..rest.len() - end.1.len()].ends_with(',');
            rest = end.1;
            if is_last {
                break;
            }
        }
        return rest;
    }
    let (name, rest) =
        text.split_at(text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len()));
    match name {
        "" => return rest,
        "crate" => path.clear(),
        "super" => _ = path.pop(),
        name => path.push(name.to_owned()),
    }
    let Some(rest) = rest.strip_prefix("::") else {
        found.push(path);
        return rest;
    };
    expand(path, rest, found)
}

impl Source {
    /// Every path into the crate that it names.
    fn paths(&self) -> Vec<Vec<String>> {
        let starts = self.code.match_indices("crate::").chain(self.code.match_indices("super::"));
        let mut found = Vec::new();
        for (start, _) in starts.filter(|(start, _)| !self.code[..*start].ends_with(':')) {
            expand(self.module.clone(), &self.code[start..], &mut found);
        }
        found
    }
}

/// The uses that run against `order`, among the modules directly inside `parent`. What is inside it
/// and not in `order` comes last.
fn uses_against(order: &str, parent: &[&str], sources: &[Source]) -> Vec<String> {
    let rank = |path: &[String]| {
        let name = path.get(parent.len()).filter(|_| path[..parent.len()] == *parent)?;
        Some(order.split(' ').position(|layer| layer == name).unwrap_or(usize::MAX))
    };
    let against = |source: &Source| -> Vec<String> {
        let Some(own) = rank(&source.module) else { return Vec::new() };
        let later = source.paths().into_iter().filter(|path| rank(path) > Some(own));
        later.map(|path| format!("{} uses {}", source.module.join("::"), path.join("::"))).collect()
    };
    sources.iter().flat_map(against).collect()
}

#[test]
fn each_layer_uses_only_those_before_it() {
    let sources = product_code();
    assert_eq!(uses_against(LAYERS, &[], &sources), [""; 0]);
    assert_eq!(uses_against(WINDOW_LAYERS, &["app"], &sources), [""; 0]);
}

#[test]
fn a_use_against_the_layers_is_found_however_it_is_written() {
    let code = "use crate::{app::{ui::{art, job}, menu::Menu}, board}; super::super::editor::Start";
    let module = ["app", "ui", "theme"].map(String::from).to_vec();
    assert_eq!(
        uses_against(WINDOW_LAYERS, &["app"], &[Source { module, code: code.to_owned() }]),
        ["app::ui::theme uses app::menu::Menu", "app::ui::theme uses app::editor::Start"]
    );
}

#[test]
fn the_window_has_its_layers_and_few_loose_files() {
    let inside = fs::read_dir(source_folder().join("app")).unwrap().map(|it| it.unwrap().path());
    let (folders, loose): (Vec<_>, Vec<_>) = inside.partition(|path| path.is_dir());
    assert!(folders.iter().all(|path| WINDOW_LAYERS.split(' ').any(|layer| path.ends_with(layer))));
    assert!(loose.len() <= 5, "{loose:?}");
}

#[test]
fn only_the_platform_touches_files_threads_and_the_clock() {
    // The command line and its outputs and the benchmarks run on a desktop alone.
    let exempt = [
        "platform",
        "cli",
        "files::outputs",
        "app::frames",
        "ai::menace::accuracy",
        "ai::training",
    ];
    let words = [
        " fs::",
        "(fs::",
        "::fs",
        "File::open",
        "thread::",
        "SystemTime",
        "Instant::now",
        ".exists()",
        ".is_file()",
        ".is_dir()",
    ];
    for source in product_code() {
        let name = source.module.join("::");
        assert!(!source.code.contains("cfg!(test)"), "{name} behaves otherwise in tests");
        let used = words.iter().find(|word| source.code.contains(*word));
        assert!(
            used.is_none() || exempt.iter().any(|it| name.starts_with(it)),
            "{name} has {used:?}"
        );
    }
}
