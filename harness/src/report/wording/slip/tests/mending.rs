//! Making the change that a slip names mends the line at fault.

use proptest::prelude::*;

use super::mode;
use crate::compare::{self, Context, TextMismatch};
use crate::outcome::slip::{Change, LineFault, Position, TextFault};
use crate::suite::Mode;

const WORDS: [&str; 16] = [
    "Total", "total", "is", "not", "odd", "even", " ", " ", " ", ",", ":", "!", "12", "13", "2.5",
    "2.50",
];
const ROWS: [&str; 12] = [
    "#", "##", "###", " ##", "  #", "1", "2", "1 2", "2 1", "Total: 5", "Total:", "5",
];

fn line() -> impl Strategy<Value = Vec<&'static str>> {
    prop::collection::vec(prop::sample::select(&WORDS[..]), 0..3)
}

fn rows() -> impl Strategy<Value = Vec<&'static str>> {
    prop::collection::vec(prop::sample::select(&ROWS[..]), 1..5)
}

fn found(expected: &str, actual: &str) -> Option<Box<TextMismatch>> {
    compare::text(expected, actual, &mode(Mode::Lines), &Context::default()).err()
}

/// Whether making each change as often as it says, the first time where it says, can turn the rest of `actual` into
/// `expected`.
fn mends(
    changes: &[Change],
    made: &mut [usize],
    expected: &str,
    actual: &str,
    done: usize,
) -> bool {
    let (before, rest) = actual.split_at(done);
    if expected.is_empty()
        && rest.is_empty()
        && changes
            .iter()
            .zip(&*made)
            .all(|(change, made)| change.times == *made)
    {
        return true;
    }
    for index in 0..changes.len() {
        let change = &changes[index];
        let (Some(wanted), Some(after)) = (
            expected.strip_prefix(&change.expected),
            rest.strip_prefix(&change.actual),
        ) else {
            continue;
        };
        let is_in_place = match &change.position {
            Position::Start => before.is_empty(),
            Position::End => after.is_empty(),
            Position::After(word) => before.trim_end().ends_with(word),
            Position::Before(word) => after.trim_start().starts_with(word),
            Position::Nth(_) | Position::Anywhere => true,
        };
        if made[index] < change.times && (made[index] > 0 || is_in_place) {
            made[index] += 1;
            if mends(changes, made, wanted, actual, done + change.actual.len()) {
                return true;
            }
            made[index] -= 1;
        }
    }
    !rest.is_empty()
        && expected.get(..1) == rest.get(..1)
        && mends(changes, made, &expected[1..], actual, done + 1)
}

/// The program's lines after the change that `fault` names at line `at`, if it names one among lines.
fn rearranged(fault: &TextFault, at: usize, lines: &[&str]) -> Option<Vec<String>> {
    let mut lines: Vec<_> = lines.iter().map(|line| (*line).to_owned()).collect();
    match fault {
        TextFault::UpsideDown { count } => lines[at..at + count].reverse(),
        TextFault::MissingLineBreak { after, .. } => {
            let end = lines[at].find(after).unwrap() + after.len();
            let rest = lines[at].split_off(end);
            lines.insert(at + 1, rest);
        }
        TextFault::ExtraLineBreak { lines: count, .. } => {
            let joined = lines.drain(at..at + count).collect();
            lines.insert(at, joined);
        }
        TextFault::OutOfOrder { next } => {
            let from = at
                + lines[at..]
                    .iter()
                    .position(|line| *line == next.text())
                    .unwrap();
            lines[at..=from].rotate_right(1);
        }
        TextFault::MissingLines { first: line, .. } | TextFault::StopsShort { next: line, .. } => {
            lines.insert(at, line.text())
        }
        _ => return None,
    }
    Some(lines)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn within_a_line(parts in prop::array::uniform7(line())) {
        let [head, middle, tail, a, b, c, d] = parts.map(|words| words.concat());
        let [expected, actual] = [[a, b], [c, d]].map(|[one, other]| format!("{head}{one}{middle}{other}{tail}").trim_end().to_owned());
        let Some(found) = found(&expected, &actual) else { return Ok(()) };
        if let TextFault::Line(LineFault::Changes { first, further, unnamed: 0, .. }) = found.slip.fault {
            let changes = [vec![first], further].concat();
            prop_assert!(mends(&changes, &mut [0; 3], &expected, &actual, 0), "{expected:?} {actual:?} {changes:#?}");
        }
    }

    #[test]
    fn among_lines(expected in rows(), other in rows(), shuffles: bool) {
        let actual = if shuffles { expected.iter().rev().copied().collect() } else { other };
        let Some(found) = found(&expected.join("\n"), &actual.join("\n")) else { return Ok(()) };
        if let Some(mended) = rearranged(&found.slip.fault, found.line, &actual) {
            // Joining lines leaves it to the student to put a space between them.
            let bare = |line: &str| line.replace(' ', "");
            prop_assert_eq!(bare(&mended[found.line]), bare(expected[found.line]), "{:?}", found.slip);
        }
        if let TextFault::MissingLineBreak { .. } | TextFault::ExtraLineBreak { .. } = found.slip.fault {
            prop_assert!(!shuffles, "lines in reverse order have all their breaks");
        }
    }

    #[test]
    fn one_line_too_many_or_too_few_is_named_as_that(lines in rows(), at in 0..5_usize, odd in prop::sample::select(&ROWS[..])) {
        let mut longer = lines.clone();
        longer.insert(at.min(lines.len()), odd);
        let [short, long] = [&lines, &longer].map(|lines| lines.join("\n"));
        let too_few = found(&long, &short).unwrap();
        prop_assert_eq!(rearranged(&too_few.slip.fault, too_few.line, &lines).map(|lines| lines.join("\n")), Some(long.clone()));
        let too_many = found(&short, &long).unwrap();
        prop_assert!(matches!(too_many.slip.fault, TextFault::ExtraLines { count: 1, .. }), "{:?}", too_many.slip);
        longer.remove(too_many.line);
        prop_assert_eq!(longer, lines);
    }
}
