//! The warden's ends of a run's terminal or pipes. Nothing here blocks.

use std::collections::VecDeque;
use std::io;
use std::os::fd::{AsFd, OwnedFd};

use rustix::buffer::spare_capacity;
use rustix::event::{PollFd, PollFlags};
use rustix::io::{Errno, ioctl_fionbio};
use rustix::pipe::{PipeFlags, pipe_with};

use super::super::terminal::Terminal;
use super::super::{Command, Streams};
use crate::outcome::{Input, bytes_as_text, text_as_bytes};

pub struct Connection {
    pub terminal: Option<Terminal>,
    /// The input pipe, and what is still to go down it.
    input: Option<(OwnedFd, VecDeque<u8>)>,
    /// The program's end of the input pipe, by which we see what it has not read.
    unread: Option<OwnedFd>,
    sources: [Option<OwnedFd>; 2],
    /// The current turn, and standard error.
    output: [Vec<u8>; 2],
    pub total: u64,
    most: u64,
}

impl Connection {
    /// Also gives the program's standard input, output and error.
    pub fn open(command: &Command) -> io::Result<(Self, [OwnedFd; 3])> {
        let most = command.limits.output;
        let mut connection = Self {
            terminal: None,
            input: None,
            unread: None,
            sources: [None, None],
            output: Default::default(),
            total: 0,
            most,
        };
        let theirs = match &command.streams {
            Streams::Terminal => {
                let terminal = Terminal::open()?;
                connection.sources[0] = Some(terminal.ours.try_clone()?);
                let theirs = [
                    terminal.theirs.try_clone()?,
                    terminal.theirs.try_clone()?,
                    terminal.theirs.try_clone()?,
                ];
                connection.terminal = Some(terminal);
                theirs
            }
            Streams::Pipes { stdin } => {
                let pipe = || pipe_with(PipeFlags::CLOEXEC);
                let (input, output, error) = (pipe()?, pipe()?, pipe()?);
                ioctl_fionbio(&input.1, true)?;
                (connection.input, connection.sources) = (
                    Some((input.1, text_as_bytes(stdin).into())),
                    [Some(output.0), Some(error.0)],
                );
                connection.unread = Some(input.0.try_clone()?);
                connection.feed();
                [input.0, output.1, error.1]
            }
        };
        connection
            .sources
            .iter()
            .flatten()
            .try_for_each(|source| ioctl_fionbio(source, true))?;
        Ok((connection, theirs))
    }

    pub fn watched(&self) -> impl Iterator<Item = PollFd<'_>> {
        let input = self
            .input
            .iter()
            .map(|(pipe, _)| PollFd::from_borrowed_fd(pipe.as_fd(), PollFlags::OUT));
        input.chain(
            self.sources
                .iter()
                .flatten()
                .map(|source| PollFd::new(source, PollFlags::IN)),
        )
    }

    /// Writes what the program will take, and reads all that it has printed so far.
    pub fn pump(&mut self) {
        self.feed();
        for (source, output) in self.sources.iter_mut().zip(&mut self.output) {
            while self.total <= self.most
                && let Some(open) = source
            {
                output.reserve(4096);
                match rustix::io::read(open, spare_capacity(output)) {
                    Ok(length @ 1..) => self.total += length as u64,
                    Err(Errno::AGAIN) => break,
                    Ok(0) | Err(_) => *source = None,
                }
            }
        }
    }

    /// Whether this thread's standard input is our pipe, and all of the input has been read from it.
    pub fn is_at_end_for(&self, thread: i32) -> bool {
        let (None, Some(pipe)) = (&self.input, &self.unread) else {
            return false;
        };
        let inode = |status: rustix::fs::Stat| status.st_ino;
        rustix::io::ioctl_fionread(pipe) == Ok(0)
            && rustix::fs::stat(format!("/proc/{thread}/fd/0")).map(inode)
                == rustix::fs::fstat(pipe).map(inode)
    }

    pub fn overflowed(&self) -> bool {
        self.total > self.most
    }

    pub fn shown(&self) -> String {
        bytes_as_text(&self.output[0])
    }

    pub fn stderr(&self) -> String {
        bytes_as_text(&self.output[1])
    }

    pub fn start_turn(&mut self, input: &Input) -> io::Result<()> {
        self.output[0].clear();
        self.terminal
            .as_mut()
            .map_or(Ok(()), |terminal| terminal.type_in(input))
    }

    fn feed(&mut self) {
        let Some((pipe, rest)) = &mut self.input else {
            return;
        };
        match rustix::io::write(pipe, rest.make_contiguous()) {
            Ok(length) if length < rest.len() => drop(rest.drain(..length)),
            Err(Errno::AGAIN) => {}
            Ok(_) | Err(_) => self.input = None,
        }
    }
}
