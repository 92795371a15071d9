//! Keeping each slot's helpers on one processor.
//!
//! A run is a chain of hand-overs between a warden, a launcher and a program. Left to the scheduler, the chains of all the
//! jobs wander and meet, and processors stand idle for a fifth of the time. A program itself may always use them all.

use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

/// The processors that this process may use.
fn allowed() -> Vec<usize> {
    let set = sched_getaffinity(None).unwrap_or_default();
    (0..CpuSet::MAX_CPU)
        .filter(|cpu| set.is_set(*cpu))
        .collect()
}

/// One for each of the first slots. With fewer jobs there are none, or every turnmark on a machine would crowd the same few.
pub fn homes(jobs: usize) -> Vec<usize> {
    Some(allowed())
        .filter(|all| all.len() <= jobs)
        .unwrap_or_default()
}

pub fn set_of(processors: impl IntoIterator<Item = usize>) -> CpuSet {
    let mut set = CpuSet::new();
    processors.into_iter().for_each(|cpu| set.set(cpu));
    set
}

/// Holds this thread and its children to `home`. Gives the processors that it had before, or none if nothing changed.
pub fn settle(home: Option<usize>) -> Vec<usize> {
    let before = allowed();
    let has_moved = home.is_some_and(|home| sched_setaffinity(None, &set_of([home])).is_ok());
    if has_moved { before } else { Vec::new() }
}

/// Does `work` with this thread on `home`. What the thread starts afterwards is free again.
pub fn while_at<T>(home: Option<usize>, work: impl FnOnce() -> T) -> T {
    let before = settle(home);
    let result = work();
    if !before.is_empty() {
        let _ = sched_setaffinity(None, &set_of(before));
    }
    result
}
