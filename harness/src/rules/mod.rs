//! Source rules: `forbid`, `require` and `allow_imports`, judged on the syntax tree.

mod c;
mod construct;
mod facts;
mod imports;
mod java;
mod loading;
mod names;
mod python;
mod reader;
mod recursion;
#[cfg(test)]
mod tests;

use crate::outcome::{Failure, Location};
use crate::suite::Language;
use construct::Construct;
use facts::{Facts, Place};
pub use loading::unguarded_import;
pub use reader::parse;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grammar {
    Python,
    Java,
    C,
}

impl Grammar {
    pub fn of(language: Language) -> Option<Self> {
        match language {
            Language::Python => Some(Self::Python),
            Language::Java => Some(Self::Java),
            Language::C => Some(Self::C),
            Language::Cpp | Language::Rust => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Rules<'a> {
    pub forbid: &'a [String],
    pub require: &'a [String],
    pub allow_imports: Option<&'a [String]>,
    /// The stems and folder names of the student's files, which may always be imported.
    pub own_modules: &'a [String],
}

/// The earliest thing that is not allowed, or else the first that is required and in none of the files.
/// Each file is a name and its source.
pub fn check(grammar: Grammar, files: &[(String, String)], rules: &Rules) -> Option<Failure> {
    let sources: Vec<_> = files
        .iter()
        .map(|(_, source)| {
            source
                .trim_start_matches('\u{FEFF}')
                .replace("\r\n", "\n")
                .replace('\r', "\n")
        })
        .collect();
    let mut facts = Facts::new(grammar, rules.own_modules);
    for (file, source) in sources.iter().enumerate() {
        let visit = match grammar {
            Grammar::Python => python::visit,
            Grammar::Java => java::visit,
            Grammar::C => c::visit,
        };
        reader::read(&mut facts, source, Place { file, row: 0 }, visit);
    }
    let forbidden = rules
        .forbid
        .iter()
        .filter_map(|name| forbidden(&facts, name));
    let import = rules
        .allow_imports
        .and_then(|allowed| imports::first_refused(&facts, allowed));
    let Some((place, failure)) = forbidden.chain(import).min_by_key(|(place, _)| *place) else {
        return rules.require.iter().find_map(|name| lacking(&facts, name));
    };
    let line = sources[place.file]
        .lines()
        .nth(place.row)
        .unwrap_or_default();
    let source = line.trim_end().chars().take(LONGEST_LINE).collect();
    let location = Location {
        file: files[place.file].0.clone(),
        line: place.row + 1,
        source,
    };
    let message = format!(
        "In {}, line {} {}",
        location.file, location.line, failure.message
    );
    Some(Failure {
        message,
        location: Some(location),
        ..failure
    })
}

const LONGEST_LINE: usize = 200;

fn forbidden(facts: &Facts, name: &str) -> Option<(Place, Failure)> {
    let construct = Construct::named(name);
    let place = match construct {
        Some(Construct::Recursion) => recursion::find(facts, recursion::Evidence::Certain),
        Some(construct) => facts.first(construct),
        None => names::first_use(facts, name),
    }?;
    let thing = construct.map_or_else(
        || format!("`{name}`"),
        |construct| construct.in_words().into(),
    );
    let message = format!("uses {thing}, which is not allowed in this question.");
    Some((place, Failure::new(message, format!("use {thing}"))))
}

fn lacking(facts: &Facts, name: &str) -> Option<Failure> {
    let Some(construct) = Construct::named(name) else {
        let message =
            format!("This question requires `{name}`, but your code neither defines nor calls it.");
        return (!names::is_defined_or_called(facts, name))
            .then(|| Failure::new(message, format!("do not use `{name}`")));
    };
    let place = match construct {
        Construct::Recursion => recursion::find(facts, recursion::Evidence::Possible),
        _ => facts.first(construct),
    };
    let thing = construct.in_words();
    let message = format!("This question requires {thing}, but your code has none.");
    (place.is_none() && construct.exists_in(facts.grammar))
        .then(|| Failure::new(message, format!("do not use {thing}")))
}
