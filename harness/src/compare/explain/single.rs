//! One line set against the one that it should be.

use crate::compare::likeness::Likeness;
use crate::compare::line;
use crate::compare::mismatch::Finding;
use crate::outcome::slip::{LineFault, TextFault};

/// The two must not count as the same.
pub fn explain(expected: &str, actual: &str, likeness: Likeness) -> Finding {
    let fault = line::explain(expected, actual, likeness);
    let is_unrelated = matches!(
        fault,
        LineFault::Unrelated { .. } | LineFault::Reworded { .. }
    );
    let harmonised = likeness.harmonise(expected, actual);
    let expected = if harmonised == actual || is_unrelated {
        expected
    } else {
        &harmonised
    };
    Finding::from(TextFault::Line(fault)).showing(expected, actual)
}
