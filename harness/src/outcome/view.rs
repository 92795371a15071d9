//! A result as one audience may see it. Hidden details are removed here, once; reports take only this.

use super::{
    CaseResult, Failure, Isolation, Marks, Picture, QuestionResult, SuiteResult, Verdict,
    Visibility,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Staff,
    /// `released` says that the suite's release time has passed.
    Student {
        released: bool,
    },
}

impl Audience {
    /// Whether this audience learns that a case of this visibility exists.
    pub fn knows_of(self, visibility: Visibility) -> bool {
        visibility != Visibility::Private || self != Self::Student { released: false }
    }
}

#[derive(Clone, Debug)]
pub struct View {
    pub suite: String,
    pub audience: Audience,
    pub questions: Vec<QuestionView>,
    pub score: Option<Marks>,
    pub max_score: Marks,
    /// The worth of the cases that this audience is not shown.
    pub withheld: Marks,
    pub isolation: Isolation,
    pub notes: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct QuestionView {
    pub id: String,
    pub title: Option<String>,
    pub score: Option<Marks>,
    pub max_score: Marks,
    pub cases: Vec<CaseView>,
}

#[derive(Clone, Debug)]
pub struct CaseView {
    pub name: String,
    pub visibility: Visibility,
    pub score: Option<Marks>,
    pub max_score: Marks,
    pub counts: bool,
    /// Present only when the case failed.
    pub hint: Option<String>,
    pub seen: Seen,
    /// Never that of a case whose details are hidden.
    pub sheet: Option<Picture>,
}

/// What is known of a case's outcome. The hidden variants have no field for details.
#[derive(Clone, Debug)]
pub enum Seen {
    Passed {
        skipped: Option<String>,
    },
    Explained {
        verdict: Verdict,
        failure: Box<Failure>,
    },
    HiddenFailure,
    HiddenError,
}

impl View {
    pub fn new(result: &SuiteResult, audience: Audience) -> Self {
        let questions = result.questions.iter().filter_map(|question| {
            let known = question
                .cases
                .iter()
                .filter(|case| audience.knows_of(case.visibility));
            let cases: Vec<_> = known.map(|case| CaseView::new(case, audience)).collect();
            (!cases.is_empty()).then(|| QuestionView {
                id: question.id.clone(),
                title: question.title.clone(),
                score: cases.iter().map(|case| case.score).sum(),
                max_score: cases.iter().map(|case| case.max_score).sum(),
                cases,
            })
        });
        let questions: Vec<_> = questions.collect();
        let max_score = questions.iter().map(|question| question.max_score).sum();
        Self {
            suite: result.suite.clone(),
            audience,
            score: questions.iter().map(|question| question.score).sum(),
            max_score,
            withheld: result.withheld + result.max_score() - max_score,
            isolation: result.isolation.clone(),
            notes: result.notes.clone(),
            questions,
        }
    }

    /// For a platform that needs a result even when no case could be run: one case, an error, and no score.
    pub fn unmarked(why: &str) -> Self {
        let case = CaseResult {
            name: "marking".into(),
            visibility: Visibility::Public,
            verdict: Verdict::Error,
            worth: Marks::default(),
            counts: true,
            hint: None,
            failure: Some(Failure::new(
                format!("Nothing could be marked: {why}."),
                "could not be marked",
            )),
            skipped: None,
            sheet: None,
        };
        let questions = vec![QuestionResult {
            id: "turnmark".into(),
            title: None,
            cases: vec![case],
        }];
        let (withheld, isolation, notes) = Default::default();
        Self::new(
            &SuiteResult {
                suite: "turnmark".into(),
                questions,
                withheld,
                isolation,
                notes,
            },
            Audience::Staff,
        )
    }

    pub fn cases(&self) -> impl Iterator<Item = &CaseView> {
        self.questions.iter().flat_map(|question| &question.cases)
    }
}

impl CaseView {
    pub fn new(case: &CaseResult, audience: Audience) -> Self {
        let open = audience == Audience::Staff || case.visibility == Visibility::Public;
        let seen = match case.verdict {
            Verdict::Passed => Seen::Passed {
                skipped: case.skipped.clone().filter(|_| open),
            },
            verdict if open => Seen::Explained {
                verdict,
                failure: Box::new(case.failure.clone().unwrap_or_default()),
            },
            Verdict::Error => Seen::HiddenError,
            _ => Seen::HiddenFailure,
        };
        Self {
            name: case.name.clone(),
            visibility: case.visibility,
            score: case.score(),
            max_score: case.worth,
            counts: case.counts,
            hint: case
                .hint
                .clone()
                .filter(|_| !matches!(case.verdict, Verdict::Passed | Verdict::Error)),
            seen,
            sheet: case.sheet.clone().filter(|_| open),
        }
    }

    pub fn passed(&self) -> bool {
        matches!(self.seen, Seen::Passed { .. })
    }

    pub fn is_error(&self) -> bool {
        matches!(
            self.seen,
            Seen::HiddenError
                | Seen::Explained {
                    verdict: Verdict::Error,
                    ..
                }
        )
    }

    /// One sentence on the outcome; `None` for an ordinary pass.
    pub fn message(&self) -> Option<&str> {
        match &self.seen {
            Seen::Passed { skipped } => skipped.as_deref(),
            Seen::Explained { failure, .. } => Some(&failure.message),
            Seen::HiddenFailure => Some("This case is hidden, so its details are not shown."),
            Seen::HiddenError => {
                Some("This case could not be marked. That is not your fault: tell your instructor.")
            }
        }
    }
}
