//! Why a case failed: everything that a report needs to explain it.

use serde::{Deserialize, Serialize};

use super::{Difference, Picture, Turn};

/// Any text here may come from a student's program. Each report makes it safe for its own medium.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Failure {
    /// The cause, in plain words.
    pub message: String,
    /// A phrase that is the same for every failure of one cause, whichever case or student it comes from, and that
    /// reads on after "3 students": "print `Brown` where the case wants `brown`". Reports fold and group by it.
    pub cause: String,
    /// What was given to the program: piped input, arguments, calls, draws.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub given: Vec<(String, String)>,
    /// The last lines of the session before the fault.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub session: Vec<Turn>,
    /// How many lines came before `session`.
    pub earlier_lines: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difference: Option<Difference>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub location: Option<Location>,
    /// A traceback or a compiler's messages.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub excerpt: Option<String>,
    /// A drawing, with the fault marked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picture: Option<Picture>,
}

impl Failure {
    pub fn new(message: impl Into<String>, cause: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            cause: cause.into(),
            ..Self::default()
        }
    }
}

/// A line of the student's own source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Location {
    /// Relative to the submission, with `/` between folders.
    pub file: String,
    pub line: usize,
    /// The text of that line.
    pub source: String,
}
