//! The lines are right, but the text ends wrongly: a prompt on the wrong line, or a final newline.

use crate::compare::draw::{brief, difference};
use crate::compare::lines::{Texts, is_blank};
use crate::compare::mismatch::{Finding, NOWHERE};
use crate::compare::pattern::Pattern;
use crate::outcome::slip::TextFault;

/// How many newlines are drawn beyond those that both sides have.
const MOST_DRAWN: usize = 8;

pub fn explain(texts: &Texts) -> Finding {
    let newlines = |text: &str| {
        text[texts.without_ending(text).len()..]
            .matches('\n')
            .count()
    };
    let (wanted, found) = (newlines(texts.expected), newlines(&texts.actual));
    if wanted == found {
        return last_line_missing(texts);
    }
    let body = texts.without_ending(&texts.actual);
    let last = body.rsplit('\n').next().unwrap_or_default();
    let prompt = brief(last.trim());
    let before_input = texts.context.before_input;
    let fault = match (wanted, found) {
        (0, _) if !is_blank(last) && before_input => TextFault::NewlineAfterPrompt { prompt },
        (_, 0) if !is_blank(last) && before_input => TextFault::NoNewlineAfterPrompt { prompt },
        (0, _) if !is_blank(last) => TextFault::ExtraFinalNewline,
        (_, 0) if !is_blank(last) => TextFault::MissingFinalNewline,
        _ if wanted > found => TextFault::MissingBlankLines {
            count: wanted - found,
        },
        _ => TextFault::ExtraBlankLines {
            count: found - wanted,
            in_series: false,
        },
    };
    let ended = |count: usize| {
        format!(
            "{last}{}",
            "\n".repeat(count.min(wanted.min(found) + MOST_DRAWN))
        )
    };
    Finding {
        fault,
        difference: Some(difference(Some(&ended(wanted)), Some(&ended(found)))),
        line: body.matches('\n').count(),
        column: if found > wanted {
            last.len() + wanted
        } else {
            last.char_indices()
                .next_back()
                .map_or(0, |(index, _)| index)
        },
    }
}

/// A last line that may be blank is not needed at the end of a text, but it is before an input.
fn last_line_missing(texts: &Texts) -> Finding {
    let body = texts.without_ending_counted();
    let next = Pattern::new(&body)
        .wants
        .last()
        .map(|want| want.form())
        .unwrap_or_default();
    let shown = next.text();
    let fault = TextFault::StopsShort {
        next,
        missing: 1,
        moment: texts.moment(),
        in_series: false,
    };
    Finding::from(fault)
        .showing_whole(Some(&shown), None)
        .at(NOWHERE)
}
