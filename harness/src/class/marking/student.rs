//! One student's marking: which cases must run, and the record that they come to.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::OnceLock;

use anyhow::{Result, anyhow};

use crate::class::hash::hash;
use crate::class::inputs::Class;
use crate::class::intake::Intake;
use crate::class::record::{self, Hold, Record, RecordedCase, Status, case_id};
use crate::mark::Marker;
use crate::outcome::{Audience, Finding, Outcome, Verdict};
use crate::suite::{Case, Suite};

/// A case, with what is the same for every student.
pub struct PlannedCase<'a> {
    id: String,
    case: &'a Case,
    hash: String,
}

pub struct StudentMarking<'a> {
    marker: &'a Marker,
    cases: &'a [PlannedCase<'a>],
    /// `None` if there is nothing to run.
    intake: Option<Intake>,
    record: Record,
    stale: Vec<StaleCase>,
}

struct StaleCase {
    index: usize,
    hash: String,
    outcome: OnceLock<Outcome>,
}

pub fn plan<'a>(class: &Class<'a>, marker: &Marker) -> Vec<PlannedCase<'a>> {
    let setting = (
        env!("CARGO_PKG_VERSION"),
        marker.machine.runner.isolation().isolated,
    );
    let cases = class.suite.cases().map(|(question, case)| PlannedCase {
        id: case_id(question, case),
        case,
        hash: hash(&(setting, &case.trial)),
    });
    cases.collect()
}

impl<'a> StudentMarking<'a> {
    pub fn open(
        class: &Class,
        person: usize,
        marker: &'a Marker,
        cases: &'a [PlannedCase],
    ) -> Self {
        let mut marking = Self {
            marker,
            cases,
            intake: None,
            record: Record {
                isolation: marker.machine.runner.isolation().clone(),
                ..Record::default()
            },
            stale: Vec::new(),
        };
        let id = class.list.people[person].id();
        let record = &mut marking.record;
        match guarded(|| Intake::of(class, person)) {
            Err(error) => record.holds.push(Hold::Unreadable(format!("{error:#}"))),
            Ok(intake) if intake.files().is_empty() => {
                record.notes = intake.work.submission.notes_in_words();
                record
                    .holds
                    .extend(intake.work.submission.unopened().map(Hold::Unopened));
            }
            Ok(intake) => {
                record.notes = intake.work.submission.notes_in_words();
                let patch = class.decisions.patches.get(id);
                let is_outdated =
                    patch.is_some_and(|patch| patch.is_outdated(&class.download, person));
                record
                    .holds
                    .extend(is_outdated.then_some(Hold::OutdatedPatch));
                // A record that is absent or spoilt is simply made again.
                let paths = [class.folder.replaced_record(id), class.folder.record(id)];
                let earlier: Vec<_> = paths.iter().flat_map(|path| record::read(path)).collect();
                marking.reuse(&earlier, &intake);
                marking.intake = Some(intake);
            }
        }
        marking
    }

    pub fn cases_to_run(&self) -> usize {
        self.stale.len()
    }

    /// Runs one of those.
    pub fn run(&self, index: usize) -> &Outcome {
        let stale = &self.stale[index];
        stale.outcome.get_or_init(|| {
            let intake = self
                .intake
                .as_ref()
                .expect("only work that was read has cases to run");
            let outcome = guarded(|| {
                Ok(self
                    .marker
                    .outcome(&intake.work, &self.cases[stale.index].case.trial))
            });
            outcome.unwrap_or_else(|error| Finding::Failed(error.into()).into())
        })
    }

    /// Failures are diagnosed `jobs` at a time.
    pub fn into_record(mut self, suite: &Suite, jobs: usize) -> Record {
        for StaleCase {
            index,
            hash,
            outcome,
        } in std::mem::take(&mut self.stale)
        {
            let recorded = outcome
                .into_inner()
                .map(|outcome| RecordedCase { hash, outcome });
            self.record
                .outcomes
                .extend(recorded.map(|recorded| (self.cases[index].id.clone(), recorded)));
        }
        self.diagnose(suite, jobs);
        let holds = self.holds();
        self.record.holds.extend(holds);
        if !self.record.holds.is_empty() {
            self.record.status = Status::Error;
        } else if self.intake.is_some() {
            self.record.status = Status::Marked;
        }
        self.record
    }

    /// Takes each outcome that is still good from the `earlier` records, and lists the other cases as stale.
    fn reuse(&mut self, earlier: &[Record], intake: &Intake) {
        let recorded = earlier.iter().flat_map(|record| record.outcomes.values());
        let settled = recorded.filter(|recorded| recorded.outcome.verdict() != Verdict::Error);
        let known: HashMap<_, _> = settled.map(|recorded| (&recorded.hash, recorded)).collect();
        let submission = hash(intake.files());
        let mut toolchains = HashMap::new();
        for (index, planned) in self.cases.iter().enumerate() {
            let trial = &planned.case.trial;
            let toolchain = toolchains.entry(&trial.setup.launch);
            let toolchain =
                toolchain.or_insert_with(|| self.marker.toolchain_version(&intake.work, trial));
            let hash = hash(&(
                &submission,
                &intake.work.submission.wrapping,
                &planned.hash,
                toolchain,
            ));
            if let Some(&recorded) = known.get(&hash) {
                self.record
                    .outcomes
                    .insert(planned.id.clone(), recorded.clone());
            } else {
                let outcome = OnceLock::new();
                self.stale.push(StaleCase {
                    index,
                    hash,
                    outcome,
                });
            }
        }
        // In this order, one resident can serve them all.
        (self.stale).sort_by_key(|stale| self.cases[stale.index].case.visibility);
        if let Some(last) = earlier.last().filter(|_| self.stale.is_empty()) {
            self.record.isolation = last.isolation.clone();
        }
        self.record.submission_hash = Some(submission);
    }

    fn diagnose(&mut self, suite: &Suite, jobs: usize) {
        let Some(intake) = &self.intake else {
            return;
        };
        let recorded = &mut self.record.outcomes;
        let outcomes = self
            .cases
            .iter()
            .map(|planned| Some(recorded.get(&planned.id)?.outcome.clone()));
        let mut outcomes: Vec<_> = outcomes.collect();
        // The marks stand without a diagnosis.
        let _broken = guarded(|| {
            self.marker
                .diagnose_all(suite, &intake.work, &mut outcomes, Audience::Staff, jobs);
            Ok(())
        });
        for (planned, outcome) in self.cases.iter().zip(outcomes) {
            if let Some((recorded, outcome)) = recorded.get_mut(&planned.id).zip(outcome) {
                recorded.outcome = outcome;
            }
        }
    }

    fn holds(&self) -> Vec<Hold> {
        let Some(intake) = &self.intake else {
            return Vec::new();
        };
        let counted = self
            .cases
            .iter()
            .filter(|planned| !planned.case.weight.is_zero());
        let failures: Vec<_> = counted
            .filter_map(|planned| self.record.outcomes.get(&planned.id)?.outcome.failure())
            .collect();
        let with = |verdict| failures.iter().find(|failure| failure.verdict == verdict);
        let unclear = failures
            .iter()
            .find(|failure| failure.cause.needs_a_person());
        // Whoever made a patch has looked at the submission.
        let submission = Some(&intake.work.submission).filter(|_| intake.unpatched.is_none());
        let holds = [
            with(Verdict::Error).map(|failure| Hold::Broken(failure.cause.clone())),
            submission
                .and_then(|submission| submission.rival_copies())
                .map(Hold::RivalCopies),
            with(Verdict::MissingProgram)
                .and_then(|_| submission?.unopened())
                .map(Hold::Unopened),
            unclear.map(|failure| Hold::UnclearProgram(failure.cause.clone())),
        ];
        holds.into_iter().flatten().collect()
    }
}

/// A bug that one submission sets off must not stop the class.
fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(anyhow!("turnmark itself broke down")))
}
