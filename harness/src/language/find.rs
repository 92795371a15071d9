//! Finding the file that `program` names, or saying why there is none.

use super::{LANGUAGES, facts, folder_and_name, of, stem};
use crate::outcome::{Failure, Files};
use crate::suite::Language;

/// How the cause begins when several files could be the program.
pub const TIE: &str = "hand in more than one";
const MOST_LISTED: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Program {
    pub file: String,
    /// `None` for an executable.
    pub language: Option<Language>,
}

/// With no `name`, the program is `main`, or else the only source file.
pub fn find(
    files: &Files,
    name: Option<&str>,
    only: Option<Language>,
) -> Result<Program, Box<Failure>> {
    let name = name.map(|name| if of(name).is_some() { stem(name) } else { name });
    let wanted = name.unwrap_or("main");
    let sources = || {
        files.keys().filter(|file| {
            of(file).is_some_and(|language| only.is_none_or(|only| only == language))
        })
    };
    let mut candidates: Vec<&String> = sources()
        .filter(|file| stem(file).eq_ignore_ascii_case(wanted))
        .collect();
    if candidates.is_empty() && only.is_none() {
        let is_named = |file: &str| {
            folder_and_name(file)
                .1
                .trim_end_matches(".exe")
                .eq_ignore_ascii_case(wanted)
        };
        candidates = files
            .iter()
            .filter(|(file, contents)| contents.executable && is_named(file))
            .map(|(file, _)| file)
            .collect();
    }
    if candidates.is_empty() && name.is_none() {
        candidates = sources().collect();
        // Java's files are compiled together, and its main class is found afterwards.
        if candidates
            .iter()
            .all(|file| of(file) == Some(Language::Java))
        {
            candidates.truncate(1);
        }
    }
    let depth = |file: &&String| file.matches('/').count();
    let shallowest = candidates.iter().map(depth).min();
    candidates.retain(|file| Some(depth(file)) == shallowest);
    match candidates[..] {
        [file] => Ok(Program {
            file: file.clone(),
            language: of(file),
        }),
        [] => Err(missing(files, wanted, only).into()),
        _ => Err(Failure::new(
            format!(
                "More than one file could be the program: {}. Keep just one.",
                listed(candidates.iter().copied())
            ),
            format!("{TIE} `{wanted}`"),
        )
        .into()),
    }
}

fn missing(files: &Files, wanted: &str, only: Option<Language>) -> Failure {
    let sought = match only {
        Some(language) => format!("{wanted}.{}", facts(language).extensions[0]),
        None => {
            let extensions: Vec<_> = LANGUAGES
                .iter()
                .map(|facts| format!(".{}", facts.extensions[0]))
                .collect();
            format!("`{wanted}` ({}, or an executable)", extensions.join(", "))
        }
    };
    let first_part = |file: &str| {
        folder_and_name(file)
            .1
            .split('.')
            .next()
            .unwrap_or_default()
            .to_lowercase()
    };
    let lower = wanted.to_lowercase();
    let same_name = files.keys().find(|file| first_part(file) == lower);
    // q2.py is no misspelling of q1.py.
    let digits = |text: &str| text.matches(char::is_numeric).collect::<String>();
    let is_near = |part: String| {
        digits(&part) == digits(&lower)
            && (strsim::osa_distance(&part, &lower) == 1 || part.contains(&lower))
    };
    let near = files
        .keys()
        .find(|file| of(file).is_some() && is_near(first_part(file)));
    let advice = match (same_name, near, only) {
        (Some(file), _, Some(language)) if of(file).is_some() => {
            format!(
                "There is {file}, but only {} is accepted.",
                facts(language).name
            )
        }
        (Some(file), ..) => format!("There is {file}, but its name does not end as it should."),
        (None, Some(file), _) => format!("There is {file}: check its name."),
        _ if files.is_empty() => "The submission has no files.".into(),
        _ => format!("The submission holds {}.", listed(files.keys())),
    };
    Failure::new(
        format!("The program {sought} is missing. {advice}"),
        format!("have no `{wanted}`"),
    )
}

fn listed<'a>(files: impl ExactSizeIterator<Item = &'a String>) -> String {
    let more = files.len().saturating_sub(MOST_LISTED);
    let names: Vec<&str> = files.take(MOST_LISTED).map(String::as_str).collect();
    names.join(", ")
        + &if more > 0 {
            format!(" and {more} more")
        } else {
            String::new()
        }
}
