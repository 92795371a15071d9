//! `compare = "regex"`: the expected text is a regular expression for the whole output.

use regex::{Regex, RegexBuilder};

use super::Mismatch;
use super::lines::{TRAILING, Texts};

/// Finding the line at fault costs a search for each line of the regex, so it is done within these sizes.
const MOST_LINES: usize = 60;
const MOST_BYTES: usize = 1 << 16;

pub fn matches(texts: &Texts) -> bool {
    let Some(regex) = compile(texts.expected, r"\z", texts) else {
        return false;
    };
    let actual = texts.actual.replace("\r\n", "\n");
    if regex.is_match(&actual) {
        return true;
    }
    if texts.ending_counts {
        let prompt = actual.trim_end_matches(TRAILING);
        return regex.is_match(prompt) || regex.is_match(&format!("{prompt} "));
    }
    match actual.strip_suffix('\n') {
        Some(shorter) => regex.is_match(shorter),
        None => !actual.is_empty() && regex.is_match(&format!("{actual}\n")),
    }
}

/// Points past the longest run of the regex's lines that does match.
pub fn explain(texts: &Texts) -> Mismatch {
    let actual = texts.actual.replace("\r\n", "\n");
    let wanted: Vec<_> = texts.expected.lines().collect();
    let (mut good_lines, mut good_bytes) = (0, 0);
    let searches = if actual.len() <= MOST_BYTES {
        wanted.len().min(MOST_LINES)
    } else {
        0
    };
    for count in 1..=searches {
        let Some(regex) = compile(&wanted[..count].join("\n"), r"(?:\n|\z)", texts) else {
            continue;
        };
        let Some(found) = regex.find(&actual) else {
            break;
        };
        (good_lines, good_bytes) = (count, found.end());
    }
    let (wanted, found) = (wanted.get(good_lines), actual[good_bytes..].lines().next());
    let mismatch = Mismatch::new(
        "The output does not have the expected form, which is written as a regular expression.",
        "print text that does not have the expected form",
    );
    let mismatch = mismatch.at(actual[..good_bytes].matches('\n').count());
    if wanted.is_none() && found.is_none() {
        return Mismatch {
            message: "The text is right, but it should not end its last line there.".into(),
            ..mismatch
        };
    }
    mismatch.showing(
        wanted
            .map(|line| format!("/{line}/"))
            .filter(|line| Some(&**line) != found)
            .as_deref(),
        found,
    )
}

fn compile(source: &str, end: &str, texts: &Texts) -> Option<Regex> {
    RegexBuilder::new(&format!(r"\A(?:{source}){end}"))
        .case_insensitive(texts.likeness.ignore_case)
        .build()
        .ok()
}
