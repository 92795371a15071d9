//! The instructor as typist: the program's output goes to their terminal, and their lines go to the program.

use std::io::{self, IsTerminal, Write};

use crate::author::session::Person;
use crate::compare::visible;
use crate::outcome::Input;
use crate::process::Typist;

#[derive(Default)]
pub struct Instructor {
    has_ended: bool,
}

impl Instructor {
    pub fn invited() -> Self {
        if io::stdin().is_terminal() {
            show(
                "Use the program as a student would. Ctrl-D ends its input, and Ctrl-C gives up.\n\n",
            );
        }
        Self::default()
    }
}

impl Typist for Instructor {
    fn answer(&mut self, shown: &str) -> Option<Input> {
        if self.has_ended {
            return None;
        }
        if io::stdin().is_terminal() {
            show(shown);
        }
        let line = io::stdin().lines().next().and_then(Result::ok);
        self.has_ended = line.is_none();
        Some(line.map_or(Input::End, |line| {
            Input::Line(line.trim_start_matches('\u{FEFF}').to_owned())
        }))
    }
}

impl Person for Instructor {
    fn see_end(&mut self, shown: &str) {
        if io::stdin().is_terminal() {
            show(&format!("{shown}\n"));
        }
    }
}

/// Asks for a yes. `None` if nobody is there to ask.
pub fn confirm(question: &str) -> Option<bool> {
    io::stdin().is_terminal().then(|| {
        show(&format!("{question} [y/N] "));
        let answer = io::stdin()
            .lines()
            .next()
            .and_then(Result::ok)
            .unwrap_or_default();
        ["y", "yes"].contains(&answer.trim().to_lowercase().as_str())
    })
}

fn show(text: &str) {
    let _ = io::stderr().write_all(
        text.split('\n')
            .map(visible)
            .collect::<Vec<_>>()
            .join("\n")
            .as_bytes(),
    );
}
