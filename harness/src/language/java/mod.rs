//! Java.

mod build;
mod class_file;
mod classes;
mod command;
mod crash;
mod diagnose;
mod driver;
mod errors;
mod facts;
mod grammar;
mod habits;
mod jdk;
mod junit;
mod jvm;
mod launch;
mod loops;
mod outline;
mod prepare;
mod project;
mod redirect;
mod script;
mod start;
mod test_source;
mod warm;

use std::path::Path;

use anyhow::Result;

use super::crash::{Crash, Exception, Reading};
use super::diagnosis::{Diagnosis, Inquiry, Trace};
use super::framework::{Expectations, Framework};
use super::job::{Job, Plan};
use super::support::{Facts, Invocation, Support};
use super::test_source::TestReader;
use super::tool::Tool;
use crate::outcome::{Files, Passing};
use facts::FACTS;
use project::Project;

pub struct Java;

impl Support for Java {
    fn facts(&self) -> &'static Facts {
        &FACTS
    }

    fn examine(&self, path: &Path) -> Result<Tool> {
        jdk::examine(path)
    }

    fn entries<'a>(
        &self,
        files: &Files,
        mut sources: Vec<&'a str>,
        wanted: Option<&str>,
    ) -> Vec<&'a str> {
        let project = Project::read(files, &[]);
        let entries = project.entries(wanted);
        sources.retain(|file| entries.iter().any(|entry| entry.file == *file));
        sources
    }

    fn sources(&self, files: &Files, entry: &str) -> Vec<String> {
        let project = Project::read(files, &[]);
        let used = project.used_by(project.file(entry).as_slice());
        used.iter().map(|source| source.file.clone()).collect()
    }

    fn arrange_for_tests(&self, own: &mut Files, expected: &Expectations) -> Option<String> {
        junit::arrange(own, expected.tests);
        None
    }

    fn recognise(&self, argv: &[String], files: &Files) -> Option<Invocation> {
        command::recognise(argv, files)
    }

    fn prepare(&self, job: &Job) -> Passing<Plan> {
        let project = prepare::project(job);
        Ok(prepare::launch(job, &project, None)?.plan(job, None)?)
    }

    fn may_show_resident(&self, output: &str) -> bool {
        warm::may_show(output)
    }

    fn review(&self, job: &Job, trace: &Trace) -> Passing {
        junit::review(job, &trace.findings)
    }

    fn explain_compile_error(&self, error: &str, _line: &str) -> Option<String> {
        errors::advice(error)
    }

    fn diagnose(&self, job: &Job, inquiry: &Inquiry) -> Diagnosis {
        diagnose::diagnose(job, inquiry).unwrap_or_default()
    }

    fn frameworks(&self) -> &'static [&'static dyn Framework] {
        &[&junit::Junit]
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
