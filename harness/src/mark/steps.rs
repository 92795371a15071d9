//! Judging and explaining `steps` and `random`.

use super::answers::{Answer, Raised, largest_results};
use super::excerpt::{clip, head, wrong_output};
use super::{Fault, Observation, faults};
use crate::compare::{self, Context};
use crate::mark::flat::{Action, Expectation, Step, Trial};
use crate::outcome::{Failure, Turn, Value, Verdict, size_in_words};
use crate::process::Status;
use crate::suite::Language;

const OUT_OF_DRAWS: &str = "draw too many random numbers";

/// The first step that raised what it should not have.
pub(super) fn crashed(trial: &Trial, seen: &Observation) -> Option<Fault> {
    answered(trial, seen).find_map(|(index, step, answer)| {
        let raised = answer
            .raised
            .as_ref()
            .filter(|raised| raised.kind != "SystemExit" && !is_expected(step, raised))?;
        let details = [simple_name(&raised.kind), &raised.message, &raised.trace];
        Some(after_earlier(
            faults::exception(
                &format!("`{}`", written(step)),
                details,
                &seen.sources,
                &trial.limits,
            ),
            trial,
            index,
        ))
    })
}

pub(super) fn had_enough_draws(trial: &Trial, seen: &Observation) -> Result<(), Fault> {
    let Some(draws) = trial.random.as_ref().filter(|_| seen.answers.out_of_draws) else {
        return Ok(());
    };
    let message = format!(
        "Your program drew a random number once too often: this case needs only {}. Draw only when the task calls for it, and keep the result in a variable if you need it twice. A shuffle draws many.",
        draws.len()
    );
    Err(Fault::say(Verdict::WrongValue, message, OUT_OF_DRAWS))
}

pub fn is_out_of_draws(failure: &Failure) -> bool {
    failure.cause == OUT_OF_DRAWS
}

pub(super) fn printed(trial: &Trial, seen: &Observation) -> Result<(), Fault> {
    for (index, step, answer) in answered(trial, seen)
        .take_while(|(_, _, answer)| answer.value.is_some() || answer.raised.is_some())
    {
        let Some(expected) = &step.stdout else {
            continue;
        };
        if let Err(mismatch) = compare::text(
            expected,
            &answer.printed,
            &step.comparison,
            &Context::default(),
        ) {
            return Err(after_earlier(
                wrong_output(
                    mismatch,
                    &[Turn {
                        shown: answer.printed.clone(),
                        typed: None,
                    }],
                ),
                trial,
                index,
            ));
        }
    }
    Ok(())
}

pub(super) fn values(trial: &Trial, seen: &Observation) -> Result<(), Fault> {
    trial
        .steps
        .iter()
        .enumerate()
        .try_for_each(|(index, step)| {
            let judged = seen
                .answers
                .steps
                .get(index)
                .map_or_else(|| Err(unanswered(step, seen)), |answer| value(step, answer));
            judged.map_err(|fault| after_earlier(fault, trial, index))
        })
}

/// A step that never started spoils the dialogue too. The verdict stays, but the explanation names the real cause.
pub(super) fn root_cause(mut fault: Fault, trial: &Trial, seen: &Observation) -> Fault {
    let wanted_input = seen.run.status == Status::LeftWaiting
        || seen.run.turns.len() > 1
        || fault.failure.cause.contains("EOFError");
    let calls = trial
        .steps
        .iter()
        .find(|step| step.action != Action::Get && !step.name.is_empty())
        .filter(|_| !trial.main);
    if let Some(step) = calls
        .filter(|_| seen.language == Some(Language::Python) && !seen.answers.loaded && wanted_input)
    {
        fault.failure.message = format!(
            "Your file asked for input as soon as it was loaded, so `{}` was never called. Put the code that runs the program under `if __name__ == \"__main__\":`.",
            step.name
        );
        fault.failure.cause = "ask for input on loading, for want of a `__main__` guard".into();
        fault.failure.difference = None;
    } else if matches!(
        fault.verdict,
        Verdict::WrongOutput | Verdict::EndedEarly | Verdict::Crashed
    ) && let Some(unfound) =
        answered(trial, seen).find_map(|(_, step, answer)| not_found(step, answer))
        && fault.failure.location.is_none()
    {
        fault.failure = unfound.failure;
    }
    fault
}

fn value(step: &Step, answer: &Answer) -> Result<(), Fault> {
    let call = written(step);
    let wrong =
        |message: String, cause: String| Err(Fault::say(Verdict::WrongValue, message, cause));
    if let Some(fault) = not_found(step, answer) {
        return Err(fault);
    }
    let actual = match (&answer.raised, &answer.value) {
        (Some(raised), _) if is_expected(step, raised) => return Ok(()),
        (None, Some(actual)) => actual,
        _ => {
            return wrong(
                format!("`{call}` ended the whole program instead of returning."),
                format!("exit inside `{}`", step.name),
            );
        }
    };
    match (step.private, answer.private.unwrap_or(false)) {
        (Some(true), false) => {
            return wrong(
                format!("`{call}` must be private, but other classes can reach it."),
                format!("leave `{call}` open to other classes"),
            );
        }
        (Some(false), true) => {
            return wrong(
                format!("`{call}` must not be private."),
                format!("make `{call}` private"),
            );
        }
        _ => {}
    }
    let expected = match &step.expectation {
        None => return Ok(()),
        Some(Expectation::Returns(expected)) => expected,
        Some(Expectation::Raises(exception)) => {
            let message = format!(
                "`{call}` should raise {exception}, but it returned {}.",
                compare::show(actual, crate::outcome::Spelling::NEUTRAL)
            );
            return wrong(
                message,
                format!("do not raise `{exception}` in `{}`", step.name),
            );
        }
    };
    let Err(mismatch) = compare::values(
        expected,
        actual,
        &step.comparison,
        crate::outcome::Spelling::NEUTRAL,
    ) else {
        return Ok(());
    };
    let mut fault = if *actual == Value::Nothing
        && step.action == Action::Call
        && !answer.printed.trim().is_empty()
        && shows(&answer.printed, expected)
    {
        let message = format!(
            "`{call}` printed its answer instead of returning it. Use `return`, so that the caller gets the value."
        );
        Fault::say(
            Verdict::WrongValue,
            message,
            format!(
                "print the answer of `{}` instead of returning it",
                step.name
            ),
        )
    } else {
        let verb = if step.action == Action::Get {
            "holds"
        } else {
            "returned"
        };
        let message = format!("`{call}` {verb} {:?}.", mismatch.slip);
        Fault::say(
            Verdict::WrongValue,
            message,
            format!("{:?} in `{}`", mismatch.slip.shared(), step.name),
        )
    };
    fault.failure.difference = mismatch.difference;
    Err(fault)
}

fn not_found(step: &Step, answer: &Answer) -> Option<Fault> {
    let name = &step.name;
    let (message, cause) = if let Some(names) = &answer.missing {
        let kind = match step.action {
            Action::Call => "function",
            Action::New => "class",
            Action::Get => "variable",
        };
        let advice = match compare::nearest(name, names.iter().map(String::as_str)) {
            Some(near) => format!(
                "It has `{}`: the name must match exactly.",
                compare::visible(&clip(near))
            ),
            None if step.action == Action::Get => {
                "Check its spelling, and that it is not inside a function.".into()
            }
            None => "Check its spelling.".into(),
        };
        (
            format!("Your code has no {kind} named `{name}`. {advice}"),
            format!("have no {kind} `{name}`"),
        )
    } else {
        let yours = clip(&answer.signatures.as_ref()?.join("` or `"));
        let count = format!(
            "{} argument{}",
            step.args.len(),
            if step.args.len() == 1 { "" } else { "s" }
        );
        let message = format!(
            "This case calls `{}`, with {count}, but yours has other parameters: `{yours}`.",
            written(step)
        );
        (message, format!("give `{name}` the wrong parameters"))
    };
    Some(Fault::say(Verdict::WrongValue, message, cause))
}

fn unanswered(step: &Step, seen: &Observation) -> Fault {
    let call = written(step);
    let has_driver = matches!(seen.language, Some(Language::Python | Language::Java));
    let (message, cause) = match () {
        () if seen.answers.garbled => (
            format!(
                "The result of `{call}` could not be read: it is larger than {}, too deeply nested, or not JSON.",
                size_in_words(largest_results(step.scene.is_some()))
            ),
            "give a result that cannot be read",
        ),
        () if seen.answers.loaded => (
            format!("Your program ended during `{call}`, instead of returning from it."),
            "end the program inside a call",
        ),
        () if has_driver => (
            format!(
                "Your program ended while it was being loaded, so `{call}` was never reached. Look for a call to exit."
            ),
            "end the program while it loads",
        ),
        () => (
            format!(
                "The program ended without answering the step `{call}` in the file $TURNMARK_RESULTS."
            ),
            "do not answer the steps",
        ),
    };
    Fault::say(Verdict::WrongValue, message, cause)
}

/// Whether printed text holds every part of a value.
fn shows(printed: &str, value: &Value) -> bool {
    match value {
        Value::List(items) => items.iter().all(|item| shows(printed, item)),
        Value::Text(text) => printed.contains(text),
        Value::Map { map } => map.iter().all(|(_, item)| shows(printed, item)),
        other => printed.to_lowercase().contains(
            compare::show(other, crate::outcome::Spelling::NEUTRAL)
                .to_lowercase()
                .trim_end_matches(".0"),
        ),
    }
}

fn answered<'a>(
    trial: &'a Trial,
    seen: &'a Observation,
) -> impl Iterator<Item = (usize, &'a Step, &'a Answer)> {
    trial
        .steps
        .iter()
        .zip(&seen.answers.steps)
        .enumerate()
        .map(|(index, (step, answer))| (index, step, answer))
}

fn is_expected(step: &Step, raised: &Raised) -> bool {
    matches!(&step.expectation, Some(Expectation::Raises(wanted)) if raised.is_a(wanted))
}

impl Raised {
    pub fn is_a(&self, exception: &str) -> bool {
        self.bases
            .iter()
            .chain([&self.kind])
            .any(|kind| simple_name(kind) == simple_name(exception))
    }
}

fn simple_name(exception: &str) -> &str {
    exception.rsplit(['.', '$']).next().unwrap_or(exception)
}

/// Shows the steps that made the object which this one uses.
fn after_earlier(mut fault: Fault, trial: &Trial, index: usize) -> Fault {
    if let Some(start) = trial.steps[..index]
        .iter()
        .rposition(|step| step.action == Action::New)
    {
        let earlier: Vec<_> = trial.steps[start..index]
            .iter()
            .filter(|step| step.action != Action::Get)
            .map(written)
            .collect();
        fault
            .failure
            .given
            .push(("Earlier steps".into(), head(&earlier.join("\n"))));
    }
    fault
}

/// A step as it would be written in code.
pub fn written(step: &Step) -> String {
    let args: Vec<_> = step
        .args
        .iter()
        .map(|v| compare::show(v, crate::outcome::Spelling::NEUTRAL))
        .collect();
    match step.action {
        Action::Call if step.name.is_empty() => "the drawing".into(),
        Action::Call | Action::New => format!("{}({})", step.name, args.join(", ")),
        Action::Get => step.name.clone(),
    }
}
