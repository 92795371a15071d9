//! Walks a syntax tree without recursion, and lets a language note facts at each node.

use tree_sitter::Node;
use unicode_normalization::UnicodeNormalization;

use super::facts::{Binding, Facts, Function, Import, Position, Scope, Use};
use crate::outcome::Construct;

/// No name is longer. Without a bound, a long chain of calls would be copied once for each link.
const LONGEST_NAME: usize = 300;

/// Whether to go on into a node's children.
pub type Descend = bool;

pub struct Reader<'r, 'a> {
    pub facts: &'r mut Facts<'a>,
    source: &'r str,
    pub start: Position,
    /// The current node, last, and its ancestors.
    stack: Vec<Frame<'r>>,
}

#[derive(Clone, Copy)]
struct Frame<'r> {
    node: Node<'r>,
    field: &'r str,
    function: Option<usize>,
    class: Option<Node<'r>>,
}

pub fn read(
    facts: &mut Facts,
    source: &str,
    start: Position,
    visit: fn(&mut Reader, Node) -> Descend,
) {
    let tree = facts.grammar.parse(source);
    let mut cursor = tree.walk();
    let mut reader = Reader {
        facts,
        source,
        start,
        stack: Vec::new(),
    };
    loop {
        let (node, field) = (cursor.node(), cursor.field_name().unwrap_or_default());
        let (function, class) = reader
            .stack
            .last()
            .map_or((None, None), |parent| (parent.function, parent.class));
        reader.stack.push(Frame {
            node,
            field,
            function,
            class,
        });
        reader.note_token(node);
        if !node.is_missing() && visit(&mut reader, node) && cursor.goto_first_child() {
            continue;
        }
        reader.stack.pop();
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return;
            }
            reader.stack.pop();
        }
    }
}

impl<'r> Reader<'r, '_> {
    pub fn text(&self, node: Node) -> &'r str {
        self.source.get(node.byte_range()).unwrap_or_default()
    }

    /// A name or a dotted path, without spaces, and with each letter in its plain form.
    pub fn name(&self, node: Node) -> String {
        let text = self.text(node);
        if text.len() > LONGEST_NAME {
            "(…)".into()
        } else {
            text.nfkc().filter(|c| !c.is_whitespace()).collect()
        }
    }

    pub fn name_of(&self, node: Node, field: &str) -> Option<String> {
        node.child_by_field_name(field)
            .map(|child| self.name(child))
    }

    /// The ancestor that is `levels` up.
    pub fn above(&self, levels: usize) -> Option<Node<'r>> {
        self.stack.iter().rev().nth(levels).map(|frame| frame.node)
    }

    /// The kind of that ancestor, and the field of it that leads here.
    pub fn role(&self, levels: usize) -> (&'r str, &'r str) {
        let field = self
            .stack
            .iter()
            .rev()
            .nth(levels - 1)
            .map_or("", |frame| frame.field);
        (self.above(levels).map_or("", |node| node.kind()), field)
    }

    pub fn position(&self, node: Node) -> Position {
        Position {
            row: self.start.row + node.start_position().row,
            ..self.start
        }
    }

    pub fn scope(&self) -> Scope {
        Scope {
            file: self.start.file,
            function: self.stack.last().and_then(|frame| frame.function),
        }
    }

    pub fn construct(&mut self, construct: Construct, node: Node) {
        let position = self.position(node);
        self.facts.constructs.entry(construct).or_insert(position);
    }

    /// Notes a reserved word. After a syntax error the parser may take one for an identifier.
    pub fn keyword(&mut self, node: Node) {
        let is_word = !node.is_named() || node.kind().ends_with("identifier");
        let construct = Construct::named(self.text(node))
            .filter(|construct| is_word && self.facts.grammar.keywords.contains(construct));
        if let Some(construct) = construct {
            self.construct(construct, node);
        }
    }

    /// Notes a piece of the language's own fixed text, such as `instanceof`, `int` or `%`.
    fn note_token(&mut self, node: Node) {
        let text = self.text(node);
        let is_fixed = node.kind() == text || node.kind().ends_with("_type");
        if node.child_count() == 0 && is_fixed && !self.facts.tokens.contains_key(text) {
            let position = self.position(node);
            self.facts.tokens.insert(text.to_owned(), position);
        }
    }

    pub fn bind(&mut self, name: String, binding: Binding) {
        let strongest = self
            .facts
            .bindings
            .entry((self.scope(), name))
            .or_insert(binding);
        *strongest = binding.max(*strongest);
    }

    /// The current node defines a function, in whose scope its children are.
    pub fn enter_function(&mut self, name: String, arity: Option<usize>) {
        let class = self
            .stack
            .last()
            .and_then(|frame| frame.class)
            .and_then(|class| self.name_of(class, "name"));
        if class.is_none() {
            self.bind(name.clone(), Binding::Callable);
        }
        self.facts.functions.push(Function {
            name,
            class,
            arity,
            within: self.scope(),
        });
        if let Some(frame) = self.stack.last_mut() {
            (frame.function, frame.class) = (Some(self.facts.functions.len() - 1), None);
        }
    }

    pub fn enter_class(&mut self, node: Node) {
        if let Some(name) = self.name_of(node, "name") {
            self.bind(name.clone(), Binding::Callable);
            self.facts.classes.insert(name);
        }
        if let Some(frame) = self.stack.last_mut() {
            frame.class = Some(frame.node);
        }
    }

    /// A bracket after the name marks a call even in code that does not parse.
    pub fn is_before_bracket(&self, node: Node) -> bool {
        self.source
            .get(node.end_byte()..)
            .is_some_and(|after| after.trim_start_matches([' ', '\t']).starts_with('('))
    }

    pub fn note_use(&mut self, node: Node, receiver: Option<String>, arity: Option<usize>) {
        let called = arity.is_some() || self.is_before_bracket(node);
        let (name, scope, position) = (self.name(node), self.scope(), self.position(node));
        self.facts.uses.push(Use {
            name,
            receiver,
            called,
            arity,
            scope,
            position,
        });
    }

    pub fn import(&mut self, path: Option<String>, shown: String, node: Node) {
        self.facts.imports.push(Import {
            path,
            shown,
            position: self.position(node),
        });
    }
}

/// The named children, without comments.
pub fn parts(node: Node) -> Vec<Node> {
    node.named_children(&mut node.walk())
        .filter(|child| !child.is_extra())
        .collect()
}
