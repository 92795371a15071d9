//! One test in a report.

/// What joins a test's name to those of the groups around it, in one framework or another.
const JOINS: [&str; 5] = ["::", ".", " > ", "/", " "];

#[derive(Debug, PartialEq)]
pub(super) struct Entry {
    /// The groups that it is in, from the outermost, and then its own name.
    pub path: Vec<String>,
    pub outcome: Reported,
}

#[derive(Debug, PartialEq)]
pub enum Reported {
    Passed,
    Failed(String),
    Raised(String),
    Skipped(String),
}

impl Entry {
    /// Whether `name` is some parts of its path that follow one another.
    pub fn is_named(&self, name: &str) -> bool {
        let count = self.path.len();
        let mut spans = (0..count).flat_map(|start| (start..count).map(move |end| start..=end));
        spans.any(|span| {
            JOINS
                .iter()
                .any(|join| self.path[span.clone()].join(join) == name.trim())
        })
    }
}
