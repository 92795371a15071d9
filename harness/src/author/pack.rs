//! Writing a new suite or bundle: tables as TOML, and a tree of files as a folder or a zip. Nothing is overwritten.

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use toml::{Table, Value};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::outcome::{File, Files, Marks};
use crate::suite::Suite;

/// As a person would lay it out: the keys, then a `[[case]]` for each case.
pub fn toml_file(table: &Table) -> File {
    let cases = table
        .get("case")
        .and_then(Value::as_array)
        .into_iter()
        .flatten()
        .filter_map(Value::as_table);
    let cases: String = cases
        .map(|case| format!("\n[[case]]\n{}", keys(case)))
        .collect();
    File::new((keys(table) + &cases).trim_start())
}

/// Exact for sums of numbers that were read to six places.
pub fn number(marks: Marks) -> Value {
    let whole = marks.to_number().as_i64();
    whole.map_or(marks.to_f64().into(), Value::from)
}

pub fn is_free(out: &Path) -> bool {
    !out.exists() || fs::read_dir(out).is_ok_and(|mut entries| entries.next().is_none())
}

pub fn folder(files: &Files, out: &Path) -> Result<()> {
    ensure!(
        is_free(out),
        "{} is already there: remove it, or choose another --out",
        out.display()
    );
    for (name, file) in files {
        create(&out.join(name), file)?;
    }
    Ok(())
}

pub fn zip(files: &Files, out: &Path) -> Result<()> {
    ensure!(
        !out.exists(),
        "{} is already there: remove it, or choose another --out",
        out.display()
    );
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, file) in files {
        archive.start_file(
            name,
            SimpleFileOptions::default().unix_permissions(mode(file)),
        )?;
        archive.write_all(&file.bytes)?;
    }
    create(out, &File::new(archive.finish()?.into_inner()))
}

/// The suite that these files make, read as `run` would read it.
pub fn reread(files: &Files) -> Result<Suite> {
    let scratch = tempfile::tempdir()?;
    folder(files, scratch.path())?;
    Ok(Suite::load(scratch.path())?)
}

/// A line for each key but `case`.
pub fn keys(table: &Table) -> String {
    let line = |(key, value): (&String, &Value)| match value.as_array() {
        Some(items) if items.len() > 1 && items.iter().all(Value::is_table) => {
            format!(
                "{key} = [\n{}]\n",
                items
                    .iter()
                    .map(|item| format!("  {item},\n"))
                    .collect::<String>()
            )
        }
        _ => format!("{key} = {value}\n"),
    };
    table
        .iter()
        .filter(|(key, _)| *key != "case")
        .map(line)
        .collect()
}

fn create(path: &Path, file: &File) -> Result<()> {
    let mut options = fs::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, mode(file));
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| {
            options
                .write(true)
                .create_new(true)
                .open(path)?
                .write_all(&file.bytes)
        })
        .with_context(|| format!("cannot write {}", path.display()))
}

fn mode(file: &File) -> u32 {
    if file.executable { 0o755 } else { 0o644 }
}
