//! All that decides a case's verdict, with every setting resolved.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::comparison::Comparison;
use super::drawing::Scene;
use super::exit::Exit;
use super::steps::Step;
use super::surroundings::Surroundings;
use crate::language::{Language, TestName};
use crate::outcome::{File, Files, Limits, Turn, Visibility};
use crate::rules::Rules;

/// Serialised, it is the case's fingerprint.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Trial {
    pub setup: Setup,
    pub kind: Kind,
    /// The case's own. It has no say in the verdict, but decides which cases may share a process.
    #[serde(skip)]
    pub visibility: Visibility,
}

/// What surrounds the program, whatever is checked.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Setup {
    pub launch: Launch,
    pub limits: Limits,
    pub files: Files,
    pub support: Files,
    pub random: Option<Vec<f64>>,
    pub seed: Option<u32>,
    pub skip_sleep: bool,
    pub memcheck: bool,
}

/// How the program is found, built and started.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Launch {
    pub program: Option<String>,
    pub language: Option<Language>,
    pub build: Option<Vec<String>>,
    pub build_flags: Vec<String>,
    /// Absolute, with each `*` expanded. An entry that matches nothing on this machine stays as it was written.
    pub classpath: Vec<PathBuf>,
    pub run: Option<Vec<String>>,
    pub allow_read: Vec<PathBuf>,
}

#[derive(Clone, Debug, Serialize)]
pub enum Kind {
    /// The source is read, and nothing runs.
    Rules(Rules),
    Run(Box<RunCase>),
    Test(Test),
}

/// One run of the program, and what it must do.
#[derive(Clone, Debug, Default, Serialize)]
pub struct RunCase {
    pub args: Vec<String>,
    pub exit: Exit,
    pub exchange: Exchange,
    pub comparison: Comparison,
    pub expect_files: Vec<ExpectedFile>,
    pub calls: Calls,
    pub checker: Option<Checker>,
    pub rules: Option<Rules>,
}

#[derive(Clone, Debug, Serialize)]
pub enum Exchange {
    /// Only the last turn has no input.
    Dialogue(Vec<Turn>),
    /// A command of the suite's chooses each input, and judges the session.
    Player(Checker),
    Pipes {
        stdin: File,
        stdout: Option<Content>,
        stderr: Option<String>,
    },
}

#[derive(Clone, Debug, Serialize)]
pub enum Content {
    /// Compared as the case's `Comparison` says.
    Text(String),
    /// Compared byte for byte.
    Bytes(File),
}

#[derive(Clone, Debug, Serialize)]
pub struct ExpectedFile {
    pub name: String,
    pub content: Content,
}

/// What is run. With `main`, the file runs as a program first.
#[derive(Clone, Debug, Default, Serialize)]
pub enum Calls {
    #[default]
    WholeProgram,
    Steps {
        main: bool,
        steps: Vec<Step>,
    },
    Scenes {
        main: bool,
        scenes: Vec<Scene>,
        /// Whether the drawings are kept for a person to look at.
        gallery: bool,
    },
}

#[derive(Clone, Debug, Serialize)]
pub enum Test {
    /// A test that a language's own framework runs.
    Framework {
        runner: String,
        /// Its name among the setup's `support`.
        file: String,
        /// The `::` parts after the file. With none, every test of the file must pass.
        within: Vec<String>,
        comparison: Comparison,
    },
    /// A test that the case's `run` command reports on.
    Reported {
        format: ReportFormat,
        name: String,
        /// The file that holds the report; `None` for standard output.
        report: Option<String>,
        args: Vec<String>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub enum ReportFormat {
    Tap,
    Xml,
    Unity,
}

/// A trusted command of the suite's: a `checker` or a `player`.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Checker {
    pub argv: Vec<String>,
    #[serde(skip)]
    pub folder: PathBuf,
    /// The suite's files that `argv` names, so that editing the checker changes the fingerprint.
    pub sources: Files,
    /// What else it may read, for the same reason.
    #[serde(serialize_with = "serialize_shared")]
    pub surroundings: Arc<Surroundings>,
}

impl Trial {
    pub fn run_case(&self) -> Option<&RunCase> {
        match &self.kind {
            Kind::Run(run) => Some(run),
            Kind::Rules(_) | Kind::Test(_) => None,
        }
    }

    /// What it names, if it is a framework's test.
    pub fn test_name(&self) -> Option<TestName<'_>> {
        match &self.kind {
            Kind::Test(Test::Framework { file, within, .. }) => Some(TestName { file, within }),
            _ => None,
        }
    }

    pub fn steps(&self) -> &[Step] {
        self.run_case().map_or(&[], RunCase::steps)
    }

    /// Whether its drawings are kept for a person to look at.
    pub fn has_gallery(&self) -> bool {
        self.run_case()
            .is_some_and(|run| matches!(run.calls, Calls::Scenes { gallery: true, .. }))
    }
}

impl RunCase {
    pub fn steps(&self) -> &[Step] {
        match &self.calls {
            Calls::Steps { steps, .. } => steps,
            Calls::WholeProgram | Calls::Scenes { .. } => &[],
        }
    }

    pub fn steps_mut(&mut self) -> &mut [Step] {
        match &mut self.calls {
            Calls::Steps { steps, .. } => steps,
            Calls::WholeProgram | Calls::Scenes { .. } => &mut [],
        }
    }

    pub fn scenes(&self) -> &[Scene] {
        match &self.calls {
            Calls::Scenes { scenes, .. } => scenes,
            Calls::WholeProgram | Calls::Steps { .. } => &[],
        }
    }

    pub fn draws(&self) -> bool {
        matches!(self.calls, Calls::Scenes { .. })
    }

    /// Its player and its checker, where it has them.
    pub fn trusted_commands(&self) -> impl Iterator<Item = &Checker> {
        let player = match &self.exchange {
            Exchange::Player(player) => Some(player),
            Exchange::Dialogue(_) | Exchange::Pipes { .. } => None,
        };
        player.into_iter().chain(&self.checker)
    }
}

impl Content {
    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            Self::Bytes(_) => None,
        }
    }

    pub fn as_bytes(&self) -> &[u8] {
        match self {
            Self::Text(text) => text.as_bytes(),
            Self::Bytes(file) => &file.bytes,
        }
    }
}

impl Default for Kind {
    fn default() -> Self {
        Self::Run(Box::default())
    }
}

impl Default for Exchange {
    fn default() -> Self {
        Self::Pipes {
            stdin: File::new(""),
            stdout: None,
            stderr: None,
        }
    }
}

fn serialize_shared<S: Serializer>(
    shared: &Arc<Surroundings>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    shared.as_ref().serialize(serializer)
}
