//! Beginners' mistakes that are legal code, and that look alike in several languages.

use tree_sitter::Node;

use super::syntax::{Parsed, first_line, within};
use crate::rules::reader::parts;

/// Says what is wrong with a node, if anything is, in words that can follow "At line 3,".
pub type Check = fn(&Parsed, Node) -> Option<String>;

/// `for (...);` with a block after it, or a line that is indented as if it were inside.
pub fn loop_ends_at_semicolon(parsed: &Parsed, node: Node) -> Option<String> {
    let is_empty = matches!(node.kind(), "for_statement" | "while_statement")
        && parsed.field(node, "body") == ";";
    let next = is_empty.then(|| node.next_named_sibling())??;
    let is_indented = first_line(next) > first_line(node)
        && next.start_position().column > node.start_position().column;
    (is_block(next) || (is_indented && !next.is_extra()))
        .then(|| "the `;` straight after the heading of the loop ends it, so what follows is not repeated. Remove that `;`.".into())
}

/// A search that gives its answer in the first round, whichever way that goes.
pub fn loop_never_repeats(_: &Parsed, node: Node) -> Option<String> {
    let body = node
        .child_by_field_name("body")
        .filter(|_| node.kind() == "for_statement")?;
    let last = last_statement(body).filter(|last| last.kind() == "if_statement")?;
    let can_go_on = within(body).any(|inner| inner.kind() == "continue_statement");
    (!can_go_on && always_leaves(last)).then(|| {
        format!("the loop never reaches a second round, because the `if` at line {} leaves it whichever way it goes. Move the answer that needs every round to after the loop.", first_line(last))
    })
}

/// `for (j = 0; j < n; i++)`
pub fn steps_another_counter(parsed: &Parsed, node: Node) -> Option<String> {
    let part = |field| {
        node.child_by_field_name(field)
            .filter(|_| node.kind() == "for_statement")
    };
    let (test, step) = (part("condition")?, part("update")?);
    let counter = parsed.field(test, "left");
    let stepped = parsed.text(
        step.named_child(0)
            .filter(|_| step.kind() == "update_expression")?,
    );
    let start = part("initializer").or(part("init"))?;
    let started = within(start).find(|name| name.kind() == "identifier")?;
    let is_changed = within(part("body")?).any(|inner| {
        matches!(
            inner.kind(),
            "assignment_expression" | "update_expression" | "pointer_expression"
        ) && inner
            .named_child(0)
            .is_some_and(|target| parsed.text(target) == counter)
    });
    // `for (low = 0; low < high; high--)` closes in on its end.
    let nears_its_end = parsed.mentions(test, stepped)
        && parsed.text(step).contains("--") == parsed.field(test, "operator").starts_with('<');
    (parsed.text(started) == counter && stepped != counter && !is_changed && !nears_its_end).then(|| {
        format!("the loop starts and tests `{counter}`, but it steps `{stepped}`. Step `{counter}` instead.")
    })
}

fn is_block(node: Node) -> bool {
    matches!(node.kind(), "compound_statement" | "block")
}

fn last_statement(mut node: Node) -> Option<Node> {
    while is_block(node) || node.kind() == "else_clause" {
        node = *parts(node).last()?;
    }
    Some(node)
}

fn always_leaves(node: Node) -> bool {
    let mut pending = vec![node];
    while let Some(next) = pending.pop() {
        let Some(last) = last_statement(next) else {
            return false;
        };
        let branches = ["consequence", "alternative"].map(|field| last.child_by_field_name(field));
        match (last.kind(), branches) {
            ("return_statement" | "break_statement", _) => {}
            ("if_statement", [Some(one), Some(other)]) => pending.extend([one, other]),
            _ => return false,
        }
    }
    true
}
