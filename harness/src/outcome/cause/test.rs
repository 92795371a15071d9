//! The ways in which a framework's test can fail to pass.

use serde::{Deserialize, Serialize};

use crate::outcome::{ValueSlip, Verdict};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TestFault {
    /// An assertion compared two values. `message` is the one that the test's author gave.
    Value {
        slip: Box<ValueSlip>,
        message: Option<String>,
    },
    /// As `Value`, for values that only their language can show.
    Unequal {
        expected: String,
        actual: String,
        message: Option<String>,
    },
    /// The test uses a name that the student's code does not have.
    Lacks {
        name: String,
        nearest: Option<String>,
    },
    /// Any other assertion, in the words of the framework or the author.
    Assertion {
        message: String,
    },
    /// An exception, as a report of the suite's own command words it.
    Error {
        message: String,
    },
    /// In the words of the compiler.
    DoesNotCompile {
        error: String,
    },
    Skipped {
        reason: String,
    },
    /// The program ended before the test did.
    Exits,
    NeverReported,
}

impl TestFault {
    pub(super) fn verdict(&self) -> Verdict {
        match self {
            Self::Value { .. }
            | Self::Unequal { .. }
            | Self::Assertion { .. }
            | Self::Skipped { .. } => Verdict::WrongValue,
            Self::Error { .. } | Self::Lacks { .. } => Verdict::Crashed,
            Self::DoesNotCompile { .. } => Verdict::BuildFailed,
            Self::Exits | Self::NeverReported => Verdict::EndedEarly,
        }
    }

    pub(super) fn kind(&self) -> &'static str {
        match self {
            Self::Value { slip, .. } => slip.kind(),
            Self::Lacks { .. } => "name_not_found",
            Self::Unequal { .. } | Self::Assertion { .. } => "assertion_failed",
            Self::Error { .. } => "test_error",
            Self::DoesNotCompile { .. } => "test_does_not_compile",
            Self::Skipped { .. } => "test_skipped",
            Self::Exits => "exits_in_test",
            Self::NeverReported => "test_never_reported",
        }
    }

    pub(super) fn reached_the_check(&self) -> bool {
        !matches!(self, Self::Lacks { .. } | Self::DoesNotCompile { .. })
    }

    /// Whether it says something only together with the test's name.
    pub(super) fn is_about_the_test(&self) -> bool {
        matches!(
            self,
            Self::Value { .. } | Self::Unequal { .. } | Self::Assertion { .. } | Self::Error { .. }
        )
    }

    pub(super) fn shared(self) -> Self {
        let unsaid = String::new();
        match self {
            Self::Value { slip, .. } => Self::Value {
                slip: Box::new(slip.shared()),
                message: None,
            },
            Self::Lacks { name, .. } => Self::Lacks {
                name,
                nearest: None,
            },
            Self::Unequal { .. } | Self::Assertion { .. } => Self::Assertion { message: unsaid },
            Self::Error { .. } => Self::Error { message: unsaid },
            Self::Skipped { .. } => Self::Skipped { reason: unsaid },
            same => same,
        }
    }
}
