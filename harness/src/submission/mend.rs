//! Mending what is plainly an accident of packing, and saying so.

use std::mem;

use anyhow::{Result, bail};

use super::note::Note;
use crate::outcome::Files;

pub(super) use crate::language::is_code as is_source;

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
    let mut folders = Vec::new();
    while let Some((folder, _)) = files.keys().next().and_then(|name| name.split_once('/')) {
        let prefix = format!("{folder}/");
        let is_named = words.iter().any(|word| {
            word.split(['/', '\\', '.', ' ', ':'])
                .any(|part| part == folder)
        });
        if is_named || !files.keys().all(|name| name.starts_with(&prefix)) {
            break;
        }
        folders.push(folder.to_owned());
        *files = mem::take(files)
            .into_iter()
            .map(|(name, file)| (name[prefix.len()..].to_owned(), file))
            .collect();
    }
    if !folders.is_empty() {
        let folder = folders.join("/");
        *wrapping = format!("{wrapping}/{folder}")
            .trim_start_matches('/')
            .into();
        notes.push(Note::Unwrapped { folder });
    }
}
