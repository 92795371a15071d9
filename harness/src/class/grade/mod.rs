//! From a record and people's decisions to one student's marks.

mod lateness;
mod obstacle;
mod sum;

pub use obstacle::Obstacle;
pub use sum::{Grade, Scheme};
