//! Noticing a program that waits for its terminal without reading descriptor 0, as event loops and line editors do.

use std::fs;
use std::os::unix::fs::{FileTypeExt, MetadataExt};

use super::calls::memory;
use super::tree::Process;

/// The device number of /dev/tty, which for a run is its terminal.
const CONTROLLING_TERMINAL: u64 = 5 << 8;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wait {
    /// It would take input, but may be waiting for something else as well, such as a timer.
    Polling,
    /// Only input will wake it.
    Reading,
}

/// How a thread waits on the terminal that has this device number, if one does and every thread is asleep.
pub fn on_terminal(processes: &[Process], device: u64) -> Option<Wait> {
    let mut wait = None;
    for &thread in processes.iter().flat_map(|process| &process.threads) {
        let Ok(call) = fs::read_to_string(format!("/proc/{thread}/syscall")) else {
            continue;
        };
        if call.starts_with("running") {
            return None;
        }
        let mut words = call.split_whitespace();
        let number = modern(
            words
                .next()
                .and_then(|word| word.parse().ok())
                .unwrap_or(-1),
        );
        let arguments: Vec<u64> = words
            .filter_map(|word| u64::from_str_radix(word.trim_start_matches("0x"), 16).ok())
            .collect();
        if awaited(thread, number, &arguments)
            .into_iter()
            .any(|descriptor| is_terminal(thread, descriptor, device))
        {
            wait = wait.max(Some(match number {
                libc::SYS_read | libc::SYS_readv | libc::SYS_splice => Wait::Reading,
                _ => Wait::Polling,
            }));
        }
    }
    wait
}

pub fn is_terminal(thread: i32, descriptor: u64, device: u64) -> bool {
    let file = fs::metadata(format!("/proc/{thread}/fd/{descriptor}"));
    file.is_ok_and(|file| {
        file.file_type().is_char_device() && [device, CONTROLLING_TERMINAL].contains(&file.rdev())
    })
}

/// The descriptors from which a sleeping thread wants to read.
fn awaited(thread: i32, number: libc::c_long, arguments: &[u64]) -> Vec<u64> {
    let [first, second, ..] = arguments[..] else {
        return Vec::new();
    };
    match number {
        libc::SYS_read | libc::SYS_readv | libc::SYS_splice => vec![first],
        libc::SYS_pselect6 => {
            let set = memory(thread, second, 16).unwrap_or_default();
            (0..first.min(set.len() as u64 * 8))
                .filter(|bit| set[*bit as usize / 8] >> (bit % 8) & 1 == 1)
                .collect()
        }
        libc::SYS_ppoll => {
            let entries = memory(thread, first, second.min(128) as usize * 8).unwrap_or_default();
            let reading = entries
                .as_chunks::<8>()
                .0
                .iter()
                .filter(|entry| entry[4] & libc::POLLIN as u8 != 0);
            reading
                .map(|entry| u32::from_ne_bytes([entry[0], entry[1], entry[2], entry[3]]).into())
                .collect()
        }
        libc::SYS_epoll_pwait | libc::SYS_epoll_pwait2 => {
            let listing =
                fs::read_to_string(format!("/proc/{thread}/fdinfo/{first}")).unwrap_or_default();
            let reading = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["tfd:", descriptor, "events:", events, ..]
                    if u32::from_str_radix(events, 16).ok()? & 1 == 1 =>
                {
                    descriptor.parse().ok()
                }
                _ => None,
            };
            listing.lines().filter_map(reading).collect()
        }
        _ => Vec::new(),
    }
}

/// The newer call that takes the same first arguments.
fn modern(number: libc::c_long) -> libc::c_long {
    match number {
        #[cfg(target_arch = "x86_64")]
        libc::SYS_select => libc::SYS_pselect6,
        #[cfg(target_arch = "x86_64")]
        libc::SYS_poll => libc::SYS_ppoll,
        #[cfg(target_arch = "x86_64")]
        libc::SYS_epoll_wait => libc::SYS_epoll_pwait,
        other => other,
    }
}
