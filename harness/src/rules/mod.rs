//! Source rules: `forbid`, `require` and `allow_imports`, judged on the syntax tree.

mod check;
pub mod facts;
mod grammar;
mod imports;
mod names;
pub mod reader;
mod recursion;

pub use check::{LARGEST_SOURCE, Rules, Source, check};
pub use grammar::{Grammar, Reach, Receiver, is_imported_receiver};
