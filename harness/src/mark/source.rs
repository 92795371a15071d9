//! What a submission's source shows: broken rules, and the cause of some failures.

use anyhow::anyhow;

use super::{Entrant, Fault};
use crate::language;
use crate::mark::flat::{Exchange, Trial};
use crate::outcome::Verdict;
use crate::rules::{self, Grammar};
use crate::suite::{Language, Rules};

/// A syntax tree can take over a hundred times the bytes of its source.
const LARGEST_SOURCE: usize = 256 << 10;

/// `Ok(Some(why))` when the rules do not apply.
pub(super) fn check(
    entrant: &Entrant,
    trial: &Trial,
    wanted: &Rules,
) -> Result<Option<String>, Fault> {
    let files = &entrant.submission.files;
    let program = entrant.find(files, trial)?;
    let is_foreign = trial
        .launch
        .language
        .is_some_and(|language| Some(language) != program.language);
    let grammar = program.language.and_then(Grammar::of);
    let grammar = match grammar.filter(|_| !is_foreign) {
        Some(grammar) => grammar,
        None if entrant.is_reference => {
            return Ok(Some(
                "Source rules are skipped: the reference is in another language.".into(),
            ));
        }
        None => {
            return Err(anyhow!(
                "source rules can read only Python, Java and C, and {} is none of them",
                program.file
            )
            .into());
        }
    };
    let is_read = |name: &str| {
        name == program.file
            || (program.language == Some(Language::Java) && language::of(name) == program.language)
    };
    if files
        .iter()
        .filter(|(name, _)| is_read(name))
        .map(|(_, file)| file.bytes.len())
        .sum::<usize>()
        > LARGEST_SOURCE
    {
        return Err(anyhow!(
            "source rules can read up to {} KB of code",
            LARGEST_SOURCE >> 10
        )
        .into());
    }
    let sources: Vec<_> = files
        .iter()
        .filter(|(name, _)| is_read(name))
        .map(|(name, file)| (name.clone(), file.text().into_owned()))
        .collect();
    let code = files
        .keys()
        .chain(trial.support.keys())
        .chain(trial.files.keys())
        .filter(|name| language::is_code(name));
    let own_modules: Vec<_> = code
        .flat_map(|name| name.split('/'))
        .map(|part| language::stem(part).to_owned())
        .collect();
    let rules = rules::Rules {
        forbid: &wanted.forbid,
        require: &wanted.require,
        allow_imports: wanted.allow_imports.as_deref(),
        own_modules: &own_modules,
    };
    rules::check(grammar, &sources, &rules).map_or(Ok(None), |failure| {
        Err(Fault::new(Verdict::RuleBroken, failure))
    })
}

/// A Python program that goes wrong before its first input may be running one of the files that it imports.
pub(super) fn with_import_advice(mut fault: Fault, entrant: &Entrant, trial: &Trial) -> Fault {
    let is_early = fault.failure.earlier_lines == 0
        && fault
            .failure
            .session
            .iter()
            .all(|turn| turn.typed.is_none());
    if fault.verdict != Verdict::WrongOutput
        || !is_early
        || !matches!(trial.exchange, Exchange::Dialogue(_))
    {
        return fault;
    }
    let files = &entrant.submission.files;
    let found = entrant.python_program_flat(trial).and_then(|program| {
        let (folder, name) = language::folder_and_name(&program.file);
        rules::unguarded_import(name, |name| {
            let file = files
                .get(&format!("{folder}{name}"))
                .filter(|file| file.bytes.len() <= LARGEST_SOURCE)?;
            Some(file.text().into_owned())
        })
    });
    if let Some((file, line)) = found {
        fault.failure.message += &format!(
            " Line {line} of {file} runs as soon as that file is imported. If it should not, put it under `if __name__ == \"__main__\":`."
        );
    }
    fault
}
