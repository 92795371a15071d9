//! What every cause is put into.

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Words {
    /// What the student reads.
    pub sentence: String,
    /// What a group of students did. It reads on after "3 students".
    pub heading: String,
}

impl Words {
    pub(super) fn of(sentence: impl Into<String>, heading: impl Into<String>) -> Self {
        Self {
            sentence: sentence.into(),
            heading: heading.into(),
        }
    }
}

/// What ends a sentence that ends with these words of someone else's.
pub(super) fn full_stop(quoted: &str) -> &'static str {
    if quoted.ends_with(['?', '!']) {
        ""
    } else {
        "."
    }
}

/// Such as "1 input" and "2 inputs".
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
