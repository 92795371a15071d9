//! Lines that may come in any order: which one is wrong, missing or extra.

use std::collections::HashMap;

use super::series::{Neighbours, extra_lines};
use super::single;
use crate::compare::align::Sketch;
use crate::compare::lines::{Texts, is_blank};
use crate::compare::mismatch::{Finding, NOWHERE};
use crate::compare::pattern::Want;
use crate::outcome::slip::TextFault;

/// How many lines without an identical partner are studied on each side.
const MOST_LEFT_OVER: usize = 1000;

pub fn explain(texts: &Texts) -> Finding {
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
    let is_complete = extra.len() < MOST_LEFT_OVER;
    if likeness.tolerance.is_some() {
        extra.retain(|(_, line)| {
            let partner = missing
                .iter()
                .take(MOST_LEFT_OVER)
                .position(|wanted| likeness.same(wanted, line));
            partner.map(|index| missing.remove(index)).is_none()
        });
    }
    match (extra.first(), missing.first()) {
        (Some(&(index, line)), _) => unwanted(texts, line, extra.len(), &missing).at(index),
        (None, Some(line)) if is_complete => {
            let fault = if is_blank(line) {
                TextFault::MissingBlankLines { count: 1 }
            } else {
                TextFault::MissingLines {
                    first: Want::Line((*line).into()).form(),
                    count: 1,
                    in_series: false,
                }
            };
            Finding::from(fault)
                .showing_whole(Some(line), None)
                .at(NOWHERE)
        }
        _ => TextFault::Unexpected.into(),
    }
}

/// A line with no partner is a slip for the missing line that is most like it, or else is extra.
fn unwanted(texts: &Texts, line: &str, extra_count: usize, missing: &[&str]) -> Finding {
    if is_blank(line) {
        return Finding::from(TextFault::ExtraBlankLines {
            count: 1,
            in_series: false,
        })
        .showing_whole(None, Some(line));
    }
    let sketch = Sketch::of(line);
    let similarity = |wanted: &&&str| Sketch::of(wanted).similarity(&sketch);
    let candidates = missing
        .iter()
        .take(MOST_LEFT_OVER)
        .filter(|wanted| !is_blank(wanted));
    let nearest = candidates.min_by_key(|wanted| std::cmp::Reverse(similarity(wanted)));
    let is_only_pair = extra_count == 1 && missing.len() == 1;
    let has_words = line.contains(char::is_alphabetic);
    match nearest.filter(|wanted| is_only_pair || (has_words && similarity(wanted) >= 50)) {
        Some(wanted) => single::explain(wanted, line, texts.likeness),
        None => Finding::from(extra_lines(texts, line, 1, &Neighbours::default()))
            .showing_whole(None, Some(line)),
    }
}
