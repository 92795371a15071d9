//! `--format github`: a log with annotations, and a step summary. Student text can forge no workflow command in either.

use sha2::{Digest, Sha256};

use super::explanation::{NOT_FINAL, clip, explain, plain};
use super::text::{self, full_name, marks};
use crate::compare::visible;
use crate::outcome::{CaseView, View};

/// GitHub keeps ten annotations of a kind for each step, and 4,096 characters of each.
const MOST_ANNOTATIONS: usize = 10;
const LONGEST_ANNOTATION: usize = 3000;
/// A summary over 1 MiB is dropped whole.
const MOST_SUMMARY_BYTES: usize = 900_000;

pub fn render(view: &View) -> String {
    let report = defused(&plain(&text::render(view, None)));
    // No text can hold its own hash, so nothing in the report can turn commands back on.
    let token: String = Sha256::digest(&report)
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect();
    let mut log = format!("::stop-commands::{token}\n{report}::{token}::\n");
    for (level, counts) in [("error", true), ("warning", false)] {
        let chosen = failures(view)
            .filter(|(_, case)| case.counts == counts)
            .take(MOST_ANNOTATIONS);
        log.extend(chosen.map(|(name, case)| annotation(level, &name, case)));
    }
    log + &format!("::notice title=turnmark::{}\n", data(&total(view)))
}

/// Markdown, for the file that `GITHUB_STEP_SUMMARY` names.
pub fn summary(view: &View) -> String {
    let mut head = format!(
        "## {}\n\n| Question | Marks | Passed |\n|---|--:|--:|\n",
        literal(&total(view))
    );
    for question in &view.questions {
        let passed = question.cases.iter().filter(|case| case.passed()).count();
        let (label, marks) = (
            literal(&question.id),
            marks(question.score, question.max_score),
        );
        head += &format!(
            "| {label} | {marks} | {passed} of {} |\n",
            question.cases.len()
        );
    }
    let details = failures(view).map(|(name, case)| {
        let text = plain(&explain(case));
        let fence = "`".repeat(
            text.split(|letter| letter != '`')
                .map(str::len)
                .max()
                .unwrap_or(0)
                .max(2)
                + 1,
        );
        format!(
            "\n### ✗ {}\n\n{fence}text\n{text}\n{fence}\n",
            literal(&name)
        )
    });
    let mut summary = String::new();
    for part in [head].into_iter().chain(details) {
        if summary.len() + part.len() > MOST_SUMMARY_BYTES {
            return summary + "\nThe rest is in the log.\n";
        }
        summary += &part;
    }
    summary
}

/// Text with no command in it. The runner looks for `::` after any indent, and for `##[` anywhere.
fn defused(text: &str) -> String {
    let line = |line: &str| {
        format!(
            "{}{line}\n",
            if line.trim_start().starts_with("::") {
                "│ "
            } else {
                ""
            }
        )
    };
    text.lines()
        .map(visible)
        .map(|text| line(&text))
        .collect::<String>()
        .replace("##[", "## [")
}

fn failures(view: &View) -> impl Iterator<Item = (String, &CaseView)> {
    view.questions.iter().flat_map(|question| {
        question
            .cases
            .iter()
            .filter(|case| !case.passed())
            .map(|case| (full_name(&question.id, &case.name), case))
    })
}

fn total(view: &View) -> String {
    match view.score {
        Some(_) => format!(
            "{}: {} marks",
            visible(&view.suite),
            marks(view.score, view.max_score)
        ),
        None => NOT_FINAL.into(),
    }
}

fn annotation(level: &str, name: &str, case: &CaseView) -> String {
    let property = |text: &str| data(&visible(text)).replace(':', "%3A").replace(',', "%2C");
    let place = case
        .failure()
        .and_then(|failure| failure.evidence.location.as_ref());
    let place = place
        .map(|place| format!("file={},line={},", property(&place.file), place.line))
        .unwrap_or_default();
    format!(
        "::{level} {place}title={}::{}\n",
        property(name),
        data(&clip(&plain(&explain(case)), LONGEST_ANNOTATION))
    )
}

fn data(text: &str) -> String {
    text.replace('%', "%25")
        .replace('\r', "%0D")
        .replace('\n', "%0A")
        .replace("##[", "## [")
}

/// Markdown reads any punctuation after a backslash as itself.
fn literal(text: &str) -> String {
    let escaped = |letter: char| [letter.is_ascii_punctuation().then_some('\\'), Some(letter)];
    visible(text).chars().flat_map(escaped).flatten().collect()
}
