//! Reading a course's folder or zip, or the project around one of its files.

use std::collections::VecDeque;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::outcome::{File, Files, MB, folder_and_name};
use crate::process::is_executable;
use crate::submission::{Submission, is_cache, is_clutter};
use crate::suite::{has_extension, is_suite_file};

const MOST_FILES: usize = 20_000;
const MOST_BYTES: u64 = 256 * MB;
/// Around one file, only so many of the nearest are looked at, and none that is larger than this.
const MOST_NEIGHBOURS: usize = 1000;
const LARGEST_NEIGHBOUR: u64 = 8 * MB;

const TEST_FOLDERS: [&str; 2] = ["test", "tests"];

pub struct Tree {
    pub files: Files,
    /// The one file that was asked for. The others only surround it.
    pub chosen: Option<String>,
}

impl Tree {
    pub fn read(source: &Path) -> Result<Self> {
        let context = || format!("cannot read {}", source.display());
        let path = source.canonicalize().with_context(context)?;
        if path.is_dir() {
            let files = folder(&path).with_context(context)?;
            return Ok(Self {
                files,
                chosen: None,
            });
        }
        if has_extension(source, "zip") {
            let files = unwrapped(Submission::read(&path, &[])?.files);
            return Ok(Self {
                files,
                chosen: None,
            });
        }
        let top = top_around(&path);
        let is_small = |path: &PathBuf| {
            path.metadata()
                .is_ok_and(|about| about.len() <= LARGEST_NEIGHBOUR)
        };
        let near = walk(top).take(MOST_NEIGHBOURS).filter(is_small);
        let mut files: Files = near.filter_map(|path| named(top, &path).ok()).collect();
        let (chosen, file) = named(top, &path).with_context(context)?;
        files.insert(chosen.clone(), file);
        Ok(Self {
            files,
            chosen: Some(chosen),
        })
    }
}

pub fn is_among_tests(file: &str) -> bool {
    let mut folders = folder_and_name(file).0.split('/');
    folders.any(|folder| TEST_FOLDERS.contains(&folder))
}

/// The files below `folder`, which is empty or ends in `/`, by their paths from there.
pub fn below(files: &Files, folder: &str) -> Files {
    let inside = files
        .iter()
        .filter_map(|(name, file)| Some((name.strip_prefix(folder)?.to_owned(), file.clone())));
    inside.collect()
}

fn folder(top: &Path) -> Result<Files> {
    let mut files = Files::new();
    let mut bytes = 0;
    for path in walk(top) {
        bytes += path.metadata()?.len();
        if files.len() == MOST_FILES || bytes > MOST_BYTES {
            bail!(
                "it holds over {MOST_FILES} files or {} MB: give the folder of one assignment",
                MOST_BYTES / MB
            );
        }
        files.extend([named(top, &path)?]);
    }
    Ok(files)
}

/// The files, nearest first. A link to a folder is not followed, and an earlier import is not read again.
fn walk(top: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = |folder: &Path| {
        let listing = fs::read_dir(folder).into_iter().flatten().flatten();
        let own = listing.filter(|entry| !is_clutter(&entry.file_name().to_string_lossy()));
        let mut paths: Vec<_> = own.map(|entry| entry.path()).collect();
        paths.sort();
        paths
    };
    let mut pending = VecDeque::from(entries(top));
    std::iter::from_fn(move || {
        loop {
            let path = pending.pop_front()?;
            if path.is_file() {
                return Some(path);
            }
            let inside = entries(&path);
            if !path.is_symlink()
                && !is_cache(&path)
                && !inside.iter().any(|path| is_suite_file(path))
            {
                pending.extend(inside);
            }
        }
    })
}

fn named(top: &Path, path: &Path) -> Result<(String, File)> {
    let parts = path
        .strip_prefix(top)?
        .iter()
        .map(|part| part.to_string_lossy());
    let file = File {
        bytes: fs::read(path)
            .with_context(|| format!("at {}", path.display()))?
            .into(),
        executable: is_executable(path, &path.metadata()?),
    };
    Ok((parts.collect::<Vec<_>>().join("/"), file))
}

/// The folder from which a test file is run: the one above `tests/` or `src/test/`, or else its own.
fn top_around(file: &Path) -> &Path {
    let own = file.parent().unwrap_or(file);
    let project = own.ancestors().find(|folder| folder.ends_with("src/test"));
    let project = project.and_then(|folder| folder.parent()?.parent());
    let is_for_tests = TEST_FOLDERS.iter().any(|name| own.ends_with(name));
    project
        .or(own.parent().filter(|_| is_for_tests))
        .unwrap_or(own)
}

/// Without the folders that hold everything.
fn unwrapped(mut files: Files) -> Files {
    while let Some((folder, _)) = files.keys().next().and_then(|name| name.split_once('/')) {
        let inside = below(&files, &format!("{folder}/"));
        if inside.len() < files.len() || TEST_FOLDERS.contains(&folder) || folder == "src" {
            break;
        }
        files = inside;
    }
    files
}
