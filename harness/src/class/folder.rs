//! The output folder: safe names for students' files, and writing that a kill cannot leave half done.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use unicode_normalization::UnicodeNormalization;

use super::record::hash;
use crate::submission::Handin;

const LONGEST_NAME: usize = 48;

pub struct Folder {
    pub path: PathBuf,
    /// Each student's file name, by id.
    names: HashMap<String, String>,
}

impl Folder {
    pub fn create(path: &Path, handins: &[Handin]) -> Result<Self> {
        fs::create_dir_all(path.join("results"))
            .with_context(|| format!("cannot make {}", path.display()))?;
        let ids: Vec<_> = handins
            .iter()
            .map(|handin| handin.student.id.as_str())
            .collect();
        Ok(Self {
            path: path.into(),
            names: file_names(&ids),
        })
    }

    pub(super) fn record(&self, id: &str) -> PathBuf {
        self.path
            .join("results")
            .join(format!("{}.json", self.names[id]))
    }

    pub(super) fn feedback(&self, id: &str) -> PathBuf {
        self.path
            .join("feedback")
            .join(format!("{}.txt", self.names[id]))
    }

    /// The names of the records that are of nobody in this class.
    pub(super) fn other_records(&self) -> Result<Vec<String>> {
        let known: HashSet<_> = self.names.values().map(|name| folded(name)).collect();
        let files = fs::read_dir(self.path.join("results"))?.flatten();
        let names = files
            .filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".json")?.to_owned()));
        let mut others: Vec<_> = names
            .filter(|name| !known.contains(&folded(name)))
            .collect();
        others.sort();
        Ok(others)
    }
}

/// A file that already holds these bytes is not touched.
pub(super) fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == bytes.as_ref()) {
        return Ok(());
    }
    write_with(path, |file| Ok(file.write_all(bytes.as_ref())?))
}

/// Writes beside `path`, then renames. Nothing is synced: what a power cut spoils does not parse, and is made again.
pub(super) fn write_with<T>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<T>,
) -> Result<T> {
    let part = path.with_added_extension("part");
    let write = || {
        let mut file = BufWriter::new(fs::File::create(&part)?);
        let made = fill(&mut file)?;
        drop(file.into_inner().map_err(io::IntoInnerError::into_error)?);
        fs::rename(&part, path)?;
        anyhow::Ok(made)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// An id is its own file name wherever every file system allows. Otherwise it gains `~` and part of its hash.
fn file_names(ids: &[&str]) -> HashMap<String, String> {
    let mut counts: HashMap<String, usize> = HashMap::new();
    ids.iter()
        .for_each(|id| *counts.entry(folded(id)).or_default() += 1);
    let name = |id: &str| {
        let is_safe = |(index, letter): (usize, char)| {
            letter.is_alphanumeric() || index > 0 && "-_.@+, ".contains(letter)
        };
        let letters = id.chars().enumerate().take(LONGEST_NAME);
        let safe: String = letters
            .map(|letter| if is_safe(letter) { letter.1 } else { '_' })
            .collect();
        match safe == id && !id.is_empty() && counts[&folded(id)] == 1 && !is_device(id) {
            true => safe,
            false => format!("{}~{}", safe.replace('.', "_"), &hash(&id)[..12]),
        }
    };
    ids.iter().map(|id| ((*id).to_owned(), name(id))).collect()
}

/// As macOS and Windows compare names.
fn folded(name: &str) -> String {
    name.nfc().collect::<String>().to_uppercase().to_lowercase()
}

/// Windows keeps these names for itself.
fn is_device(name: &str) -> bool {
    let stem = name
        .split('.')
        .next()
        .unwrap_or_default()
        .trim_end()
        .to_lowercase();
    ["con", "prn", "aux", "nul"].contains(&stem.as_str())
        || stem
            .strip_suffix(char::is_numeric)
            .is_some_and(|word| ["com", "lpt"].contains(&word))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn file_names_are_safe_and_differ(ids in prop::collection::btree_set("[aAé_./\\\\~: -]{0,3}|nul|NUL\\.a|a{60}[ab]", 1..30)) {
            let names = file_names(&ids.iter().map(String::as_str).collect::<Vec<_>>());
            prop_assert_eq!(names.values().map(|name| folded(name)).collect::<HashSet<_>>().len(), ids.len());
            for name in names.values() {
                prop_assert!(!name.contains(['/', '\\', ':']) && !name.starts_with(['.', '-']) && !is_device(name), "{}", name);
            }
        }
    }
}
