//! The shared nouns: verdicts, sessions, values, marks, and the student's view of them.

mod bytes;
mod cause;
mod drawing;
mod excerpt;
mod failure;
mod files;
mod limits;
mod marks;
mod memo;
mod recorded;
mod request;
mod result;
mod session;
pub mod slip;
mod value;
mod verdict;
mod view;

pub use bytes::{bytes_as_text, stray_byte, text_as_bytes};
pub use cause::{
    Access, Cause, Clue, Construct, ImportVerb, Member, Missing, RuleFault, RuleSubject, StepFault,
    StepName, Stream, TestFault,
};
pub use drawing::{Align, Drawing, Picture, Point, Shape, ShapeKind};
pub use excerpt::{clip, ends, head};
pub use failure::{
    CELL_MARK, Evidence, Failure, Given, GivenAs, Insight, Lead, Location, Passing, Variable,
};
pub use files::{File, Files, decode, extension, folder_and_name, stem, with_plain_line_ends};
pub use limits::{Limit, Limits, MB, size_in_words};
pub use marks::Marks;
pub use memo::Memo;
pub use recorded::RecordedFailure;
pub use request::Request;
pub use result::{CaseResult, Excuse, Finding, Isolation, Outcome, QuestionResult, SuiteResult};
pub use session::{Input, Turn};
pub use slip::{Difference, DrawingSlip, Spelling, TextSlip, ValueSlip};
pub use value::Value;
pub use verdict::{Verdict, Visibility};
pub use view::{Audience, CaseView, QuestionView, Seen, View};
