//! One HTML file that works offline: a class's report, or `--format html`.
//! The page is the same for any data. Results go in as JSON, and the scripts show them only ever as text.

mod class;
pub mod input;
mod shelf;

pub use class::ClassPage;
use serde_json::{Value, json};

use crate::compare::visible;
use crate::outcome::{CaseView, Marks, Seen, View};

const HEAD: &str = include_str!("head.html");
const STYLE: &str = include_str!("style.css");
const PARTS: &str = include_str!("parts.js");

/// One submission's result.
pub fn render(view: &View) -> String {
    let questions = view.questions.iter().map(|question| {
        let cases = question.cases.iter().map(|case| {
            json!({ "name": case.name, "visibility": case.visibility, "hint": case.hint, "worth": number(case.max_score),
                "outcome": outcome(case) })
        });
        json!({ "id": question.id, "title": question.title, "score": question.score.map(number),
            "worth": number(question.max_score), "cases": cases.collect::<Vec<_>>() })
    });
    let data = json!({ "suite": view.suite, "score": view.score.map(number), "worth": number(view.max_score),
        "withheld": number(view.withheld), "notes": view.notes, "questions": questions.collect::<Vec<_>>() });
    head(&view.suite) + &tail(data, &[include_str!("run.js")])
}

fn head(title: &str) -> String {
    let title = visible(title).replace('&', "&amp;").replace('<', "&lt;");
    HEAD.replace("/* style */", STYLE)
        .replace("<!-- title -->", &title)
}

fn tail(data: Value, scripts: &[&str]) -> String {
    // With no `<`, nothing in the data can end its element.
    let data = drawn(data).to_string().replace('<', "\\u003c");
    let scripts = scripts.concat();
    format!(
        "<script type=\"application/json\" id=\"data\">{data}</script>\n<script type=\"module\">\n{PARTS}{scripts}</script>\n"
    )
}

/// What `explanation` in parts.js takes.
fn outcome(case: &CaseView) -> Value {
    let details = case.failure().map(super::json::details);
    let (kind, words) = kind(case);
    json!({ "kind": kind, "words": words, "message": super::wording::message(case), "details": details, "sheet": case.gallery })
}

/// A class of style.css, and the verdict in words.
fn kind(case: &CaseView) -> (&'static str, &'static str) {
    use crate::outcome::Verdict::*;
    match &case.seen {
        Seen::Passed { .. } => ("passed", "passed"),
        Seen::HiddenFailure => ("wrong", "failed"),
        Seen::HiddenError => ("error", Error.in_words()),
        Seen::Explained(failure) => match failure.verdict {
            Error => ("error", failure.verdict.in_words()),
            MissingProgram => ("absent", failure.verdict.in_words()),
            BuildFailed | OutputLimit | MemoryLimit | Timeout | Crashed | MemoryError => {
                ("stopped", failure.verdict.in_words())
            }
            _ => ("wrong", failure.verdict.in_words()),
        },
    }
}

/// Rounded as everywhere else.
fn number(marks: Marks) -> f64 {
    marks.to_string().parse().unwrap_or_default()
}

/// With every invisible character drawn, so that none can hide or reorder the text around it.
fn drawn(value: Value) -> Value {
    match value {
        Value::String(text) => {
            let lines = text
                .split('\n')
                .map(|line| visible(line.strip_suffix('\r').unwrap_or(line)));
            lines.collect::<Vec<_>>().join("\n").into()
        }
        Value::Array(items) => items.into_iter().map(drawn).collect(),
        Value::Object(fields) => fields
            .into_iter()
            .map(|(name, value)| (name, drawn(value)))
            .collect(),
        other => other,
    }
}
