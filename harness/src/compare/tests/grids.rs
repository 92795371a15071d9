//! Which faults are shown within their grid.

use super::*;
use crate::compare::text;
use crate::outcome::slip::Grid;

fn grid(expected: &str, actual: &str) -> Option<Grid> {
    text(expected, actual, &mode(Mode::Lines), &LAST)
        .unwrap_err()
        .difference?
        .grid
}

#[test]
fn the_whole_grid_is_carried_without_the_text_around_it() {
    let found = grid("Land\n0 0\n0 1\n1 1\nBye", "Land\n0 0\n0 8\n1 1\n1 1\nBye").unwrap();
    assert_eq!(found.expected, ["0 0", "0 1", "1 1"]);
    assert_eq!(found.actual, ["0 0", "0 8", "1 1", "1 1"]);
    assert_eq!(found.wrong_rows, [1, 3]);
    assert_eq!(grid("X|O\nO|X", "X|O").unwrap().wrong_rows, [1]);
}

#[test]
fn sentences_and_a_column_of_numbers_are_no_grid() {
    assert_eq!(grid("Sum: 1\nSum: 2", "Sum: 1\nSum: 3"), None);
    assert_eq!(grid("10\n20\n30", "10\n25\n30"), None);
    assert_eq!(grid("##\n##\nDone", "##\n##\ndone"), None);
}
