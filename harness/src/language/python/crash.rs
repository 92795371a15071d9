//! Reading tracebacks, and what their exceptions mean for someone who has not met them.

use std::path::Path;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::language::crash::{
    Crash, DIVIDED_BY_ZERO, ENDLESS_RECURSION, Exception, Meaning, NO_FILE, NO_INPUT, NO_POSITION,
    NO_RIGHT, NOT_A_NUMBER, Reading, regex,
};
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

fn advice(exception: &Exception) -> Option<&'static str> {
    let message = &exception.message;
    Some(match exception.name.as_str() {
        "EOFError" => NO_INPUT,
        "IndexError" => NO_POSITION,
        "KeyError" => "It looked up a key that is not in the dictionary.",
        "NameError" => {
            "It used a name that has no value yet. Check the spelling, and that it is set first."
        }
        "UnboundLocalError" => "A function used one of its variables before giving it a value.",
        "ValueError"
            if message.starts_with("invalid literal")
                || message.starts_with("could not convert") =>
        {
            NOT_A_NUMBER
        }
        "TypeError" | "AttributeError" if message.contains("NoneType") => {
            "It used a value that is None. A function gives None when it ends without `return`."
        }
        "TypeError" => {
            "It used a value of the wrong type, or called a function with the wrong arguments."
        }
        "ZeroDivisionError" => DIVIDED_BY_ZERO,
        "RecursionError" => ENDLESS_RECURSION,
        "TurtleGraphicsError" if message.starts_with("bad color string") => {
            "That colour is misspelt, or only some computers know it. Use a common name, or digits such as \"#1e90ff\"."
        }
        "TurtleGraphicsError" if message.starts_with("bad color sequence") => {
            "Red, green and blue go from 0 to 1, or from 0 to 255 after `colormode(255)`."
        }
        "ModuleNotFoundError" => {
            "It imports a module that is neither in the submission nor installed."
        }
        "FileNotFoundError" => NO_FILE,
        "PermissionError" => NO_RIGHT,
        _ => return None,
    })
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
