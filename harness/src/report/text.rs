//! `--format text`: each cause of failure once, then the marks, which are what is left on the screen.

use unicode_width::UnicodeWidthStr;

use super::explanation::{BOLD, DIM, GREEN, RED, YELLOW, explain, hint, wrap};
use super::folding::{Fold, folded};
use crate::compare::visible;
use crate::outcome::{Audience, CaseView, Marks, QuestionView, Seen, View, Visibility};

const MOST_FOLDED_NAMES: usize = 5;

/// A case's name as `--only` takes it.
pub fn full_name(question: &str, case: &str) -> String {
    format!("{question}/{case}")
}

/// Coloured text. `rerun` gives the command that runs just the case with that full name.
pub fn render(view: &View, rerun: Option<&dyn Fn(&str) -> String>) -> String {
    let mut sections = explained(view, rerun);
    sections.extend([table(view), summary(view)]);
    sections.retain(|section| !section.is_empty());
    sections.join("\n\n") + "\n"
}

/// Just the notes and the failures, for feedback that has its own table of marks. Empty if there are none.
pub fn failures(view: &View) -> String {
    explained(view, None).join("\n\n")
}

fn explained(view: &View, rerun: Option<&dyn Fn(&str) -> String>) -> Vec<String> {
    let notes: Vec<_> = view
        .notes
        .iter()
        .map(|note| wrap(&format!("Note: {note}")))
        .collect();
    let notes = (!notes.is_empty()).then(|| notes.join("\n"));
    let failures = folded(view).into_iter().map(|fold| failure(&fold, rerun));
    notes.into_iter().chain(failures).collect()
}

pub fn marks(score: Option<Marks>, most: Marks) -> String {
    score.map_or_else(|| format!("?/{most}"), |score| format!("{score}/{most}"))
}

fn failure(fold: &Fold, rerun: Option<&dyn Fn(&str) -> String>) -> String {
    let case = fold.first.case;
    let name = fold.first.full_name();
    let is_open = case.failure().is_some();
    let mut paragraphs = match case.seen {
        Seen::HiddenFailure => hint(case).into_iter().collect(),
        _ => vec![explain(case)],
    };
    paragraphs.extend(others(fold));
    if let Some(rerun) = rerun.filter(|_| is_open) {
        paragraphs.push(format!(
            "{DIM}To run just this case:{DIM:#}\n  {}",
            visible(&rerun(&name))
        ));
    }
    let mut lines = vec![title(&name, case)];
    lines.extend(is_open.then(String::new));
    for line in paragraphs.join("\n\n").lines() {
        lines.push(if line.is_empty() {
            String::new()
        } else {
            format!("  {line}")
        });
    }
    lines.join("\n")
}

fn title(name: &str, case: &CaseView) -> String {
    let (colour, sign) = if case.is_error() || !case.counts {
        (YELLOW, "!")
    } else {
        (RED, "✗")
    };
    let verdict = match &case.seen {
        Seen::Explained(failure) => failure.verdict.in_words(),
        Seen::HiddenError => "could not be marked",
        _ => "a hidden case failed",
    };
    let free = if case.counts { "" } else { " (costs no marks)" };
    format!(
        "{colour}{sign}{colour:#} {BOLD}{}{BOLD:#}: {colour}{verdict}{colour:#}{free}",
        visible(name)
    )
}

fn others(fold: &Fold) -> Option<String> {
    // A hidden case that stands alone is always named, since its name is all that a student gets.
    let (title, most) = match fold.first.case.failure() {
        Some(_) => ("The same cause also fails:", MOST_FOLDED_NAMES),
        None => ("These hidden cases also failed:", usize::MAX),
    };
    let mut lines = vec![title.to_owned()];
    lines.extend(
        fold.others
            .iter()
            .take(most)
            .map(|other| format!("  {}", visible(&other.full_name()))),
    );
    let more = fold.others.len().saturating_sub(most);
    lines.extend((more > 0).then(|| format!("  and {more} more")));
    (!fold.others.is_empty()).then(|| lines.join("\n"))
}

fn table(view: &View) -> String {
    let label = |question: &QuestionView| {
        visible(
            &question
                .title
                .as_ref()
                .map_or(question.id.clone(), |title| {
                    format!("{}: {title}", question.id)
                }),
        )
    };
    let width = view
        .questions
        .iter()
        .map(|question| label(question).width())
        .max()
        .unwrap_or(0);
    let rows = view.questions.iter().map(|question| {
        let passed = question.cases.iter().filter(|case| case.passed()).count();
        let is_lost = |case: &CaseView| case.counts && !case.passed() && !case.is_error();
        let (colour, sign) = if passed == question.cases.len() {
            (GREEN, "✓")
        } else if question.cases.iter().any(is_lost) {
            (RED, "✗")
        } else {
            (YELLOW, "!")
        };
        let label = label(question);
        let marks = marks(question.score, question.max_score);
        let rule = if question.is_all_or_nothing && passed < question.cases.len() { "; its marks need them all" } else { "" };
        let padding = " ".repeat(width - label.width());
        format!(
            "{colour}{sign}{colour:#} {label}{padding}  {marks:>9}  {DIM}{passed} of {} passed{rule}{DIM:#}",
            question.cases.len()
        )
    });
    rows.collect::<Vec<_>>().join("\n")
}

fn summary(view: &View) -> String {
    let count = view.cases().count();
    let passed = view.cases().filter(|case| case.passed()).count();
    let is_student = view.audience != Audience::Staff;
    let hidden = view
        .cases()
        .filter(|case| case.visibility != Visibility::Public)
        .count();
    let kind = if is_student && hidden == 0 {
        "public "
    } else {
        ""
    };
    let total = match view.score {
        Some(_) => format!("{} marks", marks(view.score, view.max_score)),
        None => "no total, because some cases could not be marked".into(),
    };
    let plural = if count == 1 { "" } else { "s" };
    let mut lines = vec![format!(
        "{BOLD}{}: {total}.{BOLD:#} {passed} of {count} {kind}case{plural} passed.",
        visible(&view.suite)
    )];
    if is_student && hidden > 0 {
        lines.push(format!("These were the public cases, and {hidden} hidden."));
    }
    if !view.withheld.is_zero() {
        lines.push(format!(
            "Cases that you cannot see yet are worth {} more, so test your program yourself too.",
            view.withheld
        ));
    }
    lines.join("\n")
}
