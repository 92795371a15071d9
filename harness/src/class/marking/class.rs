//! Marking many students, and storing each record as its student finishes.

use std::fs;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Error, Result};

use super::queue::{Pace, Task, work_through};
use super::shard::Shard;
use super::student::{StudentMarking, plan};
use crate::class::folder::files;
use crate::class::inputs::Class;
use crate::class::record::{self, Hold, Record, Status};
use crate::mark::Marker;

/// A shorter sleep is not worth another thread.
const SHORTEST_SLEEP: Duration = Duration::from_millis(400);
const IDLE_RERUNS: usize = 8;

pub struct Marking<'a> {
    class: &'a Class<'a>,
    /// The people whose work is marked here.
    people: Vec<usize>,
}

/// What marking came to.
#[derive(Default)]
pub struct Effort {
    pub cases_run: usize,
    pub cases_kept: usize,
    /// Students whom a person must look at.
    pub held: usize,
    /// Those of them with a case that could not be marked, through our fault or the suite's.
    pub broken: usize,
}

pub enum Progressed {
    /// A student is done, and cases were run for them.
    Marked,
    /// A student is done, from what an earlier run found.
    Kept,
    /// At the pace of this student's cases so far, the rest will take this long.
    Foreseen { student: usize, left: Duration },
}

struct Shared<'a> {
    class: &'a Class<'a>,
    tell: &'a (dyn Fn(Progressed) + Sync),
    effort: Mutex<Effort>,
    /// The first record that could not be written. It stops the run, as the rest would go the same way.
    trouble: OnceLock<Error>,
}

struct StudentTask<'a> {
    shared: &'a Shared<'a>,
    person: usize,
    marking: StudentMarking<'a>,
    started: Instant,
    cases_done: AtomicUsize,
    idle_cases: AtomicUsize,
}

impl<'a> Marking<'a> {
    pub fn new(class: &'a Class, shard: Option<Shard>) -> Self {
        let mut people = class.list.to_mark();
        if let Some(shard) = shard {
            let all: Vec<_> = people
                .iter()
                .map(|&person| (person, class.list.people[person].id()))
                .collect();
            people = shard
                .choose(&all, |(_, id)| id)
                .into_iter()
                .map(|(person, _)| *person)
                .collect();
        }
        Self { class, people }
    }

    pub fn students(&self) -> usize {
        self.people.len()
    }

    pub fn mark(
        &self,
        marker: &Marker,
        jobs: usize,
        tell: &(dyn Fn(Progressed) + Sync),
    ) -> Result<Effort> {
        let cases = plan(self.class, marker);
        let shared = Shared {
            class: self.class,
            tell,
            effort: Mutex::default(),
            trouble: OnceLock::new(),
        };
        work_through(self.people.len(), jobs, |index| {
            shared.trouble.get().is_none().then(|| StudentTask {
                shared: &shared,
                person: self.people[index],
                marking: StudentMarking::open(self.class, self.people[index], marker, &cases),
                started: Instant::now(),
                cases_done: AtomicUsize::new(0),
                idle_cases: AtomicUsize::new(0),
            })
        });
        let effort = shared
            .effort
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner);
        shared.trouble.into_inner().map_or(Ok(effort), Err)
    }
}

impl Task for StudentTask<'_> {
    fn steps(&self) -> usize {
        self.marking.cases_to_run()
    }

    fn step(&self, index: usize) -> Pace {
        let started = Instant::now();
        let asleep = self.marking.run(index).asleep;
        let was_idle = asleep > SHORTEST_SLEEP && asleep > started.elapsed() / 2;
        self.idle_cases
            .fetch_add(usize::from(was_idle), Ordering::Relaxed);
        let done = self.cases_done.fetch_add(1, Ordering::Relaxed) + 1;
        (self.shared.tell)(Progressed::Foreseen {
            student: self.person,
            left: self
                .started
                .elapsed()
                .mul_f64((self.steps() - done) as f64 / done as f64),
        });
        if was_idle { Pace::Idle } else { Pace::Busy }
    }

    fn finish(self) {
        let cases_run = self.steps();
        // The reruns of a program that mostly sleeps need no cores either.
        let jobs = if 2 * self.idle_cases.into_inner() > cases_run {
            IDLE_RERUNS
        } else {
            1
        };
        let record = self.marking.into_record(self.shared.class.suite, jobs);
        if let Err(error) = store(self.shared.class, self.person, &record) {
            self.shared.trouble.get_or_init(|| error);
        }
        let mut effort = self
            .shared
            .effort
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        effort.cases_run += cases_run;
        effort.cases_kept += record.outcomes.len() - cases_run;
        effort.held += usize::from(record.status == Status::Error);
        effort.broken += usize::from(
            record
                .holds
                .iter()
                .any(|hold| matches!(hold, Hold::Broken(_))),
        );
        (self.shared.tell)(if cases_run > 0 {
            Progressed::Marked
        } else {
            Progressed::Kept
        });
    }
}

fn store(class: &Class, person: usize, record: &Record) -> Result<()> {
    let student = &class.list.people[person].student;
    let path = class.folder.record(&student.id);
    if record.status != Status::Marked
        && record::read(&path).is_ok_and(|old| old.status == Status::Marked)
    {
        files::write(&class.folder.replaced_record(&student.id), fs::read(&path)?)?;
    }
    record::write(&path, record, class.suite, student)
}
