//! A suite with no question files: a folder of `NAME.in` with `NAME.out` or `NAME.ans`.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::case;
use super::diagnostic::{Diagnostic, Source};
use super::file::{CaseTable, Scoring, Settings, SuiteFile};
use super::model::{Case, Question};
use super::origin::Origin;
use super::paths::{has_extension, listing, name_of};
use super::reader::Reader;
use crate::outcome::Marks;

pub(super) fn has_inputs(entries: &[PathBuf]) -> bool {
    entries.iter().any(|entry| has_extension(entry, "in"))
}

/// The files of expected output among a folder's entries, by their stems.
pub fn answers(entries: &[PathBuf]) -> HashMap<Option<&OsStr>, &PathBuf> {
    let with = |extension| {
        entries
            .iter()
            .filter(move |entry| has_extension(entry, extension))
    };
    // `.ans` comes last and wins: where a package has both, `.out` is only for display.
    let all = with("out").chain(with("ans"));
    all.map(|path| (path.file_stem(), path)).collect()
}

/// The folder's one question. Its cases take their settings from `suite`.
pub(super) fn read(
    folder: &Path,
    suite: &SuiteFile,
    suite_source: &Source,
    reader: &mut Reader<'_>,
) -> Result<Question, Diagnostic> {
    let entries = listing(folder)?;
    let text = |name: Option<&OsStr>| name.unwrap_or_default().to_string_lossy().into_owned();
    let settings = Settings::from(suite);
    let inputs = entries.iter().filter(|entry| has_extension(entry, "in"));
    let answers = answers(&entries);
    let mut cases = Vec::new();
    for (index, input) in inputs.enumerate() {
        let name = text(input.file_stem());
        let Some(answer) = answers.get(&input.file_stem()) else {
            let title = format!("{} has no expected output", input.display());
            return Err(
                Diagnostic::new(title).advise(format!("add {name}.out or {name}.ans beside it"))
            );
        };
        reader.own_paths.push(input.with_extension("out"));
        let table = CaseTable {
            name,
            stdin_file: Some(text(input.file_name())),
            stdout_file: Some(text(answer.file_name())),
            ..CaseTable::default()
        };
        let origin = Origin {
            suite: suite_source,
            question: None,
            index,
        };
        let case = case::read(&table, &settings, origin, reader)?;
        let worth = Marks::whole(usize::from(!case.weight.is_zero()));
        cases.push(Case { worth, ..case });
    }
    if cases.is_empty() {
        return Err(Diagnostic::new(format!("there is no suite in {}", folder.display()))
            .advise("a suite is a folder with suite.toml and question files, or with NAME.in and NAME.out files"));
    }
    Ok(Question {
        id: name_of(folder),
        title: None,
        file: folder.to_owned(),
        scoring: Scoring::Each,
        cases,
        explore: suite.explore.clone(),
    })
}
