//! What a student handed in, as a folder, a file or a zip, to a clean tree of files. The original is only read.

mod archive;
mod copies;
mod download;
mod gather;
mod mend;
mod note;
mod platform;
pub mod time;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
pub use download::{Download, Handin, Layout, Student, Submitted};
use gather::Gatherer;
pub use gather::{MOST_BYTES, TooBig, is_cache, is_clutter};
pub use note::Note;
pub use platform::PlatformTimes;

use crate::outcome::Files;

#[derive(Clone, Debug, Default)]
pub struct Submission {
    pub files: Files,
    pub notes: Vec<Note>,
    /// The folders that were taken from around the files, such as `A1/src`. Empty if there were none.
    pub wrapping: String,
    /// Whether it came from an LMS that puts a number on any file which was uploaded before.
    pub may_be_numbered: bool,
}

impl Submission {
    /// `left_out` holds canonical paths that are not the student's, such as a suite inside their folder.
    pub fn read(path: &Path, left_out: &[PathBuf]) -> Result<Self> {
        let mut gatherer = Gatherer::default();
        gatherer
            .add_path(path, left_out)
            .with_context(|| format!("cannot read the submission {}", path.display()))?;
        Self::from_gathered(gatherer)
    }

    /// Mends what only the suite can tell is wrong. `programs` are the names that it looks for, and `words` are those
    /// of its commands, which may name a folder that must then stay.
    pub fn fit(&mut self, programs: &[&str], words: &[&str]) {
        mend::unwrap_folders(&mut self.files, &mut self.wrapping, words, &mut self.notes);
        let expected = copies::Expected {
            programs,
            words,
            may_be_numbered: self.may_be_numbered,
        };
        copies::restore_names(&mut self.files, &expected, &mut self.notes);
    }

    pub fn notes_in_words(&self) -> Vec<String> {
        self.notes.iter().map(Note::to_string).collect()
    }

    /// Says so if there are differing copies of a program, such as `q1.py` and `q1-1.py`.
    pub fn rival_copies(&self) -> Option<String> {
        let mut notes = self.notes.iter();
        notes
            .find(|note| matches!(note, Note::RivalCopy { .. }))
            .map(Note::to_string)
    }

    /// Says so if something was not looked into, where a program that seems missing may be.
    pub fn unopened(&self) -> Option<String> {
        let is_closed = |name: &&String| archive::is_archive(name) && !archive::is_zip(name);
        if let Some(name) = self.files.keys().find(is_closed) {
            return Some(format!("{name} was not unpacked: only zips are."));
        }
        let mut notes = self.notes.iter();
        notes
            .find(|note| matches!(note, Note::LeftOut { .. } | Note::LastAttempt { .. }))
            .map(Note::to_string)
    }

    fn from_gathered(mut gatherer: Gatherer) -> Result<Self> {
        archive::unpack_all(&mut gatherer)?;
        let Gatherer {
            mut files,
            mut notes,
            ..
        } = gatherer;
        mend::refuse_clashes(&files)?;
        mend::lower_extensions(&mut files, &mut notes);
        Ok(Self {
            files,
            notes,
            ..Self::default()
        })
    }
}
