//! Telling what a missing or an extra line is, from the lines around it.

use std::collections::BTreeSet;

use crate::compare::draw::{brief, first};
use crate::compare::likeness::without_numbers;
use crate::compare::line::signs;
use crate::compare::lines::{Texts, is_blank};
use crate::outcome::slip::{ExtraLook, Moment, TextFault};

/// The expected lines on each side of a place in the text.
#[derive(Clone, Copy, Default)]
pub struct Neighbours<'a> {
    pub previous: Option<&'a str>,
    pub next: Option<&'a str>,
}

impl Neighbours<'_> {
    /// Whether `line` could come from the loop that printed one of them.
    pub fn include_the_like_of(self, line: &str) -> bool {
        [self.previous, self.next]
            .into_iter()
            .flatten()
            .any(|other| are_alike(line, other))
    }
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
pub fn extra_lines(texts: &Texts, line: &str, count: usize, around: Neighbours) -> TextFault {
    if let Some(fault) = signs::unreadable("", line) {
        return TextFault::Line(fault);
    }
    TextFault::ExtraLines {
        first: brief(line),
        count,
        look: look(texts, line, around),
    }
}

fn look(texts: &Texts, line: &str, around: Neighbours) -> ExtraLook {
    let expected = || texts.lines(texts.expected);
    let is_series = expected()
        .filter(|wanted| are_alike(wanted, line))
        .nth(1)
        .is_some();
    let asks = signs::opening_prompt(line).is_some_and(|prompt| prompt.len() == line.len());
    if is_series && around.include_the_like_of(line) {
        ExtraLook::FurtherRound
    } else if expected().any(|wanted| wanted == line) {
        ExtraLook::Repeat
    } else if signs::is_no_value(line) {
        ExtraLook::NoValue
    } else if signs::is_debugging(line) {
        ExtraLook::Debugging
    } else if asks && texts.moment() == Moment::WholeRun && !expected().any(signs::may_prompt) {
        ExtraLook::Prompt
    } else if around.next.is_some_and(|next| are_alike(line, next)) {
        ExtraLook::Unfinished
    } else if around.next.is_none() && around.previous.is_some() {
        ExtraLook::AfterTheEnd
    } else {
        ExtraLook::Other
    }
}
