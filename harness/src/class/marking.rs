//! Bringing each student's record up to date, running only the cases whose hash has changed.

use std::collections::{BTreeSet, HashMap};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, OnceLock, PoisonError};

use anyhow::{Error, Result, anyhow};

use super::folder::{self, Folder};
use super::queue::{Task, work_through};
use super::record::{Outcome, Outcomes, Record, Status, hash};
use crate::mark::{Marker, Work as Entrant};
use crate::outcome::Verdict;
use crate::submission::{Download, Handin};
use crate::suite::{Case, Suite};

pub struct Marking<'a> {
    pub suite: &'a Suite,
    pub marker: &'a Marker,
    pub download: &'a Download,
    pub folder: &'a Folder,
    /// Told of each finished student, and whether anything had to run.
    pub done: &'a (dyn Fn(bool) + Sync),
}

/// What marking came to.
#[derive(Default)]
pub struct Work {
    pub cases_run: usize,
    pub cases_kept: usize,
    /// Submissions that a person must look at.
    pub flagged: usize,
    /// Students with a case that could not be marked, through our fault or the suite's.
    pub broken: usize,
}

struct Shared<'a> {
    marking: &'a Marking<'a>,
    /// Each case, with the hash of all that is the same for every student.
    cases: Vec<(&'a Case, String)>,
    only_program: Option<&'a str>,
    work: Mutex<Work>,
    /// The first record that could not be written. It stops the run, as the rest would go the same way.
    trouble: OnceLock<Error>,
}

/// One student's marking.
struct Sitting<'a> {
    shared: &'a Shared<'a>,
    handin: &'a Handin,
    entrant: Entrant,
    record: Record,
    outcomes: Vec<OnceLock<Outcome>>,
    /// The index and the hash of each case that must run.
    stale: Vec<(usize, String)>,
}

impl Marking<'_> {
    pub fn mark(&self, handins: &[&Handin], jobs: usize) -> Result<Work> {
        let setting = (
            env!("CARGO_PKG_VERSION"),
            self.marker.machine.runner.isolation().isolated,
        );
        let cases: Vec<_> = self
            .suite
            .cases()
            .map(|(_, case)| (case, hash(&(setting, &case.trial))))
            .collect();
        let programs: BTreeSet<_> = cases
            .iter()
            .map(|(case, _)| case.trial.setup.launch.program.as_deref())
            .collect();
        let only_program = programs
            .first()
            .copied()
            .flatten()
            .filter(|_| programs.len() == 1)
            .map(crate::outcome::stem);
        let shared = Shared {
            marking: self,
            cases,
            only_program,
            work: Mutex::default(),
            trouble: OnceLock::new(),
        };
        work_through(handins.len(), jobs, |index| shared.open(handins[index]));
        let work = shared
            .work
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner);
        shared.trouble.into_inner().map_or(Ok(work), Err)
    }
}

impl<'a> Shared<'a> {
    /// `None` if there is nothing to mark.
    fn open(&'a self, handin: &'a Handin) -> Option<Sitting<'a>> {
        if self.trouble.get().is_some() {
            return None;
        }
        let Marking {
            suite,
            download,
            marker,
            ..
        } = self.marking;
        let mut record = Record {
            isolation: marker.machine.runner.isolation().clone(),
            ..Record::default()
        };
        match guarded(|| {
            Ok(Entrant::handed_in(
                suite,
                download.read(handin, self.only_program)?,
            ))
        }) {
            Ok(entrant) => {
                record.notes = entrant.submission.notes_in_words();
                if !entrant.submission.files.is_empty() {
                    return Some(self.sitting(handin, entrant, record));
                }
                record.problem = entrant.submission.unopened();
            }
            Err(error) => {
                record.problem = Some(format!("The submission cannot be read: {error:#}."))
            }
        }
        record.status = if record.problem.is_some() {
            Status::Error
        } else {
            Status::Missing
        };
        self.store(handin, &record, 0, false);
        None
    }

    fn sitting(&'a self, handin: &'a Handin, entrant: Entrant, mut record: Record) -> Sitting<'a> {
        // A record that is absent or spoilt is simply made again.
        let old = Record::read(&self.marking.folder.record(&handin.student.id)).unwrap_or_default();
        let settled = old
            .outcomes()
            .filter(|outcome| outcome.verdict != Verdict::Error);
        let known: HashMap<_, _> = settled.map(|outcome| (&outcome.hash, outcome)).collect();
        let submission = hash(&entrant.submission.files);
        let (mut toolchains, mut outcomes, mut stale) = (HashMap::new(), Vec::new(), Vec::new());
        for (index, (case, case_hash)) in self.cases.iter().enumerate() {
            let toolchain = toolchains
                .entry(&case.trial.setup.launch)
                .or_insert_with(|| self.marking.marker.toolchain_version(&entrant, &case.trial));
            let hash = hash(&(&submission, case_hash, toolchain));
            outcomes.push(
                known
                    .get(&hash)
                    .map_or_else(OnceLock::new, |&outcome| outcome.clone().into()),
            );
            stale.extend((!known.contains_key(&hash)).then_some((index, hash)));
        }
        if stale.is_empty() {
            record.isolation = old.isolation.clone();
        }
        record.submission_hash = Some(submission);
        Sitting {
            shared: self,
            handin,
            entrant,
            record,
            outcomes,
            stale,
        }
    }

    fn store(&self, handin: &Handin, record: &Record, cases_run: usize, is_broken: bool) {
        let Marking {
            suite,
            folder,
            done,
            ..
        } = self.marking;
        if let Err(error) = folder::write(
            &folder.record(&handin.student.id),
            record.render(suite, &handin.student),
        ) {
            self.trouble.get_or_init(|| error);
        }
        let mut work = self.work.lock().unwrap_or_else(PoisonError::into_inner);
        work.cases_run += cases_run;
        work.cases_kept += record.outcomes().count() - cases_run;
        work.broken += usize::from(is_broken);
        work.flagged += usize::from(record.status == Status::Error && !is_broken);
        done(cases_run > 0);
    }
}

impl Task for Sitting<'_> {
    fn steps(&self) -> usize {
        self.stale.len()
    }

    fn step(&self, step: usize) {
        let (index, hash) = self.stale[step].clone();
        let result = guarded(|| {
            Ok(self
                .shared
                .marking
                .marker
                .outcome(&self.entrant, &self.shared.cases[index].0.trial))
        });
        self.outcomes[index].get_or_init(|| {
            Outcome::new(
                hash,
                result.unwrap_or_else(|error| crate::outcome::Finding::Failed(error.into()).into()),
            )
        });
    }

    fn finish(mut self) {
        let suite = self.shared.marking.suite;
        let mut outcomes = self.outcomes.into_iter().filter_map(OnceLock::into_inner);
        let counts = suite.questions.iter().map(|question| question.cases.len());
        self.record.questions = counts
            .map(|count| Outcomes {
                cases: outcomes.by_ref().take(count).collect(),
            })
            .collect();

        let counted = || {
            self.record
                .outcomes()
                .zip(suite.cases())
                .filter(|(_, (_, case))| !case.weight.is_zero())
        };
        let with = |verdict| {
            counted()
                .map(|(outcome, _)| outcome)
                .filter(move |outcome| outcome.verdict == verdict)
        };
        let message = |outcome: &Outcome| {
            outcome
                .details
                .as_ref()
                .map(|failure| crate::report::wording::sentence(failure))
        };
        let broken = with(Verdict::Error).find_map(message);
        let tie = with(Verdict::MissingProgram)
            .find(|outcome| {
                outcome
                    .details
                    .as_ref()
                    .is_some_and(|failure| failure.cause.needs_a_person())
            })
            .and_then(message);
        let unopened = with(Verdict::MissingProgram)
            .next()
            .and_then(|_| self.entrant.submission.unopened());
        let is_broken = broken.is_some();
        self.record.problem = broken
            .or(tie)
            .or_else(|| self.entrant.submission.rival_copies())
            .or(unopened);
        self.record.status = if self.record.problem.is_some() {
            Status::Error
        } else {
            Status::Marked
        };
        self.shared
            .store(self.handin, &self.record, self.stale.len(), is_broken);
    }
}

/// A bug that one submission sets off must not stop the class.
fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(anyhow!("turnmark itself broke down")))
}
