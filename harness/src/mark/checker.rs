//! Asking the suite's own `checker` about a run.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::json;

use super::observation::Observation;
use crate::language::Toolchains;
use crate::outcome::{Cause, Failure, Files, Limits, Marks, Passing, clip, head};
use crate::process::{Status, as_written, run_trusted};
use crate::suite::{Checker, Content, Exchange, RunCase, Setup};

/// The answer of a checker or a player.
#[derive(Deserialize)]
pub(super) struct Ruling {
    passed: bool,
    message: Option<String>,
    /// The share that a case which did not pass still earns.
    score: Option<f64>,
}

impl Ruling {
    /// The student's failure, if it is one. An answer that makes no sense is an error.
    pub fn failure(self) -> Result<Option<Box<Failure>>> {
        let score = self.score.unwrap_or_default();
        ensure!(
            self.passed || (0.0..=1.0).contains(&score),
            "its \"score\" is {score}, but must be from 0 to 1"
        );
        let message = self.message.filter(|message| !message.trim().is_empty());
        let mut failure: Box<Failure> = Cause::Rejected {
            message: message.map(|message| head(&message)),
        }
        .into();
        failure.credit = Marks::from_decimal(score).unwrap_or_default();
        Ok((!self.passed).then_some(failure))
    }
}

pub(super) fn consult(
    toolchains: &Toolchains,
    setup: &Setup,
    case: &RunCase,
    seen: &Observation,
) -> Passing {
    let Some(checker) = &case.checker else {
        return Ok(());
    };
    let failure = ask(toolchains, checker, &question(setup, case, seen))
        .and_then(Ruling::failure)
        .with_context(|| format!("the checker `{}` failed", checker.argv.join(" ")))?;
    failure.map_or(Ok(()), Err)
}

fn question(setup: &Setup, case: &RunCase, seen: &Observation) -> serde_json::Value {
    let texts = |files: &Files| -> BTreeMap<_, _> {
        let files = files.iter();
        files
            .map(|(name, file)| (name.clone(), as_written(&file.text())))
            .collect()
    };
    let mut written = json!({"args": case.args, "stdin": null, "stdout": null, "dialogue": null, "files": texts(&setup.files)});
    match &case.exchange {
        Exchange::Pipes { stdin, stdout, .. } => {
            written["stdin"] = json!(stdin.text());
            written["stdout"] = json!(stdout.as_ref().and_then(Content::as_text));
        }
        Exchange::Dialogue(turns) => written["dialogue"] = json!(turns),
        Exchange::Player(_) => {}
    }
    let values: Vec<_> = seen
        .answers
        .steps
        .iter()
        .map(|answer| &answer.value)
        .collect();
    json!({
        "version": 1,
        "case": written,
        "stdout": seen.run.printed(),
        "stderr": seen.run.stderr,
        "turns": seen.run.turns,
        "exit": if let Status::Exited(status) = seen.run.status { Some(status) } else { None },
        "files": texts(&seen.written),
        "values": values,
    })
}

fn ask(toolchains: &Toolchains, checker: &Checker, question: &serde_json::Value) -> Result<Ruling> {
    let argv = toolchains.spelt(&checker.argv)?;
    let run = run_trusted(&argv, &checker.folder, question.to_string(), Limits::TOOL)?;
    let last_words = clip(run.stderr.trim_end().lines().last().unwrap_or("nothing"));
    match run.status {
        Status::Exited(0) => serde_json::from_str(run.last_turn())
            .context(r#"it must print {"passed": true or false, "message": "..."}"#),
        Status::Exited(status) => bail!("it exited with status {status}, saying {last_words}"),
        Status::Exceeded(_) => bail!("it ran too long, or printed too much"),
        _ => bail!("it crashed or could not start, saying {last_words}"),
    }
}
