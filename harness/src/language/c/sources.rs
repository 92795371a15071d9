//! Which of a submission's files belong to one program.

use std::sync::LazyLock;

use regex::Regex;

use crate::language::crash::regex;
use crate::language::support::Facts;
use crate::outcome::{Files, folder_and_name};

static DEFINES_MAIN: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?m)^\s*(?:(?:int|void|auto|signed)\s+)?main\s*\("));

/// `entry`, then its neighbours that are neither programs nor included by another.
pub fn used_by(facts: &Facts, files: &Files, entry: &str) -> Vec<String> {
    let folder = folder_and_name(entry).0;
    let neighbours = || {
        files
            .iter()
            .filter(|(file, _)| folder_and_name(file).0 == folder && facts.is_source(file))
    };
    let is_included = |file: &str| {
        let directive = format!("#include \"{}\"", folder_and_name(file).1);
        neighbours().any(|(_, source)| source.text().contains(&directive))
    };
    let libraries = neighbours()
        .filter(|(file, source)| {
            *file != entry && !DEFINES_MAIN.is_match(&source.text()) && !is_included(file)
        })
        .map(|(file, _)| file.clone());
    [entry.to_owned()].into_iter().chain(libraries).collect()
}
