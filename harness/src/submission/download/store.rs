//! Listing and reading a download alike, whether it is a zip or has been unpacked.

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, ensure};
use zip::ZipArchive;

use crate::outcome::MB;
use crate::submission::archive;
use crate::submission::gather::{Gatherer, is_clutter};
use crate::submission::note::Refusal;

const MOST_ENTRIES: usize = 1_000_000;
/// Gradescope's list of students also holds every earlier result of theirs.
const LONGEST_LIST: u64 = 1024 * MB;

type Zip = ZipArchive<BufReader<fs::File>>;

pub(super) struct Store {
    zip: Option<Mutex<Zip>>,
    left_out: Vec<PathBuf>,
}

/// A file or a folder in the download.
#[derive(Clone)]
pub(super) struct Item {
    pub name: String,
    pub is_folder: bool,
    source: Source,
}

#[derive(Clone)]
enum Source {
    Disk(PathBuf),
    /// The zip's entries: the index of each, and its path within the item.
    Packed(Vec<(usize, String)>),
}

impl Store {
    /// Also gives the whole download, as a folder.
    pub fn open(path: &Path, left_out: &[PathBuf]) -> Result<(Self, Item)> {
        let (top, left_out) = (path.canonicalize()?, left_out.to_vec());
        let name = |part: Option<&std::ffi::OsStr>| {
            part.unwrap_or_default().to_string_lossy().into_owned()
        };
        if top.is_dir() {
            let item = Item {
                name: name(top.file_name()),
                is_folder: true,
                source: Source::Disk(top),
            };
            return Ok((
                Self {
                    zip: None,
                    left_out,
                },
                item,
            ));
        }
        let mut zip = archive::open(BufReader::new(fs::File::open(&top)?))
            .context("it is neither a folder nor a whole zip")?;
        ensure!(
            zip.len() <= MOST_ENTRIES,
            "it holds over {MOST_ENTRIES} files"
        );
        let item = Item {
            name: name(top.file_stem()),
            is_folder: true,
            source: Source::Packed(archive::names(&mut zip)?),
        };
        Ok((
            Self {
                zip: Some(Mutex::new(zip)),
                left_out,
            },
            item,
        ))
    }

    pub fn is_zip(&self) -> bool {
        self.zip.is_some()
    }

    /// What a folder holds, by name, without clutter.
    pub fn children(&self, folder: &Item) -> Result<Vec<Item>> {
        let mut items: BTreeMap<(String, bool), Source> = BTreeMap::new();
        match &folder.source {
            Source::Disk(path) => {
                for entry in fs::read_dir(path)? {
                    let entry = entry?;
                    if !self.left_out.contains(&entry.path()) {
                        // Escapes keep apart two names that differ only in bytes that are not text.
                        let name = entry.file_name().into_string();
                        let name = name.unwrap_or_else(|name| {
                            name.as_encoded_bytes().escape_ascii().to_string()
                        });
                        items.insert(
                            (name, entry.file_type()?.is_dir()),
                            Source::Disk(entry.path()),
                        );
                    }
                }
            }
            Source::Packed(entries) => {
                for (index, path) in entries {
                    let path = path.trim_start_matches("./");
                    let (name, rest) = path.split_once('/').unwrap_or((path, ""));
                    let source = items
                        .entry((name.into(), path.contains('/')))
                        .or_insert(Source::Packed(Vec::new()));
                    if let Source::Packed(entries) = source {
                        entries.push((*index, rest.into()));
                    }
                }
            }
        }
        let items = items.into_iter().map(|((name, is_folder), source)| Item {
            name,
            is_folder,
            source,
        });
        Ok(items
            .filter(|item| {
                !item.name.is_empty() && !item.name.starts_with('.') && !is_clutter(&item.name)
            })
            .collect())
    }

    /// Adds what a folder holds, or a file as `name`.
    pub fn gather(&self, item: &Item, name: &str, gatherer: &mut Gatherer) -> Result<()> {
        match &item.source {
            Source::Disk(path) if item.is_folder => gatherer.add_path(path, &self.left_out),
            Source::Disk(path) => match archive::inner_name(name) {
                _ if !path.symlink_metadata()?.is_file() => {
                    gatherer.refuse(&item.name, Refusal::NotAFile)
                }
                Some(name) => gatherer.add_file(&name, path),
                None => gatherer.refuse(name, Refusal::LeadsOutside),
            },
            Source::Packed(entries) if item.is_folder => {
                archive::unpack(&mut *self.zip()?, entries, "", gatherer)
            }
            Source::Packed(entries) => archive::unpack(
                &mut *self.zip()?,
                &[(entries[0].0, name.into())],
                "",
                gatherer,
            ),
        }
    }

    /// Gives each line of a file that the LMS wrote.
    pub fn each_line(&self, item: &Item, mut take: impl FnMut(&str)) -> Result<()> {
        let mut read = |file: &mut dyn Read| {
            let mut lines = BufReader::new(file.take(LONGEST_LIST)).split(b'\n');
            lines.try_for_each(|line| {
                line.map(|line| take(crate::outcome::decode(&line).trim_end()))
            })
        };
        match &item.source {
            Source::Disk(path) => {
                ensure!(
                    path.symlink_metadata()?.is_file(),
                    "{} is not an ordinary file",
                    item.name
                );
                read(&mut fs::File::open(path)?)?;
            }
            Source::Packed(entries) => read(&mut self.zip()?.by_index(entries[0].0)?)?,
        }
        Ok(())
    }

    fn zip(&self) -> Result<MutexGuard<'_, Zip>> {
        Ok(self
            .zip
            .as_ref()
            .context("the download is not a zip")?
            .lock()
            .unwrap_or_else(PoisonError::into_inner))
    }
}
