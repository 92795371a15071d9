//! `results/STUDENT.json`: what came of each case for one student. Marks follow from it, the suite and people's decisions.

mod file;
mod hold;
mod outcomes;
mod version_1;

pub use file::{read, write};
pub use hold::Hold;
pub use outcomes::{Record, RecordedCase, Status, case_id};
