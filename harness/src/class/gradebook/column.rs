//! Choosing the column of a gradebook that takes the marks, and the one that takes comments.

use std::sync::LazyLock;

use anyhow::{Result, bail};
use regex::Regex;

use super::headings::{Key, names_a_student};
use crate::class::table::{Table, heading, number};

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
/// How the heading of Moodle's "Feedback comments" reads in several languages, and Blackboard's "Feedback to Learner".
static COMMENTS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"[ck]omm?ent|feedback (to learner|als|met)|^feedback$")
        .expect("the pattern is valid")
});

pub(super) fn for_marks(table: &Table, suite: &str, asked: Option<&str>) -> Result<usize> {
    let name = asked.unwrap_or(suite);
    let wanted = heading(name);
    let passing = |test: &dyn Fn(&str) -> bool| -> Vec<usize> {
        (0..table.header.len())
            .filter(|&column| test(&heading(&table.header[column])))
            .collect()
    };
    let is_open =
        |text: &str| !text.is_empty() && !names_a_student(text) && !DERIVED.is_match(text);
    let guesses = [
        passing(&|text| text == wanted && !names_a_student(text)),
        passing(&|text| is_open(text) && title(text) == words(&wanted)),
        worksheet_grade(table)
            .filter(|_| asked.is_none())
            .into_iter()
            .collect(),
        passing(&|text| is_open(text) && title(text).contains(&words(&wanted))),
    ];
    let listed = |columns: &[usize]| -> String {
        columns
            .iter()
            .map(|&column| format!("\n  {}", table.header[column]))
            .collect()
    };
    match guesses
        .iter()
        .find(|columns| !columns.is_empty())
        .map(Vec::as_slice)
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

/// The column for comments that belongs with `marks`.
pub(super) fn for_comments(table: &Table, marks: usize) -> Option<usize> {
    let own = heading(&table.header[marks]);
    if let Some(start) = own.strip_suffix("(real)") {
        return table
            .columns(&[&format!("{start}(feedback)")])
            .first()
            .copied();
    }
    // Past the next assignment's column, any comments are that one's.
    let is_assignment = |text: &str| {
        text.ends_with(|letter: char| letter.is_ascii_digit()) || title(text) != words(text)
    };
    let later =
        (marks + 1..table.header.len()).map(|column| (column, heading(&table.header[column])));
    let own_columns = later.take_while(|(_, text)| !is_assignment(text));
    // A worksheet may also have the comments on the submission, which come before.
    let (column, _) = own_columns
        .filter(|(_, text)| COMMENTS.is_match(text) && !text.contains("submission"))
        .last()?;
    Some(column)
}

/// In any language, a worksheet's grade comes just before its maximum, which is the same in every row.
fn worksheet_grade(table: &Table) -> Option<usize> {
    Key::participants(table)?;
    let is_maximum = |column: &usize| {
        let first = table.texts(*column).next().unwrap_or_default();
        first.contains(['.', ','])
            && number(first).is_some()
            && table.texts(*column).all(|text| text == first)
    };
    let translated = || {
        (2..table.header.len())
            .rfind(is_maximum)
            .map(|maximum| maximum - 1)
    };
    table
        .columns(&["grade"])
        .first()
        .copied()
        .or_else(translated)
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
