//! Running programs: folders, terminals, limits and the sandbox. All `unsafe` and all per-OS code is here.
//!
//! A [`Runner`] lends out [`Slot`]s. A slot is a pair of folders and a backend that runs one program at a time:
//! `linux`, which sees a program wait for input and can isolate it, or `portable`, which works anywhere.
#![expect(unsafe_code, reason = "system calls")]

#[cfg(unix)]
mod ceilings;
mod command;
mod conversation;
mod folder;
mod interrupt;
#[cfg(target_os = "linux")]
mod linux;
mod partner;
mod portable;
mod runner;
mod space;
#[cfg(unix)]
mod terminal;
mod workspace;

pub use command::{Command, Resident, Run, Status, Streams, Tenant, Warm};
pub use conversation::{Fit, Silent, Typist};
pub use folder::{is_executable, read_plain_file};
pub use interrupt::on_interrupt;
pub use partner::Partner;
pub use portable::{WAITING_SIGN, as_written, run_trusted};
pub use runner::{Policy, Runner, Slot};

/// Serves as one of turnmark's own helper processes if that is what this one was started for, and gives its exit status.
pub fn serve_as_helper() -> Option<u8> {
    #[cfg(target_os = "linux")]
    return linux::serve_as_helper();
    #[cfg(not(target_os = "linux"))]
    None
}
