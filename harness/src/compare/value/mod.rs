//! Comparing what a call returned, or a variable holds, with what was expected.

mod equal;
mod explain;
mod show;

pub use show::show;

use super::{Likeness, Mismatch};
use crate::outcome::Value;
use crate::suite::Comparison;

/// The message reads on after "`f(1)` returned " or "`x` holds ", and has no full stop.
/// Of `how`, only `tolerance` and `ignore_case` apply: a string is compared whole.
pub fn values(expected: &Value, actual: &Value, how: &Comparison) -> Option<Mismatch> {
    let likeness = Likeness::of(how);
    (!equal::equal(expected, actual, likeness))
        .then(|| explain::explain(expected, actual, likeness))
}
