//! Doing independent work on several threads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::{panic, thread};

/// Maps `items` on up to `jobs` threads, and keeps their order.
pub fn in_parallel<T: Sync, R: Send>(
    items: &[T],
    jobs: usize,
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let take_items = || {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        indices
            .map_while(|index| Some((index, work(items.get(index)?))))
            .collect::<Vec<_>>()
    };
    let mut results = thread::scope(|scope| {
        let others: Vec<_> = (1..jobs.min(items.len()))
            .map(|_| scope.spawn(take_items))
            .collect();
        let mut results = take_items();
        results.extend(others.into_iter().flat_map(|other| {
            other
                .join()
                .unwrap_or_else(|cause| panic::resume_unwind(cause))
        }));
        results
    });
    results.sort_unstable_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}
