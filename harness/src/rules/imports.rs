//! `allow_imports`: which import is not on the list.

use super::Grammar;
use super::facts::{Facts, Place};
use crate::outcome::Failure;

pub fn first_refused(facts: &Facts, allowed: &[String]) -> Option<(Place, Failure)> {
    let is_allowed = |path: &str| {
        let is_free = match facts.grammar {
            Grammar::Python => facts.is_own(path),
            Grammar::Java => facts.is_own(path) || is_in_java_lang(path),
            Grammar::C => false,
        };
        is_free || allowed.iter().any(|entry| covers(entry, path))
    };
    let import = facts
        .imports
        .iter()
        .find(|import| !import.path.as_deref().is_some_and(is_allowed))?;
    let verb = if facts.grammar == Grammar::C {
        "include"
    } else {
        "import"
    };
    let list: Vec<_> = allowed.iter().map(|entry| format!("`{entry}`")).collect();
    let list = if list.is_empty() {
        String::new()
    } else {
        format!("{} and ", list.join(", "))
    };
    let shown = &import.shown;
    let fault = match import.path {
        Some(_) => format!("{verb}s `{shown}`, which is not allowed in this question."),
        None => format!("uses `{shown}` to {verb} something that cannot be checked."),
    };
    let message = format!("{fault} You may {verb} only {list}your own files.");
    Some((
        import.place,
        Failure::new(message, format!("{verb} `{shown}`")),
    ))
}

/// `os` covers `os.path`, `java.util.*` covers `java.util.List`, and `stdio` covers `stdio.h`.
fn covers(entry: &str, path: &str) -> bool {
    let entry = entry.trim_matches(['<', '>']).trim_end_matches(".*");
    path.strip_prefix(entry)
        .is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

/// Every Java file has these without asking; `java.lang.reflect` is another package.
fn is_in_java_lang(path: &str) -> bool {
    path.strip_prefix("java.lang.")
        .is_some_and(|rest| !rest.starts_with(char::is_lowercase))
}
