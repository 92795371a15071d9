//! Why a student has no total.

use std::fmt;

use crate::class::decisions::{Adjustment, Part};
use crate::class::record::Hold;

pub enum Obstacle {
    Held(Box<Hold>),
    Disagreement(Box<[Adjustment; 2]>),
    /// The suite has changed, so that the part is gone or the mark is above its maximum.
    Outdated(Part),
    UnreadableTime(String),
    AwaitsManualMark(String),
    /// A person gave marks for some part, but there is nothing to mark the rest by.
    NoSubmission,
}

impl Obstacle {
    /// Whether it is more than work that is still to be done.
    pub fn is_trouble(&self) -> bool {
        !matches!(self, Self::AwaitsManualMark(_) | Self::NoSubmission)
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Held(hold) => hold.fmt(f),
            Self::Disagreement(both) => {
                let [one, other] = &**both;
                write!(
                    f,
                    "Two people disagree: {} was {} by {}, but {} by {}.",
                    one.part, one.change, one.by, other.change, other.by
                )
            }
            Self::Outdated(part) => write!(
                f,
                "The adjustment of {part} no longer fits the suite: withdraw or replace it."
            ),
            Self::UnreadableTime(text) => {
                write!(
                    f,
                    "The time of submission, \"{text}\", is ambiguous or cannot be read: give it with --roster."
                )
            }
            Self::AwaitsManualMark(part) => write!(f, "There is no mark for {part} yet."),
            Self::NoSubmission => f.write_str(
                "A person gave marks, but there is no submission, so there is no total.",
            ),
        }
    }
}
