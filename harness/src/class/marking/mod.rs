//! Bringing each student's record up to date, running only the cases whose hash has changed.

mod class;
mod queue;
mod shard;
mod student;

pub use class::{Effort, Marking, Progressed};
pub use shard::Shard;
