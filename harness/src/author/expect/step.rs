//! What a step should expect, given the reference's answer to it.

use crate::compare::{self, Context};
use crate::language::Exception;
use crate::mark::{Answer, is_same_type};
use crate::outcome::{Spelling, Value};
use crate::suite::{Comparison, Expectation, Mode, SET_TYPE, Step};

/// Mends the keys that the step has, and gives a bare `eval` its value. An exception that nobody expected is left to
/// fail the case.
pub fn refresh(step: &mut Step, answer: &Answer) {
    let how = Comparison {
        extract: None,
        ..step.comparison.clone()
    };
    if let (Some(raised), Some(Expectation::Raises { name, message })) =
        (&answer.raised, &mut step.expectation)
    {
        if name.is_empty() {
            *name = Exception::simple_name(&raised.kind).to_owned();
        }
        if let Some(message) = message {
            mend(message, &raised.message, &how);
        }
        return;
    }
    let Some(value) = &answer.value else { return };
    if let (Some(wanted), Some(actual)) = (&mut step.type_name, &answer.kind)
        && (wanted.is_empty() || !is_same_type(wanted, actual))
    {
        wanted.clone_from(actual);
    }
    let is_wrong = match &step.expectation {
        Some(Expectation::Returns(expected)) => {
            compare::values(expected, value, &how, Spelling::NEUTRAL).is_err()
        }
        Some(Expectation::Raises { .. }) => true,
        None => step.is_blank(),
    };
    if is_wrong {
        expect_value(step, value, answer);
    }
    if let Some(shows) = &mut step.shows {
        let shown = answer
            .shows
            .clone()
            .unwrap_or_else(|| compare::show(value, Spelling::NEUTRAL));
        mend(shows, &shown, &how);
    }
}

/// As `returns` where TOML can hold it, and otherwise as its language shows it. With neither, the step stays as it is.
fn expect_value(step: &mut Step, value: &Value, answer: &Answer) {
    if is_only_described(value) && answer.shows.is_none() {
        return;
    }
    step.expectation = Some(Expectation::Returns(value.clone()));
    match value {
        Value::Nothing => {}
        Value::Set { set }
            if set.iter().all(fits_toml) && answer.kind.as_deref() == Some(SET_TYPE) =>
        {
            step.type_name = Some(SET_TYPE.into());
        }
        _ if !fits_toml(value) && answer.shows.is_some() => {
            step.expectation = None;
            step.shows.get_or_insert_default();
        }
        _ => {}
    }
}

fn is_only_described(value: &Value) -> bool {
    match value {
        Value::Other { .. } => true,
        Value::List(items) | Value::Set { set: items } => items.iter().any(is_only_described),
        Value::Map { map } => map
            .iter()
            .any(|(key, item)| is_only_described(key) || is_only_described(item)),
        _ => false,
    }
}

fn fits_toml(value: &Value) -> bool {
    match value {
        Value::Bool(_) | Value::Integer(_) | Value::Float(_) | Value::Text(_) => true,
        Value::List(items) => items.iter().all(fits_toml),
        Value::Map { map } => map.iter().all(|(key, item)| {
            matches!(key, Value::Text(_) | Value::Integer(_)) && fits_toml(item)
        }),
        Value::Number { number } => ["nan", "inf", "-inf"].contains(&number.as_str()),
        Value::Nothing | Value::Set { .. } | Value::Other { .. } => false,
    }
}

fn mend(expected: &mut String, actual: &str, how: &Comparison) {
    if how.mode != Mode::Regex && !compare::matches(expected, actual, how, &Context::default()) {
        *expected = match how.mode {
            Mode::Pattern => actual
                .split('\n')
                .map(super::pattern::literal)
                .collect::<Vec<_>>()
                .join("\n"),
            _ => actual.to_owned(),
        };
    }
}
