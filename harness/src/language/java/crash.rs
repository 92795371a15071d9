//! Reading stack traces, and what their exceptions mean for someone who has not met them.

use std::sync::LazyLock;

use regex::Regex;

use crate::language::crash::{
    Crash, DIVIDED_BY_ZERO, ENDLESS_RECURSION, Exception, Meaning, NO_FILE, NO_INPUT, NO_POSITION,
    NO_RIGHT, NOT_A_NUMBER, Reading, regex,
};
use crate::outcome::Files;

pub fn find(text: &str) -> Option<Crash> {
    static UNCAUGHT: LazyLock<Regex> =
        LazyLock::new(|| regex(r#"Exception in thread "main" ([A-Za-z0-9_.$]+)(?:: ([^\r\n]*))?"#));
    static CAUSE: LazyLock<Regex> =
        LazyLock::new(|| regex(r"Caused by: ([A-Za-z0-9_.$]+)(?:: ([^\r\n]*))?"));
    let mut crash = Crash::from_match(text, &UNCAUGHT.captures(text)?);
    // This one only wraps what went wrong as a static field got its value.
    if crash.exception.name == "ExceptionInInitializerError" {
        let rest = &text[crash.start..];
        if let Some(cause) = CAUSE.captures(rest) {
            crash.exception = Crash::from_match(rest, &cause).exception;
        }
    }
    Some(crash)
}

pub fn read(exception: &Exception, files: &Files) -> Reading {
    let lines = exception.trace.split_inclusive('\n');
    Reading {
        meaning: meaning(exception),
        advice: advice(exception).map(str::to_owned),
        trace: lines
            .filter(|line| !line.starts_with("\tat java.base/"))
            .collect(),
        ..Reading::plain(exception, files)
    }
}

fn meaning(exception: &Exception) -> Meaning {
    match exception.name.as_str() {
        "OutOfMemoryError" => Meaning::OutOfMemory,
        "IOException" if exception.message.contains("File too large") => Meaning::FileTooLarge,
        "NoSuchElementException" if is_from_scanner(exception) => Meaning::EndOfInput,
        _ => Meaning::Crash,
    }
}

/// An empty list throws the same exception. Where there is no trace, the message must tell.
fn is_from_scanner(exception: &Exception) -> bool {
    match exception.trace.as_str() {
        "" => matches!(exception.message.as_str(), "" | "No line found"),
        trace => trace.contains("java.util.Scanner."),
    }
}

fn advice(exception: &Exception) -> Option<&'static str> {
    Some(match exception.name.as_str() {
        _ if meaning(exception) == Meaning::EndOfInput => NO_INPUT,
        "ArrayIndexOutOfBoundsException"
        | "StringIndexOutOfBoundsException"
        | "IndexOutOfBoundsException" => NO_POSITION,
        "NumberFormatException" | "InputMismatchException" => NOT_A_NUMBER,
        "ArithmeticException" if exception.message.contains("zero") => DIVIDED_BY_ZERO,
        "NullPointerException" => {
            "It used a variable that is null. Check that the object or array was made with `new`."
        }
        "ConcurrentModificationException" => {
            "It added to a collection, or removed from it, inside a loop over that collection. Loop over a copy, or use `removeIf`."
        }
        "IllegalFormatConversionException" => {
            "A format does not fit its value: `%d` takes a whole number, `%f` a double, and `%s` anything."
        }
        "ClassCastException" => {
            "It cast an object to a class that the object is not. Test with `instanceof` first."
        }
        "FileNotFoundException" if exception.message.contains("No such file") => NO_FILE,
        "StackOverflowError" => ENDLESS_RECURSION,
        "NoSuchFileException" => NO_FILE,
        "AccessDeniedException" | "SocketException" => NO_RIGHT,
        _ => return None,
    })
}
