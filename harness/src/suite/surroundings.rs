//! The files that a checker or player may open without naming them. Editing one must mark its cases again.

use std::collections::BTreeSet;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use serde::{Serialize, Serializer};
use sha2::{Digest, Sha256};

use super::paths::{SAMPLES, is_question, is_suite_file};

/// Serialised as one hash of all the files, which are read only then, and only once.
#[derive(Debug, Default)]
pub struct Surroundings {
    suite: PathBuf,
    /// The folders of the command's own files that lie outside the suite.
    others: BTreeSet<PathBuf>,
    /// A reference that is built where it lies. What is not text there is taken to be the build's.
    built_reference: Option<PathBuf>,
    hash: OnceLock<Vec<u8>>,
}

/// One pass over the surroundings.
struct Walk<'a> {
    surroundings: &'a Surroundings,
    /// Stops a link that leads back to its own folder.
    entered: BTreeSet<PathBuf>,
    hasher: Sha256,
}

impl Surroundings {
    pub(super) fn new(
        suite: &Path,
        others: BTreeSet<PathBuf>,
        built_reference: Option<&Path>,
    ) -> Self {
        Self {
            suite: suite.to_owned(),
            others,
            built_reference: built_reference
                .filter(|reference| *reference != suite)
                .map(Path::to_owned),
            hash: OnceLock::new(),
        }
    }

    fn hash(&self) -> &[u8] {
        self.hash.get_or_init(|| {
            let mut walk = Walk {
                surroundings: self,
                entered: BTreeSet::new(),
                hasher: Sha256::new(),
            };
            // Each case's fingerprint has what the TOML says of it, and samples are no part of marking.
            let is_apart =
                |path: &Path| is_question(path) || is_suite_file(path) || path.ends_with(SAMPLES);
            walk.folder(&self.suite, "", &is_apart);
            for folder in &self.others {
                // Such a folder may hold a whole course, so only the files beside the command count.
                walk.folder(folder, "..", &Path::is_dir);
            }
            walk.hasher.finalize().to_vec()
        })
    }

    fn is_in_built_reference(&self, path: &Path) -> bool {
        self.built_reference
            .as_ref()
            .is_some_and(|reference| path.starts_with(reference))
    }
}

impl Serialize for Surroundings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.hash().serialize(serializer)
    }
}

impl Walk<'_> {
    fn folder(&mut self, folder: &Path, name: &str, skips: &dyn Fn(&Path) -> bool) {
        if !folder
            .canonicalize()
            .is_ok_and(|real| self.entered.insert(real))
        {
            return;
        }
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let paths: BTreeSet<_> = entries.map(|entry| entry.path()).collect();
        for path in paths
            .iter()
            .filter(|path| !skips(path) && !is_made_by_a_tool(path))
        {
            let name = format!("{name}/{}", path.file_name().unwrap_or_default().display());
            if path.is_dir() {
                self.folder(path, &name, &|_| false);
            } else if let Some(hash) = path.is_file().then(|| self.hash_of(path)).flatten() {
                self.hasher.update([name.as_bytes(), b"\0", &hash].concat());
            }
        }
    }

    /// `None` for a build's product, and for a file that a checker could not read either.
    fn hash_of(&self, path: &Path) -> Option<Vec<u8>> {
        let may_be_built = self.surroundings.is_in_built_reference(path);
        let mut file = fs::File::open(path).ok()?;
        let mut hasher = Sha256::new();
        let mut buffer = [0; 16 * 1024];
        while let count @ 1.. = file.read(&mut buffer).ok()? {
            if may_be_built && buffer[..count].contains(&0) {
                return None;
            }
            hasher.update(&buffer[..count]);
        }
        Some(hasher.finalize().to_vec())
    }
}

/// These change when nobody has edited anything.
fn is_made_by_a_tool(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.')
        || name == "__pycache__"
        || path.join("CACHEDIR.TAG").exists()
        || is_output_folder(path)
}

/// `grade` makes an empty `results` first, and its other files later.
fn is_output_folder(path: &Path) -> bool {
    fs::read_dir(path.join("results")).is_ok_and(|mut records| {
        records.next().is_none()
            || path.join("grades.csv").exists()
            || path.join("feedback").is_dir()
    })
}
