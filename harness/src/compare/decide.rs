//! Whether a text matches, in each mode.

use super::likeness::Likeness;
use super::lines::Texts;
use super::{pattern, regular, unordered};
use crate::suite::Mode;

pub fn agree(texts: &Texts) -> bool {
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
