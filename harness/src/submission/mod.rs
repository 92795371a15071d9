//! What a student handed in, as a folder, a file or a zip, to a clean tree of files. The original is only read.

mod archive;
mod gather;
mod mend;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use gather::Gatherer;
pub use gather::{MOST_BYTES, TooBig, is_cache, is_clutter};

use crate::outcome::Files;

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
        gatherer.add_path(path, left_out).with_context(|| format!("cannot read the submission {}", path.display()))?;
        gatherer.finish()
    }

    /// Mends what only the suite can tell is wrong. `programs` are the names that it looks for, and `words` are those
    /// of its commands, which may name a folder that must then stay.
    pub fn fit(&mut self, programs: &[&str], words: &[&str]) {
        mend::unwrap_folders(self, words);
        mend::drop_copy_numbers(self, programs);
    }
}
