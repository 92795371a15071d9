//! A Unix terminal that shows exactly what the program prints, and types exactly what it is told.

use std::collections::VecDeque;
use std::io;
use std::os::fd::OwnedFd;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{
    self, InputModes, LocalModes, OptionalActions, OutputModes, SpecialCodeIndex, Winsize,
};

use crate::outcome::{Input, text_as_bytes};

const END_KEY: u8 = 4;
/// A terminal drops whatever a line holds past 4,095 bytes on Linux, and past 1,023 on macOS.
const LONGEST_PIECE: usize = 1000;

pub struct Terminal {
    pub ours: OwnedFd,
    pub theirs: OwnedFd,
    untyped: VecDeque<u8>,
    ended: bool,
}

impl Terminal {
    pub fn open() -> io::Result<Self> {
        let ours = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
        rustix::io::fcntl_setfd(&ours, rustix::io::FdFlags::CLOEXEC)?;
        grantpt(&ours)?;
        unlockpt(&ours)?;
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let theirs = rustix::fs::open(ptsname(&ours, Vec::new())?, flags, Mode::empty())?;

        let mut modes = termios::tcgetattr(&theirs)?;
        modes.input_modes = InputModes::empty();
        modes.output_modes = OutputModes::empty();
        modes.local_modes = LocalModes::ICANON;
        let unused_key = if cfg!(target_os = "linux") { 0 } else { 0xff };
        modes.special_codes[SpecialCodeIndex::VERASE] = unused_key;
        modes.special_codes[SpecialCodeIndex::VKILL] = unused_key;
        termios::tcsetattr(&theirs, OptionalActions::Now, &modes)?;
        termios::tcsetwinsize(
            &theirs,
            Winsize {
                ws_row: 24,
                ws_col: 80,
                ws_xpixel: 0,
                ws_ypixel: 0,
            },
        )?;
        Ok(Self {
            ours,
            theirs,
            untyped: VecDeque::new(),
            ended: false,
        })
    }

    pub fn has_unread(&self) -> bool {
        // Unlike FIONREAD, poll waits for typing that is still on its way, and sees an unread end-of-file key.
        let mut watched = [PollFd::new(&self.theirs, PollFlags::IN)];
        if cfg!(target_os = "linux") {
            poll(&mut watched, Some(&Timespec::default())).is_ok_and(|ready| ready > 0)
        } else {
            rustix::io::ioctl_fionread(&self.theirs).is_ok_and(|count| count > 0)
        }
    }

    pub fn type_in(&mut self, input: &Input) -> io::Result<()> {
        match input {
            Input::Line(text) => self
                .untyped
                .extend(text_as_bytes(text).into_iter().chain([b'\n'])),
            Input::End => self.ended = true,
        }
        self.go_on_typing().map(drop)
    }

    /// Types the next piece of a long line, or the end of input once more. False if there is nothing to type.
    pub fn go_on_typing(&mut self) -> io::Result<bool> {
        let length = self.untyped.len().min(LONGEST_PIECE);
        let mut piece: Vec<u8> = self.untyped.drain(..length).collect();
        if piece.is_empty() && !self.ended {
            return Ok(false);
        }
        let in_lines = || {
            termios::tcgetattr(&self.theirs)
                .is_ok_and(|modes| modes.local_modes.contains(LocalModes::ICANON))
        };
        // In mid-line this key hands over the piece so far; alone, it ends the input.
        if piece.is_empty() || (!self.untyped.is_empty() && in_lines()) {
            piece.push(END_KEY);
        }
        rustix::io::write(&self.ours, &piece)?;
        Ok(true)
    }

    /// Whether a line was typed and not all of it read.
    pub fn has_unread_line(&self) -> bool {
        !self.ended && self.has_unread()
    }

    #[cfg(target_os = "linux")]
    pub fn has_ended(&self) -> bool {
        self.ended
    }
}
