//! Finding what is really wrong with a text that does not match.

mod block;
mod breaks;
mod ending;
mod fill;
mod grid;
mod outline;
mod regular;
mod series;
mod single;
mod structure;
mod unordered;
mod words;

use super::decide::agree;
use super::lines::{Texts, is_blank};
use super::mismatch::{Finding, NOWHERE, TextMismatch};
use super::pattern::Pattern;
use crate::outcome::TextSlip;
use crate::outcome::slip::TextFault;
use crate::suite::Mode;

/// From this line on, a fault is too far down to be found by eye.
const DEEP: usize = 20;

/// `texts` must not match.
pub fn mismatch(texts: &Texts) -> TextMismatch {
    let mut finding = match texts.mode {
        Mode::Regex => regular::explain(texts),
        Mode::Words => words::explain(texts),
        Mode::Unordered => unordered::explain(texts),
        Mode::Lines | Mode::Exact | Mode::Pattern => in_order(texts),
    };
    if is_blank(texts.raw) && !is_blank(texts.expected) {
        finding.fault = TextFault::NothingPrinted {
            moment: texts.moment(),
        };
    } else if let TextFault::StopsShort { next, .. } = &finding.fault
        && is_blank(&texts.actual)
    {
        finding.fault = TextFault::NothingFound {
            wanted: next.clone(),
        };
    }
    let origin = texts.origin(finding.line, finding.column);
    // The lines of a later turn are not counted from the start of the output.
    let has_number = finding.line != NOWHERE && texts.context.earlier.is_empty();
    TextMismatch {
        slip: TextSlip {
            fault: finding.fault,
            line_number: (has_number && origin.line >= DEEP).then_some(origin.line + 1),
            extracted: texts.extract.is_some() && !is_blank(texts.raw),
        },
        difference: finding.difference,
        line: origin.line,
        offset: origin.offset,
    }
}

fn in_order(texts: &Texts) -> Finding {
    let body = texts.without_ending_counted();
    if texts.ending_counts && agree(&body) {
        return ending::explain(texts);
    }
    let pattern = Pattern::new(&body);
    match pattern.stuck(&body) {
        Some(stuck) => structure::explain(&body, &pattern, stuck),
        None if pattern.lacks_new_line => Finding::from(TextFault::NoNewMessage).at(NOWHERE),
        None => ending::explain(texts),
    }
}
