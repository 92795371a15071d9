//! What is wrong with a value that a call returned, or a variable holds.

use serde::{Deserialize, Serialize};

use super::change::NumberFault;
use super::line::LineFault;

/// How a language writes the values that languages write differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spelling {
    pub nothing: &'static str,
    pub truth: &'static str,
    pub falsehood: &'static str,
}

impl Spelling {
    pub const NEUTRAL: Self = Self {
        nothing: "null",
        truth: "true",
        falsehood: "false",
    };
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ValueSlip {
    pub fault: ValueFault,
    pub expected: Shown,
    pub actual: Shown,
    /// Set where the two are only the first wrong part of a larger value.
    pub within: Option<Within>,
}

/// A value as a short literal.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Shown {
    pub kind: ValueKind,
    pub literal: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Within {
    /// The program's whole value.
    pub whole: String,
    /// Such as `[1][0]`.
    pub path: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ValueKind {
    Nothing,
    Boolean,
    Number,
    Text,
    List,
    Map,
    Set,
    Other,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ValueFault {
    Opposite,
    Number(NumberFault),
    Text(LineFault),
    Backwards,
    Reordered,
    /// A list of the wrong length. `odd` is set where one item accounts for it.
    Length {
        expected: usize,
        actual: usize,
        odd: Option<Oddity>,
    },
    /// A set with the wrong items, or a map with the wrong keys.
    Members {
        odd: Option<Oddity>,
    },
    /// Text that spells the expected value.
    SpeltOut,
    /// The value that the expected text spells.
    NotSpeltOut,
    /// A list that holds only the expected value.
    Wrapped,
    OtherKind,
}

/// An item or a key, as a literal, that only one side has.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Oddity {
    Missing(String),
    Extra(String),
}

impl ValueSlip {
    pub fn kind(&self) -> &'static str {
        match &self.fault {
            ValueFault::Opposite => "wrong_boolean",
            ValueFault::Number(fault) => fault.kind(),
            ValueFault::Text(fault) => fault.kind(),
            ValueFault::Backwards | ValueFault::Reordered => "items_out_of_order",
            ValueFault::Length { .. } => "wrong_length",
            ValueFault::Members { .. } => "wrong_members",
            ValueFault::SpeltOut
            | ValueFault::NotSpeltOut
            | ValueFault::Wrapped
            | ValueFault::OtherKind => "wrong_type",
        }
    }

    pub fn shared(&self) -> Self {
        let fault = match &self.fault {
            ValueFault::Number(fault) => ValueFault::Number(fault.shared()),
            ValueFault::Text(fault) => ValueFault::Text(fault.shared()),
            ValueFault::Backwards => ValueFault::Reordered,
            ValueFault::Length {
                expected, actual, ..
            } => ValueFault::Length {
                expected: usize::from(expected > actual),
                actual: usize::from(actual > expected),
                odd: None,
            },
            ValueFault::Members { .. } => ValueFault::Members { odd: None },
            ValueFault::SpeltOut | ValueFault::NotSpeltOut | ValueFault::Wrapped => {
                ValueFault::OtherKind
            }
            fault => fault.clone(),
        };
        Self {
            fault,
            expected: self.expected.shared(),
            actual: self.actual.shared(),
            within: None,
        }
    }
}

impl Shown {
    fn shared(&self) -> Self {
        Self {
            kind: self.kind,
            literal: String::new(),
        }
    }
}
