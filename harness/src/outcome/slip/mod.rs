//! What is wrong with a text, a value or a drawing, as data. `compare` finds it and `report` puts it into words.
//!
//! Each slip has `kind`, its name in reports, and `shared`: the same slip without what varies from case to case and
//! from student to student, so that one fault forms one group in a class.

mod change;
mod difference;
mod drawing;
mod form;
mod line;
mod text;
mod value;

pub use change::{Change, ChangeKind, NumberFault, Position};
pub use difference::{Difference, Grid};
pub use drawing::{Axis, DrawingFault, DrawingSlip, Offset, Side, Stray, Unlikeness};
pub use form::Form;
pub use line::LineFault;
pub use text::{ExtraLook, Moment, TextFault, TextSlip};
pub use value::{Oddity, Shown, Spelling, ValueFault, ValueKind, ValueSlip, Within};
