//! What both pages show of cases: each one's outcome, and the failures with what they cost.

use serde::Serialize;
use serde_json::{Value, json};

use crate::outcome::{CaseView, Marks, Seen, Verdict, View};
use crate::report::folding::{Fold, folded};
use crate::report::{json, wording};

/// A verdict as the page shows it.
#[derive(Clone, Copy, PartialEq, Serialize)]
pub struct Badge {
    /// A class of the style sheets.
    kind: &'static str,
    words: &'static str,
}

/// The cases that one cause fails, numbered as in the view. The first has the fullest explanation.
#[derive(Serialize)]
pub struct Loss {
    cases: Vec<usize>,
    cost: f64,
}

impl Badge {
    pub fn of(case: &CaseView) -> Self {
        let verdict = match &case.seen {
            Seen::Passed { .. } => Verdict::Passed,
            Seen::Explained(failure) => failure.verdict,
            Seen::HiddenError => Verdict::Error,
            Seen::HiddenFailure => {
                return Self {
                    kind: "wrong",
                    words: "failed",
                };
            }
        };
        let kind = match verdict {
            Verdict::Passed => "passed",
            Verdict::Error => "error",
            Verdict::MissingProgram | Verdict::Skipped => "absent",
            Verdict::BuildFailed
            | Verdict::OutputLimit
            | Verdict::MemoryLimit
            | Verdict::Timeout
            | Verdict::Crashed
            | Verdict::MemoryError => "stopped",
            _ => "wrong",
        };
        Self {
            kind,
            words: verdict.in_words(),
        }
    }
}

/// What `shared/explanation.js` takes.
pub fn outcome(case: &CaseView) -> Value {
    let location = case
        .failure()
        .and_then(|failure| failure.evidence.location.as_ref());
    json!({
        "badge": Badge::of(case),
        "message": wording::message(case),
        "details": case.failure().map(json::details),
        "place": location.map(wording::place),
        "hint": case.hint,
        "sheet": case.gallery,
    })
}

/// Each cause once, the costliest first. Hidden failures come last, since they tell the least.
pub fn losses(view: &View) -> Vec<Loss> {
    let mut folds = folded(view);
    folds.sort_by_cached_key(|fold| {
        let is_hidden = matches!(fold.first.case.seen, Seen::HiddenFailure);
        (is_hidden, std::cmp::Reverse(cost(fold, view)))
    });
    let number = |case: &CaseView| view.cases().position(|own| std::ptr::eq(own, case));
    let loss = |fold: &Fold| Loss {
        cases: fold
            .cases()
            .filter_map(|failed| number(failed.case))
            .collect(),
        cost: cost(fold, view).to_f64(),
    };
    folds.iter().map(loss).collect()
}

/// Where a question's marks need every case, its first failure bears the cost of those that passed.
fn cost(fold: &Fold, view: &View) -> Marks {
    let is_in_fold = |case: &CaseView| fold.cases().any(|own| std::ptr::eq(own.case, case));
    let lost = |case: &CaseView| case.score.map(|score| case.max_score - score);
    let spoilt = view.questions.iter().filter(|question| {
        let mut cases = question.cases.iter();
        let first_failure = cases.find(|case| case.counts && !case.passed());
        question.is_all_or_nothing && first_failure.is_some_and(is_in_fold)
    });
    let passed_in_vain = spoilt
        .flat_map(|question| &question.cases)
        .filter(|case| case.passed());
    let own = fold.cases().map(|failed| failed.case);
    own.chain(passed_in_vain).filter_map(lost).sum()
}
