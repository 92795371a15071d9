//! The neighbours of one input: those that may upset a program, and those that are simpler.
//!
//! Letter case is never changed and commands are never padded: few assignments say what that should do.

use std::ops::Range;
use std::sync::LazyLock;

use fastrand::Rng;
use regex::Regex;

use crate::outcome::Value;

/// Numbers that stand as words, and are short enough to calculate with.
static NUMBER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"-?\b[0-9]{1,9}(\.[0-9]{1,6})?\b").expect("it is valid"));

/// What is known of the inputs at one source.
#[derive(Clone, Copy)]
pub struct Known<'a> {
    pub texts: &'a [String],
    /// What the program showed just before; its numbers may be limits.
    pub shown: &'a str,
    /// Whether a number may be negative although no known one is.
    pub signed: bool,
}

/// A number as it was written: 2.50 is 250 with two sources.
#[derive(Clone, Copy)]
struct Number {
    units: i64,
    sources: usize,
}

/// `text` with one of its numbers changed. `None` if it has none.
pub fn renumbered(text: &str, known: Known<'_>, rng: &mut Rng) -> Option<String> {
    let (source, number) = rng.choice(numbers(text))?;
    let scaled = |text: &str| {
        numbers(text)
            .into_iter()
            .map(|(_, other)| other.units_at(number.sources))
            .collect::<Vec<_>>()
    };
    let others: Vec<i64> = known
        .texts
        .iter()
        .flat_map(|text| scaled(text))
        .chain([number.units])
        .collect();
    let one = 10_i64.pow(number.sources as u32);
    let near = rng.choice(&others).copied()?;
    let limit = rng.choice(scaled(known.shown)).unwrap_or(near);
    let units = match rng.u8(..12) {
        0 => 0,
        1 => one,
        2 => -near.max(one),
        3 => near + one,
        4 => near - one,
        5 => near * 2,
        6 => limit + rng.i64(-1..=1),
        7 => limit / [2, 10, 10][rng.usize(..3)] + rng.i64(0..=1),
        _ => rng.i64(0..=2 * near.abs() + 2 * one),
    };
    let is_signed = known.signed || others.iter().any(|other| *other < 0);
    Some(replaced(
        text,
        source,
        &Number {
            units: if is_signed { units } else { units.abs() },
            ..number
        }
        .to_string(),
    ))
}

/// A command with another number, a word less or from another command, or only its start.
pub fn command(text: &str, known: Known<'_>, rng: &mut Rng) -> String {
    let is_numeric = known
        .texts
        .iter()
        .all(|text| !NUMBER.replace_all(text, "").contains(char::is_alphabetic));
    if (is_numeric || rng.u8(..4) > 0)
        && let Some(other) = renumbered(text, known, rng)
    {
        return other;
    }
    let mut words: Vec<&str> = text.split_whitespace().collect();
    let (Some(first), false) = (words.first().copied(), is_numeric) else {
        return text.to_owned();
    };
    let index = rng.usize(..words.len());
    let other: Vec<&str> = rng
        .choice(known.texts)
        .map_or(text, String::as_str)
        .split_whitespace()
        .collect();
    match rng.u8(..4) {
        0 => words.clear(),
        1 => drop(words.remove(index)),
        2 if other.len() == words.len() && !numbers(text).is_empty() => words[index] = other[index],
        _ => {
            return first
                .chars()
                .take(rng.usize(..first.chars().count()))
                .collect();
        }
    }
    words.join(" ")
}

/// Free text of another length, or with a space, a digit, a sign or an accent in it.
pub fn free_text(text: &str, known: Known<'_>, rng: &mut Rng) -> String {
    let mut letters: Vec<char> = text.chars().collect();
    let longest = known
        .texts
        .iter()
        .map(|text| text.chars().count())
        .fold(letters.len(), usize::max);
    for _ in 0..rng.u8(1..=2) {
        let index = rng.usize(..=letters.len());
        match rng.u8(..9) {
            0 => letters.clear(),
            1..=3 => {
                let filler = letters
                    .iter()
                    .copied()
                    .filter(|letter| letter.is_alphanumeric())
                    .chain(['a'])
                    .cycle();
                letters = letters
                    .iter()
                    .copied()
                    .chain(filler)
                    .take(rng.usize(1..=longest.max(10) + 2))
                    .collect();
            }
            4 => letters.insert([0, letters.len()][rng.usize(..2)], ' '),
            5 => letters.insert(index, ' '),
            6 | 7 => drop(letters.splice(
                ..letters.len().min(1),
                [['a', 'Z', '7', '_', '-', 'a'][rng.usize(..6)]],
            )),
            _ if letters.is_empty() => {}
            _ => letters.insert(index.max(1), 'é'),
        }
    }
    letters.into_iter().collect()
}

/// An argument with one of its parts changed. The rows of a table keep their length.
pub fn value(old: &Value, known: Known<'_>, may_resize: bool, rng: &mut Rng) -> Value {
    let mut new = old.clone();
    match &mut new {
        Value::Bool(truth) => *truth = !*truth,
        Value::Text(text) => *text = free_text(text, known, rng),
        Value::List(items) if !items.is_empty() => {
            let index = rng.usize(..items.len());
            let other = rng.usize(..items.len());
            match rng.u8(..if may_resize { 6 } else { 1 }) {
                0..=2 => items[index] = value(&items[index], known, false, rng),
                3 => items.insert(other, items[index].clone()),
                4 => drop(items.remove(index)),
                _ => items.truncate(index),
            }
        }
        Value::Map { map } if !map.is_empty() => {
            let index = rng.usize(..map.len());
            map[index].1 = value(&map[index].1, known, false, rng);
        }
        _ => {
            return renumbered(&leaves(old).concat(), known, rng)
                .and_then(|text| like(old, &text))
                .unwrap_or(new);
        }
    }
    new
}

/// `text` with one number nearer to 0.
pub fn smaller_numbers(text: &str) -> Vec<String> {
    let smaller = |(source, number): (Range<usize>, Number)| {
        let units = number.units;
        let one = 10_i64.pow(number.sources as u32);
        let nearer = [
            0,
            one,
            -one,
            units / 2,
            units / one * one,
            units - one * units.signum(),
        ]
        .into_iter();
        let nearer =
            nearer.filter(move |other| other.abs() < units.abs() && (*other >= 0 || units < 0));
        nearer.map(move |units| {
            replaced(
                text,
                source.clone(),
                &Number { units, ..number }.to_string(),
            )
        })
    };
    numbers(text).into_iter().flat_map(smaller).collect()
}

pub fn shorter_texts(text: &str) -> Vec<String> {
    let letters: Vec<char> = text.chars().collect();
    without_runs(&letters)
        .into_iter()
        .map(String::from_iter)
        .collect()
}

pub fn simpler_values(old: &Value, may_resize: bool) -> Vec<Value> {
    match old {
        Value::Text(text) => shorter_texts(text).into_iter().map(Value::Text).collect(),
        Value::List(items) => {
            let shorter = if may_resize {
                without_runs(items)
            } else {
                Vec::new()
            };
            shorter
                .into_iter()
                .chain(each_replaced(items, |item| simpler_values(item, false)))
                .map(Value::List)
                .collect()
        }
        _ => smaller_numbers(&leaves(old).concat())
            .iter()
            .filter_map(|text| like(old, text))
            .collect(),
    }
}

/// Without everything, without each half, without each quarter, and so on down to single items.
pub fn without_runs<T: Clone>(items: &[T]) -> Vec<Vec<T>> {
    let sizes = std::iter::successors(Some(items.len()), |size| {
        (*size > 1).then(|| size.div_ceil(2))
    });
    let runs = sizes.flat_map(|size| {
        (0..items.len())
            .step_by(size.max(1))
            .take(32)
            .map(move |start| (start, size))
    });
    runs.map(|(start, size)| [&items[..start], &items[(start + size).min(items.len())..]].concat())
        .collect()
}

/// Every list that differs from `items` in one item, by one of its `others`.
pub fn each_replaced<T: Clone>(items: &[T], others: impl Fn(&T) -> Vec<T>) -> Vec<Vec<T>> {
    let at = |index: usize| {
        others(&items[index])
            .into_iter()
            .map(move |other| [&items[..index], &[other], &items[index + 1..]].concat())
    };
    (0..items.len().min(64)).flat_map(at).collect()
}

/// The numbers and texts in a value, as they would be typed.
pub fn leaves(value: &Value) -> Vec<String> {
    match value {
        Value::Integer(number) => vec![number.to_string()],
        Value::Float(number) => vec![format!("{number:?}")],
        Value::Text(text) => vec![text.clone()],
        Value::List(items) => items.iter().flat_map(leaves).collect(),
        Value::Map { map } => map.iter().flat_map(|(_, item)| leaves(item)).collect(),
        _ => Vec::new(),
    }
}

/// `text` as a value of the same type as `model`.
pub fn like(model: &Value, text: &str) -> Option<Value> {
    match model {
        Value::Integer(_) => text.parse().ok().map(Value::Integer),
        Value::Float(_) => text
            .parse()
            .ok()
            .filter(|number: &f64| number.is_finite())
            .map(Value::Float),
        Value::Text(_) => Some(Value::Text(text.to_owned())),
        _ => None,
    }
}

/// How far its numbers are from 0, together.
pub fn magnitude(text: &str) -> u64 {
    numbers(text)
        .iter()
        .map(|(_, number)| number.units.unsigned_abs())
        .fold(0, u64::saturating_add)
}

fn numbers(text: &str) -> Vec<(Range<usize>, Number)> {
    let read = |found: regex::Match<'_>| {
        let sources = found
            .as_str()
            .split_once('.')
            .map_or(0, |(_, fraction)| fraction.len());
        Some((
            found.range(),
            Number {
                units: found.as_str().replace('.', "").parse().ok()?,
                sources,
            },
        ))
    };
    NUMBER.find_iter(text).filter_map(read).collect()
}

fn replaced(text: &str, source: Range<usize>, new: &str) -> String {
    [&text[..source.start], new, &text[source.end..]].concat()
}

impl Number {
    fn units_at(self, sources: usize) -> i64 {
        (i128::from(self.units) * 10_i128.pow(sources as u32) / 10_i128.pow(self.sources as u32))
            as i64
    }
}

impl std::fmt::Display for Number {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "{:.*}",
            self.sources,
            self.units as f64 / 10_f64.powi(self.sources as i32)
        )
    }
}
