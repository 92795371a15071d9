//! The text of single cells.

use crate::compare::visible;

const STARTS_A_FORMULA: [char; 4] = ['=', '+', '-', '@'];

/// A heading without what people vary: letter case, spacing and underscores.
pub fn heading(text: &str) -> String {
    let words = text
        .split(|letter: char| letter.is_whitespace() || letter == '_')
        .filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ").to_lowercase()
}

/// With a decimal point or a decimal comma, and any kind of minus sign.
pub fn number(text: &str) -> Option<f64> {
    text.trim_start_matches('\'')
        .replace(',', ".")
        .replace(['−', '–'], "-")
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}

/// Text as a cell. What a spreadsheet would run as a formula gets a `'` in front.
pub fn guarded(text: &str) -> String {
    let guard = if text.trim_start().starts_with(STARTS_A_FORMULA) {
        "'"
    } else {
        ""
    };
    let lines: Vec<_> = text.lines().map(visible).collect();
    format!("{guard}{}", lines.join(" "))
}

pub fn unguarded(text: &str) -> &str {
    let rest = text.strip_prefix('\'');
    rest.filter(|rest| rest.starts_with(STARTS_A_FORMULA))
        .unwrap_or(text)
}

pub fn csv_line(cells: impl IntoIterator<Item = String>) -> String {
    let written = |text: String| {
        if text.contains([',', ';', '\t', '"']) {
            quoted(&text)
        } else {
            text
        }
    };
    cells.into_iter().map(written).collect::<Vec<_>>().join(",") + "\n"
}

pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}
