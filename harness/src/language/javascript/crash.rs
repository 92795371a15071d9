//! Reading what Node prints of an uncaught exception, and what that means for someone who has not met it.

use std::sync::LazyLock;

use regex::Regex;

use super::opening::{OPEN_CLASS, OPEN_SCRIPT};
use crate::language::crash::{
    Crash, ENDLESS_RECURSION, Exception, Meaning, NO_FILE, NO_RIGHT, Reading, first_location, regex,
};
use crate::outcome::Files;

const OUT_OF_MEMORY: &str = "JavaScript heap out of memory";
/// For a thrown value that is not an `Error`.
const THROWN: &str = "throw";

/// The place, the line of source, a line that points into it, and then what was thrown.
static REPORT: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?m)(?:file://|node:|<anon|undefined|\./|/|\b[A-Z]:\\)[^\n:]*:[0-9]+\r?\n[^\n]*\n[ \t]*\^*\r?\n(?:\r?\n)*\[?(?:(?<name>[A-Z]\w*)(?: \[\w+\])?(?:: |\r?$))?(?<message>[^\r\n]*)",
    )
});
/// The last line of a report.
static SIGNATURE: LazyLock<Regex> = LazyLock::new(|| regex(r"(?m)^Node\.js v[0-9.]+\r?$"));

pub fn find(text: &str) -> Option<Crash> {
    if let Some(start) = text.find("<--- Last few GCs --->")
        && text.contains(OUT_OF_MEMORY)
    {
        return Some(Crash {
            exception: Exception::new("RangeError", OUT_OF_MEMORY, ""),
            start,
            is_followed: false,
        });
    }
    let end = SIGNATURE.find_iter(text).last()?.start();
    let found = REPORT.captures_iter(&text[..end]).last()?;
    let start = found.get_match().start();
    let name = found.name("name").map_or(THROWN, |name| name.as_str());
    Some(Crash {
        exception: Exception::new(name, &found["message"], &text[start..end]),
        start,
        is_followed: false,
    })
}

pub fn read(exception: &Exception, files: &Files) -> Reading {
    let trace = own_frames(&exception.trace);
    Reading {
        meaning: meaning(exception, &trace),
        advice: advice(exception).map(str::to_owned),
        location: first_location(&trace, files),
        trace,
    }
}

/// A trace without the frames of Node and of the driver, whose paths are not relative.
pub fn own_frames(trace: &str) -> String {
    let trace = trace
        .replace("file://.", ".")
        .replace("%20", " ")
        .replace(OPEN_SCRIPT, "")
        .replace(OPEN_CLASS, "");
    let mut lines: Vec<&str> = trace.lines().collect();
    if lines
        .first()
        .is_some_and(|line| !line.starts_with("./") && is_place(line))
    {
        lines.drain(..lines.len().min(3));
    }
    // An error's own fields follow its last frame.
    if let Some(last) = lines
        .iter()
        .rposition(|line| line.trim_start().starts_with("at "))
    {
        lines.truncate(last + 1);
    }
    lines.retain(|line| match line.trim_start().strip_prefix("at ") {
        Some(frame) => {
            (frame.starts_with("./") || frame.contains("(./")) && !frame.contains("(eval at")
        }
        None => !line.starts_with("(Use `node"),
    });
    lines.dedup();
    lines
        .join("\n")
        .trim()
        .replace("(./", "(")
        .replace("at ./", "at ")
}

/// The line with which a report starts, such as `node:fs:448`.
fn is_place(line: &str) -> bool {
    let (path, number) = line.rsplit_once(':').unwrap_or_default();
    !path.contains(' ') && number.parse::<usize>().is_ok()
}

fn meaning(exception: &Exception, trace: &str) -> Meaning {
    let has_frames = trace
        .lines()
        .any(|line| line.trim_start().starts_with("at "));
    match exception.name.as_str() {
        "RangeError" if exception.message == OUT_OF_MEMORY => Meaning::OutOfMemory,
        "Error" if exception.message.starts_with("EFBIG") => Meaning::FileTooLarge,
        // One that `JSON.parse` throws is a crash like any other.
        "SyntaxError" if !has_frames || trace.starts_with("./") && !trace.contains("JSON") => {
            Meaning::Syntax
        }
        _ => Meaning::Crash,
    }
}

fn advice(exception: &Exception) -> Option<&'static str> {
    let says = |words| exception.message.contains(words);
    Some(match exception.name.as_str() {
        "ReferenceError"
            if ["prompt is", "alert is", "document is", "window is"]
                .into_iter()
                .any(says) =>
        {
            "Only a browser has that. This program runs in Node, which prints with `console.log` and reads with `readline`."
        }
        "ReferenceError" if says("require is not defined") => {
            "A file that uses `import` or `export` cannot also use `require`."
        }
        "ReferenceError" if says("before initialization") => {
            "It used a variable above the line that declares it."
        }
        "ReferenceError" if says("is not defined") => {
            "Check the spelling, and that the name is declared outside any { } that has ended."
        }
        "TypeError" if says("of undefined") || says("of null") => {
            "What stands before the dot or bracket has no value. A position past the end of an array gives undefined, and so does a function that ends without `return`."
        }
        "TypeError" if says("constant variable") => {
            "Declare a variable that changes with `let`, not `const`."
        }
        "TypeError" if says("is not a function") => {
            "Check the spelling, and that the value before the dot is of the type that you think."
        }
        "RangeError" if says("call stack") => ENDLESS_RECURSION,
        "Error" if says("Cannot find module") || says("Cannot find package") => {
            "It loads a module that is neither in the submission nor part of Node."
        }
        "Error" if says("ENOENT") => NO_FILE,
        "Error" if says("EACCES") => NO_RIGHT,
        _ => return None,
    })
}
