//! The portable backend's terminal and process group on Unix.

use std::collections::BTreeSet;
use std::ops::{Deref, DerefMut};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::{Mutex, PoisonError};
use std::{fs, io};

use rustix::process::{Resource, Rlimit, setrlimit};

use super::super::Status;
use super::super::ceilings::{OPEN_FILES, lower};
use super::super::terminal::Terminal;
use crate::outcome::Limits;

/// The groups now running. Each has its own session, so Ctrl-C does not reach it by itself.
static GROUPS: Mutex<BTreeSet<u32>> = Mutex::new(BTreeSet::new());

pub fn end_all() {
    GROUPS
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .iter()
        .copied()
        .for_each(end_group);
}

pub fn is_not_executable(error: &io::Error) -> bool {
    error.raw_os_error() == Some(libc::ENOEXEC)
}

pub struct Keyboard(Terminal);

impl Keyboard {
    /// Puts the command on a terminal, and gives its keyboard and its screen.
    pub fn attach(command: &mut Command) -> io::Result<(Self, fs::File)> {
        let terminal = Terminal::open()?;
        let theirs = || terminal.theirs.try_clone();
        command.stdin(theirs()?).stdout(theirs()?).stderr(theirs()?);
        let screen = terminal.ours.try_clone()?.into();
        Ok((Self(terminal), screen))
    }
}

impl Deref for Keyboard {
    type Target = Terminal;
    fn deref(&self) -> &Terminal {
        &self.0
    }
}

impl DerefMut for Keyboard {
    fn deref_mut(&mut self) -> &mut Terminal {
        &mut self.0
    }
}

pub struct Tree(Child);

impl Tree {
    pub fn spawn(mut command: Command, limits: &Limits) -> io::Result<Self> {
        let seconds = limits.cpu.as_secs_f64().ceil() as u64;
        let stack = limits.stack;
        let limits = [
            (Resource::Cpu, seconds),
            (Resource::Fsize, limits.disk + 1),
            (Resource::Core, 0),
        ];
        let prepare = move || {
            rustix::process::setsid()?;
            for (resource, most) in limits {
                // The program gets a signal that names the limit before it is killed.
                let _ = setrlimit(
                    resource,
                    Rlimit {
                        current: Some(most),
                        maximum: Some(most + 1),
                    },
                );
            }
            lower(Resource::Nofile, OPEN_FILES)?;
            lower(Resource::Stack, stack)
        };
        // SAFETY: the closure makes only system calls.
        let child = unsafe { command.pre_exec(prepare) }.spawn()?;
        GROUPS
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .insert(child.id());
        Ok(Self(child))
    }

    pub fn try_wait(&mut self) -> io::Result<Option<Status>> {
        Ok(self.0.try_wait()?.map(Status::from))
    }

    pub fn end(&mut self) {
        if GROUPS
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .remove(&self.0.id())
        {
            end_group(self.0.id());
            let _ = self.0.wait();
        }
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        self.end();
    }
}

fn end_group(leader: u32) {
    // SAFETY: a plain system call.
    unsafe { libc::killpg(leader.cast_signed(), libc::SIGKILL) };
}
