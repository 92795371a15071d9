//! The values that can be read off the source: strings, numbers, and the constants that name them.

use tree_sitter::Node;

use crate::language::syntax::within;
use crate::language::test_source::{Parsed, children};

/// The text of a string with no `{}` to fill in.
pub fn string(parsed: &Parsed, node: Node) -> Option<String> {
    if node.kind() == "concatenated_string" {
        let parts = children(node).into_iter();
        return parts.map(|part| string(parsed, part)).collect();
    }
    let parts = children(node);
    let ("string", [start, .., end]) = (node.kind(), &parts[..]) else {
        return None;
    };
    let prefix = parsed.text(*start).to_lowercase();
    let written = parsed.source.get(start.end_byte()..end.start_byte())?;
    let written = written.replace("\r\n", "\n");
    if prefix.contains(['f', 'b', 't']) {
        None
    } else if prefix.contains('r') {
        Some(written)
    } else {
        Some(unescaped(&written))
    }
}

/// The string that opens a module, or the body of a class or function.
pub fn docstring(parsed: &Parsed, owner: Node) -> Option<String> {
    let body = owner.child_by_field_name("body").unwrap_or(owner);
    let first = *children(body).first()?;
    let value = first.named_child(0);
    string(
        parsed,
        value.filter(|_| first.kind() == "expression_statement")?,
    )
}

/// What the module gives to the name `node`, if it is given just one thing. Anything else is itself.
pub fn resolved<'t>(parsed: &'t Parsed, node: Node<'t>) -> Node<'t> {
    let statements = children(parsed.root()).into_iter();
    let mut values = statements.filter_map(|statement| {
        let (name, value) = assignment(statement)?;
        (parsed.text(name) == parsed.text(node)).then_some(value)
    });
    match (values.next(), values.next()) {
        (Some(value), None) => value,
        _ => node,
    }
}

/// The value of arithmetic on numbers, and on the constants of the module or of the class around it.
pub fn number(parsed: &Parsed, node: Node) -> Option<f64> {
    let part = |field| number(parsed, node.child_by_field_name(field)?);
    match node.kind() {
        "integer" | "float" => parsed.text(node).replace('_', "").parse().ok(),
        "parenthesized_expression" => number(parsed, node.named_child(0)?),
        "binary_operator" => match parsed.field(node, "operator") {
            "+" => Some(part("left")? + part("right")?),
            "-" => Some(part("left")? - part("right")?),
            "*" => Some(part("left")? * part("right")?),
            "/" => Some(part("left")? / part("right")?),
            _ => None,
        },
        "identifier" => number(parsed, assigned_before(parsed, node)?),
        _ => None,
    }
}

/// What the nearest block around a name last gave to it. That comes earlier in the file, so following it always ends.
fn assigned_before<'t>(parsed: &Parsed, name: Node<'t>) -> Option<Node<'t>> {
    let blocks = std::iter::successors(name.parent(), Node::parent);
    let statements = blocks.flat_map(|block| children(block).into_iter().rev());
    let earlier = statements.filter(|statement| statement.end_byte() <= name.start_byte());
    let mut assignments = earlier.filter_map(assignment);
    let found = assignments.find(|(target, _)| parsed.text(*target) == parsed.text(name));
    Some(found?.1)
}

/// The two sides of a statement such as `LIMIT = 10`.
pub fn assignment(statement: Node) -> Option<(Node, Node)> {
    let inner = statement.named_child(0)?;
    let name = inner.child_by_field_name("left")?;
    let value = inner.child_by_field_name("right")?;
    let is_plain = statement.kind() == "expression_statement"
        && inner.kind() == "assignment"
        && name.kind() == "identifier"
        && value.kind() != "assignment";
    is_plain.then_some((name, value))
}

/// How often the file's code has this name.
pub fn count_uses(parsed: &Parsed, name: &str) -> usize {
    let names = within(parsed.root()).filter(|node| node.kind() == "identifier");
    names.filter(|node| parsed.text(*node) == name).count()
}

/// The argument at `place`, or the one with this keyword.
pub fn argument<'t>(
    parsed: &Parsed,
    call: Node<'t>,
    place: usize,
    keyword: &str,
) -> Option<Node<'t>> {
    let positional = positional(call).get(place).copied();
    positional.or_else(|| keyword_argument(parsed, call, keyword))
}

pub fn positional(call: Node) -> Vec<Node> {
    let mut all = arguments(call);
    all.retain(|argument| argument.kind() != "keyword_argument");
    all
}

pub fn keyword_argument<'t>(parsed: &Parsed, call: Node<'t>, keyword: &str) -> Option<Node<'t>> {
    let found = arguments(call).into_iter().find(|argument| {
        argument.kind() == "keyword_argument" && parsed.field(*argument, "name") == keyword
    });
    found?.child_by_field_name("value")
}

fn arguments(call: Node) -> Vec<Node> {
    let list = call.child_by_field_name("arguments");
    list.map(children).unwrap_or_default()
}

/// `c`, of `a.b.c`.
pub fn last_name(dotted: &str) -> &str {
    dotted.rsplit('.').next().unwrap_or_default()
}

fn unescaped(written: &str) -> String {
    let mut text = String::new();
    let mut rest = written;
    while let Some((before, after)) = rest.split_once('\\') {
        text += before;
        let coded = |digits: usize| {
            let code = u32::from_str_radix(after.get(1..=digits)?, 16).ok()?;
            Some((Some(char::from_u32(code)?), digits + 1))
        };
        let escape = match after.chars().next() {
            Some('\n') => Some((None, 1)),
            Some('n') => Some((Some('\n'), 1)),
            Some('t') => Some((Some('\t'), 1)),
            Some('r') => Some((Some('\r'), 1)),
            Some(same @ ('\\' | '\'' | '"')) => Some((Some(same), 1)),
            Some('x') => coded(2),
            Some('u') => coded(4),
            Some('U') => coded(8),
            _ => None,
        };
        let (character, length) = escape.unwrap_or((Some('\\'), 0));
        text.extend(character);
        rest = &after[length..];
    }
    text + rest
}
