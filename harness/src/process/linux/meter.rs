//! Measuring one run's processes against its limits.

use std::mem;
use std::path::Path;
use std::time::{Duration, Instant};

use super::super::folder::disk_used;
use super::tree::{self, Process};
use crate::outcome::{Limit, Limits};

/// If we were away for longer than this between samples, the whole machine may have been.
const LONGEST_INTERVAL: Duration = Duration::from_millis(100);
const SAMPLES_BETWEEN_DISK_CHECKS: u32 = 5;
/// A program that slept or ran for this share of its wall limit used that time up by itself.
const OWN_SHARE: f32 = 0.9;

pub struct Meter<'a> {
    limits: Limits,
    /// The slot's folder.
    root: &'a Path,
    /// The program's parent.
    launcher: i32,
    /// The warden's children that are not orphans of the run.
    launchers: Vec<i32>,
    started: Instant,
    samples: u32,
    last_sample: Instant,
    /// How long all of its processes were seen to sleep.
    pub asleep: Duration,
    /// The CPU time of the processes that have ended.
    cpu: Duration,
    /// What a resident had used before this run.
    earlier_cpu: Duration,
    last_count: Count,
}

/// How many processes and threads the run had, and the newest process id at that time.
struct Count {
    tasks: u64,
    newest_id: Option<u64>,
}

impl<'a> Meter<'a> {
    pub fn new(limits: Limits, root: &'a Path, launcher: i32, launchers: Vec<i32>) -> Self {
        Self {
            limits,
            root,
            launcher,
            launchers,
            started: Instant::now(),
            samples: 0,
            last_sample: Instant::now(),
            asleep: Duration::ZERO,
            cpu: Duration::ZERO,
            earlier_cpu: Duration::ZERO,
            // A warm interpreter may have forked already.
            last_count: Count {
                tasks: 1,
                newest_id: tree::newest_id(),
            },
        }
    }

    /// The program is a resident, which has threads already and has used this much time.
    pub fn take_over(&mut self, earlier_cpu: Duration) {
        self.earlier_cpu = earlier_cpu;
        self.last_count.newest_id = None;
        self.restart_clock();
    }

    pub fn restart_clock(&mut self) {
        self.started = Instant::now();
        self.last_sample = self.started;
    }

    /// Takes time that the program spent waiting for us off its clock.
    pub fn excuse(&mut self, time: Duration) {
        self.started += time;
    }

    pub fn processes(&self) -> Vec<Process> {
        tree::descend(self.topmost(), self.limits.processes)
    }

    /// The program and its orphans.
    pub fn topmost(&self) -> Vec<i32> {
        [tree::children(self.launcher), self.orphans()].concat()
    }

    /// Whether the run is within its limit on processes and threads, and would be with `more` of them.
    pub fn has_room_for_tasks(&mut self, more: u64) -> bool {
        // Each new task takes a new id, which mostly settles the question without a walk through /proc.
        let newest_id = tree::newest_id();
        let started_since = newest_id
            .zip(self.last_count.newest_id)
            .and_then(|(now, then)| now.checked_sub(then));
        let room = self.limits.processes.saturating_sub(more);
        if started_since.is_some_and(|started| self.last_count.tasks + started <= room) {
            return true;
        }
        let tasks = tasks(&self.processes());
        self.last_count = Count { tasks, newest_id };
        tasks <= room
    }

    /// Collects the orphans that have ended, and gives the processes that remain.
    pub fn sample(&mut self) -> Vec<Process> {
        self.samples += 1;
        let interval = mem::replace(&mut self.last_sample, Instant::now()).elapsed();
        self.cpu += self.orphans().into_iter().filter_map(tree::reap).sum();
        let processes = self.processes();
        if !processes.iter().any(Process::is_busy) {
            self.asleep += interval.min(LONGEST_INTERVAL);
        }
        processes
    }

    pub fn exceeded(&self, processes: &[Process]) -> Option<Limit> {
        let limits = &self.limits;
        let memory = || processes.iter().map(|process| process.resident);
        let elapsed = self.started.elapsed();
        if tasks(processes) > limits.processes {
            Some(Limit::Processes)
        } else if memory().any(|resident| resident > limits.memory)
            || (memory().sum::<u64>() > limits.memory
                && tree::shared_memory(processes) > limits.memory)
        {
            Some(Limit::Memory)
        } else if self.cpu + processes.iter().map(|process| process.cpu).sum()
            > limits.cpu + self.earlier_cpu
        {
            Some(Limit::Cpu)
        } else if self.samples.is_multiple_of(SAMPLES_BETWEEN_DISK_CHECKS)
            && self.disk_used(processes) > limits.disk
        {
            Some(Limit::Disk)
        } else {
            (elapsed > limits.wall && elapsed > limits.wall + tree::longest_delay(processes))
                .then_some(Limit::Wall)
        }
    }

    /// Ends what the program left behind, now that it has ended after `cpu`.
    ///
    /// Gives any limit that the totals exceed, so that a run too short to be sampled is held to the same ones.
    pub fn finish(&mut self, cpu: Duration) -> Option<Limit> {
        let orphans = self.orphans();
        self.cpu += cpu.saturating_sub(self.earlier_cpu);
        let mut left_behind = 0;
        if !orphans.is_empty() {
            left_behind = tasks(&tree::descend(orphans, self.limits.processes));
            self.cpu += tree::end_children(&self.launchers);
        }
        if left_behind > self.limits.processes {
            Some(Limit::Processes)
        } else {
            (self.cpu > self.limits.cpu).then_some(Limit::Cpu)
        }
    }

    /// Whether sleeping and computing account for all the time that the wall limit allows.
    pub fn spent_its_own_time(&self) -> bool {
        self.asleep + self.cpu >= self.limits.wall.mul_f32(OWN_SHARE)
    }

    fn disk_used(&self, processes: &[Process]) -> u64 {
        let named = ["work", "tmp"].map(|folder| disk_used(&self.root.join(folder)));
        named
            .into_iter()
            .fold(tree::nameless_files(processes), u64::saturating_add)
    }

    fn orphans(&self) -> Vec<i32> {
        tree::own_children(&self.launchers)
    }
}

fn tasks(processes: &[Process]) -> u64 {
    processes
        .iter()
        .map(|process| process.threads.len() as u64)
        .sum()
}
