//! A session at a terminal, expected or observed, as a list of turns.

use serde::{Deserialize, Serialize};

/// What the terminal shows between two inputs, and the input that ends it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Turn {
    pub shown: String,
    /// `None` in the last turn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub typed: Option<Input>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Input {
    /// This text, then Enter.
    Line(String),
    /// The end of input.
    End,
}

impl Input {
    pub fn line(&self) -> Option<&str> {
        match self {
            Self::Line(line) => Some(line),
            Self::End => None,
        }
    }
}
