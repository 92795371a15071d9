//! Drawing the marks, the report and the feedback from the records, one student at a time.

mod changes;
mod class;
mod feedback;
mod grades_csv;
mod page;
mod student;
mod uploads;
mod work;

pub use class::{Findings, publish};
pub use grades_csv::counts;
