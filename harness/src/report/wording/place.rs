//! A line of the student's, in words.

use crate::outcome::Location;

/// Such as "main.txt, line 3".
pub fn place(location: &Location) -> String {
    match location.cell {
        Some(cell) => format!(
            "{}, code cell {cell}, line {}",
            location.file, location.line
        ),
        None => format!("{}, line {}", location.file, location.line),
    }
}

/// To follow a verb: " at main.txt, line 3", or nothing.
pub(super) fn at(location: Option<&Location>) -> String {
    location.map_or(String::new(), |location| format!(" at {}", place(location)))
}
