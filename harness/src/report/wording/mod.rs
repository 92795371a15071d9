//! Causes put into words. No other module writes a sentence about a failure.

mod case;
mod cause;
mod conduct;
mod missing;
mod place;
mod rule;
pub mod slip;
mod step;
mod test;
mod words;

pub use case::{given_label, heading, message, sentence};
pub use cause::words;
pub use place::place;
pub use words::Words;
