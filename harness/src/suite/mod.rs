//! Suite files to a validated model.

mod comparison;

pub use comparison::{Comparison, Mode, Tolerance};
