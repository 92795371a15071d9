//! Causes put into words.

pub mod slip;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Words {
    /// What the student reads.
    pub sentence: String,
    /// What a group of students did. It reads on after "3 students".
    pub heading: String,
}
