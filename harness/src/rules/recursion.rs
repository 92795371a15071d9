//! Finding a function that calls itself, directly or through others.

use std::collections::HashMap;

use super::facts::{Facts, Function, Position, Use};
use super::grammar::Reach;
use super::names::receiver_is_own;

/// Without types, `items.append(x)` inside `append` may or may not recurse. The student gets the benefit of the doubt.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Certainty {
    Certain,
    Possible,
}

/// How many functions of one name are told apart.
const MOST_NAMESAKES: usize = 64;

/// A call that closes a circle of calls.
pub fn find(facts: &Facts, certainty: Certainty) -> Option<Position> {
    let mut calls = calls(facts, certainty);
    let (mut seen, mut on_path) = (vec![false; calls.len()], vec![false; calls.len()]);
    for start in 0..calls.len() {
        let mut path = vec![start];
        while let Some(&caller) = path.last() {
            (seen[caller], on_path[caller]) = (true, true);
            match calls[caller].pop() {
                Some((callee, position)) if on_path[callee] => return Some(position),
                Some((callee, _)) if !seen[callee] => path.push(callee),
                Some(_) => {}
                None => {
                    on_path[caller] = false;
                    path.pop();
                }
            }
        }
    }
    None
}

/// For each function, those that it calls, last first.
fn calls(facts: &Facts, certainty: Certainty) -> Vec<Vec<(usize, Position)>> {
    let mut by_name: HashMap<&str, Vec<usize>> = HashMap::new();
    for (index, function) in facts.functions.iter().enumerate() {
        by_name.entry(&function.name).or_default().push(index);
    }
    let mut calls = vec![Vec::new(); facts.functions.len()];
    for used in facts.uses.iter().rev().filter(|used| used.called) {
        let (Some(caller), Some(namesakes)) = (used.scope.function, by_name.get(&*used.name))
        else {
            continue;
        };
        let judged = namesakes.iter().take(MOST_NAMESAKES).filter_map(|&callee| {
            Some((
                callee,
                reaches(
                    facts,
                    used,
                    &facts.functions[caller],
                    &facts.functions[callee],
                )?,
            ))
        });
        let judged: Vec<_> = judged.collect();
        let certain: Vec<_> = judged
            .iter()
            .copied()
            .filter(|pair| pair.1 == Certainty::Certain)
            .collect();
        let callees = match certainty {
            _ if certain.len() == 1 => certain,
            Certainty::Possible => judged,
            Certainty::Certain => continue,
        };
        calls[caller].extend(callees.iter().map(|(callee, _)| (*callee, used.position)));
    }
    calls
}

/// How sure it is that a call in `caller` reaches `callee`, which has the right name.
fn reaches(facts: &Facts, used: &Use, caller: &Function, callee: &Function) -> Option<Certainty> {
    if callee
        .arity
        .zip(used.arity)
        .is_some_and(|(takes, given)| takes != given)
    {
        return None;
    }
    let path = facts.path(used);
    let is_imported =
        path.contains('.') && facts.is_own(&path) && callee.within.file != used.scope.file;
    let certain_if = |certain| {
        Some(if certain {
            Certainty::Certain
        } else {
            Certainty::Possible
        })
    };
    match (used.receiver.as_deref(), &callee.class) {
        (None, None)
            if facts
                .outwards(used.scope)
                .any(|scope| scope == callee.within) =>
        {
            certain_if(true)
        }
        (_, None) => (is_imported || facts.grammar.reach == Reach::AllFunctions)
            .then_some(Certainty::Certain),
        (None, Some(_)) if facts.grammar.reach == Reach::Imports => None,
        (None | Some("self" | "cls" | "this"), Some(_)) => certain_if(callee.class == caller.class),
        (Some("super" | "super()"), _) => None,
        (Some(receiver), Some(class)) => {
            let declared = facts.types.get(&(used.scope.file, receiver.into()));
            let certain = receiver == class || declared == Some(class);
            certain_if(certain)
                .filter(|_| certain || receiver_is_own(facts, used, receiver) != Some(false))
        }
    }
}
