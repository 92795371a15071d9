//! Asking the suite's own `checker` about a run.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use serde_json::json;

use super::{Fault, Observation, excerpt};
use crate::language::Toolchains;
use crate::mark::flat::{Exchange, Trial};
use crate::outcome::{Files, Limits, Verdict};
use crate::process::{Status, as_written, run_trusted};
use crate::suite::Checker;

#[derive(Deserialize)]
struct Ruling {
    passed: bool,
    message: Option<String>,
}

pub(super) fn consult(
    toolchains: &Toolchains,
    trial: &Trial,
    seen: &Observation,
) -> Result<(), Fault> {
    let Some(checker) = &trial.checker else {
        return Ok(());
    };
    let ruling = ask(toolchains, checker, &question(trial, seen))
        .with_context(|| format!("the checker `{}` failed", checker.argv.join(" ")))?;
    if ruling.passed {
        return Ok(());
    }
    let message = ruling
        .message
        .filter(|message| !message.trim().is_empty())
        .unwrap_or("The output was not accepted.".into());
    let cause = format!(
        "are told `{}`",
        excerpt::clip(message.lines().next().unwrap_or_default())
    );
    Err(Fault::say(
        Verdict::WrongOutput,
        excerpt::head(&message),
        cause,
    ))
}

fn question(trial: &Trial, seen: &Observation) -> serde_json::Value {
    let texts = |files: &Files| {
        files
            .iter()
            .map(|(name, file)| (name.clone(), as_written(&file.text())))
            .collect::<BTreeMap<_, _>>()
    };
    let (stdin, stdout, dialogue) = match &trial.exchange {
        Exchange::Pipes { stdin, stdout, .. } => (Some(stdin), stdout.as_ref(), None),
        Exchange::Dialogue(turns) => (None, None, Some(turns)),
    };
    let values: Vec<_> = seen
        .answers
        .steps
        .iter()
        .map(|answer| &answer.value)
        .collect();
    json!({
        "version": 1,
        "case": {"args": trial.args, "stdin": stdin, "stdout": stdout, "dialogue": dialogue, "files": texts(&trial.files)},
        "stdout": seen.run.printed(),
        "stderr": seen.run.stderr,
        "turns": seen.run.turns,
        "exit": if let Status::Exited(status) = seen.run.status { Some(status) } else { None },
        "files": texts(&seen.written),
        "values": values,
    })
}

fn ask(toolchains: &Toolchains, checker: &Checker, question: &serde_json::Value) -> Result<Ruling> {
    let run = run_trusted(
        &toolchains.spelt(&checker.argv)?,
        &checker.folder,
        question.to_string(),
        Limits::TOOL,
    )?;
    let last_words = excerpt::clip(run.stderr.trim_end().lines().last().unwrap_or("nothing"));
    match run.status {
        Status::Exited(0) => serde_json::from_str(run.last_turn())
            .context(r#"it must print {"passed": true or false, "message": "..."}"#),
        Status::Exited(status) => bail!("it exited with status {status}, saying {last_words}"),
        Status::Exceeded(_) => bail!("it ran too long, or printed too much"),
        _ => bail!("it crashed or could not start, saying {last_words}"),
    }
}
