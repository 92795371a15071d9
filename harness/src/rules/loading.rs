//! Python files that start a program of their own when they are imported.

use super::construct::Construct;
use super::facts::{Facts, Place, Use};
use super::{Grammar, python, reader};

/// The first file that `program` imports, directly or not, that may ask for input as it loads, and the line.
/// `source` gives the text of a file of the student's.
pub fn unguarded_import(
    program: &str,
    source: impl Fn(&str) -> Option<String>,
) -> Option<(String, usize)> {
    let mut files = vec![program.to_owned()];
    for index in 0.. {
        let file = files.get(index)?.clone();
        let Some(text) = source(&file) else { continue };
        let mut facts = Facts::new(Grammar::Python, &[]);
        reader::read(&mut facts, &text, Place { file: 0, row: 0 }, python::visit);
        let guard = facts
            .first(Construct::MainGuard)
            .map_or(usize::MAX, |place| place.row);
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
        let start = calls.find(|used| used.place.row < guard && (reads(used) || is_own(used)));
        if let Some(start) = start.filter(|_| index > 0 && facts.uses.iter().any(reads)) {
            return Some((file, start.place.row + 1));
        }
        for path in facts
            .imports
            .iter()
            .filter_map(|import| import.path.as_deref())
        {
            let imported = format!("{}.py", path.split('.').next().unwrap_or_default());
            if !files.contains(&imported) {
                files.push(imported);
            }
        }
    }
    None
}
