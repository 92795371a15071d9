//! Why a case failed: its cause, and everything that a report needs to explain it.

use serde::{Deserialize, Serialize};

use super::{Cause, Difference, Files, Marks, Picture, Turn, Verdict, clip, with_plain_line_ends};

/// In the code of a notebook, each cell follows a line of this and its number.
pub const CELL_MARK: &str = "# Notebook code cell ";

/// The result of a stage of marking.
pub type Passing<T = ()> = Result<T, Box<Failure>>;

/// Any text here may come from a student's program. Each report makes it safe for its own medium.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    /// That of the first check to fail. A deeper cause may then be found, which leaves it as it is.
    pub verdict: Verdict,
    pub cause: Cause,
    /// The share of its marks that the case still earns.
    #[serde(default)]
    pub credit: Marks,
    #[serde(flatten)]
    pub evidence: Evidence,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Evidence {
    /// What else is known that explains the cause.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub insights: Vec<Insight>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub given: Vec<Given>,
    /// The last lines of the session before the fault.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub session: Vec<Turn>,
    /// How many lines came before `session`.
    pub earlier_lines: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difference: Option<Difference>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub location: Option<Location>,
    /// What the variables of the line at `location` held.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub variables: Vec<Variable>,
    /// A traceback or a compiler's messages.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub excerpt: Option<String>,
    /// A drawing, with the fault marked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picture: Option<Picture>,
    /// The place among the case's steps of the one at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<usize>,
    /// What a rerun could find out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lead: Option<Lead>,
    /// Whether it has had that rerun.
    pub is_diagnosed: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Insight {
    /// What only the program's language can say, in whole sentences. Nothing is ever decided by it.
    Advice(String),
    /// The code that leads to the failure, in whole sentences. Unlike advice, it names no cause.
    Trail(String),
    /// It ended in the middle of this step, which is as it would be written in code.
    During(String),
    /// The line at `location` printed the first wrong text.
    PrintedHere,
    /// The program was at `location` when it was stopped.
    StoppedHere,
    /// It was stopped in the loop that starts at `location`.
    LoopingHere,
    /// It was stopped as the function at `location` called itself.
    RecursingHere,
    /// Most of its time went on the sleep at `location`.
    SleepingHere,
    /// It was waiting for input at `location`.
    ReadingHere,
    /// The wrong value came from the statement at `location`.
    ReturnedHere,
    /// The function at `location` reached its end without returning a value.
    NeverReturned,
    /// A test failed because of an exception at `location`.
    RaisedHere,
    /// It went on reading after its input had ended.
    ReadPastEnd,
    /// It also ended with this status, which the case does not allow.
    ExitStatus(i32),
}

/// The question that a diagnostic rerun sets out to answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lead {
    /// Which statement printed the byte at `offset`? It counts from 0 through all that the program, or else
    /// the step of that index, wrote to standard output, and at a terminal to standard error too.
    Printed { step: Option<usize>, offset: usize },
    /// Where was it when it was stopped for its time, its output or its memory, or as it waited for input?
    Stopped,
    /// Where did it crash, and with what values?
    Crashed,
    /// No one line is known to be at fault. Is there a bug to be seen anywhere?
    Open,
}

/// Something that was given to the program, and that the session does not show.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Given {
    pub source: GivenAs,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GivenAs {
    Arguments,
    Input,
    File(String),
    Draws,
    EarlierSteps,
    /// The steps up to the one at fault, as code that can be run.
    Code,
    /// The line of a test at which it failed.
    TestLine {
        file: String,
        line: usize,
    },
    /// The parameters of the part of a test that failed.
    Subtest,
    /// With the label of a record that holds only its words.
    Recorded(String),
}

/// A line of the student's own source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Location {
    /// Relative to the submission, with `/` between folders.
    pub file: String,
    pub line: usize,
    /// The text of that line.
    pub source: String,
    /// In a notebook, the code cell in which `line` counts, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cell: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variable {
    pub name: String,
    /// As its language shows it.
    pub value: String,
}

impl Failure {
    pub fn new(cause: Cause, evidence: Evidence) -> Box<Self> {
        Box::new(Self {
            verdict: cause.verdict(),
            cause,
            credit: Marks::default(),
            evidence,
        })
    }
}

impl From<Cause> for Box<Failure> {
    fn from(cause: Cause) -> Self {
        Failure::new(cause, Evidence::default())
    }
}

/// Trouble of our own is a verdict too, but one that has no score.
impl From<anyhow::Error> for Box<Failure> {
    fn from(error: anyhow::Error) -> Self {
        let why = format!("{error:#}");
        Cause::Unmarked { why }.into()
    }
}

impl Location {
    /// `path` is as a tool printed it: a name in `files`, or the end of one.
    pub fn among(files: &Files, path: &str, line: usize) -> Option<Self> {
        let path = path.replace('\\', "/");
        let path = path.trim_start_matches("./");
        let ending = format!("/{path}");
        let (name, file) = files
            .get_key_value(path)
            .or_else(|| files.iter().find(|(name, _)| name.ends_with(&ending)))?;
        let text = with_plain_line_ends(&file.text());
        let source = text.lines().nth(line.checked_sub(1)?).unwrap_or_default();
        let location = Self {
            file: name.clone(),
            line,
            source: clip(source.trim()),
            cell: None,
        };
        Some(location.in_its_cell(&text))
    }

    /// Counts the line from the start of its cell, if the file's `text` is the code of a notebook.
    pub fn in_its_cell(mut self, text: &str) -> Self {
        if text.starts_with(CELL_MARK) {
            let before = text.lines().take(self.line).enumerate();
            let marks =
                before.filter_map(|(index, line)| Some((index, line.strip_prefix(CELL_MARK)?)));
            if let Some((index, cell)) = marks.last() {
                self.cell = cell.parse().ok();
                self.line = (self.line - index - 1).max(1);
            }
        }
        self
    }
}
