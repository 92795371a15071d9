//! Comparing what a call returned, or a variable holds, with what was expected.

mod equal;
mod explain;
mod show;

pub use show::show;

use super::likeness::Likeness;
use super::mismatch::ValueMismatch;
use crate::outcome::{Spelling, Value};
use crate::suite::Comparison;
use explain::Explainer;

/// Of `how`, only `tolerance` and `ignore_case` apply: a string is compared whole.
pub fn values(
    expected: &Value,
    actual: &Value,
    how: &Comparison,
    spelling: Spelling,
) -> Result<(), Box<ValueMismatch>> {
    let likeness = Likeness::of(how);
    if equal::equal(expected, actual, likeness) {
        return Ok(());
    }
    Err(Box::new(
        Explainer { likeness, spelling }.explain(expected, actual),
    ))
}
