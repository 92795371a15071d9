//! The checks of a run, in the order in which their verdicts outrank each other.

use super::evidence::{at_end, given};
use super::{conduct, output, scenes, steps};
use crate::mark::observation::Observation;
use crate::outcome::{Cause, Failure, Insight, Lead, Limit, Passing, Verdict, ends};
use crate::process::Status;
use crate::suite::{Exit, RunCase, Trial};

pub fn before_checker(trial: &Trial, case: &RunCase, seen: &Observation) -> Passing {
    let at_end = |failure| at_end(failure, seen);
    conduct::ran_to_its_end(&trial.setup, Some(case), seen)?;
    steps::could_be_asked(case, seen)?;
    steps::raised_nothing_unasked(&trial.setup, case, seen).map_err(at_end)?;
    conduct::kept_to_its_memory(seen)?;
    output::finished_turns(case, seen)?;
    if let Some(draws) = trial
        .setup
        .random
        .as_ref()
        .filter(|_| seen.answers.out_of_draws)
    {
        return Err(at_end(Cause::OutOfDraws { given: draws.len() }.into()));
    }
    output::took_the_inputs(case, seen).map_err(at_end)?;
    output::final_output(case, seen)?;
    output::left_files(case, seen)?;
    steps::printed(case, seen)
}

pub fn after_checker(trial: &Trial, case: &RunCase, seen: &Observation) -> Passing {
    steps::values(trial, case, seen).map_err(|failure| at_end(failure, seen))?;
    scenes::scenes(case, seen)?;
    let Some(status) = unwanted_status(case, seen) else {
        return Ok(());
    };
    let wanted = match case.exit {
        Exit::Status(wanted) => Some(wanted),
        Exit::Nonzero | Exit::Any => None,
    };
    Err(at_end(Cause::WrongExit { status, wanted }.into(), seen))
}

/// Adds what else the run shows about a failure, whichever check found it.
pub fn explained(
    mut failure: Box<Failure>,
    trial: &Trial,
    case: &RunCase,
    seen: &Observation,
) -> Box<Failure> {
    steps::find_root_cause(&mut failure, case, seen);
    let mut failure = steps::name_the_interrupted(failure, case, seen);
    let Failure {
        verdict,
        cause,
        evidence,
        ..
    } = &mut *failure;
    // What a program says on standard error is often the reason for what it did.
    if evidence.excerpt.is_none() && !seen.run.stderr.trim().is_empty() {
        evidence.excerpt = Some(ends(&seen.run.stderr));
    }
    // The file runs again for each scene, so its output would only repeat itself.
    if case.draws() && *verdict == Verdict::Crashed {
        evidence.session.clear();
        evidence.earlier_lines = 0;
    }
    if matches!(
        verdict,
        Verdict::Error | Verdict::BuildFailed | Verdict::MissingProgram
    ) {
        return failure;
    }
    if matches!(verdict, Verdict::WrongOutput | Verdict::EndedEarly) {
        evidence
            .insights
            .extend(unwanted_status(case, seen).map(Insight::ExitStatus));
    }
    let is_endless = matches!(
        cause,
        Cause::Exceeded {
            limit: Limit::Cpu | Limit::Output | Limit::Memory,
            ..
        }
    );
    if is_endless && seen.run.read_past_end {
        evidence.insights.push(Insight::ReadPastEnd);
    }
    evidence.lead.get_or_insert(Lead::Open);
    evidence.given.splice(..0, given(&trial.setup, case));
    failure
}

fn unwanted_status(case: &RunCase, seen: &Observation) -> Option<i32> {
    match seen.run.status {
        Status::Exited(status) if !case.exit.accepts(status) => Some(status),
        _ => None,
    }
}
