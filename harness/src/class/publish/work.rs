//! `work/STUDENT/`: the files as they were marked, for a tutor to copy and patch, or for a similarity checker.

use std::fs;
use std::path::{Path, PathBuf};

use crate::outcome::Files;

/// Makes `folder` hold just these files, and gives the paths of those that this file system does not take.
pub fn lay_out(folder: &Path, files: Option<&Files>) -> Vec<String> {
    let files = || files.into_iter().flatten();
    let is_there = |(name, file): (&String, &crate::outcome::File)| {
        fs::read(folder.join(name)).is_ok_and(|bytes| bytes == *file.bytes)
    };
    if count(folder) == files().count() && files().all(is_there) {
        return Vec::new();
    }
    let _absent = fs::remove_dir_all(folder);
    let failed = files().filter_map(|(name, file)| {
        let path = folder.join(name);
        let made = path.parent().map_or(Ok(()), fs::create_dir_all);
        made.and_then(|()| fs::write(&path, &file.bytes))
            .is_err()
            .then_some(path)
    });
    failed
        .map(|path: PathBuf| path.display().to_string())
        .collect()
}

fn count(folder: &Path) -> usize {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .map(|entry| {
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                count(&entry.path())
            } else {
                1
            }
        })
        .sum()
}
