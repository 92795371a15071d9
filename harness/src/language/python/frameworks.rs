//! unittest and pytest: whether this machine has them, and what the driver is told about a test.

use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;
use serde_json::json;

use super::facts::FACTS;
use super::interpreter;
use super::test_source::libraries;
use crate::language::crash::regex;
use crate::language::framework::Framework;
use crate::language::job::{Aside, Job, Task, Workshop};
use crate::language::tool::Tool;
use crate::outcome::{File, stem};

pub static FRAMEWORKS: [&dyn Framework; 2] = [&Runner::Unittest, &Runner::Pytest];

/// The driver has a stand-in for it.
const BUILT_IN: &str = "gradescope_utils";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Runner {
    Unittest,
    Pytest,
}

impl Framework for Runner {
    fn name(&self) -> &'static str {
        match self {
            Self::Unittest => "unittest",
            Self::Pytest => "pytest",
        }
    }

    fn find(&self, workshop: &dyn Workshop) -> Result<String> {
        let tool = workshop.tool(FACTS.key)?;
        match self {
            Self::Unittest => Ok(format!("part of {}", tool.version())),
            Self::Pytest => interpreter::version_of(&tool, "pytest"),
        }
    }

    fn runs_batches(&self) -> bool {
        true
    }

    fn runs_in_order(&self) -> bool {
        true
    }
}

/// The tests of a job.
pub struct Tests<'a> {
    pub runner: Runner,
    file: &'a str,
    /// With none, the file's tests are listed.
    wanted: Vec<&'a [String]>,
}

impl<'a> Tests<'a> {
    pub fn of(job: &Job<'a>) -> Option<Self> {
        let batch = job.options.batch;
        let (runner, file, wanted) = match job.task {
            Task::Test { runner, file, .. } if job.options.runs_all_in_order => {
                (runner, file, vec![&[][..]])
            }
            Task::Test { runner, file, .. } if !batch.is_empty() => {
                (runner, file, batch.iter().map(Vec::as_slice).collect())
            }
            Task::Test {
                runner,
                file,
                within,
            } => (runner, file, vec![within]),
            Task::ListTests { runner, file } => (runner, file, Vec::new()),
            Task::Program | Task::Steps { .. } | Task::Scenes => return None,
        };
        let runner = if runner.eq_ignore_ascii_case(Runner::Pytest.name()) {
            Runner::Pytest
        } else {
            Runner::Unittest
        };
        Some(Self {
            runner,
            file,
            wanted,
        })
    }

    /// What driver/testing.py reads.
    pub fn plan(&self, job: &Job) -> Aside {
        let supplied = job.options.supplied.iter();
        let supplied = supplied.filter_map(|name| name.strip_prefix(&job.program.folder));
        let plan = json!({
            "runner": self.runner.name(),
            "file": self.file,
            "wanted": self.wanted,
            "goes_on": job.options.runs_all_in_order,
            "supplied": supplied.collect::<Vec<_>>(),
        });
        Aside {
            variable: "TURNMARK_TESTS",
            file: File::new(plan.to_string()),
        }
    }

    /// Fails if this machine lacks the framework, or a library that the test file imports whatever happens.
    pub fn require_libraries(&self, job: &Job, tool: &Tool) -> Result<()> {
        static IMPORT: LazyLock<Regex> =
            LazyLock::new(|| regex(r#"(?m)(?:^import +|^from +|importorskip\(["'])(\w+)"#));
        let source = job.files.get(self.file).map(File::text).unwrap_or_default();
        let imported = IMPORT.captures_iter(&source);
        let mut modules: Vec<_> = imported.map(|found| found.extract::<1>().1[0]).collect();
        modules.retain(|module| *module != BUILT_IN);
        modules.push(self.runner.name());
        let is_at_hand = |module: &str| {
            let mut parts = job.files.keys().flat_map(|name| name.split('/'));
            parts.any(|part| stem(part) == module) && module != self.runner.name()
        };
        for (module, package) in libraries::KNOWN {
            if modules.contains(&module) && !is_at_hand(module) {
                interpreter::require_library(tool, module, package)?;
            }
        }
        Ok(())
    }
}
