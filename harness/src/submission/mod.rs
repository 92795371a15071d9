//! What a student handed in, as a folder, a file or a zip, to a clean tree of files. The original is only read.

mod archive;
mod download;
mod gather;
mod mend;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
pub use download::{Download, Handin, Layout, Student};
use gather::Gatherer;
pub use gather::{MOST_BYTES, TooBig, is_cache, is_clutter};

use crate::outcome::Files;

/// How the notes begin that a person may have to act on.
const LEFT_OUT: &str = "Left out";
const NOT_READ: &str = "Did not read";

#[derive(Clone, Debug, Default)]
pub struct Submission {
    pub files: Files,
    /// What was mended or left out, in sentences.
    pub notes: Vec<String>,
}

impl Submission {
    /// `left_out` holds canonical paths that are not the student's, such as a suite inside their folder.
    pub fn read(path: &Path, left_out: &[PathBuf]) -> Result<Self> {
        let mut gatherer = Gatherer::default();
        gatherer
            .add_path(path, left_out)
            .with_context(|| format!("cannot read the submission {}", path.display()))?;
        gatherer.finish()
    }

    /// Mends what only the suite can tell is wrong. `programs` are the names that it looks for, and `words` are those
    /// of its commands, which may name a folder that must then stay.
    pub fn fit(&mut self, programs: &[&str], words: &[&str]) {
        mend::unwrap_folders(self, words);
        mend::drop_copy_numbers(self, programs);
    }

    /// Says so if there are differing copies of a program, such as `q1.py` and `q1-1.py`.
    pub fn rival_copies(&self) -> Option<String> {
        self.notes
            .iter()
            .find(|note| note.starts_with(NOT_READ))
            .cloned()
    }

    /// Says so if something could not be looked into, where a program that seems missing may be.
    pub fn unopened(&self) -> Option<String> {
        let archive = self.files.keys().find(|name| download::is_archive(name));
        let archive = archive.map(|name| format!("{name} was not unpacked: only zips are."));
        archive.or_else(|| {
            self.notes
                .iter()
                .find(|note| note.starts_with(LEFT_OUT))
                .cloned()
        })
    }
}
