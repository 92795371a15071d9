//! The small parts of which sentences about slips are made.

use crate::compare::visible;
use crate::outcome::slip::{Form, Position};
use crate::report::wording::Words;

/// What holds the text that a sentence is about.
#[derive(Clone, Copy)]
pub enum Medium {
    Line,
    String,
}

impl Medium {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Line => "line",
            Self::String => "string",
        }
    }

    pub fn verb(self) -> &'static str {
        match self {
            Self::Line => "print",
            Self::String => "give",
        }
    }

    /// Such as " after `Total:`", with its leading space.
    pub fn at(self, position: &Position) -> String {
        match position {
            Position::Start => format!(" at the start of the {}", self.noun()),
            Position::End => format!(" at the end of the {}", self.noun()),
            Position::After(word) => format!(" after {}", quote(word)),
            Position::Before(word) => format!(" before {}", quote(word)),
            Position::Nth(_) | Position::Anywhere => String::new(),
        }
    }
}

pub fn words(sentence: impl Into<String>, heading: impl Into<String>) -> Words {
    Words {
        sentence: sentence.into(),
        heading: heading.into(),
    }
}

/// Text that has backticks of its own gets a longer run of them around it, as in Markdown.
pub fn quote(text: &str) -> String {
    let longest_run = text.split(|letter| letter != '`').map(str::len).max();
    match longest_run {
        None | Some(0) => format!("`{}`", visible(text)),
        Some(run) => format!("{0} {1} {0}", "`".repeat(run + 1), visible(text)),
    }
}

/// `text` in quotes, or `otherwise` where a shared slip has none of it left.
pub fn quote_or(text: &str, otherwise: &str) -> String {
    if text.is_empty() {
        otherwise.into()
    } else {
        quote(text)
    }
}

/// An expected line in quotes, with a word on its gaps if it has any.
pub fn quote_form(form: &Form) -> String {
    let gloss = if form.has_gaps() {
        " (where … stands for text that may vary)"
    } else {
        ""
    };
    format!("{}{gloss}", quote(&form.text()))
}

/// An expected line, as the subject or object of a sentence.
pub fn line_of(form: &Form) -> String {
    match &form.pieces[..] {
        _ if form.is_free() => "a line".into(),
        [start, text, end] if start.is_empty() && end.is_empty() => {
            format!("a line with {} in it", quote(text.trim()))
        }
        _ => format!("the line {}", quote_form(form)),
    }
}

pub fn capitalised(phrase: &str) -> String {
    let mut letters = phrase.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}

/// "1st", "12th", "23rd".
pub fn ordinal(number: usize) -> String {
    let ending = match (number / 10 % 10, number % 10) {
        (1, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{ending}")
}

/// "1 space", "2 spaces".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "1 too large", "2 too small".
pub fn out_by(by: i64) -> String {
    format!(
        "{} too {}",
        by.unsigned_abs(),
        if by > 0 { "large" } else { "small" }
    )
}
