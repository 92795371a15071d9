//! Which of the student's files a program imports, and which of those start a program of their own as they load.

use std::sync::LazyLock;

use regex::Regex;

use super::grammar::GRAMMAR;
use crate::language::crash::regex;
use crate::outcome::{Construct, Files, folder_and_name};
use crate::rules::facts::{Facts, Position, Use};
use crate::rules::{LARGEST_SOURCE, reader};

/// It may also match in a long string, which at worst names one file too many. A syntax tree takes far longer.
static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?m)(?:^\x{FEFF}?|[;:\r])[ \t]*(?:from[ \t]+(?<from>[\w.]+)[ \t]+)?import\b[ \t]*(?<names>\([^)]*|(?:\\\r?\n|[^\r\n;#])*)",
    )
});

/// `entry`, then the files that it imports, directly or not.
pub fn reached_from(files: &Files, entry: &str) -> Vec<String> {
    let top = folder_and_name(entry).0;
    let mut reached = vec![entry.to_owned()];
    let mut next = 0;
    while let Some(name) = reached.get(next).cloned() {
        next += 1;
        for module in imported(&files[&name].text()) {
            let dots = module.len() - module.trim_start_matches('.').len();
            let mut path = if dots == 0 { top } else { above(&name, dots) }.to_owned();
            for part in module[dots..].split('.') {
                path += part;
                for file in
                    [".py", ".ipynb", "/__init__.py"].map(|ending| format!("{path}{ending}"))
                {
                    let is_exported =
                        file.ends_with(".ipynb") && files.contains_key(&format!("{path}.py"));
                    if files.contains_key(&file) && !is_exported && !reached.contains(&file) {
                        reached.push(file);
                    }
                }
                path.push('/');
            }
        }
    }
    reached
}

/// The dotted paths that may be modules: in `from a import b`, that is `a.b`, whose first part is `a`.
pub fn imported(source: &str) -> Vec<String> {
    let mut modules = Vec::new();
    for statement in IMPORT.captures_iter(source) {
        let from = statement.name("from").map_or("", |from| from.as_str());
        let dot = if from.is_empty() || from.ends_with('.') {
            ""
        } else {
            "."
        };
        let names = statement["names"].split(',').filter_map(|item| {
            let mut words = item.split(|c: char| c.is_whitespace() || "(\\".contains(c));
            words.find(|word| !word.is_empty())
        });
        modules.extend(names.map(|name| format!("{from}{dot}{name}")));
    }
    modules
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
        !facts.functions.is_empty() && !uses.any(|used| used.called && used.scope.function.is_none())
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
