//! The statements that may have given a variable its value.

use tree_sitter::Node;

use super::code::{Code, contains, identifiers};
use crate::language::syntax::within;
use crate::rules::reader::parts;

/// In the order of the source. A loop stands for the assignments in its heading.
pub fn of<'a>(code: Code<'a>, name: &str, used: Node<'a>) -> Vec<Node<'a>> {
    let scope = code.scope(used);
    // What comes later can matter only if a loop goes back.
    let reach = code.loops_around(used).last().unwrap_or(used).end_byte();
    let is_own = is_local(code, name, scope);
    let reaches = |node: &Node<'a>| match code.scope(*node) {
        other if other == scope => node.start_byte() < reach,
        other => !is_own && (other == code.parsed.root() || !is_local(code, name, other)),
    };
    let direct = code
        .nodes()
        .filter(|node| code.assigned(*node) == Some(name))
        .filter(reaches);
    let earlier = within(scope).take_while(|node| node.start_byte() < reach);
    let indirect = earlier
        .filter_map(|call| through_call(code, call, name))
        .flatten();
    let mut setters: Vec<_> = direct
        .chain(indirect)
        .map(|node| counting_loop(code, node).unwrap_or(node))
        .collect();
    setters.sort_by_key(Node::start_byte);
    setters.dedup();
    setters
}

fn is_local<'a>(code: Code<'a>, name: &str, scope: Node<'a>) -> bool {
    within(scope).any(|node| {
        code.shapes.declarations.contains(&node.kind())
            && code.parsed.mentions(node, name)
            && code.scope(node) == scope
    })
}

/// What a call's function stores into the array that it is handed as `name`, or else the call, if it is handed a part.
fn through_call<'a>(code: Code<'a>, call: Node<'a>, name: &str) -> Option<Vec<Node<'a>>> {
    let is_handed = |argument: &Node| {
        identifiers(*argument)
            .next()
            .is_some_and(|first| code.text(first) == name)
    };
    let arguments = parts(call.child_by_field_name("arguments")?);
    let position = arguments.iter().position(is_handed)?;
    let function = code.function(code.text(call.named_child(0)?))?;
    let parameters = within(function).find_map(|node| node.child_by_field_name("parameters"))?;
    let parameter = code.text(identifiers(*parts(parameters).get(position)?).next()?);
    let stores_into = |node: &Node| {
        code.assigned(*node) == Some(parameter)
            && node
                .named_child(0)
                .is_some_and(|target| target.kind() != "identifier")
    };
    let stores: Vec<_> = within(function).filter(stores_into).collect();
    let is_whole = code.text(arguments[position]) == name;
    Some(if is_whole || stores.is_empty() {
        stores
    } else {
        vec![call]
    })
}

/// The loop in whose heading an assignment stands.
fn counting_loop<'a>(code: Code<'a>, setter: Node<'a>) -> Option<Node<'a>> {
    let around = code
        .loops_around(setter)
        .next()
        .filter(|_| !code.is_loop(setter))?;
    (!contains(around.child_by_field_name("body")?, setter)).then_some(around)
}
