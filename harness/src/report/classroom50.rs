//! `--format classroom50`: the `result.json` of Classroom 50, whose scores are whole numbers, and the page
//! on which students read the explanations.

use jiff::Timestamp;
use serde_json::json;

use super::explanation::{clip, explain, plain};
use super::github;
use super::text::full_name;
use crate::compare::visible;
use crate::outcome::{Marks, View};

/// The runner shows students this file, if it lies beside the result. From the result it shows only verdicts and scores.
pub const RELEASE_BODY: &str = "release-body.md";
/// GitHub refuses a release whose text has over 125,000 characters.
const LONGEST_RELEASE_BODY: usize = 120_000;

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

pub fn release_body(view: &View) -> String {
    clip(&github::summary(view), LONGEST_RELEASE_BODY)
}

pub fn render(view: &View, variable: impl Fn(&str) -> Option<String>, now: Timestamp) -> String {
    let is_whole = view.cases().all(|case| case.max_score.to_number().is_i64());
    let points =
        |marks: Marks| (marks.to_f64() * if is_whole { 1.0 } else { 100.0 }).round() as u64;
    let mut tests = Vec::new();
    let mut score = 0;
    let mut so_far = Marks::default();
    for question in &view.questions {
        for case in &question.cases {
            // Rounding the running total, not each case, keeps three thirds at 100.
            let most = points(so_far + case.max_score) - points(so_far);
            let earned = match case.score {
                Some(earned) if earned == case.max_score => most,
                earned => points(earned.unwrap_or_default()).min(most),
            };
            score += earned;
            so_far = so_far + case.max_score;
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
