//! Mending what is plainly an accident of packing, and saying so.

use std::mem;

use anyhow::{Result, bail};

use super::{NOT_READ, Submission};

/// Compilers and importers know these only in lower case.
const SOURCE_EXTENSIONS: [&str; 6] = ["py", "java", "c", "h", "cpp", "rs"];

pub(super) fn mend(submission: &mut Submission) -> Result<()> {
    let files = &submission.files;
    let is_also_folder = |name: &&String| {
        files
            .range(format!("{name}/")..)
            .next()
            .is_some_and(|(next, _)| next.starts_with(&format!("{name}/")))
    };
    if let Some(name) = files.keys().find(is_also_folder) {
        bail!("it holds both a file and a folder named {name}");
    }
    lower_extensions(submission);
    Ok(())
}

fn lower_extensions(Submission { files, notes }: &mut Submission) {
    for (name, file) in mem::take(files).into_iter().rev() {
        let lowered = name
            .rsplit_once('.')
            .map(|(stem, extension)| (stem, extension.to_lowercase()));
        let lowered =
            lowered.filter(|(_, extension)| SOURCE_EXTENSIONS.contains(&extension.as_str()));
        match lowered.map(|(stem, extension)| format!("{stem}.{extension}")) {
            Some(lowered) if lowered != name && !files.contains_key(&lowered) => {
                notes.push(format!("Read {name} as {lowered}."));
                files.insert(lowered, file)
            }
            _ => files.insert(name, file),
        };
    }
}

pub(super) fn unwrap_folders(Submission { files, notes }: &mut Submission, words: &[&str]) {
    let mut wrapping = String::new();
    while let Some((folder, _)) = files.keys().next().and_then(|name| name.split_once('/')) {
        let prefix = format!("{folder}/");
        let is_named = words.iter().any(|word| {
            word.split(['/', '\\', '.', ' ', ':'])
                .any(|part| part == folder)
        });
        if is_named || !files.keys().all(|name| name.starts_with(&prefix)) {
            break;
        }
        *files = mem::take(files)
            .into_iter()
            .map(|(name, file)| (name[prefix.len()..].to_owned(), file))
            .collect();
        wrapping += &prefix;
    }
    if !wrapping.is_empty() {
        notes.push(format!("Looked inside the folder {wrapping}"));
    }
}

/// Canvas renames a resubmitted `q1.py` to `q1-1.py`, and browsers to `q1 (1).py`.
pub(super) fn drop_copy_numbers(Submission { files, notes }: &mut Submission, programs: &[&str]) {
    let original = |name: &String| {
        let (path, extension) = name.rsplit_once('.')?;
        let (path, number) = path
            .rsplit_once('-')
            .or_else(|| path.strip_suffix(')')?.rsplit_once(" ("))?;
        let is_expected = programs.iter().any(|program| {
            path.rsplit('/')
                .next()
                .is_some_and(|stem| stem.eq_ignore_ascii_case(program))
        });
        (is_expected && number.parse::<u16>().is_ok())
            .then(|| (name.clone(), format!("{path}.{extension}")))
    };
    let renames: Vec<_> = files.keys().filter_map(original).collect();
    for (old, new) in &renames {
        let copies = renames
            .iter()
            .filter(|other| other.1 == *new)
            .map(|other| &other.0)
            .chain([new]);
        if copies
            .filter_map(|copy| files.get(copy))
            .any(|copy| copy.bytes != files[old].bytes)
        {
            notes.push(format!("{NOT_READ} {old} as {new}: there is another copy."));
        } else if let Some(file) = files.remove(old) {
            notes.push(format!("Read {old} as {new}."));
            files.insert(new.clone(), file);
        }
    }
}
