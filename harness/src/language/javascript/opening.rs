//! Opening a script to steps. Its names are private to it unless it exports them, so it runs with a few words
//! added, which hand the driver a way in. Every line keeps its number.

use std::ops::Range;

use tree_sitter::Node;

use super::grammar::GRAMMAR;
use crate::outcome::Request;
use crate::rules::reader::parts;

/// The driver defines `$turnmark`. A direct `eval` sees every name of the place where it is written.
pub const OPEN_SCRIPT: &str = "$turnmark(function(){return eval(arguments[0])});";
pub const OPEN_CLASS: &str = "static $turnmark(){return eval(arguments[0])}";

struct Edit {
    range: Range<usize>,
    text: &'static str,
}

pub fn opened(source: &str, requests: &[Request]) -> String {
    let tree = GRAMMAR.parse(source);
    let statements = parts(tree.root_node());
    let mut edits = Vec::new();
    match statements.iter().find(|node| !must_stay_first(**node)) {
        Some(first) => edits.push(Edit::insert(first.start_byte(), OPEN_SCRIPT)),
        None => return format!("{source}\n;{OPEN_SCRIPT}"),
    }
    for statement in statements {
        let declaration = declared(statement);
        edits.extend(unfixed(declaration, source, requests));
        edits.extend(opened_class(declaration, source));
    }
    let mut opened = source.to_owned();
    for edit in edits.into_iter().rev() {
        opened.replace_range(edit.range, edit.text);
    }
    opened
}

impl Edit {
    fn insert(at: usize, text: &'static str) -> Self {
        Self {
            range: at..at,
            text,
        }
    }
}

/// A `#!` line, or a directive such as `"use strict"`.
fn must_stay_first(statement: Node) -> bool {
    let is_text = statement
        .named_child(0)
        .is_some_and(|child| child.kind() == "string");
    statement.kind() == "hash_bang_line" || (statement.kind() == "expression_statement" && is_text)
}

fn declared(statement: Node) -> Node {
    statement
        .child_by_field_name("declaration")
        .unwrap_or(statement)
}

/// A constant that a step sets becomes a variable.
fn unfixed(declaration: Node, source: &str, requests: &[Request]) -> Option<Edit> {
    let keyword = declaration.child(0).filter(|word| word.kind() == "const")?;
    let names = parts(declaration)
        .into_iter()
        .filter_map(|declarator| declarator.child_by_field_name("name"));
    let is_set = |name: &str| {
        let mut requests = requests.iter();
        requests.any(|request| matches!(request, Request::Set { name: set, .. } if set == name))
    };
    let mut names = names.map(|name| &source[name.byte_range()]);
    names.any(is_set).then(|| Edit {
        range: keyword.byte_range(),
        text: "let  ",
    })
}

/// Only code inside a class can reach its `#private` fields.
fn opened_class(declaration: Node, source: &str) -> Option<Edit> {
    let body = declaration
        .child_by_field_name("body")
        .filter(|body| body.kind() == "class_body" && !body.has_error())?;
    source[body.byte_range()]
        .contains('#')
        .then(|| Edit::insert(body.start_byte() + 1, OPEN_CLASS))
}
