//! Moving a warden into namespaces of its own, where it is process 1 and sees no network and no other process.

use std::{fs, io};

use rustix::mount::{MountFlags, MountPropagationFlags, mount, mount_change};
use rustix::process::{Pid, WaitOptions, getegid, geteuid, waitpid};

use super::checked;

/// Returns true in the new process 1. In the process left outside it returns false, once that one has ended.
pub fn enter() -> io::Result<bool> {
    let (user, group) = (geteuid().as_raw(), getegid().as_raw());
    let kinds = libc::CLONE_NEWUSER
        | libc::CLONE_NEWPID
        | libc::CLONE_NEWNS
        | libc::CLONE_NEWNET
        | libc::CLONE_NEWIPC;
    // SAFETY: a warden has one thread.
    checked(unsafe { libc::unshare(kinds) })?;
    fs::write("/proc/self/setgroups", "deny")?;
    fs::write("/proc/self/uid_map", format!("{user} {user} 1"))?;
    fs::write("/proc/self/gid_map", format!("{group} {group} 1"))?;

    // SAFETY: as above.
    if let Some(inside) = Pid::from_raw(checked(unsafe { libc::fork() })? as i32) {
        waitpid(Some(inside), WaitOptions::empty())?;
        return Ok(false);
    }
    mount_change(
        "/",
        MountPropagationFlags::PRIVATE | MountPropagationFlags::REC,
    )?;
    mount(
        "proc",
        "/proc",
        "proc",
        MountFlags::NOSUID | MountFlags::NODEV | MountFlags::NOEXEC,
        None,
    )?;
    Ok(true)
}
