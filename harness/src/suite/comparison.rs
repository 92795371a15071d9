//! How a case's expected text is compared: `compare`, `ignore_case`, `tolerance` and `extract`.

use regex::Regex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

#[derive(Clone, Debug, Default, Serialize)]
pub struct Comparison {
    pub mode: Mode,
    pub ignore_case: bool,
    pub tolerance: Option<Tolerance>,
    #[serde(serialize_with = "as_source")]
    pub extract: Option<Regex>,
}

/// In a pattern, a line that no earlier turn printed.
pub const NEW: &str = "[new]";
/// As [`NEW`], but the turns just before, which had one of the two, may have printed it.
pub const AGAIN: &str = "[again]";

/// How text is compared. Every mode must match the whole text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// Line by line; CRLF, trailing spaces and final blank lines do not count.
    #[default]
    Lines,
    /// Character by character.
    Exact,
    /// Word by word, however they are spaced.
    Words,
    /// The same lines, in any order.
    Unordered,
    /// The expected text is a regular expression.
    Regex,
    /// As `lines`, with the wildcards `[..]`, `...`, `[new]` and `[again]`; `[...]` is three real dots.
    Pattern,
}

/// How far a number may be from the expected one. Either bound suffices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Tolerance {
    /// The largest difference allowed.
    pub absolute: Option<f64>,
    /// The largest difference allowed, as a fraction of the expected number.
    pub relative: Option<f64>,
}

fn as_source<S: Serializer>(regex: &Option<Regex>, serializer: S) -> Result<S::Ok, S::Error> {
    regex.as_ref().map(Regex::as_str).serialize(serializer)
}
