//! What is wrong within one line or string: the few changes that mend it, or what it shows as a whole.

mod change;
mod hunks;
pub mod number;
pub mod signs;

use unicode_normalization::UnicodeNormalization;

use super::draw::{Parted, brief};
use super::likeness::{Likeness, numbers_in, without_numbers};
use crate::outcome::slip::{Change, ChangeKind, LineFault, NumberFault, Position};

/// How many different changes are named, after the first.
const MOST_FURTHER: usize = 2;
/// Items are compared as a whole in lines of up to this many bytes.
const LONGEST_LIST: usize = 1 << 16;

/// The two must not count as the same.
pub fn explain(expected: &str, actual: &str, likeness: Likeness) -> LineFault {
    signs::unreadable(expected, actual)
        .or_else(|| expected.nfc().eq(actual.nfc()).then_some(LineFault::Accent))
        .or_else(|| signs::has_decimal_commas(expected, actual).then_some(LineFault::DecimalComma))
        .or_else(|| with_prompt(expected, actual, likeness))
        .or_else(|| copied_hash(expected, actual))
        .or_else(|| as_items(expected, actual))
        .or_else(|| changes(expected, actual, likeness).and_then(summarised))
        .unwrap_or_else(|| unrelated(expected, actual))
}

fn unrelated(expected: &str, actual: &str) -> LineFault {
    let has_numbers = numbers_in(expected).next().is_some();
    if has_numbers
        && expected.contains(char::is_alphabetic)
        && numbers_in(expected).eq(numbers_in(actual))
    {
        return LineFault::Reworded {
            expected: brief(expected),
        };
    }
    LineFault::Unrelated {
        expected: brief(expected),
    }
}

/// `None` if the lines have too little in common.
fn changes(expected: &str, actual: &str, likeness: Likeness) -> Option<Vec<Change>> {
    let hunks = hunks::between(expected, actual, likeness)?;
    let mut changes: Vec<_> = hunks
        .iter()
        .map(|hunk| change::of(hunk, likeness))
        .collect();
    discount_near_misses(&mut changes);
    let replaces_all = hunks.len() == 1 && hunks[0].before.is_empty() && hunks[0].after.is_empty();
    (!replaces_all || changes[0].kind != ChangeKind::Text).then_some(changes)
}

/// Among numbers that are simply wrong, one that is out by one is so by chance, and is no sign of a miscount.
fn discount_near_misses(changes: &mut [Change]) {
    let wrong = ChangeKind::Number(NumberFault::Wrong);
    if !changes.iter().any(|change| change.kind == wrong) {
        return;
    }
    for change in changes {
        if let ChangeKind::Number(NumberFault::OneTooLarge | NumberFault::OneTooSmall) = change.kind
        {
            change.kind = wrong.clone();
        }
    }
}

/// Counts each change that recurs once, and names the first few.
fn summarised(changes: Vec<Change>) -> Option<LineFault> {
    let mut named: Vec<Change> = Vec::new();
    let mut unnamed = 0;
    let all_alike = changes.iter().all(|change| change.kind == changes[0].kind);
    for change in changes {
        let is_same = |earlier: &Change| {
            earlier.kind == change.kind
                && earlier.expected == change.expected
                && earlier.actual == change.actual
        };
        match named.iter().position(is_same) {
            Some(index) => named[index].times += 1,
            None if named.len() <= MOST_FURTHER => named.push(change),
            None => unnamed += 1,
        }
    }
    // A long list of changes is harder to follow than the two lines themselves.
    if unnamed > 0 {
        unnamed += named.drain(1..).map(|change| change.times).sum::<usize>();
    }
    let mut named = named.into_iter();
    Some(LineFault::Changes {
        first: named.next()?,
        further: named.collect(),
        unnamed,
        all_alike,
    })
}

/// With piped input nobody presses Enter, so a prompt runs into the line that follows it.
fn with_prompt(expected: &str, actual: &str, likeness: Likeness) -> Option<LineFault> {
    let label = actual
        .strip_suffix(expected)
        .filter(|label| !expected.is_empty() && signs::is_label(label));
    let prompt =
        label.or_else(|| signs::opening_prompt(actual).filter(|_| !signs::may_prompt(expected)))?;
    let rest = &actual[prompt.len()..];
    let mut all = vec![Change::once(
        ChangeKind::Prompt,
        String::new(),
        brief(prompt),
        Position::Start,
    )];
    if !likeness.same(expected, rest) {
        if rest.is_empty() {
            return None;
        }
        let whole = || {
            vec![Change::once(
                ChangeKind::Text,
                brief(expected),
                brief(rest),
                Position::Anywhere,
            )]
        };
        all.extend(changes(expected, rest, likeness).unwrap_or_else(whole));
    }
    summarised(all)
}

fn copied_hash(expected: &str, actual: &str) -> Option<LineFault> {
    let parts = Parted::new(expected, actual);
    let position = match (parts.head, parts.tail) {
        ("", _) => Position::Start,
        (_, "") => Position::End,
        _ => return None,
    };
    let is_stray =
        parts.expected.is_empty() && parts.actual.trim() == "#" && !expected.contains('#');
    (is_stray && expected.contains(char::is_alphabetic)).then(|| {
        LineFault::of(Change::once(
            ChangeKind::CopiedHash,
            String::new(),
            parts.actual.into(),
            position,
        ))
    })
}

/// The right items, but in brackets, in another order, or all out by one.
fn as_items(expected: &str, actual: &str) -> Option<LineFault> {
    if expected.len().max(actual.len()) > LONGEST_LIST {
        return None;
    }
    let items = |text| {
        str::split(text, |c: char| {
            c.is_whitespace() || ",;/'\"[](){}".contains(c)
        })
        .filter(|item| !item.is_empty())
        .collect::<Vec<_>>()
    };
    let (wanted, found) = (items(expected), items(actual));
    let bare = |text| str::chars(text).filter(|&c| c.is_alphanumeric() || c == '-');
    let has_brackets = |text: &str| text.contains(['[', '(', '{']);
    let is_collection = actual.trim_end().ends_with([']', ')', '}']) && actual.contains([',', '[']);
    if is_collection
        && has_brackets(actual)
        && !has_brackets(expected)
        && bare(expected).eq(bare(actual))
    {
        return Some(LineFault::Brackets);
    }
    if wanted == found {
        return None;
    }
    // Two characters that change places are a typing slip, and a picture's spaces are part of its shape.
    if expected.trim().chars().count() > 2 && expected.chars().rev().eq(actual.chars()) {
        return Some(LineFault::Backwards);
    }
    let sorted = |text: &str| {
        let mut characters: Vec<_> = text.chars().collect();
        characters.sort_unstable();
        characters
    };
    if sorted(expected) == sorted(actual)
        && let Some(fault) = reordering(wanted, found)
    {
        return Some(fault);
    }
    shifted(expected, actual)
}

fn reordering(mut wanted: Vec<&str>, mut found: Vec<&str>) -> Option<LineFault> {
    if wanted.len() > 2 && wanted.iter().rev().eq(&found) {
        return Some(LineFault::Backwards);
    }
    // In a row of a few symbols, one that stands elsewhere is a wrong cell and not a wrong order.
    let count = wanted.len();
    wanted.sort_unstable();
    found.sort_unstable();
    let is_permutation = wanted == found;
    wanted.dedup();
    (is_permutation && 2 * wanted.len() > count + 1).then_some(LineFault::Reordered)
}

fn shifted(expected: &str, actual: &str) -> Option<LineFault> {
    if without_numbers(expected, '0') != without_numbers(actual, '0') {
        return None;
    }
    let gaps: Vec<_> = numbers_in(expected)
        .zip(numbers_in(actual))
        .map(|(a, b)| number::whole_gap(a, b))
        .collect();
    let by = (*gaps.first()?)?;
    let first = numbers_in(expected).next()?;
    let is_series = gaps.len() > 2 && numbers_in(expected).any(|number| number != first);
    (is_series && by.abs() == 1 && gaps.iter().all(|gap| *gap == Some(by)))
        .then_some(LineFault::Shifted { by })
}
