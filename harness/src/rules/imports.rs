//! `allow_imports`: which import is not on the list.

use super::facts::{Breach, Facts};
use crate::outcome::RuleFault;

pub(super) fn first_refused(facts: &Facts, allowed: &[String]) -> Option<Breach> {
    let is_allowed = |path: &str| {
        (facts.grammar.is_free_import)(facts, path)
            || allowed.iter().any(|entry| covers(entry, path))
    };
    let import = facts
        .imports
        .iter()
        .find(|import| !import.path.as_deref().is_some_and(is_allowed))?;
    let verb = facts.grammar.import_verb;
    let allowed = allowed.to_vec();
    let fault = match import.path {
        Some(_) => RuleFault::Imports {
            verb,
            name: import.shown.clone(),
            allowed,
        },
        None => RuleFault::ImportsUnseen {
            verb,
            function: import.shown.clone(),
            allowed,
        },
    };
    Some(Breach {
        position: import.position,
        fault,
    })
}

/// `os` covers `os.path`, `util.*` covers `util.List`, and `stdio` covers `stdio.h`.
fn covers(entry: &str, path: &str) -> bool {
    let entry = entry.trim_matches(['<', '>']).trim_end_matches(".*");
    path.strip_prefix(entry)
        .is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}
