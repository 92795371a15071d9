//! `--format gradescope`: `results.json`. Gradescope hides private cases itself, so the view must hold them.

use serde_json::{Value, json};

use super::explanation::{NOT_FINAL, explain, plain};
use super::text::full_name;
use crate::compare::visible;
use crate::outcome::{CaseView, Marks, View, Visibility};

/// What the suite's `late` makes of a submission.
#[derive(Clone, Copy, Default)]
pub enum Lateness {
    #[default]
    CostsNothing,
    Costs {
        days: u32,
        marks: Marks,
    },
    /// The platform did not say when it came.
    Unknown,
}

/// `released` says that students may now know of private cases.
pub fn render(view: &View, released: bool, lateness: Lateness) -> String {
    let tests = view.questions.iter().flat_map(|question| {
        question
            .cases
            .iter()
            .map(|case| test(&full_name(&question.id, &case.name), case, released))
    });
    // Students always see this text, so it holds no total: that would tell them how the private cases went.
    let notes = view
        .notes
        .iter()
        .map(|note| format!("Note: {}", visible(note)));
    let output: Vec<_> = view
        .score
        .is_none()
        .then(|| NOT_FINAL.to_owned())
        .into_iter()
        .chain(lateness.in_words())
        .chain(notes)
        .collect();
    let mut document = json!({
        "output": output.join("\n"),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "extra_data": {"complete": view.score.is_some(), "isolated": view.isolation.isolated},
        "tests": tests.collect::<Vec<_>>(),
    });
    if let Some(score) = view.score {
        document["score"] = lateness.applied_to(score).to_number();
    }
    format!("{document:#}\n")
}

impl Lateness {
    fn applied_to(self, score: Marks) -> Marks {
        match self {
            Self::Costs { marks, .. } => score - marks.min(score),
            Self::CostsNothing | Self::Unknown => score,
        }
    }

    fn in_words(self) -> Option<String> {
        match self {
            Self::CostsNothing => None,
            Self::Costs { days, marks } => {
                let plural = if days == 1 { "" } else { "s" };
                Some(format!(
                    "Handed in {days} day{plural} late: -{marks} marks."
                ))
            }
            Self::Unknown => Some(
                "The time of this submission is not known, so nothing was deducted for lateness."
                    .into(),
            ),
        }
    }
}

fn test(name: &str, case: &CaseView, released: bool) -> Value {
    let is_withheld = case.visibility == Visibility::Private && !released;
    let mut test = json!({
        "name": visible(name),
        "status": if case.passed() { "passed" } else { "failed" },
        "output": plain(&explain(case)),
        "visibility": if is_withheld { "after_published" } else { "visible" },
    });
    if let Some(score) = case.score {
        test["score"] = score.to_number();
        test["max_score"] = case.max_score.to_number();
    }
    test
}
