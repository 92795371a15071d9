//! When two values count as equal. Recursion goes no deeper than the expected value.

use super::show::show;
use crate::compare::likeness::Likeness;
use crate::compare::numbers;
use crate::compare::pairing::first_unpaired;
use crate::outcome::{Spelling, Value};

pub fn equal(expected: &Value, actual: &Value, likeness: Likeness) -> bool {
    match (expected, actual) {
        (Value::Nothing, Value::Nothing) => true,
        (Value::Bool(a), Value::Bool(b)) => a == b,
        (Value::Text(a), Value::Text(b)) => likeness.same(a, b),
        (Value::List(a), Value::List(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| equal(a, b, likeness))
        }
        (Value::Set { set: a }, Value::Set { set: b }) => {
            pair_up(a, b, |item| item, |a, b| equal(a, b, likeness))
        }
        (Value::Map { map: a }, Value::Map { map: b }) => pair_up(
            a,
            b,
            |entry| &entry.0,
            |a, b| same_key(&a.0, &b.0) && equal(&a.1, &b.1, likeness),
        ),
        _ => digits(expected).zip(digits(actual)).is_some_and(|(a, b)| {
            a == b
                || likeness
                    .tolerance
                    .is_some_and(|tolerance| numbers::close(&a, &b, tolerance))
        }),
    }
}

/// A key in TOML is always text, so `"1"` also stands for the number.
pub fn same_key(expected: &Value, actual: &Value) -> bool {
    match (expected, actual) {
        (Value::Text(text), Value::Integer(_) | Value::Number { .. }) => {
            digits(actual).as_ref() == Some(text)
        }
        _ => equal(expected, actual, Likeness::default()),
    }
}

/// One spelling for each number, so that 1 and 1.0 meet and no digit of a large one is lost.
pub fn digits(value: &Value) -> Option<String> {
    match value {
        Value::Integer(whole) => Some(whole.to_string()),
        Value::Float(number) if number.fract() == 0.0 => Some(format!("{:.0}", number + 0.0)),
        Value::Float(number) => Some(number.to_string().to_lowercase()),
        Value::Number { number } => Some(number.clone()),
        _ => None,
    }
}

fn pair_up<T>(
    expected: &[T],
    actual: &[T],
    key: impl Fn(&T) -> &Value,
    fits: impl Fn(&T, &T) -> bool,
) -> bool {
    if expected.len() != actual.len() {
        return false;
    }
    let [expected, actual] = [expected, actual].map(|items| {
        let mut sorted: Vec<_> = items.iter().collect();
        sorted.sort_by_cached_key(|item| match key(item) {
            Value::Text(text) => text.clone(),
            other => digits(other).unwrap_or_else(|| show(other, Spelling::NEUTRAL)),
        });
        sorted
    });
    first_unpaired(expected.len(), |a, b| fits(expected[a], actual[b])).is_none()
}
