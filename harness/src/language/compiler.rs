//! Reading a failed build's messages for the first error and its line.

use std::sync::LazyLock;

use regex::Regex;

use super::crash::{first_location, regex};
use super::job::Compiled;
use super::registry;
use crate::outcome::{Cause, Evidence, Failure, Files, Insight, Passing, clip, head};

/// A compiler's own word for an error stands at the start of a line or after a colon, and never inside a name.
static ERROR: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?m)^(?:[^|\n]*?: )?(?:fatal )?(?:error|Error|ERROR)(?:\[\w+\])?: (?<what>.*)|^.*?(?<link>(?:undefined reference|multiple definition|[Uu]ndefined symbol).*)",
    )
});

impl Compiled {
    /// The files that were made, or why the student's `files` do not compile.
    pub fn or_failure(self, files: &Files) -> Passing<Files> {
        self.made
            .ok_or_else(|| compile_failure(&self.messages, files))
    }
}

pub fn compile_failure(messages: &str, files: &Files) -> Box<Failure> {
    let first = ERROR.captures(messages);
    let stated = first
        .as_ref()
        .and_then(|found| found.name("what").or(found.name("link")));
    let error = stated
        .map(|what| what.as_str())
        .or(messages.lines().last())
        .unwrap_or("the build failed with no message");
    let error = clip(error.trim_end().trim_end_matches('.'));
    let start = first.map_or(0, |found| found.get_match().start());
    let location = first_location(&messages[start..], files);
    let language = match &location {
        Some(location) => registry::LANGUAGES
            .iter()
            .find(|language| language.facts().is_code(&location.file)),
        None => None,
    };
    let line = location.as_ref().map_or("", |location| &location.source);
    let advice = language.and_then(|language| language.explain_compile_error(&error, line));
    let evidence = Evidence {
        insights: advice.map(Insight::Advice).into_iter().collect(),
        location,
        excerpt: Some(head(messages)),
        ..Evidence::default()
    };
    Failure::new(Cause::CompileError { error }, evidence)
}
