//! Lines that may come in any order: which one is wrong, missing or extra.

use std::collections::HashMap;

use super::{extra_line, gist, missing_line, slip};
use crate::compare::Mismatch;
use crate::compare::align::Sketch;
use crate::compare::draw::quote;
use crate::compare::lines::{Texts, is_blank};

/// How many lines without an identical partner are studied on each side.
const MOST_LEFT_OVER: usize = 1000;

pub fn explain(texts: &Texts) -> Mismatch {
    let likeness = texts.likeness;
    let mut owed = HashMap::new();
    for line in texts.lines(texts.expected) {
        *owed.entry(likeness.folded(line)).or_insert(0_usize) += 1;
    }
    let mut settle = |line| {
        owed.get_mut(&likeness.folded(line))
            .filter(|count| **count > 0)
            .map(|count| *count -= 1)
    };
    let mut extra = Vec::new();
    for (index, line) in texts.lines(&texts.actual).enumerate() {
        if settle(line).is_none() && extra.len() < MOST_LEFT_OVER {
            extra.push((index, line));
        }
    }
    let mut missing: Vec<_> = texts
        .lines(texts.expected)
        .filter(|line| settle(line).is_some())
        .collect();
    let complete = extra.len() < MOST_LEFT_OVER;
    if likeness.tolerance.is_some() {
        extra.retain(|(_, line)| {
            missing
                .iter()
                .position(|wanted| likeness.same(wanted, line))
                .map(|index| missing.remove(index))
                .is_none()
        });
    }
    match (extra.first(), missing.first()) {
        (Some(&(index, line)), _) => {
            let sketch = Sketch::of(line);
            let scored = missing
                .iter()
                .take(MOST_LEFT_OVER)
                .map(|wanted| (Sketch::of(wanted).similarity(&sketch), wanted));
            let nearest = scored
                .rev()
                .max_by_key(|pair| pair.0)
                .filter(|pair| pair.0 >= 50 || missing.len() == 1);
            let mismatch = match nearest {
                Some((_, wanted)) if !is_blank(line) && !is_blank(wanted) => {
                    return slip(wanted, line, likeness).at(index);
                }
                _ if !is_blank(line)
                    && texts.lines(texts.expected).any(|wanted| wanted == line) =>
                {
                    Mismatch::new(
                        format!("The line {} is printed too many times.", quote(line)),
                        format!("repeat the line {}", gist(line)),
                    )
                }
                _ => extra_line(line),
            };
            mismatch.showing(None, Some(line)).at(index)
        }
        (None, Some(line)) if complete => {
            missing_line(line).showing(Some(line), None).at(usize::MAX)
        }
        _ => Mismatch::new(
            "These are not the expected lines, in any order.",
            "print the wrong lines",
        ),
    }
}
