//! A whole class: marking each student into a record, then drawing the marks, the report and the feedback from those
//! and from what people decided.

mod decisions;
mod failures;
mod folder;
mod grade;
mod gradebook;
mod hash;
mod identical;
mod inputs;
mod intake;
mod marking;
mod matching;
mod moves;
mod people;
mod publish;
mod record;
pub mod summary;
mod table;

pub use decisions::DecisionFiles;
pub use folder::{Access, Folder, Lock};
pub use inputs::{Class, Inputs};
pub use marking::{Effort, Marking, Progressed, Shard};
pub use publish::publish;
