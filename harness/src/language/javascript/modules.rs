//! Which of a submission's files a program loads.

use std::sync::LazyLock;

use regex::Regex;

use super::facts::FACTS;
use super::grammar::GRAMMAR;
use crate::language::crash::regex;
use crate::outcome::{Files, extension, folder_and_name};
use crate::rules::LARGEST_SOURCE;
use crate::rules::reader::parts;

pub const MANIFEST: &str = "package.json";
const PACKAGES: &str = "node_modules/";
/// Beside one of these, a script belongs to a web page or to generated documentation.
const PAGES: [&str; 2] = ["html", "htm"];

/// The scripts that no other script loads.
pub fn entries<'a>(files: &Files, mut sources: Vec<&'a str>) -> Vec<&'a str> {
    let is_page = |name: &String| PAGES.contains(&extension(name));
    if files.keys().any(|name| !is_package(name) && is_page(name)) {
        return Vec::new();
    }
    sources.retain(|file| !is_package(file));
    let loaded: Vec<String> = sources
        .iter()
        .flat_map(|file| loaded_by(files, file))
        .collect();
    sources.retain(|file| !loaded.iter().any(|other| other == file));
    sources
}

/// `entry`, then all the student's own scripts that it leads to.
pub fn reached_from(files: &Files, entry: &str) -> Vec<String> {
    let mut reached = vec![entry.to_owned()];
    let mut next = 0;
    while let Some(file) = reached.get(next) {
        for loaded in loaded_by(files, file) {
            if !reached.contains(&loaded) {
                reached.push(loaded);
            }
        }
        next += 1;
    }
    reached
}

/// Whether the program is written with `import` and `export`, and has no manifest to say so.
pub fn is_unmarked_module(files: &Files, sources: &[String]) -> bool {
    let has_module_syntax = |file: &String| {
        let tree = GRAMMAR.parse(&files[file].text());
        let mut statements = parts(tree.root_node()).into_iter();
        statements.any(|node| matches!(node.kind(), "import_statement" | "export_statement"))
    };
    let is_small = |file: &String| files[file].bytes.len() <= LARGEST_SOURCE;
    files.keys().all(|name| folder_and_name(name).1 != MANIFEST)
        && sources
            .iter()
            .all(|file| is_small(file) && has_module_syntax(file))
}

fn is_package(file: &str) -> bool {
    file.contains(PACKAGES)
}

fn loaded_by(files: &Files, file: &str) -> Vec<String> {
    static RELATIVE: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            r#"(?m)^\s*//.*|\b(?:require\s*\(|import\s*\(?|from)\s*["'`](?<path>\.\.?/[^"'`\n]*)["'`]"#,
        )
    });
    let text = files[file].text();
    let folder = folder_and_name(file).0;
    let paths = RELATIVE
        .captures_iter(&text)
        .filter_map(|found| joined(folder, found.name("path")?.as_str()));
    let resolve = |path: String| {
        let spellings = ["", ".js", "/index.js"].map(|ending| format!("{path}{ending}"));
        let mut scripts = spellings.into_iter().filter(|name| FACTS.is_source(name));
        scripts.find(|name| files.contains_key(name) && !is_package(name))
    };
    paths.filter_map(resolve).collect()
}

/// `None` if the path leads out of the submission.
fn joined(folder: &str, path: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(path.split('/')) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            name => parts.push(name),
        }
    }
    Some(parts.join("/"))
}
