//! A parsed file, and the questions that are asked of its nodes in any language.

use std::iter::successors;

use tree_sitter::{Node, Tree};

use crate::rules::{Grammar, LARGEST_SOURCE};

pub struct Parsed {
    source: String,
    tree: Tree,
}

impl Parsed {
    /// A file that is too large to parse is taken to be empty.
    pub fn new(grammar: &Grammar, source: &str) -> Self {
        let source = if source.len() > LARGEST_SOURCE {
            ""
        } else {
            source
        };
        Self {
            tree: grammar.parse(source),
            source: source.to_owned(),
        }
    }

    pub fn root(&self) -> Node<'_> {
        self.tree.root_node()
    }

    pub fn text(&self, node: Node) -> &str {
        self.source.get(node.byte_range()).unwrap_or_default()
    }

    /// The text of one of a node's fields, or nothing.
    pub fn field(&self, node: Node, field: &str) -> &str {
        node.child_by_field_name(field)
            .map_or("", |child| self.text(child))
    }

    /// All that follows a node.
    pub fn after(&self, node: Node) -> &str {
        self.source.get(node.end_byte()..).unwrap_or_default()
    }

    /// The named nodes that start on a line, outermost first.
    pub fn on_line(&self, line: usize) -> impl Iterator<Item = Node<'_>> {
        within(self.root()).filter(move |node| node.is_named() && first_line(*node) == line)
    }

    /// Whether `name` is mentioned anywhere within a node.
    pub fn mentions(&self, node: Node, name: &str) -> bool {
        within(node).any(|inner| inner.kind() == "identifier" && self.text(inner) == name)
    }
}

/// A node and all that is within it, in the order of the source.
pub fn within(node: Node) -> impl Iterator<Item = Node> {
    let mut cursor = node.walk();
    successors(Some(node), move |_| {
        if !cursor.goto_first_child() {
            while !cursor.goto_next_sibling() {
                if !cursor.goto_parent() {
                    return None;
                }
            }
        }
        Some(cursor.node())
    })
}

/// A node and those that hold it, from the inside out.
pub fn outwards(node: Node) -> impl Iterator<Item = Node> {
    successors(Some(node), Node::parent)
}

/// Counted from 1.
pub fn first_line(node: Node) -> usize {
    node.start_position().row + 1
}

pub fn last_line(node: Node) -> usize {
    node.end_position().row + 1
}

/// An expression without the brackets around it.
pub fn unbracketed(mut node: Node) -> Node {
    while matches!(node.kind(), "parenthesized_expression" | "condition_clause")
        && let Some(inner) = node.named_child(0)
    {
        node = inner;
    }
    node
}

/// Code as it is quoted in a sentence: on one line, and cut if it is long.
pub fn quoted(code: &str) -> String {
    const LONGEST: usize = 70;
    let line = code.split_whitespace().collect::<Vec<_>>().join(" ");
    match line.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("`{}…`", &line[..end]),
        None => format!("`{line}`"),
    }
}
