//! The options with which a JVM starts.

use std::env;
use std::path::PathBuf;

use anyhow::Result;

use crate::language::job::{TEMPORARY, words};
use crate::outcome::{Limits, MB};

/// The memory limit bounds the heap. This much more is the JVM's own.
pub const OVERHEAD: u64 = 256 * MB;

/// A quick start, the same threads on any machine, and no file in /tmp.
const COMMON: [&str; 4] = [
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-XX:ActiveProcessorCount=2",
    "-Duser.language=en",
];
/// G1 starts from a ready-made heap, and most runs end before compiling to machine code would pay.
const FOR_BRIEF_RUNS: [&str; 2] = ["-XX:+UseG1GC", "-XX:CompileThresholdScaling=20"];
/// Maven, Gradle and IDEs run tests with assertions. JUnit's own code runs often enough to be worth compiling.
const FOR_TESTS: [&str; 3] = ["-ea", "-XX:+UseG1GC", "-XX:CompileThresholdScaling=3"];
const FOR_PROGRAMS: [&str; 8] = [
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
    "-Dsun.stdout.encoding=UTF-8",
    "-Dsun.stderr.encoding=UTF-8",
    "-Duser.country=US",
    "-Duser.timezone=UTC",
    // Java 22 to 24 would otherwise give a console that prints escape codes.
    "-Djdk.console=java.base",
];

pub fn for_javac() -> Vec<String> {
    words(&[&COMMON[..], &["-XX:+UseSerialGC", "-Xms64m", "-Xmx1g"]].concat())
}

pub fn for_program(limits: &Limits) -> Vec<String> {
    for_students_code(&FOR_BRIEF_RUNS, limits)
}

pub fn for_tests(limits: &Limits) -> Vec<String> {
    for_students_code(&FOR_TESTS, limits)
}

fn for_students_code(tuning: &[&str], limits: &Limits) -> Vec<String> {
    let mut options = words(&[&COMMON[..], tuning, &FOR_PROGRAMS].concat());
    options.push(format!("-Xmx{}m", (limits.memory / MB).max(8)));
    // The JVM refuses a size outside this range.
    options.push(format!("-Xss{}m", (limits.stack / MB).clamp(1, 1024)));
    options.push(format!("-Djava.io.tmpdir={TEMPORARY}"));
    options
}

/// The option that names a class path.
pub fn class_path(entries: &[PathBuf]) -> Result<[String; 2]> {
    let joined = env::join_paths(entries)?;
    Ok(["-cp".into(), joined.to_string_lossy().into_owned()])
}
