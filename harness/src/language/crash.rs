//! An uncaught exception, in terms that are the same for every language.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::outcome::{Files, Location};

pub const NO_INPUT: &str = "It asked for input when there was none left.";
pub const NO_POSITION: &str = "It asked for a position that does not exist. Positions start at 0, and an empty string or list has none.";
pub const NOT_A_NUMBER: &str = "It tried to read a number from text that is not one.";
pub const DIVIDED_BY_ZERO: &str = "It divided by zero.";
pub const ENDLESS_RECURSION: &str = "A function kept calling itself and never stopped.";
pub const NO_FILE: &str = "It opened a file that does not exist.";
pub const NO_RIGHT: &str =
    "While it is marked, a program can use only its own folder, and has no network.";

#[derive(Clone, Debug, Default)]
pub struct Exception {
    /// Such as `IndexError`, without a package.
    pub name: String,
    pub message: String,
    pub trace: String,
}

/// An exception that a program's output ends with.
pub struct Crash {
    pub exception: Exception,
    /// Where in the text the traceback starts.
    pub start: usize,
    /// There is more after it, so the program may have printed it itself.
    pub is_followed: bool,
}

/// What a language makes of one of its exceptions.
pub struct Reading {
    pub meaning: Meaning,
    pub advice: Option<String>,
    /// The innermost line that is in the given files.
    pub location: Option<Location>,
    /// Without the frames of libraries and drivers.
    pub trace: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Crash,
    OutOfMemory,
    FileTooLarge,
    /// The interpreter could not read the source.
    Syntax,
    EndOfInput,
    /// The program asked to end.
    Exit,
}

impl Exception {
    pub fn new(name: &str, message: &str, trace: &str) -> Self {
        Self {
            name: Self::simple_name(name).to_owned(),
            message: message.to_owned(),
            trace: trace.to_owned(),
        }
    }

    pub fn simple_name(name: &str) -> &str {
        name.rsplit(['.', '$']).next().unwrap_or(name)
    }
}

impl Crash {
    /// From a match in `text` whose groups are the exception's name and its message.
    pub fn from_match(text: &str, found: &Captures) -> Self {
        let start = found.get_match().start();
        let message = found.get(2).map_or("", |message| message.as_str());
        Self {
            exception: Exception::new(&found[1], message, &text[start..]),
            start,
            is_followed: false,
        }
    }
}

impl Reading {
    /// For a trace that names its innermost line first, as `FILE:LINE`.
    pub fn plain(exception: &Exception, files: &Files) -> Self {
        Self {
            meaning: Meaning::Crash,
            advice: None,
            location: first_location(&exception.trace, files),
            trace: exception.trace.clone(),
        }
    }
}

/// The first `FILE:LINE` in `text` that is in `files`.
pub fn first_location(text: &str, files: &Files) -> Option<Location> {
    static FILE_AND_LINE: LazyLock<Regex> =
        LazyLock::new(|| regex(r"([^\t\n(:]+\.[a-z+]+):([0-9]+)"));
    FILE_AND_LINE.captures_iter(text).find_map(|found| {
        let line = found[2].parse().ok()?;
        // A name may hold spaces, and words may stand before it.
        let starts = found[1].match_indices(' ').map(|(space, _)| space + 1);
        let mut paths = [0]
            .into_iter()
            .chain(starts)
            .map(|start| &found[1][start..]);
        paths.find_map(|path| Location::among(files, path, line))
    })
}

pub fn regex(source: &str) -> Regex {
    Regex::new(source).expect("a valid regex")
}
