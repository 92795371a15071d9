//! The shape of the code, as docs/architecture.md gives it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use regex::Regex;

use crate::desk::repository;

fn root() -> PathBuf {
    repository().join("harness/src")
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap();
    entries.map(|entry| entry.unwrap().path()).collect()
}

/// The product's Rust files at or under `path`.
fn sources(path: &Path) -> Vec<PathBuf> {
    let name = path.file_stem().unwrap().to_string_lossy();
    if name.ends_with("tests") {
        Vec::new()
    } else if path.is_dir() {
        entries(path)
            .iter()
            .flat_map(|path| sources(path))
            .collect()
    } else {
        Vec::from_iter((path.extension() == Some("rs".as_ref())).then(|| path.to_owned()))
    }
}

/// A file's text, without its own tests.
fn code(file: &Path) -> String {
    let text = fs::read_to_string(file).unwrap();
    text.split("#[cfg(test)]\nmod tests {")
        .next()
        .unwrap()
        .to_owned()
}

fn captured(pattern: &Regex, text: &str) -> Vec<String> {
    let found = pattern.captures_iter(text);
    found.map(|found| found[1].to_owned()).collect()
}

#[test]
fn modules_import_only_from_the_rows_below_them() {
    let page = fs::read_to_string(repository().join("docs/architecture.md")).unwrap();
    let section = page
        .split("\n## ")
        .find(|part| part.starts_with("Modules"))
        .unwrap();
    let quoted = Regex::new(r"`(\w+)`").unwrap();
    let rows: Vec<Vec<String>> = section
        .lines()
        .filter(|line| line.starts_with("| `"))
        .map(|row| captured(&quoted, row.split('|').nth(1).unwrap()))
        .collect();
    let import = Regex::new(r"crate::\{?(\w+)").unwrap();
    for (index, row) in rows.iter().enumerate() {
        let below = rows[index + 1..].concat();
        for module in row {
            for file in sources(&root().join(module)) {
                for imported in captured(&import, &code(&file)) {
                    let is_allowed = imported == *module || below.contains(&imported);
                    assert!(is_allowed, "{} imports {imported}", file.display());
                }
            }
        }
    }
    let modules = entries(&root()).into_iter().filter(|path| path.is_dir());
    assert_eq!(rows.concat().len(), modules.count());
}

#[test]
fn the_files_of_a_folder_import_each_other_in_no_circle() {
    let sibling = Regex::new(r"use super::(\w+)").unwrap();
    let group = Regex::new(r"use super::\{([^}]*)\}").unwrap();
    let mut imports: BTreeMap<PathBuf, BTreeSet<PathBuf>> = BTreeMap::new();
    for file in sources(&root()) {
        let text = code(&file);
        let mut names = captured(&sibling, &text);
        for list in captured(&group, &text) {
            names.extend(list.split(',').map(|name| name.trim().to_owned()));
        }
        let paths = names
            .iter()
            .map(|name| file.with_file_name(format!("{name}.rs")));
        imports.insert(
            file.clone(),
            paths.filter(|_| !file.ends_with("mod.rs")).collect(),
        );
    }
    // What is left, once every file that imports nothing else has been taken away in turn, leads to a circle.
    loop {
        let before: BTreeSet<PathBuf> = imports.keys().cloned().collect();
        imports.retain(|_, imported| !imported.is_disjoint(&before));
        if imports.len() == before.len() {
            break;
        }
    }
    assert!(
        imports.is_empty(),
        "a circle is among {:#?}",
        imports.keys()
    );
}

#[test]
fn nothing_outside_its_folder_names_a_language() {
    let (mut names, mut extensions) = (Vec::new(), Vec::new());
    let facts = Regex::new(r"(?s)Facts = Facts \{(.*?)\n\};").unwrap();
    let naming = Regex::new(r"(?m)^    (?:key|name|commands): (.*)").unwrap();
    let ending = Regex::new(r"(?m)^    extensions: (.*)").unwrap();
    let string = Regex::new(r#""([^"]+)""#).unwrap();
    for file in sources(&root().join("language")) {
        for fields in captured(&facts, &code(&file)) {
            names.extend(captured(&string, &captured(&naming, &fields).concat()));
            extensions.extend(captured(&string, &captured(&ending, &fields).concat()));
        }
    }
    assert!(names.contains(&"Python".to_owned()) && extensions.contains(&"java".to_owned()));
    // These are ordinary words too.
    names.retain(|name| name.len() > 2 && name != "node");
    let any = |words: &[String]| {
        let escaped: Vec<_> = words.iter().map(|word| regex::escape(word)).collect();
        escaped.join("|")
    };
    let mention = format!(
        r#"(?:^|[^\w/-])((?i:{})(?:[^\w-]|$)|"\.(?:{})"| in C\b)"#,
        any(&names),
        any(&extensions)
    );
    let mention = Regex::new(&mention).unwrap();
    let mut mentions = Vec::new();
    for file in sources(&root()) {
        if !file.starts_with(root().join("language")) {
            let found = captured(&mention, &code(&file));
            mentions.extend(
                found
                    .iter()
                    .map(|word| format!("{}: {word}", file.display())),
            );
        }
    }
    assert!(mentions.is_empty(), "{mentions:#?}");
}
