//! Rules that name a function: telling the library's from the student's own.

use super::facts::{Binding, Facts, Position, Use};
use super::grammar::{Reach, Receiver};

/// The first use of `name` that is not of something the student wrote.
pub fn first_use(facts: &Facts, name: &str) -> Option<Position> {
    let last = name.rsplit('.').next().unwrap_or(name);
    let namesakes: Vec<_> = facts
        .functions
        .iter()
        .filter(|function| function.name == last)
        .collect();
    let has_method = namesakes.iter().any(|function| function.class.is_some());
    let has_function = namesakes
        .iter()
        .any(|function| function.class.is_none() && function.within.function.is_none());
    let is_own = |used: &Use| {
        let path = facts.path(used);
        if facts.is_own(&path) && path.contains('.') {
            return has_function || has_method || !used.called;
        }
        let Some(receiver) = &used.receiver else {
            let elsewhere = match facts.grammar.reach {
                Reach::Imports => {
                    let mut wildcards = facts.wildcards.iter();
                    has_function && wildcards.any(|(_, module)| facts.is_own(module))
                }
                Reach::Members => has_method || facts.classes.contains(last),
                Reach::AllFunctions => has_function,
            };
            return is_bound(facts, used) || (elsewhere && path == used.name);
        };
        let is_member = has_method || (!used.called && facts.fields.contains(last));
        is_member && name == last && receiver_is_own(facts, used, receiver) != Some(false)
    };
    facts
        .uses
        .iter()
        .find(|used| refers_to(facts, used, name) && !is_own(used))
        .map(|used| used.position)
}

pub fn is_defined_or_called(facts: &Facts, name: &str) -> bool {
    let (owner, last) = name
        .rsplit_once('.')
        .map_or((None, name), |(owner, last)| (Some(owner), last));
    let mut namesakes = facts
        .functions
        .iter()
        .filter(|function| function.name == last);
    namesakes.any(|function| owner.is_none() || function.class.as_deref() == owner)
        || facts.classes.contains(name)
        || facts
            .uses
            .iter()
            .any(|used| used.called && refers_to(facts, used, name))
}

/// Whether what stands before the dot is of a class of the student's. `None` where only running would tell.
pub fn receiver_is_own(facts: &Facts, used: &Use, receiver: &str) -> Option<bool> {
    let receiver = receiver.strip_prefix("this.").unwrap_or(receiver);
    let key = (used.scope.file, receiver.to_string());
    let class = facts.types.get(&key).map_or(receiver, String::as_str);
    if matches!(receiver, "self" | "cls" | "this") || facts.classes.contains(class) {
        return Some(true);
    }
    let receiver = Receiver {
        written: receiver,
        class,
    };
    (facts.grammar.is_foreign_receiver)(facts, used, receiver).then_some(false)
}

fn refers_to(facts: &Facts, used: &Use, name: &str) -> bool {
    let ends_in_name = |path: &str| {
        path.strip_suffix(name)
            .is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
    };
    let through_wildcard = || {
        let mut modules = facts
            .wildcards
            .iter()
            .filter(|(file, _)| *file == used.scope.file);
        modules.any(|(_, module)| ends_in_name(&format!("{module}.{}", used.name)))
    };
    ends_in_name(&facts.path(used))
        || (used.receiver.is_none() && name.ends_with(&used.name) && through_wildcard())
}

fn is_bound(facts: &Facts, used: &Use) -> bool {
    let needed = if used.called {
        Binding::Callable
    } else {
        Binding::Variable
    };
    facts
        .outwards(used.scope)
        .any(|scope| facts.bindings.get(&(scope, used.name.clone())) >= Some(&needed))
}
