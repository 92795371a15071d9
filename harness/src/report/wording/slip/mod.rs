//! What is wrong with a text, a value or a drawing, put into words for a beginner.
//!
//! A sentence states what is known. Where it adds a likely reason, it says that the reason is only likely.

mod change;
mod characters;
mod drawing;
mod line;
mod number;
mod phrases;
#[cfg(test)]
mod tests;
mod text;
mod value;

pub use drawing::drawing;
pub(super) use phrases::quote;
pub use text::text;
pub use value::value;
