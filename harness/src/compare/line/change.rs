//! Telling what kind of change one differing stretch of a line calls for.

use super::hunks::{Hunk, SPACING};
use super::{number, signs};
use crate::compare::characters::{is_invisible, passes_for};
use crate::compare::draw::{Parted, brief, first, last};
use crate::compare::likeness::{Likeness, fold, numbers_in};
use crate::outcome::slip::{Change, ChangeKind, NumberFault, Position};

/// How many characters beside a change are searched for a word by which to place it.
const REACH: usize = 30;
/// How many characters beside a change are studied.
const CONTEXT: usize = 200;
const OPPOSITES: [[&str; 2]; 15] = [
    ["yes", "no"],
    ["true", "false"],
    ["even", "odd"],
    ["pass", "fail"],
    ["valid", "invalid"],
    ["positive", "negative"],
    ["high", "low"],
    ["higher", "lower"],
    ["greater", "less"],
    ["larger", "smaller"],
    ["win", "lose"],
    ["correct", "incorrect"],
    ["not", ""],
    ["not a", ""],
    ["isn't", "is"],
];

pub fn of(hunk: &Hunk, likeness: Likeness) -> Change {
    strange_character(hunk).unwrap_or_else(|| {
        let kind = kind(hunk, likeness);
        let position = match kind {
            ChangeKind::Number(_) => beside_label(hunk),
            _ => position(hunk.before, hunk.after),
        };
        Change::once(kind, brief(hunk.expected), brief(hunk.actual), position)
    })
}

fn kind(hunk: &Hunk, likeness: Likeness) -> ChangeKind {
    let Hunk {
        expected, actual, ..
    } = *hunk;
    let both = |test: fn(char) -> bool| expected.chars().chain(actual.chars()).all(test);
    if both(|c| SPACING.contains(&c)) {
        ChangeKind::Spacing
    } else if number::is_number(expected) && number::is_number(actual) {
        ChangeKind::Number(number::fault(expected, actual, hunk.before, likeness))
    } else if number::is_number(expected) && signs::is_not_finite(actual) {
        ChangeKind::Number(NumberFault::NotFinite)
    } else if expected.chars().map(fold).eq(actual.chars().map(fold)) {
        ChangeKind::LetterCase
    } else if let Some(kind) = repeats(hunk) {
        kind
    } else if is_end_of_series(hunk) {
        ChangeKind::Items
    } else if are_opposites(expected.trim(), actual.trim()) {
        ChangeKind::Opposite
    } else if is_trailing_separator(hunk) {
        ChangeKind::TrailingSeparator
    } else if signs::is_no_value(actual) && !signs::is_no_value(expected) {
        ChangeKind::NoValue
    } else if signs::has_placeholder(actual) && !signs::has_placeholder(expected) {
        ChangeKind::Placeholder
    } else if matches!(actual.trim(), r"\n" | r"\t" | "/n" | "/t") && expected.trim().is_empty() {
        ChangeKind::WrittenEscape
    } else if is_code_of(expected, actual) || is_code_of(actual, expected) {
        ChangeKind::CharacterCode
    } else if both(|c| c.is_whitespace() || ".,:;!?'\"()-".contains(c)) {
        ChangeKind::Punctuation
    } else if is_cut_short(expected, actual) || is_cut_short(actual, expected) {
        ChangeKind::WordEnd
    } else if is_misspelling(expected, actual) {
        ChangeKind::Spelling
    } else {
        ChangeKind::Text
    }
}

/// A row of one symbol that is too long or too short.
fn repeats(hunk: &Hunk) -> Option<ChangeKind> {
    let changed = [hunk.expected, hunk.actual].concat();
    let symbol = changed
        .trim()
        .chars()
        .next()
        .filter(|c| !c.is_alphanumeric())?;
    let in_row = |c: &char| *c == symbol || *c == ' ';
    let count = |text: &str| text.matches(symbol).count();
    let before = last(hunk.before, CONTEXT).chars().rev().take_while(in_row);
    let beside: String = before
        .chain(first(hunk.after, CONTEXT).chars().take_while(in_row))
        .collect();
    let [expected, actual] = [hunk.expected, hunk.actual].map(|text| count(&beside) + count(text));
    let is_row = count(&beside) > 0 && (expected.max(actual) > 2 || !".,:;!?".contains(symbol));
    let is_one_sided = hunk.expected.is_empty() || hunk.actual.is_empty();
    (is_row && is_one_sided && beside.len() < CONTEXT && changed.chars().all(|c| in_row(&c)))
        .then_some(ChangeKind::Repeats { expected, actual })
}

fn is_end_of_series(hunk: &Hunk) -> bool {
    let is_numbers =
        |text: &str| numbers_in(text).next().is_some() && !text.contains(char::is_alphabetic);
    let before = last(hunk.before, REACH)
        .rsplit(char::is_alphabetic)
        .next()
        .unwrap_or_default();
    let after = first(hunk.after, REACH)
        .split(char::is_alphabetic)
        .next()
        .unwrap_or_default();
    let beside = [before, after].map(|text| numbers_in(text).count());
    let is_one_sided = hunk.expected.is_empty() || hunk.actual.is_empty();
    let changed = [hunk.expected, hunk.actual].concat();
    is_one_sided
        && is_numbers(&changed)
        && changed.contains([' ', ','])
        && matches!(beside, [0, (2..)] | [(2..), 0])
}

fn are_opposites(expected: &str, actual: &str) -> bool {
    let is = |[one, other]: [&str; 2]| {
        expected.eq_ignore_ascii_case(one) && actual.eq_ignore_ascii_case(other)
    };
    OPPOSITES
        .into_iter()
        .any(|[one, other]| is([one, other]) || is([other, one]))
}

fn is_trailing_separator(hunk: &Hunk) -> bool {
    let (separator, items) = (hunk.actual.trim(), last(hunk.before, CONTEXT).trim_end());
    let closes = first(hunk.after, REACH)
        .chars()
        .all(|c| " ])}.".contains(c));
    let is_mark = !separator.is_empty() && separator.chars().all(|c| ",;-+>|/x*".contains(c));
    let is_list = is_mark && items.contains(separator) && !items.ends_with(separator);
    hunk.expected.is_empty() && closes && is_list
}

fn is_code_of(character: &str, code: &str) -> bool {
    let is_code = |c: char| !c.is_ascii_digit() && code.parse() == Ok(u32::from(c));
    character.parse().is_ok_and(is_code)
}

fn is_cut_short(word: &str, part: &str) -> bool {
    let rest = word.strip_prefix(part).or_else(|| word.strip_suffix(part));
    part.len() > 1
        && word.chars().all(char::is_alphabetic)
        && rest.is_some_and(|rest| rest.chars().count() == 1)
}

/// Short words that differ by a letter are as likely to be two different words.
fn is_misspelling(expected: &str, actual: &str) -> bool {
    let is_word = |text: &str| text.len() <= 2 * REACH && text.chars().all(char::is_alphabetic);
    let letters = expected.chars().count();
    is_word(expected)
        && is_word(actual)
        && letters >= 4
        && strsim::osa_distance(expected, actual) <= 1 + letters / 9
}

/// One character that cannot be seen or passes for another, where it is all that differs.
fn strange_character(hunk: &Hunk) -> Option<Change> {
    let parts = Parted::new(hunk.expected, hunk.actual);
    let (wanted, found) = (
        parts.expected.parse::<char>().ok(),
        parts.actual.parse::<char>().ok(),
    );
    let plain = found.and_then(passes_for);
    let kind = if plain.is_some_and(|plain| {
        !parts.expected.is_empty() && parts.expected.chars().all(|c| c == plain)
    }) {
        ChangeKind::LookAlike
    } else if found.is_some_and(is_invisible) && parts.expected.is_empty() {
        ChangeKind::Invisible
    } else if wanted.is_some_and(|c| {
        (is_invisible(c) && parts.actual.is_empty()) || (found.is_some() && passes_for(c) == found)
    }) {
        ChangeKind::SpecialCharacter
    } else {
        return None;
    };
    let before = [last(hunk.before, REACH), parts.head].concat();
    let after = [parts.tail, first(hunk.after, REACH)].concat();
    Some(Change::once(
        kind,
        brief(parts.expected),
        parts.actual.into(),
        position(&before, &after),
    ))
}

/// Punctuation is the better landmark, since it is the same in every case.
fn position(before: &str, after: &str) -> Position {
    if before.is_empty() {
        return Position::Start;
    }
    if after.is_empty() {
        return Position::End;
    }
    let is_mark = |c: char| ":,.!?;".contains(c);
    match (word_before(before), word_after(after)) {
        (Some(word), Some(next)) if !word.ends_with(is_mark) && next.starts_with(is_mark) => {
            Position::Before(next.into())
        }
        (Some(word), _) => Position::After(word.into()),
        (None, Some(next)) => Position::Before(next.into()),
        (None, None) => Position::Anywhere,
    }
}

/// Beside a word that says what a number means.
fn beside_label(hunk: &Hunk) -> Position {
    let is_label = |word: &&str| word.chars().filter(|c| c.is_alphabetic()).count() > 1;
    let after = word_before(hunk.before)
        .filter(is_label)
        .map(|word| Position::After(word.into()));
    after
        .or_else(|| {
            word_after(hunk.after)
                .filter(is_label)
                .map(|word| Position::Before(word.into()))
        })
        .unwrap_or_else(|| among_numbers(hunk))
}

fn among_numbers(hunk: &Hunk) -> Position {
    if hunk.before.len() > CONTEXT {
        return Position::Anywhere;
    }
    let earlier = numbers_in(hunk.before).count();
    let is_alone = earlier == 0 && numbers_in(first(hunk.after, CONTEXT)).next().is_none();
    if is_alone {
        Position::Anywhere
    } else {
        Position::Nth(earlier + 1)
    }
}

fn word_before(text: &str) -> Option<&str> {
    last(text, REACH).split_whitespace().next_back()
}

fn word_after(text: &str) -> Option<&str> {
    first(text, REACH).split_whitespace().next()
}
