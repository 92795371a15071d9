//! Reading a package's YAML, in which most keys may be a list or a string of words.

use std::path::Path;

use anyhow::{Context, Result};
use yaml_rust2::{Yaml, YamlLoader};

use super::super::text_of;

/// A file that is missing says nothing.
pub fn yaml(path: &Path) -> Result<Yaml> {
    let text = if path.is_file() {
        text_of(path)?
    } else {
        String::new()
    };
    let documents = YamlLoader::load_from_str(&text)
        .with_context(|| format!("cannot read {}", path.display()))?;
    Ok(documents.into_iter().next().unwrap_or(Yaml::Null))
}

/// A list, or a string of words.
pub fn words(value: &Yaml) -> Vec<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => {
            text.split_whitespace().map(str::to_owned).collect()
        }
        Yaml::Integer(number) => vec![number.to_string()],
        Yaml::Array(items) => items
            .iter()
            .map(|item| item.as_str().map_or(words(item).concat(), str::to_owned))
            .collect(),
        _ => Vec::new(),
    }
}

/// The words of a key that is there, even if it has none.
pub fn stated(value: &Yaml) -> Option<Vec<String>> {
    (!value.is_badvalue()).then(|| words(value))
}
