//! Cutting what a program printed down to what a failure needs to show.

use std::path::Path;

use super::Fault;
use crate::compare::TextMismatch;
use crate::mark::flat::{Exchange, Trial};
use crate::outcome::{Failure, Input, Turn, Verdict};

const SESSION_LINES: usize = 24;
const EXCERPT_LINES: usize = 16;
const LONGEST_LINE: usize = 200;

/// A difference in the text of `turns`' last, with the session that led up to it.
pub(super) fn wrong_output(mismatch: Box<TextMismatch>, turns: &[Turn]) -> Fault {
    let (last, earlier) = turns
        .split_last()
        .map_or(("", turns), |(last, earlier)| (&last.shown, earlier));
    let before: usize = last
        .split_inclusive('\n')
        .take(mismatch.line)
        .map(str::len)
        .sum();
    let fault = Fault::new(
        Verdict::WrongOutput,
        Failure {
            difference: mismatch.difference,
            ..Failure::new(
                format!("{:?}", mismatch.slip),
                format!("{:?}", mismatch.slip.shared()),
            )
        },
    );
    with_session(fault, earlier, &last[..before])
}

/// Adds the end of the session: the `earlier` turns, then `last`.
pub(super) fn with_session(mut fault: Fault, earlier: &[Turn], last: &str) -> Fault {
    let (mut room, mut session, mut left_out) = (SESSION_LINES, Vec::new(), 0);
    for (shown, typed) in earlier
        .iter()
        .map(|turn| (turn.shown.as_str(), &turn.typed))
        .chain([(last, &None)])
        .rev()
    {
        let count = shown.split('\n').count();
        let kept = count.min(room);
        let mut lines: Vec<_> = shown.rsplit('\n').take(kept).map(clip).collect();
        lines.reverse();
        (room, left_out) = (room - kept, left_out + count - kept);
        let typed = typed.as_ref().map(|input| {
            if let Input::Line(text) = input {
                Input::Line(clip(text))
            } else {
                Input::End
            }
        });
        if kept > 0 && (typed.is_some() || !shown.is_empty()) {
            session.push(Turn {
                shown: lines.join("\n"),
                typed,
            });
        }
    }
    session.reverse();
    (fault.failure.session, fault.failure.earlier_lines) = (session, left_out);
    fault
}

/// Adds what the program was given, which the session does not show.
pub(super) fn with_given(mut fault: Fault, trial: &Trial) -> Fault {
    if fault.verdict == Verdict::BuildFailed {
        return fault;
    }
    let mut given = Vec::new();
    if !trial.args.is_empty() {
        let quoted = trial.args.iter().map(|word| {
            if word.is_empty() || word.contains(' ') {
                format!("\"{word}\"")
            } else {
                word.clone()
            }
        });
        given.push((
            "Arguments".into(),
            clip(&quoted.collect::<Vec<_>>().join(" ")),
        ));
    }
    if let Exchange::Pipes { stdin, .. } = &trial.exchange
        && !stdin.is_empty()
    {
        given.push(("Input".into(), head(stdin)));
    }
    given.extend(
        trial
            .files
            .iter()
            .take(3)
            .map(|(name, file)| (format!("File {name}"), head(&file.text()))),
    );
    if let Some(draws) = trial.random.as_ref().filter(|draws| !draws.is_empty()) {
        let label = "The random draws are fixed, as if random() gave these in turn";
        given.push((
            label.into(),
            clip(
                &draws
                    .iter()
                    .map(f64::to_string)
                    .collect::<Vec<_>>()
                    .join(", "),
            ),
        ));
    }
    fault.failure.given.splice(0..0, given);
    fault
}

pub(super) fn head(text: &str) -> String {
    let more = text.lines().count().saturating_sub(EXCERPT_LINES);
    let lines = text
        .lines()
        .take(EXCERPT_LINES)
        .map(clip)
        .chain((more > 0).then(|| format!("({more} more lines)")));
    lines.collect::<Vec<_>>().join("\n")
}

/// Both ends, since Python puts the cause last and Java puts it first.
pub(super) fn ends(text: &str) -> String {
    let lines: Vec<&str> = text.trim_end().lines().collect();
    let more = lines.len().saturating_sub(EXCERPT_LINES);
    let mut kept: Vec<_> = lines
        .iter()
        .take(EXCERPT_LINES / 2)
        .copied()
        .map(clip)
        .collect();
    kept.extend((more > 0).then(|| format!("({more} more lines)")));
    kept.extend(
        lines
            .iter()
            .skip(EXCERPT_LINES / 2 + more)
            .copied()
            .map(clip),
    );
    kept.join("\n")
}

pub(super) fn clip(line: &str) -> String {
    line.char_indices()
        .nth(LONGEST_LINE)
        .map_or_else(|| line.to_owned(), |(end, _)| format!("{}…", &line[..end]))
}

pub(super) fn without_folder(text: &str, folder: &Path) -> String {
    text.replace(&*folder.to_string_lossy(), ".")
}
