//! Reading the source of unittest's and pytest's tests, and of doctests.

mod decorators;
mod doctest;
pub mod libraries;
mod literal;
mod needs;
mod outline;
mod parameters;
mod project;

use crate::language::test_source::{
    Adapted, Layout, Needs, Outline, Recipe, Requirements, Role, Session, TestReader, TestSetting,
};
use crate::outcome::Files;

pub struct PythonTests;

impl TestReader for PythonTests {
    fn layout(&self) -> &'static Layout {
        &project::LAYOUT
    }

    fn outline(&self, files: &Files) -> Outline {
        outline::read(files)
    }

    fn needs(&self, files: &Files, file: &str) -> Needs {
        needs::of(files, file)
    }

    fn companions(&self, file: &str) -> Vec<String> {
        needs::companions(file)
    }

    fn role(&self, file: &str, source: &str) -> Role {
        project::role(file, source)
    }

    fn adapt(&self, source: &str) -> Option<Adapted> {
        project::adapt(source)
    }

    fn recipe(&self, project: &Files, given: &Files) -> Recipe {
        project::recipe(project, given)
    }

    fn requirements(&self, setting: &TestSetting) -> Requirements {
        project::requirements(setting)
    }

    fn sessions(&self, file: &str, source: &str) -> Vec<Session> {
        doctest::sessions(file, source)
    }
}
