//! What became of a case, and who may know.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// Our fault or the suite's. It never becomes a zero.
    Error,
    MissingProgram,
    BuildFailed,
    OutputLimit,
    MemoryLimit,
    Timeout,
    Crashed,
    MemoryError,
    WrongOutput,
    EndedEarly,
    WantsMoreInput,
    WrongValue,
    WrongExit,
    RuleBroken,
    /// A case that it needs did not pass.
    Skipped,
    Passed,
}

impl Verdict {
    /// The verdict as a beginner would say it.
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Error => "could not be marked",
            Self::MissingProgram => "program not found",
            Self::BuildFailed => "does not compile",
            Self::OutputLimit => "wrote too much",
            Self::MemoryLimit => "used too much memory",
            Self::Timeout => "took too long",
            Self::Crashed => "crashed",
            Self::MemoryError => "memory error",
            Self::WrongOutput => "wrong output",
            Self::EndedEarly => "ended early",
            Self::WantsMoreInput => "wants more input",
            Self::WrongValue => "wrong value",
            Self::WrongExit => "wrong exit status",
            Self::RuleBroken => "rule broken",
            Self::Skipped => "skipped",
            Self::Passed => "passed",
        }
    }
}

/// How much of a case students see.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Visibility {
    /// Everything.
    #[default]
    Public,
    /// Its name, its hint, and whether it passed.
    Hidden,
    /// Nothing before `release`; after it, as hidden.
    Private,
}
