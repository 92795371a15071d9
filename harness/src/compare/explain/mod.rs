//! Finding what is really wrong with a text that does not match, and saying it to a beginner.

mod ending;
mod fill;
mod slip;
mod spacing;
mod structure;
mod unordered;
mod words;

pub use slip::slip;

use super::draw::{first, quote};
use super::likeness::without_numbers;
use super::lines::{Texts, is_blank};
use super::pattern::Pattern;
use super::{Mismatch, agree, regular};
use crate::suite::Mode;

/// `texts` must not match.
pub fn mismatch(texts: &Texts) -> Mismatch {
    let body = Texts {
        ending_counts: false,
        ..texts.clone()
    };
    let mut found = match texts.mode {
        Mode::Regex => regular::explain(texts),
        Mode::Words => words::first_wrong_word(texts),
        Mode::Unordered => unordered::explain(texts),
        _ if texts.ending_counts && agree(&body) => return ending::explain(texts),
        _ => {
            let pattern = Pattern::new(&body);
            match pattern.stuck(&body) {
                Some(stuck) => structure::explain(&body, &pattern, stuck),
                None if pattern.lacks_new_line => {
                    return no_new_line().at(texts.origin(usize::MAX));
                }
                None => return ending::explain(texts),
            }
        }
    };
    if is_blank(texts.raw) && !is_blank(texts.expected) {
        let silence = silence(texts);
        (found.message, found.cause) = (silence.message, silence.cause);
    } else if texts.extract.is_some() {
        let wanted = found
            .difference
            .as_ref()
            .and_then(|difference| difference.expected.as_deref());
        if let Some(wanted) = wanted.filter(|_| is_blank(&texts.actual)) {
            found.message = format!(
                "Nothing printed here looks like {}: it is missing, or is spaced or spelt differently.",
                quote(wanted)
            );
        }
        found
            .message
            .push_str(" Only some parts of the output are compared in this case.");
    }
    let line = texts.origin(found.line);
    found.at(line)
}

fn silence(texts: &Texts) -> Mismatch {
    if texts.context.before_input {
        let message = "The program waits for input here without printing anything first. Print before you read.";
        Mismatch::new(message, "read input before printing what should come first")
    } else if texts.context.earlier.is_empty() {
        Mismatch::new("Nothing was printed at all.", "print nothing")
    } else {
        Mismatch::new(
            "Nothing was printed after the last input.",
            "print nothing after the last input",
        )
    }
}

fn no_new_line() -> Mismatch {
    Mismatch::new(
        "A message was expected here, in any words, but nothing was printed that had not been printed before.",
        "print no new message where one is expected",
    )
}

fn missing_line(line: &str) -> Mismatch {
    if is_blank(line) {
        return Mismatch::new("A blank line is missing here.", "leave out a blank line");
    }
    Mismatch::new(
        format!("The line {} is missing.", quote(line)),
        format!("leave out the line {}", gist(line)),
    )
}

fn extra_line(line: &str) -> Mismatch {
    if is_blank(line) {
        let message =
            "There is an extra blank line here. Look for an empty print, or one `\\n` too many.";
        return Mismatch::new(message, "print an extra blank line");
    }
    let message = format!("The line {} should not be here.", quote(line));
    slip::unreadable(line)
        .unwrap_or_else(|| Mismatch::new(message, format!("print the extra line {}", gist(line))))
}

/// A line quoted without the numbers that vary from case to case.
fn gist(line: &str) -> String {
    let line = first(line.trim_ascii(), 200);
    if line.contains(char::is_alphabetic) {
        quote(&without_numbers(line, '…'))
    } else {
        quote(line)
    }
}
