//! The steps protocol's two files: the steps that we write, and the answers that come back.

use std::fs;
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Deserializer};
use serde_json::json;

use super::machine::without_folder;
use crate::compare;
use crate::language::Exception;
use crate::outcome::{Drawing, MB, Request, Value, clip};
use crate::process::{Slot, as_written, read_plain_file};
use crate::suite::{Calls, Kind, RunCase, Step, Test, Trial};

const STEPS: &str = ".turnmark-steps.json";
const RESULTS: &str = ".turnmark-results.json";
/// Parsed, a small number takes some fifty times its bytes.
const MOST_PARTS: usize = 400_000;

/// Which of the steps' values the program must send.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Values {
    Checked,
    /// For the tools that write cases from what a reference does.
    All,
}

#[derive(Clone, Debug, Default)]
pub struct Answers {
    /// One for each step that was reached, or for each test that ended.
    pub steps: Vec<Answer>,
    pub loaded: bool,
    pub out_of_draws: bool,
    /// Every test that was asked for has been reported.
    pub finished: bool,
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
    /// Why the step does not compile with the student's code.
    pub uncompiled: Option<String>,
    pub printed: String,
    pub private: Option<bool>,
    #[serde(rename = "type")]
    pub kind: Option<String>,
    /// The value as its language shows it.
    pub shows: Option<String>,
    pub drawing: Option<Drawing>,
    pub test: Option<TestAnswer>,
    /// Why the suite's tests cannot be run here, whatever the student wrote.
    pub unusable: Option<String>,
    /// In a batch, the place of the test that this answers.
    pub member: Option<usize>,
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
    /// In a language that is not compiled, a step or a test finds that out only by raising.
    pub lacks: Option<Lack>,
}

/// A name that the student's code does not have.
#[derive(Clone, Debug, Deserialize)]
pub struct Lack {
    pub name: String,
    /// The names that it has in the same place.
    pub others: Vec<String>,
}

/// What became of one of a framework's tests. An exception is beside it, in `raised`.
#[derive(Clone, Debug, Deserialize)]
pub struct TestAnswer {
    /// The parts of its name after the file.
    pub within: Vec<String>,
    pub outcome: TestOutcome,
    /// What the assertion said, or why the test was skipped.
    #[serde(default)]
    pub message: String,
    /// The message that the test's author gave the assertion.
    pub note: Option<String>,
    #[serde(default, deserialize_with = "present")]
    pub expected: Option<Value>,
    #[serde(default, deserialize_with = "present")]
    pub actual: Option<Value>,
    /// The line of the test file at which it failed.
    pub line: Option<usize>,
    /// The suite's file that `line` is in, if it may be another than the test's.
    pub file: Option<String>,
    /// The lines to show, if that is more than `line`.
    pub lines: Option<RangeInclusive<usize>>,
    /// `expected` and `actual` as their language shows them, for values that have no neutral form.
    pub expected_shows: Option<String>,
    pub actual_shows: Option<String>,
    /// The parameters of the part of the test that failed.
    pub subtest: Option<String>,
    /// What the test gave itself of its marks, from 0 to 1.
    pub share: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TestOutcome {
    Passed,
    Failed,
    Raised,
    Skipped,
    /// It was only listed.
    Found,
}

/// A result without its value, which is too large to keep. A drawing takes less room than a value does.
#[derive(Default, Deserialize)]
#[serde(default)]
struct LargeAnswer {
    drawing: Option<Drawing>,
    raised: Option<Raised>,
    printed: String,
}

impl From<LargeAnswer> for Answer {
    fn from(large: LargeAnswer) -> Self {
        let value = large.raised.is_none().then(|| Value::Other {
            other: "a value too large to compare".into(),
        });
        Self {
            value,
            drawing: large.drawing,
            raised: large.raised,
            printed: large.printed,
            ..Self::default()
        }
    }
}

impl Lack {
    pub fn nearest(&self) -> Option<String> {
        compare::nearest(&self.name, self.others.iter().map(String::as_str)).map(clip)
    }
}

impl Raised {
    pub fn is_a(&self, exception: &str) -> bool {
        let mut kinds = self.bases.iter().chain([&self.kind]);
        kinds.any(|kind| Exception::simple_name(kind) == Exception::simple_name(exception))
    }

    pub(super) fn exception(&self) -> Exception {
        Exception::new(&self.kind, &self.message, &self.trace)
    }
}

/// Writes the steps, without what they must give, and returns the variables that lead to them.
pub(super) fn prepare(
    trial: &Trial,
    temporary: &Path,
    values: Values,
) -> Result<Vec<(String, String)>> {
    let path = |name| temporary.join(name).to_string_lossy().into_owned();
    let mut variables = Vec::new();
    if let Some(document) = trial.run_case().and_then(|run| document(run, values)) {
        fs::write(path(STEPS), document.to_string()).context("cannot write the steps")?;
        variables.push(("TURNMARK_STEPS".to_owned(), path(STEPS)));
    }
    if has_results(trial) {
        variables.push(("TURNMARK_RESULTS".to_owned(), path(RESULTS)));
    }
    if let Some(draws) = &trial.setup.random {
        let draws: Vec<_> = draws.iter().map(f64::to_string).collect();
        variables.push(("TURNMARK_RANDOM".to_owned(), draws.join(",")));
    }
    if let Some(seed) = trial.setup.seed {
        variables.push(("TURNMARK_SEED".to_owned(), seed.to_string()));
    }
    Ok(variables)
}

pub(super) fn read(trial: &Trial, slot: &Slot<'_>) -> Answers {
    let mut answers = Answers::default();
    if !has_results(trial) {
        return answers;
    }
    let bytes = bytes(trial, slot);
    let lines = bytes.split(|byte| *byte == b'\n');
    let mut room = MOST_PARTS;
    for line in lines.filter(|line| !line.trim_ascii().is_empty()) {
        let parts = line.iter().filter(|byte| b",[{".contains(byte)).count();
        let step = trial.steps().get(answers.steps.len());
        let answer = if parts <= room {
            room -= parts;
            serde_json::from_slice(line).ok()
        } else if step.is_some_and(needs_value) {
            None
        } else {
            serde_json::from_slice::<LargeAnswer>(line)
                .ok()
                .map(Answer::from)
        };
        let Some(mut answer) = answer else {
            answers.garbled = true;
            break;
        };
        answer.printed = as_written(&answer.printed);
        if let Some(raised) = &mut answer.raised {
            raised.trace = without_folder(&raised.trace, slot);
            raised.message = without_folder(&raised.message, slot);
        }
        match answer.event.as_deref() {
            Some("loaded") => answers.loaded = true,
            Some("out_of_draws") => answers.out_of_draws = true,
            Some("finished") => answers.finished = true,
            None if answers.steps.len() < most_answers(trial) => answers.steps.push(answer),
            _ => {}
        }
    }
    answers
}

/// The answers as they were written.
pub(super) fn bytes(trial: &Trial, slot: &Slot<'_>) -> Vec<u8> {
    read_plain_file(slot.temporary(), RESULTS, largest_results(trial)).unwrap_or_default()
}

pub(super) fn largest_results(trial: &Trial) -> u64 {
    if trial.run_case().is_some_and(RunCase::draws) {
        16 * MB
    } else {
        4 * MB
    }
}

fn has_results(trial: &Trial) -> bool {
    trial.setup.random.is_some() || most_answers(trial) > 0
}

fn most_answers(trial: &Trial) -> usize {
    match &trial.kind {
        Kind::Run(run) => match &run.calls {
            Calls::WholeProgram => 0,
            Calls::Steps { steps, .. } => steps.len(),
            Calls::Scenes { scenes, .. } => scenes.len(),
        },
        Kind::Test(Test::Framework { .. }) => usize::MAX,
        Kind::Test(Test::Reported { .. }) | Kind::Rules(_) => 0,
    }
}

/// A value is also needed to show that it came in place of an exception, or of printing.
fn needs_value(step: &Step) -> bool {
    step.expectation.is_some() || step.stdout.is_some()
}

fn document(run: &RunCase, values: Values) -> Option<serde_json::Value> {
    let (main, steps): (_, Vec<_>) = match &run.calls {
        Calls::WholeProgram => return None,
        Calls::Steps { main, steps } => {
            let sends_all = values == Values::All || run.checker.is_some();
            let steps = steps.iter().map(|step| {
                let mut line = request(&step.request);
                if !sends_all && !needs_value(step) {
                    line["discard"] = json!(true);
                }
                let may_be_recorded =
                    values == Values::All && matches!(step.request, Request::Eval { .. });
                if step.shows.is_some() || may_be_recorded {
                    line["show"] = json!(true);
                }
                line
            });
            (main, steps.collect())
        }
        Calls::Scenes { main, scenes, .. } => {
            let steps = scenes.iter().map(|scene| {
                let mut line = scene.call.as_ref().map_or_else(|| json!({}), request);
                line["scene"] = json!(true);
                line
            });
            (main, steps.collect())
        }
    };
    Some(json!({"version": 1, "main": main, "steps": steps}))
}

fn request(request: &Request) -> serde_json::Value {
    let args: Vec<_> = request.args().iter().map(plain).collect();
    match request {
        Request::Call { name, .. } => json!({"call": name, "args": args}),
        Request::New { class, .. } => json!({"new": class, "args": args}),
        Request::Get { name } => json!({"get": name}),
        Request::Set { name, value } => json!({"set": name, "value": plain(value)}),
        Request::Do { code } => json!({"do": code}),
        Request::Eval { code } => json!({"eval": code}),
    }
}

/// An argument as plain JSON.
fn plain(value: &Value) -> serde_json::Value {
    match value {
        Value::List(items) => items.iter().map(plain).collect(),
        Value::Map { map } => {
            let name = |key| plain(key).as_str().unwrap_or_default().to_owned();
            map.iter()
                .map(|(key, item)| (name(key), plain(item)))
                .collect()
        }
        other => json!(other),
    }
}

/// Tells `"value": null` from no value at all.
fn present<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Value>, D::Error> {
    Value::deserialize(deserializer).map(Some)
}
