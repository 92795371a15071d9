//! A line on standard error that counts the work done and estimates the rest.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

pub struct Progress {
    total: usize,
    noun: &'static str,
    started: Instant,
    on_terminal: bool,
    /// How much of what is done took no time.
    skipped: AtomicUsize,
    /// How much is done, and when that was last said.
    state: Mutex<(usize, Instant)>,
}

impl Progress {
    pub fn new(total: usize, noun: &'static str) -> Self {
        let started = Instant::now();
        Self {
            total,
            noun,
            started,
            on_terminal: io::stderr().is_terminal(),
            skipped: AtomicUsize::new(0),
            state: Mutex::new((0, started)),
        }
    }

    /// Counts what an earlier run did, which says nothing of how long the rest will take.
    pub fn skip(&self) {
        self.skipped.fetch_add(1, Ordering::Relaxed);
        self.advance();
    }

    pub fn advance(&self) {
        let (done, said) = &mut *self.state.lock().unwrap_or_else(PoisonError::into_inner);
        *done += 1;
        // A log keeps every line, so it gets few.
        if said.elapsed() < Duration::from_millis(if self.on_terminal { 200 } else { 10_000 }) {
            return;
        }
        *said = Instant::now();
        let timed = done
            .saturating_sub(self.skipped.load(Ordering::Relaxed))
            .max(1);
        let share_left = self.total.saturating_sub(*done) as f64 / timed as f64;
        let left = match self.started.elapsed().mul_f64(share_left).as_secs() + 1 {
            seconds @ ..120 => format!("{seconds} s"),
            seconds => format!("{} min", seconds / 60),
        };
        let line = format!("{done} of {} {}, about {left} left", self.total, self.noun);
        let _ = if self.on_terminal {
            write!(io::stderr(), "\r{line:60}")
        } else {
            writeln!(io::stderr(), "{line}")
        };
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.on_terminal {
            let _ = write!(io::stderr(), "\r{:60}\r", "");
        }
    }
}
