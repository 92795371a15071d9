//! A table that puts a compiler's words into a beginner's.

use regex::Regex;

use super::crash::regex;

/// Patterns, and what each means. `$1` in a meaning is its pattern's first group.
pub struct Meanings(Vec<(Regex, &'static str)>);

impl Meanings {
    pub fn new(table: &[(&str, &'static str)]) -> Self {
        let rows = table.iter();
        Self(
            rows.map(|(pattern, meaning)| (regex(pattern), *meaning))
                .collect(),
        )
    }

    /// The meaning of the first pattern that fits.
    pub fn of(&self, text: &str) -> Option<String> {
        self.0.iter().find_map(|(pattern, meaning)| {
            let mut filled = String::new();
            pattern.captures(text)?.expand(meaning, &mut filled);
            Some(filled)
        })
    }
}
