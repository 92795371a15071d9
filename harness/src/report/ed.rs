//! `--format ed`: the JSON of Ed's custom marking. Ed hides private cases itself, so the view must hold them.

use serde_json::{Value, json};

use super::explanation::{clip, explain, plain};
use super::text::full_name;
use crate::compare::visible;
use crate::outcome::{CaseView, Marks, View, Visibility};

/// Past 200,000 characters Ed stops parsing and shows the raw text to the student.
const MOST_BYTES: usize = 190_000;
const FEEDBACK_LENGTHS: [usize; 7] = [8000, 4000, 2000, 1000, 400, 150, 0];

/// `released` says that students may now know of private cases.
pub fn render(view: &View, released: bool) -> String {
    let shown_as = |case: &CaseView| match case.visibility {
        Visibility::Private if released => Visibility::Hidden,
        other => other,
    };
    let notes: String = view
        .notes
        .iter()
        .map(|note| format!("\n\nNote: {}", visible(note)))
        .collect();
    let mut rows = Vec::new();
    for question in &view.questions {
        rows.extend(question.cases.iter().map(|case| Row {
            name: visible(&full_name(&question.id, &case.name)),
            visibility: shown_as(case),
            feedback: match shown_as(case) {
                Visibility::Public if !case.passed() => plain(&explain(case)) + &notes,
                Visibility::Hidden => plain(&explain(case)),
                _ => String::new(),
            },
            cases: vec![case],
        }));
    }
    let mut attempts = FEEDBACK_LENGTHS
        .iter()
        .map(|length| document(&rows, *length));
    attempts
        .find(|text| text.len() <= MOST_BYTES)
        .unwrap_or_else(|| document(&totals(&rows), usize::MAX))
}

struct Row<'a> {
    name: String,
    visibility: Visibility,
    feedback: String,
    cases: Vec<&'a CaseView>,
}

/// For a suite whose names alone would not fit: one row for each visibility.
fn totals<'a>(rows: &[Row<'a>]) -> Vec<Row<'a>> {
    let kinds = [
        (Visibility::Public, "Public"),
        (Visibility::Hidden, "Hidden"),
        (Visibility::Private, "Private"),
    ];
    let totals = kinds.map(|(visibility, kind)| {
        let cases: Vec<_> = rows
            .iter()
            .filter(|row| row.visibility == visibility)
            .flat_map(|row| row.cases.clone())
            .collect();
        let passed = cases.iter().filter(|case| case.passed()).count();
        let feedback = format!(
            "{passed} of {} passed. There are too many to list here.",
            cases.len()
        );
        Row {
            name: format!("{kind} cases"),
            visibility,
            feedback,
            cases,
        }
    });
    totals
        .into_iter()
        .filter(|row| !row.cases.is_empty())
        .collect()
}

fn document(rows: &[Row], feedback_length: usize) -> String {
    let testcases = rows.iter().map(
        |Row {
             name,
             visibility,
             feedback,
             cases,
         }| {
            json!({
                "name": name,
                "ok": !cases.iter().any(|case| case.is_error()),
                "passed": cases.iter().all(|case| case.passed()),
                "score": cases.iter().filter_map(|case| case.score).sum::<Marks>().to_number(),
                "max_score": cases.iter().map(|case| case.max_score).sum::<Marks>().to_number(),
                "hidden": *visibility == Visibility::Hidden,
                "private": *visibility == Visibility::Private,
                "feedback": clip(feedback, feedback_length),
            })
        },
    );
    format!(
        "{}\n",
        json!({"testcases": testcases.collect::<Vec<Value>>()})
    )
}
