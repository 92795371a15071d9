//! Keeping two runs from changing one output folder at once. The system lets go of the lock when a run ends, however it ends.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result};

/// Held for as long as it lives.
pub struct Lock {
    _file: File,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// Shards write only their own students' records, so they may work side by side.
    Shared,
    Sole,
}

impl Lock {
    /// Makes the folder. If another run holds it, calls `waiting` and waits.
    pub fn take(out: &Path, access: Access, waiting: impl FnOnce()) -> Result<Self> {
        let take = || {
            fs::create_dir_all(out)?;
            let mut options = File::options();
            let file = options
                .read(true)
                .write(true)
                .create(true)
                .truncate(false)
                .open(out.join(".lock"))?;
            let tried = match access {
                Access::Shared => file.try_lock_shared(),
                Access::Sole => file.try_lock(),
            };
            match tried {
                Ok(()) => {}
                Err(TryLockError::WouldBlock) => {
                    waiting();
                    match access {
                        Access::Shared => file.lock_shared()?,
                        Access::Sole => file.lock()?,
                    }
                }
                // Some clusters' file systems have no locks.
                Err(TryLockError::Error(error)) if error.kind() == ErrorKind::Unsupported => {}
                Err(TryLockError::Error(error)) => return Err(error),
            }
            Ok(Self { _file: file })
        };
        take().with_context(|| format!("cannot make and lock {}", out.display()))
    }
}
