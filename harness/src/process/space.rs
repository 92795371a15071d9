//! Telling whether the temporary disk filled up during a run, which is our trouble and not the program's.

use std::io::{self, Read};
use std::path::Path;

use anyhow::{Result, bail};

use super::Run;

/// How the systems word a full disk and a spent quota.
const COMPLAINTS: [&str; 4] = [
    "No space left on device",
    "Disk quota exceeded",
    "Disc quota exceeded",
    "not enough space on the disk",
];

/// Fails if the disk that holds `folder` may not have had room for the `allowed` bytes that `run` could write.
pub fn check(folder: &Path, run: &Run, allowed: u64) -> Result<()> {
    // A program that fails to write often removes its files, and then only its words are left to show it.
    let has_complained = run
        .outputs()
        .any(|text| COMPLAINTS.iter().any(|words| text.contains(words)));
    if is_nearly_full(folder) || (has_complained && !has_room(folder, allowed)) {
        bail!(
            "the disk that holds {} is full. Free some space, or set TMPDIR to a folder on another disk",
            std::env::temp_dir().display()
        );
    }
    Ok(())
}

/// Tries it, since a quota shows in no other way.
fn has_room(folder: &Path, bytes: u64) -> bool {
    tempfile::tempfile_in(folder)
        .and_then(|mut file| io::copy(&mut io::repeat(0).take(bytes), &mut file))
        .is_ok()
}

#[cfg(unix)]
fn is_nearly_full(folder: &Path) -> bool {
    const FEWEST_BYTES: u64 = crate::outcome::MB;
    const FEWEST_FILES: u64 = 16;
    // A disk with no fixed number of blocks or files gives that number as 0.
    rustix::fs::statvfs(folder).is_ok_and(|disk| {
        (disk.f_blocks > 0 && disk.f_bavail.saturating_mul(disk.f_frsize) < FEWEST_BYTES)
            || (disk.f_files > 0 && disk.f_favail < FEWEST_FILES)
    })
}

#[cfg(not(unix))]
fn is_nearly_full(_folder: &Path) -> bool {
    false
}
