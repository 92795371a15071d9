//! Marking the start of each loop, so that a rerun can tell the loop that never ends from those inside it.

use std::ops::RangeInclusive;

use super::facts::FACTS;
use super::grammar::GRAMMAR;
use crate::language::syntax::{first_line, last_line, within};
use crate::outcome::{File, Files};

pub const KINDS: [&str; 4] = [
    "while_statement",
    "for_statement",
    "do_statement",
    "enhanced_for_statement",
];

pub struct Loop {
    pub file: String,
    pub lines: RangeInclusive<usize>,
}

/// Has each loop in the student's files tell the probe, as it starts, its place in the result. Lines keep their numbers.
pub fn mark(files: &mut Files, supplied: &[String]) -> Vec<Loop> {
    let mut loops = Vec::new();
    for (name, file) in files {
        if FACTS.is_source(name) && !supplied.contains(name) {
            *file = File::new(marked(name, &file.text(), &mut loops));
        }
    }
    loops
}

fn marked(file: &str, source: &str, loops: &mut Vec<Loop>) -> String {
    let tree = GRAMMAR.parse(source);
    let mut insertions = Vec::new();
    for node in within(tree.root_node()).filter(|node| KINDS.contains(&node.kind())) {
        // A label must stay next to its loop.
        let whole = node
            .parent()
            .filter(|parent| parent.kind() == "labeled_statement")
            .unwrap_or(node);
        insertions.push((
            whole.start_byte(),
            format!("{{ turnmark.Probe.loop({}); ", loops.len()),
        ));
        insertions.push((whole.end_byte(), " }".to_owned()));
        loops.push(Loop {
            file: file.to_owned(),
            lines: first_line(node)..=last_line(node),
        });
    }
    // Where one loop ends as the next starts, the closing brace sorts first.
    insertions.sort();
    let mut text = source.to_owned();
    for (at, inserted) in insertions.iter().rev() {
        text.insert_str(*at, inserted);
    }
    text
}
