//! From what happened to a verdict. The checks stand in the order in which verdicts outrank each other.

use super::excerpt::{self, clip, with_session, wrong_output};
use super::{Entrant, Fault, Marker, Observation, Script, checker, drawing, faults, steps};
use crate::compare::{self, Context};
use crate::language::{crash, native};
use crate::mark::flat::{Exchange, Trial};
use crate::outcome::{Input, Limits, MB, Turn, Verdict};
use crate::process::Status;
use crate::suite::{Language, accepts_anything};

impl Marker {
    pub fn judge_flat(
        &self,
        entrant: &Entrant,
        trial: &Trial,
        seen: &Observation,
    ) -> Result<(), Fault> {
        let checks = || {
            self.ran_safely(entrant, trial, seen)
                .map_err(|fault| self.blame_missing_turtle(fault))?;
            finished_turns(trial, seen)?;
            steps::had_enough_draws(trial, seen).map_err(|fault| at_end(fault, seen))?;
            took_the_inputs(trial, seen).map_err(|fault| at_end(fault, seen))?;
            final_output(trial, seen)?;
            left_files(trial, seen)?;
            steps::printed(trial, seen)?;
            checker::consult(&self.toolchains, trial, seen).map_err(|fault| at_end(fault, seen))?;
            steps::values(trial, seen).map_err(|fault| at_end(fault, seen))?;
            drawing::scenes(trial, seen)?;
            match seen.run.status {
                Status::Exited(status) if !faults::accepts(trial.exit, status) => {
                    Err(at_end(faults::wrong_exit(trial.exit, status), seen))
                }
                _ => Ok(()),
            }
        };
        checks().map_err(|mut fault| {
            // What a program says on standard error is often the reason for what it did.
            if fault.failure.excerpt.is_none() && !seen.run.stderr.trim().is_empty() {
                fault.failure.excerpt = Some(excerpt::ends(&seen.run.stderr));
            }
            let is_c = matches!(seen.language, Some(Language::C | Language::Cpp));
            if is_c
                && fault.verdict == Verdict::WrongOutput
                && native::shows_unset_value(&seen.run.printed())
            {
                fault.failure.message +=
                    " Such a wild number often comes from a variable that was never given a value.";
            }
            // The file runs again for each scene, so its output would only repeat itself.
            if trial.draws() && fault.verdict == Verdict::Crashed {
                (fault.failure.session, fault.failure.earlier_lines) = Default::default();
            }
            steps::root_cause(fault, trial, seen)
        })
    }

    fn ran_safely(
        &self,
        entrant: &Entrant,
        trial: &Trial,
        seen: &Observation,
    ) -> Result<(), Fault> {
        let on_terminal = matches!(trial.exchange, Exchange::Dialogue(_));
        let last_words = if on_terminal {
            seen.run.last_turn()
        } else {
            &seen.run.stderr
        };
        // The statuses with which interpreters, Rust and C++ end after an uncaught exception.
        let may_have_raised = matches!(
            seen.run.status,
            Status::Exited(1 | 101) | Status::Signalled(2 | 6)
        );
        let is_wanted = matches!(seen.run.status, Status::Exited(status) if faults::accepts(trial.exit, status));
        let crash = may_have_raised.then(|| crash::find(last_words)).flatten();
        if let Some(crash) = crash.filter(|crash| !(crash.is_followed && is_wanted)) {
            let (before, trace) = last_words.split_at(crash.start);
            let fault = faults::exception(
                "Your program",
                [&crash.exception, &crash.message, trace],
                &seen.sources,
                &trial.limits,
            );
            let earlier = &seen.run.turns[..seen.run.turns.len() - 1];
            return Err(with_session(
                fault,
                earlier,
                if on_terminal {
                    before
                } else {
                    seen.run.last_turn()
                },
            ));
        }
        let fault = match seen.run.status {
            Status::NotExecutable => Fault::say(
                Verdict::MissingProgram,
                "The program is not one that this machine can run. Hand in its source code.",
                "hand in a program built for another machine",
            ),
            Status::Exceeded(limit) => faults::limit(limit, &trial.limits),
            Status::Signalled(signal) => faults::signal(
                signal,
                &self.diagnose(entrant, trial, seen).unwrap_or_default(),
                &seen.sources,
            ),
            Status::Exited(_) | Status::LeftWaiting => match steps::crashed(trial, seen) {
                Some(fault) => fault,
                None => return Ok(()),
            },
        };
        Err(at_end(fault, seen))
    }

    /// Runs a crash again under AddressSanitizer, only to learn its line.
    fn diagnose(&self, entrant: &Entrant, trial: &Trial, seen: &Observation) -> Option<String> {
        seen.language
            .filter(|language| matches!(language, Language::C | Language::Cpp))?;
        // A failed assertion names its own line.
        let last_words = [seen.run.last_turn(), &seen.run.stderr].concat();
        if let Some(assertion) = last_words.lines().rfind(|line| line.contains("Assertion")) {
            return Some(assertion.to_owned());
        }
        let limits = Limits {
            memory: trial.limits.memory + 512 * MB,
            cpu: trial.limits.cpu * 3,
            ..trial.limits
        };
        let roomy = Trial {
            limits,
            ..trial.clone()
        };
        let built = self.build(entrant, trial, true).ok()?;
        let again = self
            .observe_built(entrant, &built, &roomy, &mut Script::flat(trial))
            .ok()?
            .run;
        native::sanitizer_report(&[again.last_turn(), &again.stderr].concat())
    }
}

/// The turns that the program ended by reading an input that the case had for it.
fn finished_turns(trial: &Trial, seen: &Observation) -> Result<(), Fault> {
    let Exchange::Dialogue(expected) = &trial.exchange else {
        return Ok(());
    };
    (0..seen.run.turns.len().min(expected.len()) - 1).try_for_each(|index| {
        turn(trial, &expected[index], &seen.run.turns[..=index]).map_err(|mut fault| {
            let (wanted, shown) = (expected[index].shown.trim_end(), seen.run.turns[index].shown.as_str());
            let late = wanted.strip_prefix(shown).map(str::trim).filter(|late| !late.is_empty());
            let afterwards: String = seen.run.turns[index + 1..].iter().map(|turn| turn.shown.as_str()).collect();
            let is_due_anyway = |late: &str| expected[index + 1].shown.trim_start().starts_with(late);
            if let Some(late) = late.filter(|late| afterwards.trim_start().starts_with(late) && !is_due_anyway(late)) {
                let prompt = compare::visible(&clip(late.lines().last().unwrap_or_default()));
                fault.failure.message = format!(
                    "Your program waited for input before showing \"{prompt}\"; that appeared only afterwards. Print the prompt \
                     before you read, and flush the output if the prompt does not end its line."
                );
                fault.failure.cause = "read before showing the prompt, or never flush it".into();
            }
            fault
        })
    })
}

fn took_the_inputs(trial: &Trial, seen: &Observation) -> Result<(), Fault> {
    let Exchange::Dialogue(expected) = &trial.exchange else {
        return Ok(());
    };
    let (taken, given) = (seen.run.turns.len() - 1, expected.len() - 1);
    if let Some(Turn {
        shown,
        typed: Some(input),
    }) = expected.get(taken)
    {
        let prompt = shown
            .lines()
            .rfind(|line| !line.trim().is_empty())
            .filter(|line| !line.contains("[..]") && !accepts_anything(line));
        let prompt = prompt.map_or(String::new(), |line| {
            format!(" after \"{}\"", compare::visible(&clip(line.trim_end())))
        });
        let input = match input {
            Input::Line(text) if text.is_empty() => "Enter".into(),
            Input::Line(text) => format!("\"{}\"", compare::visible(&clip(text))),
            Input::End => "the end of input".into(),
        };
        let message = format!(
            "Your program ended too early: it read {taken} of the {}. It should have waited for {input}{prompt}.",
            inputs(given)
        );
        return Err(Fault::say(
            Verdict::EndedEarly,
            message,
            format!("end without reading the input{prompt}"),
        ));
    }
    if seen.run.status == Status::LeftWaiting {
        let message = format!(
            "Your program is waiting for another input, but it should have finished: this case has {}. Look for an extra read, or a loop that does not stop.",
            inputs(given)
        );
        return Err(Fault::say(
            Verdict::WantsMoreInput,
            message,
            "ask for more input when they should end",
        ));
    }
    Ok(())
}

fn final_output(trial: &Trial, seen: &Observation) -> Result<(), Fault> {
    match &trial.exchange {
        Exchange::Dialogue(expected) => expected
            .last()
            .map_or(Ok(()), |last| turn(trial, last, &seen.run.turns)),
        Exchange::Pipes { stdout, stderr, .. } => {
            stdout
                .iter()
                .try_for_each(|expected| text(trial, expected, seen.run.last_turn(), None))?;
            stderr.iter().try_for_each(|expected| {
                text(trial, expected, &seen.run.stderr, Some("On standard error"))
            })
        }
    }
}

fn left_files(trial: &Trial, seen: &Observation) -> Result<(), Fault> {
    trial.expect_files.iter().zip(&seen.left).try_for_each(|((name, expected), left)| match left {
        Some(actual) => text(trial, expected, actual, Some(&format!("In the file {name}"))),
        None => Err(Fault::say(
            Verdict::WrongOutput,
            format!("Your program should write the file {name} in its working folder, but there is no such file."),
            format!("do not write `{name}`"),
        )),
    })
}

/// Compares the last of `turns`.
fn turn(trial: &Trial, expected: &Turn, turns: &[Turn]) -> Result<(), Fault> {
    let shown: Vec<&str> = turns.iter().map(|turn| turn.shown.as_str()).collect();
    let Some((actual, earlier)) = shown
        .split_last()
        .filter(|_| !accepts_anything(&expected.shown))
    else {
        return Ok(());
    };
    let context = Context {
        before_input: expected.typed.is_some(),
        earlier,
    };
    compare::text(&expected.shown, actual, &trial.comparison, &context)
        .map_err(|mismatch| wrong_output(mismatch, turns))
}

fn text(trial: &Trial, expected: &str, actual: &str, _place: Option<&str>) -> Result<(), Fault> {
    let Err(mismatch) = compare::text(expected, actual, &trial.comparison, &Context::default())
    else {
        return Ok(());
    };
    Err(wrong_output(
        mismatch,
        &[Turn {
            shown: actual.to_owned(),
            typed: None,
        }],
    ))
}

fn at_end(fault: Fault, seen: &Observation) -> Fault {
    with_session(
        fault,
        &seen.run.turns[..seen.run.turns.len() - 1],
        seen.run.last_turn(),
    )
}

fn inputs(count: usize) -> String {
    format!("{count} input{}", if count == 1 { "" } else { "s" })
}
