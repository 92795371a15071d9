//! Reading the files that cases name, and keeping a list of them.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use regex::Regex;

use super::diagnostic::{read_bytes, read_text, text_of};
use super::paths::{has_extension, inner_name};
use super::trial::{Checker, Content};
use crate::outcome::{File, Files};

/// What the cases of a suite share while they are read.
pub(super) struct Reader<'a> {
    folder: &'a Path,
    pub own_paths: Vec<PathBuf>,
    support: HashMap<String, Files>,
}

impl<'a> Reader<'a> {
    pub fn new(folder: &'a Path) -> Self {
        Self {
            folder,
            own_paths: Vec::new(),
            support: HashMap::new(),
        }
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
        let mut found = expand(self.folder, written);
        if Path::new(written).ends_with("*") {
            found.retain(|path| has_extension(path, "jar"));
        }
        if found.is_empty() {
            return vec![self.folder.join(written)];
        }
        self.own_paths
            .extend(found.iter().filter(|path| path.is_file()).cloned());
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
        Checker {
            argv: argv.to_vec(),
            sources: sources.collect(),
            folder: self.folder.to_owned(),
        }
    }

    fn own(&mut self, written: &str) -> PathBuf {
        let path = self.folder.join(written);
        self.own_paths.push(path.clone());
        path
    }
}

/// The existing paths that `written` matches, sorted. A `*` is any text within one name.
fn expand(folder: &Path, written: &str) -> Vec<PathBuf> {
    let mut paths = vec![folder.to_owned()];
    for part in Path::new(written).components() {
        let name = part.as_os_str().to_string_lossy();
        if !name.contains('*') {
            paths.iter_mut().for_each(|path| path.push(part));
            continue;
        }
        let pattern = format!("^{}$", regex::escape(&name).replace(r"\*", ".*"));
        let Ok(pattern) = Regex::new(&pattern) else {
            return Vec::new();
        };
        paths = paths
            .iter()
            .flat_map(fs::read_dir)
            .flatten()
            .flatten()
            .filter(|entry| pattern.is_match(&entry.file_name().to_string_lossy()))
            .map(|entry| entry.path())
            .collect();
    }
    paths.retain(|path| path.exists());
    paths.sort();
    paths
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
