//! The ways in which there can be no program to run.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Missing {
    Program {
        wanted: String,
        /// The endings that its file may have.
        extensions: Vec<String>,
        clue: Clue,
        /// The submission has source code that no program of the suite accounts for.
        has_spare_code: bool,
    },
    /// The suite supplies the program, and it uses nothing of the student's.
    OwnCode,
    SeveralPrograms {
        wanted: String,
        files: Vec<String>,
    },
    /// `signature` is how the language declares its starting point.
    Main {
        signature: String,
    },
    SeveralMains {
        wanted: String,
        owners: Vec<String>,
    },
    /// The suite's command names a file of the submission.
    Command {
        word: String,
    },
    NotExecutable {
        file: String,
    },
    BuiltElsewhere,
}

/// What the submission holds in place of the program.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Clue {
    WrongLanguage { file: String, accepted: String },
    NotBuiltIn { file: String, language: String },
    WrongEnding { file: String },
    NotSource { file: String },
    NearName { file: String },
    Files(Vec<String>),
}

impl Missing {
    pub(super) fn kind(&self) -> &'static str {
        match self {
            Self::Program {
                clue: Clue::NotBuiltIn { .. },
                ..
            } => "language_not_built_in",
            Self::Program { .. } | Self::OwnCode => "no_program",
            Self::SeveralPrograms { .. } => "several_programs",
            Self::Main { .. } => "no_main",
            Self::SeveralMains { .. } => "several_mains",
            Self::Command { .. } => "no_command",
            Self::NotExecutable { .. } => "not_executable",
            Self::BuiltElsewhere => "built_elsewhere",
        }
    }

    pub(super) fn shared(self) -> Self {
        match self {
            Self::Program { wanted, .. } => Self::Program {
                wanted,
                extensions: Vec::new(),
                clue: Clue::Files(Vec::new()),
                has_spare_code: false,
            },
            Self::SeveralPrograms { wanted, .. } => Self::SeveralPrograms {
                wanted,
                files: Vec::new(),
            },
            Self::SeveralMains { wanted, .. } => Self::SeveralMains {
                wanted,
                owners: Vec::new(),
            },
            same => same,
        }
    }

    pub(super) fn needs_a_person(&self) -> bool {
        match self {
            Self::Program {
                has_spare_code,
                clue,
                ..
            } => *has_spare_code || matches!(clue, Clue::NotBuiltIn { .. }),
            Self::SeveralPrograms { .. } | Self::SeveralMains { .. } => true,
            _ => false,
        }
    }
}
