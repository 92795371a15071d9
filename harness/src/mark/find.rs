//! Finding the file that `program` names, or saying why there is none.

use std::collections::HashSet;

use crate::language::{self, LANGUAGES, Language, Program, foreign_language};
use crate::outcome::{Cause, Clue, File, Files, Missing, Passing, folder_and_name, stem};

#[derive(Clone, Copy, Default)]
pub struct Sought<'a> {
    /// With none, the program is `main`, or else the only file that could be one.
    pub name: Option<&'a str>,
    pub only: Option<Language>,
    /// The names that the suite has other uses for, without extensions.
    pub expected: &'a [String],
}

#[derive(Clone, Debug)]
pub struct Found {
    pub file: String,
    /// `None` for an executable.
    pub language: Option<Language>,
}

/// A case's program, and the files around it.
pub(super) struct Located {
    /// The submission, with the suite's code and what the suite's own build made.
    pub files: Files,
    /// The names in `files` that are the suite's.
    pub supplied: Vec<String>,
    pub start: Start,
}

pub(super) enum Start {
    /// The suite's `run`. It may use a `program` that must first be compiled.
    Command {
        argv: Vec<String>,
        uses: Option<Source>,
    },
    Executable(String),
    Source(Source),
}

pub(super) struct Source {
    pub language: Language,
    pub program: Program,
    /// What the suite's `run` passes to it.
    pub args: Vec<String>,
}

pub fn find(files: &Files, sought: &Sought) -> Passing<Found> {
    let name = sought.name.map(without_extension);
    let wanted = name.unwrap_or("main");
    let is_accepted = |language: &&Language| sought.only.is_none_or(|only| only == **language);
    let languages = || LANGUAGES.iter().filter(is_accepted);
    let sources_in = |language: &Language| -> Vec<&str> {
        let names = files.keys().map(String::as_str);
        names
            .filter(|file| language.facts().is_source(file))
            .collect()
    };

    let mut candidates: Vec<&str> = languages().flat_map(sources_in).collect();
    candidates.retain(|file| stem(file).eq_ignore_ascii_case(wanted));
    if candidates.is_empty() && sought.only.is_none() {
        candidates = executables(files, wanted);
    }
    if candidates.is_empty() {
        let entries = |language: &Language| language.entries(files, sources_in(language), name);
        candidates = languages().flat_map(entries).collect();
    }
    let depth = |file: &&str| file.matches('/').count();
    let shallowest = candidates.iter().map(depth).min();
    candidates.retain(|file| Some(depth(file)) == shallowest);
    // A notebook beside the script that it was saved as is no second program.
    candidates = candidates
        .iter()
        .copied()
        .filter(|file| !has_plainer_twin(file, &candidates))
        .collect();
    candidates.sort_unstable();
    let missing = match candidates[..] {
        [file] => {
            return Ok(Found {
                file: file.to_owned(),
                language: language::of(file),
            });
        }
        [] => Missing::Program {
            wanted: wanted.to_owned(),
            extensions: languages()
                .map(|language| language.facts().extensions[0].to_owned())
                .collect(),
            clue: clue(files, wanted, sought),
            has_spare_code: !spare_code(files, sought).is_empty(),
        },
        _ => Missing::SeveralPrograms {
            wanted: wanted.to_owned(),
            files: candidates.into_iter().map(str::to_owned).collect(),
        },
    };
    Err(Cause::Missing(missing).into())
}

/// The names in a text.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let parts = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    parts.filter(|word| !word.is_empty())
}

fn has_plainer_twin(file: &str, candidates: &[&str]) -> bool {
    language::of(file).is_some_and(|language| {
        let facts = language.facts();
        let twin = format!(
            "{}{}.{}",
            folder_and_name(file).0,
            stem(file),
            facts.extensions[0]
        );
        !facts.is_compiled && twin != file && candidates.contains(&twin.as_str())
    })
}

fn without_extension(name: &str) -> &str {
    if language::of(name).is_some() {
        stem(name)
    } else {
        name
    }
}

fn executables<'a>(files: &'a Files, wanted: &str) -> Vec<&'a str> {
    let is_named = |file: &str| {
        let name = folder_and_name(file).1;
        name.trim_end_matches(".exe").eq_ignore_ascii_case(wanted)
    };
    let found = files
        .iter()
        .filter(|(name, file)| file.executable && is_named(name));
    found.map(|(name, _)| name.as_str()).collect()
}

fn clue(files: &Files, wanted: &str, sought: &Sought) -> Clue {
    let first_part = |file: &str| {
        let mut parts = folder_and_name(file).1.split('.');
        parts.next().unwrap_or_default().to_lowercase()
    };
    let lower = wanted.to_lowercase();
    let namesakes = || files.keys().filter(|file| first_part(file) == lower);
    let spare = spare_code(files, sought);
    if let Some(only) = sought.only
        && let Some(file) = namesakes().find(|file| is_any_source(file))
    {
        return Clue::WrongLanguage {
            file: file.clone(),
            accepted: only.to_string(),
        };
    }
    let has_built_in = files.keys().any(|file| language::of(file).is_some());
    let unnamed = spare
        .iter()
        .copied()
        .filter(|_| !has_built_in && sought.only.is_none());
    for file in namesakes().chain(unnamed) {
        if let Some(language) = foreign_language(file) {
            return Clue::NotBuiltIn {
                file: file.clone(),
                language: language.to_owned(),
            };
        }
    }
    if let Some(file) = namesakes().find(|file| is_plain_text(&files[*file])) {
        return Clue::WrongEnding { file: file.clone() };
    }
    if let Some(file) = namesakes().next() {
        return Clue::NotSource { file: file.clone() };
    }
    // q2 is no misspelling of q1.
    let digits = |text: &str| text.matches(char::is_numeric).collect::<String>();
    let is_near = |part: String| {
        digits(&part) == digits(&lower)
            && (strsim::osa_distance(&part, &lower) == 1 || part.contains(&lower))
    };
    match spare.into_iter().find(|file| is_near(first_part(file))) {
        Some(file) => Clue::NearName { file: file.clone() },
        None => Clue::Files(files.keys().cloned().collect()),
    }
}

/// Renaming a document, a picture or a compiled file would not make it the program.
fn is_plain_text(file: &File) -> bool {
    let text = file.text();
    !text.contains('\0') && !text.starts_with("%PDF") && !text.starts_with("{\\rtf")
}

/// The source files that could be a missing program under another name: the suite has no other use for them, and
/// no file that it has a use for mentions them.
fn spare_code<'a>(files: &'a Files, sought: &Sought) -> Vec<&'a String> {
    let wanted = sought.name.map_or("main", without_extension);
    let is_expected = |file: &str| {
        let mut expected = sought.expected.iter();
        !stem(file).eq_ignore_ascii_case(wanted)
            && expected.any(|name| name.eq_ignore_ascii_case(stem(file)))
    };
    let sources = files.keys().filter(|file| is_any_source(file));
    let (mut used, mut spare): (Vec<_>, Vec<_>) = sources.partition(|file| is_expected(file));
    while let Some(file) = used.pop() {
        let text = files[file].text();
        let mentioned: HashSet<&str> = words(&text).collect();
        used.extend(spare.extract_if(.., |other| {
            mentioned.contains(stem(other)) && !stem(other).eq_ignore_ascii_case(wanted)
        }));
    }
    // Such as `main.py.txt`, or a document with the code pasted in.
    let is_disguised = |file: &&String| {
        let first = folder_and_name(file).1.split('.').next();
        !is_any_source(file) && first.is_some_and(|first| first.eq_ignore_ascii_case(wanted))
    };
    spare.extend(files.keys().filter(is_disguised));
    spare
}

fn is_any_source(file: &str) -> bool {
    language::of(file).is_some() || foreign_language(file).is_some()
}
