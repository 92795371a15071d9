//! The statements, loops and conditions of a parsed file, whatever its language calls them.

use tree_sitter::Node;

use crate::language::syntax::{Parsed, first_line, outwards, quoted, unbracketed, within};
use crate::rules::reader::parts;

/// Climbing the tree from many nodes takes long in a file that is larger or deeper than this.
const MOST_NODES: usize = 20_000;
const DEEPEST: usize = 100;

/// A language's kinds of node, and its names for reading and printing.
pub struct Shapes {
    pub function: &'static str,
    pub loops: &'static [&'static str],
    /// Each changes the variable that its first part names.
    pub assignments: &'static [&'static str],
    /// Each makes the variables in it local.
    pub declarations: &'static [&'static str],
    pub string: &'static str,
    pub printers: &'static [&'static str],
    pub readers: &'static [&'static str],
    pub else_if: &'static str,
    /// Whether a function called `main` runs without being called.
    pub starts_at_main: bool,
}

#[derive(Clone, Copy)]
pub struct Code<'a> {
    pub parsed: &'a Parsed,
    pub shapes: &'static Shapes,
}

/// A condition, and the way that it must go for some statement to run.
#[derive(Clone, Copy, PartialEq)]
pub struct Guard<'a> {
    pub test: Node<'a>,
    pub holds: bool,
}

impl<'a> Code<'a> {
    /// `None` if the file would take too long to study.
    pub fn new(parsed: &'a Parsed, shapes: &'static Shapes) -> Option<Self> {
        let root = Some(parsed.root()).filter(|root| root.descendant_count() <= MOST_NODES)?;
        let mut levels = std::iter::successors(Some(vec![root]), |level| {
            Some(level.iter().copied().flat_map(parts).collect::<Vec<_>>())
                .filter(|next| !next.is_empty())
        });
        levels
            .nth(DEEPEST)
            .is_none()
            .then_some(Self { parsed, shapes })
    }

    pub fn nodes(self) -> impl Iterator<Item = Node<'a>> {
        within(self.parsed.root()).filter(Node::is_named)
    }

    pub fn text(self, node: Node) -> &'a str {
        self.parsed.text(node)
    }

    pub fn quote(self, node: Node) -> String {
        quoted(self.text(node).trim_end_matches(';'))
    }

    pub fn printing_statements(self) -> impl Iterator<Item = Node<'a>> {
        self.nodes()
            .filter(move |node| node.kind() == "expression_statement" && self.prints(*node))
    }

    pub fn prints(self, node: Node) -> bool {
        self.names_any(node, self.shapes.printers)
    }

    pub fn reads(self, node: Node) -> bool {
        self.names_any(node, self.shapes.readers)
    }

    fn names_any(self, node: Node, names: &[&str]) -> bool {
        identifiers(node).any(|name| names.contains(&self.text(name)))
    }

    pub fn is_loop(self, node: Node) -> bool {
        self.shapes.loops.contains(&node.kind())
    }

    /// The innermost first.
    pub fn loops_around(self, node: Node<'a>) -> impl Iterator<Item = Node<'a>> {
        outwards(node)
            .skip(1)
            .filter(move |outer| self.is_loop(*outer))
    }

    /// The part of a loop that decides how often it runs, and its line.
    pub fn heading(self, around: Node) -> (String, usize) {
        let body = around.child_by_field_name("body").unwrap_or(around);
        let whole = self.text(around);
        match around.child_by_field_name("condition") {
            Some(test) if test.start_byte() > body.start_byte() => (
                quoted(&format!("while {}", self.text(test))),
                first_line(test),
            ),
            _ => {
                let mut before = body.prev_sibling();
                while let Some(comment) = before.filter(Node::is_extra) {
                    before = comment.prev_sibling();
                }
                let length = before.map_or(0, |last| last.end_byte() - around.start_byte());
                let heading = whole.get(..length).unwrap_or(whole);
                (quoted(heading.trim_end_matches(':')), first_line(around))
            }
        }
    }

    /// "if `a < b`"
    pub fn proviso(self, guard: Guard) -> String {
        let own = outwards(guard.test).find(|outer| test_of(*outer).is_some());
        let follows_else = own.is_some_and(|own| {
            own.kind() == "elif_clause"
                || own.prev_sibling().is_some_and(|word| word.kind() == "else")
        });
        let word = match (guard.holds, follows_else) {
            (true, true) => self.shapes.else_if,
            (true, false) => "if",
            (false, _) => "unless",
        };
        format!("{word} {}", self.quote(guard.test))
    }

    /// The function that holds a node, or else the file.
    pub fn scope(self, node: Node<'a>) -> Node<'a> {
        let function = outwards(node).find(|outer| outer.kind() == self.shapes.function);
        function.unwrap_or(self.parsed.root())
    }

    /// `None` if there are several of that name.
    pub fn function(self, name: &str) -> Option<Node<'a>> {
        only(
            self.nodes()
                .filter(|node| self.name_of(*node) == Some(name)),
        )
    }

    /// `None` unless the node is a function.
    pub fn name_of(self, node: Node) -> Option<&'a str> {
        let function = Some(node).filter(|node| node.kind() == self.shapes.function)?;
        let part = |field| function.child_by_field_name(field);
        Some(self.text(identifiers(part("name").or(part("declarator"))?).next()?))
    }

    /// The variable to which a node gives a value.
    pub fn assigned(self, node: Node) -> Option<&'a str> {
        let is_assignment = self.shapes.assignments.contains(&node.kind());
        let target = node.named_child(0).filter(|_| is_assignment)?;
        // A declaration may give none.
        let has_value = target.byte_range() != node.byte_range();
        Some(self.text(identifiers(target).next().filter(|_| has_value)?))
    }
}

/// The conditions that lead to a node, the innermost first.
pub fn guards(node: Node) -> Vec<Guard> {
    let mut guards = Vec::new();
    for (branch, outer) in outwards(node).zip(outwards(node).skip(1)) {
        let Some(test) = test_of(outer).filter(|test| !contains(branch, *test)) else {
            continue;
        };
        let holds = outer.child_by_field_name("consequence") == Some(branch);
        if !holds {
            // In some grammars the further tests of a chain stand side by side.
            let earlier = std::iter::successors(branch.prev_sibling(), Node::prev_sibling);
            let further = earlier.filter(|node| node.kind() == "elif_clause");
            guards.extend(
                further
                    .filter_map(test_of)
                    .map(|test| Guard { test, holds }),
            );
        }
        guards.push(Guard { test, holds });
    }
    guards
}

fn test_of(node: Node) -> Option<Node> {
    let is_choice = matches!(node.kind(), "if_statement" | "elif_clause");
    Some(unbracketed(
        node.child_by_field_name("condition")
            .filter(|_| is_choice)?,
    ))
}

pub fn identifiers(node: Node) -> impl Iterator<Item = Node> {
    within(node).filter(|inner| inner.kind() == "identifier")
}

pub fn contains(outer: Node, inner: Node) -> bool {
    outer.start_byte() <= inner.start_byte() && inner.end_byte() <= outer.end_byte()
}

/// The statement before one, past any comments.
pub fn previous(statement: Node) -> Option<Node> {
    std::iter::successors(statement.prev_named_sibling(), Node::prev_named_sibling)
        .find(|node| !node.is_extra())
}

pub fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

/// "a, b and c"
pub fn listed(items: &[String], joint: &str) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => format!("{} {joint} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}
