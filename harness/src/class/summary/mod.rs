//! What `grade` tells the instructor, as coloured text: what moved, what to check, and last the outcome.

mod class;
mod failures;
mod gradebook;
mod text;
mod warnings;

pub use class::{of_class, of_shard};
pub use warnings::warnings;
