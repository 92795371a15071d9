//! What a test may need of the machine that it runs on, and cannot install.
#![cfg(target_os = "linux")]

use std::io::Write;
use std::path::PathBuf;
use std::process::Command;

use crate::desk::installed_folder;

#[derive(Clone, Copy, Debug)]
pub enum Facility {
    Root,
    /// With the right to mount in them, which Ubuntu 24.04 withholds.
    UserNamespaces,
}

/// If the machine refuses, this says aloud that the test did not run. In CI it fails the test.
pub fn offers(facility: Facility) -> bool {
    let is_offered = match facility {
        Facility::Root => rustix::process::geteuid().is_root(),
        Facility::UserNamespaces => Command::new("unshare")
            .args(["--map-root-user", "--pid", "--fork", "--mount-proc", "true"])
            .output()
            .is_ok_and(|output| output.status.success()),
    };
    if !is_offered {
        announce_lack(&format!("{facility:?}"));
    }
    is_offered
}

/// A program that Debian lacks, so that `.ci/install` can fetch it only where there is micromamba. It is missed as a facility is.
pub fn fetched(package: &str, program: &str) -> Option<PathBuf> {
    let path = Some(installed_folder(package).join(program)).filter(|path| path.exists());
    if path.is_none() {
        announce_lack(package);
    }
    path
}

fn announce_lack(what: &str) {
    let thread = std::thread::current();
    let test = thread.name().unwrap_or("a test");
    let notice = format!("NOT RUN: what needs {what} in {test}");
    assert!(std::env::var_os("CI").is_none(), "{notice}");
    // The test harness would hide what `eprintln!` prints.
    writeln!(std::io::stderr().lock(), "{notice}").unwrap();
}
