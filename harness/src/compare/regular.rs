//! `compare = "regex"`: the expected text is a regular expression for the whole output.

use regex::{Regex, RegexBuilder};

use super::lines::{TRAILING, Texts};

/// In bytes, when compiled. It is far above what a suite may hold, since `ignore_case` and the anchors add to that.
const LARGEST: usize = 1 << 28;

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

/// A regex for `source` at the start of a text, followed by `end`.
pub fn compile(source: &str, end: &str, texts: &Texts) -> Option<Regex> {
    RegexBuilder::new(&format!(r"\A(?:{source}){end}"))
        .case_insensitive(texts.likeness.ignore_case)
        .size_limit(LARGEST)
        .build()
        .ok()
}
