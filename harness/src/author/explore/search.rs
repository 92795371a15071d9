//! Looking for a probe that a submission fails, and making it as small as it will go.

use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Result, bail};

use super::walker::Walker;
use super::{Basis, Explorer, Probe, inputs, shrink};
use crate::author::change::Change;
use crate::author::run_trial::RunTrial;
use crate::mark::{Script, Work, in_parallel, score_alone};
use crate::outcome::{CaseResult, Cause, Verdict, Visibility};
use crate::report::wording;
use crate::suite::Question;

const BATCH: usize = 32;
/// Shrinking ends after this many tries, however far it has come.
const MOST_SHRINKS: usize = 3000;

pub enum Search<'a> {
    Differs {
        question: &'a Question,
        toml: String,
        result: Box<CaseResult>,
    },
    /// `dropped` inputs made the reference fail. Repeats are in neither count.
    Agrees { tried: usize, dropped: usize },
}

struct Counterexample {
    probe: Probe,
    toml: String,
    result: CaseResult,
}

impl Explorer<'_> {
    /// Leaves out the questions whose program `work` has not got in working order, and says why for each.
    pub fn skip_unready(&mut self, work: &Work) -> Result<Vec<String>> {
        let mut reasons = Vec::new();
        self.starts.retain(|starts| {
            let question = starts[0].question;
            let index = starts[0].index;
            let trial = &question.cases[index].trial;
            let fault = self
                .marker
                .observe(work, trial, &mut Script::new(trial))
                .err();
            reasons.extend(
                fault
                    .iter()
                    .map(|fault| format!("{}: {}", question.id, wording::sentence(fault))),
            );
            fault.is_none()
        });
        if self.starts.is_empty() {
            bail!("there is nothing to explore.\n{}", reasons.join("\n"));
        }
        Ok(reasons)
    }

    pub fn search(&self, work: &Work, tries: usize, done: impl Fn() + Sync) -> Result<Search<'_>> {
        let mut tried = HashSet::new();
        let mut dropped = 0;
        for start in (0..tries).step_by(BATCH) {
            let numbers: Vec<usize> = (start..tries.min(start + BATCH)).collect();
            let mut probes: Vec<_> = in_parallel(&numbers, self.jobs, |&number| self.probe(number))
                .into_iter()
                .flatten()
                .collect();
            dropped += numbers.len() - probes.len();
            probes.retain(|(basis, probe)| tried.insert(identity(*basis, &probe.trial)));
            let found = first(&probes, self.jobs, |(basis, probe)| {
                Ok(self
                    .counterexample(*basis, work, probe.clone())?
                    .map(|found| (*basis, found)))
            })?;
            if let Some((_, (basis, found))) = found {
                let Counterexample {
                    probe,
                    toml,
                    mut result,
                } = self.shrink(basis, work, found)?;
                result.outcome =
                    self.marker
                        .diagnosed(work, &probe.trial.to_trial(), result.outcome);
                return Ok(Search::Differs {
                    question: basis.question,
                    toml,
                    result: result.into(),
                });
            }
            numbers.iter().for_each(|_| done());
        }
        if tried.is_empty() {
            bail!("the reference fails on every new input, so nothing was compared");
        }
        Ok(Search::Agrees {
            tried: tried.len(),
            dropped,
        })
    }

    fn counterexample(
        &self,
        basis: Basis<'_>,
        work: &Work,
        probe: Probe,
    ) -> Result<Option<Counterexample>> {
        match self.marker.trial(work, &probe.trial.to_trial()) {
            Ok(()) => return Ok(None),
            Err(failure) if failure.verdict == Verdict::Error => {
                bail!("{}", wording::sentence(&failure))
            }
            Err(_) => {}
        }
        // What is reported is what would be pasted, so that is run too.
        let file = Change::open(&basis.question.file)?;
        let Some((toml, case)) =
            self.as_case(basis, &probe.trial, &file, "explored", Visibility::Public)
        else {
            return Ok(None);
        };
        let result = score_alone(&case, self.marker.outcome(work, &case.trial));
        Ok(
            (result.verdict() != Verdict::Passed).then_some(Counterexample {
                probe,
                toml,
                result,
            }),
        )
    }

    /// Goes round the simpler relatives, carrying on from where the last success was, until none will do.
    fn shrink(
        &self,
        basis: Basis<'_>,
        work: &Work,
        mut best: Counterexample,
    ) -> Result<Counterexample> {
        let mut from = 0;
        let mut left = MOST_SHRINKS;
        loop {
            let mut simpler = shrink::simpler(basis, &best.probe);
            let count = simpler.len();
            from = from.min(count);
            simpler.rotate_left(from);
            simpler.truncate(left);
            let smaller = first(&simpler, self.jobs, |(trial, answers)| {
                let probe = self.play(basis, trial, Walker::retracing(basis, answers));
                let is_smaller =
                    |probe: &Probe| shrink::size(&probe.trial) < shrink::size(&best.probe.trial);
                let Some(probe) = probe.filter(is_smaller) else {
                    return Ok(None);
                };
                // With too few draws, any program that draws ahead would fail, and hide the fault that was found.
                let is_starved = |found: &Counterexample| {
                    let failure = found.result.failure();
                    failure.is_some_and(|failure| matches!(failure.cause, Cause::OutOfDraws { .. }))
                };
                Ok(self
                    .counterexample(basis, work, probe)?
                    .filter(|found| !is_starved(found) || is_starved(&best)))
            })?;
            let Some((index, smaller)) = smaller else {
                return Ok(best);
            };
            best = smaller;
            from = (from + index) % count;
            left -= index + 1;
        }
    }
}

pub(super) fn identity(basis: Basis<'_>, trial: &RunTrial) -> String {
    format!(
        "{:?}",
        (
            &basis.question.id,
            &trial.setup.launch.program,
            inputs::given(trial),
            &trial.setup.random,
            &trial.setup.files,
            &trial.run.comparison
        )
    )
}

/// The earliest item for which `test` finds something, and its index, however many are tested at once.
fn first<T: Sync, R: Send>(
    items: &[T],
    jobs: usize,
    test: impl Fn(&T) -> Result<Option<R>> + Sync,
) -> Result<Option<(usize, R)>> {
    let earliest = AtomicUsize::new(usize::MAX);
    let numbered: Vec<_> = items.iter().enumerate().collect();
    let outcomes = in_parallel(&numbered, jobs, |&(index, item)| {
        let outcome =
            (index < earliest.load(Ordering::Relaxed)).then(|| test(item).transpose())??;
        earliest.fetch_min(index, Ordering::Relaxed);
        Some(outcome.map(|found| (index, found)))
    });
    outcomes.into_iter().flatten().next().transpose()
}
