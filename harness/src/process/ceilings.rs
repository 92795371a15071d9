//! The limits that turnmark itself was started under (`ulimit`), which every program would inherit.
//!
//! They are lifted as far as the system allows. One that stays below what a run may use is our error, since the run
//! could fail through no fault of the program's.

use anyhow::{Result, bail};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::Run;
use crate::outcome::{Limits, MB};

/// How many files every program may have open.
pub const OPEN_FILES: u64 = 1024;
/// Enough for many slots. With no bound, a program that closes every possible descriptor would take seconds.
const OWN_OPEN_FILES: u64 = 8192;
/// Virtual machines reserve this much address space beyond what they use.
const RESERVED_ADDRESSES: u64 = 4096 * MB;

struct Need {
    resource: Resource,
    amount: u64,
    /// The option of `ulimit` that sets it, and how much of `amount` one of its units is.
    option: char,
    unit: u64,
    what: &'static str,
}

pub fn lift() {
    for Need { resource, .. } in needs(&Limits::default()) {
        let Rlimit { current, maximum } = getrlimit(resource);
        let wanted = match resource {
            Resource::Nofile => current.map(|current| current.max(OWN_OPEN_FILES)),
            // Each run sets its own, which needs only the hard limit to be out of the way.
            Resource::Stack => current,
            _ => None,
        };
        // Only root may raise a hard limit, and even root cannot have any number of files.
        let highest = wanted
            .filter(|_| resource == Resource::Nofile)
            .zip(maximum)
            .map(|(wanted, maximum)| wanted.max(maximum));
        let set = |maximum| {
            let current = wanted.into_iter().chain(maximum).min();
            setrlimit(resource, Rlimit { current, maximum })
        };
        let _ = set(highest).or_else(|_| set(maximum));
    }
}

/// Fails if a program could be stopped before it reaches `limits`.
pub fn check(limits: &Limits) -> Result<()> {
    for need in needs(limits) {
        let Some(ceiling) = getrlimit(need.resource).maximum else {
            continue;
        };
        let amount = match need.resource {
            Resource::Nproc => need.amount + tasks_in_use(ceiling.saturating_sub(need.amount)),
            _ => need.amount,
        };
        if ceiling < amount {
            bail!(
                "this account's hard limit on {} (`ulimit -H{}`) is {}, and a run may need {}. \
                 Raise it, or mark on another machine",
                need.what,
                need.option,
                ceiling / need.unit,
                amount.div_ceil(need.unit),
            );
        }
    }
    Ok(())
}

/// Fails if the run printed what a sanitizer prints when it cannot reserve its terabytes of addresses.
pub fn check_complaint(run: &Run) -> Result<()> {
    let is_limited = |resource| getrlimit(resource).maximum.is_some();
    if (is_limited(Resource::As) || is_limited(Resource::Data))
        && run.outputs().any(|text| text.contains("ulimit -v"))
    {
        bail!(
            "a program built with a sanitizer cannot start under this account's hard limit on memory \
             (`ulimit -Hv` or `-Hd`). Remove it, or mark on another machine"
        );
    }
    Ok(())
}

/// Holds this process and its children to `most`, or to less if that is all that it has. It makes only system calls.
pub fn lower(resource: Resource, most: u64) -> std::io::Result<()> {
    let most = getrlimit(resource).maximum.into_iter().chain([most]).min();
    let limit = Rlimit {
        current: most,
        maximum: most,
    };
    Ok(setrlimit(resource, limit)?)
}

fn needs(limits: &Limits) -> [Need; 7] {
    let need = |resource, amount, option, unit, what| Need {
        resource,
        amount,
        option,
        unit,
        what,
    };
    let addresses = limits.memory.saturating_add(RESERVED_ADDRESSES);
    [
        need(
            Resource::Cpu,
            limits.cpu.as_secs() + 1,
            't',
            1,
            "seconds of CPU time",
        ),
        need(
            Resource::Fsize,
            limits.disk,
            'f',
            1024,
            "a file's size in KB",
        ),
        need(Resource::Stack, limits.stack, 's', 1024, "the stack in KB"),
        need(Resource::As, addresses, 'v', 1024, "virtual memory in KB"),
        need(Resource::Data, addresses, 'd', 1024, "data in KB"),
        need(Resource::Nofile, OPEN_FILES, 'n', 1, "open files"),
        need(Resource::Nproc, limits.processes, 'u', 1, "processes"),
    ]
}

/// The limit on processes counts all of the user's. Any number up to `spare` will do if they are no more than that.
#[cfg(target_os = "linux")]
fn tasks_in_use(spare: u64) -> u64 {
    use std::fs;
    use std::os::unix::fs::MetadataExt;

    let everyones = tasks_on_system();
    if everyones <= spare {
        return everyones;
    }
    let user = rustix::process::getuid().as_raw();
    let processes = fs::read_dir("/proc").into_iter().flatten().flatten();
    processes
        .filter_map(|process| process.path().join("task").metadata().ok())
        .filter(|tasks| tasks.uid() == user)
        // A folder has two links, and one for each folder inside.
        .map(|tasks| tasks.nlink().saturating_sub(2))
        .sum()
}

#[cfg(not(target_os = "linux"))]
fn tasks_in_use(_spare: u64) -> u64 {
    0
}

#[cfg(target_os = "linux")]
pub fn tasks_on_system() -> u64 {
    let load = std::fs::read_to_string("/proc/loadavg").unwrap_or_default();
    load.split(['/', ' '])
        .nth(4)
        .and_then(|tasks| tasks.parse().ok())
        .unwrap_or(1 << 16)
}
