//! Suite files to a validated model. `file` is the TOML as written; `model` and `trial` are what it means.

mod case;
mod comparison;
mod diagnostic;
pub mod dialogue;
mod drawing;
mod exit;
mod expected_output;
pub mod file;
mod late;
mod load;
mod model;
mod origin;
mod paths;
mod places;
mod plain;
mod question;
mod reader;
mod redaction;
mod run_case;
mod samples;
mod scalars;
mod secrecy;
mod setup;
mod steps;
mod suite_file;
mod surroundings;
mod test_case;
mod trial;

pub use comparison::{AGAIN, Comparison, Mode, NEW, Tolerance};
pub use diagnostic::{Diagnostic, read_text};
pub use dialogue::accepts_anything;
pub use drawing::{Centre, Scene};
pub use exit::Exit;
pub use file::Scoring;
pub use late::Late;
pub use model::{Case, Manual, Question, Suite};
pub use paths::{
    SAMPLES, STARTER, has_extension, inner_name, is_question_file, is_suite_file, listing,
    matching_jars, test_files,
};
pub use places::places;
pub use plain::answers;
pub use samples::{Sample, SamplesFile, samples};
pub use steps::{Expectation, SET_TYPE, Step};
pub use trial::{
    Calls, Checker, Content, Exchange, Kind, Launch, ReportFormat, RunCase, Setup, Test, Trial,
};
