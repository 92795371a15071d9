//! Finding the part of a value that is wrong, and how.

use super::equal::{digits, equal, same_key};
use super::show::{literal, show};
use crate::compare::draw::difference;
use crate::compare::likeness::Likeness;
use crate::compare::line::{self, number, signs};
use crate::compare::mismatch::ValueMismatch;
use crate::outcome::slip::{NumberFault, Oddity, Shown, ValueFault, ValueKind, Within};
use crate::outcome::{Spelling, Value, ValueSlip};

/// How much of two literals is searched for their first difference.
const LONGEST_LITERAL: usize = 20_000;
/// How many items are searched for one that is missing, extra or moved.
const MOST_ITEMS: usize = 1000;

#[derive(Clone, Copy)]
pub struct Explainer {
    pub likeness: Likeness,
    pub spelling: Spelling,
}

/// One item of each of two lists or maps.
struct Part<'a> {
    index: String,
    expected: &'a Value,
    actual: &'a Value,
}

impl Explainer {
    /// The values must not be equal.
    pub fn explain(self, expected: &Value, actual: &Value) -> ValueMismatch {
        let (mut wanted, mut found, mut path) = (expected, actual, String::new());
        while let Some(part) = self.wrong_part(wanted, found) {
            path += &format!("[{}]", part.index);
            (wanted, found) = (part.expected, part.actual);
        }
        let [wanted_text, found_text] = match (wanted, found) {
            (Value::Text(a), Value::Text(b)) if !a.is_empty() && !b.is_empty() => {
                [a.clone(), b.clone()]
            }
            _ => [wanted, found].map(|value| literal(value, self.spelling, LONGEST_LITERAL)),
        };
        ValueMismatch {
            slip: ValueSlip {
                fault: self.fault(wanted, found),
                expected: self.shown(wanted),
                actual: self.shown(found),
                within: (!path.is_empty()).then(|| Within {
                    whole: self.show(actual),
                    path,
                }),
            },
            difference: (wanted_text != found_text)
                .then(|| difference(Some(&wanted_text), Some(&found_text))),
        }
    }

    /// The first wrong item of a list or map that has the right shape.
    fn wrong_part<'a>(self, expected: &'a Value, actual: &'a Value) -> Option<Part<'a>> {
        match (expected, actual) {
            (Value::List(a), Value::List(b)) if a.len() == b.len() && !self.is_reordered(a, b) => {
                let index = a.iter().zip(b).position(|(a, b)| !self.equal(a, b))?;
                Some(Part {
                    index: index.to_string(),
                    expected: &a[index],
                    actual: &b[index],
                })
            }
            (Value::Map { map: a }, Value::Map { map: b }) => {
                a.iter().take(MOST_ITEMS).find_map(|(key, expected)| {
                    let (key, actual) = b.iter().find(|entry| same_key(key, &entry.0))?;
                    (!self.equal(expected, actual)).then(|| Part {
                        index: self.show(key),
                        expected,
                        actual,
                    })
                })
            }
            _ => None,
        }
    }

    fn fault(self, expected: &Value, actual: &Value) -> ValueFault {
        let spells = |text: &str, value| text.trim().eq_ignore_ascii_case(&self.show(value));
        match (expected, actual) {
            (Value::Bool(_), Value::Bool(_)) => ValueFault::Opposite,
            (Value::Text(a), Value::Text(b)) => {
                ValueFault::Text(line::explain(a, b, self.likeness))
            }
            (Value::List(a), Value::List(b)) => self.list_fault(a, b),
            (Value::Map { map: a }, Value::Map { map: b }) => {
                let [a, b] = [a, b].map(|map| map.iter().map(|entry| &entry.0).collect::<Vec<_>>());
                ValueFault::Members {
                    odd: self.odd_one_out(&a, &b, same_key),
                }
            }
            (Value::Set { set: a }, Value::Set { set: b }) => {
                let [a, b] = [a, b].map(|set| set.iter().collect::<Vec<_>>());
                ValueFault::Members {
                    odd: self.odd_one_out(&a, &b, |a, b| self.equal(a, b)),
                }
            }
            _ if digits(expected).is_some() && digits(actual).is_some() => {
                ValueFault::Number(self.number_fault(expected, actual))
            }
            (_, Value::Text(text)) if spells(text, expected) => ValueFault::SpeltOut,
            (Value::Text(text), _) if spells(text, actual) => ValueFault::NotSpeltOut,
            (_, Value::List(items)) if matches!(&items[..], [only] if self.equal(expected, only)) => {
                ValueFault::Wrapped
            }
            _ => ValueFault::OtherKind,
        }
    }

    /// A value has no format, so one with other decimal places was rounded wrongly.
    fn number_fault(self, expected: &Value, actual: &Value) -> NumberFault {
        let [wanted, found] = [expected, actual].map(|value| digits(value).unwrap_or_default());
        if signs::is_not_finite(&found) {
            return NumberFault::NotFinite;
        }
        match number::fault(&wanted, &found, "", self.likeness) {
            fault if fault.is_format() => NumberFault::Rounded,
            fault => fault,
        }
    }

    fn list_fault(self, expected: &[Value], actual: &[Value]) -> ValueFault {
        let all_equal = |a: &[Value], b: &[Value]| a.iter().zip(b).all(|(a, b)| self.equal(a, b));
        if expected.len() == actual.len() {
            let is_backwards = expected
                .iter()
                .rev()
                .zip(actual)
                .all(|(a, b)| self.equal(a, b));
            return if is_backwards {
                ValueFault::Backwards
            } else {
                ValueFault::Reordered
            };
        }
        let at = expected
            .iter()
            .zip(actual)
            .take_while(|(a, b)| self.equal(a, b))
            .count();
        let odd = if expected.len() == actual.len() + 1
            && all_equal(&expected[at + 1..], &actual[at..])
        {
            Some(Oddity::Missing(self.show(&expected[at])))
        } else if actual.len() == expected.len() + 1
            && all_equal(&expected[at..], &actual[at + 1..])
        {
            Some(Oddity::Extra(self.show(&actual[at])))
        } else {
            None
        };
        ValueFault::Length {
            expected: expected.len(),
            actual: actual.len(),
            odd,
        }
    }

    fn odd_one_out(
        self,
        expected: &[&Value],
        actual: &[&Value],
        same: impl Fn(&Value, &Value) -> bool,
    ) -> Option<Oddity> {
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
        missing
            .map(|item| Oddity::Missing(self.show(item)))
            .or_else(|| extra().map(|item| Oddity::Extra(self.show(item))))
    }

    fn is_reordered(self, expected: &[Value], actual: &[Value]) -> bool {
        let as_set = |items: &[Value]| Value::Set {
            set: items.to_vec(),
        };
        expected.len() <= MOST_ITEMS && self.equal(&as_set(expected), &as_set(actual))
    }

    fn equal(self, expected: &Value, actual: &Value) -> bool {
        equal(expected, actual, self.likeness)
    }

    fn show(self, value: &Value) -> String {
        show(value, self.spelling)
    }

    fn shown(self, value: &Value) -> Shown {
        let kind = match value {
            Value::Nothing => ValueKind::Nothing,
            Value::Bool(_) => ValueKind::Boolean,
            Value::Integer(_) | Value::Float(_) | Value::Number { .. } => ValueKind::Number,
            Value::Text(_) => ValueKind::Text,
            Value::List(_) => ValueKind::List,
            Value::Map { .. } => ValueKind::Map,
            Value::Set { .. } => ValueKind::Set,
            Value::Other { .. } => ValueKind::Other,
        };
        Shown {
            kind,
            literal: self.show(value),
        }
    }
}
