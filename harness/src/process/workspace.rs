//! A slot's working and temporary folders, made fresh for each run by rewriting only what differs.

use std::collections::BTreeMap;
use std::fs::{self, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use super::folder::{disk_used, is_executable, mode, remove_tree, set_mode};
use crate::outcome::{File, Files};

pub(super) struct Workspace {
    pub root: PathBuf,
    pub work: PathBuf,
    pub temporary: PathBuf,
    laid: BTreeMap<String, Laid>,
    aside: Option<File>,
}

/// How laid files are dated. The dates that they came with are never used: copying and unpacking change those.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dating {
    /// `make` finds everything up to date.
    Same,
    /// `make` finds every compiled file out of date.
    CompiledFirst,
}

struct Laid {
    file: File,
    date: SystemTime,
    stamp: Stamp,
}

/// Changes whenever a file is written to or replaced.
#[derive(PartialEq, Eq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    mode: u32,
    #[cfg(unix)]
    inode_and_change: (u64, i64, i64),
}

/// Laid files bear this date (2020), so that a write shows however coarse the clock.
const LAID_AT: Duration = Duration::from_secs(1_577_836_800);
const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// How compiled files begin: ELF, an archive, Mach-O, a class file, and Windows's programs and x86-64 objects.
const COMPILED: [&[u8]; 6] = [
    b"\x7fELF",
    b"!<arch>\n",
    b"\xcf\xfa\xed\xfe",
    b"\xca\xfe\xba\xbe",
    b"MZ\x90\0",
    b"\x64\x86",
];

impl Dating {
    fn date(self, file: &File) -> SystemTime {
        let date = SystemTime::UNIX_EPOCH + LAID_AT;
        let is_compiled = COMPILED.iter().any(|start| file.bytes.starts_with(start));
        if self == Self::CompiledFirst && is_compiled {
            date - DAY
        } else {
            date
        }
    }
}

impl Workspace {
    pub fn create(root: PathBuf) -> io::Result<Self> {
        let (work, temporary) = (root.join("work"), root.join("tmp"));
        [&root, &work, &temporary]
            .into_iter()
            .try_for_each(fs::create_dir_all)?;
        Ok(Self {
            root,
            work,
            temporary,
            laid: BTreeMap::new(),
            aside: None,
        })
    }

    /// Leaves exactly `files` in the working folder, and nothing in the temporary one.
    pub fn lay(&mut self, files: &Files, dating: Dating) -> io::Result<()> {
        let mut kept = BTreeMap::new();
        self.prune(&self.temporary.clone(), "", &Files::new(), &mut kept)?;
        self.prune(&self.work.clone(), "", files, &mut kept)?;
        for (name, file) in files {
            let date = dating.date(file);
            if kept.get(name).is_none_or(|laid: &Laid| laid.date != date) {
                let stamp = self.write(name, file, date)?;
                let file = file.clone();
                kept.insert(name.clone(), Laid { file, date, stamp });
            }
        }
        self.laid = kept;
        Ok(())
    }

    pub fn put_aside(&mut self, name: &str, file: &File) -> io::Result<PathBuf> {
        let folder = self.root.join("aside");
        if !self
            .aside
            .as_ref()
            .is_some_and(|there| Arc::ptr_eq(&there.bytes, &file.bytes))
        {
            fs::create_dir_all(&folder)?;
            fs::write(folder.join(name), &file.bytes)?;
            self.aside = Some(file.clone());
        }
        Ok(folder)
    }

    /// What the program added to the disk.
    pub fn growth(&self) -> u64 {
        disk_used(&self.work)
            .saturating_add(disk_used(&self.temporary))
            .saturating_sub(self.laid_bytes())
    }

    pub fn laid_bytes(&self) -> u64 {
        self.laid.values().map(|laid| laid.stamp.length).sum()
    }

    /// The ordinary files that the program made or changed; `None` if they hold more than `most` bytes.
    pub fn changes(&self, mut most: u64) -> io::Result<Option<Files>> {
        let mut files = Files::new();
        let mut pending = vec![(self.work.clone(), String::new())];
        while let Some((folder, prefix)) = pending.pop() {
            for entry in fs::read_dir(folder)? {
                let entry = entry?;
                let (path, metadata) = (entry.path(), entry.metadata()?);
                let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
                if metadata.is_dir() {
                    pending.push((path, name + "/"));
                } else if metadata.is_file()
                    && self
                        .laid
                        .get(&name)
                        .is_none_or(|laid| laid.stamp != Stamp::of(&metadata))
                {
                    let Some(left) = most.checked_sub(metadata.len()) else {
                        return Ok(None);
                    };
                    most = left;
                    if let Ok(bytes) = fs::read(&path) {
                        files.insert(
                            name,
                            File {
                                bytes: bytes.into(),
                                executable: is_executable(&path, &metadata),
                            },
                        );
                    }
                }
            }
        }
        Ok(Some(files))
    }

    fn prune(
        &mut self,
        folder: &Path,
        prefix: &str,
        wanted: &Files,
        kept: &mut BTreeMap<String, Laid>,
    ) -> io::Result<()> {
        if cfg!(unix) && mode(&folder.metadata()?) != 0o755 {
            set_mode(folder, 0o755)?;
        }
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let (path, metadata) = (entry.path(), entry.metadata()?);
            let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
            if metadata.is_dir() {
                let inner = name + "/";
                match wanted.range(inner.clone()..).next() {
                    Some((next, _)) if next.starts_with(&inner) => {
                        self.prune(&path, &inner, wanted, kept)?
                    }
                    _ => remove_tree(&path)?,
                }
                continue;
            }
            match (self.laid.remove(&name), wanted.get(&name)) {
                (Some(laid), Some(file))
                    if Arc::ptr_eq(&laid.file.bytes, &file.bytes)
                        && laid.stamp == Stamp::of(&metadata) =>
                {
                    kept.insert(name, laid);
                }
                _ => fs::remove_file(path)?,
            }
        }
        Ok(())
    }

    fn write(&self, name: &str, file: &File, date: SystemTime) -> io::Result<Stamp> {
        let path = self.work.join(name);
        if let Some((folder, _)) = name.rsplit_once('/') {
            fs::create_dir_all(self.work.join(folder))?;
        }
        let mut written = fs::File::create(&path)?;
        written.write_all(&file.bytes)?;
        written.set_modified(date)?;
        set_mode(&path, if file.executable { 0o755 } else { 0o644 })?;
        Ok(Stamp::of(&written.metadata()?))
    }
}

impl Stamp {
    fn of(metadata: &Metadata) -> Self {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        Self {
            length: metadata.len(),
            modified: metadata.modified().ok(),
            mode: mode(metadata),
            #[cfg(unix)]
            inode_and_change: (metadata.ino(), metadata.ctime(), metadata.ctime_nsec()),
        }
    }
}
