//! Suite files to a validated model. `file` is the TOML as written; the types here are what it means.

mod case;
mod comparison;
mod diagnostic;
pub mod dialogue;
mod drawing;
pub mod file;
mod load;
mod plain;
mod samples;
mod scalars;
mod steps;

use std::collections::BTreeMap;
use std::path::PathBuf;

pub use case::inner_name;
pub use comparison::{Comparison, Mode, Tolerance};
pub use diagnostic::{Diagnostic, read_text};
pub use drawing::{Centre, Scene};
use jiff::Timestamp;
pub use load::is_question_file;
pub use load::{STARTER, has_extension, listing};
pub use samples::{Sample, SamplesFile, samples};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub use steps::{Action, Expectation, Step};

use crate::outcome::{Audience, Files, Limits, Marks, Turn, Visibility};

#[derive(Clone, Debug)]
pub struct Suite {
    pub title: String,
    /// Absolute.
    pub folder: PathBuf,
    pub release: Option<Timestamp>,
    pub reference: Option<Reference>,
    pub manual: Vec<Manual>,
    pub questions: Vec<Question>,
    /// The worth of the cases that were left out of this copy of the suite.
    pub withheld: Marks,
    /// Every file and folder that is the suite's own, and so never part of a submission that lies around it.
    pub own_paths: Vec<PathBuf>,
}

#[derive(Clone, Debug)]
pub struct Reference {
    pub build: Option<Vec<String>>,
    pub path: PathBuf,
}

/// A part that a person marks.
#[derive(Clone, Debug)]
pub struct Manual {
    pub name: String,
    pub marks: Marks,
}

#[derive(Clone, Debug)]
pub struct Question {
    pub id: String,
    pub title: Option<String>,
    /// Its TOML file; for a plain folder, the folder.
    pub file: PathBuf,
    /// In the order of the file.
    pub cases: Vec<Case>,
    /// The suite's `explore` table, with the question's laid over it.
    pub explore: BTreeMap<String, file::ExploreTable>,
}

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub visibility: Visibility,
    pub weight: Marks,
    pub worth: Marks,
    pub hint: Option<String>,
    /// The delimiters of typed input in its `dialogue`.
    pub marker: [String; 2],
    /// Whether new inputs may be made from its own.
    pub explore: bool,
    pub trial: Trial,
}

/// All that decides a case's verdict, with every setting resolved. Serialised, it is the case's fingerprint.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Trial {
    pub launch: Launch,
    pub limits: Limits,
    pub args: Vec<String>,
    pub exit: Exit,
    pub exchange: Exchange,
    pub comparison: Comparison,
    pub files: Files,
    pub support: Files,
    pub expect_files: Vec<(String, String)>,
    pub steps: Vec<Step>,
    /// Whether the drawings of the steps are kept for a person to look at.
    pub gallery: bool,
    pub main: bool,
    pub random: Option<Vec<f64>>,
    pub seed: Option<u32>,
    pub checker: Option<Checker>,
    pub rules: Option<Rules>,
    /// False for a case that only reads the source.
    pub runs: bool,
}

/// How the program is found, built and started.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Launch {
    pub program: Option<String>,
    pub language: Option<Language>,
    pub build: Option<Vec<String>>,
    pub run: Option<Vec<String>>,
    pub allow_read: Vec<PathBuf>,
}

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
pub enum Exchange {
    /// Only the last turn has no input.
    Dialogue(Vec<Turn>),
    Pipes {
        stdin: String,
        stdout: Option<String>,
        stderr: Option<String>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Exit {
    Status(i32),
    Nonzero,
    Any,
}

#[derive(Clone, Debug, Serialize)]
pub struct Checker {
    pub argv: Vec<String>,
    #[serde(skip)]
    pub folder: PathBuf,
    /// The suite's files that `argv` names, so that editing the checker changes the fingerprint.
    pub sources: Files,
}

#[derive(Clone, Debug, Serialize)]
pub struct Rules {
    pub forbid: Vec<String>,
    pub require: Vec<String>,
    pub allow_imports: Option<Vec<String>>,
}

impl Suite {
    pub fn cases(&self) -> impl Iterator<Item = (&Question, &Case)> {
        self.questions
            .iter()
            .flat_map(|question| question.cases.iter().map(move |case| (question, case)))
    }

    /// Students, as of now.
    pub fn students(&self) -> Audience {
        Audience::Student {
            released: self
                .release
                .is_some_and(|release| release <= Timestamp::now()),
        }
    }
}

impl Trial {
    /// Whether its steps are scenes.
    pub fn draws(&self) -> bool {
        self.steps.iter().any(|step| step.scene.is_some())
    }
}

impl Default for Exchange {
    fn default() -> Self {
        Self::Pipes {
            stdin: String::new(),
            stdout: None,
            stderr: None,
        }
    }
}

impl Default for Exit {
    fn default() -> Self {
        Self::Status(0)
    }
}

/// Whether a turn of a dialogue is just `...`, and so accepts anything.
pub fn accepts_anything(expected_turn: &str) -> bool {
    expected_turn.trim() == "..."
}
