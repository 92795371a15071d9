//! A line on standard error that counts the work done and estimates the rest.

use std::collections::HashMap;
use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

pub struct Progress {
    total: usize,
    noun: &'static str,
    started: Instant,
    on_terminal: bool,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    done: usize,
    /// How much of what is done took no time.
    skipped: usize,
    /// For each item in progress, the time from the start at which it should end.
    ends: HashMap<usize, Duration>,
    /// The time from the start at which the line was last written.
    said: Duration,
}

impl Progress {
    pub fn new(total: usize, noun: &'static str) -> Self {
        Self {
            total,
            noun,
            started: Instant::now(),
            on_terminal: io::stderr().is_terminal(),
            state: Mutex::default(),
        }
    }

    pub fn advance(&self) {
        self.update(|state| state.done += 1);
    }

    /// Counts what an earlier run did, which says nothing of how long the rest will take.
    pub fn skip(&self) {
        self.update(|state| {
            state.done += 1;
            state.skipped += 1;
        });
    }

    /// Notes that one item needs `left` more, however quick the others are.
    pub fn foresee(&self, item: usize, left: Duration) {
        self.update(|state| {
            if left.is_zero() {
                state.ends.remove(&item);
            } else {
                state.ends.insert(item, self.started.elapsed() + left);
            }
        });
    }

    fn update(&self, change: impl FnOnce(&mut State)) {
        let state = &mut *self.state.lock().unwrap_or_else(PoisonError::into_inner);
        change(state);
        let elapsed = self.started.elapsed();
        // A log keeps every line, so it gets few.
        if elapsed < state.said + Duration::from_millis(if self.on_terminal { 200 } else { 10_000 })
        {
            return;
        }
        state.said = elapsed;
        let left = match state.time_left(self.total, elapsed).as_secs() + 1 {
            seconds @ ..120 => format!("{seconds} s"),
            seconds => format!("{} min", seconds / 60),
        };
        let line = format!(
            "{} of {} {}, about {left} left",
            state.done, self.total, self.noun
        );
        let _ = if self.on_terminal {
            write!(io::stderr(), "\r{line:60}")
        } else {
            writeln!(io::stderr(), "{line}")
        };
    }
}

impl State {
    fn time_left(&self, total: usize, elapsed: Duration) -> Duration {
        let timed = (self.done - self.skipped).max(1);
        let at_this_pace = elapsed.mul_f64(total.saturating_sub(self.done) as f64 / timed as f64);
        let slowest = self
            .ends
            .values()
            .max()
            .map_or(Duration::ZERO, |end| end.saturating_sub(elapsed));
        at_this_pace.max(slowest)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.on_terminal {
            let _ = write!(io::stderr(), "\r{:60}\r", "");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_slow_item_is_not_hidden_by_many_quick_ones() {
        let seconds = Duration::from_secs;
        let mut state = State {
            done: 99,
            ..State::default()
        };
        assert_eq!(
            state.time_left(100, seconds(396)).as_secs_f64().round(),
            4.0
        );
        state.ends.insert(7, seconds(1296));
        assert_eq!(state.time_left(100, seconds(396)), seconds(900));
    }
}
