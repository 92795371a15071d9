//! Reading the files that cases name, and keeping a list of them.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::diagnostic::{read_bytes, read_text, text_of};
use super::paths::{inner_name, matching_jars};
use super::surroundings::Surroundings;
use super::trial::{Checker, Content};
use crate::outcome::{File, Files};

/// What becomes of a case whose only expected values have yet to be recorded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Blanks {
    Accepted,
    Refused,
}

/// What the cases of a suite share while they are read.
pub(super) struct Reader<'a> {
    folder: &'a Path,
    pub own_paths: Vec<PathBuf>,
    pub blanks: Blanks,
    built_reference: Option<PathBuf>,
    support: HashMap<String, Files>,
    /// By the folders outside the suite that they take in.
    surroundings: HashMap<BTreeSet<PathBuf>, Arc<Surroundings>>,
}

impl<'a> Reader<'a> {
    pub fn new(folder: &'a Path, built_reference: Option<PathBuf>, blanks: Blanks) -> Self {
        Self {
            blanks,
            folder,
            own_paths: Vec::new(),
            built_reference,
            support: HashMap::new(),
            surroundings: HashMap::new(),
        }
    }

    pub fn folder(&self) -> &'a Path {
        self.folder
    }

    pub fn text(&mut self, written: &str) -> Result<String, String> {
        read_text(&self.own(written))
    }

    pub fn bytes(&mut self, written: &str) -> Result<File, String> {
        read_bytes(&self.own(written)).map(File::new)
    }

    /// Text where the file holds text, and otherwise its bytes.
    pub fn content(&mut self, written: &str) -> Result<Content, String> {
        let file = self.bytes(written)?;
        let text = text_of(&file.bytes).filter(|text| !text.contains('\0'));
        Ok(text.map_or(Content::Bytes(file), Content::Text))
    }

    pub fn is_file(&self, written: &str) -> bool {
        self.folder.join(written).is_file()
    }

    /// A file or folder, by the names under which it is laid over the student's.
    pub fn support(&mut self, written: &str) -> Result<Files, String> {
        if !self.support.contains_key(written) {
            let path = self.own(written);
            // From outside the suite there is no path to keep, only a name.
            let name = inner_name(written).or_else(|why| {
                Ok::<_, String>(path.file_name().ok_or(why)?.to_string_lossy().into())
            })?;
            let mut files = Files::new();
            gather(&path, name, &mut files)?;
            self.support.insert(written.to_owned(), files);
        }
        Ok(self.support[written].clone())
    }

    pub fn existing_path(&self, written: &str) -> Result<PathBuf, String> {
        let path = self.folder.join(written).canonicalize();
        path.map_err(|error| format!("cannot find {written}: {error}"))
    }

    /// One entry of `classpath`. If nothing matches it is kept, because the machine that marks may be another.
    pub fn jars(&mut self, written: &str) -> Vec<PathBuf> {
        let found = matching_jars(self.folder, written);
        if found.is_empty() {
            return vec![self.folder.join(written)];
        }
        // One of the suite's own paths that lies outside it is kept from programs, and they must read these.
        if inner_name(written).is_ok() {
            self.own_paths
                .extend(found.iter().filter(|path| path.is_file()).cloned());
        }
        found
    }

    pub fn trusted_command(&mut self, argv: &[String]) -> Checker {
        let sources = argv
            .iter()
            .filter(|word| Path::new(word).is_relative())
            .filter_map(|word| {
                let file = self.is_file(word).then(|| self.bytes(word).ok())??;
                Some((word.clone(), file))
            });
        let sources: Files = sources.collect();
        let outside = sources.keys().filter(|word| inner_name(word).is_err());
        let others: BTreeSet<_> = outside
            .filter_map(|word| Some(self.folder.join(word).parent()?.to_owned()))
            .collect();
        let surroundings = self.surroundings.entry(others.clone()).or_insert_with(|| {
            Arc::new(Surroundings::new(
                self.folder,
                others,
                self.built_reference.as_deref(),
            ))
        });
        Checker {
            argv: argv.to_vec(),
            sources,
            surroundings: surroundings.clone(),
            folder: self.folder.to_owned(),
        }
    }

    fn own(&mut self, written: &str) -> PathBuf {
        let path = self.folder.join(written);
        self.own_paths.push(path.clone());
        path
    }
}

fn gather(path: &Path, name: String, files: &mut Files) -> Result<(), String> {
    let Ok(listing) = fs::read_dir(path) else {
        let bytes = read_bytes(path)?;
        let executable = bytes.starts_with(b"#!") || bytes.starts_with(b"\x7fELF");
        files.insert(
            name,
            File {
                bytes: bytes.into(),
                executable,
            },
        );
        return Ok(());
    };
    listing.flatten().try_for_each(|entry| {
        gather(
            &entry.path(),
            format!("{name}/{}", entry.file_name().to_string_lossy()),
            files,
        )
    })
}
