//! Explaining a test that its framework did not pass.

use super::conduct;
use crate::compare::{self, Context};
use crate::language::Meaning;
use crate::mark::answers::{Answer, Raised, TestAnswer, TestOutcome};
use crate::mark::observation::Observation;
use crate::outcome::{
    Cause, Evidence, Failure, Given, GivenAs, Insight, Lead, Location, Marks, TestFault, clip,
    ends, head,
};
use crate::suite::{Comparison, Trial};

/// What the case asked for.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub file: &'a str,
    pub name: &'a str,
    pub how: &'a Comparison,
}

pub fn failure(
    trial: &Trial,
    subject: Subject,
    test: &TestAnswer,
    answer: &Answer,
    seen: &Observation,
) -> Box<Failure> {
    let name = clip(test.within.last().map_or(subject.name, String::as_str));
    let message = head(&test.message);
    let mut failure = match (test.outcome, &answer.raised) {
        (TestOutcome::Skipped, _) => caused(name, TestFault::Skipped { reason: message }),
        (TestOutcome::Raised, Some(raised)) => crashed(trial, name, raised, seen),
        (TestOutcome::Raised, None) => caused(name, TestFault::Error { message }),
        _ => refused(name, test, answer.raised.as_ref(), subject.how, seen),
    };
    failure.credit = test
        .share
        .and_then(|share| Marks::from_decimal(share.clamp(0.0, 1.0)))
        .unwrap_or_default();
    let evidence = &mut failure.evidence;
    evidence
        .given
        .extend(failing_lines(trial, subject.file, test));
    evidence
        .given
        .extend(test.subtest.as_ref().map(|parameters| Given {
            source: GivenAs::Subtest,
            text: head(parameters),
        }));
    evidence.lead.get_or_insert(Lead::Open);
    failure
}

fn caused(name: String, fault: TestFault) -> Box<Failure> {
    Cause::Test { name, fault }.into()
}

fn crashed(trial: &Trial, name: String, raised: &Raised, seen: &Observation) -> Box<Failure> {
    if let Some(lack) = &raised.lacks {
        let fault = TestFault::Lacks {
            name: clip(&lack.name),
            nearest: lack.nearest(),
        };
        return caused(name, fault);
    }
    let exception = raised.exception();
    let reading = seen.read(&exception);
    if reading.meaning == Meaning::Exit {
        let mut failure = caused(name, TestFault::Exits);
        failure.evidence.location = reading.location;
        return failure;
    }
    conduct::exception(
        &exception,
        reading,
        seen.language,
        Some(name),
        trial.setup.limits,
    )
}

/// A failed assertion. `raised` is an exception in the student's code that led to it.
fn refused(
    name: String,
    test: &TestAnswer,
    raised: Option<&Raised>,
    how: &Comparison,
    seen: &Observation,
) -> Box<Failure> {
    let mut evidence = Evidence::default();
    if let Some(reading) = raised
        .map(|raised| seen.read(&raised.exception()))
        .filter(|reading| reading.location.is_some())
    {
        evidence.location = reading.location;
        evidence.excerpt = Some(ends(&reading.trace));
        evidence.insights.push(Insight::RaisedHere);
        evidence.lead = Some(Lead::Crashed);
    }
    let message = test.note.as_deref().map(head);
    let values = test.expected.as_ref().zip(test.actual.as_ref());
    // The framework has judged. Our comparison only explains, and may find nothing to explain.
    let mismatch = values.and_then(|(expected, actual)| {
        compare::values(expected, actual, how, seen.spelling()).err()
    });
    let fault = if let Some(mismatch) = mismatch {
        evidence.difference = mismatch.difference;
        TestFault::Value {
            slip: Box::new(mismatch.slip),
            message,
        }
    } else if let Some((expected, actual)) =
        test.expected_shows.as_ref().zip(test.actual_shows.as_ref())
    {
        let mismatch = compare::text(
            expected,
            actual,
            &Comparison::default(),
            &Context::default(),
        );
        evidence.difference = mismatch.err().and_then(|mismatch| mismatch.difference);
        TestFault::Unequal {
            expected: clip(expected),
            actual: clip(actual),
            message,
        }
    } else {
        TestFault::Assertion {
            message: head(&test.message),
        }
    };
    Failure::new(Cause::Test { name, fault }, evidence)
}

fn failing_lines(trial: &Trial, file: &str, test: &TestAnswer) -> Option<Given> {
    let support = &trial.setup.support;
    let at = Location::among(support, test.file.as_deref().unwrap_or(file), test.line?)?;
    let text = match &test.lines {
        Some(range) => {
            let source = support[&at.file].text();
            let lines = source
                .lines()
                .take(*range.end())
                .skip(range.start().saturating_sub(1));
            head(&without_margin(&lines.collect::<Vec<_>>()))
        }
        None => at.source,
    };
    Some(Given {
        source: GivenAs::TestLine {
            file: at.file,
            line: at.line,
        },
        text,
    })
}

fn without_margin(lines: &[&str]) -> String {
    let written = lines.iter().filter(|line| !line.trim().is_empty());
    let indent = |line: &&str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let margin = written.clone().map(indent).min().unwrap_or_default();
    written
        .map(|line| &line[margin..])
        .collect::<Vec<_>>()
        .join("\n")
}
