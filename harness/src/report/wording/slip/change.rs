//! One change to make within a line, in words.

use super::phrases::{Medium, counted, ordinal, quote, words};
use super::{characters, number};
use crate::outcome::slip::{Change, ChangeKind, Position};
use crate::report::wording::Words;

pub fn change(change: &Change, medium: Medium) -> Words {
    let (verb, noun, at) = (medium.verb(), medium.noun(), medium.at(&change.position));
    let [expected, actual] = quoted_sides(change);
    let edit = edit(change, medium);
    let swap = format!("{verb} {actual} where the case wants {expected}");
    match &change.kind {
        ChangeKind::Spacing => spacing(change, medium),
        ChangeKind::LetterCase => words(
            format!("Check the capital letters (upper and lower case): {edit}."),
            swap,
        ),
        ChangeKind::Spelling => words(format!("Check the spelling: {edit}."), swap),
        ChangeKind::WordEnd => words(
            format!(
                "One character is {}: {edit}. If a loop or a slice builds this text, check where that starts and stops.",
                if change.expected.len() > change.actual.len() {
                    "missing"
                } else {
                    "extra"
                }
            ),
            "add or lose a character at one end of a word",
        ),
        ChangeKind::Punctuation => words(
            format!("Check the punctuation: {edit}."),
            text_heading(change, medium),
        ),
        ChangeKind::Text => words(
            format!("The text is different: {edit}."),
            text_heading(change, medium),
        ),
        ChangeKind::Number(fault) => {
            let trouble = if fault.is_format() {
                "written differently"
            } else {
                "wrong"
            };
            let label = match change.position {
                Position::After(_) | Position::Before(_) => format!("The number{at}"),
                Position::Nth(place) => format!("The {} number", ordinal(place)),
                _ => "A number".into(),
            };
            words(
                format!("{label} is {trouble}: {edit}.{}", number::advice(fault)),
                number::heading(fault, verb, &at),
            )
        }
        ChangeKind::LookAlike => {
            let name = characters::name(&change.actual, "a look-alike character");
            let plain = if change.expected == " " {
                "an ordinary space"
            } else {
                &expected
            };
            words(
                format!(
                    "This {noun} has {name} in place of {plain}{}. That comes from copying and pasting: type it again.",
                    times(change)
                ),
                format!("{verb} {name}"),
            )
        }
        ChangeKind::Invisible => {
            let name = characters::name(&change.actual, "an invisible character");
            words(
                format!(
                    "There is {name}{at} that should not be there{}.",
                    times(change)
                ),
                format!("{verb} {name}"),
            )
        }
        ChangeKind::SpecialCharacter => {
            let name = characters::name(&change.expected, "a special character");
            let place = if change.actual.is_empty() {
                at
            } else {
                format!(" in place of {actual}")
            };
            words(
                format!("There should be {name}{place}{}.", times(change)),
                format!("leave out {name}"),
            )
        }
        ChangeKind::TrailingSeparator => words(
            format!(
                "There is an extra {actual} after the last item. Put it between the items only: before each one \
                 but the first, for example."
            ),
            format!("{verb} a separator after the last item"),
        ),
        ChangeKind::Prompt => words(
            format!(
                "Remove {actual} from the start of the {noun}: no prompt or label is wanted here."
            ),
            format!("{verb} a prompt or label that is not wanted"),
        ),
        ChangeKind::CopiedHash => words(
            "There is a `#` that should not be there. In an example it only marks an input or a comment.",
            format!("{verb} a `#` copied from an example"),
        ),
        ChangeKind::NoValue => words(
            format!(
                "A value is missing: {edit}. You get {} from a function that returns nothing, or from a variable \
                 that holds nothing yet.",
                quote(change.actual.trim())
            ),
            format!(
                "{verb} {} where a value belongs",
                quote(change.actual.trim())
            ),
        ),
        ChangeKind::Placeholder => words(
            format!(
                "A placeholder was not filled in: {edit}. Use a formatted string, or a function that formats, so \
                 that the value takes its place."
            ),
            format!("{verb} a placeholder in place of its value"),
        ),
        ChangeKind::WrittenEscape => words(
            format!(
                "An escape came out as ordinary characters: {edit}. A newline is written `\\n` and a tab `\\t`, \
                 with one backslash."
            ),
            format!("{verb} an escape as ordinary characters"),
        ),
        ChangeKind::Repeats {
            expected: wanted,
            actual: found,
        } => words(
            format!(
                "This {noun} has {} {} in a row, but it should be there {}. If a loop repeats it, check how often that runs.",
                if change.actual.is_empty() {
                    symbol(&change.expected)
                } else {
                    symbol(&change.actual)
                },
                counted(*found, "time"),
                counted(*wanted, "time"),
            ),
            "repeat a symbol the wrong number of times",
        ),
        ChangeKind::Items => words(
            format!(
                "Check the number of items: {edit}. If a loop goes through them, check which ones it picks, and \
                 where it starts and stops."
            ),
            format!("{verb} too few or too many items"),
        ),
        ChangeKind::Opposite => words(
            format!(
                "This is the opposite answer: {edit}. Follow the condition that chooses it, with this case's input."
            ),
            format!("{verb} the opposite answer"),
        ),
        ChangeKind::CharacterCode => words(
            format!(
                "A character and its numeric code are mixed up: {edit}. Convert it, or check its format."
            ),
            "mix up a character and its code",
        ),
    }
}

/// The change alone, as a clause: "`a` should be `b`".
pub fn edit(change: &Change, medium: Medium) -> String {
    let at = medium.at(&change.position);
    let [expected, actual] = quoted_sides(change);
    let clause = match change.kind {
        ChangeKind::Spacing if change.expected.is_empty() => {
            format!("remove {}{at}", gap(&change.actual))
        }
        ChangeKind::Spacing if change.actual.is_empty() => {
            format!("add {}{at}", gap(&change.expected))
        }
        ChangeKind::Spacing => {
            format!(
                "there should be {}{at}, not {}",
                gap(&change.expected),
                gap(&change.actual)
            )
        }
        _ if change.actual.is_empty() => format!("{expected} is missing{at}"),
        _ if change.expected.is_empty() => format!("remove {actual}{at}"),
        ChangeKind::Punctuation => format!("{actual}{at} should be {expected}"),
        _ => format!("{actual} should be {expected}"),
    };
    format!("{clause}{}", times(change))
}

/// A word that is added or removed takes its space along, and that needs no showing.
fn quoted_sides(change: &Change) -> [String; 2] {
    let is_one_sided = change.expected.is_empty() || change.actual.is_empty();
    let keeps_spaces = !is_one_sided || change.kind == ChangeKind::Punctuation;
    [&change.expected, &change.actual].map(|text| match text.as_str() {
        " " => "a space".into(),
        _ if keeps_spaces => quote(text),
        _ => quote(text.trim_matches(' ')),
    })
}

fn symbol(run: &str) -> String {
    quote(&run.trim().chars().take(1).collect::<String>())
}

fn times(change: &Change) -> String {
    match change.times {
        0 | 1 => String::new(),
        times => format!(", and likewise in {}", counted(times - 1, "more place")),
    }
}

fn text_heading(change: &Change, medium: Medium) -> String {
    let (verb, expected, actual) = (medium.verb(), change.expected.trim(), change.actual.trim());
    match (expected, actual) {
        ("", "") => format!("{verb} the wrong text{}", medium.at(&change.position)),
        (_, "") => format!("leave out {}", quote(expected)),
        ("", _) => format!("{verb} an extra {}", quote(actual)),
        _ => format!(
            "{verb} {} where the case wants {}",
            quote(actual),
            quote(expected)
        ),
    }
}

fn spacing(change: &Change, medium: Medium) -> Words {
    let (verb, at) = (medium.verb(), medium.at(&change.position));
    let heading = match (change.expected.contains('\t'), change.actual.contains('\t')) {
        (true, false) => format!("leave out a tab{at}"),
        (false, true) => format!("{verb} a tab that is not wanted{at}"),
        _ if change.expected.len() > change.actual.len() => format!("leave out a space{at}"),
        _ => format!("{verb} an extra space{at}"),
    };
    words(
        format!("Check the spacing: {}.", edit(change, medium)),
        heading,
    )
}

fn gap(gap: &str) -> String {
    let tabs = gap.matches('\t').count();
    match (gap.len() - tabs, tabs) {
        (spaces, 0) => counted(spaces, "space"),
        (0, tabs) => counted(tabs, "tab"),
        (spaces, tabs) => format!("{} and {}", counted(spaces, "space"), counted(tabs, "tab")),
    }
}
