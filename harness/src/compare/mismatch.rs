//! What comparing gives back when two things differ.

use super::draw;
use crate::outcome::slip::TextFault;
use crate::outcome::{Difference, TextSlip, ValueSlip};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextMismatch {
    pub slip: TextSlip,
    pub difference: Option<Difference>,
    /// The line at fault, from 0, in the program's own text, before `extract`.
    pub line: usize,
    /// The byte of that text at which the first wrong text starts. Where a line lacks its end, it is the last character
    /// of that line; where the text stops short, it is the text's length.
    pub offset: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ValueMismatch {
    pub slip: ValueSlip,
    pub difference: Option<Difference>,
}

/// The line of a fault that lies in no line that was printed.
pub const NOWHERE: usize = usize::MAX;

/// The column of the line break itself, after any spaces that were not compared.
pub const LINE_BREAK: usize = usize::MAX;

/// A fault in the text that was compared, before it is traced back to the text that was printed.
pub struct Finding {
    pub fault: TextFault,
    pub difference: Option<Difference>,
    pub line: usize,
    /// In bytes.
    pub column: usize,
}

impl From<TextFault> for Finding {
    fn from(fault: TextFault) -> Self {
        Self {
            fault,
            difference: None,
            line: 0,
            column: 0,
        }
    }
}

impl Finding {
    /// For two lines that are partly alike.
    pub fn showing(self, expected: &str, actual: &str) -> Self {
        let start = first_wrong_byte(&draw::Parted::new(expected, actual));
        let last_character = actual
            .char_indices()
            .next_back()
            .map_or(0, |(index, _)| index);
        Self {
            difference: Some(draw::difference(Some(expected), Some(actual))),
            column: start.min(last_character),
            ..self
        }
    }

    /// For two lines that have nothing to do with each other, whatever letters they happen to share.
    pub fn showing_whole(self, expected: Option<&str>, actual: Option<&str>) -> Self {
        Self {
            difference: draw::whole_lines(expected, actual),
            ..self
        }
    }

    pub fn at(self, line: usize) -> Self {
        Self { line, ..self }
    }
}

/// Where the text starts whose statement is to be mended.
fn first_wrong_byte(parts: &draw::Parted) -> usize {
    let start = parts.head.len();
    match parts.head.chars().next_back() {
        // A run that is too short is the work of what printed the run, and not of what follows it.
        Some(last)
            if !last.is_alphanumeric()
                && parts.actual.is_empty()
                && parts.expected.chars().all(|c| c == last) =>
        {
            start - last.len_utf8()
        }
        // The space before an extra item may have come with the item before it.
        _ if parts.expected.is_empty() => start + parts.actual.find(|c| c != ' ').unwrap_or(0),
        _ => start,
    }
}
