//! What is wrong with a value, in words.

use super::line::line;
use super::number;
use super::phrases::{Medium, counted, words};
use crate::outcome::slip::{
    LineFault, NumberFault, Oddity, Shown, ValueFault, ValueKind, ValueSlip,
};
use crate::report::wording::Words;

/// The sentence reads on after "`f(1)` returned " or "`x` holds ", and ends with its own full stop.
pub fn value(slip: &ValueSlip) -> Words {
    let Words {
        sentence: advice,
        heading,
    } = advice(slip);
    let part = match &slip.within {
        Some(within) => format!("{}, in which {} is ", within.whole, within.path),
        None => String::new(),
    };
    let near = match slip.fault {
        ValueFault::Number(NumberFault::OutsideTolerance) => "a number close to ",
        _ => "",
    };
    let (actual, expected) = if slip.actual.kind == slip.expected.kind {
        (slip.actual.literal.clone(), slip.expected.literal.clone())
    } else {
        (described(&slip.actual), described(&slip.expected))
    };
    words(
        format!("{part}{actual}, but {near}{expected} was expected.{advice}"),
        heading,
    )
}

/// The sentence is empty, or opens with a space.
fn advice(slip: &ValueSlip) -> Words {
    let wrong_kind = format!(
        "give {} instead of {}",
        kind(slip.actual.kind),
        kind(slip.expected.kind)
    );
    let disorder = "give the right items in the wrong order";
    match &slip.fault {
        ValueFault::Opposite => words("", "give the opposite answer"),
        ValueFault::Number(fault @ NumberFault::OutsideTolerance) => {
            words("", number::heading(fault, "give", ""))
        }
        ValueFault::Number(fault) => {
            words(number::advice(fault), number::heading(fault, "give", ""))
        }
        ValueFault::Text(fault @ LineFault::Unrelated { .. }) => {
            words("", line(fault, Medium::String).heading)
        }
        ValueFault::Text(fault) => {
            let Words { sentence, heading } = line(fault, Medium::String);
            words(format!(" {sentence}"), heading)
        }
        ValueFault::Backwards => words(" The right items are in reverse order.", disorder),
        ValueFault::Reordered => words(" The right items are in the wrong order.", disorder),
        ValueFault::Length {
            expected,
            actual,
            odd,
        } => words(
            format!(
                " It has {} instead of {expected}.{}",
                counted(*actual, "item"),
                oddity(odd.as_ref(), "item")
            ),
            format!(
                "give a list with too {} items",
                if actual < expected { "few" } else { "many" }
            ),
        ),
        ValueFault::Members { odd } => {
            let member = if slip.expected.kind == ValueKind::Map {
                "key"
            } else {
                "item"
            };
            words(
                oddity(odd.as_ref(), member),
                format!("give {} with the wrong {member}s", kind(slip.expected.kind)),
            )
        }
        ValueFault::SpeltOut => words(
            " Give the value itself: do not put it in quotes or turn it into a string.",
            wrong_kind,
        ),
        ValueFault::NotSpeltOut => words(" Turn it into a string.", wrong_kind),
        ValueFault::Wrapped => words(
            " Give the item itself, with no brackets or comma around it.",
            wrong_kind,
        ),
        ValueFault::OtherKind => words(other_kind(slip), wrong_kind),
    }
}

fn other_kind(slip: &ValueSlip) -> &'static str {
    match (slip.expected.kind, slip.actual.kind) {
        (ValueKind::Boolean, ValueKind::Number) => " A number does not count as a boolean.",
        (ValueKind::List, ValueKind::Set) => " A set has no order, so turn it into a list.",
        _ => "",
    }
}

fn oddity(odd: Option<&Oddity>, member: &str) -> String {
    match odd {
        Some(Oddity::Missing(literal)) => format!(" The {member} {literal} is missing."),
        Some(Oddity::Extra(literal)) => format!(" The {member} {literal} should not be there."),
        None => String::new(),
    }
}

fn noun(kind: ValueKind) -> Option<&'static str> {
    match kind {
        ValueKind::Boolean => Some("boolean"),
        ValueKind::Number => Some("number"),
        ValueKind::Text => Some("string"),
        ValueKind::List => Some("list"),
        ValueKind::Map => Some("dictionary"),
        ValueKind::Set => Some("set"),
        ValueKind::Nothing | ValueKind::Other => None,
    }
}

fn kind(kind: ValueKind) -> String {
    match noun(kind) {
        Some(noun) => format!("a {noun}"),
        None if kind == ValueKind::Nothing => "nothing".into(),
        None => "another kind of value".into(),
    }
}

fn described(value: &Shown) -> String {
    match noun(value.kind) {
        Some(noun) => format!("the {noun} {}", value.literal),
        None if value.kind == ValueKind::Nothing => format!("nothing ({})", value.literal),
        None => value.literal.clone(),
    }
}
