//! The expected text and the program's, drawn ready to be shown together.

use serde::{Deserialize, Serialize};

/// Two lines or values, to be shown one above the other. They never look the same.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Difference {
    /// `None` where nothing more was expected.
    pub expected: Option<String>,
    /// `None` where the program printed nothing more.
    pub actual: Option<String>,
    /// How many characters the two sides share before they part.
    pub start: usize,
    /// How many characters of each side, from `start`, are at fault.
    pub expected_length: usize,
    pub actual_length: usize,
    /// The whole grid or picture, if the line at fault is a row of one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grid: Option<Grid>,
}

/// Two blocks of rows, to be shown side by side. Either may have more rows than the other.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grid {
    pub expected: Vec<String>,
    pub actual: Vec<String>,
    /// The indexes of the rows that differ.
    pub wrong_rows: Vec<usize>,
}
