//! Judging what a program printed and wrote, and when it read.

use super::conduct::with_lead;
use super::evidence::{at_end, clipped, with_session};
use crate::compare::{self, Context, TextMismatch};
use crate::mark::observation::Observation;
use crate::outcome::{Cause, Evidence, Failure, Lead, Passing, Stream, Turn, clip, text_as_bytes};
use crate::process::Status;
use crate::suite::{Comparison, Content, Exchange, Mode, RunCase, accepts_anything};

/// The turns that the program ended by reading an input that the case had for it.
pub fn finished_turns(case: &RunCase, seen: &Observation) -> Passing {
    let Exchange::Dialogue(expected) = &case.exchange else {
        return Ok(());
    };
    let turns = &seen.run.turns;
    for index in 0..turns.len().min(expected.len()) - 1 {
        if let Err(mut failure) = turn(case, &expected[..=index], &turns[..=index]) {
            if let Some(prompt) = late_prompt(&expected[index..], &turns[index..]) {
                failure.cause = Cause::LatePrompt { prompt };
                failure.evidence.lead = None;
            }
            return Err(failure);
        }
    }
    Ok(())
}

/// The end of the first expected turn, if the program showed it only after that turn's input.
fn late_prompt(expected: &[Turn], turns: &[Turn]) -> Option<String> {
    let late = expected[0]
        .shown
        .trim_end()
        .strip_prefix(&turns[0].shown)?
        .trim();
    let afterwards: String = turns[1..].iter().map(|turn| turn.shown.as_str()).collect();
    let is_due_anyway = expected[1].shown.trim_start().starts_with(late);
    let prompt = late.lines().last()?;
    (afterwards.trim_start().starts_with(late) && !is_due_anyway).then(|| clip(prompt))
}

pub fn took_the_inputs(case: &RunCase, seen: &Observation) -> Passing {
    let expected = match &case.exchange {
        Exchange::Dialogue(expected) => expected,
        Exchange::Player(_) => return seen.played.clone().map_or(Ok(()), Err),
        Exchange::Pipes { .. } => return Ok(()),
    };
    let taken = seen.run.turns.len() - 1;
    let given = expected.len() - 1;
    if let Some(Turn {
        shown,
        typed: Some(input),
    }) = expected.get(taken)
    {
        let prompt = shown.lines().rfind(|line| !line.trim().is_empty());
        let prompt = prompt.filter(|line| is_plain_text(line, case.comparison.mode));
        let cause = Cause::EndedEarly {
            taken,
            given,
            next: clipped(input),
            prompt: prompt.map(|line| clip(line.trim_end())),
        };
        return Err(cause.into());
    }
    if seen.run.status == Status::LeftWaiting {
        return Err(with_lead(Cause::WantsMoreInput { given }, Lead::Stopped));
    }
    Ok(())
}

/// Whether a line of a case can be quoted to a student, who must never read the syntax of patterns.
fn is_plain_text(line: &str, mode: Mode) -> bool {
    match mode {
        _ if accepts_anything(line) => false,
        Mode::Regex => !line.contains(['\\', '[', '(', '*', '+', '?', '|', '{', '^', '$']),
        Mode::Pattern => !line.contains('['),
        _ => true,
    }
}

pub fn final_output(case: &RunCase, seen: &Observation) -> Passing {
    match &case.exchange {
        Exchange::Dialogue(expected) => turn(case, expected, &seen.run.turns),
        Exchange::Player(_) => Ok(()),
        Exchange::Pipes { stdout, stderr, .. } => {
            if let Some(expected) = stdout {
                content(
                    expected,
                    seen.run.last_turn(),
                    &case.comparison,
                    Stream::Output,
                )?;
            }
            match stderr {
                Some(expected) => text(
                    expected,
                    &seen.run.stderr,
                    &case.comparison,
                    Stream::Errors,
                    None,
                ),
                None => Ok(()),
            }
        }
    }
}

pub fn left_files(case: &RunCase, seen: &Observation) -> Passing {
    for (expected, left) in case.expect_files.iter().zip(&seen.left) {
        let name = expected.name.clone();
        match left {
            Some(actual) => content(
                &expected.content,
                actual,
                &case.comparison,
                Stream::File(name),
            )?,
            None => return Err(at_end(Cause::FileNotWritten { name }.into(), seen)),
        }
    }
    Ok(())
}

/// `step` is the index of the step that printed `actual`, if one did.
pub fn text(
    expected: &str,
    actual: &str,
    how: &Comparison,
    stream: Stream,
    step: Option<usize>,
) -> Passing {
    compare::text(expected, actual, how, &Context::default())
        .map_err(|mismatch| wrong_text(*mismatch, stream, step, &[], actual))
}

fn content(expected: &Content, actual: &str, how: &Comparison, stream: Stream) -> Passing {
    match expected {
        Content::Text(expected) => text(expected, actual, how, stream, None),
        Content::Bytes(expected) => compare::bytes(&expected.bytes, &text_as_bytes(actual))
            .map_err(|mismatch| {
                let evidence = Evidence {
                    difference: mismatch.difference,
                    ..Evidence::default()
                };
                Failure::new(
                    Cause::Text {
                        stream,
                        slip: mismatch.slip,
                    },
                    evidence,
                )
            }),
    }
}

/// Compares the last of `turns` with the last of `script`.
fn turn(case: &RunCase, script: &[Turn], turns: &[Turn]) -> Passing {
    let Some(expected) = script.last() else {
        return Ok(());
    };
    let Some((actual, earlier)) = turns
        .split_last()
        .filter(|_| !accepts_anything(&expected.shown))
    else {
        return Ok(());
    };
    let shown: Vec<&str> = earlier
        .iter()
        .take(compare::earlier_turns(script))
        .map(|turn| turn.shown.as_str())
        .collect();
    let context = Context {
        before_input: expected.typed.is_some(),
        earlier: &shown,
    };
    compare::text(&expected.shown, &actual.shown, &case.comparison, &context)
        .map_err(|mismatch| wrong_text(*mismatch, Stream::Output, None, earlier, &actual.shown))
}

/// A difference in `actual`, with the session that led up to it.
fn wrong_text(
    mismatch: TextMismatch,
    stream: Stream,
    step: Option<usize>,
    earlier: &[Turn],
    actual: &str,
) -> Box<Failure> {
    let lines = actual.split_inclusive('\n').take(mismatch.line);
    let before = &actual[..lines.map(str::len).sum()];
    let was_printed = matches!(stream, Stream::Output | Stream::Step(_))
        && !mismatch.slip.is_missing_text()
        && mismatch.offset < actual.len();
    let lead = was_printed.then(|| {
        let right = earlier
            .iter()
            .map(|turn| turn.shown.as_str())
            .chain(actual.get(..mismatch.offset));
        let offset = right.map(|text| text_as_bytes(text).len()).sum();
        Lead::Printed { step, offset }
    });
    let evidence = Evidence {
        difference: mismatch.difference,
        lead,
        ..Evidence::default()
    };
    let failure = Failure::new(
        Cause::Text {
            stream,
            slip: mismatch.slip,
        },
        evidence,
    );
    with_session(failure, earlier, before)
}
