//! Holding a submission's source to a case's rules.

use anyhow::anyhow;

use super::{Entrant, Fault};
use crate::language;
use crate::outcome::Verdict;
use crate::rules::{self, Grammar};
use crate::suite::{Language, Rules, Trial};

/// A syntax tree can take over a hundred times the bytes of its source.
const LARGEST_SOURCE: usize = 256 << 10;

/// `Ok(Some(why))` when the rules do not apply.
pub(super) fn check(entrant: &Entrant, trial: &Trial, wanted: &Rules) -> Result<Option<String>, Fault> {
    let files = &entrant.submission.files;
    let program = entrant.find(files, trial)?;
    let is_foreign = trial.launch.language.is_some_and(|language| Some(language) != program.language);
    let grammar = program.language.and_then(Grammar::of);
    let grammar = match grammar.filter(|_| !is_foreign) {
        Some(grammar) => grammar,
        None if entrant.is_reference => {
            return Ok(Some("Source rules are skipped: the reference is in another language.".into()));
        }
        None => {
            return Err(
                anyhow!("source rules can read only Python, Java and C, and {} is none of them", program.file).into()
            );
        }
    };
    let is_read = |name: &str| {
        name == program.file || (program.language == Some(Language::Java) && language::of(name) == program.language)
    };
    if files.iter().filter(|(name, _)| is_read(name)).map(|(_, file)| file.bytes.len()).sum::<usize>() > LARGEST_SOURCE
    {
        return Err(anyhow!("source rules can read up to {} KB of code", LARGEST_SOURCE >> 10).into());
    }
    let sources: Vec<_> = files
        .iter()
        .filter(|(name, _)| is_read(name))
        .map(|(name, file)| (name.clone(), file.text().into_owned()))
        .collect();
    let code =
        files.keys().chain(trial.support.keys()).chain(trial.files.keys()).filter(|name| language::is_code(name));
    let own_modules: Vec<_> =
        code.flat_map(|name| name.split('/')).map(|part| language::stem(part).to_owned()).collect();
    let rules = rules::Rules {
        forbid: &wanted.forbid,
        require: &wanted.require,
        allow_imports: wanted.allow_imports.as_deref(),
        own_modules: &own_modules,
    };
    rules::check(grammar, &sources, &rules).map_or(Ok(None), |failure| Err(Fault::new(Verdict::RuleBroken, failure)))
}
