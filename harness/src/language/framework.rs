//! What a unit-test framework must provide. Its language's `prepare` runs its tests.

use anyhow::Result;

use super::job::Workshop;
use crate::outcome::{Marks, Visibility};

pub trait Framework: Sync {
    /// As a suite's `runner` spells it.
    fn name(&self) -> &'static str;

    /// Its version on this machine, or an error that says what to install.
    fn find(&self, workshop: &dyn Workshop) -> Result<String>;

    /// Shell commands that install, on Ubuntu and as root, what these test files need.
    fn setup(&self, sources: &[&str]) -> Vec<String>;

    /// The tests that can be read from a file's source. There are none if it is not a test file of this framework.
    fn tests(&self, file: &str, source: &str) -> Vec<FoundTest>;

    /// The source without the tests, or the classes, at these paths. Every other line keeps its number.
    fn without(&self, source: &str, hidden: &[&[String]]) -> String;
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct FoundTest {
    /// The parts of `test` after the file.
    pub within: Vec<String>,
    /// What the test calls itself for people.
    pub title: Option<String>,
    pub number: Option<String>,
    pub weight: Option<Marks>,
    pub visibility: Option<Visibility>,
    /// What the test asks for that a case has no key for.
    pub not_carried_over: Vec<String>,
}
