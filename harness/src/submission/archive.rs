//! Unpacking the zips in a submission, in memory.

use std::collections::HashSet;
use std::io::{Cursor, Read, Seek};

use anyhow::{Context, Result, bail, ensure};
use zip::ZipArchive;

use super::gather::{Gatherer, MARKS_OF_A_CACHE, is_clutter};
use super::note::{Note, Refusal};
use crate::outcome::Files;

/// A zip in a zip in a zip, and no deeper.
const MOST_LAYERS: usize = 3;
const ARCHIVES: [&str; 9] = [
    ".tar.gz", ".tar.xz", ".tar.bz2", ".zip", ".tgz", ".tar", ".rar", ".7z", ".gz",
];

/// The name of an archive of any kind, without its extension.
pub(super) fn archive_stem(name: &str) -> Option<&str> {
    let lowered = name.to_ascii_lowercase();
    let extension = ARCHIVES
        .iter()
        .find(|extension| lowered.ends_with(*extension))?;
    Some(&name[..name.len() - extension.len()])
}

pub(super) fn is_archive(name: &str) -> bool {
    archive_stem(name).is_some()
}

pub(super) fn is_zip(name: &str) -> bool {
    name.to_ascii_lowercase().ends_with(".zip")
}

/// A zip is found from its end. If that was cut off, the end of a zip inside it would be taken for its own.
pub(super) fn open<R: Read + Seek>(mut reader: R) -> Result<ZipArchive<R>> {
    let mut start = [0; 4];
    reader.read_exact(&mut start)?;
    let zip = ZipArchive::new(reader)?;
    ensure!(
        start != *b"PK\x03\x04" || zip.offset() == 0,
        "its end is cut off"
    );
    Ok(zip)
}

pub(super) fn unpack_all(gatherer: &mut Gatherer) -> Result<()> {
    let mut data = Files::new();
    for layer in 0..=MOST_LAYERS {
        let files = &mut gatherer.files;
        let zips: Vec<_> = files.extract_if(.., |name, _| is_zip(name)).collect();
        if layer == MOST_LAYERS && !zips.is_empty() {
            bail!("it holds zips within zips over {MOST_LAYERS} deep");
        }
        let is_alone = files.is_empty() && zips.len() == 1;
        for (name, file) in zips {
            match open(Cursor::new(&file.bytes[..])) {
                Ok(zip)
                    if !is_alone && !zip.file_names().flatten().any(|name| may_be_work(&name)) =>
                {
                    data.insert(name, file.clone());
                }
                Ok(mut zip) => {
                    // Beside other files it gets a folder, so that it replaces none of them.
                    let prefix = if is_alone {
                        String::new()
                    } else {
                        format!("{}/", &name[..name.len() - ".zip".len()])
                    };
                    names(&mut zip)
                        .and_then(|entries| {
                            unpack(&mut zip, &entries, prefix.trim_start_matches('/'), gatherer)
                        })
                        .with_context(|| format!("cannot unpack {name}"))?;
                    if layer > 0 || !is_alone {
                        gatherer.notes.push(Note::Unpacked { archive: name });
                    }
                }
                Err(error) if is_alone => bail!("{name} is not a zip that can be opened ({error})"),
                Err(_) => gatherer.refuse(&name, Refusal::BrokenZip)?,
            }
        }
    }
    gatherer.files.extend(data);
    Ok(())
}

/// A zip with nothing of this kind in it is data, which the program may open itself.
fn may_be_work(name: &str) -> bool {
    let extension = name.rsplit('.').next().unwrap_or_default().to_lowercase();
    ![
        "txt", "csv", "tsv", "json", "xml", "dat", "png", "jpg", "jpeg", "gif", "pdf",
    ]
    .contains(&extension.as_str())
        && !name.ends_with('/')
}

/// The index and the path of each entry.
pub(super) fn names(zip: &mut ZipArchive<impl Read + Seek>) -> Result<Vec<(usize, String)>> {
    (0..zip.len())
        .map(|index| Ok((index, zip.by_index_raw(index)?.name()?.replace('\\', "/"))))
        .collect()
}

/// Adds those `entries`, each under `prefix` and the path beside it.
pub(super) fn unpack(
    zip: &mut ZipArchive<impl Read + Seek>,
    entries: &[(usize, String)],
    prefix: &str,
    gatherer: &mut Gatherer,
) -> Result<()> {
    let marks = entries
        .iter()
        .filter_map(|(_, written)| written.rsplit_once('/'));
    let caches: HashSet<_> = marks
        .filter(|(_, name)| MARKS_OF_A_CACHE.contains(name))
        .map(|(folder, _)| folder)
        .collect();
    for (index, written) in entries {
        let is_cached = written
            .match_indices('/')
            .any(|(slash, _)| caches.contains(&written[..slash]));
        if written.is_empty() || written.ends_with('/') || is_clutter(written) || is_cached {
            continue;
        }
        let entry = zip.by_index(*index)?;
        match inner_name(written) {
            _ if entry.is_symlink() => gatherer.refuse(written, Refusal::NotAFile)?,
            None => gatherer.refuse(written, Refusal::LeadsOutside)?,
            Some(name) => {
                let executable = entry.unix_mode().is_some_and(|mode| mode & 0o100 != 0);
                gatherer.add(&format!("{prefix}{name}"), entry, executable)?;
            }
        }
    }
    Ok(())
}

/// `None` for a path that is absolute, climbs, or names a drive.
pub(super) fn inner_name(written: &str) -> Option<String> {
    let parts: Vec<_> = written
        .split(['/', '\\'])
        .filter(|part| !["", "."].contains(part))
        .collect();
    let escapes = written.starts_with('/')
        || parts
            .iter()
            .any(|part| *part == ".." || part.contains([':', '\0']));
    (!escapes && !parts.is_empty()).then(|| parts.join("/"))
}
