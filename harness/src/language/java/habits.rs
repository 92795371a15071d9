//! Beginners' mistakes that are legal code, and the shapes by which wrong output is followed back.

use tree_sitter::Node;

use super::grammar::GRAMMAR;
use super::loops::KINDS;
use crate::language::habits::{loop_ends_at_semicolon, loop_never_repeats, steps_another_counter};
use crate::language::review::Review;
use crate::language::syntax::{Parsed, outwards, quoted, within};
use crate::language::trail::code::Shapes;
use crate::rules::reader::parts;

pub static REVIEW: Review = Review {
    grammar: &GRAMMAR,
    shapes: &Shapes {
        function: "method_declaration",
        loops: &KINDS,
        assignments: &[
            "assignment_expression",
            "update_expression",
            "variable_declarator",
        ],
        declarations: &["local_variable_declaration", "formal_parameter"],
        string: "string_literal",
        printers: &["print", "println", "printf"],
        readers: &[
            "next",
            "nextInt",
            "nextLong",
            "nextDouble",
            "nextFloat",
            "nextLine",
            "readLine",
        ],
        else_if: "else if",
        starts_at_main: true,
    },
    habits: &[
        loop_ends_at_semicolon,
        if_ends_at_semicolon,
        compares_string_variables,
        steps_another_counter,
        loop_never_repeats,
        case_overwritten,
    ],
};

fn if_ends_at_semicolon(parsed: &Parsed, node: Node) -> Option<String> {
    let is_empty = node.kind() == "if_statement" && parsed.field(node, "consequence") == ";";
    (is_empty && node.child_by_field_name("alternative").is_none()).then(|| {
        "a `;` straight after the `if` ends it, so what follows always runs. Remove that `;`."
            .into()
    })
}

fn compares_string_variables(parsed: &Parsed, node: Node) -> Option<String> {
    let operator = parsed.field(node, "operator");
    let method = matches!(operator, "==" | "!=")
        .then(|| outwards(node).find(|outer| outer.kind() == "method_declaration"))??;
    let is_string = |name: &str| {
        let declarations = within(method).filter(|inner| {
            matches!(inner.kind(), "variable_declarator" | "formal_parameter")
                && parsed.field(*inner, "name") == name
        });
        let mut types = declarations
            .filter_map(|inner| outwards(inner).find_map(|outer| outer.child_by_field_name("type")))
            .peekable();
        types.peek().is_some() && types.all(|kind| parsed.text(kind) == "String")
    };
    let (left, right) = (parsed.field(node, "left"), parsed.field(node, "right"));
    (is_string(left) && is_string(right)).then(|| {
        let negation = if operator == "!=" { "!" } else { "" };
        format!("`{operator}` asks whether two strings are the same object, not whether they hold the same text. Write `{negation}{left}.equals({right})`.")
    })
}

/// A `case` that stores a value and runs on into one that stores another in its place.
fn case_overwritten(parsed: &Parsed, node: Node) -> Option<String> {
    let next =
        (node.kind() == "switch_block_statement_group").then(|| node.next_named_sibling())??;
    let stored = |statement: Node| {
        let assignment = statement
            .named_child(0)
            .filter(|inner| parsed.field(*inner, "operator") == "=")?;
        let target = parsed.field(assignment, "left");
        Some(target).filter(|_| {
            assignment
                .child_by_field_name("right")
                .is_some_and(|value| !parsed.mentions(value, target))
        })
    };
    let target = stored(*parts(node).last()?)?;
    (stored(*parts(next).get(1)?)? == target).then(|| {
        format!("a `case` has no `break`, so the program goes on into the next one, which sets {} again. Add `break;`.", quoted(target))
    })
}
