//! Answering many of a framework's tests in one run, so that the framework starts and collects only once.
//!
//! It changes nothing but the time taken: the run has the limits of a single case, and counts only if it ends well.
//! A test that it leaves unanswered has a run of its own.

use super::answers::{Answers, Values};
use super::batch::Batch;
use super::build::{Wanted, build_tests};
use super::context::Context;
use super::locate::locate;
use super::observation::Observation;
use super::run;
use crate::process::{Silent, Status};

/// What the case's batch saw of its test.
pub(super) fn observe(context: Context) -> Option<Observation> {
    if !context.machine.may_be_warm() {
        return None;
    }
    let mut batches = context.work.batches.iter();
    let (batch, member) =
        batches.find_map(|batch| Some((batch, batch.place_of(context.trial)?)))?;
    let seen = batch
        .seen
        .get_or_init(|| run_all(context, batch))
        .as_ref()?;
    let own = seen.answers.steps.iter();
    let own = own.filter(|answer| answer.member == Some(member));
    let answers = Answers {
        steps: own.cloned().collect(),
        finished: true,
        ..Answers::default()
    };
    (!answers.steps.is_empty()).then(|| seen.with_answers(answers))
}

fn run_all(context: Context, batch: &Batch) -> Option<Observation> {
    if batch.members.len() == 1 {
        return None;
    }
    let wanted = Wanted::Batch(batch.members.clone());
    let built = build_tests(context, locate(context).ok()?, wanted).ok()?;
    let seen = run::observe(context, &built, &mut Silent, Values::Checked).ok()?;
    let has_ended_well =
        seen.run.status == Status::Exited(0) && seen.trouble.is_none() && !seen.answers.garbled;
    has_ended_well.then_some(seen)
}
