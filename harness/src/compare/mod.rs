//! Pure comparing and explaining: text against text, and value against value.

mod align;
mod characters;
mod draw;
pub mod drawing;
mod explain;
mod likeness;
mod lines;
mod nearest;
mod numbers;
mod pairing;
mod pattern;
mod regular;
#[cfg(test)]
mod tests;
mod unordered;
mod value;

pub use characters::visible;
pub use nearest::nearest;
pub use value::{show, values};

use crate::outcome::Difference;
use crate::suite::{Comparison, Mode};
use likeness::Likeness;
use lines::Texts;

/// Where a text stands in a dialogue. The default suits piped output, a file and a last turn.
#[derive(Clone, Copy, Debug, Default)]
pub struct Context<'a> {
    /// The text ends at an input, so its final newlines count.
    pub before_input: bool,
    /// What earlier turns printed, for `[new]`.
    pub earlier: &'a [&'a str],
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mismatch {
    pub message: String,
    /// As [`crate::outcome::Failure::cause`].
    pub cause: String,
    pub difference: Option<Difference>,
    /// The index of the line at fault in the program's own text, before `extract`.
    pub line: usize,
}

/// Explains the first fault in `actual`, if it has one.
pub fn text(expected: &str, actual: &str, how: &Comparison, context: &Context) -> Option<Mismatch> {
    let texts = Texts::new(expected, actual, how, context);
    (!agree(&texts)).then(|| explain::mismatch(&texts))
}

/// The decision of [`text`], without the cost of explaining it.
pub fn matches(expected: &str, actual: &str, how: &Comparison, context: &Context) -> bool {
    agree(&Texts::new(expected, actual, how, context))
}

/// The part of a program's text that is compared: all of it, or what `extract` finds.
pub fn compared(actual: &str, how: &Comparison) -> String {
    Texts::new("", actual, how, &Context::default())
        .actual
        .into_owned()
}

impl Mismatch {
    fn new(message: impl Into<String>, cause: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            cause: cause.into(),
            difference: None,
            line: 0,
        }
    }

    fn showing(self, expected: Option<&str>, actual: Option<&str>) -> Self {
        Self {
            difference: Some(draw::difference(expected, actual)),
            ..self
        }
    }

    /// For two lines that have nothing to do with each other, whatever letters they happen to share.
    fn showing_whole(self, expected: Option<&str>, actual: Option<&str>) -> Self {
        let drawn = draw::difference(expected, actual);
        let length = |line: &Option<String>| line.as_ref().map_or(0, |line| line.chars().count());
        let (expected_length, actual_length) = (length(&drawn.expected), length(&drawn.actual));
        Self {
            difference: Some(Difference {
                start: 0,
                expected_length,
                actual_length,
                ..drawn
            }),
            ..self
        }
    }

    fn at(self, line: usize) -> Self {
        Self { line, ..self }
    }
}

fn agree(texts: &Texts) -> bool {
    let (expected, actual, likeness) = (texts.expected, &*texts.actual, texts.likeness);
    match texts.mode {
        Mode::Regex => regular::matches(texts),
        Mode::Pattern => pattern::matches(texts),
        _ if expected == actual => true,
        Mode::Unordered => unordered::matches(texts),
        Mode::Words => all_same(
            expected.split_ascii_whitespace(),
            actual.split_ascii_whitespace(),
            likeness,
        ),
        Mode::Lines | Mode::Exact => all_same(texts.lines(expected), texts.lines(actual), likeness),
    }
}

fn all_same<'a, I: Iterator<Item = &'a str>>(
    mut expected: I,
    mut actual: I,
    likeness: Likeness,
) -> bool {
    expected.all(|wanted| {
        actual
            .next()
            .is_some_and(|found| likeness.same(wanted, found))
    }) && actual.next().is_none()
}
