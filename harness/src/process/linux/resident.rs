//! A resident: one process that does run after run, for a language whose runtime is slow to start and cannot fork.
//!
//! It starts as any program does, inside the sandbox, and speaks through two calls that the filter puts to the warden:
//!
//! - `fsync(0)` asks for an *errand*. The warden writes that to a file in the temporary folder, as NUL-separated fields:
//!   the number of arguments, the arguments, then `NAME=value` pairs. It also puts the run's terminal or pipes in the
//!   place of the resident's standard streams, so the run is watched as any other is.
//! - `fsync(1)` says that the errand is done. The file then holds one byte, the exit status.
//!
//! A resident that may not be fit for another errand just exits. Between errands it is kept stopped.

use std::os::fd::{AsFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use anyhow::{Context, Result, bail, ensure};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{Pid, Resource, Rlimit, Signal, getrlimit, kill_process, prlimit};

use super::super::folder::read_plain_file;
use super::super::{Command, Tenant};
use super::access::Access;
use super::calls::{Answer, Call, Listener, Purpose};
use super::launcher::{Launcher, cpu_backstop};
use super::tree;
use crate::outcome::Limits;

const ERRAND: &str = ".turnmark-errand";
const LONGEST_START: Duration = Duration::from_secs(120);
/// The kernel's limits for the whole of its life. Each errand gets lower ones.
const LIFE: Limits = Limits {
    cpu: Duration::from_secs(1 << 30),
    disk: 1 << 50,
    ..Limits::TOOL
};

pub struct Resident {
    pub launcher: Launcher,
    pub kind: ResidentKind,
    /// That of its latest errand.
    pub tenant: Option<Tenant>,
    /// The slot's folder.
    root: PathBuf,
}

/// What a resident fixes for all of its errands.
#[derive(Clone, PartialEq, Eq)]
pub struct ResidentKind {
    argv: Vec<String>,
    environment: Vec<(String, String)>,
    folder: PathBuf,
    /// Landlock's rules cannot be changed, so a run that may read anything else needs another.
    readable: Vec<PathBuf>,
    stack: u64,
}

impl ResidentKind {
    pub fn of(command: &Command) -> Option<Self> {
        Some(Self {
            argv: command.resident.as_ref()?.argv.clone(),
            environment: command.environment.clone(),
            folder: command.folder.clone(),
            readable: command.readable.clone(),
            stack: command.limits.stack,
        })
    }
}

impl Resident {
    /// `launcher` must be a new one, and will start nothing else.
    pub fn start(
        launcher: Launcher,
        kind: ResidentKind,
        access: Option<&Access>,
        command: &Command,
        root: &Path,
    ) -> Result<Self> {
        let start = Command {
            argv: kind.argv.clone(),
            variables: Vec::new(),
            limits: LIFE,
            ..command.clone()
        };
        let rules = access
            .map(|access| access.rules(command, None))
            .transpose()?;
        let nothing = fs::File::options()
            .read(true)
            .write(true)
            .open("/dev/null")?;
        let mut descriptors = vec![nothing.as_fd(); 3];
        descriptors.extend(rules.as_deref().map(AsFd::as_fd));
        launcher.request(&start, &descriptors)?;
        Ok(Self {
            launcher,
            kind,
            tenant: command.tenant,
            root: root.to_owned(),
        })
    }

    /// Whether it has seen nothing that this run's program must not.
    pub fn may_serve(&self, tenant: Option<Tenant>) -> bool {
        match (self.tenant, tenant) {
            (Some(last), Some(next)) => {
                last.work == next.work && last.visibility <= next.visibility
            }
            (last, next) => last == next,
        }
    }

    /// Sets it going on these streams, and gives the CPU time that it had used before. After an error, nothing has run.
    pub fn begin(&self, command: &Command, streams: &[OwnedFd; 3]) -> Result<Duration> {
        self.signal(Signal::CONT);
        let listener = self
            .launcher
            .listener
            .as_ref()
            .context("there is no listener")?;
        let mut call = self.wait_until_ready(listener)?;
        let pid = self.pid().context("the resident has gone")?;
        let used = tree::read(pid.as_raw_pid())
            .context("the resident has gone")?
            .cpu;
        let seconds = cpu_backstop(used + command.limits.cpu);
        set_soft_limit(pid, Resource::Cpu, seconds, LIFE.cpu.as_secs())?;
        set_soft_limit(pid, Resource::Fsize, command.limits.disk + 1, LIFE.disk)?;
        fs::write(self.root.join("tmp").join(ERRAND), errand(command)?)?;
        // Our own signals may still interrupt its call, which it then makes again.
        while let Err(error) = hand_over(listener, &call, streams) {
            let was_interrupted = matches!(
                Errno::from_io_error(&error),
                Some(Errno::NOENT | Errno::SRCH)
            );
            ensure!(was_interrupted, error);
            call = self.wait_until_ready(listener)?;
        }
        Ok(used)
    }

    /// Stops it, now that its errand is done, and gives the errand's exit status.
    pub fn rest(&self) -> Result<i32> {
        self.signal(Signal::STOP);
        let temporary = self.root.join("tmp");
        let status =
            read_plain_file(&temporary, ERRAND, 1).and_then(|bytes| bytes.first().copied());
        fs::remove_file(temporary.join(ERRAND))?;
        Ok(status.context("the resident gave no status")?.into())
    }

    /// Whether its errand has left nothing behind that would count against the next one.
    pub fn is_tidy(&self, limits: &Limits) -> bool {
        let [process] = &self.processes()[..] else {
            return false;
        };
        let open = fs::read_dir(format!("/proc/{}/fd", process.pid));
        let mut files = open
            .into_iter()
            .flatten()
            .flatten()
            .flat_map(|entry| fs::read_link(entry.path()));
        2 * process.threads.len() as u64 <= limits.processes
            && !files.any(|file| file.starts_with(&self.root))
    }

    /// Lets it start up or wake, and gives the call with which it then asks for an errand.
    fn wait_until_ready(&self, listener: &Listener) -> Result<Call> {
        loop {
            let mut watched = [
                PollFd::new(listener, PollFlags::IN),
                PollFd::new(&self.launcher.socket, PollFlags::IN),
            ];
            let timeout = Timespec::try_from(LONGEST_START)?;
            let woken = rustix::io::retry_on_intr(|| poll(&mut watched, Some(&timeout)))?;
            ensure!(
                woken > 0 && watched[1].revents().is_empty(),
                "the resident does not start"
            );
            let Some(call) = listener.receive() else {
                continue;
            };
            let answer = match call.purpose() {
                Purpose::Ready => return Ok(call),
                Purpose::Done => Answer::Return(Ok(())),
                Purpose::Read | Purpose::NewThread | Purpose::Exit => Answer::Proceed,
                Purpose::Other => call.serve(&self.root, self.launcher.pid, || self.processes())?,
            };
            // It fails only if the call was interrupted, and then it is made again.
            let _ = listener.answer(&call, answer);
        }
    }

    fn processes(&self) -> Vec<tree::Process> {
        tree::descend(tree::children(self.launcher.pid), LIFE.processes)
    }

    fn pid(&self) -> Option<Pid> {
        Pid::from_raw(*tree::children(self.launcher.pid).first()?)
    }

    fn signal(&self, signal: Signal) {
        // One that has gone shows in its launcher's next event.
        let _ = self.pid().map(|pid| kill_process(pid, signal));
    }
}

fn hand_over(listener: &Listener, call: &Call, streams: &[OwnedFd; 3]) -> io::Result<()> {
    for (number, stream) in (0..).zip(streams) {
        listener.replace_descriptor(call, number, stream)?;
    }
    listener.answer(call, Answer::Return(Ok(())))
}

fn errand(command: &Command) -> Result<String> {
    let replaced = command
        .resident
        .as_ref()
        .map_or(0, |resident| resident.replaces);
    let arguments = &command.argv[replaced..];
    let mut fields = vec![arguments.len().to_string()];
    fields.extend_from_slice(arguments);
    fields.extend((command.variables.iter()).map(|(name, value)| format!("{name}={value}")));
    if fields.iter().any(|field| field.contains('\0')) {
        bail!("an argument cannot hold a NUL character");
    }
    Ok(fields.join("\0"))
}

fn set_soft_limit(pid: Pid, resource: Resource, soft: u64, hard: u64) -> io::Result<()> {
    let hard = getrlimit(resource)
        .maximum
        .map_or(hard, |ours| ours.min(hard));
    let limit = Rlimit {
        current: Some(soft.min(hard)),
        maximum: Some(hard),
    };
    Ok(prlimit(Some(pid), resource, limit).map(drop)?)
}
