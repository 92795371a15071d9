//! Judging one test of a framework, from our driver's answers or from the report of the suite's own command.

use anyhow::anyhow;

use super::conduct;
use super::evidence::with_session;
use super::unpassed::{self, Subject};
use crate::compare;
use crate::mark::answers::{Answer, TestOutcome};
use crate::mark::observation::Observation;
use crate::mark::reports::{self, Reported};
use crate::outcome::{Cause, Evidence, Failure, Passing, TestFault, clip, ends, head};
use crate::suite::{Comparison, ReportFormat, Test, Trial};

pub fn test(trial: &Trial, test: &Test, seen: &Observation) -> Passing {
    match test {
        Test::Framework {
            file,
            within,
            comparison,
            ..
        } => driven(trial, file, within, comparison, seen),
        Test::Reported {
            format,
            name,
            report,
            ..
        } => reported(trial, *format, name, &seen.report(report.is_some()), seen),
    }
}

/// Fails unless a framework got to the end of listing its tests.
pub fn listing(trial: &Trial, seen: &Observation) -> Passing {
    conduct::ran_to_its_end(&trial.setup, None, seen)?;
    for answer in &seen.answers.steps {
        require_usable(answer)?;
        if let Some(raised) = &answer.raised {
            let exception = raised.exception();
            return Err(conduct::exception(
                &exception,
                seen.read(&exception),
                seen.language,
                None,
                trial.setup.limits,
            ));
        }
    }
    if seen.answers.finished {
        Ok(())
    } else {
        Err(anyhow!("the framework ended before it had listed its tests").into())
    }
}

fn driven(
    trial: &Trial,
    file: &str,
    within: &[String],
    how: &Comparison,
    seen: &Observation,
) -> Passing {
    let name = within.last().map_or(file, String::as_str);
    for answer in &seen.answers.steps {
        require_usable(answer)?;
        if let Some(names) = &answer.missing {
            return Err(no_such_test(file, within, names).into());
        }
        let Some(test) = answer
            .test
            .as_ref()
            .filter(|test| test.outcome != TestOutcome::Passed)
        else {
            continue;
        };
        let failure = unpassed::failure(trial, Subject { file, name, how }, test, answer, seen);
        return Err(with_session(failure, &[], &answer.printed));
    }
    conduct::ran_to_its_end(&trial.setup, None, seen)?;
    conduct::kept_to_its_memory(seen)?;
    if let Some(draws) = trial
        .setup
        .random
        .as_ref()
        .filter(|_| seen.answers.out_of_draws)
    {
        return Err(Cause::OutOfDraws { given: draws.len() }.into());
    }
    let has_passed = seen
        .answers
        .steps
        .iter()
        .any(|answer| answer.test.is_some());
    let fault = match (seen.answers.finished, has_passed) {
        (true, true) => return Ok(()),
        (true, false) => TestFault::NeverReported,
        (false, _) => TestFault::Exits,
    };
    Err(with_errors(
        Cause::Test {
            name: clip(name),
            fault,
        },
        seen,
    ))
}

fn require_usable(answer: &Answer) -> Passing {
    match &answer.unusable {
        Some(why) => Err(anyhow!("the tests cannot run: {}", head(why)).into()),
        None => Ok(()),
    }
}

fn no_such_test(file: &str, within: &[String], names: &[String]) -> anyhow::Error {
    let wanted = within.join("::");
    let nearest = compare::nearest(&wanted, names.iter().map(String::as_str));
    let advice = match nearest {
        Some(nearest) => format!("It has `{}`", clip(nearest)),
        None => format!("Its tests are: {}", clip(&names.join(", "))),
    };
    anyhow!("{file} has no test `{wanted}`. {advice}")
}

fn reported(
    trial: &Trial,
    format: ReportFormat,
    name: &str,
    report: &str,
    seen: &Observation,
) -> Passing {
    if let Some(trouble) = &seen.trouble {
        return Err(trouble.clone());
    }
    let fault = match reports::find(format, report, name) {
        Some(Reported::Passed) => return Ok(()),
        Some(Reported::Failed(message)) => TestFault::Assertion {
            message: head(&message),
        },
        Some(Reported::Raised(message)) => TestFault::Error {
            message: head(&message),
        },
        Some(Reported::Skipped(reason)) => TestFault::Skipped {
            reason: clip(&reason),
        },
        None => {
            // One run serves hidden tests too, so nothing that it printed may be shown.
            let cause = match conduct::ran_to_its_end(&trial.setup, None, seen)
                .map_err(|failure| failure.cause)
            {
                Err(Cause::Exception { name, .. }) => Cause::Exception {
                    during: None,
                    name,
                    message: String::new(),
                },
                Err(cause) => cause,
                Ok(()) => Cause::Test {
                    name: name.to_owned(),
                    fault: TestFault::NeverReported,
                },
            };
            return Err(cause.into());
        }
    };
    Err(Cause::Test {
        name: name.to_owned(),
        fault,
    }
    .into())
}

fn with_errors(cause: Cause, seen: &Observation) -> Box<Failure> {
    let evidence = Evidence {
        excerpt: Some(ends(&seen.run.stderr)).filter(|said| !said.is_empty()),
        ..Evidence::default()
    };
    Failure::new(cause, evidence)
}
