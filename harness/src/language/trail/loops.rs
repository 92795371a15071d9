//! The loop that decides how often something is printed.

use tree_sitter::Node;

use super::code::{Code, contains, guards, only, previous};

pub fn around(code: Code, statement: Node) -> Option<String> {
    let around = code.loops_around(statement).next()?;
    let (heading, line) = code.heading(around);
    let guard = guards(statement)
        .into_iter()
        .find(|guard| contains(around, guard.test));
    let proviso = guard.map_or(String::new(), |guard| format!(", {}", code.proviso(guard)));
    Some(format!(
        "That line is repeated by {heading}, at line {line}{proviso}."
    ))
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
