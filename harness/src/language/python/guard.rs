//! Advice on code that runs when it should not, or never runs at all.

use std::sync::LazyLock;

use regex::Regex;

use super::imports::{calls_nothing, unguarded_start};
use crate::language::crash::regex;
use crate::language::job::{Job, Task};
use crate::outcome::{Cause, Failure, StepFault};

pub const GUARD: &str = "`if __name__ == \"__main__\":`";

pub fn advice(job: &Job, failure: &Failure) -> Option<String> {
    let evidence = &failure.evidence;
    let is_early =
        evidence.earlier_lines == 0 && evidence.session.iter().all(|turn| turn.typed.is_none());
    match failure.cause {
        Cause::Step {
            fault: StepFault::InputOnLoad,
            ..
        } => Some(format!("Put the code that runs the program under {GUARD}.")),
        Cause::Text { .. } if is_early => runs_on_import(job).or_else(|| never_starts(job)),
        Cause::EndedEarly { taken: 0, .. } => never_starts(job),
        _ => None,
    }
}

/// A program that goes wrong before its first input may be running one of the files that it imports.
fn runs_on_import(job: &Job) -> Option<String> {
    job.program.sources[1..].iter().find_map(|file| {
        let line = unguarded_start(&job.files[file].text())?;
        Some(format!("Line {line} of {file} runs as soon as that file is imported. If it should not, put it under {GUARD}."))
    })
}

fn never_starts(job: &Job) -> Option<String> {
    static NAME_TEST: LazyLock<Regex> =
        LazyLock::new(|| regex(r#"(?m)^if __name__ *== *["']([^"'\n]*)["'] *:"#));
    let entry = &job.program.entry;
    if !matches!(job.task, Task::Program) || job.options.supplied.contains(entry) {
        return None;
    }
    let source = job.files[entry].text();
    let mut names = NAME_TEST.captures_iter(&source);
    if let Some(found) = names.find(|found| &found[1] != "__main__") {
        return Some(format!(
            "The code under `{}` never runs. It should be {GUARD}",
            &found[0]
        ));
    }
    calls_nothing(&source).then(|| format!("{entry} defines functions, but never calls one. Call the one that starts your program, at the end of the file."))
}
