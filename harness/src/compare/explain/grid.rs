//! Finding the grid or picture of which the line at fault is a row.

use crate::compare::characters::visible;
use crate::compare::likeness::Likeness;
use crate::compare::line::number::is_number;
use crate::outcome::slip::Grid;

/// Two grids of this size fit side by side on a terminal.
pub const MOST_ROWS: usize = 30;
const WIDEST: usize = 48;

/// `wanted` and `found` run on from the line at fault. `earlier` are the right lines before it, the latest first.
pub fn around(
    wanted: &[&str],
    found: &[&str],
    earlier: &[&str],
    likeness: Likeness,
) -> Option<Grid> {
    let mut above = rows(earlier);
    above.reverse();
    let (wanted, found) = (rows(wanted), rows(found));
    if wanted.is_empty() && found.is_empty() {
        return None;
    }
    let [expected, actual] = [wanted, found].map(|rows| [&above[..], &rows].concat());
    let height = expected.len().max(actual.len());
    let fits = height <= MOST_ROWS
        && expected
            .iter()
            .chain(&actual)
            .all(|row| row.chars().count() <= WIDEST);
    let has_columns = expected
        .iter()
        .any(|row| cells(row).len() > 1 && !is_number(row.trim()));
    if expected.len() < 2 || actual.is_empty() || !has_columns || !fits {
        return None;
    }
    let is_right = |row: usize| {
        expected
            .get(row)
            .zip(actual.get(row))
            .is_some_and(|(a, b)| likeness.same(a, b))
    };
    let drawn = |rows: &[&str]| {
        rows.iter()
            .map(|row| visible(row).replace('\t', "→"))
            .collect()
    };
    Some(Grid {
        wrong_rows: (0..height).filter(|&row| !is_right(row)).collect(),
        expected: drawn(&expected),
        actual: drawn(&actual),
    })
}

/// A small square with one cell out of place is its own mirror image too often to tell.
pub fn is_transposed(grid: &Grid) -> bool {
    let [expected, actual] = [&grid.expected, &grid.actual]
        .map(|rows| rows.iter().map(|row| cells(row)).collect::<Vec<_>>());
    let is_mirror = expected.iter().all(|row| row.len() == actual.len())
        && actual
            .iter()
            .enumerate()
            .all(|(column, row)| row.iter().eq(expected.iter().map(|cells| &cells[column])));
    is_mirror && expected != actual && actual.len() > 1
}

fn rows<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    lines
        .iter()
        .copied()
        .take(MOST_ROWS + 1)
        .take_while(|line| is_row(line))
        .collect()
}

/// A row holds numbers, symbols or single letters, but no words.
fn is_row(line: &str) -> bool {
    let is_word = |letters: &str| {
        let mut letters = letters.chars();
        letters
            .next()
            .is_some_and(|first| letters.any(|c| c != first && c.is_lowercase()))
    };
    !line.trim().is_empty() && !line.split(|c: char| !c.is_alphabetic()).any(is_word)
}

/// Cells are parted by spaces, or else each is one character.
fn cells(row: &str) -> Vec<&str> {
    if row.trim().contains(' ') {
        row.split_whitespace().collect()
    } else {
        row.split_inclusive(|_| true).collect()
    }
}
