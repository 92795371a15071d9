//! Which part of a program a difference in its output calls into question.

use crate::outcome::slip::{Change, ChangeKind, ExtraLook, LineFault, TextFault};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    /// The difference itself says what to change.
    Plain,
    /// A few characters are wrong, which is plain unless they come from a value.
    Characters,
    /// Something is repeated too often or too seldom.
    Rounds,
    /// So many spaces may come from a loop, or from a string.
    Spacing,
    /// Lines like their neighbours are missing.
    ShortSeries,
    Absent,
    Surplus,
    Order,
    /// The lines come in reverse order.
    Direction,
    Value,
    /// Other words may have been chosen, or the right ones may be worded otherwise.
    Words,
}

pub fn of(fault: &TextFault) -> Sign {
    match fault {
        TextFault::MissingLines {
            in_series: true, ..
        }
        | TextFault::StopsShort {
            in_series: true, ..
        }
        | TextFault::ExtraBlankLines {
            in_series: true, ..
        } => Sign::ShortSeries,
        TextFault::MissingLines { .. }
        | TextFault::StopsShort { .. }
        | TextFault::NothingFound { .. }
        | TextFault::NothingPrinted { .. } => Sign::Absent,
        TextFault::ExtraLines { look, .. } => match look {
            ExtraLook::FurtherRound => Sign::Rounds,
            ExtraLook::Prompt | ExtraLook::Debugging | ExtraLook::NoValue => Sign::Plain,
            _ => Sign::Surplus,
        },
        TextFault::Shifted { .. } | TextFault::CarriedOver { .. } => Sign::Value,
        TextFault::WrongForm { .. } | TextFault::WrongGap { .. } | TextFault::Unexpected => {
            Sign::Words
        }
        TextFault::OutOfOrder { .. } => Sign::Order,
        TextFault::UpsideDown { .. } => Sign::Direction,
        TextFault::Line(fault) => in_line(fault),
        _ => Sign::Plain,
    }
}

fn in_line(fault: &LineFault) -> Sign {
    match fault {
        LineFault::Changes { first, .. } => of_change(first),
        LineFault::Nul => Sign::Rounds,
        LineFault::Shifted { .. }
        | LineFault::Backwards
        | LineFault::Reordered
        | LineFault::Filler { .. }
        | LineFault::StrayBytes => Sign::Value,
        LineFault::Unrelated { .. } | LineFault::Reworded { .. } => Sign::Words,
        _ => Sign::Plain,
    }
}

fn of_change(change: &Change) -> Sign {
    let Change {
        expected, actual, ..
    } = change;
    let has_words = [expected, actual]
        .iter()
        .any(|text| text.contains(char::is_alphabetic));
    match &change.kind {
        ChangeKind::Repeats { .. } | ChangeKind::Items => Sign::Rounds,
        ChangeKind::Spacing => Sign::Spacing,
        ChangeKind::Number(fault) if !fault.is_format() => Sign::Value,
        ChangeKind::LetterCase
        | ChangeKind::Punctuation
        | ChangeKind::Spelling
        | ChangeKind::WordEnd => Sign::Characters,
        ChangeKind::NoValue => Sign::Value,
        ChangeKind::Text if !has_words && (expected.is_empty() || actual.is_empty()) => {
            Sign::Rounds
        }
        ChangeKind::Text if !has_words => Sign::Value,
        ChangeKind::Text if actual.is_empty() => Sign::Absent,
        ChangeKind::Text if expected.is_empty() => Sign::Surplus,
        ChangeKind::Text | ChangeKind::Opposite => Sign::Words,
        _ => Sign::Plain,
    }
}
