//! Keeping each slot's helpers on one processor.
//!
//! A run is a chain of hand-overs between a warden, a launcher and a program. Left to the scheduler, the chains of all the
//! jobs wander and meet, and processors stand idle for a fifth of the time. A program itself may always use them all.

use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

fn members(set: &CpuSet) -> Vec<usize> {
    (0..CpuSet::MAX_CPU)
        .filter(|cpu| set.is_set(*cpu))
        .collect()
}

/// One for each of the first slots. With fewer jobs there are none, or every turnmark on a machine would crowd the same few.
pub fn homes(jobs: usize) -> Vec<usize> {
    Some(members(&sched_getaffinity(None).unwrap_or_default()))
        .filter(|all| all.len() <= jobs)
        .unwrap_or_default()
}

pub fn set_of(processors: impl IntoIterator<Item = usize>) -> CpuSet {
    let mut set = CpuSet::new();
    processors.into_iter().for_each(|cpu| set.set(cpu));
    set
}

/// Holds this thread and its children to `home`. Gives the processors that it had before, unless nothing changed.
fn move_to(home: Option<usize>) -> Option<CpuSet> {
    let home = set_of([home?]);
    let before = sched_getaffinity(None).ok()?;
    sched_setaffinity(None, &home).ok().map(|()| before)
}

/// Moves to `home` for good. Gives the processors that it had before, or none if nothing changed.
pub fn settle(home: Option<usize>) -> Vec<usize> {
    members(&move_to(home).unwrap_or_default())
}

/// Does `work` with this thread on `home`. What the thread starts afterwards is free again.
pub fn while_at<T>(home: Option<usize>, work: impl FnOnce() -> T) -> T {
    let before = move_to(home);
    let result = work();
    if let Some(before) = before {
        let _ = sched_setaffinity(None, &before);
    }
    result
}
