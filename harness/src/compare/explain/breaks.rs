//! Lines that are run together, and a line that is broken up.

use std::collections::HashSet;

use crate::compare::draw::{brief, first};
use crate::compare::likeness::without_numbers;
use crate::compare::lines::is_blank;
use crate::outcome::slip::TextFault;

/// Text with fewer different characters than this, such as a row of stars, can join up by chance.
const DISTINCTIVE: usize = 4;

/// Both lists start at the line at fault, and `wanted` ends before any wildcard.
pub fn explain(wanted: &[&str], found: &[&str]) -> Option<TextFault> {
    let (want, line) = (*wanted.first()?, *found.first()?);
    if is_blank(want) || is_blank(line) {
        return None;
    }
    // The lists may be cut off at different places, but a short one is whole.
    let is_all_there = squeezed(&wanted.concat()) == squeezed(&found.concat());
    let is_no_accident = |whole: &str| is_all_there || is_distinctive(whole);
    if let Some(rest) = line.strip_prefix(want) {
        let lines = parts_of(line, wanted)
            .filter(|_| is_no_accident(line))
            .or_else(|| {
                wanted
                    .get(1)
                    .filter(|next| opens_like(rest, next))
                    .map(|_| 2)
            })?;
        return Some(TextFault::MissingLineBreak {
            after: brief(want.trim()),
            lines,
        });
    }
    let lines = parts_of(want, found).filter(|_| want.starts_with(line) && is_no_accident(want))?;
    // If the whole line follows its parts, they are extra.
    if found.get(lines) == Some(&want) && wanted.get(1) != Some(&want) {
        return None;
    }
    let goes_on = found[1].starts_with(|c: char| c.is_lowercase() || " ,.!?'".contains(c));
    let mid_sentence = lines == 2 && goes_on && line.ends_with(char::is_alphanumeric);
    Some(TextFault::ExtraLineBreak {
        after: brief(line.trim()),
        lines,
        mid_sentence,
    })
}

/// How many of the first `parts` make up `whole`, if it takes more than one.
fn parts_of(whole: &str, parts: &[&str]) -> Option<usize> {
    let whole = squeezed(whole);
    let mut rest = whole.as_str();
    for (index, part) in parts.iter().enumerate() {
        rest = rest.strip_prefix(&squeezed(part))?;
        if rest.is_empty() {
            return (index > 0).then_some(index + 1);
        }
    }
    None
}

/// Whether `text` opens with the words of `line`, whatever its numbers.
fn opens_like(text: &str, line: &str) -> bool {
    let words = |text: &str| squeezed(&without_numbers(first(text, 500), '0'));
    is_distinctive(&words(line)) && words(text).starts_with(&words(line))
}

fn is_distinctive(text: &str) -> bool {
    let characters: HashSet<_> = squeezed(first(text, 500))
        .chars()
        .filter(|c| !c.is_ascii_digit())
        .collect();
    characters.len() >= DISTINCTIVE
}

fn squeezed(text: &str) -> String {
    text.replace([' ', '\t'], "")
}
