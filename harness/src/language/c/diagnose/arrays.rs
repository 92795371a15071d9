//! Loops that reach past the part of an array that was filled.

use tree_sitter::Node;

use crate::language::c::syntax::{Parsed, enclosing_function, index_of, outwards, quoted, within};

/// `a[j + 1]` while `j < n`, where `scanf` filled `a[i]` while `i < n`.
pub fn neighbour_past_the_end(parsed: &Parsed, node: Node) -> Option<String> {
    let index = index_of(node).filter(|index| {
        parsed.field(*index, "operator") == "+" && parsed.field(*index, "right") == "1"
    })?;
    let (array, counter) = (parsed.field(node, "argument"), parsed.field(index, "left"));
    let (around, length) = bound(parsed, node, counter)?;
    // A test of the counter or the length inside the loop may well keep it from the end.
    let is_guarded = within(around.child_by_field_name("body")?).any(|inner| {
        matches!(
            parsed.field(inner, "operator"),
            "<" | "<=" | ">" | ">=" | "==" | "!="
        ) && ["left", "right"].iter().any(|side| {
            let text = parsed.field(inner, side);
            !text.contains('[') && (text.contains(counter) || text.contains(length))
        })
    });
    let items: Vec<_> = within(enclosing_function(node)?)
        .filter(|item| {
            item.kind() == "subscript_expression" && parsed.field(*item, "argument") == array
        })
        .collect();
    let is_read_in = |item: &Node| {
        let is_scanned = outwards(*item).any(|outer| parsed.field(outer, "function") == "scanf");
        let filling = index_of(*item).and_then(|index| bound(parsed, *item, parsed.text(index)));
        is_scanned && filling.is_some_and(|(_, filled)| filled == length)
    };
    let has_sentinel = items
        .iter()
        .any(|item| index_of(*item).is_some_and(|index| parsed.text(index) == length));
    let is_stored_into = node.parent()?.child_by_field_name("left") == Some(node)
        && node.parent()?.kind() == "assignment_expression";
    (!is_guarded && !has_sentinel && !is_stored_into && items.iter().any(is_read_in)).then(|| {
        format!(
            "{} is `{array}[{length}]` in the last round, one place past what was read. Stop the loop one round sooner: `{counter} < {length} - 1`.",
            quoted(parsed.text(node))
        )
    })
}

/// The loop around a node that goes on while `counter < length`, and that length.
fn bound<'a>(parsed: &'a Parsed, node: Node<'a>, counter: &str) -> Option<(Node<'a>, &'a str)> {
    outwards(node)
        .filter(|outer| outer.kind() == "for_statement")
        .find_map(|around| {
            let test = around.child_by_field_name("condition")?;
            (parsed.field(test, "left") == counter && parsed.field(test, "operator") == "<")
                .then(|| (around, parsed.field(test, "right")))
        })
}
