//! Finding the part of a value that is wrong, and saying why.

use super::equal::{digits, equal, same_key};
use super::show::{literal, show};
use crate::compare::Mismatch;
use crate::compare::draw::counted;
use crate::compare::explain::slip;
use crate::compare::likeness::Likeness;
use crate::outcome::Value;

/// How much of two literals is searched for their first difference.
const LONGEST_LITERAL: usize = 20_000;
/// How many items are searched for one that is missing, extra or moved.
const MOST_ITEMS: usize = 1000;

/// The values must not be equal.
pub fn explain(expected: &Value, actual: &Value, likeness: Likeness) -> Mismatch {
    let (mut wanted, mut found, mut path) = (expected, actual, String::new());
    while let Some((index, inner_wanted, inner_found)) = wrong_part(wanted, found, likeness) {
        path.push_str(&format!("[{index}]"));
        (wanted, found) = (inner_wanted, inner_found);
    }
    let mut mismatch = whole(wanted, found, likeness);
    if !path.is_empty() {
        mismatch.message = format!("{}, in which {path} is {}", show(actual), mismatch.message);
    }
    let (wanted, found) = (
        literal(wanted, LONGEST_LITERAL),
        literal(found, LONGEST_LITERAL),
    );
    if mismatch.difference.is_some() || wanted == found {
        return mismatch;
    }
    mismatch.showing(Some(&wanted), Some(&found))
}

/// The first wrong item of a list or dictionary that has the right shape.
fn wrong_part<'a>(
    expected: &'a Value,
    actual: &'a Value,
    likeness: Likeness,
) -> Option<(String, &'a Value, &'a Value)> {
    match (expected, actual) {
        (Value::List(a), Value::List(b)) if a.len() == b.len() && !reordered(a, b, likeness) => {
            let index = a.iter().zip(b).position(|(a, b)| !equal(a, b, likeness))?;
            Some((index.to_string(), &a[index], &b[index]))
        }
        (Value::Map { map: a }, Value::Map { map: b }) => {
            a.iter().take(MOST_ITEMS).find_map(|(key, wanted)| {
                let (key, found) = b.iter().find(|entry| same_key(key, &entry.0))?;
                (!equal(wanted, found, likeness)).then(|| (show(key), wanted, found))
            })
        }
        _ => None,
    }
}

fn whole(expected: &Value, actual: &Value, likeness: Likeness) -> Mismatch {
    let contrast = format!(
        "{}, but {} was expected",
        described(actual),
        described(expected)
    );
    let with = |detail: &str, cause: &str| Mismatch::new(format!("{contrast}{detail}"), cause);
    match (expected, actual) {
        (Value::Text(a), Value::Text(b)) => {
            let slip = slip(a, b, likeness);
            let cause = slip
                .cause
                .strip_prefix("print ")
                .map(|rest| format!("give {rest}"));
            let message = format!(
                "{contrast}. {}",
                slip.message
                    .trim_end_matches('.')
                    .replace("This line", "It")
            );
            Mismatch {
                message: message.replace("the line", "the string"),
                cause: cause.unwrap_or(slip.cause),
                ..slip
            }
        }
        (Value::List(a), Value::List(b)) if a.len() == b.len() => with(
            ": the right items are in the wrong order",
            "give the right items in the wrong order",
        ),
        (Value::List(a), Value::List(b)) => with(
            &format!(
                ": it has {} instead of {}",
                counted(b.len(), "item"),
                a.len()
            ),
            if b.len() < a.len() {
                "give a list with too few items"
            } else {
                "give a list with too many items"
            },
        ),
        (Value::Map { map: a }, Value::Map { map: b }) => {
            let [a, b] = [a, b].map(|map| map.iter().map(|entry| &entry.0).collect::<Vec<_>>());
            with(
                &odd_one_out("key", &a, &b, same_key),
                "give a dictionary with the wrong keys",
            )
        }
        (Value::Set { set: a }, Value::Set { set: b }) => {
            let [a, b] = [a, b].map(|set| set.iter().collect::<Vec<_>>());
            with(
                &odd_one_out("item", &a, &b, |a, b| equal(a, b, likeness)),
                "give a set with the wrong items",
            )
        }
        (Value::Bool(_), Value::Bool(_)) => {
            let (wanted, found) = (show(expected), show(actual));
            Mismatch::new(
                format!("{found}, but {wanted} was expected"),
                format!("give {found} instead of {wanted}"),
            )
        }
        _ if digits(expected).is_some() && digits(actual).is_some() => {
            let near = if likeness.tolerance.is_some() {
                "a number close to "
            } else {
                ""
            };
            Mismatch::new(
                format!(
                    "{}, but {near}{} was expected",
                    show(actual),
                    show(expected)
                ),
                "give a wrong number",
            )
        }
        _ => with(
            advice(expected, actual, likeness),
            &format!("give {} instead of {}", kind(actual), kind(expected)),
        ),
    }
}

fn advice(expected: &Value, actual: &Value, likeness: Likeness) -> &'static str {
    let spells = |text: &str, value| text.trim().eq_ignore_ascii_case(&show(value));
    match (expected, actual) {
        (Value::Nothing, Value::Text(text)) if text == "None" => ": leave out the quotes or str()",
        (_, Value::Text(text)) if spells(text, expected) => ": leave out the quotes or str()",
        (Value::Text(text), _) if spells(text, actual) => ": turn it into a string",
        (Value::Bool(_), Value::Integer(0 | 1)) => ": a number does not count as true or false",
        (Value::List(_), Value::Set { .. }) => ": a set has no order, so turn it into a list",
        (_, Value::List(items)) if matches!(&items[..], [only] if equal(expected, only, likeness)) => {
            ": give the item itself, with no brackets or comma around it"
        }
        _ => "",
    }
}

fn odd_one_out(
    noun: &str,
    expected: &[&Value],
    actual: &[&Value],
    same: impl Fn(&Value, &Value) -> bool,
) -> String {
    let missing = expected
        .iter()
        .take(MOST_ITEMS)
        .find(|a| !actual.iter().any(|b| same(a, b)));
    let extra = || {
        actual
            .iter()
            .take(MOST_ITEMS)
            .find(|b| !expected.iter().any(|a| same(a, b)))
    };
    let missing = missing.map(|item| format!(": the {noun} {} is missing", show(item)));
    missing
        .or_else(|| extra().map(|item| format!(": the {noun} {} should not be there", show(item))))
        .unwrap_or_default()
}

fn reordered(expected: &[Value], actual: &[Value], likeness: Likeness) -> bool {
    let as_set = |items: &[Value]| Value::Set {
        set: items.to_vec(),
    };
    expected.len() <= MOST_ITEMS && equal(&as_set(expected), &as_set(actual), likeness)
}

fn kind(value: &Value) -> &'static str {
    match value {
        Value::Nothing => "nothing",
        Value::Bool(_) => "a boolean",
        Value::Integer(_) | Value::Float(_) | Value::Number { .. } => "a number",
        Value::Text(_) => "a string",
        Value::List(_) => "a list",
        Value::Map { .. } => "a dictionary",
        Value::Set { .. } => "a set",
        Value::Other { .. } => "another kind of value",
    }
}

fn described(value: &Value) -> String {
    match kind(value).strip_prefix("a ") {
        Some(noun) => format!("the {noun} {}", show(value)),
        None => show(value),
    }
}
