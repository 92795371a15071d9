//! C and C++.

mod build;
mod compiler;
mod diagnose;
mod facts;
mod flags;
mod grammar;
mod library;
mod memcheck;
mod messages;
mod outline;
mod runtime;
mod sanitizer;
mod sources;
mod steps;
mod syntax;

use std::sync::LazyLock;

pub use facts::{C, CPP};
use regex::Regex;

use super::crash::{Crash, Exception, Meaning, Reading, regex};
use super::diagnosis::{Diagnosis, Inquiry, Trace};
use super::job::{Job, Plan};
use super::support::{Facts, Support};
use crate::outcome::{Files, Passing};
use compiler::Compiler;
use flags::Purpose;
use sources::Project;

impl Support for facts::Dialect {
    fn facts(&self) -> &'static Facts {
        self.facts
    }

    fn entries<'a>(
        &self,
        files: &Files,
        sources: Vec<&'a str>,
        wanted: Option<&str>,
    ) -> Vec<&'a str> {
        Project {
            dialect: self,
            files,
        }
        .entries(sources, wanted)
    }

    fn sources(&self, files: &Files, entry: &str) -> Vec<String> {
        Project {
            dialect: self,
            files,
        }
        .used_by(entry, &[])
    }

    fn prepare(&self, job: &Job) -> Passing<Plan> {
        let compiler = Compiler {
            dialect: self,
            job,
            purpose: Purpose::Marking,
        };
        Ok(build::build(compiler)?.plan)
    }

    fn review(&self, job: &Job, trace: &Trace) -> Passing {
        if !job.options.memcheck {
            return Ok(());
        }
        memcheck::review(job, trace)
    }

    fn find_crash(&self, text: &str) -> Option<Crash> {
        static UNCAUGHT: LazyLock<Regex> = LazyLock::new(|| {
            regex(
                r"terminate called after throwing an instance of '([^'\n]+)'(?:\r?\n +what\(\): +([^\r\n]*))?",
            )
        });
        Some(Crash::from_match(text, &UNCAUGHT.captures(text)?))
    }

    fn read_exception(&self, exception: &Exception, files: &Files) -> Reading {
        let mut reading = Reading::plain(exception, files);
        if exception.name == "std::bad_alloc" {
            reading.meaning = Meaning::OutOfMemory;
        }
        reading
    }

    fn explain_compile_error(&self, error: &str, line: &str) -> Option<String> {
        messages::explain_by_line(error, line).or_else(|| messages::explain(error))
    }

    fn diagnose(&self, job: &Job, inquiry: &Inquiry) -> Diagnosis {
        diagnose::diagnose(self, job, inquiry)
    }
}
