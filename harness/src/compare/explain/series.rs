//! Telling what a missing or an extra line is, from the lines around it.

use std::collections::BTreeSet;

use crate::compare::draw::{brief, first};
use crate::compare::likeness::without_numbers;
use crate::compare::line::signs;
use crate::compare::lines::{Texts, is_blank};
use crate::compare::pattern::Want;
use crate::outcome::slip::{ExtraLook, Moment, TextFault};

/// How many expected lines on each side are studied.
const REACH: usize = 50;

/// The expected lines on each side of a place in the text, the nearest first. One with wildcards is empty.
#[derive(Default)]
pub struct Neighbours<'a> {
    before: Vec<&'a str>,
    after: Vec<&'a str>,
}

impl<'a> Neighbours<'a> {
    pub fn new(before: &'a [Want], after: &'a [Want]) -> Self {
        let text = |want: &'a Want| want.literal().unwrap_or_default();
        Self {
            before: before.iter().rev().take(REACH).map(text).collect(),
            after: after.iter().take(REACH).map(text).collect(),
        }
    }

    /// Whether `line` would be the first or the last of a run of like lines, as a loop's bounds decide.
    pub fn end_a_series_with(&self, line: &str) -> bool {
        let adjoins = |side: &[&str]| side.first().is_some_and(|other| are_alike(line, other));
        (adjoins(&self.before) && count_alike(&self.after, line) == 0)
            || (adjoins(&self.after) && count_alike(&self.before, line) == 0)
    }

    /// Whether a run of like lines starts here.
    pub fn start_a_series(&self) -> bool {
        matches!(self.after[..], [first, second, ..] if are_alike(first, second) && self.end_a_series_with(first))
    }
}

fn count_alike(lines: &[&str], line: &str) -> usize {
    lines.iter().filter(|other| are_alike(line, other)).count()
}

/// Lines from one statement differ in their numbers, or in how often they repeat a character.
pub fn are_alike(one: &str, other: &str) -> bool {
    let alphabet = |line: &str| -> BTreeSet<char> {
        without_numbers(first(line, 200), '0')
            .chars()
            .filter(|c| !c.is_whitespace())
            .collect()
    };
    !is_blank(one) && alphabet(one) == alphabet(other)
}

/// `count` unwanted lines that are not blank, of which `line` is the first.
pub fn extra_lines(texts: &Texts, line: &str, count: usize, around: &Neighbours) -> TextFault {
    if let Some(fault) = signs::unreadable("", line) {
        return TextFault::Line(fault);
    }
    TextFault::ExtraLines {
        first: brief(line),
        count,
        look: look(texts, line, around),
    }
}

fn look(texts: &Texts, line: &str, around: &Neighbours) -> ExtraLook {
    let expected = || texts.lines(texts.expected);
    let alike = count_alike(&around.before, line) + count_alike(&around.after, line);
    let asks = signs::opening_prompt(line).is_some_and(|prompt| prompt.len() == line.len());
    if alike > 1 && around.end_a_series_with(line) {
        ExtraLook::FurtherRound
    } else if expected().any(|wanted| wanted == line) {
        ExtraLook::Repeat
    } else if signs::is_no_value(line) {
        ExtraLook::NoValue
    } else if signs::is_debugging(line) {
        ExtraLook::Debugging
    } else if asks && texts.moment() == Moment::WholeRun && !expected().any(signs::may_prompt) {
        ExtraLook::Prompt
    } else if alike == 1
        && around
            .after
            .first()
            .is_some_and(|next| are_alike(line, next))
    {
        ExtraLook::Unfinished
    } else if around.after.is_empty() && !around.before.is_empty() {
        ExtraLook::AfterTheEnd
    } else {
        ExtraLook::Other
    }
}
