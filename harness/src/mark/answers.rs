//! The steps protocol's two files: the steps that we write, and the answers that come back.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Deserializer};
use serde_json::json;

use super::excerpt::without_folder;
use crate::mark::flat::{Action, Trial};
use crate::outcome::{Drawing, MB, Value};
use crate::process::{as_written, read_plain_file};

const STEPS: &str = ".turnmark-steps.json";
const RESULTS: &str = ".turnmark-results.json";
/// Parsed, a small number takes some fifty times its bytes.
const MOST_PARTS: usize = 400_000;

#[derive(Clone, Debug, Default)]
pub struct Answers {
    /// One for each step that was reached.
    pub steps: Vec<Answer>,
    pub loaded: bool,
    pub out_of_draws: bool,
    /// The file was too large, or the line after `steps` could not be read.
    pub garbled: bool,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Answer {
    #[serde(deserialize_with = "present")]
    pub value: Option<Value>,
    pub raised: Option<Raised>,
    pub missing: Option<Vec<String>>,
    pub signatures: Option<Vec<String>>,
    pub printed: String,
    pub private: Option<bool>,
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub drawing: Option<Drawing>,
    event: Option<String>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Raised {
    #[serde(rename = "type")]
    pub kind: String,
    pub bases: Vec<String>,
    pub message: String,
    pub trace: String,
}

/// A result that is large because of its drawing, which takes less room than a value does.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Scene {
    drawing: Option<Drawing>,
    raised: Option<Raised>,
    printed: String,
}

impl From<Scene> for Answer {
    fn from(
        Scene {
            drawing,
            raised,
            printed,
        }: Scene,
    ) -> Self {
        let value = raised.is_none().then(|| Value::Other {
            other: "a value too large to compare".into(),
        });
        Self {
            value,
            drawing,
            raised,
            printed,
            ..Self::default()
        }
    }
}

/// Writes the steps, without what they must give, and returns the variables that lead to them.
pub(super) fn prepare(trial: &Trial, temporary: &Path) -> Result<Vec<(String, String)>> {
    let path = |name| temporary.join(name).to_string_lossy().into_owned();
    let mut variables = Vec::new();
    if !trial.steps.is_empty() {
        let steps = trial.steps.iter().map(|step| {
            let args: Vec<_> = step.args.iter().map(plain).collect();
            match step.action {
                Action::Call if step.name.is_empty() => json!({"scene": true}),
                Action::Call if step.scene.is_some() => {
                    json!({"call": step.name, "args": args, "scene": true})
                }
                Action::Call => json!({"call": step.name, "args": args}),
                Action::New => json!({"new": step.name, "args": args}),
                Action::Get => json!({"get": step.name}),
            }
        });
        let document =
            json!({"version": 1, "main": trial.main, "steps": steps.collect::<Vec<_>>()});
        fs::write(path(STEPS), document.to_string()).context("cannot write the steps")?;
        variables.push(("TURNMARK_STEPS", path(STEPS)));
    }
    if !trial.steps.is_empty() || trial.random.is_some() {
        variables.push(("TURNMARK_RESULTS", path(RESULTS)));
    }
    let listed = |draws: &Vec<f64>| {
        draws
            .iter()
            .map(f64::to_string)
            .collect::<Vec<_>>()
            .join(",")
    };
    variables.extend(
        trial
            .random
            .iter()
            .map(|draws| ("TURNMARK_RANDOM", listed(draws))),
    );
    variables.extend(
        trial
            .seed
            .iter()
            .map(|seed| ("TURNMARK_SEED", seed.to_string())),
    );
    Ok(variables
        .into_iter()
        .map(|(name, value)| (name.to_owned(), value))
        .collect())
}

pub(super) fn read(trial: &Trial, temporary: &Path, work: &Path) -> Answers {
    let bytes =
        read_plain_file(temporary, RESULTS, largest_results(trial.draws())).unwrap_or_default();
    let (mut answers, mut parts) = (Answers::default(), 0);
    for line in bytes
        .split(|byte| *byte == b'\n')
        .filter(|line| !line.trim_ascii().is_empty())
    {
        parts += line.iter().filter(|byte| b",[{".contains(byte)).count();
        let answer = match parts {
            ..=MOST_PARTS => serde_json::from_slice(line).ok(),
            _ if trial.draws() => serde_json::from_slice::<Scene>(line).ok().map(Answer::from),
            _ => None,
        };
        let Some(mut answer) = answer else {
            return Answers {
                garbled: true,
                ..answers
            };
        };
        answer.printed = as_written(&answer.printed);
        if let Some(raised) = &mut answer.raised {
            raised.trace = without_folder(&raised.trace, work);
            raised.message = without_folder(&raised.message, work);
        }
        match answer.event.as_deref() {
            Some("loaded") => answers.loaded = true,
            Some("out_of_draws") => answers.out_of_draws = true,
            None if answers.steps.len() < trial.steps.len() => answers.steps.push(answer),
            _ => {}
        }
    }
    answers
}

pub(super) fn largest_results(has_drawings: bool) -> u64 {
    if has_drawings { 16 * MB } else { 4 * MB }
}

/// An argument as plain JSON.
fn plain(value: &Value) -> serde_json::Value {
    match value {
        Value::List(items) => items.iter().map(plain).collect(),
        Value::Map { map } => map
            .iter()
            .map(|(key, item)| {
                (
                    plain(key).as_str().unwrap_or_default().to_owned(),
                    plain(item),
                )
            })
            .collect(),
        other => json!(other),
    }
}

/// Tells `"value": null` from no value at all.
fn present<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Value>, D::Error> {
    Value::deserialize(deserializer).map(Some)
}
