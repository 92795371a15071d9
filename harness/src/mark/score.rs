//! From what came of each case to what it earns.

use crate::outcome::{
    CaseResult, Cause, Finding, Isolation, Marks, Outcome, QuestionResult, SuiteResult, Verdict,
    Visibility,
};
use crate::suite::{Case, Question, Scoring, Suite};

/// `outcomes` has a place for each of the suite's cases, which is empty if it was not run.
/// The result has no notes, and says nothing of isolation.
pub fn score(suite: &Suite, outcomes: Vec<Option<Outcome>>) -> SuiteResult {
    let mut outcomes = outcomes.into_iter();
    let questions = suite.questions.iter().map(|question| {
        let own = outcomes.by_ref().take(question.cases.len());
        score_question(question, own.collect())
    });
    SuiteResult {
        suite: suite.title.clone(),
        questions: questions
            .filter(|question| !question.cases.is_empty())
            .collect(),
        withheld: suite.withheld,
        isolation: Isolation::default(),
        notes: Vec::new(),
    }
}

/// What a case earns by itself, whatever became of the others.
pub fn score_alone(case: &Case, outcome: Outcome) -> CaseResult {
    let counts = !case.weight.is_zero();
    let score = match outcome.failure() {
        None => Some(case.worth),
        Some(failure) if failure.verdict == Verdict::Error && counts => None,
        Some(failure) => Some(case.worth.share(failure.credit, Marks::whole(1))),
    };
    CaseResult {
        name: case.name.clone(),
        visibility: case.visibility,
        worth: case.worth,
        counts,
        hint: case.hint.clone(),
        outcome,
        score,
    }
}

fn score_question(question: &Question, mut outcomes: Vec<Option<Outcome>>) -> QuestionResult {
    let mut is_settled = vec![false; outcomes.len()];
    for place in 0..outcomes.len() {
        apply_needs(question, place, &mut outcomes, &mut is_settled);
    }
    let run = question.cases.iter().zip(outcomes);
    let mut cases: Vec<_> = run
        .filter_map(|(case, outcome)| Some(score_alone(case, outcome?)))
        .collect();
    let is_all_or_nothing = question.scoring == Scoring::All;
    if is_all_or_nothing && cases.iter().any(CaseResult::is_lost) {
        for case in &mut cases {
            case.score = case.score.map(|_| Marks::default());
        }
    }
    QuestionResult {
        id: question.id.clone(),
        title: question.title.clone(),
        is_all_or_nothing,
        cases,
    }
}

/// Skips the case at `place` if one that it needs did not pass. One that was not run is taken to have passed.
fn apply_needs(
    question: &Question,
    place: usize,
    outcomes: &mut [Option<Outcome>],
    is_settled: &mut [bool],
) {
    if std::mem::replace(&mut is_settled[place], true) {
        return;
    }
    for name in &question.cases[place].needs {
        let Some(needed) = question.cases.iter().position(|case| case.name == *name) else {
            continue;
        };
        apply_needs(question, needed, outcomes, is_settled);
        let is_private = question.cases[needed].visibility == Visibility::Private;
        let cause = match outcomes[needed].as_ref().map(Outcome::verdict) {
            None | Some(Verdict::Passed) => continue,
            // Our trouble with that case must not become a zero for this one.
            Some(Verdict::Error) => Cause::Unmarked {
                why: "it needs a case that could not be marked".into(),
            },
            Some(_) => Cause::Needs {
                case: (!is_private).then(|| name.clone()),
            },
        };
        if let Some(outcome) = &mut outcomes[place] {
            outcome.finding = Finding::Failed(cause.into());
        }
        return;
    }
}
