//! What the tests of importing, hiding and recording a course's unit tests have in common.

use std::fs;
use std::path::Path;

use assert_cmd::assert::Assert;

use crate::desk::Desk;

pub fn turnmark(desk: &Desk, command: &str) -> Assert {
    desk.turnmark(&Vec::from_iter(command.split(' '))).assert()
}

/// The staff's verdicts of `run suite work`, in order and with spaces between.
pub fn verdicts(desk: &Desk) -> String {
    let result = desk.result(&[]);
    let questions = result["questions"].as_array().unwrap().iter();
    let cases = questions.flat_map(|question| question["cases"].as_array().unwrap());
    let verdicts: Vec<_> = cases
        .map(|case| case["verdict"].as_str().unwrap())
        .collect();
    verdicts.join(" ")
}

/// The names and the bytes of all the files below `folder`, as one text.
pub fn everything_in(folder: &Path) -> String {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap());
    let texts = entries.map(|entry| {
        let inside = match fs::read(entry.path()) {
            Ok(bytes) => String::from_utf8_lossy(&bytes).into_owned(),
            Err(_) => everything_in(&entry.path()),
        };
        format!("{}\n{inside}\n", entry.file_name().display())
    });
    texts.collect()
}
