//! The stretches in which two lines differ, each made of whole words, numbers, gaps and marks.

use std::ops::Range;

use unicode_normalization::char::is_combining_mark;

use crate::compare::align::{Edit, GAP, Sketch, Step, align};
use crate::compare::likeness::{Atom, Likeness, atoms, fold};

pub const SPACING: [char; 2] = [' ', '\t'];
/// How many tokens of each line are lined up, once what they share at both ends is set aside.
const MOST_TOKENS: usize = 400;
const LONGEST_LINE: usize = 1 << 20;

/// `before`, `actual` and `after` make up the program's line.
pub struct Hunk<'a> {
    pub expected: &'a str,
    pub before: &'a str,
    pub actual: &'a str,
    pub after: &'a str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Word,
    Number,
    Gap,
    Mark,
}

#[derive(Clone, Copy)]
struct Token<'a> {
    class: Class,
    text: &'a str,
    start: usize,
}

/// Bytes of each line.
struct Span {
    expected: Range<usize>,
    actual: Range<usize>,
}

/// Making every hunk's change mends the line. `None` if the lines have too little in common, or differ too widely.
pub fn between<'a>(
    expected: &'a str,
    actual: &'a str,
    likeness: Likeness,
) -> Option<Vec<Hunk<'a>>> {
    if expected.len().max(actual.len()) > LONGEST_LINE {
        return None;
    }
    let spans = in_separators(expected, actual, &SPACING)
        .or_else(|| in_separators(expected, actual, &[' ', '\t', ',']))
        .or_else(|| in_tokens(expected, actual, likeness))?;
    let hunk = |span: Span| Hunk {
        expected: &expected[span.expected],
        before: &actual[..span.actual.start],
        after: &actual[span.actual.end..],
        actual: &actual[span.actual],
    };
    Some(spans.into_iter().map(hunk).collect())
}

/// The runs of separators that differ, if nothing else does. They may lie within a word or a number.
fn in_separators(expected: &str, actual: &str, separators: &[char]) -> Option<Vec<Span>> {
    let gap = |text: &str, from: usize| {
        from..text.len() - text[from..].trim_start_matches(separators).len()
    };
    let (mut spans, mut wanted, mut found) = (Vec::new(), gap(expected, 0), gap(actual, 0));
    loop {
        if expected[wanted.clone()] != actual[found.clone()] {
            spans.push(Span {
                expected: wanted.clone(),
                actual: found.clone(),
            });
        }
        let next = expected[wanted.end..].chars().next();
        if next != actual[found.end..].chars().next() {
            return None;
        }
        let Some(next) = next else { return Some(spans) };
        wanted = gap(expected, wanted.end + next.len_utf8());
        found = gap(actual, found.end + next.len_utf8());
    }
}

fn in_tokens(expected: &str, actual: &str, likeness: Likeness) -> Option<Vec<Span>> {
    let (wanted, found) = (tokens(expected), tokens(actual));
    let steps =
        in_step(&wanted, &found, likeness).or_else(|| lined_up(&wanted, &found, likeness))?;
    let start = |tokens: &[Token], index: usize, text: &str| {
        tokens.get(index).map_or(text.len(), |token| token.start)
    };
    let mut spans: Vec<Span> = Vec::new();
    let mut was_wording = false;
    for step in steps.iter().filter(|step| step.is_fault()) {
        let left = (step.edit != Edit::Extra).then(|| wanted[step.expected]);
        let right = (step.edit != Edit::Missing).then(|| found[step.actual]);
        let range = |from: usize, token: Option<Token>| {
            from..from + token.map_or(0, |token| token.text.len())
        };
        let span = Span {
            expected: range(start(&wanted, step.expected, expected), left),
            actual: range(start(&found, step.actual, actual), right),
        };
        // A number for a number, or a word in other capitals, is a change of its own. Other words run together.
        let stands_alone = left.zip(right).is_some_and(|(a, b)| a.is_variant_of(b));
        let is_wording = !stands_alone
            && [left, right]
                .iter()
                .flatten()
                .any(|token| token.class != Class::Gap);
        let joins = |last: &Span| match &actual[last.actual.end..span.actual.start] {
            "" => {
                !stands_alone
                    && (was_wording
                        || !is_variant(
                            &expected[last.expected.clone()],
                            &actual[last.actual.clone()],
                        ))
            }
            " " => was_wording && is_wording && !is_repeat(last, &span, expected, actual),
            _ => false,
        };
        if let Some(last) = spans.last_mut().filter(|last| joins(last)) {
            (last.expected.end, last.actual.end) = (span.expected.end, span.actual.end);
            was_wording |= is_wording;
        } else {
            spans.push(span);
            was_wording = is_wording;
        }
    }
    are_related(expected, actual, &spans).then_some(spans)
}

fn is_variant(expected: &str, actual: &str) -> bool {
    matches!((&tokens(expected)[..], &tokens(actual)[..]), ([a], [b]) if a.is_variant_of(*b))
}

/// As in a row of cells, where the same change is needed again and again.
fn is_repeat(last: &Span, next: &Span, expected: &str, actual: &str) -> bool {
    expected[last.expected.clone()] == expected[next.expected.clone()]
        && actual[last.actual.clone()] == actual[next.actual.clone()]
}

/// Whether enough of the expected words are there for a list of changes to be of use.
fn are_related(expected: &str, actual: &str, spans: &[Span]) -> bool {
    let letters = |text: &str| text.chars().filter(|c| c.is_alphabetic()).count();
    let lost: usize = spans
        .iter()
        .map(|span| letters(&expected[span.expected.clone()]))
        .sum();
    let is_plain =
        |span: &Span| span.actual.is_empty() || expected.split_whitespace().nth(2).is_none();
    let is_short = matches!(spans, [only] if is_plain(only));
    is_short
        || 3 * lost <= 2 * letters(expected)
        || Sketch::of(expected).similarity(&Sketch::of(actual)) >= 50
}

/// Token for token, where the lines differ only in their numbers and capitals.
fn in_step(wanted: &[Token], found: &[Token], likeness: Likeness) -> Option<Vec<Step>> {
    if wanted.len() != found.len() {
        return None;
    }
    let step = |(index, (a, b)): (usize, (&Token, &Token))| {
        let edit = if likeness.same(a.text, b.text) {
            Edit::Same
        } else {
            a.is_variant_of(*b).then_some(Edit::Changed)?
        };
        Some(Step {
            edit,
            expected: index,
            actual: index,
        })
    };
    wanted.iter().zip(found).enumerate().map(step).collect()
}

fn lined_up(wanted: &[Token], found: &[Token], likeness: Likeness) -> Option<Vec<Step>> {
    let same = |(a, b): &(&Token, &Token)| likeness.same(a.text, b.text);
    let head = wanted.iter().zip(found).take_while(same).count();
    let (wanted, found) = (&wanted[head..], &found[head..]);
    let tail = wanted
        .iter()
        .rev()
        .zip(found.iter().rev())
        .take_while(same)
        .count();
    let (wanted, found) = (&wanted[..wanted.len() - tail], &found[..found.len() - tail]);
    if wanted.len().max(found.len()) > MOST_TOKENS {
        return None;
    }
    let price = |left: usize, right: usize| {
        let (a, b) = (wanted[left], found[right]);
        match (a.class, b.class) {
            _ if likeness.same(a.text, b.text) => 0,
            _ if a.is_variant_of(b) => GAP / 2,
            (a, b) if a == b => GAP,
            (Class::Gap, _) | (_, Class::Gap) => 2 * GAP + 1,
            _ => 2 * GAP - 1,
        }
    };
    let steps = align((wanted.len(), found.len()), |_| false, price);
    let in_whole_line = |step: Step| Step {
        expected: step.expected + head,
        actual: step.actual + head,
        ..step
    };
    Some(steps.into_iter().map(in_whole_line).collect())
}

impl Token<'_> {
    fn is_variant_of(self, other: Self) -> bool {
        self.class == other.class
            && (self.class == Class::Number
                || self.text.chars().map(fold).eq(other.text.chars().map(fold)))
    }
}

fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut start = 0;
    for atom in atoms(text, true) {
        let class = match atom {
            Atom::Number(_) => Class::Number,
            Atom::Character(c) if SPACING.contains(&c) => Class::Gap,
            Atom::Character(c) if c.is_alphabetic() || is_combining_mark(c) => Class::Word,
            Atom::Character(_) => Class::Mark,
        };
        let end = start + atom.bytes();
        match tokens.last_mut() {
            Some(last) if last.class == class && matches!(class, Class::Word | Class::Gap) => {
                last.text = &text[last.start..end];
            }
            _ => tokens.push(Token {
                class,
                text: &text[start..end],
                start,
            }),
        }
        start = end;
    }
    tokens
}
