//! The backend for any system. It isolates nothing, and knows that a program waits only if the program says so.

#[cfg(unix)]
#[path = "unix.rs"]
mod system;
#[cfg(windows)]
#[path = "windows.rs"]
mod system;

use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};
use std::{env, mem, process, thread};

use anyhow::{Context, Result};
pub(super) use system::end_all;
use system::{Keyboard, Tree};

use super::conversation::{Backend, Ending, LONG_SILENCE, Reply, Report, State, converse};
use super::{Command, Run, Silent, Status, Streams};
use crate::outcome::{Input, Limit, Limits, bytes_as_text, text_as_bytes};

/// What a program that `announces` prints just before it reads.
pub const WAITING_SIGN: &str = "\u{1e}turnmark:waiting\u{1e}";
const TICK: Duration = Duration::from_millis(20);
/// How long a stray process that holds the output open can keep us.
const LAST_OUTPUT: Duration = Duration::from_secs(1);

/// Text as a program wrote it. On Windows its runtime has turned each LF into CRLF.
pub fn as_written(text: &str) -> String {
    if cfg!(windows) {
        text.replace("\r\n", "\n")
    } else {
        text.to_owned()
    }
}

/// Runs something of the instructor's, such as a checker, with our own rights and environment.
pub fn run_trusted(argv: &[String], folder: &Path, stdin: String, limits: Limits) -> Result<Run> {
    let (program, arguments) = argv.split_first().context("the command is empty")?;
    let program = which::which_in(program, env::var_os("PATH"), folder).with_context(|| {
        format!("cannot run `{program}`: it is not installed, or not executable")
    })?;
    let environment = env::vars_os()
        .filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)));
    let command = Command {
        argv: [program.to_string_lossy().into_owned()]
            .into_iter()
            .chain(arguments.iter().cloned())
            .collect(),
        environment: environment.collect(),
        folder: folder.to_owned(),
        streams: Streams::Pipes { stdin },
        limits,
        ..Command::default()
    };
    converse(&mut Portable::default(), &command, &mut Silent)
}

#[derive(Default)]
pub(super) struct Portable(Option<Running>);

struct Running {
    tree: Tree,
    keyboard: Option<Keyboard>,
    chunks: Receiver<(usize, Vec<u8>)>,
    /// The current turn, and standard error.
    output: [Vec<u8>; 2],
    room: u64,
    wall: Duration,
    deadline: Instant,
    quiet_since: Instant,
    announces: bool,
    /// It has read without announcing it, as through a console class or a file of its own on descriptor 0.
    reads_unannounced: bool,
    /// It announced the read that it now waits in.
    has_announced: bool,
    /// The last input was typed with no announcement, and none has come since.
    guessed: bool,
    /// It ran out of time in silence, and was offered an input in case it was reading.
    had_last_chance: bool,
    input_ended: bool,
    /// How much the turn had shown when we typed a line only to see whether it would be read.
    probed_at: Option<usize>,
}

impl Backend for Portable {
    fn start(&mut self, command: &Command) -> Result<Report> {
        let mut child = process::Command::new(&command.argv[0]);
        child
            .args(&command.argv[1..])
            .current_dir(&command.folder)
            .env_clear();
        child.envs(
            command
                .environment
                .iter()
                .chain(&command.variables)
                .cloned(),
        );
        let (sender, chunks) = mpsc::sync_channel(16);
        let keyboard = match &command.streams {
            Streams::Terminal => {
                let (keyboard, screen) = Keyboard::attach(&mut child)?;
                forward(screen, 0, sender);
                Some(keyboard)
            }
            Streams::Pipes { stdin } => {
                let (input, output, error) = (io::pipe()?, io::pipe()?, io::pipe()?);
                child.stdin(input.0).stdout(output.1).stderr(error.1);
                let (mut pipe, bytes) = (input.1, text_as_bytes(stdin));
                thread::spawn(move || pipe.write_all(&bytes));
                forward(output.0, 0, sender.clone());
                forward(error.0, 1, sender);
                None
            }
        };
        let tree = match Tree::spawn(child, &command.limits) {
            Ok(tree) => tree,
            Err(error) if system::is_not_executable(&error) => {
                let state = State::Ended(Status::NotExecutable.into());
                return Ok(Report {
                    answered: Vec::new(),
                    shown: String::new(),
                    state,
                });
            }
            Err(error) => {
                return Err(error).with_context(|| format!("cannot start `{}`", command.argv[0]));
            }
        };
        self.0 = Some(Running {
            tree,
            keyboard,
            chunks,
            output: Default::default(),
            room: command.limits.output + 1,
            wall: command.limits.wall,
            deadline: Instant::now() + command.limits.wall,
            quiet_since: Instant::now(),
            announces: command.announces,
            reads_unannounced: false,
            has_announced: false,
            guessed: false,
            had_last_chance: false,
            input_ended: false,
            probed_at: None,
        });
        self.reply(Reply::Wait)
    }

    fn reply(&mut self, reply: Reply) -> Result<Report> {
        let mut running = self.0.take().context("no program is running")?;
        match reply {
            Reply::Wait => {}
            Reply::Stop if running.has_announced => return Ok(running.end(Status::LeftWaiting)),
            // A silent program may only be busy. It wants more input only if it takes some.
            Reply::Stop => {
                running.probed_at = Some(running.output[0].len());
                running.type_in(&Input::Line(String::new()))?;
            }
            Reply::Type(input) => {
                running.output[0].clear();
                running.type_in(&input)?;
            }
        }
        match running.watch()? {
            State::Ended(ending) => Ok(running.end(ending.status)),
            state => {
                let shown = as_written(&bytes_as_text(&running.output[0]));
                self.0 = Some(running);
                Ok(Report {
                    answered: Vec::new(),
                    shown,
                    state,
                })
            }
        }
    }
}

impl Running {
    fn type_in(&mut self, input: &Input) -> io::Result<()> {
        // Time spent making sure that the program waits is ours, not the program's.
        if !self.had_last_chance {
            self.deadline += self.quiet_since.elapsed();
        }
        self.guessed = !mem::take(&mut self.has_announced);
        self.quiet_since = Instant::now();
        self.input_ended |= *input == Input::End;
        self.keyboard
            .as_mut()
            .map_or(Ok(()), |keyboard| keyboard.type_in(input))
    }

    fn watch(&mut self) -> Result<State> {
        let ended = |status: Status| Ok(State::Ended(status.into()));
        loop {
            let chunk = self.chunks.recv_timeout(TICK);
            let silent = chunk.is_err();
            let known = self.output[0].len();
            match chunk {
                Ok(chunk) => self.keep(chunk),
                Err(RecvTimeoutError::Disconnected) => thread::sleep(Duration::from_millis(1)),
                Err(RecvTimeoutError::Timeout) => {}
            }
            let mut announced = self.announces && self.take_sign(known);
            // A sign straight after a guess belongs to the read that the guess has answered.
            if announced && mem::take(&mut self.guessed) && self.output[0].is_empty() {
                announced = false;
            }
            if self.room == 0 {
                return ended(Status::Exceeded(Limit::Output));
            }
            let exit = self.tree.try_wait()?;
            let all_read = self
                .keyboard
                .as_ref()
                .is_some_and(|keyboard| !keyboard.has_unread());
            if all_read && self.probed_at.is_some() {
                return ended(Status::LeftWaiting);
            }
            if let Some(status) = exit {
                return ended(status);
            }
            if all_read && mem::take(&mut self.had_last_chance) {
                self.deadline = Instant::now() + self.wall;
            }
            if Instant::now() > self.deadline {
                if all_read && self.may_read_unannounced() {
                    self.had_last_chance = true;
                    self.deadline = Instant::now() + LONG_SILENCE;
                    return Ok(State::Quiet(LONG_SILENCE));
                }
                return ended(Status::Exceeded(Limit::Wall));
            }
            let Some(keyboard) = self
                .keyboard
                .as_mut()
                .filter(|_| all_read && (announced || silent))
            else {
                continue;
            };
            if keyboard.go_on_typing()? || self.input_ended {
                self.quiet_since = Instant::now();
                continue;
            }
            self.has_announced = announced;
            self.reads_unannounced |= self.guessed;
            return Ok(if announced {
                State::Waiting
            } else if self.announces && !self.reads_unannounced {
                State::Unannounced(self.quiet_since.elapsed())
            } else {
                State::Quiet(self.quiet_since.elapsed())
            });
        }
    }

    fn may_read_unannounced(&self) -> bool {
        let is_silent = self.quiet_since.elapsed() >= LONG_SILENCE.min(self.wall / 2);
        self.announces && !self.reads_unannounced && !self.input_ended && is_silent
    }

    fn keep(&mut self, (stream, bytes): (usize, Vec<u8>)) {
        let length = bytes.len().min(self.room as usize);
        self.output[stream].extend(&bytes[..length]);
        self.room -= length as u64;
        self.quiet_since = Instant::now();
    }

    /// Removes the signs from the turn, whose first `known` bytes hold none, and says whether the turn ended in one.
    fn take_sign(&mut self, known: usize) -> bool {
        let (shown, sign) = (&mut self.output[0], WAITING_SIGN.as_bytes());
        let at_end = shown.ends_with(sign);
        let from = known.saturating_sub(sign.len());
        while let Some(start) = shown[from..]
            .windows(sign.len())
            .rposition(|window| window == sign)
        {
            shown.drain(from + start..from + start + sign.len());
            self.room += sign.len() as u64;
        }
        at_end
    }

    fn end(mut self, mut status: Status) -> Report {
        self.tree.end();
        let keyboard = self.keyboard.take();
        let unread = keyboard
            .as_ref()
            .is_some_and(|keyboard| keyboard.has_unread_line())
            && self.probed_at.is_none();
        // On macOS, closing a terminal can wait until its output has been read, which happens below.
        thread::spawn(move || drop(keyboard));
        while self.room > 0
            && let Ok(chunk) = self.chunks.recv_timeout(LAST_OUTPUT)
        {
            self.keep(chunk);
        }
        self.take_sign(0);
        if self.room == 0 {
            status = Status::Exceeded(Limit::Output);
        }
        if let Some(length) = self.probed_at.filter(|_| status == Status::LeftWaiting) {
            self.output[0].truncate(length);
        }
        let [shown, stderr] = self
            .output
            .each_ref()
            .map(|bytes| as_written(&bytes_as_text(bytes)));
        Report {
            answered: Vec::new(),
            shown,
            state: State::Ended(Ending {
                stderr,
                unread,
                held_up: status == Status::Exceeded(Limit::Wall),
                ..status.into()
            }),
        }
    }
}

fn forward(
    mut source: impl Read + Send + 'static,
    stream: usize,
    sender: SyncSender<(usize, Vec<u8>)>,
) {
    thread::spawn(move || {
        let mut buffer = vec![0; 1 << 16];
        while let Ok(length @ 1..) = source.read(&mut buffer) {
            if sender.send((stream, buffer[..length].to_vec())).is_err() {
                break;
            }
        }
    });
}
