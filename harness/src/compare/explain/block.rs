//! Faults that show only in several lines together: a reversed order, a shifted count, a result carried over.

use crate::compare::draw::{Parted, brief};
use crate::compare::likeness::{numbers_in, without_numbers};
use crate::compare::line::number::whole_gap;
use crate::compare::lines::is_blank;
use crate::outcome::slip::TextFault;

/// How many lines back the previous round is looked for.
pub const LONGEST_ROUND: usize = 50;

/// Both lists run from the first line at fault to the end. `earlier` were printed before them, the latest first.
pub fn explain(wanted: &[&str], found: &[&str], earlier: &[&str]) -> Option<TextFault> {
    if wanted.len() != found.len() {
        return None;
    }
    let count = wanted.iter().zip(found).rposition(|(a, b)| a != b)? + 1;
    let (wanted_block, found_block) = (&wanted[..count], &found[..count]);
    if count > 2 && wanted_block.iter().rev().eq(found_block) {
        return Some(TextFault::UpsideDown { count });
    }
    swapped(wanted_block, found_block)
        .or_else(|| carried_over(wanted, found, earlier))
        .or_else(|| shifted(wanted_block, found_block))
}

/// Two lines with different words, each of which has the other's number.
fn swapped(wanted: &[&str], found: &[&str]) -> Option<TextFault> {
    let wrong: Vec<_> = wanted
        .iter()
        .zip(found)
        .filter(|(a, b)| a != b)
        .take(3)
        .collect();
    let [(want, line), (other_want, other_line)] = wrong[..] else {
        return None;
    };
    let exchanged = |a: &str, b: &str| numbers_in(a).eq(numbers_in(b));
    let is_swap = first_wrong_number(want, line)
        .and(first_wrong_number(other_want, other_line))
        .is_some()
        && exchanged(want, other_line)
        && exchanged(other_want, line)
        && label(want) != label(other_want);
    is_swap.then(|| TextFault::SwappedNumbers {
        lines: [brief(line), brief(other_line)],
    })
}

fn shifted(wanted: &[&str], found: &[&str]) -> Option<TextFault> {
    let wrong = || wanted.iter().zip(found).filter(|(a, b)| a != b);
    let gaps: Vec<_> = wrong()
        .map(|(a, b)| {
            first_wrong_number(a, b).and_then(|number| whole_gap(number.expected, number.actual))
        })
        .collect::<Option<_>>()?;
    let by = *gaps.first()?;
    let varies = wrong().any(|(line, _)| *line != wanted[0]);
    (gaps.len() > 2 && varies && by.abs() == 1 && gaps.iter().all(|gap| *gap == by)).then_some(
        TextFault::Shifted {
            count: gaps.len(),
            by,
        },
    )
}

/// Every round from the first wrong one must bear it out.
fn carried_over(wanted: &[&str], found: &[&str], earlier: &[&str]) -> Option<TextFault> {
    let opening = label(wanted[0]);
    let is_round = |line: &str| !is_blank(line) && label(line) == opening;
    let previous = earlier.iter().copied().find(|line| is_round(line))?;
    let rounds: Vec<_> = wanted
        .iter()
        .zip(found)
        .filter(|(want, _)| is_round(want))
        .collect();
    let previous_lines = std::iter::once(previous).chain(rounds.iter().map(|(_, line)| **line));
    let carries: Vec<_> = rounds
        .iter()
        .zip(previous_lines)
        .map(|((want, line), previous)| {
            in_number(want, line, previous).or_else(|| in_text(want, line, previous))
        })
        .collect::<Option<_>>()?;
    let Carry {
        expected,
        actual,
        carried,
    } = *carries.first()?;
    // A single round can be out by a small number, or by one character, for many other reasons.
    (carries.len() > 1 || carried.len() > 1).then(|| TextFault::CarriedOver {
        expected: brief(expected),
        actual: brief(actual),
        carried: brief(carried),
    })
}

#[derive(Clone, Copy)]
struct Carry<'a> {
    expected: &'a str,
    actual: &'a str,
    carried: &'a str,
}

fn in_number<'a>(want: &'a str, line: &'a str, previous: &'a str) -> Option<Carry<'a>> {
    let WrongNumber {
        index,
        expected,
        actual,
    } = first_wrong_number(want, line)?;
    let carried = numbers_in(previous).nth(index)?;
    let [own, total, old] = [expected, actual, carried].map(|number| number.parse::<f64>().ok());
    let (own, total, old) = (own?, total?, old?);
    let is_total = |result: f64| (result - total).abs() <= 1e-9 * total.abs();
    (old != 0.0 && own != total && (is_total(own + old) || is_total(own * old))).then_some(Carry {
        expected,
        actual,
        carried,
    })
}

fn in_text<'a>(want: &'a str, line: &'a str, previous: &'a str) -> Option<Carry<'a>> {
    let shared = Parted::new(want, previous).head;
    let opening = shared.rfind([':', '=']).map_or("", |end| &shared[..=end]);
    let [expected, actual, carried] =
        [want, line, previous].map(|text| text.strip_prefix(opening).map(str::trim));
    let (expected, actual, carried) = (expected?, actual?, carried?);
    let bare = |text: &str| text.replace([' ', ',', '[', ']'], "");
    let (own, total, old) = (bare(expected), bare(actual), bare(carried));
    (!old.is_empty() && (total == format!("{old}{own}") || total == format!("{own}{old}")))
        .then_some(Carry {
            expected,
            actual,
            carried,
        })
}

/// What the lines of every round open with: the words before a colon or an equals sign, or else before a number.
fn label(line: &str) -> String {
    let masked = without_numbers(line, '0');
    let end = masked
        .find([':', '='])
        .or_else(|| masked.find('0'))
        .unwrap_or(0);
    masked[..end].into()
}

struct WrongNumber<'a> {
    index: usize,
    expected: &'a str,
    actual: &'a str,
}

/// `None` if the lines differ in more than their numbers.
fn first_wrong_number<'a>(want: &'a str, line: &'a str) -> Option<WrongNumber<'a>> {
    if without_numbers(want, '0') != without_numbers(line, '0') {
        return None;
    }
    let (index, (expected, actual)) = numbers_in(want)
        .zip(numbers_in(line))
        .enumerate()
        .find(|(_, (a, b))| a != b)?;
    Some(WrongNumber {
        index,
        expected,
        actual,
    })
}
