//! What a beginner reads for each kind of wrong output and wrong value.

mod groups;
mod layout;
mod lines;
mod mending;
mod values;

use crate::compare::{self, Context, TextMismatch};
use crate::suite::{Comparison, Mode};

/// The expected text, the program's, and a part of the sentence.
type Row<'a> = (&'a str, &'a str, &'a str);

fn mode(mode: Mode) -> Comparison {
    Comparison {
        mode,
        ..Comparison::default()
    }
}

#[track_caller]
fn mismatch(expected: &str, actual: &str, how: &Comparison, context: &Context) -> TextMismatch {
    *compare::text(expected, actual, how, context).expect_err(actual)
}

fn sentence(expected: &str, actual: &str, how: &Comparison, context: &Context) -> String {
    super::text(&mismatch(expected, actual, how, context).slip).sentence
}

#[track_caller]
fn says_in(how: &Comparison, context: &Context, rows: &[Row]) {
    let misses: Vec<_> = rows
        .iter()
        .map(|&(expected, actual, part)| (actual, part, sentence(expected, actual, how, context)))
        .filter(|(_, part, sentence)| !sentence.contains(part))
        .collect();
    assert!(misses.is_empty(), "{misses:#?}");
}

#[track_caller]
fn says(rows: &[Row]) {
    says_in(&mode(Mode::Lines), &Context::default(), rows);
}

/// Here each row ends with what the sentence must not claim.
#[track_caller]
fn never_says(rows: &[Row]) {
    for &(expected, actual, claim) in rows {
        let sentence = sentence(expected, actual, &mode(Mode::Lines), &Context::default());
        assert!(!sentence.contains(claim), "{actual:?}: {sentence}");
    }
}
