//! What is wrong within one line: a strange character, letter case, spacing, punctuation, a number or a word.

use unicode_normalization::UnicodeNormalization;

use super::{spacing, words};
use crate::compare::Mismatch;
use crate::compare::characters::{name, passes_for};
use crate::compare::draw::{Parted, first, last, quote};
use crate::compare::likeness::{Atom, Likeness, atoms, fold, numbers_in, without_numbers};

/// How many characters on each side of the first difference are studied.
const REACH: usize = 400;

/// The two lines must not count as the same.
pub fn slip(expected: &str, actual: &str, likeness: Likeness) -> Mismatch {
    let harmonised = likeness.harmonise(expected, actual);
    let expected = if harmonised == actual {
        expected
    } else {
        &harmonised
    };
    let head = Parted::new(expected, actual).head;
    let from = head.len() - last(head, REACH).len();
    let (wanted, found) = (
        first(&expected[from..], 2 * REACH),
        first(&actual[from..], 2 * REACH),
    );
    let parts = Parted::new(wanted, found);
    let mismatch = unreadable(parts.actual)
        .or_else(|| strange_character(&parts, wanted, found))
        .or_else(|| letter_case(wanted, found))
        .or_else(|| spacing::explain(wanted, found))
        .or_else(|| copied_hash(wanted, found))
        .or_else(|| number(wanted, found, likeness))
        .or_else(|| punctuation(&parts))
        .unwrap_or_else(|| words::explain(wanted, found, likeness));
    mismatch.showing(Some(expected), Some(actual))
}

pub fn unreadable(text: &str) -> Option<Mismatch> {
    if text.contains(char::REPLACEMENT_CHARACTER) {
        let message = "The output has bytes that are not UTF-8 text, shown as �. Save your file as UTF-8, and check \
                       that you print only what you have given a value.";
        return Some(Mismatch::new(message, "print bytes that are not UTF-8"));
    }
    text.contains("\x1b[").then(|| {
        let message = "The output has terminal codes, such as those for colour or for clearing the screen. \
                       Print plain text only.";
        Mismatch::new(message, "print terminal escape codes")
    })
}

fn strange_character(parts: &Parted, expected: &str, actual: &str) -> Option<Mismatch> {
    let opening = |text: &str, other: &str| {
        let c = text.chars().next().filter(|&c| !other.starts_with(c))?;
        Some((c, name(c)?))
    };
    if let Some((c, name)) = opening(parts.actual, parts.expected) {
        let advice = match passes_for(c).filter(|&plain| parts.expected.starts_with(plain)) {
            Some(' ') => " in place of an ordinary space. That comes from copying and pasting: type it again.".into(),
            Some(plain) => format!(" that only looks like `{plain}`. That comes from copying and pasting: retype it."),
            None => " that should not be there.".into(),
        };
        return Some(Mismatch::new(
            format!("This line has {name}{advice}"),
            format!("print {name}"),
        ));
    }
    if let Some((_, name)) = opening(parts.expected, parts.actual) {
        return Some(Mismatch::new(
            format!("This line should have {name} here."),
            format!("leave out {name}"),
        ));
    }
    expected.nfc().eq(actual.nfc()).then(|| {
        let message = "An accented letter is stored differently: as one character on one side, and as a letter and \
                       a separate accent on the other. Copy it from the expected text.";
        Mismatch::new(message, "store an accented letter differently")
    })
}

fn letter_case(expected: &str, actual: &str) -> Option<Mismatch> {
    if !expected.chars().map(fold).eq(actual.chars().map(fold)) {
        return None;
    }
    let words = |text| str::split(text, |c: char| !c.is_alphanumeric());
    let (wanted, found) = words(expected)
        .zip(words(actual))
        .find(|(wanted, found)| wanted != found)?;
    Some(words::wrong_case(wanted, found))
}

fn copied_hash(expected: &str, actual: &str) -> Option<Mismatch> {
    let bare = |text: &str| text.replace(['#', ' '], "");
    let is_stray = actual.trim().starts_with('#') || actual.trim().ends_with('#');
    (is_stray && !expected.contains('#') && bare(expected) == bare(actual)).then(|| {
        let message = "There is a `#` that should not be printed. In an example it only marks an input or a comment.";
        Mismatch::new(message, "print a `#` copied from an example")
    })
}

fn number(expected: &str, actual: &str, likeness: Likeness) -> Option<Mismatch> {
    if without_numbers(expected, '0') != without_numbers(actual, '0') {
        return None;
    }
    let mut pairs = numbers_in(expected).zip(numbers_in(actual)).enumerate();
    let (index, (wanted, found)) =
        pairs.find(|(_, (wanted, found))| !likeness.same(wanted, found))?;
    let masked: String = atoms(expected, true)
        .map(|atom| {
            if let Atom::Character(c) = atom {
                c
            } else {
                '\0'
            }
        })
        .collect();
    let mut texts = masked.split('\0').skip(index);
    let label = |word: Option<&str>| {
        word.filter(|word| word.contains(char::is_alphabetic))
            .map(quote)
    };
    let after = label(
        texts
            .next()
            .and_then(|text| text.split_whitespace().next_back()),
    );
    let before = label(texts.next().and_then(|text| text.split_whitespace().next()));
    let place = after
        .map(|word| format!(" after {word}"))
        .or(before.map(|word| format!(" before {word}")));
    let place = place.unwrap_or_default();
    let change = format!("{} should be {}", quote(found), quote(wanted));
    let places = wanted
        .split_once('.')
        .map_or(0, |(_, decimals)| decimals.len());
    let value = found.parse::<f64>().ok().filter(|value| value.abs() < 1e15);
    let rounds_to_it =
        value.is_some_and(|value| places > 0 && format!("{value:.places$}") == wanted);
    Some(if likeness.tolerance.is_some() {
        Mismatch::new(
            format!("A number is not close enough: {change}."),
            format!("print a wrong number{place}"),
        )
    } else if rounds_to_it || (value.is_some() && value == wanted.parse().ok()) {
        let message = format!(
            "A number is right but written differently: {change}. Check its digits and decimals."
        );
        Mismatch::new(
            message,
            format!("write the number{place} in the wrong format"),
        )
    } else {
        Mismatch::new(
            format!("A number is wrong: {change}."),
            format!("print a wrong number{place}"),
        )
    })
}

fn punctuation(parts: &Parted) -> Option<Mismatch> {
    if parts.expected.contains(char::is_alphanumeric)
        || parts.actual.contains(char::is_alphanumeric)
    {
        return None;
    }
    let (wanted, found) = (quote(parts.expected.trim()), quote(parts.actual.trim()));
    let word = parts
        .head
        .split_whitespace()
        .next_back()
        .filter(|word| word.contains(char::is_alphabetic));
    let place = word
        .map(|word| format!(" after {}", quote(word)))
        .unwrap_or_default();
    let (message, cause) = match (parts.expected.trim(), parts.actual.trim()) {
        (_, "") => (
            format!("{wanted} is missing{place}"),
            format!("leave out {wanted}"),
        ),
        ("", _) => (
            format!("there is an extra {found}{place}"),
            format!("print an extra {found}"),
        ),
        _ => (
            format!("{found} should be {wanted}{place}"),
            format!("print {found} where the case wants {wanted}"),
        ),
    };
    Some(Mismatch::new(
        format!("The punctuation is different: {message}."),
        cause,
    ))
}
