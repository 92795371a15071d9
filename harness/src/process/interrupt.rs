//! Ctrl-C, and its kin: ending every program and clearing up before we go.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::portable;

pub(super) type Halt = Option<Box<dyn Fn() + Send>>;

/// How to halt the newest runner.
static HALT: Mutex<Halt> = Mutex::new(None);

/// From now on an interrupt clears up, and then calls `exit`.
pub fn on_interrupt(exit: fn()) {
    // SAFETY: only reads and restores how a signal is handled.
    #[cfg(unix)]
    let is_under_nohup = unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN };
    let _ = ctrlc::set_handler(move || {
        let halt = held();
        halt.as_ref().map_or_else(portable::end_all, |halt| halt());
        exit();
    });
    #[cfg(unix)]
    if is_under_nohup {
        // SAFETY: as above.
        unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    }
}

/// While this is held, an interrupt waits.
pub(super) fn held() -> MutexGuard<'static, Halt> {
    HALT.lock().unwrap_or_else(PoisonError::into_inner)
}
