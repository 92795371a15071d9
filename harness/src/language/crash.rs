//! Reading tracebacks and compilers' messages for the exception and the student's own line.

use std::sync::LazyLock;

use regex::Regex;

pub use super::advice::{for_exception, for_signal};
use crate::outcome::{Files, Location};

pub struct Crash {
    /// Such as `IndexError`, without a package.
    pub exception: String,
    pub message: String,
    /// Where in the text the traceback starts.
    pub start: usize,
    /// A Python traceback with more after it, which the program may have printed itself.
    pub is_followed: bool,
}

fn regex(source: &str) -> Regex {
    Regex::new(source).expect("a valid regex")
}

static PYTHON: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r#"(?m)(?:Traceback \(most recent call last\):\r?\n)?  File "[^\n]*", line [0-9]+[^\n]*\n(?: [^\n]*\n)*([A-Za-z_][A-Za-z0-9_.<>]*)(?:: ([^\r\n]*))?\r?$"#,
    )
});
static OTHERS: LazyLock<[Regex; 6]> = LazyLock::new(|| {
    [
        r#"Exception in thread "main" ([A-Za-z0-9_.$]+)(?:: ([^\r\n]*))?"#,
        r"(?m)^  \| (\w*ExceptionGroup): ([^\r\n]*)",
        r"thread 'main'[^\n]* (panic)ked at [^\n]*\n([^\r\n]*)",
        r"terminate called after throwing an instance of '([^'\n]+)'(?:\r?\n +what\(\): +([^\r\n]*))?",
        r"(?m)^([A-Za-z]*Error): ([^\r\n]*)\r?\n    at ",
        r"(?m)^(SyntaxError): (Non-UTF-8 code[^\r\n]*|encoding problem[^\r\n]*|source code cannot contain null bytes)",
    ]
    .map(regex)
});
static PYTHON_FRAME: LazyLock<Regex> =
    LazyLock::new(|| regex(r#"File "([^"\n]+)", line ([0-9]+)"#));
static FILE_AND_LINE: LazyLock<Regex> = LazyLock::new(|| regex(r"([^ \t\n(:]+\.[a-z]+):([0-9]+)"));

/// The uncaught exception that `text` reports, in any language that we know.
pub fn find(text: &str) -> Option<Crash> {
    let python = PYTHON.captures_iter(text).last();
    let is_followed = python
        .as_ref()
        .is_some_and(|found| !text[found.get_match().end()..].trim().is_empty());
    let found = python.or_else(|| OTHERS.iter().find_map(|regex| regex.captures(text)))?;
    Some(Crash {
        exception: found[1].rsplit(['.', '$']).next()?.to_owned(),
        message: found
            .get(2)
            .map_or("", |message| message.as_str())
            .to_owned(),
        start: found.get_match().start(),
        is_followed,
    })
}

/// The innermost line of the student's that a traceback names, or the first that a compiler does.
pub fn locate(text: &str, files: &Files) -> Option<Location> {
    let mut python: Vec<_> = PYTHON_FRAME.captures_iter(text).collect();
    python.reverse();
    python
        .into_iter()
        .chain(FILE_AND_LINE.captures_iter(text))
        .find_map(|frame| {
            let (path, line) = (frame[1].replace('\\', "/"), frame[2].parse::<usize>().ok()?);
            let path = path.trim_start_matches("./");
            let (file, source) = files.get_key_value(path).or_else(|| {
                files
                    .iter()
                    .find(|(name, _)| name.ends_with(&format!("/{path}")))
            })?;
            let source = source
                .text()
                .lines()
                .nth(line.checked_sub(1)?)
                .unwrap_or_default()
                .trim()
                .chars()
                .take(200)
                .collect();
            Some(Location {
                file: file.clone(),
                line,
                source,
            })
        })
}

/// A Python traceback without the frames of libraries; any other as it is.
pub fn without_foreign_frames(trace: &str) -> String {
    let mut is_foreign = false;
    let kept = trace.split_inclusive('\n').filter(|line| {
        if let Some(frame) = PYTHON_FRAME.captures(line) {
            is_foreign =
                std::path::Path::new(&frame[1]).is_absolute() || frame[1].starts_with("<frozen");
        }
        is_foreign &= line.starts_with(' ');
        !is_foreign && !line.starts_with("\tat java.base/")
    });
    kept.collect::<String>().replace("File \"./", "File \"")
}
