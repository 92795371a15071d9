//! The questions that are asked of the nodes of a parsed file of C or C++.

use std::iter::successors;

use tree_sitter::Node;

pub use crate::language::syntax::{
    Parsed, first_line, last_line, outwards, quoted, unbracketed, within,
};

pub fn enclosing_function(node: Node) -> Option<Node> {
    outwards(node).find(|outer| outer.kind() == "function_definition")
}

pub const LOOPS: [&str; 4] = [
    "for_statement",
    "for_range_loop",
    "while_statement",
    "do_statement",
];

pub fn is_loop(node: Node) -> bool {
    LOOPS.contains(&node.kind())
}

/// A declaration's declarators: `int a, *b;` has two.
pub fn declarators(declaration: Node) -> Vec<Node> {
    declaration
        .children_by_field_name("declarator", &mut declaration.walk())
        .collect()
}

/// A declarator and those within it, down to the name: `*names[3] = {0}`, `*names[3]`, `names[3]`, `names`.
pub fn layers(declarator: Node) -> impl Iterator<Item = Node> {
    successors(Some(declarator), |layer| match layer.kind() {
        "parenthesized_declarator" | "reference_declarator" => layer.named_child(0),
        _ => layer.child_by_field_name("declarator"),
    })
}

/// The name that a declarator declares. A parameter may have none.
pub fn declared_name(declarator: Node) -> Option<Node> {
    layers(declarator)
        .last()
        .filter(|name| !name.kind().ends_with("declarator"))
}

/// The part of a declarator that has a function's name and parameters, unless it declares a variable.
pub fn function_part(declarator: Node) -> Option<Node> {
    declared_name(declarator)?
        .parent()
        .filter(|parent| parent.kind() == "function_declarator")
}

/// What stands between the square brackets of `a[i]`.
pub fn index_of(subscript: Node) -> Option<Node> {
    subscript
        .child_by_field_name("index")
        .or_else(|| subscript.child_by_field_name("indices")?.named_child(0))
}
