//! Reading the source of JUnit's tests, and the Maven, Gradle or Ant project around them.

mod annotations;
mod code;
mod libraries;
mod outline;

use crate::language::test_source::{
    Adapted, Layout, Needs, Outline, Recipe, Requirements, Role, TestReader, TestSetting,
};
use crate::outcome::Files;

pub struct JavaTests;

static LAYOUT: Layout = Layout {
    markers: &["pom.xml", "build.gradle", "build.gradle.kts", "build.xml"],
    tooling: &[
        "target",
        "build",
        "gradle",
        "gradlew",
        "gradlew.bat",
        "gradle.properties",
        "settings.gradle",
        "settings.gradle.kts",
        "mvnw",
        "mvnw.cmd",
        "nbproject",
        "nbactions.xml",
        "manifest.mf",
    ],
};

impl TestReader for JavaTests {
    fn layout(&self) -> &'static Layout {
        &LAYOUT
    }

    fn outline(&self, files: &Files) -> Outline {
        outline::read(files)
    }

    fn needs(&self, files: &Files, file: &str) -> Needs {
        code::needs(files, file)
    }

    fn role(&self, _file: &str, source: &str) -> Role {
        code::role(source)
    }

    fn adapt(&self, source: &str) -> Option<Adapted> {
        annotations::enable_all(source)
    }

    fn recipe(&self, project: &Files, given: &Files) -> Recipe {
        libraries::recipe(project, given)
    }

    fn requirements(&self, setting: &TestSetting) -> Requirements {
        libraries::requirements(setting)
    }
}
