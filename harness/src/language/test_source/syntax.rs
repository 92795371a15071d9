//! A source file with its syntax tree.

use tree_sitter::{Node, Tree};

use crate::outcome::{File, Files, decode};
use crate::rules::Grammar;

pub struct Parsed {
    /// Each of its characters is where it is in [`editable`]'s bytes.
    pub source: String,
    tree: Tree,
}

impl Parsed {
    pub fn new(grammar: &Grammar, source: &str) -> Self {
        Self {
            tree: grammar.parse(source),
            source: source.to_owned(),
        }
    }

    /// Text in an old encoding is read with `_` for each byte that is not ASCII, so that it can be cut as it is.
    pub fn of(grammar: &Grammar, file: &File) -> Self {
        let mut bytes = editable(file);
        let is_utf8 = str::from_utf8(&bytes).is_ok();
        for at in 0..bytes.len() {
            if bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n') {
                bytes[at] = b'\n';
            } else if !is_utf8 && !bytes[at].is_ascii() {
                bytes[at] = b'_';
            }
        }
        Self::new(grammar, &String::from_utf8_lossy(&bytes))
    }

    /// Each of the `files` that `is_source` accepts.
    pub fn all<'f>(
        grammar: &Grammar,
        files: &'f Files,
        is_source: impl Fn(&str) -> bool,
    ) -> impl Iterator<Item = (&'f str, Self)> {
        let sources = files.iter().filter(move |(name, _)| is_source(name));
        sources.map(|(name, file)| (name.as_str(), Self::of(grammar, file)))
    }

    pub fn root(&self) -> Node<'_> {
        self.tree.root_node()
    }

    pub fn text(&self, node: Node) -> &str {
        self.source.get(node.byte_range()).unwrap_or_default()
    }

    /// Empty if the node has no such field.
    pub fn field(&self, node: Node, field: &str) -> &str {
        let child = node.child_by_field_name(field);
        child.map_or("", |child| self.text(child))
    }
}

/// The file's bytes, in UTF-8 if it has a byte-order mark.
pub(super) fn editable(file: &File) -> Vec<u8> {
    match encoding_rs::Encoding::for_bom(&file.bytes) {
        Some(_) => decode(&file.bytes).as_bytes().to_vec(),
        None => file.bytes.to_vec(),
    }
}

/// A node's named children, without comments.
pub fn children(node: Node) -> Vec<Node> {
    let mut cursor = node.walk();
    let named = node.named_children(&mut cursor);
    named.filter(|child| !child.is_extra()).collect()
}
