//! Turning a launcher's request into a program. The child borrows the launcher's memory until it has become the
//! program, as with `vfork`: copying that memory would take longer than a small C program runs.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::os::fd::OwnedFd;
use std::time::Duration;
use std::{io, ptr, thread};

use anyhow::{Result, bail};
use rustix::io::Errno;
use rustix::process::{Resource, Signal, set_parent_process_death_signal};
use rustix::thread::{CpuSet, sched_setaffinity};

use super::super::ceilings::lower;
use super::{checked, landlock, processors};

/// In words of 16 bytes, which is the alignment that a stack needs.
pub const STACK: usize = 4096;

struct Plan<'a> {
    folder: &'a CStr,
    limits: [(Resource, u64); 2],
    processors: CpuSet,
    argv: Vec<*const c_char>,
    environment: Vec<*const c_char>,
    streams: [&'a OwnedFd; 3],
    rules: Option<&'a OwnedFd>,
    trouble: Option<Errno>,
}

/// Gives the child, and why it could not become the program, if so.
pub fn spawn(
    request: &str,
    descriptors: Vec<OwnedFd>,
    stack: &mut [u128],
) -> Result<(i32, Option<Errno>)> {
    let fields = request
        .as_bytes()
        .split_inclusive(|byte| *byte == 0)
        .map(CStr::from_bytes_with_nul);
    let fields = fields.collect::<Result<Vec<_>, _>>()?;
    let (
        [folder, seconds, largest_file, cpus, count, rest @ ..],
        [input, output, error, rules @ ..],
    ) = (&fields[..], &descriptors[..])
    else {
        bail!("the warden has gone")
    };
    let (argv, environment) = rest.split_at(count.to_str()?.parse()?);
    let pointers = |texts: &[&CStr]| {
        texts
            .iter()
            .map(|text| text.as_ptr())
            .chain([ptr::null()])
            .collect()
    };
    let mut plan = Plan {
        folder,
        limits: [
            (Resource::Cpu, seconds.to_str()?.parse()?),
            (Resource::Fsize, largest_file.to_str()?.parse()?),
        ],
        processors: processors::set_of(cpus.to_str()?.split(',').flat_map(str::parse)),
        argv: pointers(argv),
        environment: pointers(environment),
        streams: [input, output, error],
        rules: rules.first(),
        trouble: None,
    };
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // SAFETY: the child shares this process's memory, and even this thread's `errno`, until it executes or exits.
    // - A launcher has one thread, and CLONE_VFORK keeps it asleep until then. So nothing else uses `plan`, `stack` or
    //   the strings that `plan` points to, and they outlive the child's use of them.
    // - The child can be killed at any instruction. So `child` and all that it calls must not allocate, free, lock or
    //   panic, which could leave our heap or a lock half changed. They make system calls, and write only `plan.trouble`.
    // - `stack` is aligned, and has no guard page. Its 64 KB are far more than those few frames need.
    // - A signal handler would run on our memory. The only ones here are our runtime's, for faults.
    // - Descriptors, folders, limits and signal actions are the child's own copies, since no flag shares them.
    let pid = checked(unsafe {
        libc::clone(
            child,
            stack.as_mut_ptr_range().end.cast(),
            flags,
            (&raw mut plan).cast(),
        )
    })?;
    Ok((pid as i32, plan.trouble))
}

extern "C" fn child(plan: *mut c_void) -> c_int {
    // SAFETY: `spawn` passes its plan, and does not touch it meanwhile.
    let plan = unsafe { &mut *plan.cast::<Plan<'_>>() };
    let error = confine(plan).err().unwrap_or_else(|| execute(plan));
    plan.trouble = Errno::from_io_error(&error);
    126
}

fn confine(plan: &Plan<'_>) -> io::Result<()> {
    set_parent_process_death_signal(Some(Signal::KILL))?;
    rustix::process::setsid()?;
    let [input, output, error] = plan.streams;
    rustix::stdio::dup2_stdin(input)?;
    rustix::stdio::dup2_stdout(output)?;
    rustix::stdio::dup2_stderr(error)?;
    // Fails, harmlessly, on a pipe.
    let _ = rustix::process::ioctl_tiocsctty(input);
    rustix::process::chdir(plan.folder)?;
    plan.limits
        .iter()
        .try_for_each(|(resource, most)| lower(*resource, *most))?;
    if plan.processors.count() > 0 {
        sched_setaffinity(None, &plan.processors)?;
    }
    plan.rules.map_or(Ok(()), landlock::enter)
}

fn execute(plan: &Plan<'_>) -> io::Error {
    for _ in 0..1000 {
        // SAFETY: both lists end in a null pointer, and their strings outlive the call.
        unsafe { libc::execve(plan.argv[0], plan.argv.as_ptr(), plan.environment.as_ptr()) };
        let error = io::Error::last_os_error();
        // A process that turnmark is starting can briefly hold a just-written program open.
        if error.kind() != io::ErrorKind::ExecutableFileBusy {
            return error;
        }
        thread::sleep(Duration::from_millis(2));
    }
    Errno::TXTBSY.into()
}
