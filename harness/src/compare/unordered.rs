//! `compare = "unordered"`: the same lines, each as often, in any order.

use super::likeness::{Likeness, numbers_in, without_numbers};
use super::lines::Texts;
use super::pairing::first_unpaired;

pub fn matches(texts: &Texts) -> bool {
    let expected = sorted(texts.lines(texts.expected), texts.likeness);
    let actual = sorted(
        texts.lines(&texts.actual).take(expected.len() + 1),
        texts.likeness,
    );
    let fits = |wanted: usize, found: usize| texts.likeness.same(expected[wanted], actual[found]);
    expected.len() == actual.len() && first_unpaired(expected.len(), fits).is_none()
}

/// Lines that may count as the same end up side by side.
fn sorted<'a>(lines: impl Iterator<Item = &'a str>, likeness: Likeness) -> Vec<&'a str> {
    let mut lines: Vec<_> = lines.collect();
    if likeness.tolerance.is_none() {
        lines.sort_by_cached_key(|line| likeness.folded(line));
    } else {
        lines.sort_by_cached_key(|line| {
            (
                without_numbers(&likeness.folded(line), '0'),
                numbers_in(line).map(rank).collect::<Vec<_>>(),
            )
        });
    }
    lines
}

/// A whole number that sorts as the decimal does.
fn rank(number: &str) -> i64 {
    let number: f64 = number.parse().unwrap_or_default();
    let size = number.abs().to_bits().cast_signed();
    if number < 0.0 { -size } else { size }
}
