//! Landlock's three system calls. The rules are made in one process and entered in another, which may not be ours.

use std::io;
use std::os::fd::{AsFd, AsRawFd, FromRawFd, OwnedFd};

use super::checked;

/// Makes a new kernel behave as an older one (0: one with no Landlock), so that those paths can be tested.
pub const NEWEST_ABI_VARIABLE: &str = "TURNMARK_LANDLOCK_ABI";

const EXECUTE: u64 = 1;
const WRITE_FILE: u64 = 1 << 1;
const READ_FILE: u64 = 1 << 2;
const READ_FOLDER: u64 = 1 << 3;
const MAKE_DEVICE: u64 = 1 << 6 | 1 << 11;
const TRUNCATE: u64 = 1 << 14;

pub const READ_ONE_FILE: u64 = EXECUTE | READ_FILE;
pub const READ_TREE: u64 = READ_ONE_FILE | READ_FOLDER;
pub const USE_DEVICE: u64 = READ_FILE | WRITE_FILE | TRUNCATE;
pub const OWN_TREE: u64 = !MAKE_DEVICE;

pub fn abi() -> Option<u32> {
    const VERSION: u32 = 1;
    // SAFETY: asks for the version, and touches no memory.
    let actual = checked(unsafe {
        libc::syscall(libc::SYS_landlock_create_ruleset, 0_usize, 0_usize, VERSION)
    })
    .ok()?;
    let newest = std::env::var(NEWEST_ABI_VARIABLE)
        .ok()
        .and_then(|abi| abi.parse().ok());
    Some((actual as u32).min(newest.unwrap_or(u32::MAX))).filter(|abi| *abi > 0)
}

/// Denies everything that it is not told to allow.
pub struct Ruleset {
    pub descriptor: OwnedFd,
    handled: u64,
}

impl Ruleset {
    pub fn new(abi: u32) -> io::Result<Self> {
        let handled: u64 = (1 << (12 + abi.min(3))) - 1;
        let (tcp, abstract_sockets_and_signals) =
            (if abi >= 4 { 3 } else { 0 }, if abi >= 6 { 3 } else { 0 });
        let attributes: [u64; 3] = [handled, tcp, abstract_sockets_and_signals];
        // SAFETY: the array has the layout of `landlock_ruleset_attr`; the result is a new descriptor.
        let descriptor = unsafe {
            let raw = libc::syscall(
                libc::SYS_landlock_create_ruleset,
                &attributes,
                size_of_val(&attributes),
                0,
            );
            OwnedFd::from_raw_fd(checked(raw)? as i32)
        };
        Ok(Self {
            descriptor,
            handled,
        })
    }

    pub fn allow(&self, path: impl AsFd, access: u64) -> io::Result<()> {
        #[repr(C, packed)]
        struct Beneath(u64, i32);
        const PATH_BENEATH: u32 = 1;
        let rule = Beneath(access & self.handled, path.as_fd().as_raw_fd());
        let ruleset = self.descriptor.as_raw_fd();
        // SAFETY: `rule` has the layout of `landlock_path_beneath_attr`.
        checked(unsafe {
            libc::syscall(libc::SYS_landlock_add_rule, ruleset, PATH_BENEATH, &rule, 0)
        })
        .map(drop)
    }
}

pub fn enter(ruleset: &OwnedFd) -> io::Result<()> {
    // SAFETY: touches no memory.
    checked(unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0) })
        .map(drop)
}
