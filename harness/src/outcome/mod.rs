//! The shared nouns: verdicts, sessions, values, marks, and the student's view of them.

mod bytes;
mod drawing;
mod failure;
mod files;
mod limits;
mod marks;
mod request;
mod result;
mod session;
pub mod slip;
mod value;
mod verdict;
mod view;

pub use bytes::{bytes_as_text, stray_byte, text_as_bytes};
pub use drawing::{Align, Drawing, Picture, Point, Shape, ShapeKind};
pub use failure::{Failure, Location};
pub use files::{File, Files, decode};
pub use limits::{Limit, Limits, MB, size_in_words};
pub use marks::Marks;
pub use request::Request;
pub use result::{CaseResult, Isolation, QuestionResult, SuiteResult};
pub use session::{Input, Turn};
pub use slip::{Difference, DrawingSlip, Spelling, TextSlip, ValueSlip};
pub use value::Value;
pub use verdict::{Verdict, Visibility};
pub use view::{Audience, CaseView, QuestionView, Seen, View};
