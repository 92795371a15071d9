//! Python.

mod crash;
mod diagnose;
mod facts;
mod grammar;
mod imports;
mod interpreter;
mod start;
mod test_source;

use std::path::Path;

use anyhow::Result;

use super::crash::{Crash, Exception, Reading};
use super::diagnosis::{Diagnosis, Inquiry, Trace};
use super::job::{Job, Plan};
use super::support::{Facts, Invocation, Support};
use super::test_source::TestReader;
use super::tool::Tool;
use crate::outcome::{Files, Passing};

pub struct Python;

impl Support for Python {
    fn facts(&self) -> &'static Facts {
        &facts::FACTS
    }

    fn examine(&self, path: &Path) -> Result<Tool> {
        interpreter::examine(path)
    }

    fn sources(&self, files: &Files, entry: &str) -> Vec<String> {
        imports::reached_from(files, entry)
    }

    fn recognise(&self, argv: &[String], files: &Files) -> Option<Invocation> {
        start::recognise(argv, files)
    }

    fn prepare(&self, job: &Job) -> Passing<Plan> {
        start::prepare(job)
    }

    /// The interpreter is asked, because a program can print any traceback.
    fn review(&self, job: &Job, trace: &Trace) -> Passing {
        let said = [trace.run.last_turn(), &trace.run.stderr];
        if said
            .iter()
            .any(|text| text.contains("No module named 'turtle'"))
        {
            interpreter::require_turtle(&*job.workshop.tool(facts::FACTS.key)?)?;
        }
        Ok(())
    }

    fn test_reader(&self) -> Option<&'static dyn TestReader> {
        Some(&test_source::PythonTests)
    }

    fn find_crash(&self, text: &str) -> Option<Crash> {
        crash::find(text)
    }

    fn read_exception(&self, exception: &Exception, files: &Files) -> Reading {
        crash::read(exception, files)
    }

    fn diagnose(&self, job: &Job, inquiry: &Inquiry) -> Diagnosis {
        diagnose::diagnose(job, inquiry)
    }
}
