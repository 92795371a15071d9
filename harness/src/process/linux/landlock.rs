//! Landlock's rules, which are made in the warden and entered in another process, perhaps a warm interpreter.

use std::io;
use std::os::fd::{AsRawFd, OwnedFd};

use anyhow::{Context, Result};
use landlock::{
    ABI, Access, AccessFs, AccessNet, BitFlags, CompatLevel, Compatible, PathBeneath, Ruleset,
    RulesetAttr, RulesetCreatedAttr, Scope, make_bitflags,
};

use super::checked;

/// Makes a new kernel behave as an older one (0: one with no Landlock), so that those paths can be tested.
pub const NEWEST_ABI_VARIABLE: &str = "TURNMARK_LANDLOCK_ABI";

/// A file or folder, and what may be done with it.
pub struct Grant {
    pub descriptor: OwnedFd,
    pub rights: Rights,
}

#[derive(Clone, Copy)]
pub enum Rights {
    ReadFile,
    ReadTree,
    UseDevice,
    OwnTree,
}

/// The version of Landlock that this kernel offers. The crate keeps that to itself, and the filter depends on it.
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

/// Rules that deny everything but `grants`.
pub fn rules<'a>(abi: u32, grants: impl Iterator<Item = &'a Grant>) -> Result<OwnedFd> {
    let abi = ABI::from(abi.cast_signed());
    // Later versions add rights over devices and sockets, which the filter governs on every kernel alike.
    let handled = AccessFs::from_all(abi.min(ABI::V3));
    let mut ruleset = Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(handled)?;
    if abi >= ABI::V4 {
        ruleset = ruleset.handle_access(AccessNet::from_all(ABI::V4))?;
    }
    if abi >= ABI::V6 {
        ruleset = ruleset.scope(Scope::from_all(ABI::V6))?;
    }
    let mut ruleset = ruleset.create()?;
    for Grant { descriptor, rights } in grants {
        ruleset = ruleset.add_rule(PathBeneath::new(descriptor, rights.flags() & handled))?;
    }
    Option::from(ruleset).context("the kernel made no Landlock rules")
}

/// One system call, so that it is safe in the child of `spawn`. The crate cannot enter rules that it was sent.
pub fn enter(rules: &OwnedFd) -> io::Result<()> {
    // SAFETY: touches no memory.
    checked(unsafe { libc::syscall(libc::SYS_landlock_restrict_self, rules.as_raw_fd(), 0) })
        .map(drop)
}

impl Rights {
    fn flags(self) -> BitFlags<AccessFs> {
        match self {
            Self::ReadFile => make_bitflags!(AccessFs::{Execute | ReadFile}),
            Self::ReadTree => make_bitflags!(AccessFs::{Execute | ReadFile | ReadDir}),
            Self::UseDevice => make_bitflags!(AccessFs::{ReadFile | WriteFile | Truncate}),
            Self::OwnTree => !make_bitflags!(AccessFs::{MakeChar | MakeBlock}),
        }
    }
}
