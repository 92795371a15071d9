//! Looking into a failed case.

use std::sync::LazyLock;

use regex::Regex;

use super::build::{Purpose, build};
use super::facts::Dialect;
use crate::language::crash::{first_location, regex};
use crate::language::diagnosis::{Diagnosis, Inquiry};
use crate::language::job::Job;
use crate::outcome::{Lead, Location, MB};

pub fn diagnose(dialect: &Dialect, job: &Job, inquiry: &Inquiry) -> Diagnosis {
    match inquiry.lead {
        Lead::Crashed => Diagnosis {
            location: crash_line(dialect, job, inquiry),
            ..Diagnosis::default()
        },
        _ => Diagnosis::default(),
    }
}

fn crash_line(dialect: &Dialect, job: &Job, inquiry: &Inquiry) -> Option<Location> {
    static BUILD_FOLDER: LazyLock<Regex> = LazyLock::new(|| regex(r" /.*/[0-9]+/work/"));
    let mut plan = build(dialect, job, Purpose::Diagnosis).ok()?;
    plan.limits.memory += 512 * MB;
    plan.limits.cpu *= 3;
    let run = (inquiry.rerun)(&plan)?.run;
    let said = [run.last_turn(), &run.stderr].concat();
    // A failed assertion names its own line.
    let report = match said.lines().rfind(|line| line.contains("Assertion")) {
        Some(assertion) => assertion,
        None => said.split_once("AddressSanitizer")?.1,
    };
    first_location(&BUILD_FOLDER.replace_all(report, " ./"), job.files)
}
