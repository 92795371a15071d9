//! Deciding when to type. A backend reports what the program is doing; this answers, and keeps the transcript.

use std::time::Duration;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::{Command, Run, Status};
use crate::outcome::{Input, Turn};

/// After this long, a program that may be reading is taken to be, whatever it has shown.
pub(super) const LONG_SILENCE: Duration = Duration::from_secs(1);

/// Whoever sits at the terminal.
pub trait Typist {
    /// The answer to a turn that showed this, or `None` when there is nothing left to type.
    fn answer(&mut self, shown: &str) -> Option<Input>;

    /// The answers, if they are known beforehand. A backend may then type them without asking each time.
    fn plan(&self) -> Vec<Input> {
        Vec::new()
    }

    /// Whether this looks like the whole turn. Asked only where it cannot be known that the program waits.
    fn fit(&self, _shown: &str) -> Fit {
        Fit::Loose
    }

    /// The run is being tried again from its start.
    fn restart(&mut self) {}
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    /// It is the expected turn, to its end.
    Whole,
    /// It would do, but so would more.
    Loose,
    No,
}

/// Types nothing.
pub struct Silent;

impl Typist for Silent {
    fn answer(&mut self, _shown: &str) -> Option<Input> {
        None
    }
}

pub(super) trait Backend: Send {
    fn start(&mut self, command: &Command) -> Result<Report>;
    fn reply(&mut self, reply: Reply) -> Result<Report>;
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Report {
    /// The turns since the last report that the backend answered from the plan.
    pub answered: Vec<String>,
    /// All that was shown since the last input.
    pub shown: String,
    pub state: State,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum State {
    /// Certainly reading, with nothing unread.
    Waiting,
    /// Perhaps reading, and silent for this long.
    Quiet(Duration),
    /// Silent for this long, though it would have announced a read of the usual kind.
    Unannounced(Duration),
    Ended(Ending),
}

/// What a backend knows once a run is over. `Run` explains the fields that it shares.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Ending {
    pub status: Status,
    pub stderr: String,
    /// The last input was typed on a guess, and never taken.
    pub unread: bool,
    pub read_past_end: bool,
    pub held_up: bool,
    pub asleep: Duration,
}

impl From<Status> for Ending {
    fn from(status: Status) -> Self {
        Self {
            status,
            stderr: String::new(),
            unread: false,
            read_past_end: false,
            held_up: false,
            asleep: Duration::ZERO,
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Reply {
    Type(Input),
    Wait,
    Stop,
}

pub(super) fn converse(
    backend: &mut dyn Backend,
    command: &Command,
    typist: &mut dyn Typist,
) -> Result<Run> {
    let mut turns = Vec::new();
    let mut report = backend.start(command)?;
    loop {
        let Report {
            answered,
            mut shown,
            state,
        } = report;
        turns.extend(answered.into_iter().map(|shown| Turn {
            typed: typist.answer(&shown),
            shown,
        }));
        let reply = match state {
            State::Ended(ending) => {
                if ending.unread
                    && let Some(Turn { shown: before, .. }) = turns.pop()
                {
                    shown.insert_str(0, &before);
                }
                turns.push(Turn { shown, typed: None });
                let was_given_end = turns.iter().any(|turn| turn.typed == Some(Input::End));
                return Ok(Run {
                    turns,
                    stderr: ending.stderr,
                    status: ending.status,
                    read_past_end: ending.read_past_end || was_given_end,
                    held_up: ending.held_up,
                    asleep: ending.asleep,
                });
            }
            State::Quiet(spell) if spell < patience(typist.fit(&shown)) => Reply::Wait,
            State::Unannounced(spell)
                if spell < LONG_SILENCE || typist.fit(&shown) != Fit::Whole =>
            {
                Reply::Wait
            }
            State::Waiting | State::Quiet(_) | State::Unannounced(_) => match typist.answer(&shown)
            {
                Some(input) => {
                    turns.push(Turn {
                        shown,
                        typed: Some(input.clone()),
                    });
                    Reply::Type(input)
                }
                None => Reply::Stop,
            },
        };
        report = backend.reply(reply)?;
    }
}

fn patience(fit: Fit) -> Duration {
    match fit {
        Fit::Whole => Duration::ZERO,
        Fit::Loose => Duration::from_millis(300),
        Fit::No => LONG_SILENCE,
    }
}
