//! A result as one audience may see it. Hidden details are removed here, once; reports take only this.

use super::{
    CaseResult, Cause, Excuse, Failure, Finding, Isolation, Marks, Picture, QuestionResult,
    SuiteResult, Verdict, Visibility,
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
    pub is_all_or_nothing: bool,
    pub cases: Vec<CaseView>,
}

#[derive(Clone, Debug)]
pub struct CaseView {
    pub name: String,
    pub visibility: Visibility,
    pub score: Option<Marks>,
    pub max_score: Marks,
    pub counts: bool,
    /// Present only when the case's own check failed.
    pub hint: Option<String>,
    pub seen: Seen,
    /// Never that of a case whose details are hidden.
    pub gallery: Option<Picture>,
    /// For a hidden failure: the public case whose failure is also the reason for this one.
    pub fails_with: Option<CaseId>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CaseId {
    pub question: String,
    pub case: String,
}

/// What is known of a case's outcome. The hidden variants have no field for details.
#[derive(Clone, Debug)]
pub enum Seen {
    Passed { excuse: Option<Excuse> },
    Explained(Box<Failure>),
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
            let cases: Vec<_> = known
                .map(|case| CaseView::among(result, question, case, audience))
                .collect();
            (!cases.is_empty()).then(|| QuestionView {
                id: question.id.clone(),
                title: question.title.clone(),
                score: cases.iter().map(|case| case.score).sum(),
                max_score: cases.iter().map(|case| case.max_score).sum(),
                is_all_or_nothing: question.is_all_or_nothing,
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
        let cause = Cause::Unmarked { why: why.into() };
        let case = CaseResult {
            name: "marking".into(),
            visibility: Visibility::Public,
            worth: Marks::default(),
            counts: true,
            hint: None,
            outcome: Finding::Failed(cause.into()).into(),
            score: None,
        };
        let question = QuestionResult {
            id: "turnmark".into(),
            title: None,
            is_all_or_nothing: false,
            cases: vec![case],
        };
        let result = SuiteResult {
            suite: "turnmark".into(),
            questions: vec![question],
            withheld: Marks::default(),
            isolation: Isolation::default(),
            notes: Vec::new(),
        };
        Self::new(&result, Audience::Staff)
    }

    pub fn cases(&self) -> impl Iterator<Item = &CaseView> {
        self.questions.iter().flat_map(|question| &question.cases)
    }
}

impl CaseView {
    pub fn new(case: &CaseResult, audience: Audience) -> Self {
        let is_open = audience == Audience::Staff || case.visibility == Visibility::Public;
        let seen = match &case.outcome.finding {
            Finding::Passed => Seen::Passed { excuse: None },
            Finding::Excused(excuse) => Seen::Passed {
                excuse: is_open.then_some(*excuse),
            },
            Finding::Failed(failure) if is_open => Seen::Explained(failure.clone()),
            Finding::Failed(failure) if failure.verdict == Verdict::Error => Seen::HiddenError,
            Finding::Failed(_) => Seen::HiddenFailure,
        };
        let shows_hint = case.failure().is_some_and(|failure| match seen {
            // A program chooses how it fails, so whether a hidden case's hint shows must not tell how.
            Seen::HiddenFailure => {
                !failure.cause.precedes_the_run() && failure.verdict != Verdict::Skipped
            }
            _ => failure.verdict != Verdict::Error && failure.cause.reached_the_check(),
        });
        Self {
            name: case.name.clone(),
            visibility: case.visibility,
            score: case.score,
            max_score: case.worth,
            counts: case.counts,
            hint: case.hint.clone().filter(|_| shows_hint),
            seen,
            gallery: case.outcome.gallery.clone().filter(|_| is_open),
            fails_with: None,
        }
    }

    fn among(
        result: &SuiteResult,
        question: &QuestionResult,
        case: &CaseResult,
        audience: Audience,
    ) -> Self {
        let mut view = Self::new(case, audience);
        if matches!(view.seen, Seen::HiddenFailure) {
            view.fails_with = same_build_failure(result, case).or_else(|| syntax_error(question));
            view.hint = view.hint.filter(|_| view.fails_with.is_none());
        }
        view
    }

    pub fn passed(&self) -> bool {
        matches!(self.seen, Seen::Passed { .. })
    }

    /// `None` if it passed, or if its details are hidden.
    pub fn failure(&self) -> Option<&Failure> {
        match &self.seen {
            Seen::Explained(failure) => Some(failure),
            _ => None,
        }
    }

    pub fn is_error(&self) -> bool {
        match &self.seen {
            Seen::Explained(failure) => failure.verdict == Verdict::Error,
            Seen::HiddenError => true,
            Seen::Passed { .. } | Seen::HiddenFailure => false,
        }
    }
}

/// A public case that failed just as `hidden` did, before either had run.
fn same_build_failure(result: &SuiteResult, hidden: &CaseResult) -> Option<CaseId> {
    let cause = &hidden.failure()?.cause;
    if !cause.precedes_the_run() {
        return None;
    }
    result.questions.iter().find_map(|question| {
        let fails_so = |case: &&CaseResult| case.failure().is_some_and(|own| own.cause == *cause);
        Some(id(question, public(question).find(fails_so)?))
    })
}

/// A public case that shows that the question's code cannot even be read. That rests on public cases alone, so it
/// reveals nothing of a hidden one.
fn syntax_error(question: &QuestionResult) -> Option<CaseId> {
    let is_unreadable = |case: &&CaseResult| {
        case.failure()
            .is_some_and(|failure| matches!(failure.cause, Cause::SyntaxError { .. }))
    };
    Some(id(question, public(question).find(is_unreadable)?))
}

fn public(question: &QuestionResult) -> impl Iterator<Item = &CaseResult> {
    let cases = question.cases.iter();
    cases.filter(|case| case.visibility == Visibility::Public)
}

fn id(question: &QuestionResult, case: &CaseResult) -> CaseId {
    CaseId {
        question: question.id.clone(),
        case: case.name.clone(),
    }
}
