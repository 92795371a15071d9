//! The ways in which one of `steps` can go wrong.

use serde::{Deserialize, Serialize};

use crate::outcome::{ValueSlip, Verdict, clip};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct StepName {
    /// As it would be written in code, such as `area(2, 3)`.
    pub written: String,
    /// The function, class or variable alone. For a step that is code, all of it.
    pub name: String,
    pub member: Member,
}

/// What a step reaches for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Member {
    Function,
    Class,
    Variable,
    Code,
    /// All that the program draws.
    WholeProgram,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StepFault {
    NotFound {
        nearest: Option<String>,
    },
    OtherParameters {
        given: usize,
        yours: Vec<String>,
    },
    /// In the words of the compiler.
    DoesNotCompile {
        error: String,
    },
    /// The file asked for input as it was loaded.
    InputOnLoad,
    /// It read input, though the case passes it arguments and types nothing.
    ReadsInput,
    Exits,
    EndsWhileLoading,
    Unanswered,
    Unreadable {
        most: u64,
    },
    NotPrivate,
    Private,
    DoesNotRaise {
        exception: String,
        returned: Option<String>,
    },
    WrongMessage {
        exception: String,
    },
    WrongType {
        wanted: String,
        actual: String,
    },
    ShownOtherwise,
    PrintsInstead,
    ReturnsInstead,
    Value(Box<ValueSlip>),
}

impl StepName {
    pub const WHOLE_PROGRAM: Self = Self {
        written: String::new(),
        name: String::new(),
        member: Member::WholeProgram,
    };

    /// A step that is code goes by its first line.
    pub fn of_code(code: &str) -> Self {
        let mut lines = code.trim().lines();
        let mut written = clip(lines.next().unwrap_or_default());
        written.extend(lines.next().map(|_| " …"));
        Self {
            name: written.clone(),
            written,
            member: Member::Code,
        }
    }

    pub(super) fn shared(self) -> Self {
        Self {
            written: String::new(),
            ..self
        }
    }
}

impl StepFault {
    pub(super) fn verdict(&self) -> Verdict {
        match self {
            Self::DoesNotCompile { .. } => Verdict::BuildFailed,
            Self::ReturnsInstead => Verdict::WrongOutput,
            _ => Verdict::WrongValue,
        }
    }

    pub(super) fn kind(&self) -> &'static str {
        match self {
            Self::NotFound { .. } => "name_not_found",
            Self::OtherParameters { .. } => "other_parameters",
            Self::DoesNotCompile { .. } => "step_does_not_compile",
            Self::InputOnLoad => "input_on_load",
            Self::ReadsInput => "reads_input",
            Self::Exits => "exits_in_step",
            Self::EndsWhileLoading => "ends_while_loading",
            Self::Unanswered => "step_unanswered",
            Self::Unreadable { .. } => "result_unreadable",
            Self::NotPrivate => "not_private",
            Self::Private => "private",
            Self::DoesNotRaise { .. } => "does_not_raise",
            Self::WrongMessage { .. } => "wrong_message",
            Self::WrongType { .. } => "wrong_type",
            Self::ShownOtherwise => "shown_otherwise",
            Self::PrintsInstead => "prints_instead",
            Self::ReturnsInstead => "returns_instead",
            Self::Value(slip) => slip.kind(),
        }
    }

    pub(super) fn shared(self) -> Self {
        match self {
            Self::NotFound { .. } => Self::NotFound { nearest: None },
            Self::OtherParameters { .. } => Self::OtherParameters {
                given: 0,
                yours: Vec::new(),
            },
            Self::DoesNotRaise { exception, .. } => Self::DoesNotRaise {
                exception,
                returned: None,
            },
            Self::Value(slip) => Self::Value(Box::new(slip.shared())),
            same => same,
        }
    }

    pub(super) fn reached_the_check(&self) -> bool {
        !matches!(
            self,
            Self::NotFound { .. }
                | Self::OtherParameters { .. }
                | Self::DoesNotCompile { .. }
                | Self::InputOnLoad
                | Self::EndsWhileLoading
        )
    }
}
