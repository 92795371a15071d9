//! C and C++.

mod build;
mod diagnose;
mod facts;
mod grammar;
mod sources;

use std::sync::LazyLock;

pub use facts::{C, CPP};
use regex::Regex;

use super::crash::{Crash, Exception, Meaning, Reading, regex};
use super::diagnosis::{Diagnosis, Inquiry};
use super::job::{Job, Plan};
use super::support::{Facts, Support};
use crate::outcome::{Files, Passing};
use build::Purpose;

impl Support for facts::Dialect {
    fn facts(&self) -> &'static Facts {
        self.facts
    }

    fn sources(&self, files: &Files, entry: &str) -> Vec<String> {
        sources::used_by(self.facts, files, entry)
    }

    fn prepare(&self, job: &Job) -> Passing<Plan> {
        job.require_own_protocol(&format!("a {} program", self.facts.name))?;
        build::build(self, job, Purpose::Marking)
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

    fn explain_compile_error(&self, error: &str) -> Option<String> {
        let is_late = error.contains("expected") && error.contains(';') && error.contains("before");
        is_late.then(|| "The `;` may be missing from the line above.".into())
    }

    fn diagnose(&self, job: &Job, inquiry: &Inquiry) -> Diagnosis {
        diagnose::diagnose(self, job, inquiry)
    }
}
