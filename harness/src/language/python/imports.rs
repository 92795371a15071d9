//! Which of the student's files a program imports, and which of those start a program of their own as they load.

use std::sync::LazyLock;

use regex::Regex;

use super::grammar::GRAMMAR;
use crate::language::crash::regex;
use crate::outcome::{Construct, Files, folder_and_name};
use crate::rules::facts::{Facts, Position, Use};
use crate::rules::{LARGEST_SOURCE, reader};

/// Strings and comments are matched only to be passed over. A syntax tree takes far longer.
static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r#"(?mx)
          (?:^\x{FEFF}?|[;:\r]) [\ \t]* (?:from[\ \t]+(?<from>[\w.]+)[\ \t]+)? import\b [\ \t]*
              (?<names>\([^)]*|(?:\\\r?\n|[^\r\n;\#])*)
        | (?:import_module|__import__) \(\s* ["'] (?<names_in_call>[\w.]+) ["']
        | """(?s:.*?)""" | \x27{3}(?s:.*?)\x27{3} | "(?:\\.|[^"\\\r\n])*" | '(?:\\.|[^'\\\r\n])*' | \#[^\r\n]*"#,
    )
});

/// `entry`, then the files that it imports, directly or not.
pub fn reached_from(files: &Files, entry: &str) -> Vec<String> {
    let mut search_path = vec![folder_and_name(entry).0];
    let mut reached = vec![entry.to_owned()];
    let mut next = 0;
    while let Some(name) = reached.get(next).cloned() {
        next += 1;
        let source = files[&name].text();
        if source.contains("sys.path") {
            search_path.extend(folders_named(files, &source));
        }
        for module in imported(&source).iter().map(Import::dotted) {
            let dotted = module.trim_start_matches('.');
            let folders = match module.len() - dotted.len() {
                0 => &search_path,
                dots => &vec![above(&name, dots)],
            };
            let mut found = folders
                .iter()
                .map(|folder| files_on_the_way(files, folder, dotted));
            for file in found.find(|found| !found.is_empty()).unwrap_or_default() {
                if !reached.contains(&file) {
                    reached.push(file);
                }
            }
        }
    }
    reached
}

/// The files that importing `a.b.c` from this folder runs.
fn files_on_the_way(files: &Files, folder: &str, dotted: &str) -> Vec<String> {
    let mut path = folder.to_owned();
    let mut found = Vec::new();
    for part in dotted.split('.') {
        path += part;
        let mut choices = ["/__init__.py", ".py", ".ipynb"]
            .into_iter()
            .map(|ending| format!("{path}{ending}"));
        found.extend(choices.find(|file| files.contains_key(file)));
        path.push('/');
    }
    found
}

/// The folders that a program which changes `sys.path` may be adding to it.
fn folders_named<'a>(files: &'a Files, source: &str) -> Vec<&'a str> {
    let mut folders: Vec<_> = files.keys().map(|file| folder_and_name(file).0).collect();
    folders.dedup();
    folders.retain(|folder| source.contains(folder_and_name(folder.trim_end_matches('/')).1));
    folders
}

/// `import name`, or `from from import name`, in which `name` may or may not be a module.
pub struct Import<'a> {
    pub from: Option<&'a str>,
    pub name: &'a str,
}

impl Import<'_> {
    pub fn dotted(&self) -> String {
        match self.from {
            Some(dots) if dots.ends_with('.') => format!("{dots}{}", self.name),
            Some(from) => format!("{from}.{}", self.name),
            None => self.name.to_owned(),
        }
    }
}

pub fn imported(source: &str) -> Vec<Import<'_>> {
    let mut imports = Vec::new();
    for statement in IMPORT.captures_iter(source) {
        let Some(names) = statement.name("names").or(statement.name("names_in_call")) else {
            continue;
        };
        let from = statement.name("from").map(|from| from.as_str());
        let names = names.as_str().split(',').filter_map(|item| {
            let mut words = item.split(|c: char| c.is_whitespace() || "(\\".contains(c));
            words.find(|word| !word.is_empty())
        });
        imports.extend(names.map(|name| Import { from, name }));
    }
    imports
}

/// The folder that is `levels` above a file, where 1 is its own.
fn above(file: &str, levels: usize) -> &str {
    (0..levels).fold(file, |path, _| {
        folder_and_name(path.trim_end_matches('/')).0
    })
}

/// Whether this source has functions, but nothing outside them that calls anything.
pub fn calls_nothing(source: &str) -> bool {
    facts_of(source).is_some_and(|facts| {
        let mut uses = facts.uses.iter();
        !facts.functions.is_empty()
            && !uses.any(|used| used.called && used.scope.function.is_none())
    })
}

/// The line, from 1, at which this source may ask for input as it loads.
pub fn unguarded_start(source: &str) -> Option<usize> {
    let facts = facts_of(source)?;
    let guard = facts
        .first(Construct::MainGuard)
        .map_or(usize::MAX, |guard| guard.row);
    let reads = |used: &Use| used.name == "input";
    let is_own = |used: &Use| {
        facts
            .functions
            .iter()
            .any(|function| function.name == used.name)
    };
    let mut calls = facts
        .uses
        .iter()
        .filter(|used| used.called && used.scope.function.is_none());
    let start = calls.find(|used| used.position.row < guard && (reads(used) || is_own(used)))?;
    facts
        .uses
        .iter()
        .any(reads)
        .then_some(start.position.row + 1)
}

fn facts_of(source: &str) -> Option<Facts<'static>> {
    (source.len() <= LARGEST_SOURCE).then(|| {
        let mut facts = Facts::new(&GRAMMAR, &[]);
        let start = Position { file: 0, row: 0 };
        reader::read(&mut facts, source, start, GRAMMAR.visit);
        facts
    })
}
