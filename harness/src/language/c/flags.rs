//! The compiler's options for each kind of build.

use super::facts::Dialect;
use crate::language::job::{Options, words};

/// Gives every unset local variable the same wild value, so that using one fails on every run and not by luck.
pub const FILL_UNSET: &str = "-ftrivial-auto-var-init=pattern";
const ZERO_UNSET: &str = "-ftrivial-auto-var-init=zero";
/// Keeps the library's headers from declaring what the C standard does not.
pub const STANDARD_NAMES_ONLY: &str = "-std=c17";
/// Without this or an optimiser, a function that is declared just `inline` has no code to link to.
pub const KEEP_INLINE: &str = "-fgnu89-inline";

/// These settle what differs between processors and between Linux distributions.
const STEADY: [&str; 4] = [
    "-fsigned-char",
    "-ffp-contract=off",
    "-fno-stack-protector",
    "-U_FORTIFY_SOURCE",
];
const ADDRESSES: &str = "-fsanitize=address";
const OPERATIONS: &str =
    "-fsanitize=bounds,signed-integer-overflow,integer-divide-by-zero,vla-bound,return";
/// A report then names the function that the student called, and not a faster one that the compiler chose.
const AS_WRITTEN: &str = "-fno-builtin";
const WARNINGS: [&str; 4] = ["-Wall", "-Wextra", "-Wimplicit-fallthrough", "-Wno-error"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Marking,
    /// Not optimised, so that its variables can be read. For C that is usually the marked build itself.
    Probing,
    /// It tells the probe of each block of code that it runs.
    Tracing,
    /// It shows the compiler's warnings, and is not kept.
    Warning,
    /// It shows the warnings that need optimisation too, and stops at whatever a sanitizer finds. It links quickly.
    Screening,
    /// It says which use of memory is wrong. The variables whose addresses are taken cannot be read.
    ReportingAddresses,
    /// It says which operation is undefined, and its variables can be read.
    ReportingOperations,
    /// Unset variables hold 0. If it behaves otherwise than the marked build, one of them matters.
    ZeroFilled,
}

/// Which code a build compiles.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Code {
    Students,
    /// It has a case's steps in it, which the course's warnings are not meant for.
    WithSteps,
}

pub fn flags(dialect: &Dialect, options: &Options, purpose: Purpose, code: Code) -> Vec<String> {
    let is_judged = purpose == Purpose::Marking && code == Code::Students;
    let is_strict = is_judged && options.build_flags.iter().any(|flag| is_strictness(flag));
    let shows_warnings = matches!(purpose, Purpose::Warning | Purpose::Screening);
    let is_marked_alike = matches!(purpose, Purpose::Marking | Purpose::ZeroFilled);

    let mut flags = words(&["-g", "-pipe", dialect.standard]);
    flags.extend(words(&STEADY));
    flags.push(match purpose {
        Purpose::ZeroFilled => ZERO_UNSET.into(),
        _ => FILL_UNSET.into(),
    });
    if !is_strict {
        flags.extend(words(dialect.leniency));
    }
    // `-w` would also silence the warnings that are made errors for steps.
    if !is_strict && !shows_warnings && code == Code::Students {
        flags.push("-w".into());
    }
    // An optimiser removes the very allocations and accesses that `memcheck` looks for.
    if is_marked_alike && !options.memcheck {
        flags.extend(words(dialect.optimisation));
    }
    let is_kept = |flag: &&String| {
        (is_judged || !is_about_warnings(flag))
            && (is_marked_alike || !flag.starts_with("-O"))
            && (purpose == Purpose::Marking || !flag.starts_with("-fsanitize"))
    };
    flags.extend(options.build_flags.iter().filter(is_kept).cloned());
    if shows_warnings {
        flags.extend(words(&WARNINGS));
    }
    flags.extend(words(match purpose {
        Purpose::Marking if options.memcheck => &[ADDRESSES, AS_WRITTEN, "-fno-omit-frame-pointer"],
        Purpose::Marking | Purpose::Probing | Purpose::ZeroFilled => &[],
        Purpose::Tracing => &["-fsanitize-coverage=trace-pc"],
        Purpose::Warning => &["-fsyntax-only"],
        Purpose::Screening => &[
            "-Og",
            ADDRESSES,
            OPERATIONS,
            "-fsanitize-undefined-trap-on-error",
        ],
        Purpose::ReportingAddresses => &[ADDRESSES, AS_WRITTEN],
        Purpose::ReportingOperations => &[OPERATIONS, "-fno-sanitize-recover=all"],
    }));
    if matches!(purpose, Purpose::Screening | Purpose::ReportingAddresses) {
        flags.extend(words(dialect.library_checks));
    }
    flags
}

pub fn is_filling(flag: &str) -> bool {
    flag == FILL_UNSET || flag == ZERO_UNSET
}

fn is_strictness(flag: &str) -> bool {
    flag.starts_with("-Werror") || flag == "-pedantic-errors"
}

/// `-Wl,` and its like pass options on to other tools.
fn is_about_warnings(flag: &str) -> bool {
    (flag.starts_with("-W") && !flag.contains(',')) || flag.starts_with("-pedantic") || flag == "-w"
}
