//! The layout that the summary's sections share.

use crate::compare::visible;
use crate::report::explanation::BOLD;

const MOST_NAMED: usize = 3;

/// Empty if there are no lines.
pub fn section(title: &str, lines: impl IntoIterator<Item = String>) -> String {
    let lines: String = lines
        .into_iter()
        .map(|line| format!("  {}\n", visible(&line)))
        .collect();
    if lines.is_empty() {
        lines
    } else {
        format!("{BOLD}{title}{BOLD:#}\n{lines}")
    }
}

pub fn joined(sections: impl IntoIterator<Item = String>) -> String {
    let sections: Vec<_> = sections
        .into_iter()
        .filter(|section| !section.is_empty())
        .collect();
    sections.join("\n")
}

pub fn a_few(items: &[String]) -> String {
    at_most_a_few(items).join("; ")
}

/// The first few, and then how many more there are.
pub fn at_most_a_few(items: &[String]) -> Vec<String> {
    let more = items.len().saturating_sub(MOST_NAMED);
    let named = items.iter().take(MOST_NAMED).cloned();
    named
        .chain((more > 0).then(|| format!("and {more} more")))
        .collect()
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
