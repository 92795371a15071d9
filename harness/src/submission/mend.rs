//! Mending what is plainly an accident of packing, and saying so.

use std::mem;

use anyhow::{Result, bail};

use super::Submission;

/// Compilers and importers know these only in lower case.
const SOURCE_EXTENSIONS: [&str; 6] = ["py", "java", "c", "h", "cpp", "rs"];

pub(super) fn mend(submission: &mut Submission) -> Result<()> {
    let files = &submission.files;
    let is_also_folder = |name: &&String| files.range(format!("{name}/")..).next().is_some_and(|(next, _)| next.starts_with(&format!("{name}/")));
    if let Some(name) = files.keys().find(is_also_folder) {
        bail!("it holds both a file and a folder named {name}");
    }
    lower_extensions(submission);
    Ok(())
}

fn lower_extensions(Submission { files, notes }: &mut Submission) {
    for (name, file) in mem::take(files).into_iter().rev() {
        let lowered = name.rsplit_once('.').map(|(stem, extension)| (stem, extension.to_lowercase()));
        let lowered = lowered.filter(|(_, extension)| SOURCE_EXTENSIONS.contains(&extension.as_str()));
        match lowered.map(|(stem, extension)| format!("{stem}.{extension}")) {
            Some(lowered) if lowered != name && !files.contains_key(&lowered) => {
                notes.push(format!("Read {name} as {lowered}."));
                files.insert(lowered, file)
            }
            _ => files.insert(name, file),
        };
    }
}
