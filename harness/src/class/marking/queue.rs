//! Sharing a class among threads: each takes a student, and when none is left, helps with those in progress.
//!
//! A program that sleeps needs no core, so it must not keep one from the class. Its cases go to extra threads, which
//! multiply for as long as they find it idle, and end when they find it busy.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock, Weak};
use std::thread::{self, Scope};

use crate::mark::in_parallel;

/// How many extra threads each idle step calls for.
const GROWTH: usize = 3;
/// Idle programs still take memory.
const MOST_EXTRA_FOR_EACH_JOB: usize = 12;
const MOST_EXTRA: usize = 64;

/// Work in steps that any thread may take.
pub trait Task: Send + Sync {
    fn steps(&self) -> usize;
    fn step(&self, index: usize) -> Pace;
    /// Called once, after the last step.
    fn finish(self);
}

/// How a step spent its time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    Busy,
    Idle,
}

struct Opened<T> {
    task: T,
    next_step: AtomicUsize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// One of the `jobs` threads, with other tasks waiting for it.
    Worker,
    Extra,
    /// The last to hold the task, who must see it through.
    Finisher,
}

#[derive(Clone, Copy)]
struct Threads<'scope, 'env> {
    scope: &'scope Scope<'scope, 'env>,
    /// How many more extra threads there may be.
    spare: &'env AtomicUsize,
}

/// Does `count` tasks, with `jobs` busy steps at a time.
pub fn work_through<T: Task>(count: usize, jobs: usize, open: impl Fn(usize) -> Option<T> + Sync) {
    let opened: Vec<OnceLock<Weak<Opened<T>>>> = (0..count).map(|_| OnceLock::new()).collect();
    let spare = &AtomicUsize::new(MOST_EXTRA.min(jobs.saturating_mul(MOST_EXTRA_FOR_EACH_JOB)));
    // The turns after the last task's are for helping.
    let turns: Vec<_> = (0..count + jobs).collect();
    thread::scope(|scope| {
        let threads = Threads { scope, spare };
        in_parallel(&turns, jobs, |&turn| {
            for index in if turn < count {
                turn..turn + 1
            } else {
                0..count
            } {
                let mut own = None;
                let shared = opened[index].get_or_init(|| {
                    let next_step = AtomicUsize::new(0);
                    own = open(index).map(|task| Arc::new(Opened { task, next_step }));
                    own.as_ref().map_or_else(Weak::new, Arc::downgrade)
                });
                if let Some(opened) = own.or_else(|| shared.upgrade()) {
                    threads.take_steps(opened, Role::Worker);
                }
            }
        });
    });
}

impl<'scope> Threads<'scope, '_> {
    fn take_steps<T: Task + 'scope>(self, opened: Arc<Opened<T>>, role: Role) {
        while let Some(index) = opened.claim_step() {
            let should_leave = match opened.task.step(index) {
                Pace::Idle => self.add_threads(&opened) > 0 && role == Role::Worker,
                Pace::Busy => role == Role::Extra,
            };
            if should_leave {
                break;
            }
        }
        match Arc::into_inner(opened) {
            Some(opened) if opened.steps_left() > 0 => {
                self.take_steps(Arc::new(opened), Role::Finisher)
            }
            Some(opened) => opened.task.finish(),
            None => {}
        }
    }

    /// Gives how many it started.
    fn add_threads<T: Task + 'scope>(self, opened: &Arc<Opened<T>>) -> usize {
        let reserve = || {
            self.spare
                .fetch_update(Ordering::Relaxed, Ordering::Relaxed, |spare| {
                    spare.checked_sub(1)
                })
                .is_ok()
        };
        let start = || {
            let opened = Arc::clone(opened);
            let work = move || {
                self.take_steps(opened, Role::Extra);
                self.spare.fetch_add(1, Ordering::Relaxed);
            };
            thread::Builder::new()
                .spawn_scoped(self.scope, work)
                .is_ok()
        };
        (0..GROWTH.min(opened.steps_left()))
            .take_while(|_| reserve() && start())
            .count()
    }
}

impl<T: Task> Opened<T> {
    fn claim_step(&self) -> Option<usize> {
        Some(self.next_step.fetch_add(1, Ordering::Relaxed))
            .filter(|index| *index < self.task.steps())
    }

    fn steps_left(&self) -> usize {
        self.task
            .steps()
            .saturating_sub(self.next_step.load(Ordering::Relaxed))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{Condvar, Mutex};
    use std::time::Duration;

    use super::*;

    #[derive(Default)]
    struct Log {
        events: Mutex<Vec<String>>,
        changed: Condvar,
    }

    /// Task 0 is idle, and from its second step goes on only once task 1 has finished.
    struct Sleeper<'a>(usize, &'a Log);

    impl Task for Sleeper<'_> {
        fn steps(&self) -> usize {
            40
        }

        fn step(&self, index: usize) -> Pace {
            let Self(number, log) = self;
            let is_blocked = |events: &mut Vec<String>| {
                *number == 0 && index > 0 && !events.contains(&"finish 1".into())
            };
            let waited = log.changed.wait_timeout_while(
                log.events.lock().unwrap(),
                Duration::from_secs(5),
                is_blocked,
            );
            waited.unwrap().0.push(format!("step {number}.{index}"));
            if *number == 0 && index % 5 < 2 {
                Pace::Idle
            } else {
                Pace::Busy
            }
        }

        fn finish(self) {
            self.1
                .events
                .lock()
                .unwrap()
                .push(format!("finish {}", self.0));
            self.1.changed.notify_all();
        }
    }

    #[test]
    fn an_idle_task_does_not_hold_up_the_next_and_loses_no_step() {
        let log = Log::default();
        work_through(2, 1, |number| Some(Sleeper(number, &log)));
        let mut events = log.events.into_inner().unwrap();
        assert_eq!([&events[41], &events[81]], ["finish 1", "finish 0"]);
        events.sort();
        events.dedup();
        assert_eq!(events.len(), 82);
    }
}
