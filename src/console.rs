//! Printing and asking, on standard input and output.

use std::fmt::Display;
use std::io::{self, BufRead, ErrorKind, Read, Write};

use crate::{Result, Stop};

const MAX_LINE_BYTES: u64 = 1 << 20;

#[derive(Default)]
pub struct Console {
    recording: Option<String>,
}

impl Console {
    /// Prints a line.
    pub fn say(&mut self, line: impl Display) -> Result {
        self.print(&format!("{line}\n"))
    }

    pub fn blank_line(&mut self) -> Result {
        self.print("\n")
    }

    /// Prints a prompt, and reads the answer on the same line.
    pub fn ask(&mut self, prompt: &str) -> Result<String> {
        self.print(prompt)?;
        self.read_line()
    }

    /// Reads a line as it was typed, without its line ending.
    pub fn read_line(&mut self) -> Result<String> {
        let mut line = Vec::new();
        match io::stdin()
            .lock()
            .take(MAX_LINE_BYTES + 1)
            .read_until(b'\n', &mut line)
        {
            Ok(0) => Err(Stop::PlayerLeft),
            Ok(length) if length as u64 > MAX_LINE_BYTES => {
                Err(Stop::fault("input", "a line is longer than 1 MiB"))
            }
            Ok(_) => Ok(String::from_utf8_lossy(&line)
                .trim_end_matches(['\r', '\n'])
                .to_owned()),
            Err(error) => Err(Stop::fault("input", error)),
        }
    }

    /// Runs `action`, and also returns what it printed.
    pub fn record<T>(&mut self, action: impl FnOnce(&mut Self) -> T) -> (T, String) {
        self.recording = Some(String::new());
        let outcome = action(self);
        (outcome, self.recording.take().unwrap_or_default())
    }

    fn print(&mut self, text: &str) -> Result {
        if let Some(recording) = &mut self.recording {
            recording.push_str(text);
        }
        let mut output = io::stdout().lock();
        // Without the flush, a prompt would stay unseen until the end of its line.
        output
            .write_all(text.as_bytes())
            .and_then(|()| output.flush())
            .map_err(|error| match error.kind() {
                ErrorKind::BrokenPipe => Stop::PlayerLeft,
                _ => Stop::fault("output", error),
            })
    }
}
