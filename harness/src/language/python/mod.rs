//! Python.

mod advice;
mod command;
mod crash;
mod diagnose;
mod drivers;
mod facts;
mod frameworks;
mod grammar;
mod guard;
mod habits;
mod imports;
mod interpreter;
mod layout;
mod notebook;
mod source;
mod start;
mod step_code;
mod test_source;

use std::path::Path;

use anyhow::Result;

use super::crash::{Crash, Exception, Reading};
use super::diagnosis::{Diagnosis, Inquiry, Trace};
use super::framework::{Expectations, Framework};
use super::job::{Job, Plan};
use super::support::{Facts, Invocation, Support};
use super::test_source::TestReader;
use super::tool::Tool;
use crate::outcome::{File, Files, Passing, extension};

pub struct Python;

impl Support for Python {
    fn facts(&self) -> &'static Facts {
        &facts::FACTS
    }

    fn examine(&self, path: &Path) -> Result<Tool> {
        interpreter::examine(path)
    }

    /// A package answers to its name. With no name, notebooks count only where there is no script.
    fn entries<'a>(
        &self,
        _files: &Files,
        mut sources: Vec<&'a str>,
        wanted: Option<&str>,
    ) -> Vec<&'a str> {
        let is_script = |file: &&str| extension(file) == "py";
        match wanted {
            Some(name) => {
                sources.retain(|file| format!("/{file}").ends_with(&format!("/{name}/__init__.py")))
            }
            None if sources.iter().any(is_script) => sources.retain(is_script),
            None => {}
        }
        sources
    }

    fn readable(&self, name: &str, file: &File) -> Option<File> {
        source::readable(name, file)
    }

    fn arrange_for_tests(&self, own: &mut Files, expected: &Expectations) -> Option<String> {
        layout::arrange(own, expected)
    }

    fn frameworks(&self) -> &'static [&'static dyn Framework] {
        &frameworks::FRAMEWORKS
    }

    fn sources(&self, files: &Files, entry: &str) -> Vec<String> {
        imports::reached_from(files, entry)
    }

    fn recognise(&self, argv: &[String], files: &Files) -> Option<Invocation> {
        command::recognise(argv, files)
    }

    fn prepare(&self, job: &Job) -> Passing<Plan> {
        start::prepare(job)
    }

    /// The interpreter is asked, because a program can print any traceback.
    fn review(&self, job: &Job, trace: &Trace) -> Passing {
        let tool = interpreter::of(job)?;
        step_code::require_valid(job, &tool, &trace.run)?;
        let said = [trace.run.last_turn(), &trace.run.stderr];
        if said
            .iter()
            .any(|text| text.contains("ModuleNotFoundError") && text.contains("turtle"))
        {
            interpreter::require_turtle(&tool)?;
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
