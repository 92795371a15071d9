//! The ways in which a run can go wrong whatever it prints: limits, crashes and exit statuses.

use super::{Fault, excerpt};
use crate::language::crash;
use crate::outcome::{Failure, Files, Limit, Limits, Verdict, size_in_words};
use crate::suite::Exit;

pub(super) fn limit(limit: Limit, limits: &Limits) -> Fault {
    let (verdict, message, cause) = match limit {
        Limit::Cpu => (
            Verdict::Timeout,
            format!(
                "Your program was stopped after {:?} of CPU time. Look for a loop that never ends.",
                limits.cpu
            ),
            "run out of CPU time",
        ),
        Limit::Wall => (
            Verdict::Timeout,
            format!(
                "Your program was stopped after {:?}. It was not computing: it was sleeping, or waiting for something that never came.",
                limits.wall
            ),
            "wait until time runs out",
        ),
        Limit::Memory => (
            Verdict::MemoryLimit,
            format!(
                "Your program needed more than {} of memory. Look for a list or string that keeps growing.",
                size_in_words(limits.memory)
            ),
            "use too much memory",
        ),
        Limit::Processes => (
            Verdict::MemoryLimit,
            format!(
                "Your program had more than {} processes and threads at once. Look for a loop that keeps starting them.",
                limits.processes
            ),
            "start too many processes",
        ),
        Limit::Output => (
            Verdict::OutputLimit,
            format!(
                "Your program was stopped after printing {} of output. Look for a loop that prints and never ends.",
                size_in_words(limits.output)
            ),
            "print too much",
        ),
        Limit::Disk => (
            Verdict::OutputLimit,
            format!(
                "Your program wrote more than {} to disk, or made over 10,000 files. Look for a loop that keeps writing.",
                size_in_words(limits.disk)
            ),
            "write too much to disk",
        ),
    };
    Fault::say(verdict, message, cause)
}

/// An exception that nothing caught. `during` names what was running, such as "Your program".
pub(super) fn exception(
    during: &str,
    [exception, detail, trace]: [&str; 3],
    sources: &Files,
    limits: &Limits,
) -> Fault {
    let location = crash::locate(trace, sources);
    let place = location.as_ref().map_or(String::new(), |place| {
        format!(" at {}, line {}", place.file, place.line)
    });
    let stated = excerpt::clip(&if detail.is_empty() {
        exception.to_owned()
    } else {
        format!("{exception}: {}", detail.trim_end_matches('.'))
    });
    let mut fault = match exception {
        "MemoryError" | "_ArrayMemoryError" | "OutOfMemoryError" | "std::bad_alloc" => {
            limit(Limit::Memory, limits)
        }
        "OSError" | "IOException" if detail.contains("File too large") => {
            limit(Limit::Disk, limits)
        }
        "SyntaxError" | "IndentationError" | "TabError"
            if !trace.contains("File \"<") && !trace.contains("\n    at ") =>
        {
            Fault::say(
                Verdict::BuildFailed,
                format!("Python cannot read your code{place}, so none of that file ran. {stated}."),
                format!("have code that Python cannot read: `{stated}`"),
            )
        }
        _ => {
            let advice = crash::for_exception(exception, detail)
                .map_or(String::new(), |advice| format!(" {advice}"));
            let file = location
                .as_ref()
                .map_or(String::new(), |place| format!(" in {}", place.file));
            Fault::say(
                Verdict::Crashed,
                format!("{during} crashed{place}, with {stated}.{advice}"),
                format!("crash with `{exception}`{file}"),
            )
        }
    };
    let excerpt = Some(excerpt::ends(&crash::without_foreign_frames(trace)))
        .filter(|excerpt| !excerpt.is_empty());
    *fault.failure = Failure {
        location,
        excerpt,
        ..*fault.failure
    };
    fault
}

/// `report` is what a diagnostic build printed when it crashed on the same input.
pub(super) fn signal(signal: i32, report: &str, sources: &Files) -> Fault {
    let (name, advice) = crash::for_signal(signal);
    let location = crash::locate(report, sources);
    let place = location.as_ref().map_or(String::new(), |place| {
        format!(" at {}, line {},", place.file, place.line)
    });
    let failure = Failure::new(
        format!("Your program crashed{place} with {name}. {advice}"),
        format!("crash with {name}"),
    );
    Fault::new(
        Verdict::Crashed,
        Failure {
            location,
            ..failure
        },
    )
}

pub fn accepts(expected: Exit, status: i32) -> bool {
    match expected {
        Exit::Status(wanted) => wanted == status,
        Exit::Nonzero => status != 0,
        Exit::Any => true,
    }
}

pub(super) fn wrong_exit(expected: Exit, status: i32) -> Fault {
    let wanted = match expected {
        Exit::Status(0) => {
            "0, which means success. Check what `main` returns or what you pass to `exit`".into()
        }
        Exit::Status(wanted) => wanted.to_string(),
        _ => "a status other than 0, which means failure".into(),
    };
    let message =
        format!("Your program ended with exit status {status}, but it should end with {wanted}.");
    Fault::say(
        Verdict::WrongExit,
        message,
        format!("end with exit status {status}"),
    )
}
