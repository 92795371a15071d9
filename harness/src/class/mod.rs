//! A whole class: marking each student into a record, then drawing the marks, the report and the feedback from those.

mod causes;
mod folder;
mod gradebook;
mod grades;
mod manual;
mod marking;
mod matching;
mod moves;
mod publish;
mod queue;
mod record;
mod roster;
mod shard;
mod sheet;
pub mod summary;

pub use folder::Folder;
pub use gradebook::Gradebook;
pub use manual::ManualMarks;
pub use marking::{Marking, Work};
pub use publish::Class;
pub use roster::Roster;
pub use shard::Shard;
