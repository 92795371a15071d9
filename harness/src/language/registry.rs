//! The built-in languages, and what can be asked of all of them at once.

use std::borrow::Cow;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::framework::Framework;
use super::support::Support;
use super::{c, java, javascript, python, rust};
use crate::outcome::extension;

pub static LANGUAGES: &[Language] = &[
    Language(&python::Python),
    Language(&java::Java),
    Language(&c::C),
    Language(&c::CPP),
    Language(&rust::Rust),
    Language(&javascript::JavaScript),
];

#[derive(Clone, Copy)]
pub struct Language(&'static dyn Support);

/// The language of a source file.
pub fn of(file: &str) -> Option<Language> {
    let mut languages = LANGUAGES.iter().copied();
    languages.find(|language| language.facts().is_source(file))
}

/// Whether a compiler or interpreter may read this file as code.
pub fn is_code(file: &str) -> bool {
    LANGUAGES
        .iter()
        .any(|language| language.facts().is_code(file))
}

/// Whether a compiler makes files with this name's extension.
pub fn is_product(file: &str) -> bool {
    LANGUAGES
        .iter()
        .any(|language| language.facts().products.contains(&extension(file)))
}

/// Set for every program, since any of them may start any interpreter. They make a run the same on every machine.
pub fn environment() -> impl Iterator<Item = (&'static str, &'static str)> {
    LANGUAGES
        .iter()
        .flat_map(|language| language.facts().environment.iter().copied())
}

/// Every test framework, with its language.
pub fn frameworks() -> impl Iterator<Item = (Language, &'static dyn Framework)> {
    LANGUAGES.iter().flat_map(|language| {
        let own = language.frameworks().iter();
        own.map(|framework| (*language, *framework))
    })
}

/// The framework that `runner` names.
pub fn framework(runner: &str) -> Option<(Language, &'static dyn Framework)> {
    frameworks().find(|(_, framework)| framework.name().eq_ignore_ascii_case(runner))
}

impl Deref for Language {
    type Target = dyn Support;
    fn deref(&self) -> &Self::Target {
        self.0
    }
}

impl PartialEq for Language {
    fn eq(&self, other: &Self) -> bool {
        self.facts().key == other.facts().key
    }
}

impl Eq for Language {}

impl Hash for Language {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.facts().key.hash(state);
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.facts().name)
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Language {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.facts().key)
    }
}

impl<'de> Deserialize<'de> for Language {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let written = String::deserialize(deserializer)?;
        let is_meant = |language: &Self| {
            let names = [language.facts().key, language.facts().name];
            names.iter().any(|name| name.eq_ignore_ascii_case(&written))
        };
        LANGUAGES.iter().copied().find(is_meant).ok_or_else(|| {
            de::Error::custom(format!(
                "`{written}` is not a built-in language; those are `{}`. For any other, leave `language` out, and set `build` and `run` to its commands",
                keys().join("`, `")
            ))
        })
    }
}

impl JsonSchema for Language {
    fn schema_name() -> Cow<'static, str> {
        "Language".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "enum": keys() })
    }
}

fn keys() -> Vec<&'static str> {
    let facts = LANGUAGES.iter().map(|language| language.facts());
    facts.map(|facts| facts.key).collect()
}
