//! Java.

mod build;
mod classes;
mod crash;
mod facts;
mod grammar;
mod jdk;
mod start;
mod test_source;

use std::path::Path;

use anyhow::Result;

use super::crash::{Crash, Exception, Reading};
use super::job::{Job, Plan};
use super::support::{Facts, Support};
use super::test_source::TestReader;
use super::tool::Tool;
use crate::outcome::{Files, Passing};
use facts::FACTS;

pub struct Java;

impl Support for Java {
    fn facts(&self) -> &'static Facts {
        &FACTS
    }

    fn examine(&self, path: &Path) -> Result<Tool> {
        jdk::examine(path)
    }

    /// The files are compiled together, and the main class is found afterwards.
    fn entries<'a>(
        &self,
        _: &Files,
        mut sources: Vec<&'a str>,
        wanted: Option<&str>,
    ) -> Vec<&'a str> {
        sources.truncate(usize::from(wanted.is_none()));
        sources
    }

    fn sources(&self, files: &Files, entry: &str) -> Vec<String> {
        let others = files
            .keys()
            .filter(|name| FACTS.is_source(name) && *name != entry);
        [entry.to_owned()]
            .into_iter()
            .chain(others.cloned())
            .collect()
    }

    fn prepare(&self, job: &Job) -> Passing<Plan> {
        start::prepare(job)
    }

    fn test_reader(&self) -> Option<&'static dyn TestReader> {
        Some(&test_source::JavaTests)
    }

    fn find_crash(&self, text: &str) -> Option<Crash> {
        crash::find(text)
    }

    fn read_exception(&self, exception: &Exception, files: &Files) -> Reading {
        crash::read(exception, files)
    }
}
