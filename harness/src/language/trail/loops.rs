//! The loop that decides how often something is printed.

use tree_sitter::Node;

use super::code::{Code, Guard, contains, guards, only, previous};
use crate::language::syntax::outwards;

pub fn around(code: Code, statement: Node) -> Option<String> {
    let around = code.loops_around(statement).next()?;
    let (heading, line) = code.heading(around);
    let guard = guards(statement)
        .into_iter()
        .find(|guard| contains(around, guard.test));
    // A condition that only chooses between two things to print does not change how many there are.
    let filters = |guard: &Guard| {
        let choice = outwards(guard.test).find(|outer| outer.kind() == "if_statement");
        choice.is_some_and(|choice| {
            choice
                .child_by_field_name("alternative")
                .is_none_or(|other| !code.prints(other))
        })
    };
    let proviso = guard
        .filter(filters)
        .map_or(String::new(), |guard| format!(", {}", code.proviso(guard)));
    Some(format!(
        "That line is repeated by {heading}, at line {line}{proviso}."
    ))
}

pub fn outermost(code: Code, statement: Node) -> Option<String> {
    let (heading, line) = code.heading(code.loops_around(statement).last()?);
    Some(format!("The lines come from {heading}, at line {line}."))
}

/// Whether its loop prints nothing else.
pub fn is_alone(code: Code, statement: Node) -> bool {
    code.loops_around(statement).next().is_some_and(|around| {
        let inside = code.printing_statements();
        only(inside.filter(|other| contains(around, *other))).is_some()
    })
}

/// The one that might have printed more before `statement` ran.
pub fn before(code: Code, statement: Node) -> Option<String> {
    let earlier = previous(statement).filter(|node| code.is_loop(*node) && code.prints(*node))?;
    let (heading, line) = code.heading(earlier);
    Some(format!(
        "The loop before it, {heading} at line {line}, had already ended."
    ))
}

/// The outermost loop that prints, if there is only one.
pub fn sole<'a>(code: Code<'a>) -> Option<Node<'a>> {
    let mut loops: Vec<_> = code
        .printing_statements()
        .filter_map(|statement| code.loops_around(statement).last())
        .collect();
    loops.dedup();
    only(loops.into_iter())
}
