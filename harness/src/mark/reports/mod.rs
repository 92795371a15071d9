//! Reading the reports that test frameworks print: TAP, JUnit XML and Unity's lines.

mod entry;
mod tap;
mod unity;
mod xml;

use entry::Entry;
pub(super) use entry::Reported;

use crate::suite::ReportFormat;

/// What became of the test of this name. A name that several tests have, or that is a group's, stands for them all.
pub(super) fn find(format: ReportFormat, report: &str, name: &str) -> Option<Reported> {
    let mut outcomes: Vec<_> = entries(format, report)
        .into_iter()
        .filter(|entry| entry.is_named(name))
        .map(|entry| entry.outcome)
        .collect();
    let worst = outcomes
        .iter()
        .position(|outcome| *outcome != Reported::Passed);
    worst
        .map(|index| outcomes.remove(index))
        .or_else(|| outcomes.pop())
}

/// The names of the tests that ran, and that none of `named` stands for. A group's own line is no test.
pub(super) fn besides(format: ReportFormat, report: &str, named: &[&str]) -> Vec<String> {
    let all = entries(format, report);
    let is_group = |entry: &Entry| {
        all.iter()
            .any(|inner| inner.path.len() > entry.path.len() && inner.path.starts_with(&entry.path))
    };
    let others = all.iter().filter(|entry| {
        !matches!(entry.outcome, Reported::Skipped(_))
            && !named.iter().any(|name| entry.is_named(name))
            && !is_group(entry)
    });
    let mut names: Vec<String> = others.map(|entry| entry.path.join(" > ")).collect();
    names.dedup();
    names
}

fn entries(format: ReportFormat, report: &str) -> Vec<Entry> {
    match format {
        ReportFormat::Tap => tap::entries(report),
        ReportFormat::Xml => xml::entries(report),
        ReportFormat::Unity => unity::entries(report),
    }
}
