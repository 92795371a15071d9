//! Words for a broken source rule.

use super::words::Words;
use crate::outcome::{Construct, ImportVerb, RuleFault, RuleSubject};

/// `place` is the line that breaks it, in words.
pub(super) fn words(fault: &RuleFault, place: &str) -> Words {
    match fault {
        RuleFault::Uses(subject) => {
            let thing = named(subject);
            Words::of(
                format!("In {place} uses {thing}, which is not allowed in this question."),
                format!("use {thing}"),
            )
        }
        RuleFault::Lacks(subject) => {
            let thing = named(subject);
            let lack = match subject {
                RuleSubject::Construct(_) => "has none",
                RuleSubject::Name(_) => "neither defines nor calls it",
            };
            Words::of(
                format!("This question requires {thing}, but your code {lack}."),
                format!("do not use {thing}"),
            )
        }
        RuleFault::Imports {
            verb,
            name,
            allowed,
        } => {
            let verb = spelt(*verb);
            Words::of(
                format!(
                    "In {place} {verb}s `{name}`, which is not allowed in this question. {}",
                    permitted(verb, allowed)
                ),
                format!("{verb} `{name}`"),
            )
        }
        RuleFault::ImportsUnseen {
            verb,
            function,
            allowed,
        } => {
            let verb = spelt(*verb);
            Words::of(
                format!(
                    "In {place} uses `{function}` to {verb} something that cannot be checked. {}",
                    permitted(verb, allowed)
                ),
                format!("{verb} `{function}`"),
            )
        }
    }
}

fn spelt(verb: ImportVerb) -> &'static str {
    match verb {
        ImportVerb::Import => "import",
        ImportVerb::Include => "include",
    }
}

fn permitted(verb: &str, allowed: &[String]) -> String {
    if allowed.is_empty() {
        format!("You may {verb} only your own files.")
    } else {
        format!(
            "You may {verb} only `{}` and your own files.",
            allowed.join("`, `")
        )
    }
}

fn named(subject: &RuleSubject) -> String {
    let construct = match subject {
        RuleSubject::Name(name) => return format!("`{name}`"),
        RuleSubject::Construct(construct) => construct,
    };
    let words = match construct {
        Construct::For => "a `for` loop",
        Construct::While => "a `while` loop",
        Construct::In => "the `in` operator",
        Construct::If => "an `if`",
        Construct::Lambda => "a lambda",
        Construct::Global => "a `global` statement",
        Construct::Class => "a class",
        Construct::MainGuard => "the guard `if __name__ == \"__main__\":`",
        Construct::Comprehension => "a comprehension",
        Construct::Try => "a `try` block",
        Construct::Break => "a `break`",
        Construct::Continue => "a `continue`",
        Construct::Goto => "a `goto`",
        Construct::Switch => "a `switch` or `match`",
        Construct::Recursion => {
            "recursion (a function that calls itself, directly or through others)"
        }
    };
    words.into()
}
