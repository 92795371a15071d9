//! `memcheck`: the marked run itself is under AddressSanitizer, and what that finds is the verdict.

use anyhow::anyhow;

use super::sanitizer;
use crate::language::diagnosis::Trace;
use crate::language::job::{Job, Plan};
use crate::outcome::{Cause, Evidence, Failure, Insight, Lead, Location, Passing};
use crate::process::Status;

const CAN_FIND_LEAKS: bool = cfg!(target_os = "linux");

pub fn equip(plan: &mut Plan, job: &Job) {
    // With `exitcode=0` a leak changes neither the program's status nor its output.
    let leaks = u8::from(CAN_FIND_LEAKS);
    sanitizer::equip(plan, &format!("detect_leaks={leaks}:exitcode=0"));
    // Once `main` has returned, a pointer that is left on the stack is there by luck, and would hide a leak.
    let may_end_elsewhere = job.program.sources.iter().any(|file| {
        let text = job.files[file].text();
        text.contains("exit") || text.contains("thread")
    });
    if !may_end_elsewhere {
        let options = "use_stacks=0:use_registers=0";
        plan.variables.push(("LSAN_OPTIONS".into(), options.into()));
    }
    plan.has_findings = true;
}

pub fn review(job: &Job, trace: &Trace) -> Passing {
    // The suite's own code is not the student's to mend, so the innermost line of theirs is named.
    let mut own = job.files.clone();
    own.retain(|name, _| !job.options.supplied.contains(name));
    if let Some(found) = sanitizer::bad_access(&trace.findings, &own) {
        let advice = Some(found.advice()).filter(|advice| !advice.is_empty());
        let mut failure = failure(Cause::BadAccess(found.access), found.location);
        failure
            .evidence
            .insights
            .extend(advice.map(Insight::Advice));
        failure.evidence.lead = Some(Lead::Crashed);
        return Err(failure);
    }
    if let Some(leak) = sanitizer::leak(&trace.findings, &own) {
        return Err(failure(Cause::Leak { bytes: leak.bytes }, leak.allocated));
    }
    let said = [&trace.findings, &trace.run.stderr];
    let has_broken_down = said.iter().any(|text| {
        text.contains("Sanitizer has encountered a fatal error")
            || text.contains("Sanitizer: CHECK failed")
            || text.contains("ASan cannot proceed")
    });
    if has_broken_down {
        return Err(anyhow!("`memcheck` needs AddressSanitizer and LeakSanitizer, which do not work on this machine. In Docker, add `--cap-add SYS_PTRACE`").into());
    }
    if !CAN_FIND_LEAKS && matches!(trace.run.status, Status::Exited(_)) {
        return Err(anyhow!(
            "it made no invalid access, but `memcheck` can look for leaks only on Linux"
        )
        .into());
    }
    Ok(())
}

fn failure(cause: Cause, location: Option<Location>) -> Box<Failure> {
    let evidence = Evidence {
        location,
        ..Evidence::default()
    };
    Failure::new(cause, evidence)
}
