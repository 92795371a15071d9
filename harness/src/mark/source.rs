//! Holding the sources that a program uses to a case's rules.

use anyhow::anyhow;

use super::context::Context;
use super::find::Start;
use super::locate::locate_source;
use crate::language::{self, LANGUAGES};
use crate::outcome::{Cause, Excuse, Finding, Missing, Passing, stem};
use crate::rules::{self, LARGEST_SOURCE, Rules, Source};

pub(super) fn check(context: Context, rules: &Rules) -> Passing<Finding> {
    let located = locate_source(context)?;
    let wanted = context.trial.setup.launch.language;
    let source = match &located.start {
        Start::Source(source) if wanted.is_none_or(|wanted| wanted == source.language) => {
            Some(source)
        }
        _ => None,
    };
    let grammar = source.and_then(|source| source.language.facts().grammar);
    let (Some(source), Some(grammar)) = (source, grammar) else {
        if context.work.is_reference {
            return Ok(Finding::Excused(Excuse::Rules));
        }
        let readable = LANGUAGES
            .iter()
            .filter(|language| language.facts().grammar.is_some());
        let names: Vec<_> = readable.map(ToString::to_string).collect();
        return Err(anyhow!(
            "source rules can read only {}, and this program is in none of them",
            names.join(", ")
        )
        .into());
    };

    let own = source
        .program
        .sources
        .iter()
        .filter(|file| !located.supplied.contains(file));
    let sources: Vec<_> = own
        .map(|file| Source::new(file, &located.files[file].text()))
        .collect();
    if sources.is_empty() {
        // The suite's own program uses nothing of the student's, and no code at all breaks no rule.
        return Err(Cause::Missing(Missing::OwnCode).into());
    }
    if sources
        .iter()
        .map(|source| source.text.len())
        .sum::<usize>()
        > LARGEST_SOURCE
    {
        return Err(anyhow!(
            "source rules can read up to {} KB of code",
            LARGEST_SOURCE >> 10
        )
        .into());
    }
    let code = located.files.keys().filter(|name| language::is_code(name));
    let parts = code.flat_map(|name| name.split('/'));
    let own_modules: Vec<_> = parts.map(|part| stem(part).to_owned()).collect();
    Ok(rules::check(grammar, &sources, &own_modules, rules).into())
}
