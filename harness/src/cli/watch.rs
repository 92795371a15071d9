//! `run --watch`: marking again whenever a file is saved. It polls, which works on every system and network drive.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fs, thread};

use anyhow::Result;

use super::{Exit, complain, print};
use crate::submission::{is_cache, is_clutter};

const PAUSE: Duration = Duration::from_millis(250);
/// Far more than a submission may hold.
const MOST_ENTRIES: usize = 20_000;
const CLEAR_SCREEN: &str = "\x1b[2J\x1b[H";

/// Ends only at Ctrl-C.
pub fn watch<T>(paths: &[&Path], mark: impl Fn() -> T, show: impl Fn(T) -> Result<Exit>) -> ! {
    loop {
        let before = snapshot(paths);
        let marked = mark();
        let is_stale = snapshot(paths) != before;
        if io::stdout().is_terminal() {
            let _ = print(CLEAR_SCREEN);
        }
        if let Err(error) = show(marked) {
            complain(&error);
        }
        // Taken after the result is written, since that may lie among the watched files.
        let mut last = snapshot(paths);
        let _ = writeln!(
            io::stderr(),
            "\nWatching. Save a file to mark it again, or press Ctrl-C to stop."
        );
        let mut changed = is_stale;
        // An editor may save in several steps, so the files must also have settled.
        loop {
            thread::sleep(PAUSE);
            let now = snapshot(paths);
            if changed && now == last {
                break;
            }
            (changed, last) = (now != last, now);
        }
    }
}

fn snapshot(paths: &[&Path]) -> BTreeMap<PathBuf, (u64, Option<SystemTime>)> {
    let mut stamps = BTreeMap::new();
    let mut pending: Vec<_> = paths
        .iter()
        .filter_map(|path| path.canonicalize().ok())
        .collect();
    pending.dedup();
    while let Some(path) = pending.pop().filter(|_| stamps.len() < MOST_ENTRIES) {
        let Ok(metadata) = path.symlink_metadata() else {
            continue;
        };
        if !metadata.is_dir() {
            stamps.insert(path, (metadata.len(), metadata.modified().ok()));
        } else if !is_cache(&path) {
            let entries = fs::read_dir(&path).into_iter().flatten().flatten();
            // Editors keep rewriting their dot files.
            let is_own = |name: &str| !name.starts_with('.') && !is_clutter(name);
            let own = entries.filter(|entry| is_own(&entry.file_name().to_string_lossy()));
            pending.extend(own.map(|entry| entry.path()));
        }
    }
    stamps
}
