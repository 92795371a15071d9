//! Reading tracebacks.

use std::path::Path;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::advice::advice;
use crate::language::crash::{Crash, Exception, Meaning, Reading, regex};
use crate::outcome::{Files, Location};

static TRACEBACK: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r#"(?m)(?:Traceback \(most recent call last\):\r?\n)?  File "[^\n]*", line [0-9]+[^\n]*\n(?: [^\n]*\n)*([A-Za-z_][A-Za-z0-9_.<>]*)(?:: ([^\r\n]*))?\r?$"#,
    )
});
/// Reports that have no ordinary traceback.
static OTHERS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
    [
        r"(?m)^  \| (\w*ExceptionGroup): ([^\r\n]*)",
        r"(?m)^(SyntaxError): (Non-UTF-8 code[^\r\n]*|encoding problem[^\r\n]*|source code cannot contain null bytes)",
    ]
    .map(regex)
});
static FRAME: LazyLock<Regex> = LazyLock::new(|| regex(r#"File "([^"\n]+)", line ([0-9]+)"#));

pub fn find(text: &str) -> Option<Crash> {
    if let Some(found) = TRACEBACK.captures_iter(text).last() {
        return Some(Crash {
            is_followed: !text[found.get_match().end()..].trim().is_empty(),
            ..Crash::from_match(text, &found)
        });
    }
    let found = OTHERS.iter().find_map(|regex| regex.captures(text))?;
    Some(Crash::from_match(text, &found))
}

pub fn read(exception: &Exception, files: &Files) -> Reading {
    let frames = FRAME.captures_iter(&exception.trace);
    let own = frames.filter_map(|frame| Location::among(files, &frame[1], frame[2].parse().ok()?));
    Reading {
        meaning: meaning(exception),
        advice: advice(exception).map(str::to_owned),
        location: own.last(),
        trace: with_cells(&without_foreign_frames(&exception.trace), files),
    }
}

fn meaning(exception: &Exception) -> Meaning {
    match exception.name.as_str() {
        "MemoryError" | "_ArrayMemoryError" => Meaning::OutOfMemory,
        "OSError" if exception.message.contains("File too large") => Meaning::FileTooLarge,
        // One that `eval` raises is a crash like any other.
        "SyntaxError" | "IndentationError" | "TabError"
            if !exception.trace.contains("File \"<") =>
        {
            Meaning::Syntax
        }
        "EOFError" => Meaning::EndOfInput,
        "SystemExit" => Meaning::Exit,
        _ => Meaning::Crash,
    }
}

/// A notebook's lines are counted within their cells.
fn with_cells(trace: &str, files: &Files) -> String {
    let renumbered = FRAME.replace_all(trace, |frame: &Captures| {
        let location = frame[2]
            .parse()
            .ok()
            .and_then(|line| Location::among(files, &frame[1], line));
        match location {
            Some(Location {
                cell: Some(cell),
                line,
                ..
            }) => format!("File \"{}\", code cell {cell}, line {line}", &frame[1]),
            _ => frame[0].to_owned(),
        }
    });
    renumbered.into_owned()
}

fn without_foreign_frames(trace: &str) -> String {
    let mut is_foreign = false;
    let kept = trace.split_inclusive('\n').filter(|line| {
        if let Some(frame) = FRAME.captures(line) {
            is_foreign = Path::new(&frame[1]).is_absolute() || frame[1].starts_with("<frozen");
        }
        is_foreign &= line.starts_with(' ');
        !is_foreign
    });
    kept.collect::<String>().replace("File \"./", "File \"")
}
