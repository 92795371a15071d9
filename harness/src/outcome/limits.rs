//! What one run may use.

use std::time::Duration;

use serde::{Deserialize, Serialize};

pub const MB: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Limits {
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: u64,
    pub output: u64,
    pub disk: u64,
    /// Processes and threads alive at once.
    pub processes: u64,
    /// The size to which the stack of the first thread may grow.
    pub stack: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Limit {
    Cpu,
    Wall,
    Memory,
    Output,
    Disk,
    Processes,
}

impl Limits {
    /// For compilers and checkers, whose needs have nothing to do with a case's limits.
    pub const TOOL: Self = Self {
        cpu: Duration::from_secs(60),
        wall: Duration::from_secs(120),
        memory: 2048 * MB,
        output: MB,
        disk: 512 * MB,
        processes: 512,
        stack: 8 * MB,
    };
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            cpu: Duration::from_secs(2),
            wall: Duration::from_secs(10),
            memory: 256 * MB,
            output: MB,
            disk: 64 * MB,
            processes: 128,
            stack: 8 * MB,
        }
    }
}

pub fn size_in_words(bytes: u64) -> String {
    match bytes {
        _ if bytes.is_multiple_of(MB) => format!("{} MB", bytes / MB),
        _ if bytes.is_multiple_of(1024) => format!("{} KB", bytes / 1024),
        _ => format!("{bytes} bytes"),
    }
}
