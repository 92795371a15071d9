//! What a unit-test framework must provide. Its language's `prepare` runs its tests.

use anyhow::Result;

use super::job::Workshop;

pub trait Framework: Sync {
    /// As a suite's `runner` spells it.
    fn name(&self) -> &'static str;

    /// Its version on this machine, or an error that says what to install.
    fn find(&self, workshop: &dyn Workshop) -> Result<String>;
}
