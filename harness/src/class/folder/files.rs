//! Writing that a kill cannot leave half done, and reading back what was kept.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A file that already holds these bytes is not touched.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == bytes.as_ref()) {
        return Ok(());
    }
    write_with(path, |file| Ok(file.write_all(bytes.as_ref())?))
}

/// Writes beside `path`, then renames. Nothing is synced: what a power cut spoils does not parse, and is made again.
pub fn write_with<T>(
    path: &Path,
    fill: impl FnOnce(&mut BufWriter<fs::File>) -> Result<T>,
) -> Result<T> {
    let part = path.with_added_extension("part");
    let write = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut file = BufWriter::new(fs::File::create(&part)?);
        let made = fill(&mut file)?;
        drop(file.into_inner().map_err(io::IntoInnerError::into_error)?);
        fs::rename(&part, path)?;
        anyhow::Ok(made)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// For what people decided, which cannot be made again and so is synced. Nothing is written for nothing.
pub fn keep<T: Serialize + DeserializeOwned + Default + PartialEq>(
    path: &Path,
    value: &T,
) -> Result<()> {
    if kept::<T>(path).is_ok_and(|old| old == *value) {
        return Ok(());
    }
    write_with(path, |file| {
        serde_json::to_writer_pretty(&mut *file, value)?;
        writeln!(file)?;
        file.flush()?;
        Ok(file.get_ref().sync_all()?)
    })
}

/// The default if there is no such file.
pub fn kept<T: DeserializeOwned + Default>(path: &Path) -> Result<T> {
    let read = || match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => anyhow::Ok(T::default()),
        bytes => Ok(serde_json::from_str(&crate::outcome::decode(&bytes?))?),
    };
    read().with_context(|| {
        format!(
            "cannot read {}: restore it, or delete it and pass its files again",
            path.display()
        )
    })
}
