//! Finding the first rule that a program's sources break.

use serde::Serialize;

use super::facts::{Breach, Facts, Position};
use super::{Grammar, imports, names, reader, recursion};
use crate::outcome::{
    Cause, Construct, Evidence, Failure, Location, Passing, RuleFault, RuleSubject, clip,
};

/// A syntax tree can take over a hundred times the bytes of its source.
pub const LARGEST_SOURCE: usize = 256 << 10;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Rules {
    pub forbid: Vec<String>,
    pub require: Vec<String>,
    pub allow_imports: Option<Vec<String>>,
}

pub struct Source {
    pub file: String,
    pub text: String,
}

impl Source {
    pub fn new(file: &str, text: &str) -> Self {
        let text = text.trim_start_matches('\u{FEFF}');
        Self {
            file: file.to_owned(),
            text: text.replace("\r\n", "\n").replace('\r', "\n"),
        }
    }
}

/// Fails on the earliest thing that is not allowed, or else on the first that is required and in none of the files.
/// `own_modules` are the stems and folder names of the student's files, which may always be imported.
pub fn check(
    grammar: &'static Grammar,
    sources: &[Source],
    own_modules: &[String],
    rules: &Rules,
) -> Passing {
    let mut facts = Facts::new(grammar, own_modules);
    for (file, source) in sources.iter().enumerate() {
        let start = Position { file, row: 0 };
        reader::read(&mut facts, &source.text, start, grammar.visit);
    }
    let forbidden = rules
        .forbid
        .iter()
        .filter_map(|name| forbidden(&facts, name));
    let import = rules
        .allow_imports
        .as_ref()
        .and_then(|allowed| imports::first_refused(&facts, allowed));
    if let Some(breach) = forbidden.chain(import).min_by_key(|breach| breach.position) {
        let Source { file, text } = &sources[breach.position.file];
        let line = text.lines().nth(breach.position.row).unwrap_or_default();
        let location = Location {
            file: file.clone(),
            line: breach.position.row + 1,
            source: clip(line.trim_end()),
            cell: None,
        };
        let evidence = Evidence {
            location: Some(location.in_its_cell(text)),
            ..Evidence::default()
        };
        return Err(Failure::new(Cause::Rule(breach.fault), evidence));
    }
    match rules.require.iter().find(|name| is_lacking(&facts, name)) {
        Some(name) => Err(Cause::Rule(RuleFault::Lacks(subject(name))).into()),
        None => Ok(()),
    }
}

fn subject(name: &str) -> RuleSubject {
    Construct::named(name).map_or_else(|| RuleSubject::Name(name.into()), RuleSubject::Construct)
}

fn forbidden(facts: &Facts, name: &str) -> Option<Breach> {
    let position = match Construct::named(name) {
        Some(Construct::Recursion) => recursion::find(facts, recursion::Certainty::Certain),
        Some(construct) => facts.first(construct),
        None => names::first_use(facts, name).or(facts.tokens.get(name).copied()),
    }?;
    let fault = RuleFault::Uses(subject(name));
    Some(Breach { position, fault })
}

fn is_lacking(facts: &Facts, name: &str) -> bool {
    match Construct::named(name) {
        Some(Construct::Recursion) => {
            recursion::find(facts, recursion::Certainty::Possible).is_none()
        }
        Some(construct) => facts.grammar.has(construct) && facts.first(construct).is_none(),
        None => !names::is_defined_or_called(facts, name) && !facts.tokens.contains_key(name),
    }
}
