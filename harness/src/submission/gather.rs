//! Collecting a submission's files within the limits, without following links.

use std::collections::HashSet;
use std::fmt;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::note::{Note, Refusal};
use crate::outcome::{File, Files, MB};

/// The limits count what zips unpack to, and what is later replaced.
pub const MOST_BYTES: u64 = 32 * MB;
const MOST_FILES: usize = 2000;
const DEEPEST: usize = 32;

/// Made by editors, systems and tools, and never part of the work.
const CLUTTER: [&str; 17] = [
    ".git",
    ".github",
    ".svn",
    ".idea",
    ".vscode",
    ".vs",
    ".metadata",
    ".gradle",
    ".ipynb_checkpoints",
    "CMakeFiles",
    "__MACOSX",
    "__pycache__",
    ".DS_Store",
    "Thumbs.db",
    "desktop.ini",
    ".venv",
    ".mypy_cache",
];
/// A folder that holds one of these is a virtual environment or a build cache.
pub(super) const MARKS_OF_A_CACHE: [&str; 2] = ["pyvenv.cfg", "CACHEDIR.TAG"];

#[derive(Debug)]
pub struct TooBig(String);

impl fmt::Display for TooBig {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "it holds {}, which is more than a submission may",
            self.0
        )
    }
}

impl std::error::Error for TooBig {}

#[derive(Default)]
pub(super) struct Gatherer {
    pub files: Files,
    pub notes: Vec<Note>,
    bytes: u64,
    entries: usize,
}

impl Gatherer {
    pub fn add_path(&mut self, path: &Path, left_out: &[PathBuf]) -> Result<()> {
        let top = path.canonicalize()?;
        if !top.is_dir() {
            return self.add_file(
                &path.file_name().unwrap_or_default().to_string_lossy(),
                &top,
            );
        }
        let left_out: HashSet<&PathBuf> = left_out.iter().collect();
        let mut pending = vec![(top, String::new())];
        while let Some((folder, prefix)) = pending.pop() {
            let mut entries = fs::read_dir(&folder)?.collect::<Result<Vec<_>, _>>()?;
            entries.sort_by_key(fs::DirEntry::file_name);
            for entry in entries {
                let (path, kind) = (entry.path(), entry.file_type()?);
                let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
                if is_clutter(&name) || left_out.contains(&path) {
                    continue;
                } else if kind.is_file() {
                    self.add_file(&name, &path)
                        .with_context(|| format!("at {name}"))?;
                } else if !kind.is_dir() {
                    self.refuse(&name, Refusal::NotAFile)?;
                } else if !is_cache(&path) {
                    self.count(&name)?;
                    pending.push((path, name + "/"));
                }
            }
        }
        Ok(())
    }

    /// `name` is relative, with `/` between folders.
    pub fn add(&mut self, name: &str, contents: impl Read, executable: bool) -> Result<()> {
        self.count(name)?;
        let mut bytes = Vec::new();
        // Sizes that a zip declares may be lies, so the bytes themselves are counted.
        self.bytes += contents
            .take(MOST_BYTES - self.bytes + 1)
            .read_to_end(&mut bytes)? as u64;
        ensure!(
            self.bytes <= MOST_BYTES,
            TooBig(format!("over {} MB", MOST_BYTES / MB))
        );
        // Zips and uploads lose the executable bit.
        let executable = executable || bytes.starts_with(b"\x7fELF") || bytes.starts_with(b"#!");
        let file = File {
            bytes: bytes.into(),
            executable,
        };
        let earlier = self.files.insert(name.to_owned(), file.clone());
        ensure!(
            earlier.is_none_or(|earlier| earlier.bytes == file.bytes),
            "it holds two different files named {name}"
        );
        Ok(())
    }

    pub fn refuse(&mut self, name: &str, why: Refusal) -> Result<()> {
        let name = name.into();
        self.notes.push(Note::LeftOut { name, why });
        self.count("")
    }

    pub fn add_file(&mut self, name: &str, path: &Path) -> Result<()> {
        let file = fs::File::open(path)?;
        #[cfg(unix)]
        let executable = std::os::unix::fs::MetadataExt::mode(&file.metadata()?) & 0o100 != 0;
        #[cfg(not(unix))]
        let executable = name.to_lowercase().ends_with(".exe");
        self.add(name, file, executable)
    }

    fn count(&mut self, name: &str) -> Result<()> {
        self.entries += 1;
        ensure!(
            self.entries <= MOST_FILES,
            TooBig(format!("over {MOST_FILES} files and folders"))
        );
        ensure!(
            name.matches('/').count() <= DEEPEST,
            TooBig(format!("folders over {DEEPEST} deep"))
        );
        Ok(())
    }
}

pub fn is_cache(folder: &Path) -> bool {
    MARKS_OF_A_CACHE
        .iter()
        .any(|mark| folder.join(mark).exists())
}

pub fn is_clutter(name: &str) -> bool {
    name.split('/')
        .any(|part| CLUTTER.contains(&part) || part.starts_with("._"))
}
