//! The names and the order of a suite's files.

use std::collections::HashMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use regex::Regex;

use super::diagnostic::Diagnostic;
use crate::language;

/// The folder of a suite whose files students start from.
pub const STARTER: &str = "starter";
/// The folder of a suite whose submissions test it.
pub const SAMPLES: &str = "samples";
/// Other tools' files, which may lie beside a suite in a student's own project.
const NOT_QUESTIONS: [&str; 6] = [
    "suite",
    "cargo",
    "pyproject",
    "ruff",
    "rustfmt",
    "rust-toolchain",
];

/// Whether a SUITE argument names just one question.
pub fn is_question_file(path: &Path) -> bool {
    path.is_file() && !path.ends_with("suite.toml")
}

/// A path that stays inside the working folder, spelt with `/`.
pub fn inner_name(written: &str) -> Result<String, String> {
    let parts = Path::new(written)
        .components()
        .filter(|part| *part != Component::CurDir)
        .map(|part| match part {
            Component::Normal(name) => name.to_str(),
            _ => None,
        });
    let name = parts
        .collect::<Option<Vec<_>>>()
        .filter(|parts| !parts.is_empty())
        .map(|parts| parts.join("/"));
    name.ok_or_else(|| format!("`{written}` is not a path inside the program's folder"))
}

/// A framework's test file, and those of the suite in `folder` that go with it unasked.
pub fn test_files(folder: &Path, file: &str) -> Vec<String> {
    let reader = language::of(file).and_then(|language| language.test_reader());
    let mut names = reader
        .map(|reader| reader.companions(file))
        .unwrap_or_default();
    names.retain(|name| folder.join(name).is_file());
    names.push(file.to_owned());
    names
}

pub fn is_suite_file(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| name.eq_ignore_ascii_case("suite.toml"))
}

pub(super) fn is_question(path: &Path) -> bool {
    let stem = path
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    has_extension(path, "toml") && !NOT_QUESTIONS.contains(&stem.as_str())
}

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// Those that exist, with their links resolved. Thousands may share a folder, which is resolved once.
pub(super) fn real_paths(paths: &[PathBuf]) -> Vec<PathBuf> {
    let mut folders = HashMap::new();
    let real = paths.iter().filter_map(|path| {
        let is_link = path.symlink_metadata().ok()?.is_symlink();
        match path.parent().zip(path.file_name()) {
            Some((folder, name)) if !is_link => {
                let folder = folders
                    .entry(folder)
                    .or_insert_with(|| folder.join(".").canonicalize().ok());
                Some(folder.as_ref()?.join(name))
            }
            _ => path.canonicalize().ok(),
        }
    });
    real.collect()
}

pub(super) fn name_of(folder: &Path) -> String {
    folder
        .canonicalize()
        .unwrap_or_default()
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

/// A folder's entries, bar hidden ones, with `2` before `10`.
pub fn listing(folder: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    let entries = fs::read_dir(folder).map_err(|error| {
        Diagnostic::new(format!(
            "cannot read the suite {}: {error}",
            folder.display()
        ))
    })?;
    let visible = entries
        .flatten()
        .filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    let mut paths: Vec<_> = visible.map(|entry| entry.path()).collect();
    paths.sort_by_cached_key(|path| {
        (
            natural_key(&path.file_stem().unwrap_or_default().to_string_lossy()),
            path.clone(),
        )
    });
    Ok(paths)
}

fn natural_key(name: &str) -> Vec<Vec<u8>> {
    let name = name.to_lowercase();
    let runs = name
        .as_bytes()
        .chunk_by(|left, right| left.is_ascii_digit() == right.is_ascii_digit());
    let padding = |run: &[u8]| {
        if run[0].is_ascii_digit() {
            40_usize.saturating_sub(run.len())
        } else {
            0
        }
    };
    runs.map(|run| [&vec![b'0'; padding(run)], run].concat())
        .collect()
}

/// The existing paths that an entry of `classpath` matches, sorted. A `*` is any text within one name;
/// as the whole of the last name, it is every jar.
pub fn matching_jars(folder: &Path, written: &str) -> Vec<PathBuf> {
    let mut paths = vec![folder.to_owned()];
    for part in Path::new(written).components() {
        let name = part.as_os_str().to_string_lossy();
        if !name.contains('*') {
            paths.iter_mut().for_each(|path| path.push(part));
            continue;
        }
        let pattern = format!("^{}$", regex::escape(&name).replace(r"\*", ".*"));
        let Ok(pattern) = Regex::new(&pattern) else {
            return Vec::new();
        };
        paths = paths
            .iter()
            .flat_map(fs::read_dir)
            .flatten()
            .flatten()
            .filter(|entry| pattern.is_match(&entry.file_name().to_string_lossy()))
            .map(|entry| entry.path())
            .collect();
    }
    let jars_only = Path::new(written).ends_with("*");
    paths.retain(|path| path.exists() && (!jars_only || has_extension(path, "jar")));
    paths.sort();
    paths
}
