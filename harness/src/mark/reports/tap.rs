//! The Test Anything Protocol, with subtests and the diagnostics that follow a failure.

use std::sync::LazyLock;

use regex::Regex;

use super::entry::{Entry, Reported};

/// Deeper subtests are not real ones, and would make every name slow to look for.
const DEEPEST: usize = 12;
/// The keys of a YAML block that mean something to a student.
const TELLING_KEYS: [&str; 7] = [
    "error", "message", "expected", "wanted", "actual", "found", "got",
];

static POINT: LazyLock<Regex> = LazyLock::new(|| {
    let name = r"(?<name>(?:\\.|[^\\])*?)";
    let directive = r"(?:\s*#\s*(?:(?<directive>(?i:skip\w*|todo))\b\s*(?<reason>.*)|time=.*))?";
    Regex::new(&format!(
        r"^(?<indent> *)(?<not>not )?ok\b(?: +(?<number>[0-9]+)\b)?(?: +-)?\s*{name}{directive}\s*$"
    ))
    .expect("a valid regex")
});

pub(super) fn entries(report: &str) -> Vec<Entry> {
    let mut entries: Vec<(usize, Entry)> = Vec::new();
    let mut lines = report.lines().peekable();
    while let Some(line) = lines.next() {
        let Some(point) = POINT.captures(line) else {
            continue;
        };
        let mut notes = Vec::new();
        if let Some(start) = lines.next_if(|line| line.trim() == "---") {
            let end = start.replace("---", "...");
            let block: Vec<_> = lines.by_ref().take_while(|line| *line != end).collect();
            notes.extend(telling(&block));
        }
        let is_comment =
            |line: &&str| line.trim_start().starts_with('#') && !line.contains("# Subtest");
        while let Some(comment) = lines.next_if(is_comment) {
            notes.push(comment.trim_start()[1..].trim().to_owned());
        }
        let outcome = match (point.name("directive"), point.name("not")) {
            (Some(_), _) => Reported::Skipped(point["reason"].to_owned()),
            (None, Some(_)) => Reported::Failed(notes.join("\n")),
            (None, None) => Reported::Passed,
        };
        let name = match (&point["name"], point.name("number")) {
            ("", Some(number)) => number.as_str().to_owned(),
            (name, _) => name.replace(r"\#", "#").replace(r"\\", r"\"),
        };
        // A group's own line comes after its subtests, which are indented further.
        let indent = point["indent"].len();
        for (_, inner) in entries
            .iter_mut()
            .rev()
            .take_while(|(depth, _)| *depth > indent)
        {
            if inner.path.len() < DEEPEST {
                inner.path.insert(0, name.clone());
            }
        }
        entries.push((
            indent,
            Entry {
                path: vec![name],
                outcome,
            },
        ));
    }
    entries.into_iter().map(|(_, entry)| entry).collect()
}

/// The lines of a YAML block that belong to its telling keys.
fn telling(block: &[&str]) -> Vec<String> {
    let indent = |line: &str| line.len() - line.trim_start_matches(' ').len();
    let margin = block.first().map_or(0, |first| indent(first));
    let mut is_telling = false;
    let mut kept = Vec::new();
    for line in block.iter().filter(|line| !line.trim().is_empty()) {
        if indent(line) <= margin {
            let key = line.trim().split(':').next().unwrap_or_default();
            is_telling = TELLING_KEYS.contains(&key);
        }
        let text = line
            .trim()
            .trim_start_matches("error: ")
            .trim_end_matches("|-")
            .trim_end();
        if is_telling && !text.is_empty() {
            kept.push(text.to_owned());
        }
    }
    kept
}
