//! Running a failed case again to learn where it went wrong. That never changes a verdict or a mark.

use std::collections::HashSet;

use super::build::build;
use super::context::Context;
use super::locate::locate;
use super::player::Player;
use super::run;
use super::script::Script;
use crate::language::{Diagnosis, Inquiry, Plan};
use crate::outcome::{Audience, Cause, Failure, Finding, Outcome, Visibility};
use crate::suite::{Exchange, Suite};

/// Beyond this many, a student has more than enough to mend first.
const MOST_FOR_A_SUBMISSION: usize = 12;

/// The places, among the suite's cases, of the failures that stand for their causes and are still to be diagnosed.
/// Each question has one for each cause: its first public case, or else its first.
pub(super) fn chosen(
    suite: &Suite,
    outcomes: &[Option<Outcome>],
    audience: Audience,
) -> Vec<usize> {
    let mut failed = Vec::new();
    for (place, ((question, case), outcome)) in suite.cases().zip(outcomes).enumerate() {
        let is_hidden = case.visibility != Visibility::Public;
        if let Some(Finding::Failed(failure)) = outcome.as_ref().map(|outcome| &outcome.finding)
            && failure.evidence.lead.is_some()
            && (audience == Audience::Staff || !is_hidden)
        {
            failed.push(Candidate {
                is_hidden,
                place,
                question: &question.id,
                failure,
            });
        }
    }
    failed.sort_by_key(|candidate| (candidate.is_hidden, candidate.place));
    let mut seen = HashSet::new();
    failed.retain(|candidate| {
        let failure = candidate.failure;
        // A line that the run itself named tells two crashes apart. One that a rerun found must not.
        let line = match (&failure.cause, &failure.evidence.location) {
            // Until it is rerun, nothing tells one such crash from another.
            (Cause::Signal(_), _) => return true,
            (Cause::Exception { .. }, Some(location)) => Some((&location.file, location.line)),
            _ => None,
        };
        seen.insert((candidate.question, failure.cause.shared(), line))
    });
    let first = failed.iter().take(MOST_FOR_A_SUBMISSION);
    first
        .filter(|candidate| !candidate.failure.evidence.is_diagnosed)
        .map(|candidate| candidate.place)
        .collect()
}

struct Candidate<'a> {
    is_hidden: bool,
    place: usize,
    question: &'a str,
    failure: &'a Failure,
}

/// `None` if the program is in no language that we know, or cannot be built again.
pub(super) fn inquire(context: Context, failure: &Failure) -> Option<Diagnosis> {
    let built = build(context, locate(context).ok()?).ok()?;
    let source = built.source()?;
    let rerun = |plan: &Plan| {
        let exchange = context.trial.run_case().map(|run| &run.exchange);
        let trace = match exchange {
            Some(Exchange::Player(player)) => run::trace(
                context,
                &built,
                plan,
                &mut Player::new(&context.machine.toolchains, player),
            ),
            _ => run::trace(context, &built, plan, &mut Script::new(context.trial)),
        };
        trace.ok()
    };
    let inquiry = Inquiry {
        failure,
        lead: failure.evidence.lead?,
        rerun: &rerun,
    };
    let mut diagnosis = source
        .language
        .diagnose(&built.job(&context, source), &inquiry);
    // The suite's own code is not the student's to mend, nor always theirs to see.
    let is_supplied = |file| built.located.supplied.contains(file);
    if diagnosis
        .location
        .as_ref()
        .is_some_and(|location| is_supplied(&location.file))
    {
        diagnosis = Diagnosis::default();
    }
    Some(diagnosis)
}

pub(super) fn apply(diagnosis: Diagnosis, failure: &mut Failure) {
    let evidence = &mut failure.evidence;
    evidence.location = diagnosis.location.or(evidence.location.take());
    evidence.variables = diagnosis.variables;
    evidence.insights.extend(diagnosis.insights);
    evidence.is_diagnosed = true;
}
