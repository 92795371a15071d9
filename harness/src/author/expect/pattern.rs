//! Lining up the lines of a pattern with the lines that were printed, and mending the pattern where they part.

use std::sync::LazyLock;

use regex::Regex;

use super::Output;
use crate::compare::{self, Context};
use crate::suite::{Comparison, Mode, accepts_anything};

pub const ANY_LINES: &str = "...";
pub const ANY_TEXT: &str = "[..]";
/// Lining up costs the product of the two numbers of lines.
const MOST_PAIRS: usize = 40_000;

static NUMBER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"-?[0-9]+(\.[0-9]+)?").expect("it is valid"));

/// A line of the pattern and a printed line that it stands for. `...` comes once for each, or once with none.
pub type Pair<'a> = (Option<&'a str>, Option<&'a str>);

/// `expected`, changed as little as will make it fit.
pub fn mend(expected: &str, output: &Output<'_>) -> String {
    let text = compare::compared(output.shown, &output.how);
    let mut mended: Vec<String> = Vec::new();
    for pair in
        align(&lines(expected, output), &lines(&text, output), &output.how).unwrap_or_default()
    {
        match pair {
            (Some(want), _) if accepts_anything(want) => mended.push(want.to_owned()),
            (Some(want), Some(line)) => {
                mended.push(refit(want, line, &output.how).unwrap_or_else(|| literal(line)))
            }
            (None, Some(line)) => mended.push(literal(line)),
            (_, None) => {}
        }
    }
    join(mended, output)
}

/// The cheapest way to pair the lines in order. `None` for texts that are too long.
pub fn align<'a>(wants: &[&'a str], lines: &[&'a str], how: &Comparison) -> Option<Vec<Pair<'a>>> {
    if wants.len() * lines.len() > MOST_PAIRS {
        return None;
    }
    // For each pair of places: the cost of lining up the rest, and how many wants and lines its first move takes.
    let mut best = vec![vec![(0.0_f64, 0, 0); lines.len() + 1]; wants.len() + 1];
    for at in (0..=wants.len()).rev() {
        for row in (0..=lines.len()).rev() {
            let moves = match (wants.get(at), lines.get(row)) {
                (None, None) => continue,
                (Some(want), Some(_)) if accepts_anything(want) => vec![(0.0, 1, 0), (0.0, 0, 1)],
                (Some(want), None) => vec![(if accepts_anything(want) { 0.0 } else { 1.0 }, 1, 0)],
                (None, Some(_)) => vec![(1.0, 0, 1)],
                (Some(want), Some(line)) => {
                    vec![(distance(want, line, how), 1, 1), (1.0, 1, 0), (1.0, 0, 1)]
                }
            };
            let totals = moves
                .into_iter()
                .map(|(cost, down, right)| (cost + best[at + down][row + right].0, down, right));
            best[at][row] = totals.min_by(|a, b| a.0.total_cmp(&b.0))?;
        }
    }
    let mut pairs = Vec::new();
    let mut at = 0;
    let mut row = 0;
    while at < wants.len() || row < lines.len() {
        let (_, down, right) = best[at][row];
        let want = wants
            .get(at)
            .copied()
            .filter(|want| down == 1 || accepts_anything(want));
        pairs.push((want, (right == 1).then(|| lines[row])));
        (at, row) = (at + down, row + right);
    }
    Some(pairs)
}

/// `want` if it fits the line, or else `want` with the line's numbers in place of its own, if that does.
pub fn refit(want: &str, line: &str, how: &Comparison) -> Option<String> {
    let how = Comparison {
        mode: Mode::Pattern,
        extract: None,
        ..how.clone()
    };
    let fits = |want: &String| compare::matches(want, line, &how, &Context::default());
    let numbers: Vec<&str> = NUMBER
        .find_iter(line)
        .map(|number| number.as_str())
        .collect();
    let renumbered = numbers
        .windows(NUMBER.find_iter(want).count().max(1))
        .map(|numbers| {
            let mut numbers = numbers.iter();
            NUMBER
                .replace_all(want, |_: &regex::Captures<'_>| {
                    *numbers.next().unwrap_or(&"")
                })
                .into_owned()
        });
    std::iter::once(want.to_owned())
        .chain(renumbered)
        .find(fits)
}

/// The pattern that matches just this line.
pub fn literal(line: &str) -> String {
    if accepts_anything(line) {
        line.replace("...", "[...]")
    } else {
        line.to_owned()
    }
}

/// What lines have in common when only their numbers differ.
pub fn shape(line: &str) -> String {
    NUMBER.replace_all(line.trim(), "#").into_owned()
}

pub fn lines<'a>(text: &'a str, output: &Output<'_>) -> Vec<&'a str> {
    if output.ends_in_prompt() {
        text.split('\n').collect()
    } else {
        text.trim_end().lines().collect()
    }
}

/// Undoes [`lines`].
pub fn join(mut lines: Vec<String>, output: &Output<'_>) -> String {
    lines.dedup_by(|a, b| accepts_anything(a) && accepts_anything(b));
    let ends_open =
        output.context.before_input && lines.last().is_some_and(|last| accepts_anything(last));
    lines.join("\n")
        + if lines.is_empty() || output.ends_in_prompt() || ends_open {
            ""
        } else {
            "\n"
        }
}

/// From 0 for a fit to just under 1, so that changing a line is always cheaper than dropping it.
fn distance(want: &str, line: &str, how: &Comparison) -> f64 {
    match refit(want, line, how) {
        Some(same) if same == want => 0.0,
        Some(_) => 0.3,
        None => 0.99 - 0.5 * strsim::sorensen_dice(want, line),
    }
}
