//! Where a text stands in a dialogue.

use crate::outcome::Turn;
use crate::suite::{AGAIN, NEW};

/// The default suits piped output and a file.
#[derive(Clone, Copy, Debug, Default)]
pub struct Context<'a> {
    /// The text ends at an input, so its final newlines count.
    pub before_input: bool,
    /// What earlier turns printed, for `[new]`.
    pub earlier: &'a [&'a str],
}

/// How many of a dialogue's turns before the last of `expected` count as earlier ones. For a turn with `[again]`,
/// those that gave the same message just before do not.
pub fn earlier_turns(expected: &[Turn]) -> usize {
    let has = |turn: &Turn, wildcard| turn.shown.lines().any(|line| line.trim() == wildcard);
    let Some((last, earlier)) = expected.split_last() else {
        return 0;
    };
    let repeated = earlier
        .iter()
        .rev()
        .take_while(|turn| has(last, AGAIN) && (has(turn, NEW) || has(turn, AGAIN)));
    earlier.len() - repeated.count()
}
