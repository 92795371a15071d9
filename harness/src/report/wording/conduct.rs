//! Words for limits, signals, memory errors and exit statuses.

use super::place::{at, place};
use super::words::{Words, counted};
use crate::outcome::{Access, Limit, Limits, Location, size_in_words};

pub(super) fn limit(limit: Limit, limits: &Limits) -> Words {
    match limit {
        Limit::Cpu => Words::of(
            format!(
                "Your program was stopped after {:?} of CPU time. Look for a loop that never ends.",
                limits.cpu
            ),
            "run out of CPU time",
        ),
        Limit::Wall => Words::of(
            format!(
                "Your program was stopped after {:?}. It was not computing: it was sleeping, or waiting for something that never came.",
                limits.wall
            ),
            "wait until time runs out",
        ),
        Limit::Memory => Words::of(
            format!(
                "Your program needed more than {} of memory. Look for a list or string that keeps growing.",
                size_in_words(limits.memory)
            ),
            "use too much memory",
        ),
        Limit::Processes => Words::of(
            format!(
                "Your program had more than {} processes and threads at once. Look for a loop that keeps starting them.",
                limits.processes
            ),
            "start too many processes",
        ),
        Limit::Output => Words::of(
            format!(
                "Your program was stopped after printing {} of output. Look for a loop that prints and never ends.",
                size_in_words(limits.output)
            ),
            "print too much",
        ),
        Limit::Disk => Words::of(
            format!(
                "Your program wrote more than {} to disk, or made over 10,000 files. Look for a loop that keeps writing.",
                size_in_words(limits.disk)
            ),
            "write too much to disk",
        ),
    }
}

/// These numbers are the same on Linux and macOS.
pub(super) fn signal(signal: i32, location: Option<&Location>) -> Words {
    let advice = match signal {
        4 => "A function may have ended without returning its value.",
        6 => "An assertion failed, or memory was damaged or freed twice.",
        8 => "It probably divided by zero.",
        9 => "It ended itself, or the system did.",
        11 => {
            "It used memory that is not its own. Look for a bad pointer, an index out of range, a missing & in scanf, or endless recursion."
        }
        _ => "A signal ended it before it finished.",
    };
    let mut words = signal_alone(signal, location);
    words.sentence = format!("{} {advice}", words.sentence);
    words
}

/// Without the usual causes, for when the real one is known.
pub(super) fn signal_alone(signal: i32, location: Option<&Location>) -> Words {
    let name = match signal {
        4 => "an illegal instruction (SIGILL)".into(),
        6 => "an abort (SIGABRT)".into(),
        8 => "an arithmetic fault (SIGFPE)".into(),
        9 => "a kill signal (SIGKILL)".into(),
        11 => "a segmentation fault (SIGSEGV)".into(),
        _ => format!("signal {signal}"),
    };
    let comma = if location.is_some() { "," } else { "" };
    Words::of(
        format!("Your program crashed{}{comma} with {name}.", at(location)),
        format!("crash with {name}"),
    )
}

pub(super) fn leak(bytes: u64, location: Option<&Location>) -> Words {
    let origin = location.map_or(String::new(), |location| {
        format!(", which it allocated at {}", place(location))
    });
    Words::of(
        format!(
            "Your program never freed {} of memory{origin}. Free each block once you have finished with it, on every path.",
            counted(bytes as usize, "byte")
        ),
        "leak memory",
    )
}

pub(super) fn bad_access(access: Access, location: Option<&Location>) -> Words {
    let (deed, heading) = match access {
        Access::OutsideAllocation => (
            "went outside a block that it had allocated",
            "go outside an allocated block",
        ),
        Access::OutsideArray => ("went outside an array", "go outside an array"),
        Access::AfterFree => (
            "used memory that it had already freed",
            "use memory after freeing it",
        ),
        Access::AfterReturn => (
            "used a local variable that no longer exists",
            "use a local variable that no longer exists",
        ),
        Access::DoubleFree => ("freed the same memory twice", "free memory twice"),
        Access::BadFree => (
            "freed something that was not allocated in that way",
            "free what was not allocated",
        ),
        Access::Other => (
            "used memory that is not its own",
            "use memory that is not theirs",
        ),
    };
    let subject = location.map_or("Your".into(), |location| {
        format!("At {}, your", place(location))
    });
    Words::of(format!("{subject} program {deed}."), heading)
}

/// `wanted` is `None` where any status but 0 would do.
pub(super) fn wrong_exit(status: i32, wanted: Option<i32>) -> Words {
    let wanted = match wanted {
        Some(0) => {
            "0, which means success. Check what `main` returns or what you pass to `exit`".into()
        }
        Some(wanted) => wanted.to_string(),
        None => "a status other than 0, which means failure".into(),
    };
    Words::of(
        format!("Your program ended with exit status {status}, but it should end with {wanted}."),
        format!("end with exit status {status}"),
    )
}
