//! Watching one run from its start to the end of its last process: its input, its system calls and its limits.

use std::mem;
use std::os::fd::AsFd;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::super::conversation::{Ending, Reply, Report, State};
use super::super::folder::disk_used;
use super::super::{Command, Status};
use super::access::Access;
use super::calls::Answer;
use super::launcher::{Launcher, News};
use super::streams::Ends;
use super::tree::{self, Process};
use super::{Line, waiting};
use crate::outcome::{Input, Limit, Limits};

const TICK: Duration = Duration::from_millis(10);
/// If we were away for longer than this, the whole machine may have been.
const LONGEST_TICK: Duration = Duration::from_millis(100);
const MOST_TICKS_TO_START: u32 = 12_000;
const TICKS_BETWEEN_DISK_CHECKS: u32 = 5;

pub struct Watch<'a> {
    launcher: &'a Launcher,
    /// The warden's children that are not orphans of the run.
    launchers: Vec<i32>,
    root: &'a Path,
    limits: Limits,
    ends: Ends,
    terminal_device: u64,
    plan: std::slice::Iter<'a, Input>,
    answered: Vec<String>,
    started: Instant,
    ticks: u32,
    last_tick: Instant,
    /// How long all of its processes were seen to sleep.
    asleep: Duration,
    read_past_end: bool,
    orphans_cpu: Duration,
    /// Since when the program has slept on its terminal, and how much it had printed by then.
    quiet: Option<(Instant, u64)>,
    /// Why we are ending the run.
    cut_short: Option<Status>,
    disturbed: bool,
}

impl<'a> Watch<'a> {
    pub fn start(
        launcher: &'a Launcher,
        launchers: Vec<i32>,
        access: Option<&Access>,
        command: &'a Command,
        root: &'a Path,
    ) -> Result<Self> {
        let (ends, theirs) = Ends::open(command)?;
        let terminal = ends.terminal.as_ref().map(|terminal| &terminal.theirs);
        let rules = access
            .map(|access| access.rules(command, terminal))
            .transpose()?;
        launcher.request(
            command,
            &theirs
                .iter()
                .chain(rules.as_deref())
                .map(AsFd::as_fd)
                .collect::<Vec<_>>(),
        )?;
        Ok(Self {
            launcher,
            launchers,
            root,
            limits: command.limits,
            terminal_device: terminal
                .map(rustix::fs::fstat)
                .transpose()?
                .map_or(0, |status| status.st_rdev),
            ends,
            plan: command.plan.iter(),
            answered: Vec::new(),
            started: Instant::now(),
            ticks: 0,
            last_tick: Instant::now(),
            asleep: Duration::ZERO,
            read_past_end: false,
            orphans_cpu: Duration::ZERO,
            quiet: None,
            cut_short: None,
            disturbed: false,
        })
    }

    /// `None` if the launcher ended before anything had happened.
    pub fn see_through(mut self, line: &mut Line) -> Result<Option<Report>> {
        let mut next_tick = self.started + TICK;
        loop {
            let [closed, news, call] = self.sleep(line, next_tick)?;
            if closed {
                bail!("turnmark has gone");
            }
            if news {
                match self.launcher.news()? {
                    News::Ended {
                        status,
                        cpu,
                        memory,
                    } => return Ok(Some(self.finish(status.into(), cpu, memory))),
                    News::Unrunnable => self.cut_short = Some(Status::NotExecutable),
                    News::Gone if self.disturbed || self.ends.total > 0 => {
                        bail!("the launcher process was killed")
                    }
                    News::Gone => return Ok(None),
                }
            }
            if self.cut_short.is_none() {
                self.ends.pump();
                if self.ends.overflowed() {
                    self.cut_short = Some(Status::Exceeded(Limit::Output));
                } else if call {
                    self.take_call(line)?;
                }
            }
            if Instant::now() >= next_tick {
                if self.cut_short.is_none() {
                    self.tick(line)?;
                }
                next_tick = Instant::now() + TICK;
            }
            if self.cut_short.is_some() {
                tree::kill(&tree::children(self.launcher.pid));
            }
        }
    }

    /// Which of turnmark, the launcher and the filter want attention.
    fn sleep(&self, line: &Line, until: Instant) -> Result<[bool; 3]> {
        let mut watched = vec![
            PollFd::new(line.0.get_ref(), PollFlags::IN),
            PollFd::new(&self.launcher.socket, PollFlags::IN),
        ];
        if self.cut_short.is_none() {
            watched.push(PollFd::new(&self.launcher.listener.0, PollFlags::IN));
            // Most runs are over before they could fill a buffer, and need not wake us for each line that they print.
            watched.extend(self.ends.watched().filter(|_| self.ticks > 0));
        }
        let timeout = Timespec::try_from(until.saturating_duration_since(Instant::now()))?;
        rustix::io::retry_on_intr(|| poll(&mut watched, Some(&timeout)))?;
        let is_call = watched
            .get(2)
            .is_some_and(|listener| listener.revents().contains(PollFlags::IN));
        Ok([
            !watched[0].revents().is_empty(),
            !watched[1].revents().is_empty(),
            is_call,
        ])
    }

    fn take_call(&mut self, line: &mut Line) -> Result<()> {
        let listener = &self.launcher.listener;
        let Some(call) = listener.receive() else {
            return Ok(());
        };
        self.disturbed = true;
        if !call.is_read() {
            listener.answer(&call, call.serve(self.root, || self.processes()));
            return Ok(());
        }
        if !call.reads_nothing() && self.ends.is_at_end_for(call.thread) {
            self.read_past_end = true;
        }
        if let Some(terminal) = &self.ends.terminal
            && !call.reads_nothing()
            && !terminal.has_unread()
            && waiting::is_terminal(call.thread, 0, self.terminal_device)
        {
            if terminal.has_ended() {
                listener.answer(&call, Answer::Return(Ok(())));
                return Ok(());
            }
            // The reader is held in its call, so all that it printed before can be collected now.
            self.ends.pump();
            self.offer_input(State::Waiting, line)?;
        }
        if self.cut_short.is_none() {
            listener.answer(&call, Answer::Proceed);
        }
        Ok(())
    }

    fn offer_input(&mut self, state: State, line: &mut Line) -> Result<()> {
        if self
            .ends
            .terminal
            .as_mut()
            .map_or(Ok(true), |terminal| terminal.go_on_typing())?
        {
            return Ok(());
        }
        let asked = Instant::now();
        let reply = match (self.plan.as_slice().first(), &state) {
            (Some(input), State::Waiting) => {
                self.answered.push(self.ends.shown());
                Reply::Type(input.clone())
            }
            _ => {
                let answered = mem::take(&mut self.answered);
                line.send(&Ok::<_, ()>(Report {
                    answered,
                    shown: self.ends.shown(),
                    state,
                }))?;
                line.receive()?
            }
        };
        match reply {
            Reply::Wait => {}
            Reply::Stop => self.cut_short = Some(Status::LeftWaiting),
            Reply::Type(input) => {
                self.plan.next();
                self.ends.start_turn();
                self.ends
                    .terminal
                    .iter_mut()
                    .try_for_each(|terminal| terminal.type_in(&input))?;
                // Time spent waiting for us is not the program's.
                self.started += self
                    .quiet
                    .take()
                    .map_or(asked, |(since, _)| since)
                    .elapsed();
            }
        }
        Ok(())
    }

    fn tick(&mut self, line: &mut Line) -> Result<()> {
        self.ticks += 1;
        let interval = mem::replace(&mut self.last_tick, Instant::now()).elapsed();
        // The program's time starts when a fork has taken the request.
        if self.launcher.is_behind() {
            ensure!(
                self.ticks < MOST_TICKS_TO_START,
                "the launcher process does not answer"
            );
            self.started = Instant::now();
            return Ok(());
        }
        self.orphans_cpu += self
            .orphans()
            .into_iter()
            .filter_map(|orphan| tree::reap(orphan, false))
            .sum();
        let processes = self.processes();
        if !processes.iter().any(|process| process.is_busy) {
            self.asleep += interval.min(LONGEST_TICK);
        }
        self.cut_short = self.exceeded(&processes).map(Status::Exceeded);

        let waits = |terminal: &super::super::terminal::Terminal| {
            !terminal.has_unread() && waiting::is_on_terminal(&processes, self.terminal_device)
        };
        if self.cut_short.is_some() || !self.ends.terminal.as_ref().is_some_and(waits) {
            self.quiet = None;
            return Ok(());
        }
        self.ends.pump();
        match self.quiet {
            Some((since, printed)) if printed == self.ends.total => {
                self.offer_input(State::Quiet(since.elapsed()), line)?
            }
            _ => self.quiet = Some((Instant::now(), self.ends.total)),
        }
        Ok(())
    }

    fn exceeded(&self, processes: &[Process]) -> Option<Limit> {
        let limits = &self.limits;
        let memory = || processes.iter().map(|process| process.resident);
        let elapsed = self.started.elapsed();
        if threads(processes) > limits.processes {
            Some(Limit::Processes)
        } else if memory().any(|resident| resident > limits.memory)
            || (memory().sum::<u64>() > limits.memory
                && tree::shared_memory(processes) > limits.memory)
        {
            Some(Limit::Memory)
        } else if self.orphans_cpu + processes.iter().map(|process| process.cpu).sum() > limits.cpu
        {
            Some(Limit::Cpu)
        } else if self.ticks.is_multiple_of(TICKS_BETWEEN_DISK_CHECKS)
            && self.disk_used(processes) > limits.disk
        {
            Some(Limit::Disk)
        } else {
            (elapsed > limits.wall && elapsed > limits.wall + tree::longest_delay(processes))
                .then_some(Limit::Wall)
        }
    }

    fn disk_used(&self, processes: &[Process]) -> u64 {
        let named = ["work", "tmp"].map(|folder| disk_used(&self.root.join(folder)));
        named
            .into_iter()
            .fold(tree::nameless_files(processes), u64::saturating_add)
    }

    fn finish(mut self, status: Status, cpu: Duration, memory: u64) -> Report {
        let mut orphans = self.orphans();
        let left_behind = threads(&tree::descend(orphans.clone(), self.limits.processes));
        while !orphans.is_empty() {
            tree::kill(&orphans);
            self.orphans_cpu += orphans
                .iter()
                .filter_map(|orphan| tree::reap(*orphan, true))
                .sum();
            orphans = self.orphans();
        }
        self.launcher.release();
        self.ends.pump();

        // A run too short to be sampled is held to the same limits by what the kernel counted.
        let exceeded = [
            (self.ends.overflowed(), Limit::Output),
            (memory > self.limits.memory, Limit::Memory),
            (
                self.cut_short.is_none() && left_behind > self.limits.processes,
                Limit::Processes,
            ),
            (
                self.cut_short.is_none() && cpu + self.orphans_cpu > self.limits.cpu,
                Limit::Cpu,
            ),
        ];
        let exceeded = exceeded
            .into_iter()
            .find_map(|(over, limit)| over.then_some(Status::Exceeded(limit)));
        let status = exceeded.or(self.cut_short).unwrap_or(status);
        let own_time = self.asleep + cpu + self.orphans_cpu;
        Report {
            answered: self.answered,
            shown: self.ends.shown(),
            state: State::Ended(Ending {
                stderr: self.ends.stderr(),
                read_past_end: self.read_past_end,
                held_up: status == Status::Exceeded(Limit::Wall)
                    && own_time < self.limits.wall.mul_f32(0.9),
                ..status.into()
            }),
        }
    }

    fn orphans(&self) -> Vec<i32> {
        let mut children = tree::children(std::process::id().cast_signed());
        children.retain(|child| !self.launchers.contains(child));
        children
    }

    fn processes(&self) -> Vec<Process> {
        tree::descend(
            [tree::children(self.launcher.pid), self.orphans()].concat(),
            self.limits.processes,
        )
    }
}

fn threads(processes: &[Process]) -> u64 {
    processes
        .iter()
        .map(|process| process.threads.len() as u64)
        .sum()
}
