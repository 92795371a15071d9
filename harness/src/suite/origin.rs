//! Where a case was written, so that a mistake in it can be pointed at.

use super::diagnostic::{Diagnostic, Source};

#[derive(Clone, Copy)]
pub(super) struct Origin<'a> {
    pub suite: &'a Source,
    /// `None` for a case of a plain folder, which has no table.
    pub question: Option<&'a Source>,
    pub index: usize,
}

impl Origin<'_> {
    /// A mistake at one of the case's own keys.
    pub fn fault(self, key: &str, title: impl Into<String>) -> Diagnostic {
        match self.question {
            Some(question) => question.fault(&self.path_of(key), title),
            None => Diagnostic::new(title),
        }
    }

    /// A mistake in a setting, shown in the table from which the case has it.
    pub fn setting_fault(self, key: &str, title: impl Into<String>) -> Diagnostic {
        match self.question {
            Some(question) if question.has(&self.path_of(key)) => self.fault(key, title),
            Some(question) if question.has(key) => question.fault(key, title),
            _ if self.suite.has(key) => self.suite.fault(key, title),
            _ => self.fault(key, title),
        }
    }

    /// The first of these keys that the case's own table has.
    pub fn first_of(self, keys: &[&'static str]) -> Option<&'static str> {
        let own = self.question?.keys_of_case(self.index);
        keys.iter()
            .copied()
            .find(|key| own.iter().any(|own| own == key))
    }

    fn path_of(self, key: &str) -> String {
        format!("case.{}.{key}", self.index)
    }
}
