//! Looking into a failed case.

use super::imports::unguarded_start;
use crate::language::diagnosis::{Diagnosis, Inquiry};
use crate::language::job::Job;
use crate::outcome::{Cause, Failure, Insight, StepFault};

const GUARD: &str = "`if __name__ == \"__main__\":`";

pub fn diagnose(job: &Job, inquiry: &Inquiry) -> Diagnosis {
    let advice = guard_advice(job, inquiry.failure);
    Diagnosis {
        insights: advice.map(Insight::Advice).into_iter().collect(),
        ..Diagnosis::default()
    }
}

fn guard_advice(job: &Job, failure: &Failure) -> Option<String> {
    let evidence = &failure.evidence;
    let is_early =
        evidence.earlier_lines == 0 && evidence.session.iter().all(|turn| turn.typed.is_none());
    match failure.cause {
        Cause::Step { fault: StepFault::InputOnLoad, .. } => Some(format!("Put the code that runs the program under {GUARD}.")),
        // A program that goes wrong before its first input may be running one of the files that it imports.
        Cause::Text { .. } if is_early => job.program.sources[1..].iter().find_map(|file| {
            let line = unguarded_start(&job.files[file].text())?;
            Some(format!("Line {line} of {file} runs as soon as that file is imported. If it should not, put it under {GUARD}."))
        }),
        _ => None,
    }
}
