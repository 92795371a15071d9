//! Pure comparing and explaining: text against text, and value against value.

mod align;
mod bytes;
mod characters;
mod context;
mod decide;
mod draw;
pub mod drawing;
mod explain;
mod likeness;
mod line;
mod lines;
mod mismatch;
mod nearest;
mod numbers;
mod pairing;
mod pattern;
mod regular;
#[cfg(test)]
mod tests;
mod unordered;
mod value;
mod walk;

pub use bytes::bytes;
pub use characters::visible;
pub use context::{Context, earlier_turns};
pub use mismatch::TextMismatch;
pub use nearest::nearest;
pub use value::{show, values};

use crate::suite::Comparison;
use lines::Texts;

/// Explains the first fault in `actual`, if it has one.
pub fn text(
    expected: &str,
    actual: &str,
    how: &Comparison,
    context: &Context,
) -> Result<(), Box<TextMismatch>> {
    let texts = Texts::new(expected, actual, how, context);
    if decide::agree(&texts) {
        return Ok(());
    }
    Err(Box::new(explain::mismatch(&texts)))
}

/// The decision of [`text`], without the cost of explaining it.
pub fn matches(expected: &str, actual: &str, how: &Comparison, context: &Context) -> bool {
    decide::agree(&Texts::new(expected, actual, how, context))
}

/// The part of a program's text that is compared: all of it, or what `extract` finds.
pub fn compared(actual: &str, how: &Comparison) -> String {
    Texts::new("", actual, how, &Context::default())
        .actual
        .into_owned()
}
