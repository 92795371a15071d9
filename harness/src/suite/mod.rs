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
mod plain;
mod question;
mod reader;
mod run_case;
mod samples;
mod scalars;
mod setup;
mod steps;
mod suite_file;
mod surroundings;
mod test_case;
mod trial;

pub use comparison::{Comparison, Mode, Tolerance};
pub use diagnostic::{Diagnostic, read_text};
pub use dialogue::accepts_anything;
pub use drawing::{Centre, Scene};
pub use exit::Exit;
pub use file::Scoring;
pub use late::Late;
pub use model::{Case, Manual, Question, Reference, RubricItem, Suite};
pub use paths::{
    SAMPLES, STARTER, has_extension, inner_name, is_question_file, is_suite_file, listing,
    matching_jars,
};
pub use samples::{Sample, SamplesFile, samples};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub use steps::{Expectation, SET_TYPE, Step};
pub use trial::{
    Calls, Checker, Content, Exchange, ExpectedFile, Kind, Launch, ReportFormat, RunCase, Setup,
    Test, Trial,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Language {
    #[serde(alias = "Python")]
    Python,
    #[serde(alias = "Java")]
    Java,
    #[serde(alias = "C")]
    C,
    #[serde(alias = "c++", alias = "C++")]
    Cpp,
    #[serde(alias = "Rust")]
    Rust,
}

#[derive(Clone, Debug, Serialize)]
pub struct Rules {
    pub forbid: Vec<String>,
    pub require: Vec<String>,
    pub allow_imports: Option<Vec<String>>,
}
