//! Beginners' mistakes that are legal code, and the shapes by which wrong output is followed back.

use tree_sitter::Node;

use super::grammar::GRAMMAR;
use crate::language::habits::loop_never_repeats;
use crate::language::review::Review;
use crate::language::syntax::{Parsed, outwards, quoted, within};
use crate::language::trail::code::Shapes;
use crate::rules::reader::parts;

pub static REVIEW: Review = Review {
    grammar: &GRAMMAR,
    shapes: &Shapes {
        function: "function_definition",
        loops: &["for_statement", "while_statement"],
        assignments: &["assignment", "augmented_assignment", "for_statement"],
        declarations: &["assignment", "for_statement", "parameters"],
        string: "string",
        printers: &["print", "write"],
        readers: &["input", "stdin"],
        else_if: "elif",
        starts_at_main: false,
    },
    habits: &[
        alternative_is_a_constant,
        input_compared_with_a_number,
        result_thrown_away,
        loop_never_repeats,
    ],
};

const STRING_METHODS: [&str; 7] = [
    "lower",
    "upper",
    "strip",
    "rstrip",
    "title",
    "capitalize",
    "split",
];

/// `x == "a" or "b"`
fn alternative_is_a_constant(parsed: &Parsed, node: Node) -> Option<String> {
    let side = |field| {
        node.child_by_field_name(field)
            .filter(|_| node.kind() == "boolean_operator")
    };
    let (left, right) = (side("left")?, side("right")?);
    let is_slip = parsed.field(node, "operator") == "or"
        && parsed.field(left, "operators") == "=="
        && matches!(right.kind(), "string" | "integer");
    let subject = parsed.text(left.named_child(0).filter(|_| is_slip)?);
    let whole = format!(
        "{} or {subject} == {}",
        parsed.text(left),
        parsed.text(right)
    );
    Some(format!(
        "{} stands alone after `or`, so it is not compared with anything. Write each comparison in full: {}.",
        quoted(parsed.text(right)),
        quoted(&whole)
    ))
}

/// `n = input()`, and then `n == 0`
fn input_compared_with_a_number(parsed: &Parsed, node: Node) -> Option<String> {
    let is_equality = matches!(parsed.field(node, "operators"), "==" | "!=");
    let [variable, number] = is_equality.then(|| parts(node))?[..] else {
        return None;
    };
    let name = parsed.text(variable);
    let scope =
        outwards(node).find(|outer| matches!(outer.kind(), "function_definition" | "module"))?;
    let binds = |inner: &Node| {
        let target = match inner.kind() {
            "assignment"
            | "augmented_assignment"
            | "for_statement"
            | "for_in_clause"
            | "named_expression" => inner.named_child(0),
            "parameters" => Some(*inner),
            _ => None,
        };
        target.is_some_and(|target| parsed.mentions(target, name))
    };
    let is_input = |binding: Node| {
        let value = binding.child_by_field_name("right");
        value.is_some_and(|value| parsed.field(value, "function") == "input")
    };
    let mut bindings = within(scope).filter(binds).peekable();
    (number.kind() == "integer" && bindings.peek().is_some() && bindings.all(is_input)).then(|| {
        format!("`{name}` is the text that `input` gave, and text never equals the number {}. Turn it into a number first, with `int(...)`.", parsed.text(number))
    })
}

/// `total + x` or `name.lower()`, as a whole statement.
fn result_thrown_away(parsed: &Parsed, node: Node) -> Option<String> {
    let value = node
        .named_child(0)
        .filter(|_| node.kind() == "expression_statement")?;
    let method = value
        .child_by_field_name("function")
        .map(|function| parsed.field(function, "attribute"));
    let is_pure = match value.kind() {
        "binary_operator" | "comparison_operator" => {
            !within(value).any(|inner| inner.kind() == "call")
        }
        _ => method.is_some_and(|method| STRING_METHODS.contains(&method)),
    };
    is_pure.then(|| {
        format!(
            "{} is worked out and then thrown away. To keep it, store it with `=`, or `return` it.",
            quoted(parsed.text(value))
        )
    })
}
