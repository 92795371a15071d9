//! The warden's ends of a run's terminal or pipes. Nothing here blocks.

use std::io;
use std::os::fd::{AsFd, OwnedFd};

use rustix::buffer::spare_capacity;
use rustix::event::{PollFd, PollFlags};
use rustix::io::{Errno, ioctl_fionbio};
use rustix::pipe::{PipeFlags, pipe_with};

use super::super::terminal::Terminal;
use super::super::{Command, Streams};

pub struct Ends<'a> {
    pub terminal: Option<Terminal>,
    /// The input pipe, and what is still to go down it.
    input: Option<(OwnedFd, &'a [u8])>,
    sources: [Option<OwnedFd>; 2],
    /// The current turn, and standard error.
    output: [Vec<u8>; 2],
    pub total: u64,
    most: u64,
}

impl<'a> Ends<'a> {
    /// Also gives the program's standard input, output and error.
    pub fn open(command: &'a Command) -> io::Result<(Self, [OwnedFd; 3])> {
        let most = command.limits.output;
        let mut ends = Self {
            terminal: None,
            input: None,
            sources: [None, None],
            output: Default::default(),
            total: 0,
            most,
        };
        let theirs = match &command.streams {
            Streams::Terminal => {
                let terminal = Terminal::open()?;
                ends.sources[0] = Some(terminal.ours.try_clone()?);
                let theirs = [
                    terminal.theirs.try_clone()?,
                    terminal.theirs.try_clone()?,
                    terminal.theirs.try_clone()?,
                ];
                ends.terminal = Some(terminal);
                theirs
            }
            Streams::Pipes { stdin } => {
                let pipe = || pipe_with(PipeFlags::CLOEXEC);
                let (input, output, error) = (pipe()?, pipe()?, pipe()?);
                ioctl_fionbio(&input.1, true)?;
                (ends.input, ends.sources) = (
                    Some((input.1, stdin.as_bytes())),
                    [Some(output.0), Some(error.0)],
                );
                ends.feed();
                [input.0, output.1, error.1]
            }
        };
        ends.sources
            .iter()
            .flatten()
            .try_for_each(|source| ioctl_fionbio(source, true))?;
        Ok((ends, theirs))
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

    pub fn overflowed(&self) -> bool {
        self.total > self.most
    }

    pub fn shown(&self) -> String {
        String::from_utf8_lossy(&self.output[0]).into_owned()
    }

    pub fn stderr(&self) -> String {
        String::from_utf8_lossy(&self.output[1]).into_owned()
    }

    pub fn start_turn(&mut self) {
        self.output[0].clear();
    }

    fn feed(&mut self) {
        let Some((pipe, rest)) = &mut self.input else {
            return;
        };
        match rustix::io::write(pipe, rest) {
            Ok(length) if length < rest.len() => *rest = &rest[length..],
            Err(Errno::AGAIN) => {}
            Ok(_) | Err(_) => self.input = None,
        }
    }
}
