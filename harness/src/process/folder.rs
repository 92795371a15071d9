//! Measuring, reading and emptying folders that a program has had the run of. No link is ever followed.

use std::fs::{self, Metadata};
use std::io::{self, Read};
use std::path::{Component, Path};

/// More entries or deeper folders than these count as too much disk.
const MOST_ENTRIES: u64 = 10_000;
const DEEPEST: usize = 64;

/// The first `most` bytes of the ordinary file `name` under `folder`; `None` if it, or a folder on the way, is anything else.
///
/// The program must have ended, so that nothing changes between the look and the read.
pub fn read_plain_file(folder: &Path, name: &str, most: u64) -> Option<Vec<u8>> {
    let mut path = folder.to_owned();
    for part in Path::new(name)
        .components()
        .filter(|part| *part != Component::CurDir)
    {
        path.push(part);
        let kind = path.symlink_metadata().ok()?.file_type();
        if !kind.is_dir() && !kind.is_file() {
            return None;
        }
    }
    let mut bytes = Vec::new();
    fs::File::open(path)
        .ok()?
        .take(most)
        .read_to_end(&mut bytes)
        .ok()?;
    Some(bytes)
}

pub fn is_executable(path: &Path, metadata: &Metadata) -> bool {
    let by_name = cfg!(windows)
        && path
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("exe"));
    metadata.is_file() && (by_name || mode(metadata) & 0o100 != 0)
}

/// The bytes in the files under `folder`; `u64::MAX` when they are too many or too deep to count.
pub(super) fn disk_used(folder: &Path) -> u64 {
    let (mut bytes, mut entries) = (0_u64, 0);
    let mut pending = vec![(folder.to_owned(), 0)];
    while let Some((folder, depth)) = pending.pop() {
        let listing = match fs::read_dir(&folder) {
            Ok(listing) => listing,
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => return u64::MAX,
            Err(_) => continue,
        };
        for entry in listing.flatten() {
            entries += 1;
            if entries > MOST_ENTRIES || depth > DEEPEST {
                return u64::MAX;
            }
            match entry.metadata() {
                Ok(metadata) if metadata.is_dir() => pending.push((entry.path(), depth + 1)),
                Ok(metadata) => bytes = bytes.saturating_add(metadata.len()),
                Err(_) => {}
            }
        }
    }
    bytes
}

/// Removes a folder whatever its depth and permissions, by lifting each inner folder to the top before emptying it.
pub(super) fn remove_tree(top: &Path) -> io::Result<()> {
    set_mode(top, 0o700)?;
    let mut pending = vec![top.to_owned()];
    let mut lifted = 0;
    while let Some(folder) = pending.pop() {
        for entry in fs::read_dir(&folder)?.collect::<io::Result<Vec<_>>>()? {
            let mut path = entry.path();
            if !entry.file_type()?.is_dir() {
                fs::remove_file(path)?;
                continue;
            }
            set_mode(&path, 0o700)?;
            if folder != top {
                let free = loop {
                    lifted += 1;
                    let candidate = top.join(format!("lifted-{lifted}"));
                    if !candidate.exists() {
                        break candidate;
                    }
                };
                fs::rename(&path, &free)?;
                path = free;
            }
            pending.push(path);
        }
        if folder != top {
            fs::remove_dir(folder)?;
        }
    }
    fs::remove_dir(top)
}

#[cfg(unix)]
pub(super) fn mode(metadata: &Metadata) -> u32 {
    std::os::unix::fs::MetadataExt::mode(metadata) & 0o7777
}

#[cfg(unix)]
pub(super) fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(mode))
}

#[cfg(windows)]
pub(super) fn mode(metadata: &Metadata) -> u32 {
    if metadata.permissions().readonly() {
        0o400
    } else {
        0o600
    }
}

#[cfg(windows)]
pub(super) fn set_mode(_path: &Path, _mode: u32) -> io::Result<()> {
    Ok(())
}
