//! Judging a case's `steps`, one after another.

use anyhow::anyhow;

use super::written::{after_earlier, step_name};
use super::{conduct, output, value};
use crate::language::{Exception, Meaning};
use crate::mark::answers::{Answer, Lack, largest_results};
use crate::mark::observation::{Driver, Observation};
use crate::outcome::{
    Cause, Evidence, Failure, Insight, Member, Passing, Request, StepFault, StepName, Stream,
    Value, Verdict, clip,
};
use crate::process::Status;
use crate::suite::{Calls, Exchange, RunCase, Setup, Trial};

/// A program that nothing drives, and that knows nothing of steps, is not at fault for leaving them unanswered.
pub fn could_be_asked(case: &RunCase, seen: &Observation) -> Passing {
    if seen.driver == Driver::Unknown && !matches!(case.calls, Calls::WholeProgram) {
        return Err(anyhow!("turnmark cannot call the functions of a program that is started this way, unless it reads TURNMARK_STEPS itself. Name it with `program`, and leave `run` out").into());
    }
    Ok(())
}

pub fn raised_nothing_unasked(setup: &Setup, case: &RunCase, seen: &Observation) -> Passing {
    for (index, (request, answer)) in requests(case)
        .into_iter()
        .zip(&seen.answers.steps)
        .enumerate()
    {
        let Some(raised) = &answer.raised else {
            continue;
        };
        let is_expected = case
            .steps()
            .get(index)
            .is_some_and(|step| value::is_expected(step, raised));
        let exception = raised.exception();
        let reading = seen.read(&exception);
        if is_expected || reading.meaning == Meaning::Exit {
            continue;
        }
        let wanted_input = reading.meaning == Meaning::EndOfInput;
        let during = request.map(|request| step_name(request, seen.spelling()).written);
        let mut failure =
            conduct::exception(&exception, reading, seen.language, during, setup.limits);
        if let Some(request) =
            request.filter(|request| wanted_input && passes_values(request) && types_nothing(case))
        {
            failure.cause = cause(request, StepFault::ReadsInput, seen);
            failure.evidence.insights.clear();
        }
        if let Some((request, lack)) = request.zip(raised.lacks.as_ref()) {
            failure = lacking(request, lack, seen).into();
        }
        return Err(in_context(failure, case, index, seen));
    }
    Ok(())
}

pub fn printed(case: &RunCase, seen: &Observation) -> Passing {
    let answered = case.steps().iter().zip(&seen.answers.steps);
    let ran = answered.take_while(|(_, answer)| answer.value.is_some() || answer.raised.is_some());
    for (index, (step, answer)) in ran.enumerate() {
        let Some(expected) = &step.stdout else {
            continue;
        };
        let stream = Stream::Step(step_name(&step.request, seen.spelling()).written);
        if let Err(mut failure) = output::text(
            expected,
            &answer.printed,
            &step.comparison,
            stream,
            Some(index),
        ) {
            let is_returned =
                matches!(&answer.value, Some(Value::Text(text)) if text.trim() == expected.trim());
            if is_returned && answer.printed.is_empty() {
                failure.cause = cause(&step.request, StepFault::ReturnsInstead, seen);
            }
            return Err(in_context(failure, case, index, seen));
        }
    }
    Ok(())
}

pub fn values(trial: &Trial, case: &RunCase, seen: &Observation) -> Passing {
    for (index, request) in requests(case).into_iter().enumerate() {
        let judged = match (seen.answers.steps.get(index), case.steps().get(index)) {
            (None, _) => Err(unanswered(trial, seen).into()),
            (Some(answer), Some(step)) => value::judge(step, answer, seen.spelling()),
            (Some(answer), None) => value::returned(request, answer).map(drop),
        };
        if let Err(wrong) = judged {
            let evidence = Evidence {
                difference: wrong.difference,
                ..Evidence::default()
            };
            let step = request.map_or(StepName::WHOLE_PROGRAM, |request| {
                step_name(request, seen.spelling())
            });
            let failure = Failure::new(
                Cause::Step {
                    step,
                    fault: wrong.fault,
                },
                evidence,
            );
            return Err(in_context(failure, case, index, seen));
        }
    }
    Ok(())
}

/// A step that never started spoils the dialogue too. The verdict stays, but the explanation names the real cause.
pub fn find_root_cause(failure: &mut Failure, case: &RunCase, seen: &Observation) {
    if failure.verdict == Verdict::Error {
        return;
    }
    let requests = requests(case);
    let first_call = requests
        .iter()
        .flatten()
        .find(|request| !matches!(request, Request::Get { .. }));
    if let Some(request) = first_call.filter(|_| read_input_on_load(failure, case, seen)) {
        failure.cause = cause(request, StepFault::InputOnLoad, seen);
        failure.evidence.difference = None;
        failure.evidence.insights.clear();
        return;
    }
    let is_symptom = matches!(
        failure.verdict,
        Verdict::WrongOutput | Verdict::EndedEarly | Verdict::Crashed
    ) && failure.evidence.location.is_none();
    let not_found = |(request, answer): (&Option<&Request>, &Answer)| {
        let request = (*request)?;
        Some(cause(request, value::not_found(request, answer)?, seen))
    };
    if is_symptom && let Some(cause) = requests.iter().zip(&seen.answers.steps).find_map(not_found)
    {
        failure.cause = cause;
        failure.evidence = Evidence::default();
    }
}

/// A signal or a limit ends the whole run, and does not say which step it cut short.
pub fn name_the_interrupted(
    mut failure: Box<Failure>,
    case: &RunCase,
    seen: &Observation,
) -> Box<Failure> {
    let index = seen.answers.steps.len();
    let is_abrupt = matches!(
        failure.cause,
        Cause::Signal(_) | Cause::Exceeded { .. } | Cause::BadAccess(_)
    );
    let is_unplaced = is_abrupt && seen.answers.loaded && failure.evidence.step.is_none();
    let Some(step) = case.steps().get(index).filter(|_| is_unplaced) else {
        return failure;
    };
    let written = step_name(&step.request, seen.spelling()).written;
    failure
        .evidence
        .insights
        .insert(0, Insight::During(written));
    in_context(failure, case, index, seen)
}

fn read_input_on_load(failure: &Failure, case: &RunCase, seen: &Observation) -> bool {
    let runs_main = matches!(
        case.calls,
        Calls::Steps { main: true, .. } | Calls::Scenes { main: true, .. }
    );
    let ran_out = match &failure.cause {
        Cause::Exception { name, message, .. } => {
            seen.read(&Exception::new(name, message, "")).meaning == Meaning::EndOfInput
        }
        _ => false,
    };
    let wanted_input =
        ran_out || seen.run.status == Status::LeftWaiting || seen.run.turns.len() > 1;
    seen.driver == Driver::Ours && !runs_main && !seen.answers.loaded && wanted_input
}

/// What each step or scene asks. A scene that is the whole program's drawing asks nothing.
fn requests(case: &RunCase) -> Vec<Option<&Request>> {
    match &case.calls {
        Calls::WholeProgram => Vec::new(),
        Calls::Steps { steps, .. } => steps.iter().map(|step| Some(&step.request)).collect(),
        Calls::Scenes { scenes, .. } => scenes.iter().map(|scene| scene.call.as_ref()).collect(),
    }
}

fn passes_values(request: &Request) -> bool {
    let mut after_brackets = request.subject().split('(').skip(1);
    !request.args().is_empty() || after_brackets.any(|rest| !rest.starts_with(')'))
}

fn lacking(request: &Request, lack: &Lack, seen: &Observation) -> Cause {
    let member = if !request.subject().contains(&format!("{}(", lack.name)) {
        Member::Variable
    } else if lack.name.starts_with(char::is_uppercase) {
        Member::Class
    } else {
        Member::Function
    };
    Cause::Step {
        step: StepName {
            name: clip(&lack.name),
            member,
            ..step_name(request, seen.spelling())
        },
        fault: StepFault::NotFound {
            nearest: lack.nearest(),
        },
    }
}

fn types_nothing(case: &RunCase) -> bool {
    matches!(&case.exchange, Exchange::Pipes { stdin, .. } if stdin.bytes.is_empty())
}

fn unanswered(trial: &Trial, seen: &Observation) -> StepFault {
    if seen.answers.garbled {
        StepFault::Unreadable {
            most: largest_results(trial),
        }
    } else if seen.answers.loaded {
        StepFault::Exits
    } else if seen.driver == Driver::Ours {
        StepFault::EndsWhileLoading
    } else {
        StepFault::Unanswered
    }
}

fn cause(request: &Request, fault: StepFault, seen: &Observation) -> Cause {
    Cause::Step {
        step: step_name(request, seen.spelling()),
        fault,
    }
}

fn in_context(
    mut failure: Box<Failure>,
    case: &RunCase,
    index: usize,
    seen: &Observation,
) -> Box<Failure> {
    if case.draws() {
        return failure;
    }
    failure.evidence.step = Some(index);
    let show = seen.language.map(|language| language.facts().show);
    after_earlier(failure, case.steps(), index, seen.spelling(), show)
}
