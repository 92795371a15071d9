//! An expected line that may leave parts open, and quoted text without what varies between cases.

use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};

/// Fixed pieces of text, with any text between them. A line that is fixed throughout has one piece.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Form {
    pub pieces: Vec<String>,
}

impl Form {
    pub fn has_gaps(&self) -> bool {
        self.pieces.len() > 1
    }

    /// Whether the line has no fixed text at all.
    pub fn is_free(&self) -> bool {
        self.pieces.iter().all(|piece| piece.trim().is_empty())
    }

    /// The line with an ellipsis for each gap.
    pub fn text(&self) -> String {
        self.pieces.join("…")
    }

    pub(super) fn shared(&self) -> Self {
        Self {
            pieces: vec![fixed_part(&self.text())],
        }
    }
}

/// `text` with an ellipsis for each number. Text with no word in it is all data, so none of it is left.
pub(super) fn fixed_part(text: &str) -> String {
    static NUMBER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?:\B-)?[0-9]+(?:\.[0-9]+)?").expect("a valid regex"));
    if !text.contains(char::is_alphabetic) {
        return String::new();
    }
    let words: Vec<_> = text.split_whitespace().collect();
    NUMBER.replace_all(&words.join(" "), "…").into_owned()
}
