//! What a failure shows of its run: the end of the session, and what the program was given.

use crate::mark::observation::Observation;
use crate::outcome::{Failure, Given, GivenAs, Input, Turn, clip, head};
use crate::suite::{Exchange, RunCase, Setup};

const SESSION_LINES: usize = 24;
const MOST_FILES: usize = 3;

/// Adds the end of the whole session.
pub fn at_end(failure: Box<Failure>, seen: &Observation) -> Box<Failure> {
    let turns = &seen.run.turns;
    with_session(failure, &turns[..turns.len() - 1], seen.run.last_turn())
}

/// Adds the end of a session that is the `earlier` turns, then `last`.
pub fn with_session(mut failure: Box<Failure>, earlier: &[Turn], last: &str) -> Box<Failure> {
    let mut room = SESSION_LINES;
    let mut left_out = 0;
    let mut session = Vec::new();
    let turns = earlier
        .iter()
        .map(|turn| (turn.shown.as_str(), &turn.typed));
    for (shown, typed) in turns.chain([(last, &None)]).rev() {
        let count = shown.split('\n').count();
        let kept = count.min(room);
        room -= kept;
        left_out += count - kept;
        if kept == 0 || (typed.is_none() && shown.is_empty()) {
            continue;
        }
        let mut lines: Vec<_> = shown.rsplit('\n').take(kept).map(clip).collect();
        lines.reverse();
        session.push(Turn {
            shown: lines.join("\n"),
            typed: typed.as_ref().map(clipped),
        });
    }
    session.reverse();
    failure.evidence.session = session;
    failure.evidence.earlier_lines = left_out;
    failure
}

pub fn clipped(input: &Input) -> Input {
    input
        .line()
        .map_or(Input::End, |line| Input::Line(clip(line)))
}

/// What the program was given that the session does not show.
pub fn given(setup: &Setup, case: &RunCase) -> Vec<Given> {
    let mut given = Vec::new();
    let mut add = |source, text| given.push(Given { source, text });
    if !case.args.is_empty() {
        let words: Vec<_> = case.args.iter().map(|word| quoted(word)).collect();
        add(GivenAs::Arguments, clip(&words.join(" ")));
    }
    if let Exchange::Pipes { stdin, .. } = &case.exchange
        && !stdin.bytes.is_empty()
    {
        add(GivenAs::Input, head(&stdin.text()));
    }
    for (name, file) in setup.files.iter().take(MOST_FILES) {
        add(GivenAs::File(name.clone()), head(&file.text()));
    }
    if let Some(draws) = setup.random.as_ref().filter(|draws| !draws.is_empty()) {
        let draws: Vec<_> = draws.iter().map(f64::to_string).collect();
        add(GivenAs::Draws, clip(&draws.join(", ")));
    }
    given
}

fn quoted(word: &str) -> String {
    if word.is_empty() || word.contains(' ') {
        format!("\"{word}\"")
    } else {
        word.to_owned()
    }
}
