//! Drawing two lines so that their difference can be seen, and cutting text short.

use unicode_normalization::char::is_combining_mark;

use super::characters::{code, is_invisible, passes_for, visible};
use crate::outcome::Difference;

/// How many characters are kept before, within and after the fault when a line is too long to show whole.
const BEFORE: usize = 36;
const WITHIN: usize = 48;
const AFTER: usize = 16;
const WHOLE_LINE: usize = 100;
const LONGEST_QUOTE: usize = 60;

/// Two texts as what they share at the start, the part of each that differs, and what they share at the end.
pub struct Parted<'a> {
    pub head: &'a str,
    pub expected: &'a str,
    pub actual: &'a str,
    pub tail: &'a str,
}

impl<'a> Parted<'a> {
    pub fn new(expected: &'a str, actual: &'a str) -> Self {
        let (head, expected) = expected.split_at(shared(expected.chars(), actual.chars()));
        let actual = &actual[head.len()..];
        let (expected, tail) = expected
            .split_at(expected.len() - shared(expected.chars().rev(), actual.chars().rev()));
        Self {
            head,
            expected,
            actual: &actual[..actual.len() - tail.len()],
            tail,
        }
    }
}

pub fn difference(expected: Option<&str>, actual: Option<&str>) -> Difference {
    let parts = Parted::new(expected.unwrap_or_default(), actual.unwrap_or_default());
    let fits = [expected, actual]
        .iter()
        .flatten()
        .all(|line| line.chars().nth(WHOLE_LINE).is_none());
    let (before, within, after) = if fits {
        (WHOLE_LINE, WHOLE_LINE, WHOLE_LINE)
    } else {
        (BEFORE, WITHIN, AFTER)
    };
    let plain = |text: &str| visible(text).replace('\t', "→");
    let kept = last(parts.head, before);
    let head = format!(
        "{}{}",
        if kept.len() < parts.head.len() {
            "…"
        } else {
            ""
        },
        plain(kept)
    );
    let unspaced = |text: &str| first(text, within).replace([' ', '\t'], "");
    let only_spacing = unspaced(parts.expected) == unspaced(parts.actual);
    let both = !parts.expected.is_empty() && !parts.actual.is_empty();
    let side = |fault: &str| {
        let kept = first(fault, within);
        let drawn = draw_fault(
            kept,
            only_spacing,
            parts.tail.trim_start_matches(' ').is_empty(),
            both,
        );
        let tail = if kept.len() < fault.len() {
            "…".into()
        } else {
            plain(&shorten(parts.tail, after))
        };
        (format!("{head}{drawn}{tail}"), drawn.chars().count())
    };
    let ((wanted, expected_length), (found, actual_length)) =
        (side(parts.expected), side(parts.actual));
    // A blank line would look like no line at all.
    let or_blank = |line: String, other: Option<&str>| match other {
        None if line.is_empty() => "↵".into(),
        _ => line,
    };
    Difference {
        expected: expected.map(|_| or_blank(wanted, actual)),
        actual: actual.map(|_| or_blank(found, expected)),
        start: head.chars().count(),
        expected_length,
        actual_length,
        grid: None,
    }
}

/// Two lines that have nothing to do with each other, each marked whole. `None` if they would look the same.
pub fn whole_lines(expected: Option<&str>, actual: Option<&str>) -> Option<Difference> {
    let drawn = |line: &str| match line {
        "" => "↵".into(),
        _ if line.trim().is_empty() => draw_fault(first(line, WHOLE_LINE), true, true, false),
        _ => visible(&shorten(line, WHOLE_LINE)).replace('\t', "→"),
    };
    let [expected, actual] = [expected, actual].map(|line| line.map(drawn));
    let length = |line: &Option<String>| line.as_ref().map_or(0, |line| line.chars().count());
    (expected != actual).then(|| Difference {
        start: 0,
        expected_length: length(&expected),
        actual_length: length(&actual),
        expected,
        actual,
        grid: None,
    })
}

/// Short enough to quote in a sentence.
pub fn brief(text: &str) -> String {
    shorten(text, LONGEST_QUOTE)
}

pub fn shorten(text: &str, most: usize) -> String {
    let kept = first(text, most);
    if kept.len() < text.len() {
        format!("{kept}…")
    } else {
        kept.into()
    }
}

pub fn first(text: &str, count: usize) -> &str {
    text.char_indices()
        .nth(count)
        .map_or(text, |(end, _)| &text[..end])
}

pub fn last(text: &str, count: usize) -> &str {
    text.char_indices()
        .rev()
        .take(count)
        .last()
        .map_or("", |(start, _)| &text[start..])
}

fn shared(a: impl Iterator<Item = char>, b: impl Iterator<Item = char>) -> usize {
    a.zip(b)
        .take_while(|(a, b)| a == b)
        .map(|(c, _)| c.len_utf8())
        .sum()
}

/// No table lists every look-alike, so a rare character that stands opposite another gets its code as well.
fn draw_fault(fault: &str, only_spacing: bool, ends_line: bool, has_opposite: bool) -> String {
    let text_end = fault.trim_end_matches(' ').len();
    let draw = |(index, c): (usize, char)| match c {
        ' ' if only_spacing || text_end == 0 || (ends_line && index >= text_end) => "·".into(),
        '\t' => "→".into(),
        '·' | '→' | '↵' | '‹' | '›' => format!("‹U+{:04X}›", u32::from(c)),
        _ if is_invisible(c) || passes_for(c).is_some() || (index == 0 && is_combining_mark(c)) => {
            code(c)
        }
        _ if index == 0 && has_opposite && c > 'ÿ' => format!("{c}{}", code(c)),
        _ => c.to_string(),
    };
    fault.char_indices().map(draw).collect()
}
