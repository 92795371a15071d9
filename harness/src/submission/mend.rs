//! Mending what is plainly an accident of packing, and saying so.

use std::mem;

use anyhow::{Result, bail};

use super::note::Note;
use crate::outcome::{Files, extension};

pub(super) use crate::language::is_code as is_source;

const DOCUMENTS: [&str; 11] = [
    "pdf", "doc", "docx", "odt", "rtf", "md", "txt", "html", "png", "jpg", "jpeg",
];

pub(super) fn refuse_clashes(files: &Files) -> Result<()> {
    let is_also_folder = |name: &&String| {
        files
            .range(format!("{name}/")..)
            .next()
            .is_some_and(|(next, _)| next.starts_with(&format!("{name}/")))
    };
    if let Some(name) = files.keys().find(is_also_folder) {
        bail!("it holds both a file and a folder named {name}");
    }
    Ok(())
}

/// Compilers and importers know the extensions of source files only in lower case.
pub(super) fn lower_extensions(files: &mut Files, notes: &mut Vec<Note>) {
    for (name, file) in mem::take(files).into_iter().rev() {
        let lowered = name
            .rsplit_once('.')
            .map(|(stem, extension)| format!("{stem}.{}", extension.to_lowercase()));
        match lowered.filter(|lowered| is_source(lowered)) {
            Some(to) if to != name && !files.contains_key(&to) => {
                files.insert(to.clone(), file);
                notes.push(Note::Renamed { from: name, to });
            }
            _ => {
                files.insert(name, file);
            }
        }
    }
}

/// Takes away each folder that holds everything and is in none of `words`, and adds it to `wrapping`.
pub(super) fn unwrap_folders(
    files: &mut Files,
    wrapping: &mut String,
    words: &[&str],
    notes: &mut Vec<Note>,
) {
    // A suite's own commands start at the top, so for them a report beside the folder must not keep it there.
    let is_beside = |name: &str| !words.is_empty() && is_document(name);
    let mut folders = Vec::new();
    while let Some((folder, _)) = files.keys().find_map(|name| name.split_once('/')) {
        let prefix = format!("{folder}/");
        let is_named = words.iter().any(|word| {
            word.split(['/', '\\', '.', ' ', ':'])
                .any(|part| part == folder)
        });
        let (inside, outside): (Vec<_>, Vec<_>) =
            files.keys().partition(|name| name.starts_with(&prefix));
        let holds_the_work =
            outside.iter().all(|name| is_beside(name)) && inside.iter().any(|name| is_source(name));
        if is_named || !(outside.is_empty() || holds_the_work) {
            break;
        }
        folders.push(folder.to_owned());
        let inside: Vec<_> = files
            .extract_if(.., |name, _| name.starts_with(&prefix))
            .collect();
        files.extend(
            inside
                .into_iter()
                .map(|(name, file)| (name[prefix.len()..].to_owned(), file)),
        );
    }
    if !folders.is_empty() {
        let folder = folders.join("/");
        *wrapping = format!("{wrapping}/{folder}")
            .trim_start_matches('/')
            .into();
        notes.push(Note::Unwrapped { folder });
    }
}

/// A file at the top that is for a person to read.
fn is_document(name: &str) -> bool {
    let extension = extension(name).to_lowercase();
    !name.contains('/') && name != "CMakeLists.txt" && DOCUMENTS.contains(&extension.as_str())
}
