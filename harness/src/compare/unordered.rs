//! `compare = "unordered"`: the same lines, each as often, in any order.

use std::collections::BTreeMap;

use super::likeness::{Likeness, numbers_in, without_numbers};
use super::lines::Texts;
use super::numbers::close;
use super::pairing::first_unpaired;
use crate::suite::Tolerance;

/// A float holds every whole number of this many digits.
const LONGEST_EXACT: usize = 15;

pub fn matches(texts: &Texts) -> bool {
    let expected = sorted(texts.lines(texts.expected), texts.likeness);
    let actual = sorted(
        texts.lines(&texts.actual).take(expected.len() + 1),
        texts.likeness,
    );
    let fits = |wanted: usize, found: usize| texts.likeness.same(expected[wanted], actual[found]);
    if expected.len() != actual.len() {
        return false;
    }
    if (0..expected.len()).all(|index| fits(index, index)) {
        return true;
    }
    // Only under a tolerance can lines pair up in another way than in sorted order.
    texts.likeness.tolerance.is_some_and(|tolerance| {
        may_pair_up(&expected, &actual, texts.likeness, tolerance)
            && first_unpaired(expected.len(), fits).is_none()
    })
}

/// A quick test that spares nearly all wrong output the search for a pairing: the words must agree, and so must the
/// first numbers of like lines when both are sorted, and the second numbers, and so on.
fn may_pair_up(
    expected: &[&str],
    actual: &[&str],
    likeness: Likeness,
    tolerance: Tolerance,
) -> bool {
    let [wanted, found] = [expected, actual].map(|lines| {
        let mut columns: BTreeMap<String, Vec<(usize, &str)>> = BTreeMap::new();
        for line in lines {
            let numbers = columns
                .entry(without_numbers(&likeness.folded(line), '0'))
                .or_default();
            numbers.extend(["0"].into_iter().chain(numbers_in(line)).enumerate());
        }
        columns.values_mut().for_each(|numbers| {
            numbers.sort_by_cached_key(|(column, number)| (*column, rank(number)))
        });
        columns
    });
    // Sorting settles nothing for numbers too long for a float, or where a larger number allows a lower one.
    let is_decisive = tolerance.relative.is_none_or(|relative| relative < 1.0)
        && wanted
            .values()
            .chain(found.values())
            .flatten()
            .all(|(_, number)| number.len() <= LONGEST_EXACT || number.contains('.'));
    let agree = |a: &Vec<(usize, &str)>, b: &Vec<(usize, &str)>| {
        a.len() == b.len()
            && (!is_decisive || a.iter().zip(b).all(|(a, b)| close(a.1, b.1, tolerance)))
    };
    wanted.keys().eq(found.keys())
        && wanted
            .values()
            .zip(found.values())
            .all(|(a, b)| agree(a, b))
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
