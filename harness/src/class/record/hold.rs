//! Why a student's marks would be a guess, until a person has looked.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::outcome::{CaseResult, Cause, Verdict};
use crate::report::wording::words;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Hold {
    /// A case could not be marked, through our fault or the suite's.
    Broken(Cause),
    /// There is code, but it is not clear which is the program.
    UnclearProgram(Cause),
    /// A program seems missing, but it may be in what this note says was not opened.
    Unopened(String),
    /// In the words of the error.
    Unreadable(String),
    /// In the words of the note.
    RivalCopies(String),
    OutdatedPatch,
    /// Members of this group handed in different work.
    SeveralSubmissions {
        group: String,
    },
}

impl Hold {
    /// Whether it casts doubt on the mark of this case.
    pub fn covers(&self, case: &CaseResult) -> bool {
        let failure = case.failure();
        match self {
            _ if !case.counts => false,
            // Such a case has no mark to doubt.
            Self::Broken(_) => false,
            Self::UnclearProgram(_) => {
                failure.is_some_and(|failure| failure.cause.needs_a_person())
            }
            Self::Unopened(_) => {
                failure.is_some_and(|failure| failure.verdict == Verdict::MissingProgram)
            }
            Self::Unreadable(_)
            | Self::RivalCopies(_)
            | Self::OutdatedPatch
            | Self::SeveralSubmissions { .. } => true,
        }
    }
}

impl fmt::Display for Hold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Broken(cause) | Self::UnclearProgram(cause) => f.write_str(&words(cause).sentence),
            Self::Unopened(note) | Self::RivalCopies(note) => f.write_str(note),
            Self::Unreadable(error) => write!(f, "The submission cannot be read: {error}."),
            Self::OutdatedPatch => f.write_str(
                "The submission has changed since it was patched. Give a new patch, or an empty folder to withdraw it.",
            ),
            Self::SeveralSubmissions { group } => write!(f, "Members of the group {group} handed in different work."),
        }
    }
}
