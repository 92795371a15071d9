//! Judging the answer to one step.

use crate::compare::{self, Context};
use crate::mark::answers::{Answer, Raised};
use crate::outcome::{Difference, Request, Spelling, StepFault, Value, clip};
use crate::suite::{Comparison, Expectation, SET_TYPE, Step};

pub struct Wrong {
    pub fault: StepFault,
    pub difference: Option<Difference>,
}

impl From<StepFault> for Box<Wrong> {
    fn from(fault: StepFault) -> Self {
        Box::new(Wrong {
            fault,
            difference: None,
        })
    }
}

pub fn judge(step: &Step, answer: &Answer, spelling: Spelling) -> Result<(), Box<Wrong>> {
    if let Some(raised) = answer
        .raised
        .as_ref()
        .filter(|raised| is_expected(step, raised))
    {
        let Some(Expectation::Raises {
            name,
            message: Some(message),
        }) = &step.expectation
        else {
            return Ok(());
        };
        let fault = StepFault::WrongMessage {
            exception: name.clone(),
        };
        return same_text(message, &raised.message, &step.comparison, fault);
    }
    let actual = returned(Some(&step.request), answer)?;
    match (step.private, answer.private.unwrap_or(false)) {
        (Some(true), false) => return Err(StepFault::NotPrivate.into()),
        (Some(false), true) => return Err(StepFault::Private.into()),
        _ => {}
    }
    match &step.expectation {
        Some(Expectation::Raises { name, .. }) => {
            let is_statement = matches!(
                step.request,
                Request::Do { .. } | Request::New { .. } | Request::Set { .. }
            );
            let returned = (!is_statement).then(|| compare::show(actual, spelling));
            return Err(StepFault::DoesNotRaise {
                exception: name.clone(),
                returned,
            }
            .into());
        }
        // That nothing was returned says more than that its type is wrong.
        Some(Expectation::Returns(expected)) if *actual == Value::Nothing => {
            same_value(step, expected, actual, answer, spelling)?
        }
        _ => {}
    }
    if let Some(wanted) = &step.type_name {
        // Every language has its own names for its sets.
        let is_set = wanted == SET_TYPE && matches!(actual, Value::Set { .. });
        let actual = answer.kind.as_deref().unwrap_or_default();
        if !is_set && !is_same_type(wanted, actual) {
            return Err(StepFault::WrongType {
                wanted: wanted.clone(),
                actual: clip(actual),
            }
            .into());
        }
    }
    if let Some(Expectation::Returns(expected)) = &step.expectation {
        same_value(step, expected, actual, answer, spelling)?;
    }
    match &step.shows {
        Some(expected) => {
            let shown = answer
                .shows
                .clone()
                .unwrap_or_else(|| compare::show(actual, spelling));
            same_text(
                expected,
                &shown,
                &step.comparison,
                StepFault::ShownOtherwise,
            )
        }
        None => Ok(()),
    }
}

/// The value, if the step was found and came back with one.
pub fn returned<'a>(
    request: Option<&Request>,
    answer: &'a Answer,
) -> Result<&'a Value, Box<Wrong>> {
    if let Some(fault) = request.and_then(|request| not_found(request, answer)) {
        return Err(fault.into());
    }
    let value = answer.value.as_ref().filter(|_| answer.raised.is_none());
    value.ok_or_else(|| StepFault::Exits.into())
}

pub fn not_found(request: &Request, answer: &Answer) -> Option<StepFault> {
    if let Some(names) = &answer.missing {
        let nearest = compare::nearest(request.subject(), names.iter().map(String::as_str));
        return Some(StepFault::NotFound {
            nearest: nearest.map(clip),
        });
    }
    if let Some(error) = &answer.uncompiled {
        return Some(StepFault::DoesNotCompile { error: clip(error) });
    }
    let yours = answer.signatures.as_ref()?.iter().take(4);
    Some(StepFault::OtherParameters {
        given: request.args().len(),
        yours: yours.map(|signature| clip(signature)).collect(),
    })
}

pub fn is_expected(step: &Step, raised: &Raised) -> bool {
    matches!(&step.expectation, Some(Expectation::Raises { name, .. }) if raised.is_a(name))
}

fn same_value(
    step: &Step,
    expected: &Value,
    actual: &Value,
    answer: &Answer,
    spelling: Spelling,
) -> Result<(), Box<Wrong>> {
    compare::values(expected, actual, &step.comparison, spelling).map_err(|mismatch| {
        let prints_instead = *actual == Value::Nothing
            && matches!(step.request, Request::Call { .. } | Request::Eval { .. })
            && !answer.printed.trim().is_empty()
            && holds(&answer.printed, expected, spelling);
        let fault = if prints_instead {
            StepFault::PrintsInstead
        } else {
            StepFault::Value(Box::new(mismatch.slip))
        };
        Box::new(Wrong {
            fault,
            difference: mismatch.difference,
        })
    })
}

fn same_text(
    expected: &str,
    actual: &str,
    how: &Comparison,
    fault: StepFault,
) -> Result<(), Box<Wrong>> {
    let how = Comparison {
        extract: None,
        ..how.clone()
    };
    compare::text(expected, actual, &how, &Context::default()).map_err(|mismatch| {
        Box::new(Wrong {
            fault,
            difference: mismatch.difference,
        })
    })
}

/// A type may be named with its package or without, and spaced in any way.
pub fn is_same_type(wanted: &str, actual: &str) -> bool {
    let (wanted, actual) = (wanted.replace(' ', ""), actual.replace(' ', ""));
    let is_within = |long: &str, short: &str| {
        long.strip_suffix(short)
            .is_some_and(|package| package.ends_with(['.', ':', '$']))
    };
    wanted == actual || is_within(&actual, &wanted) || is_within(&wanted, &actual)
}

/// Whether printed text holds every part of a value.
fn holds(printed: &str, value: &Value, spelling: Spelling) -> bool {
    match value {
        Value::List(items) => items.iter().all(|item| holds(printed, item, spelling)),
        Value::Text(text) => printed.contains(text),
        Value::Map { map } => map.iter().all(|(_, item)| holds(printed, item, spelling)),
        other => {
            let shown = compare::show(other, spelling).to_lowercase();
            printed
                .to_lowercase()
                .contains(shown.trim_end_matches(".0"))
        }
    }
}
