//! `compare = "words"`: the first words that differ, however the text is laid out.

use crate::compare::align::align;
use crate::compare::draw::brief;
use crate::compare::line::{self, number::is_number};
use crate::compare::lines::Texts;
use crate::compare::mismatch::{Finding, NOWHERE};
use crate::outcome::slip::{Change, ChangeKind, Form, LineFault, Position, TextFault};

/// How many words are studied from the first wrong one, and how many right ones are shown before it.
const STUDIED: usize = 12;
const LEAD: usize = 2;

pub fn explain(texts: &Texts) -> Finding {
    let (expected, actual) = (
        texts.expected.split_ascii_whitespace(),
        texts.actual.split_ascii_whitespace(),
    );
    let same = |a: &str, b: &str| texts.likeness.same(a, b);
    let good = expected
        .clone()
        .zip(actual.clone())
        .take_while(|(a, b)| same(a, b))
        .count();
    let lead: Vec<_> = actual
        .clone()
        .take(good)
        .skip(good.saturating_sub(LEAD))
        .collect();
    let wanted: Vec<_> = expected.skip(good).take(STUDIED).collect();
    let found: Vec<_> = actual.skip(good).take(STUDIED).collect();
    let price = |a: usize, b: usize| if same(wanted[a], found[b]) { 0 } else { 15 };
    let steps = align((wanted.len(), found.len()), |_| false, price);
    // Both sides end at a word that they share, so that the cut itself is no difference.
    let shared = steps.iter().find(|step| !step.is_fault());
    let (wanted_end, found_end) = shared.map_or((wanted.len(), found.len()), |step| {
        (step.expected, step.actual)
    });
    let fault = if found.is_empty() {
        let next = Form {
            pieces: vec![brief(&wanted.join(" "))],
        };
        TextFault::StopsShort {
            next,
            missing: 0,
            moment: texts.moment(),
            in_series: false,
        }
    } else {
        TextFault::Line(wrong_words(
            &wanted[..wanted_end],
            &found[..found_end],
            lead.last().copied(),
            texts,
        ))
    };
    let phrase = |words: &[&str], end: usize| {
        [&lead[..], &words[..words.len().min(end + 1)]]
            .concat()
            .join(" ")
    };
    let finding =
        Finding::from(fault).showing(&phrase(&wanted, wanted_end), &phrase(&found, found_end));
    let Some(word) = found.first() else {
        return finding.at(NOWHERE);
    };
    let before = &texts.actual[..word.as_ptr().addr() - texts.actual.as_ptr().addr()];
    Finding {
        line: before.matches('\n').count(),
        column: before.rsplit('\n').next().map_or(0, str::len),
        ..finding
    }
}

/// The words may lie on several lines, so nothing is said of a line's start, its end or its whole.
fn wrong_words(
    wanted: &[&str],
    found: &[&str],
    previous: Option<&str>,
    texts: &Texts,
) -> LineFault {
    let position = previous.map_or(Position::Start, |word| Position::After(brief(word)));
    let (expected, actual) = match (wanted, found) {
        ([wanted, ..], [found, ..]) if is_number(wanted) && is_number(found) => {
            ((*wanted).into(), (*found).into())
        }
        _ => (wanted.join(" "), found.join(" ")),
    };
    let is_plain = |change: &Change| !matches!(change.position, Position::Start | Position::End);
    match line::explain(&expected, &actual, texts.likeness) {
        LineFault::Changes {
            first,
            further,
            unnamed: 0,
            ..
        } if further.is_empty() && (is_plain(&first) || first.expected == expected) => {
            LineFault::of(Change {
                position: if is_plain(&first) {
                    first.position.clone()
                } else {
                    position
                },
                ..first
            })
        }
        fault @ (LineFault::Filler { .. }
        | LineFault::StrayBytes
        | LineFault::Nul
        | LineFault::EndOfInput
        | LineFault::TerminalCodes
        | LineFault::Accent
        | LineFault::Address { .. }
        | LineFault::Brackets) => fault,
        _ => LineFault::of(Change::once(
            ChangeKind::Text,
            brief(&expected),
            brief(&actual),
            position,
        )),
    }
}
