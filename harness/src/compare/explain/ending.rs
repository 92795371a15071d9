//! The lines are right, but the text ends wrongly: a prompt on the wrong line, or a final newline.

use super::missing_line;
use crate::compare::Mismatch;
use crate::compare::draw::{counted, quote};
use crate::compare::lines::Texts;

pub fn explain(texts: &Texts) -> Mismatch {
    let newlines = |text: &str| {
        text[texts.without_ending(text).len()..]
            .matches('\n')
            .count()
    };
    let (wanted, found) = (newlines(texts.expected), newlines(&texts.actual));
    let body = texts.without_ending(&texts.actual);
    let (last, line) = (
        body.rsplit('\n').next().unwrap_or_default(),
        body.matches('\n').count(),
    );
    if wanted == found {
        let absent = texts
            .without_ending(texts.expected)
            .rsplit('\n')
            .next()
            .unwrap_or_default();
        return missing_line(absent)
            .showing(Some(absent), None)
            .at(texts.origin(usize::MAX));
    }
    let prompt = quote(last.trim());
    let place = if texts.context.before_input {
        "before the input"
    } else {
        "at the end"
    };
    let mismatch = match (wanted, found, texts.context.before_input) {
        (0, _, true) if !last.is_empty() => Mismatch::new(
            format!(
                "The input should be typed on the same line as {prompt}. Print that prompt without a newline."
            ),
            "start a new line after a prompt, where the input belongs on the same line",
        ),
        (_, 0, true) if !last.is_empty() => Mismatch::new(
            format!(
                "The input should be typed on the next line, below {prompt}. End that prompt with a newline."
            ),
            "wait on the prompt's line, where the input belongs on the next line",
        ),
        (_, 0, false) if !last.is_empty() => Mismatch::new(
            "The newline at the end of the last line is missing.",
            "leave out the final newline",
        ),
        (0, _, false) if !last.is_empty() => Mismatch::new(
            "The last line should not end with a newline.",
            "print a final newline that is not wanted",
        ),
        _ if wanted > found => Mismatch::new(
            format!(
                "There should be {} more {place}.",
                counted(wanted - found, "blank line")
            ),
            format!("leave out a blank line {place}"),
        ),
        _ => Mismatch::new(
            format!(
                "The output has {} {place}.",
                counted(found - wanted, "extra blank line")
            ),
            format!("print an extra blank line {place}"),
        ),
    };
    let ended = |count: usize| format!("{last}{}", "\n".repeat(count.min(wanted.min(found) + 8)));
    mismatch
        .showing(Some(&ended(wanted)), Some(&ended(found)))
        .at(line)
}
