//! JavaScript, as Node runs it.

mod crash;
mod diagnose;
mod facts;
mod grammar;
mod modules;
mod opening;
mod start;

use super::crash::{Crash, Exception, Reading};
use super::diagnosis::{Diagnosis, Inquiry};
use super::job::{Job, Plan};
use super::support::{Facts, Invocation, Support};
use crate::outcome::{Files, Passing};

pub struct JavaScript;

impl Support for JavaScript {
    fn facts(&self) -> &'static Facts {
        &facts::FACTS
    }

    fn entries<'a>(
        &self,
        files: &Files,
        sources: Vec<&'a str>,
        wanted: Option<&str>,
    ) -> Vec<&'a str> {
        match wanted {
            Some(_) => Vec::new(),
            None => modules::entries(files, sources),
        }
    }

    fn sources(&self, files: &Files, entry: &str) -> Vec<String> {
        modules::reached_from(files, entry)
    }

    fn recognise(&self, argv: &[String], files: &Files) -> Option<Invocation> {
        start::recognise(argv, files)
    }

    fn prepare(&self, job: &Job) -> Passing<Plan> {
        start::prepare(job)
    }

    fn find_crash(&self, text: &str) -> Option<Crash> {
        crash::find(text)
    }

    fn read_exception(&self, exception: &Exception, files: &Files) -> Reading {
        crash::read(exception, files)
    }

    fn diagnose(&self, job: &Job, inquiry: &Inquiry) -> Diagnosis {
        diagnose::diagnose(job, inquiry).unwrap_or_default()
    }
}
