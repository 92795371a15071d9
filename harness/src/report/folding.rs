//! The cases that did not pass, with those of one cause together, so that each cause is explained once.

use crate::outcome::{CaseView, Failure, Insight, Seen, View};

pub struct Fold<'a> {
    pub first: Failed<'a>,
    pub others: Vec<Failed<'a>>,
}

#[derive(Clone, Copy)]
pub struct Failed<'a> {
    pub question: &'a str,
    pub case: &'a CaseView,
}

impl Failed<'_> {
    /// As `--only` takes it.
    pub fn full_name(&self) -> String {
        format!("{}/{}", self.question, self.case.name)
    }
}

impl<'a> Fold<'a> {
    pub fn cases(&self) -> impl Iterator<Item = Failed<'a>> {
        [self.first].into_iter().chain(self.others.clone())
    }
}

/// In the order of the suite, but with the hidden failures last.
pub fn folded(view: &View) -> Vec<Fold<'_>> {
    let mut failed = Vec::new();
    for question in &view.questions {
        let cases = question.cases.iter().filter(|case| !case.passed());
        failed.extend(cases.map(|case| Failed {
            question: &question.id,
            case,
        }));
    }
    failed.sort_by_key(|failed| matches!(failed.case.seen, Seen::HiddenFailure));
    let mut folds: Vec<Fold> = Vec::new();
    for next in failed {
        match folds.iter_mut().rfind(|fold| belongs(next, fold)) {
            // The one that was diagnosed has the most to say.
            Some(fold) if is_diagnosed(next) && !is_diagnosed(fold.first) => {
                fold.others
                    .insert(0, std::mem::replace(&mut fold.first, next));
            }
            Some(fold) => fold.others.push(next),
            None => folds.push(Fold {
                first: next,
                others: Vec::new(),
            }),
        }
    }
    folds
}

fn belongs(next: Failed, fold: &Fold) -> bool {
    if let Some(id) = &next.case.fails_with {
        return fold
            .cases()
            .any(|other| other.question == id.question && other.case.name == id.case);
    }
    let first = fold.first;
    first.case.counts == next.case.counts
        && match (first.case.failure(), next.case.failure()) {
            (Some(known), Some(new)) => is_same_fault(known, new, first.question == next.question),
            (None, None) => {
                first.question == next.question
                    && first.case.hint == next.case.hint
                    && first.case.is_error() == next.case.is_error()
            }
            _ => false,
        }
}

fn is_same_fault(known: &Failure, new: &Failure, in_one_question: bool) -> bool {
    let line = |failure: &Failure| {
        let location = failure.evidence.location.as_ref();
        location.map(|location| (location.file.clone(), location.line))
    };
    // Only one case of a question is diagnosed for each cause, so the others have no line.
    let is_same_line = match (line(known), line(new)) {
        (None, Some(_)) | (Some(_), None) => in_one_question,
        (known, new) => known == new,
    };
    is_same_line && (known.cause.shared() == new.cause.shared() || is_same_bug(known, new))
}

/// One bug can spoil the output of two cases in different ways.
fn is_same_bug(known: &Failure, new: &Failure) -> bool {
    let (ours, theirs) = (&known.evidence, &new.evidence);
    matches!(ours.insights[..], [Insight::Advice(_)])
        && ours.location.is_some()
        && known.verdict == new.verdict
        && (&ours.location, &ours.insights) == (&theirs.location, &theirs.insights)
}

fn is_diagnosed(failed: Failed) -> bool {
    failed
        .case
        .failure()
        .is_some_and(|failure| failure.evidence.is_diagnosed)
}
