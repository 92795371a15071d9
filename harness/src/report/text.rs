//! `--format text`: each cause of failure once, then the marks, which are what is left on the screen.

use unicode_width::UnicodeWidthStr;

use super::explanation::{BOLD, DIM, GREEN, RED, YELLOW, explain, hint, wrap};
use crate::compare::visible;
use crate::outcome::{Audience, CaseView, Marks, QuestionView, Seen, View, Visibility};

const MOST_FOLDED_NAMES: usize = 5;

/// A case's name as `--only` takes it.
pub fn full_name(question: &str, case: &str) -> String {
    format!("{question}/{case}")
}

/// Coloured text. `rerun` gives the command that runs just the case with that full name.
pub fn render(view: &View, rerun: Option<&dyn Fn(&str) -> String>) -> String {
    let notes = view
        .notes
        .iter()
        .map(|note| wrap(&format!("Note: {note}")))
        .collect::<Vec<_>>()
        .join("\n");
    let failures = folded(view).into_iter().map(|group| failure(&group, rerun));
    let sections = [notes]
        .into_iter()
        .chain(failures)
        .chain([table(view), summary(view)]);
    sections
        .filter(|section| !section.is_empty())
        .collect::<Vec<_>>()
        .join("\n\n")
        + "\n"
}

pub fn marks(score: Option<Marks>, most: Marks) -> String {
    score.map_or_else(|| format!("?/{most}"), |score| format!("{score}/{most}"))
}

/// The cases that did not pass, with those of one cause together, and the hidden ones last.
fn folded(view: &View) -> Vec<Vec<(String, &CaseView)>> {
    let mut groups: Vec<Vec<(String, &CaseView)>> = Vec::new();
    let mut places = std::collections::HashMap::new();
    for question in &view.questions {
        for case in question.cases.iter().filter(|case| !case.passed()) {
            let cause = match &case.seen {
                Seen::Explained { failure, .. } => Ok((
                    &failure.cause,
                    failure
                        .location
                        .as_ref()
                        .map(|place| (&place.file, place.line)),
                )),
                _ => Err((&question.id, &case.hint, case.is_error())),
            };
            let place = *places.entry((cause, case.counts)).or_insert(groups.len());
            groups.resize_with(groups.len().max(place + 1), Vec::new);
            groups[place].push((full_name(&question.id, &case.name), case));
        }
    }
    groups.sort_by_key(|group| matches!(group[0].1.seen, Seen::HiddenFailure));
    groups
}

fn failure(group: &[(String, &CaseView)], rerun: Option<&dyn Fn(&str) -> String>) -> String {
    let [(name, case), others @ ..] = group else {
        return String::new();
    };
    let (colour, sign) = if case.is_error() || !case.counts {
        (YELLOW, "!")
    } else {
        (RED, "✗")
    };
    let (verdict, is_open) = match &case.seen {
        Seen::Explained { verdict, .. } => (verdict.in_words(), true),
        Seen::HiddenError => ("could not be marked", false),
        _ => ("a hidden case failed", false),
    };
    let mut paragraphs = match case.seen {
        Seen::HiddenFailure => hint(case).into_iter().collect(),
        _ => vec![explain(case)],
    };
    if !others.is_empty() {
        // Every hidden case is named, since its name is all that a student gets.
        let shown = if is_open {
            others.len().min(MOST_FOLDED_NAMES)
        } else {
            others.len()
        };
        let mut lines = vec![
            if is_open {
                "The same cause also fails:"
            } else {
                "These hidden cases also failed:"
            }
            .to_owned(),
        ];
        lines.extend(
            others[..shown]
                .iter()
                .map(|(name, _)| format!("  {}", visible(name))),
        );
        lines
            .extend((shown < others.len()).then(|| format!("  and {} more", others.len() - shown)));
        paragraphs.push(lines.join("\n"));
    }
    paragraphs.extend(rerun.filter(|_| is_open).map(|rerun| {
        format!(
            "{DIM}To run just this case:{DIM:#}\n  {}",
            visible(&rerun(name))
        )
    }));
    let body: Vec<_> = paragraphs
        .join("\n\n")
        .lines()
        .map(|line| {
            if line.is_empty() {
                String::new()
            } else {
                format!("  {line}")
            }
        })
        .collect();
    let free = if case.counts { "" } else { " (costs no marks)" };
    let heading = format!(
        "{colour}{sign}{colour:#} {BOLD}{}{BOLD:#}: {colour}{verdict}{colour:#}{free}",
        visible(name)
    );
    [heading]
        .into_iter()
        .chain(is_open.then(String::new))
        .chain(body)
        .collect::<Vec<_>>()
        .join("\n")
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
        let (colour, sign) = match () {
            () if passed == question.cases.len() => (GREEN, "✓"),
            () if question.cases.iter().any(|case| case.counts && !case.passed() && !case.is_error()) => (RED, "✗"),
            () => (YELLOW, "!"),
        };
        let (label, marks) = (label(question), marks(question.score, question.max_score));
        let padding = " ".repeat(width - label.width());
        format!(
            "{colour}{sign}{colour:#} {label}{padding}  {marks:>9}  {DIM}{passed} of {} passed{DIM:#}",
            question.cases.len()
        )
    });
    rows.collect::<Vec<_>>().join("\n")
}

fn summary(view: &View) -> String {
    let (count, passed) = (
        view.cases().count(),
        view.cases().filter(|case| case.passed()).count(),
    );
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
