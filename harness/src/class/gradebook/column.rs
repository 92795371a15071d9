//! Choosing the column of a gradebook that takes the marks.

use std::sync::LazyLock;

use anyhow::{Result, bail};
use regex::Regex;

use super::pairing::is_known;
use crate::class::sheet::heading;

/// What each LMS puts around an assignment's title: `(123)`, `Assignment: … (Real)`, `[Total Pts: 10 Score] |123`.
static DRESSING: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?:assignment: ?)?(.*?) ?(?:\(\d+\)|\(real\)|\[.*\])? ?(?:\| ?\d+)?$")
        .expect("the pattern is valid")
});
/// Columns that an LMS works out itself, or that take no number.
static DERIVED: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(current|final) (score|points|grade)$|\((feedback|percentage|letter)\)$")
        .expect("the pattern is valid")
});

pub(super) fn choose(header: &[String], suite: &str, asked: Option<&str>) -> Result<usize> {
    let wanted = heading(asked.unwrap_or(suite));
    let headings: Vec<_> = header.iter().map(|text| heading(text)).collect();
    let is_open = |text: &str| !text.is_empty() && !is_known(text) && !DERIVED.is_match(text);
    let is_worksheet = asked.is_none() && headings.iter().any(|text| text == "identifier");
    let tests: [&dyn Fn(&str) -> bool; 4] = [
        &|text| text == wanted && !is_known(text),
        &|text| is_open(text) && title(text) == words(&wanted),
        &|text| is_worksheet && text == "grade",
        &|text| is_open(text) && title(text).contains(&words(&wanted)),
    ];
    let listed = |columns: &[usize]| {
        columns
            .iter()
            .map(|&column| format!("\n  {}", header[column]))
            .collect::<String>()
    };
    let passing = |test: &dyn Fn(&str) -> bool| {
        (0..header.len())
            .filter(|&at| test(&headings[at]))
            .collect::<Vec<_>>()
    };
    let name = asked.unwrap_or(suite);
    match tests
        .into_iter()
        .map(passing)
        .find(|columns| !columns.is_empty())
        .as_deref()
    {
        Some(&[column]) => Ok(column),
        Some(columns) => {
            bail!(
                "several columns are named like \"{name}\". Choose one with --column:{}",
                listed(columns)
            )
        }
        None => bail!(
            "no column is named like \"{name}\". Choose one with --column:{}",
            listed(&passing(&is_open))
        ),
    }
}

fn title(heading: &str) -> String {
    words(&DRESSING.replace(heading, "$1"))
}

/// With a space on each side of every word, so that "lab 1" is no part of "lab 10" or "lab 1.2".
fn words(text: &str) -> String {
    let words = text
        .split(|letter: char| !letter.is_alphanumeric() && letter != '.')
        .filter(|word| !word.is_empty());
    format!(" {} ", words.collect::<Vec<_>>().join(" "))
}
