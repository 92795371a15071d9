//! Unity's lines: `FILE:LINE:NAME:PASS`, `...:FAIL: message` and `...:IGNORE`.

use std::sync::LazyLock;

use regex::Regex;

use super::entry::{Entry, Reported};

/// What the code under test prints may stand before it on the line.
static LINE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"(?m):[0-9]+:(?<name>[^:\r\n]+):(?<outcome>PASS|FAIL|IGNORE)\b:? ?(?<message>[^\r\n]*)",
    )
    .expect("a valid regex")
});

pub(super) fn entries(report: &str) -> Vec<Entry> {
    // Unity colours the outcome if it is built to.
    let report = anstream::adapter::strip_str(report).to_string();
    let entries = LINE.captures_iter(&report).map(|line| {
        let message = line["message"].trim().to_owned();
        let outcome = match &line["outcome"] {
            "PASS" => Reported::Passed,
            "FAIL" => Reported::Failed(message),
            _ => Reported::Skipped(message),
        };
        Entry {
            path: vec![line["name"].to_owned()],
            outcome,
        }
    });
    entries.collect()
}
