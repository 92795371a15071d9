//! From a record and people's decisions to one student's marks.

mod adjusted;
mod lateness;
mod obstacle;
mod scheme;
mod sum;

pub use obstacle::Obstacle;
pub use scheme::Scheme;
pub use sum::Grade;
