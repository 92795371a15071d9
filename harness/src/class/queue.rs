//! Sharing a class among threads: each takes a student, and when none is left, helps with those in progress.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock, Weak};

use crate::mark::in_parallel;

/// Work in steps that any thread may take.
pub trait Task: Send + Sync {
    fn steps(&self) -> usize;
    fn step(&self, index: usize);
    /// Called once, after the last step.
    fn finish(self);
}

/// Does `count` tasks, of which at most `jobs` are in memory at once.
pub fn work_through<T: Task>(count: usize, jobs: usize, open: impl Fn(usize) -> Option<T> + Sync) {
    let opened: Vec<OnceLock<Weak<(T, AtomicUsize)>>> =
        (0..count).map(|_| OnceLock::new()).collect();
    // The turns after the last task's are for helping.
    in_parallel(&(0..count + jobs).collect::<Vec<_>>(), jobs, |&turn| {
        let range = if turn < count {
            turn..turn + 1
        } else {
            0..count
        };
        for index in range {
            let mut own = None;
            let shared = opened[index].get_or_init(|| {
                own = open(index).map(|task| Arc::new((task, AtomicUsize::new(0))));
                own.as_ref().map_or_else(Weak::new, Arc::downgrade)
            });
            own.or_else(|| shared.upgrade())
                .into_iter()
                .for_each(take_steps);
        }
    });
}

fn take_steps<T: Task>(shared: Arc<(T, AtomicUsize)>) {
    let (task, next) = &*shared;
    let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
    indices
        .take_while(|index| *index < task.steps())
        .for_each(|index| task.step(index));
    if let Some((task, _)) = Arc::into_inner(shared) {
        task.finish();
    }
}
