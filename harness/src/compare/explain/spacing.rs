//! Two lines that differ only in their spaces and tabs.

use super::gist;
use crate::compare::Mismatch;
use crate::compare::draw::{Parted, counted};

const SPACING: [char; 2] = [' ', '\t'];

pub fn explain(expected: &str, actual: &str) -> Option<Mismatch> {
    if expected.replace(SPACING, "") != actual.replace(SPACING, "") {
        return None;
    }
    let before = Parted::new(expected, actual).head.trim_end_matches(SPACING);
    let gap = |text: &str| {
        text[before.len()..]
            .chars()
            .take_while(|c| SPACING.contains(c))
            .collect::<String>()
    };
    let (wanted, found) = (gap(expected), gap(actual));
    let place = match before.rsplit(SPACING).next() {
        _ if before.len() + wanted.len() == expected.len() => "at the end of the line".into(),
        Some(word) if !word.is_empty() => format!("after {}", gist(word)),
        _ => "at the start of the line".into(),
    };
    let message = format!(
        "The spacing is different: there should be {} {place}, not {}.",
        say(&wanted),
        say(&found)
    );
    Some(match (wanted.contains('\t'), found.contains('\t')) {
        (false, true) => Mismatch::new(message, "print a tab that is not wanted"),
        (true, false) => Mismatch::new(message, "leave out a tab"),
        _ if wanted.is_empty() => Mismatch::new(
            format!(
                "The spacing is different: remove the {} {place}.",
                say(&found).trim_start_matches("1 ")
            ),
            format!("print an extra space {place}"),
        ),
        _ if found.is_empty() && wanted == " " => Mismatch::new(
            format!("A space is missing {place}."),
            format!("leave out a space {place}"),
        ),
        _ if wanted.len() > found.len() => {
            Mismatch::new(message, format!("leave out a space {place}"))
        }
        _ => Mismatch::new(message, format!("print an extra space {place}")),
    })
}

fn say(gap: &str) -> String {
    let tabs = gap.matches('\t').count();
    match (gap.len() - tabs, tabs) {
        (0, 0) => "none".into(),
        (spaces, 0) => counted(spaces, "space"),
        (0, tabs) => counted(tabs, "tab"),
        _ => format!("`{}`", gap.replace(' ', "·").replace('\t', "→")),
    }
}
