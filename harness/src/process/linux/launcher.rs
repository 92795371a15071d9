//! The launcher, from both sides. A warm interpreter speaks the same packets as `serve`.
//!
//! A request is a list of NUL-ended fields: the folder, CPU seconds, the largest file, any processors to move to (with
//! commas between them), the number of arguments, the arguments, then `NAME=value` pairs. With it come standard input,
//! output and error, and the Landlock rules if there are any. The launcher answers `ended STATUS MICROSECONDS
//! KILOBYTES`, after `failed: WHY` or `unrunnable` if the program could not start. A warm interpreter forks first and
//! its fork takes the request, so that it never holds anything of a case; it forks again when it is sent `next`.

use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{self, ExitStatus};
use std::time::Duration;
use std::{env, fs, io, mem};

use anyhow::{Context, Result, bail, ensure};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;
use rustix::net::{AddressFamily, SocketFlags, SocketType, socketpair};
use rustix::process::{Resource, Signal, set_parent_process_death_signal};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities, set_no_new_privs};

use super::super::Command;
use super::super::ceilings::{self, lower};
use super::calls::{Answer, Listener};
use super::filter::Filter;
use super::{LAUNCHER, checked, filter, helper, landlock, packet, spawn, tree};
use crate::outcome::Limits;

/// A launcher's first packet is one of these. The second is followed by an error number.
const READY: &str = "ready";
const REFUSED: &str = "refused ";

pub struct Launcher {
    pub pid: i32,
    pub socket: OwnedFd,
    pub listener: Option<Listener>,
    is_warm: bool,
    /// As a request lists them.
    processors: String,
}

/// What all of a warden's programs start with. The warden's own priority and processor are not theirs.
pub struct Heritage {
    pub filter: Filter,
    pub priority: i32,
    /// Empty if they are the warden's after all.
    pub processors: Vec<usize>,
}

pub enum Event {
    Ended {
        status: ExitStatus,
        cpu: Duration,
        memory: u64,
    },
    Unrunnable,
    Gone,
}

/// What a launcher fixes for all of its programs. Commands that agree in this share one.
#[derive(Clone, PartialEq, Eq)]
pub struct LauncherKind {
    /// A program lays out its memory by this limit as it starts, so a fork could not change it.
    stack: u64,
    interpreter: Option<Interpreter>,
}

#[derive(Clone, PartialEq, Eq)]
struct Interpreter {
    argv: Vec<String>,
    environment: Vec<(String, String)>,
}

impl LauncherKind {
    /// The launcher that starts each program afresh.
    pub fn cold(limits: &Limits) -> Self {
        Self {
            stack: limits.stack,
            interpreter: None,
        }
    }

    /// The interpreter that could fork for this command.
    pub fn warm(command: &Command) -> Option<Self> {
        let interpreter = Interpreter {
            argv: command.warm.as_ref()?.argv.clone(),
            environment: command.environment.clone(),
        };
        Some(Self {
            stack: command.limits.stack,
            interpreter: Some(interpreter),
        })
    }
}

impl Launcher {
    pub fn start(heritage: &Heritage, kind: &LauncherKind) -> Result<Self> {
        let (socket, theirs) = socketpair(
            AddressFamily::UNIX,
            SocketType::SEQPACKET,
            SocketFlags::CLOEXEC,
            None,
        )?;
        let mut command = helper(LAUNCHER, theirs);
        command.args([
            serde_json::to_string(&heritage.filter)?,
            heritage.priority.to_string(),
            kind.stack.to_string(),
        ]);
        if let Some(Interpreter { argv, environment }) = &kind.interpreter {
            command.args(argv).envs(environment.iter().cloned());
        }
        let pid = command
            .spawn()
            .context("cannot start a launcher process")?
            .id()
            .cast_signed();
        drop(command);
        let mut buffer = [0; 512];
        let (greeting, mut descriptors) = packet::receive(&socket, &mut buffer)?;
        match greeting.strip_prefix(REFUSED).map(str::parse) {
            Some(Ok(libc::EBUSY)) => bail!(
                "another program already holds the one seccomp listener that Linux allows. On WSL2, take \
                 `networkingMode=mirrored` out of .wslconfig and run `wsl --shutdown`"
            ),
            Some(Ok(errno)) => bail!(
                "this system refuses a seccomp filter with a listener ({}). It needs Linux 5.5, and a container \
                 that allows it",
                io::Error::from_raw_os_error(errno)
            ),
            _ => ensure!(greeting == READY, "a launcher process could not start"),
        }
        let processors: Vec<_> = heritage.processors.iter().map(usize::to_string).collect();
        let launcher = Self {
            processors: processors.join(","),
            pid,
            listener: descriptors.pop().map(Listener::new),
            socket,
            is_warm: kind.interpreter.is_some(),
        };
        launcher.try_out(heritage.filter)?;
        Ok(launcher)
    }

    /// Does once what every run depends on, since a system can offer a listener and still refuse the rest.
    fn try_out(&self, filter: Filter) -> Result<()> {
        let look = |file| fs::File::open(format!("/proc/{}/{file}", self.pid));
        let Some(listener) = &self.listener else {
            return Ok(look("syscall").map(drop)?);
        };
        if filter.isolate {
            look("mem").context(
                "this system does not let a process look into its own children. \
                 Set `kernel.yama.ptrace_scope` to 1 or less",
            )?;
        }
        let mut watched = [
            PollFd::new(listener, PollFlags::IN),
            PollFd::new(&self.socket, PollFlags::IN),
        ];
        rustix::io::retry_on_intr(|| poll(&mut watched, None))?;
        let has_called = watched[0].revents().contains(PollFlags::IN);
        let call = has_called.then(|| listener.receive()).flatten();
        listener
            .answer(
                &call.context("a launcher process has gone")?,
                Answer::Proceed,
            )
            .context("this kernel's seccomp listener cannot let a call go on. It needs Linux 5.5")
    }

    pub fn request(&self, command: &Command, descriptors: &[BorrowedFd<'_>]) -> Result<()> {
        // The warden enforces these limits itself; the kernel's are for when it cannot keep up.
        let (seconds, largest_file) = (cpu_backstop(command.limits.cpu), command.limits.disk + 1);
        let mut fields = vec![
            command.folder.to_string_lossy().into_owned(),
            seconds.to_string(),
            largest_file.to_string(),
            self.processors.clone(),
            command.argv.len().to_string(),
        ];
        fields.extend(command.argv.iter().cloned());
        let inherited = if self.is_warm {
            &[][..]
        } else {
            &command.environment
        };
        fields.extend(
            inherited
                .iter()
                .chain(&command.variables)
                .map(|(name, value)| format!("{name}={value}")),
        );
        ensure!(
            !fields.iter().any(|field| field.contains('\0')),
            "an argument cannot hold a NUL character"
        );
        let text = fields.join("\0") + "\0";
        ensure!(
            text.len() <= packet::LONGEST,
            "the arguments and draws take more than 128 KB"
        );
        // A launcher that has gone shows in its next event.
        let _ = packet::send(&self.socket, &text, descriptors);
        Ok(())
    }

    /// Whether the request still waits for the launcher, which may be starting up.
    pub fn is_behind(&self) -> bool {
        let mut unsent: libc::c_int = 0;
        // SAFETY: the kernel writes one `int`.
        unsafe { libc::ioctl(self.socket.as_raw_fd(), libc::TIOCOUTQ, &mut unsent) };
        unsent > 0
    }

    pub fn next_event(&self) -> Result<Event> {
        let mut buffer = [0; 512];
        let Ok((text, _)) = packet::receive(&self.socket, &mut buffer) else {
            return Ok(Event::Gone);
        };
        Ok(match text.split(' ').collect::<Vec<_>>()[..] {
            ["ended", status, cpu, memory] => Event::Ended {
                status: ExitStatus::from_raw(status.parse()?),
                cpu: Duration::from_micros(cpu.parse()?),
                memory: memory.parse::<u64>()? * 1024,
            },
            ["unrunnable"] => Event::Unrunnable,
            [""] => Event::Gone,
            _ => bail!("starting the program {text}"),
        })
    }

    /// Lets a warm interpreter fork for the next run, now that nothing would mistake the fork for a leftover.
    pub fn release(&self) {
        if self.is_warm {
            let _ = packet::send(&self.socket, "next", &[]);
        }
    }
}

/// The kernel's limit, in seconds, on a process that may use `allowed`. It counts by ticks, and under load can be a tenth ahead.
pub fn cpu_backstop(allowed: Duration) -> u64 {
    (allowed * 3 / 2).as_secs() + 2
}

pub fn serve() -> Result<()> {
    let socket = rustix::io::fcntl_dupfd_cloexec(io::stdin(), 3)?;
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [filter, priority, stack, interpreter @ ..] = &arguments[..] else {
        bail!("too few arguments")
    };
    match confine(
        serde_json::from_str(filter)?,
        priority.parse()?,
        stack.parse()?,
    ) {
        Ok(listener) => packet::send(
            &socket,
            READY,
            listener.as_ref().map(AsFd::as_fd).as_slice(),
        )?,
        Err(error) => {
            let refusal = format!("{REFUSED}{}", error.raw_os_error().unwrap_or_default());
            return Ok(packet::send(&socket, &refusal, &[])?);
        }
    }
    // The call that `try_out` waits for.
    rustix::io::read(io::stdin(), &mut [0_u8; 0])?;
    if let [program, arguments @ ..] = interpreter {
        bail!(
            process::Command::new(program)
                .args(arguments)
                .env_remove(landlock::NEWEST_ABI_VARIABLE)
                .exec()
        );
    }
    let mut buffer = vec![0; packet::LONGEST];
    let mut stack = vec![0; spawn::STACK];
    loop {
        let (request, descriptors) = packet::receive(&socket, &mut buffer)?;
        let (pid, trouble) = spawn::spawn(request, descriptors, &mut stack)?;
        match trouble {
            Some(Errno::NOEXEC) => packet::send(&socket, "unrunnable", &[])?,
            Some(errno) => packet::send(&socket, &format!("failed: {errno}"), &[])?,
            None => {}
        }
        // SAFETY: `rusage` is plain data, and both pointers are to live locals.
        let (status, usage) = unsafe {
            let (mut status, mut usage) = (0, mem::zeroed());
            checked(libc::wait4(pid, &mut status, 0, &mut usage))?;
            (status, usage)
        };
        let ended = format!(
            "ended {status} {} {}",
            tree::cpu_time(&usage).as_micros(),
            usage.ru_maxrss
        );
        packet::send(&socket, &ended, &[])?;
    }
}

/// What every program inherits from its launcher.
fn confine(filter: Filter, priority: i32, stack: u64) -> io::Result<Option<OwnedFd>> {
    let _ = rustix::process::setpriority_process(None, priority);
    let _ = fs::write("/proc/self/oom_score_adj", "1000");
    rustix::process::umask(rustix::fs::Mode::from_raw_mode(0o022));
    lower(Resource::Core, 0)?;
    lower(Resource::Stack, stack)?;
    lower(Resource::Nofile, ceilings::OPEN_FILES)?;
    // With random addresses, a stray pointer crashes only sometimes, and so does an older AddressSanitizer.
    // SAFETY: touches no memory. Some containers refuse it.
    unsafe { libc::personality(libc::ADDR_NO_RANDOMIZE as libc::c_ulong) };
    for signal in 1..32 {
        // SAFETY: only an ignored signal, which a program would inherit, is changed.
        unsafe {
            let before = libc::signal(signal, libc::SIG_DFL);
            if before != libc::SIG_IGN {
                libc::signal(signal, before);
            }
        }
    }
    if filter.isolate {
        // This limit counts all of the user's tasks, so it can only be a backstop to the warden's count.
        lower(Resource::Nproc, ceilings::tasks_on_system() + 4096)?;
        let none = CapabilitySet::empty();
        set_capabilities(
            None,
            CapabilitySets {
                effective: none,
                permitted: none,
                inheritable: none,
            },
        )?;
    }
    set_parent_process_death_signal(Some(Signal::KILL))?;
    set_no_new_privs(true)?;
    filter::install(filter, landlock::abi())
}
