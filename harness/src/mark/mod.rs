//! One submission through one suite: build, run, judge, score.

mod answers;
mod build;
mod bytecode;
mod canary;
mod checker;
mod drawing;
mod entrant;
mod excerpt;
mod faults;
mod flat;
mod judge;
mod observe;
mod parallel;
mod script;
mod source;
mod start;
mod steps;

use std::path::PathBuf;
use std::sync::{OnceLock, RwLock};

pub use entrant::Entrant;
pub use faults::accepts as accepts_status;
pub use observe::Observation;
pub use parallel::in_parallel;
pub use script::Script;
pub use steps::is_out_of_draws;

use crate::language::Toolchains;
use crate::mark::flat::Trial;
use crate::outcome::{CaseResult, Failure, Picture, QuestionResult, SuiteResult, Verdict};
use crate::process::{Runner, Status};
use crate::suite::{Case, Question, Suite};

/// What all the marking of one command shares. It is used from many threads.
pub struct Marker {
    pub runner: Runner,
    pub toolchains: Toolchains,
    /// Start every interpreter afresh.
    cold: bool,
    /// Every run holds this for reading. A run that must have the machine to itself holds it for writing.
    turn: RwLock<()>,
    canaries: canary::Canaries,
    python_drivers: OnceLock<Result<PathBuf, String>>,
    java_driver: OnceLock<Result<PathBuf, String>>,
}

/// Why a case did not pass.
#[derive(Clone, Debug)]
pub struct Fault {
    pub verdict: Verdict,
    pub failure: Box<Failure>,
}

impl Marker {
    pub fn new(runner: Runner, cold: bool) -> Self {
        let (canaries, python_drivers, java_driver) = Default::default();
        Self {
            runner,
            toolchains: Toolchains::default(),
            cold,
            turn: RwLock::default(),
            canaries,
            python_drivers,
            java_driver,
        }
    }

    /// Marks the cases that `wanted` chooses, `jobs` at a time, calling `done` after each.
    pub fn suite(
        &self,
        suite: &Suite,
        entrant: &Entrant,
        wanted: impl Fn(&Question, &Case) -> bool,
        jobs: usize,
        done: impl Fn() + Sync,
    ) -> SuiteResult {
        let chosen: Vec<_> = suite
            .cases()
            .filter(|(question, case)| wanted(question, case))
            .collect();
        let results = in_parallel(&chosen, jobs, |(_, case)| {
            let result = self.case(entrant, case);
            done();
            result
        });
        let mut questions: Vec<QuestionResult> = Vec::new();
        for ((question, _), result) in chosen.iter().zip(results) {
            match questions.last_mut().filter(|last| last.id == question.id) {
                Some(last) => last.cases.push(result),
                None => questions.push(QuestionResult {
                    id: question.id.clone(),
                    title: question.title.clone(),
                    cases: vec![result],
                }),
            }
        }
        let (isolation, notes) = (
            self.runner.isolation().clone(),
            entrant.submission.notes_in_words(),
        );
        SuiteResult {
            suite: suite.title.clone(),
            questions,
            withheld: suite.withheld,
            isolation,
            notes,
        }
    }

    pub fn case(&self, entrant: &Entrant, case: &Case) -> CaseResult {
        let mut sheet = None;
        let (verdict, failure, skipped) =
            match self.trial_with_sheet(entrant, &case.trial, &mut sheet) {
                Ok(skipped) => (Verdict::Passed, None, skipped),
                Err(fault) => (fault.verdict, Some(*fault.failure), None),
            };
        let (name, hint, counts) = (case.name.clone(), case.hint.clone(), !case.weight.is_zero());
        CaseResult {
            name,
            visibility: case.visibility,
            verdict,
            worth: case.worth,
            counts,
            hint,
            failure,
            skipped,
            sheet,
        }
    }

    /// Passes, perhaps with a word on what was not judged, or says why not.
    pub fn trial(
        &self,
        entrant: &Entrant,
        trial: &crate::suite::Trial,
    ) -> Result<Option<String>, Fault> {
        self.trial_with_sheet(entrant, trial, &mut None)
    }

    pub fn observe(
        &self,
        entrant: &Entrant,
        trial: &crate::suite::Trial,
        typist: &mut dyn crate::process::Typist,
    ) -> Result<Observation, Fault> {
        self.observe_flat(entrant, &Trial::of(trial)?, typist)
    }

    pub fn judge(
        &self,
        entrant: &Entrant,
        trial: &crate::suite::Trial,
        seen: &Observation,
    ) -> Result<(), Fault> {
        self.judge_flat(entrant, &Trial::of(trial)?, seen)
    }

    fn trial_with_sheet(
        &self,
        entrant: &Entrant,
        trial: &crate::suite::Trial,
        sheet: &mut Option<Picture>,
    ) -> Result<Option<String>, Fault> {
        let trial = &Trial::of(trial)?;
        if trial.runs {
            let blame = |fault| self.blame(fault, entrant, trial);
            let seen = self
                .observe_flat(entrant, trial, &mut Script::flat(trial))
                .map_err(blame)?;
            *sheet = drawing::sheet(trial, &seen);
            let explain = |fault| {
                source::with_import_advice(excerpt::with_given(fault, trial), entrant, trial)
            };
            let judged = self.judge_flat(entrant, trial, &seen).map_err(explain);
            let broke_down = matches!(seen.run.status, Status::Exited(1..) | Status::Signalled(_));
            if broke_down {
                judged.map_err(blame)
            } else {
                judged
            }?;
        }
        trial
            .rules
            .as_ref()
            .map_or(Ok(None), |rules| source::check(entrant, trial, rules))
    }
}

impl Fault {
    pub fn new(verdict: Verdict, failure: impl Into<Box<Failure>>) -> Self {
        Self {
            verdict,
            failure: failure.into(),
        }
    }

    fn say(verdict: Verdict, message: impl Into<String>, cause: impl Into<String>) -> Self {
        Self::new(verdict, Failure::new(message, cause))
    }
}

/// Trouble of our own is a verdict too, but one that has no score.
impl From<anyhow::Error> for Fault {
    fn from(error: anyhow::Error) -> Self {
        Self::say(
            Verdict::Error,
            format!("This could not be marked: {error:#}."),
            format!("could not be marked: {error}"),
        )
    }
}

pub fn written(step: &crate::suite::Step) -> String {
    steps::written(&flat::Step::asking(&step.request))
}
