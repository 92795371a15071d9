//! The instructor's export from Canvas, Moodle or Blackboard, written back with the marks filled in.

mod column;
mod export;
mod headings;
mod pairing;
mod worksheet;

pub use export::{Filled, Gradebook, Kept, Upload};
pub use pairing::pair;
pub use worksheet::Worksheet;
