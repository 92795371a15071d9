//! Watching one run from its start to the end of its last process: its input, its system calls and its limits.

use std::mem;
use std::os::fd::AsFd;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::super::conversation::{Ending, Reply, Report, State};
use super::super::{Command, Status};
use super::access::Access;
use super::calls::{Answer, Call, Purpose};
use super::launcher::{Event, Launcher};
use super::meter::Meter;
use super::resident::Resident;
use super::streams::Connection;
use super::waiting::{self, Wait};
use super::{Channel, tree};
use crate::outcome::{Input, Limit};

const TICK: Duration = Duration::from_millis(10);
const MOST_TICKS_TO_START: u32 = 12_000;

pub struct Watch<'a> {
    launcher: &'a Launcher,
    resident: Option<&'a Resident>,
    command: &'a Command,
    root: &'a Path,
    meter: Meter<'a>,
    connection: Connection,
    terminal_device: u64,
    plan: std::slice::Iter<'a, Input>,
    answered: Vec<String>,
    ticks: u32,
    read_past_end: bool,
    silence: Option<Silence>,
    /// Why we are ending the run.
    cut_short: Option<Status>,
    /// The program has done something, so it could not simply be started again.
    has_acted: bool,
    is_errand_done: bool,
}

/// What starts the run.
#[derive(Clone, Copy)]
pub enum Starter<'a> {
    Launcher(&'a Launcher),
    Resident(&'a Resident),
}

/// A run that has ended.
pub struct Watched {
    pub report: Report,
    /// It was a resident's errand, and the resident is still there.
    pub is_resting: bool,
}

/// The program sleeps on its terminal.
struct Silence {
    since: Instant,
    /// How much it had printed by then.
    printed: u64,
}

/// What woke the warden.
struct Woken {
    turnmark_gone: bool,
    launcher_event: bool,
    system_call: bool,
}

impl<'a> Watch<'a> {
    pub fn start(
        starter: Starter<'a>,
        launchers: Vec<i32>,
        access: Option<&Access>,
        command: &'a Command,
        root: &'a Path,
    ) -> Result<Self> {
        let (connection, theirs) = Connection::open(command)?;
        let terminal = connection
            .terminal
            .as_ref()
            .map(|terminal| &terminal.theirs);
        let (launcher, resident) = match starter {
            Starter::Launcher(launcher) => (launcher, None),
            Starter::Resident(resident) => (&resident.launcher, Some(resident)),
        };
        let mut meter = Meter::new(command.limits, root, launcher.pid, launchers);
        if let Some(resident) = resident {
            meter.take_over(resident.begin(command, &theirs)?);
        } else {
            let rules = access
                .map(|access| access.rules(command, terminal))
                .transpose()?;
            let descriptors = theirs.iter().chain(rules.as_deref()).map(AsFd::as_fd);
            launcher.request(command, &descriptors.collect::<Vec<_>>())?;
        }
        Ok(Self {
            launcher,
            resident,
            is_errand_done: false,
            command,
            root,
            meter,
            terminal_device: terminal
                .map(rustix::fs::fstat)
                .transpose()?
                .map_or(0, |status| status.st_rdev),
            connection,
            plan: command.plan.iter(),
            answered: Vec::new(),
            ticks: 0,
            read_past_end: false,
            silence: None,
            cut_short: None,
            has_acted: false,
        })
    }

    /// `None` if the launcher ended before anything had happened.
    pub fn see_through(mut self, channel: &mut Channel) -> Result<Option<Watched>> {
        let mut next_tick = Instant::now() + TICK;
        loop {
            let woken = self.sleep(channel, next_tick)?;
            ensure!(!woken.turnmark_gone, "turnmark has gone");
            if woken.launcher_event {
                match self.launcher.next_event()? {
                    Event::Ended {
                        status,
                        cpu,
                        memory,
                    } => return Ok(Some(self.finish(status.into(), cpu, memory))),
                    Event::Unrunnable => self.cut_short = Some(Status::NotExecutable),
                    Event::Gone if self.has_acted || self.connection.total > 0 => {
                        bail!("the launcher process was killed")
                    }
                    Event::Gone => return Ok(None),
                }
            }
            if self.cut_short.is_none() {
                self.connection.pump();
                if self.connection.overflowed() {
                    self.cut_short = Some(Status::Exceeded(Limit::Output));
                } else if woken.system_call {
                    self.take_call(channel)?;
                }
            }
            if let Some(resident) = self.resident.filter(|_| self.is_errand_done) {
                let status = Status::Exited(resident.rest()?);
                let cpu = self
                    .meter
                    .processes()
                    .iter()
                    .map(|process| process.cpu)
                    .sum();
                return Ok(Some(self.finish(status, cpu, 0)));
            }
            if Instant::now() >= next_tick {
                if self.cut_short.is_none() {
                    self.tick(channel)?;
                }
                next_tick = Instant::now() + TICK;
            }
            if self.cut_short.is_some() {
                tree::kill_with_descendants(self.meter.topmost());
            }
        }
    }

    fn sleep(&self, channel: &Channel, until: Instant) -> Result<Woken> {
        let mut watched = vec![
            PollFd::new(channel.0.get_ref(), PollFlags::IN),
            PollFd::new(&self.launcher.socket, PollFlags::IN),
        ];
        let is_running = self.cut_short.is_none();
        let listener = self.launcher.listener.as_ref().filter(|_| is_running);
        watched.extend(listener.map(|listener| PollFd::new(listener, PollFlags::IN)));
        // Most runs are over before they could fill a buffer, and need not wake us for each line that they print.
        if is_running && self.ticks > 0 {
            watched.extend(self.connection.watched());
        }
        let timeout = Timespec::try_from(until.saturating_duration_since(Instant::now()))?;
        rustix::io::retry_on_intr(|| poll(&mut watched, Some(&timeout)))?;
        Ok(Woken {
            turnmark_gone: !watched[0].revents().is_empty(),
            launcher_event: !watched[1].revents().is_empty(),
            system_call: listener.is_some() && watched[2].revents().contains(PollFlags::IN),
        })
    }

    fn take_call(&mut self, channel: &mut Channel) -> Result<()> {
        let Some(listener) = &self.launcher.listener else {
            return Ok(());
        };
        let Some(call) = listener.receive() else {
            return Ok(());
        };
        let purpose = call.purpose();
        self.has_acted |= purpose != Purpose::Exit;
        let answer = match purpose {
            Purpose::Read => self.answer_read(&call, channel)?,
            Purpose::NewThread => self.count_tasks(1),
            Purpose::Exit => self.count_tasks(0),
            Purpose::Done if self.resident.is_some() => {
                self.is_errand_done = true;
                Answer::Return(Ok(()))
            }
            // A signal can cross our answer to its request, so that it asks again for the errand that it has.
            Purpose::Ready if self.resident.is_some() => Answer::Return(Ok(())),
            Purpose::Ready | Purpose::Done => Answer::Proceed,
            Purpose::Other => {
                call.serve(self.root, self.launcher.pid, || self.meter.processes())?
            }
        };
        if self.cut_short.is_none() {
            // It fails only if the caller has gone.
            let _ = listener.answer(&call, answer);
        }
        Ok(())
    }

    /// Samples alone would catch a short burst of threads or processes only by luck.
    fn count_tasks(&mut self, more: u64) -> Answer {
        if !self.meter.has_room_for_tasks(more) {
            self.cut_short = Some(Status::Exceeded(Limit::Processes));
        }
        Answer::Proceed
    }

    fn answer_read(&mut self, call: &Call, channel: &mut Channel) -> Result<Answer> {
        if call.reads_nothing() {
            return Ok(Answer::Proceed);
        }
        self.read_past_end = self.read_past_end || self.connection.is_at_end_for(call.thread);
        if let Some(terminal) = &self.connection.terminal
            && !terminal.has_unread()
            && waiting::is_terminal(call.thread, 0, self.terminal_device)
        {
            if terminal.has_ended() {
                return Ok(Answer::Return(Ok(())));
            }
            // The reader is held in its call, so all that it printed before can be collected now.
            self.connection.pump();
            self.offer_input(State::Waiting, channel)?;
        }
        Ok(Answer::Proceed)
    }

    fn offer_input(&mut self, state: State, channel: &mut Channel) -> Result<()> {
        let Some(terminal) = &mut self.connection.terminal else {
            return Ok(());
        };
        if terminal.go_on_typing()? {
            return Ok(());
        }
        let asked = Instant::now();
        let shown = self.connection.shown();
        let reply = if let (Some(input), State::Waiting) = (self.plan.as_slice().first(), &state) {
            self.answered.push(shown);
            Reply::Type(input.clone())
        } else {
            let answered = mem::take(&mut self.answered);
            channel.send(&Ok::<_, ()>(Report {
                answered,
                shown,
                state,
            }))?;
            channel.receive()?
        };
        match reply {
            Reply::Wait => {}
            Reply::Stop => self.cut_short = Some(Status::LeftWaiting),
            Reply::Type(input) => {
                self.plan.next();
                self.connection.start_turn(&input)?;
                let since = self.silence.take().map_or(asked, |silence| silence.since);
                self.meter.excuse(since.elapsed());
            }
        }
        Ok(())
    }

    fn tick(&mut self, channel: &mut Channel) -> Result<()> {
        self.ticks += 1;
        // The program's time starts when a fork has taken the request.
        if self.launcher.is_behind() {
            ensure!(
                self.ticks < MOST_TICKS_TO_START,
                "the launcher process does not answer"
            );
            self.meter.restart_clock();
            return Ok(());
        }
        let processes = self.meter.sample();
        self.cut_short = self.meter.exceeded(&processes).map(Status::Exceeded);

        let terminal = self.connection.terminal.as_ref();
        let wait = terminal
            .filter(|terminal| self.cut_short.is_none() && !terminal.has_unread())
            .and_then(|_| waiting::on_terminal(&processes, self.terminal_device));
        let Some(wait) = wait else {
            self.silence = None;
            return Ok(());
        };
        self.connection.pump();
        let printed = self.connection.total;
        match &self.silence {
            Some(silence) if silence.printed == printed => {
                let state = match wait {
                    Wait::Reading => State::Waiting,
                    Wait::Polling => State::Quiet(silence.since.elapsed()),
                };
                self.offer_input(state, channel)?;
            }
            _ => {
                let since = Instant::now();
                self.silence = Some(Silence { since, printed });
            }
        }
        Ok(())
    }

    fn finish(mut self, status: Status, cpu: Duration, memory: u64) -> Watched {
        let in_total = self.meter.finish(cpu);
        self.launcher.release();
        self.connection.pump();
        let status = if self.connection.overflowed() {
            Status::Exceeded(Limit::Output)
        } else if memory > self.command.limits.memory {
            Status::Exceeded(Limit::Memory)
        } else {
            self.cut_short
                .or(in_total.map(Status::Exceeded))
                .unwrap_or(status)
        };
        let report = Report {
            answered: self.answered,
            shown: self.connection.shown(),
            state: State::Ended(Ending {
                stderr: self.connection.stderr(),
                read_past_end: self.read_past_end,
                held_up: status == Status::Exceeded(Limit::Wall)
                    && !self.meter.spent_its_own_time(),
                asleep: self.meter.asleep,
                ..status.into()
            }),
        };
        Watched {
            report,
            is_resting: self.is_errand_done,
        }
    }
}
