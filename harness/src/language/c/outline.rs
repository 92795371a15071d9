//! What one file defines, and what it may need from others.

use std::collections::HashSet;

use tree_sitter::Node;

use super::syntax::{Parsed, declarators, declared_name, function_part, within};
use crate::rules::reader::parts;

#[derive(Default)]
pub struct Outline {
    /// The functions and variables that other files can use. A member is written as `Class::name`.
    pub defined: HashSet<String>,
    /// The names that it mentions, apart from its own variables and `static` functions.
    pub needed: HashSet<String>,
    /// It has a `main` that no `#ifdef` guards.
    pub is_program: bool,
}

impl Outline {
    pub fn of(parsed: &Parsed) -> Self {
        let mut outline = Self::default();
        let mut private = HashSet::new();
        for item in top_level(parsed) {
            for name in definitions(parsed, item) {
                if has_storage(parsed, item, "static") {
                    private.insert(name);
                } else {
                    outline.defined.insert(name);
                }
            }
        }
        outline.defined.remove("main");
        // A search for the word finds `main` even in a file that does not parse.
        let guarded: Vec<_> = within(parsed.root())
            .filter(|node| is_conditional(parsed, *node))
            .map(|node| node.byte_range())
            .collect();
        for node in within(parsed.root()) {
            let text = parsed.text(node);
            match node.kind() {
                "identifier" if text == "main" => {
                    outline.is_program |= parsed.after(node).trim_start().starts_with('(')
                        && !guarded
                            .iter()
                            .any(|range| range.contains(&node.start_byte()));
                }
                "identifier" | "type_identifier" | "namespace_identifier" | "operator_name" => {
                    outline.needed.insert(text.replace(' ', ""));
                }
                "declaration" | "parameter_declaration" if !has_storage(parsed, node, "extern") => {
                    private.extend(definitions(parsed, node));
                }
                _ => {}
            }
        }
        outline.needed.retain(|name| !private.contains(name));
        outline
    }
}

/// A file's declarations and definitions, with those inside `#if`s and namespaces.
pub fn top_level(parsed: &Parsed) -> Vec<Node<'_>> {
    let mut items = Vec::new();
    let mut pending = vec![parsed.root()];
    while let Some(node) = pending.pop() {
        match node.kind() {
            "preproc_if" if parsed.field(node, "condition") == "0" => {
                pending.extend(node.child_by_field_name("alternative"));
            }
            "translation_unit"
            | "preproc_if"
            | "preproc_ifdef"
            | "preproc_elif"
            | "preproc_else"
            | "namespace_definition"
            | "linkage_specification"
            | "declaration_list" => pending.extend(parts(node).into_iter().rev()),
            _ => items.push(node),
        }
    }
    items
}

/// The functions that an item gives a body, and the variables that it makes.
pub fn definitions(parsed: &Parsed, item: Node) -> Vec<String> {
    let mut own = declarators(item);
    match item.kind() {
        "function_definition" => {}
        "declaration" | "parameter_declaration" if !has_storage(parsed, item, "extern") => {
            own.retain(|declarator| function_part(*declarator).is_none());
        }
        _ => own.clear(),
    }
    let names = own.into_iter().filter_map(declared_name);
    names
        .map(|name| parsed.text(name).replace(' ', ""))
        .collect()
}

fn has_storage(parsed: &Parsed, item: Node, class: &str) -> bool {
    parts(item)
        .into_iter()
        .any(|part| part.kind() == "storage_class_specifier" && parsed.text(part) == class)
}

/// Code under `#ifndef` is compiled unless the build says otherwise.
fn is_conditional(parsed: &Parsed, node: Node) -> bool {
    matches!(node.kind(), "preproc_if" | "preproc_ifdef")
        && !parsed.text(node).starts_with("#ifndef")
}
