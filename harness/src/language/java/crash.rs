//! Reading stack traces, and what their exceptions mean for someone who has not met them.

use std::sync::LazyLock;

use regex::Regex;

use crate::language::crash::{
    Crash, DIVIDED_BY_ZERO, ENDLESS_RECURSION, Exception, Meaning, NO_FILE, NO_POSITION, NO_RIGHT,
    NOT_A_NUMBER, Reading, regex,
};
use crate::outcome::Files;

pub fn find(text: &str) -> Option<Crash> {
    static UNCAUGHT: LazyLock<Regex> =
        LazyLock::new(|| regex(r#"Exception in thread "main" ([A-Za-z0-9_.$]+)(?:: ([^\r\n]*))?"#));
    Some(Crash::from_match(text, &UNCAUGHT.captures(text)?))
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
        "NoSuchElementException" if matches!(exception.message.as_str(), "" | "No line found") => {
            Meaning::EndOfInput
        }
        _ => Meaning::Crash,
    }
}

fn advice(exception: &Exception) -> Option<&'static str> {
    Some(match exception.name.as_str() {
        _ if meaning(exception) == Meaning::EndOfInput => {
            "It asked for input when there was none left. A second Scanner, or a closed one, does that too."
        }
        "ArrayIndexOutOfBoundsException"
        | "StringIndexOutOfBoundsException"
        | "IndexOutOfBoundsException" => NO_POSITION,
        "NumberFormatException" | "InputMismatchException" => NOT_A_NUMBER,
        "ArithmeticException" if exception.message.contains("zero") => DIVIDED_BY_ZERO,
        "NullPointerException" => {
            "It used a variable that is null. Check that the object or array was made with `new`."
        }
        "StackOverflowError" => ENDLESS_RECURSION,
        "NoSuchFileException" => NO_FILE,
        "AccessDeniedException" | "SocketException" => NO_RIGHT,
        _ => return None,
    })
}
