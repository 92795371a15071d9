//! What a unit-test framework must provide. Its language's `prepare` runs its tests.

use anyhow::Result;

use super::job::Workshop;
use crate::outcome::Files;

pub trait Framework: Sync {
    /// As a suite's `runner` spells it.
    fn name(&self) -> &'static str;

    /// Its version on this machine, or an error that says what to install.
    fn find(&self, workshop: &dyn Workshop) -> Result<String>;

    /// Whether its driver can answer several tests in one run, as `Options::batch` asks.
    fn runs_batches(&self) -> bool {
        false
    }

    /// Whether it always runs a file's tests in one order, which authors may rely on. If so, its driver follows
    /// `Options::runs_all_in_order`.
    fn runs_in_order(&self) -> bool {
        false
    }
}

/// What shows where a suite's tests expect the student's files to be.
pub struct Expectations<'a> {
    /// The suite's code.
    pub tests: &'a Files,
    pub program: Option<&'a str>,
    /// The folders that were taken from around the submission.
    pub wrapping: &'a str,
}
