//! The ways in which a run can go wrong whatever it prints: limits, crashes and memory errors.

use super::evidence::{at_end, with_session};
use crate::language::{Exception, Language, Meaning, Reading};
use crate::mark::observation::Observation;
use crate::outcome::{
    Cause, Evidence, Failure, Insight, Lead, Limit, Limits, Missing, Passing, Verdict, clip, ends,
};
use crate::process::Status;
use crate::suite::{Exchange, RunCase, Setup};

pub fn ran_to_its_end(setup: &Setup, case: Option<&RunCase>, seen: &Observation) -> Passing {
    if let Some(trouble) = seen
        .trouble
        .as_ref()
        .filter(|trouble| trouble.verdict < Verdict::OutputLimit)
    {
        return Err(trouble.clone());
    }
    uncaught_exception(setup, case, seen)?;
    let failure = match (seen.run.status, &seen.trouble) {
        (Status::NotExecutable, _) => Cause::Missing(Missing::BuiltElsewhere).into(),
        (Status::Exceeded(limit), _) => exceeded(limit, setup.limits),
        // An instrument that has stopped the program knows more than the signal with which it did so.
        (Status::Signalled(_), Some(trouble)) => trouble.clone(),
        (_, Some(trouble)) if trouble.verdict <= Verdict::Crashed => trouble.clone(),
        (Status::Signalled(signal), None) => with_lead(Cause::Signal(signal), Lead::Crashed),
        (Status::Exited(_) | Status::LeftWaiting, _) => return Ok(()),
    };
    Err(at_end(failure, seen))
}

pub fn kept_to_its_memory(seen: &Observation) -> Passing {
    seen.trouble
        .clone()
        .map_or(Ok(()), |trouble| Err(at_end(trouble, seen)))
}

/// `during` is the step or test that was running, if it was not the whole program.
pub fn exception(
    exception: &Exception,
    reading: Reading,
    language: Option<Language>,
    during: Option<String>,
    limits: Limits,
) -> Box<Failure> {
    let name = clip(&exception.name);
    let message = clip(exception.message.trim_end_matches('.'));
    let mut failure = match (reading.meaning, language) {
        (Meaning::OutOfMemory, _) => exceeded(Limit::Memory, limits),
        (Meaning::FileTooLarge, _) => exceeded(Limit::Disk, limits),
        (Meaning::Syntax, Some(language)) => {
            let error = format!("{name}: {message}");
            Cause::SyntaxError {
                language: language.to_string(),
                error,
            }
            .into()
        }
        _ => with_lead(
            Cause::Exception {
                during,
                name,
                message,
            },
            Lead::Crashed,
        ),
    };
    let evidence = &mut failure.evidence;
    evidence
        .insights
        .extend(reading.advice.map(Insight::Advice));
    evidence.location = reading.location;
    evidence.excerpt = Some(ends(&reading.trace)).filter(|excerpt| !excerpt.is_empty());
    failure
}

pub fn with_lead(cause: Cause, lead: Lead) -> Box<Failure> {
    let evidence = Evidence {
        lead: Some(lead),
        ..Evidence::default()
    };
    Failure::new(cause, evidence)
}

fn exceeded(limit: Limit, limits: Limits) -> Box<Failure> {
    with_lead(Cause::Exceeded { limit, limits }, Lead::Stopped)
}

fn uncaught_exception(setup: &Setup, case: Option<&RunCase>, seen: &Observation) -> Passing {
    let run = &seen.run;
    // The statuses with which programs end after an uncaught exception.
    if !matches!(
        run.status,
        Status::Exited(1 | 101) | Status::Signalled(2 | 6)
    ) {
        return Ok(());
    }
    let at_terminal = case.is_some_and(|case| !matches!(case.exchange, Exchange::Pipes { .. }));
    let last_words = if at_terminal {
        run.last_turn()
    } else {
        &run.stderr
    };
    let is_wanted = matches!(run.status, Status::Exited(status) if case.is_some_and(|case| case.exit.accepts(status)));
    for language in seen.languages() {
        let crash = language.find_crash(last_words);
        let Some(crash) = crash.filter(|crash| !(crash.is_followed && is_wanted)) else {
            continue;
        };
        let reading = language.read_exception(&crash.exception, &seen.sources);
        let failure = exception(
            &crash.exception,
            reading,
            Some(*language),
            None,
            setup.limits,
        );
        let before = if at_terminal {
            &last_words[..crash.start]
        } else {
            run.last_turn()
        };
        return Err(with_session(
            failure,
            &run.turns[..run.turns.len() - 1],
            before,
        ));
    }
    Ok(())
}
