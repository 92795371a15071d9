//! One line of what `check` or `doctor` found.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Fine,
    Warning,
    Fault,
    /// We could not tell, through trouble of our own.
    Error,
}

pub struct Remark {
    pub level: Level,
    pub title: String,
    pub details: Vec<String>,
}

impl Remark {
    pub fn new(level: Level, title: impl Into<String>, details: Vec<String>) -> Self {
        Self {
            level,
            title: title.into(),
            details,
        }
    }
}
