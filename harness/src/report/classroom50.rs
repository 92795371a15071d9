//! `--format classroom50`: the `result.json` of Classroom 50, whose scores are whole numbers.

use jiff::Timestamp;
use serde_json::json;

use super::explanation::{explain, plain};
use super::text::full_name;
use crate::compare::visible;
use crate::outcome::{Marks, View};

/// Each key that names the submission, the runner's variable for it, and its value outside the runner.
const IDENTITY: [(&str, &str, &str); 8] = [
    ("classroom", "CLASSROOM", "local"),
    ("assignment", "ASSIGNMENT", "local"),
    ("assignment_type", "ASSIGNMENT_TYPE", "individual"),
    ("owner", "OWNER", "local"),
    ("submission", "SUBMISSION_TAG", "submit/local"),
    ("commit", "COMMIT_URL", "local"),
    ("release", "RELEASE_URL", "local"),
    ("review", "REVIEW_URL", "local"),
];

pub fn render(view: &View, variable: impl Fn(&str) -> Option<String>, now: Timestamp) -> String {
    let is_whole = view.cases().all(|case| case.max_score.to_number().is_i64());
    let points =
        |marks: Marks| (marks.to_f64() * if is_whole { 1.0 } else { 100.0 }).round() as u64;
    let (mut tests, mut score, mut so_far) = (Vec::new(), 0, Marks::default());
    for question in &view.questions {
        for case in &question.cases {
            // Rounding the running total, not each case, keeps three thirds at 100.
            let most = points(so_far + case.max_score) - points(so_far);
            let earned = if case.passed() { most } else { 0 };
            (score, so_far) = (score + earned, so_far + case.max_score);
            let flag = if case.is_error() {
                " (could not be marked)"
            } else {
                ""
            };
            tests.push(json!({
                "test-name": visible(&full_name(&question.id, &case.name)) + flag,
                "passed": case.passed(),
                "score": earned,
                "max-score": most,
                "error": case.is_error(),
                "message": plain(&explain(case)),
            }));
        }
    }
    let mut document = json!({
        "schema": "classroom50/result/v1",
        "datetime": now.strftime("%Y-%m-%dT%H:%M:%SZ").to_string(),
        "score": score,
        "max-score": points(so_far),
        "tests": tests,
    });
    for (key, name, default) in IDENTITY {
        document[key] = variable(name)
            .filter(|value| !value.is_empty())
            .unwrap_or(default.into())
            .into();
    }
    format!("{document:#}\n")
}
