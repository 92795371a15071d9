//! The two texts made ready to compare: `extract` applied, and lines as each mode sees them.

use std::borrow::Cow;

use regex::Regex;

use super::context::Context;
use super::likeness::Likeness;
use super::mismatch::LINE_BREAK;
use crate::outcome::slip::Moment;
use crate::suite::{Comparison, Mode};

/// What does not count at the end of a line.
pub const TRAILING: [char; 3] = [' ', '\t', '\r'];

#[derive(Clone)]
pub struct Texts<'a> {
    pub expected: &'a str,
    /// The program's text after `extract`.
    pub actual: Cow<'a, str>,
    /// The program's text as it was printed.
    pub raw: &'a str,
    pub mode: Mode,
    pub likeness: Likeness,
    pub extract: Option<&'a Regex>,
    pub context: Context<'a>,
    /// Whether final newlines and blank lines count.
    pub ending_counts: bool,
}

impl<'a> Texts<'a> {
    pub fn new(
        expected: &'a str,
        raw: &'a str,
        how: &'a Comparison,
        context: &Context<'a>,
    ) -> Self {
        let extract = how.extract.as_ref();
        let actual = match extract {
            Some(regex) => extracted(regex, raw)
                .flat_map(|(_, found)| [found, "\n"])
                .collect(),
            None => Cow::Borrowed(raw),
        };
        let ending_counts = match how.mode {
            Mode::Exact => true,
            Mode::Words | Mode::Unordered => false,
            Mode::Lines | Mode::Pattern | Mode::Regex => context.before_input,
        };
        Self {
            expected,
            actual,
            raw,
            mode: how.mode,
            likeness: Likeness::of(how),
            extract,
            context: *context,
            ending_counts: ending_counts && extract.is_none(),
        }
    }

    /// Lazy, because a runaway program prints millions. Where the ending counts, a final newline opens an empty line.
    pub fn lines<'t>(&self, text: &'t str) -> impl Iterator<Item = &'t str> + Clone + use<'t> {
        let text = if self.ending_counts {
            text
        } else {
            self.without_ending(text)
        };
        let trailing: &[char] = if self.mode == Mode::Exact {
            &[]
        } else {
            &TRAILING
        };
        let no_lines = text.is_empty() && !self.ending_counts;
        text.split('\n')
            .skip(usize::from(no_lines))
            .map(move |line| line.trim_end_matches(trailing))
    }

    pub fn without_ending<'t>(&self, text: &'t str) -> &'t str {
        text.trim_end_matches(|c| c == '\n' || (self.mode != Mode::Exact && TRAILING.contains(&c)))
    }

    /// The same texts, for judging their lines apart from how they end.
    pub fn without_ending_counted(&self) -> Self {
        Self {
            ending_counts: false,
            ..self.clone()
        }
    }

    pub fn moment(&self) -> Moment {
        if self.context.before_input {
            Moment::BeforeInput
        } else if self.context.earlier.is_empty() {
            Moment::WholeRun
        } else {
            Moment::AfterLastInput
        }
    }

    /// Where a byte of a line of `actual` stands in the raw text. Past the end, it is on the line after the last.
    pub fn origin(&self, line: usize, column: usize) -> Origin {
        let found = match self.extract {
            Some(regex) => extracted(regex, self.raw).nth(line),
            None => self.raw.split_inclusive('\n').enumerate().nth(line),
        };
        let Some((line, text)) = found else {
            return Origin {
                line: self.raw.split_inclusive('\n').count(),
                offset: self.raw.len(),
            };
        };
        let start = text.as_ptr().addr() - self.raw.as_ptr().addr();
        let column = match column {
            LINE_BREAK => text.len().saturating_sub(1),
            within => within,
        };
        Origin {
            line,
            offset: self.raw.floor_char_boundary(start + column),
        }
    }
}

pub struct Origin {
    pub line: usize,
    pub offset: usize,
}

pub fn is_blank(text: &str) -> bool {
    text.trim_ascii().is_empty()
}

/// Each match that is not empty, with the index of its line.
fn extracted<'a>(regex: &'a Regex, raw: &'a str) -> impl Iterator<Item = (usize, &'a str)> {
    raw.split('\n').enumerate().flat_map(move |(index, line)| {
        let line = line.trim_end_matches('\r');
        // A trailing space must not hide a line from a regex that ends in `$`.
        let trimmed = line.trim_end_matches(TRAILING);
        let line = if trimmed.len() == line.len() || regex.is_match(line) {
            line
        } else {
            trimmed
        };
        regex
            .find_iter(line)
            .filter(|found| !found.is_empty())
            .map(move |found| (index, found.as_str()))
    })
}
