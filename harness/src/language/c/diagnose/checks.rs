//! What the sanitizers find, whether or not the program crashed.

use std::sync::LazyLock;
use std::time::Duration;

use regex::Regex;

use super::bug::Bug;
use super::lab::{Lab, Sighting};
use super::snapshot::Stop;
use crate::language::c::flags::Purpose;
use crate::language::c::sanitizer::{self, bad_access};
use crate::language::crash::{first_location, regex};
use crate::language::job::Plan;
use crate::outcome::{Access, Lead};
use crate::process::Status;

/// A loop that never ends has long since made any bad access that it will make.
const FOR_AN_ENDLESS_RUN: Duration = Duration::from_millis(500);
/// The signals with which a failed check of an operation stops a program, on x86-64 and on ARM.
const TRAPS: [i32; 2] = [4, 5];

/// `screening` is a quick build that only stops at a fault. The slower one that explains is made if it does.
pub fn find(lab: Lab, screening: Plan) -> Option<Bug> {
    let screened = run(lab, screening)?;
    let purpose = match (screened.snapshot.stop, screened.run.status) {
        (Some(Stop::Printed { .. }), _) => return None,
        (_, Status::Signalled(signal)) if TRAPS.contains(&signal) => Purpose::ReportingOperations,
        (_, Status::Signalled(_)) => Purpose::ReportingAddresses,
        _ => return None,
    };
    explain(lab, purpose)
}

/// What a build for one of the reporting purposes finds.
pub fn explain(lab: Lab, purpose: Purpose) -> Option<Bug> {
    let sighting = run(lab, lab.build(purpose)?.plan)?;
    let said = [sighting.run.last_turn(), &sighting.run.stderr].join("\n");
    let call = lab.calls(&sighting).next();
    let scene = call.map(|(location, memory)| lab.scene(location, memory));
    let (location, advice) = match bad_access(&said, lab.job.files) {
        Some(found) => {
            let advice = format!("{} {}", deed(found.access), found.advice());
            (found.location, advice.trim_end().to_owned())
        }
        None => {
            let report = said.lines().find(|line| line.contains("runtime error"));
            (
                report.and_then(|report| first_location(report, lab.job.files)),
                undefined_behaviour(lab, &said)?,
            )
        }
    };
    let location = scene
        .as_ref()
        .map(|scene| scene.location.clone())
        .or(location)?;
    let variables = scene.map(|scene| scene.variables).unwrap_or_default();
    Some(Bug {
        variables,
        ..Bug::sure(location, advice)
    })
}

fn run(lab: Lab, mut plan: Plan) -> Option<Sighting> {
    // Where there is no probe, the sanitizer is what finds the line of a crash.
    let reports_crashes = u8::from(!cfg!(target_os = "linux"));
    sanitizer::equip(
        &mut plan,
        &format!("detect_leaks=0:handle_segv={reports_crashes}:handle_sigbus={reports_crashes}"),
    );
    plan.variables.push((
        "UBSAN_OPTIONS".into(),
        "abort_on_error=1:color=never".into(),
    ));
    if lab.lead == Lead::Stopped {
        plan.limits.cpu = FOR_AN_ENDLESS_RUN;
        plan.limits.wall = 4 * FOR_AN_ENDLESS_RUN;
    }
    lab.probe(plan)
}

fn deed(access: Access) -> &'static str {
    match access {
        Access::OutsideAllocation => "it goes outside a block of memory that it allocated.",
        Access::OutsideArray => "it goes outside an array.",
        Access::AfterFree => "it uses memory that it has already freed.",
        Access::AfterReturn => "it uses a local variable that no longer exists.",
        Access::DoubleFree => "it frees the same memory a second time.",
        Access::BadFree => "it frees something that was not allocated in that way.",
        Access::Other => "it uses memory that is not its own.",
    }
}

fn undefined_behaviour(lab: Lab, said: &str) -> Option<String> {
    static INDEX: LazyLock<Regex> = LazyLock::new(|| {
        regex(r"runtime error: index (-?[0-9]+) out of bounds for type '[^\[\n]*\[([0-9]+)?")
    });
    static OVERFLOW: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            r"runtime error: signed integer overflow: (.*) cannot be represented in type '([^']+)'",
        )
    });
    if let Some(found) = INDEX.captures(said) {
        let length = found
            .get(2)
            .and_then(|length| length.as_str().parse::<u64>().ok()?.checked_sub(1));
        let positions = length.map_or(
            "An array of n items has the positions 0 to n - 1.".into(),
            |last| format!("Its positions are 0 to {last}."),
        );
        return Some(format!(
            "it uses position {} of an array, which is outside it. {positions}",
            &found[1]
        ));
    }
    // In a loop that never ends, some count overflows sooner or later.
    if let Some(found) = OVERFLOW
        .captures(said)
        .filter(|_| lab.inquiry.lead != Lead::Stopped)
    {
        let remedy = if &found[2] == "int" {
            " If the values are meant to be that large, compute them as `long long`."
        } else {
            ""
        };
        return Some(format!(
            "{} does not fit in the type `{}`.{remedy}",
            &found[1], &found[2]
        ));
    }
    let others = [
        (
            "runtime error: division by zero",
            "it divides by zero. Check the divisor first.",
        ),
        (
            "runtime error: variable length array bound",
            "an array is declared with a length of 0 or less. Give the length its value before the array is declared.",
        ),
        (
            "runtime error: execution reached the end of a value-returning",
            "the function reaches its end without a `return`. Return a value on every path.",
        ),
        (
            "Assertion '__n < this->size()' failed",
            "it uses a position that the vector does not have. Positions go from 0 to `size() - 1`, and only `push_back` or `resize` adds one.",
        ),
        (
            "Assertion '__pos <= size()' failed",
            "it uses a position that the string does not have. Positions go from 0 to `size() - 1`.",
        ),
        (
            "Assertion '!this->empty()' failed",
            "it takes an item from a container that is empty. Check `empty()` first.",
        ),
    ];
    others
        .iter()
        .find(|(sign, _)| said.contains(sign))
        .map(|(_, advice)| (*advice).to_owned())
}
