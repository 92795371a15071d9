//! Building C, C++ and Rust.

use std::sync::LazyLock;

use regex::Regex;

use super::{Program, Tool, folder_and_name, of};
use crate::outcome::Files;
use crate::suite::Language;

/// The executable that a build leaves beside the source.
pub const OUTPUT: &str = if cfg!(windows) {
    ".program.exe"
} else {
    ".program"
};

/// Gives every unset local variable the same wild value, so that using one fails on every run and not by luck.
pub const FILL_UNSET: &str = "-ftrivial-auto-var-init=pattern";

static DEFINES_MAIN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^\s*(?:(?:int|void|auto|signed)\s+)?main\s*\(").expect("a valid regex")
});

/// The command, to be run in the program's folder. A `diagnostic` build says where it crashes, and is never marked.
pub fn build_command(
    tool: &Tool,
    language: Language,
    sources: &[&str],
    diagnostic: bool,
) -> Vec<String> {
    let (before, after): (&[&str], &[&str]) = match language {
        Language::Rust => (
            &[
                "--edition=2021",
                "-Copt-level=1",
                "-Coverflow-checks=on",
                "-Cstrip=symbols",
                "-Awarnings",
            ],
            &[],
        ),
        _ if diagnostic => (
            &["-w", FILL_UNSET, "-g", "-fsanitize=address"],
            &["-lm", "-pthread"],
        ),
        Language::Cpp => (&["-w", FILL_UNSET, "-O1", "-std=gnu++20"], &["-pthread"]),
        _ => (&["-w", FILL_UNSET], &["-lm", "-pthread"]),
    };
    let named: &[&str] = if language == Language::Rust {
        &["--crate-name=program"]
    } else {
        &[]
    };
    // A file named like an option must not become one.
    let sources = sources.iter().map(|name| {
        if name.starts_with(['-', '@']) {
            format!("./{name}")
        } else {
            (*name).to_owned()
        }
    });
    let options = [before, named, &["-o", OUTPUT]]
        .concat()
        .into_iter()
        .map(str::to_owned);
    [tool.path()]
        .into_iter()
        .chain(options)
        .chain(sources)
        .chain(after.iter().map(|word| (*word).to_owned()))
        .collect()
}

/// The files to link with a program that does not link alone: its neighbours that are not programs, nor included.
pub fn companions<'a>(program: &Program, files: &'a Files) -> Vec<&'a str> {
    let folder = folder_and_name(&program.file).0;
    let neighbours = || {
        files
            .iter()
            .filter(|(file, _)| folder_and_name(file).0 == folder && of(file) == program.language)
    };
    let is_included = |name: &str| {
        neighbours().any(|(_, source)| source.text().contains(&format!("#include \"{name}\"")))
    };
    let libraries = neighbours()
        .filter(|(file, source)| **file != program.file && !DEFINES_MAIN.is_match(&source.text()));
    libraries
        .map(|(file, _)| folder_and_name(file).1)
        .filter(|name| !is_included(name))
        .collect()
}

pub fn is_link_failure(messages: &str) -> bool {
    [
        "undefined reference",
        "Undefined symbols",
        "undefined symbol",
    ]
    .iter()
    .any(|sign| messages.contains(sign))
}

/// Whether output holds a number near to what `FILL_UNSET` puts in an `int`, `long`, `float` or `double`.
pub fn shows_unset_value(output: &str) -> bool {
    static WILD: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"-168[0-9]{5}\b|-14316[0-9]{5}\b|-[0-9]{17}|-[0-9.]+e\+(3[0-9]|30[0-9])\b")
            .expect("a valid regex")
    });
    WILD.is_match(output)
}

/// A sanitizer's report, with paths relative to the submission. It names the folder of the build, not of the run.
pub fn sanitizer_report(output: &str) -> Option<String> {
    static FOLDER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r" /.*/[0-9]+/work/").expect("a valid regex"));
    Some(
        FOLDER
            .replace_all(output.split_once("AddressSanitizer")?.1, " ./")
            .into_owned(),
    )
}
