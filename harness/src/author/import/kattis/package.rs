//! What a package says of all its cases: the limits, a solution, and the files that go with every submission.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use toml::Value;
use yaml_rust2::Yaml;

use super::super::{Imported, table, text_of};
use super::yaml::words;
use crate::language;
use crate::outcome::{File, Files};
use crate::suite::listing;

const DEEPEST: usize = 8;

pub fn limits(package: &Path, stated: &Yaml, imported: &mut Imported) {
    let number = |key: &str| words(&stated[key]).first()?.parse::<f64>().ok();
    let memory = number("memory").unwrap_or(2048.0);
    let output = number("output").unwrap_or(8.0).min(64.0);
    let mut limits = table([
        ("memory", format!("{memory}MB").into()),
        // A judge lets the stack take all the memory, and deeply recursive solutions count on that.
        ("stack", format!("{memory}MB").into()),
        ("output", format!("{output}MB").into()),
    ]);
    match number("time_limit").or_else(|| {
        text_of(&package.join(".timelimit"))
            .ok()?
            .trim()
            .parse()
            .ok()
    }) {
        Some(seconds) => limits.extend([("cpu".into(), format!("{seconds}s").into())]),
        None => imported.note("The package states no time limit, so the default of 2 s applies."),
    }
    imported.settings.insert("limits".into(), limits.into());
}

/// The first accepted solution that is a single file in a language that we know.
pub fn reference(package: &Path, imported: &mut Imported) -> Result<Option<PathBuf>> {
    let accepted = listing(&package.join("submissions/accepted")).unwrap_or_default();
    let Some(path) = accepted
        .iter()
        .find(|path| path.is_file() && language::of(&path.to_string_lossy()).is_some())
    else {
        return Ok(None);
    };
    let own_name = path.file_name().unwrap_or_default().to_string_lossy();
    let name = match (
        imported.settings.get("program").and_then(Value::as_str),
        path.extension(),
    ) {
        (Some(program), Some(extension)) => format!("{program}.{}", extension.to_string_lossy()),
        _ => own_name.to_string(),
    };
    imported
        .files
        .insert(format!("reference/{name}"), File::new(std::fs::read(path)?));
    imported.settings.insert(
        "reference".into(),
        table([("path", "reference".into())]).into(),
    );
    imported.note(format!(
        "The accepted {own_name} is the reference. Any other submission was left out."
    ));
    Ok(Some(path.clone()))
}

/// `include/` has a folder for each language, and `default` for the rest. Kattis lays one over each submission.
pub fn included_files(
    package: &Path,
    reference: Option<&Path>,
    imported: &mut Imported,
) -> Result<()> {
    let mut folders = listing(&package.join("include")).unwrap_or_default();
    folders.retain(|folder| folder.is_dir());
    let language_of = |file: &Path| language::of(&file.to_string_lossy());
    let wanted = reference.and_then(language_of);
    let suits_reference = |folder: &&PathBuf| {
        let files = listing(folder).unwrap_or_default();
        wanted.is_some() && files.iter().any(|file| language_of(file) == wanted)
    };
    let is_default = |folder: &&PathBuf| folder.ends_with("default");
    let chosen = (folders.iter().filter(|folder| !is_default(folder)))
        .find(suits_reference)
        .or(folders.iter().find(is_default))
        .or(folders.first());
    let Some(chosen) = chosen else {
        return Ok(());
    };
    let mut files = Files::new();
    gather(chosen, "", &mut files)?;
    let names: Vec<_> = files.keys().cloned().collect();
    ensure!(
        !names
            .iter()
            .any(|name| name.ends_with(".toml") && !name.contains('/')),
        "{} has a .toml file, which a suite would take for a question. Move it out, import again, and give its text \
         in `files`",
        chosen.display()
    );
    let name_of = |folder: &Path| folder.file_name().unwrap_or_default().display().to_string();
    imported.note(format!(
        "The files of include/{} are laid over each submission, as `support`. If the program starts in one of them, \
         name that in `program`.",
        name_of(chosen)
    ));
    for other in folders.iter().filter(|folder| *folder != chosen) {
        imported.note(format!(
            "include/{} was left out, so work that needs it will fail. A suite has one `support` for all languages.",
            name_of(other)
        ));
    }
    imported.files.extend(files);
    imported.settings.insert("support".into(), names.into());
    Ok(())
}

fn gather(folder: &Path, prefix: &str, files: &mut Files) -> Result<()> {
    ensure!(
        prefix.matches('/').count() < DEEPEST,
        "the folders in include/ are over {DEEPEST} deep"
    );
    for path in listing(folder)? {
        let name = format!("{prefix}{}", path.file_name().unwrap_or_default().display());
        if path.is_dir() {
            gather(&path, &format!("{name}/"), files)?;
        } else {
            files.insert(name, File::new(std::fs::read(path)?));
        }
    }
    Ok(())
}
