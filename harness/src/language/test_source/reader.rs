//! What a language must provide for its unit tests to be imported, bundled and kept secret.

use std::path::{Path, PathBuf};

use super::outline::Outline;
use crate::outcome::{Files, Visibility};

pub trait TestReader: Sync {
    fn layout(&self) -> &'static Layout;

    /// The tests in this language's `files`, and the pieces of source that they are made of.
    fn outline(&self, files: &Files) -> Outline;

    /// What the code in `file` names.
    fn needs(&self, files: &Files, file: &str) -> Needs;

    /// The files that a framework reads on its way to this test file, if they exist.
    fn companions(&self, _file: &str) -> Vec<String> {
        Vec::new()
    }

    fn role(&self, file: &str, source: &str) -> Role;

    /// The source as it must be to run in turnmark, if that differs.
    fn adapt(&self, source: &str) -> Option<Adapted>;

    /// What a project's own settings ask for. `given` holds its tests and their helpers.
    fn recipe(&self, project: &Files, given: &Files) -> Recipe;

    /// What a machine must have to run these tests.
    fn requirements(&self, setting: &TestSetting) -> Requirements;

    /// The sessions at an interpreter's prompt that a file's documentation shows.
    fn sessions(&self, _file: &str, _source: &str) -> Vec<Session> {
        Vec::new()
    }
}

/// How the language's tools lay out a project.
pub struct Layout {
    /// Files that stand at the top of a project.
    pub markers: &'static [&'static str],
    /// Other files and folders there that belong to those tools, and not to the tests.
    pub tooling: &'static [&'static str],
}

#[derive(Default)]
pub struct Needs {
    /// In the order in which they are named.
    pub files: Vec<String>,
    /// The paths, without extensions, of code that is neither among the files nor known to be a library's.
    pub absent: Vec<String>,
}

/// What a file of code is, as far as its own text shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It is written for a test framework.
    Testing,
    /// It has places for a student to fill in, and does nothing yet.
    Stub,
    /// It does something.
    Written,
    /// It only declares things.
    Declarations,
}

pub struct Adapted {
    pub source: String,
    /// What was changed, for the instructor.
    pub note: &'static str,
}

#[derive(Default)]
pub struct Recipe {
    /// Paths within the project, or absolute ones.
    pub classpath: Vec<String>,
    /// Files that the suite keeps, though no case is given them.
    pub kept: Vec<String>,
    /// That of a test which states none.
    pub visibility: Option<Visibility>,
    pub notes: Vec<String>,
}

/// What surrounds some of a suite's tests.
pub struct TestSetting<'a> {
    pub suite_folder: &'a Path,
    pub runners: Vec<&'a str>,
    pub support: Files,
    pub classpath: Vec<&'a PathBuf>,
}

#[derive(Default)]
pub struct Requirements {
    /// Ubuntu's.
    pub packages: Vec<&'static str>,
    /// Shell commands of one line, to run as root once the packages are there.
    pub commands: Vec<String>,
}

pub struct Session {
    /// What it documents.
    pub name: String,
    pub examples: Vec<Example>,
    /// The options of its examples that a step has no key for.
    pub not_carried_over: Vec<String>,
}

pub struct Example {
    pub code: String,
    pub answer: Answer,
    /// Whether `...` in the answer stands for any text.
    pub has_ellipses: bool,
    pub ignores_spacing: bool,
}

#[derive(Debug, PartialEq)]
pub enum Answer {
    /// The code is a statement, and shows nothing.
    Silence,
    /// It is an expression with no value.
    Nothing,
    Shows(String),
    Prints(String),
    Raises {
        name: String,
        message: Option<String>,
    },
}
