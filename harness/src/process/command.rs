//! What to run, and what came of it.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::outcome::{Input, Limit, Limits, Turn, Visibility};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Command {
    /// The first is an absolute path.
    pub argv: Vec<String>,
    /// The whole environment, but for `variables`.
    pub environment: Vec<(String, String)>,
    /// The part of the environment that belongs to one case, and so is kept from a warm interpreter.
    pub variables: Vec<(String, String)>,
    pub folder: PathBuf,
    pub streams: Streams,
    /// What will be typed, as far as that is known. The program is never told.
    pub plan: Vec<Input>,
    pub limits: Limits,
    /// What it may read besides the system and its own folders.
    pub readable: Vec<PathBuf>,
    pub warm: Option<Warm>,
    pub resident: Option<Resident>,
    /// Whose code it runs. A build has none.
    pub tenant: Option<Tenant>,
    /// The program prints `WAITING_SIGN` before each read. Only the portable backend needs that.
    pub announces: bool,
}

/// An interpreter that forks for each run, instead of `argv` being started afresh.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Warm {
    pub argv: Vec<String>,
}

/// A process that stays to do one run after another, instead of `argv` being started afresh.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Resident {
    pub argv: Vec<String>,
    /// How many words at the start of a command it stands for. It is sent the rest.
    pub replaces: usize,
}

/// A resident runs the code of one submission only, and never goes on to a case of which students are shown more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tenant {
    pub work: u64,
    pub visibility: Visibility,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Streams {
    Terminal,
    Pipes { stdin: String },
}

impl Default for Streams {
    fn default() -> Self {
        Self::Pipes {
            stdin: String::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    /// Never empty. On pipes, the one turn is standard output.
    pub turns: Vec<Turn>,
    pub stderr: String,
    pub status: Status,
    /// It asked for more input than there was. On pipes, only the Linux backend sees this.
    ///
    /// A right program may do so too, to find the end. One read is all that can be seen of a C loop that reads for
    /// ever, since the library remembers the end.
    pub read_past_end: bool,
    /// It ran out of time on the clock, and a busy machine may be why. If not, another try would end the same way.
    pub held_up: bool,
    /// How long it was seen to sleep. Only the Linux backend sees this.
    pub asleep: std::time::Duration,
}

impl Run {
    pub fn last_turn(&self) -> &str {
        self.turns.last().map_or("", |turn| &turn.shown)
    }

    /// Whether the machine may be why it ended as it did, so that it should be run again with nothing else running.
    pub fn deserves_another_try(&self) -> bool {
        // This is how the system ends a program when all of them together leave it short of memory.
        const KILLED: Status = Status::Signalled(9);
        self.held_up || self.status == KILLED
    }

    /// Each turn, and then standard error.
    pub(super) fn outputs(&self) -> impl Iterator<Item = &str> {
        let turns = self.turns.iter().map(|turn| turn.shown.as_str());
        turns.chain([self.stderr.as_str()])
    }

    /// Everything that the program printed, bar standard error on pipes.
    pub fn printed(&self) -> String {
        self.turns.iter().map(|turn| turn.shown.as_str()).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    Exited(i32),
    Signalled(i32),
    Exceeded(Limit),
    /// It was stopped while it waited for an input that nobody had.
    LeftWaiting,
    /// The system would not start the file: it is no program for this machine.
    NotExecutable,
}

impl From<std::process::ExitStatus> for Status {
    fn from(status: std::process::ExitStatus) -> Self {
        #[cfg(unix)]
        match std::os::unix::process::ExitStatusExt::signal(&status) {
            Some(libc::SIGXCPU) => return Self::Exceeded(Limit::Cpu),
            Some(libc::SIGXFSZ) => return Self::Exceeded(Limit::Disk),
            Some(signal) => return Self::Signalled(signal),
            None => {}
        }
        // Windows reports a fault as an NTSTATUS; these are given the numbers of their Unix counterparts.
        match status.code().unwrap_or_default().cast_unsigned() {
            0xC000_0005 | 0xC000_00FD => Self::Signalled(11),
            0xC000_0094 => Self::Signalled(8),
            0xC000_0409 => Self::Signalled(6),
            code => Self::Exited(code.cast_signed()),
        }
    }
}
