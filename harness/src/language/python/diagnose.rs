//! Looking into a failed case, by running it again under driver/watch.py.

use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};

use super::guard::{self, GUARD};
use super::habits::REVIEW;
use super::start;
use crate::language::crash::regex;
use crate::language::diagnosis::{Diagnosis, Inquiry};
use crate::language::job::{Job, Task};
use crate::outcome::{
    Cause, Failure, Insight, Lead, Limit, Location, StepFault, TestFault, Variable, clip,
    text_as_bytes,
};
use crate::process::Run;

/// What watch.py is to look for.
#[derive(Serialize)]
#[serde(tag = "ask", rename_all = "snake_case")]
enum Question {
    Printed {
        step: Option<usize>,
        offset: usize,
    },
    Reading,
    Crashed {
        step: Option<usize>,
    },
    Returned {
        step: Option<usize>,
    },
    /// The loop that it is in once it has used any of these, in seconds and bytes.
    Busy {
        cpu: f64,
        memory: u64,
        output: u64,
    },
    /// The first rounds of the loop at this line.
    Rounds {
        file: String,
        line: usize,
    },
    Idle {
        wall: f64,
    },
}

#[derive(Deserialize)]
struct Finding {
    #[serde(flatten)]
    doing: Doing,
    /// From the working folder.
    file: String,
    line: usize,
    variables: Vec<Variable>,
    /// Those of the conditions around that line.
    #[serde(default)]
    nearby: Vec<Variable>,
}

#[derive(Deserialize)]
#[serde(tag = "doing", rename_all = "snake_case")]
enum Doing {
    /// `text` began at the byte `start` of the output.
    Printing {
        start: usize,
        text: String,
    },
    Reading,
    ReadingOnImport,
    ReadingDespiteParameters,
    Crashing,
    Returning,
    FallingOff,
    Looping,
    Recursing,
    Sleeping,
    Waiting,
}

pub fn diagnose(job: &Job, inquiry: &Inquiry) -> Diagnosis {
    let (mut diagnosis, nearby) = watch(job, inquiry).unwrap_or_default();
    let advice = guard::advice(job, inquiry.failure);
    diagnosis.insights.extend(advice.map(Insight::Advice));
    REVIEW.add_to(&mut diagnosis, job, inquiry.failure, &nearby);
    diagnosis
}

/// With the variables of the conditions around the line that it finds.
fn watch(job: &Job, inquiry: &Inquiry) -> Option<(Diagnosis, Vec<Variable>)> {
    let mut finding = ask(job, inquiry, &question(job, inquiry)?)?;
    if matches!(finding.doing, Doing::Looping) {
        let (file, line) = (finding.file.clone(), finding.line);
        finding = ask(job, inquiry, &Question::Rounds { file, line }).unwrap_or(finding);
    }
    let file = format!("{}{}", job.program.folder, finding.file);
    let location = Location::among(job.files, &file, finding.line)?;
    // A program that crashed elsewhere this time says nothing about the first.
    let known = inquiry.failure.evidence.location.as_ref();
    if known.is_some_and(|known| *known != location) {
        return None;
    }
    let diagnosis = Diagnosis {
        insights: insight(job, &finding.doing, &location)
            .into_iter()
            .collect(),
        variables: clipped(&finding.variables),
        location: Some(location),
    };
    Some((diagnosis, clipped(&finding.nearby)))
}

fn clipped(variables: &[Variable]) -> Vec<Variable> {
    let clipped = variables.iter().map(|variable| Variable {
        name: clip(&variable.name),
        value: clip(&variable.value),
    });
    clipped.collect()
}

fn question(job: &Job, inquiry: &Inquiry) -> Option<Question> {
    // Scenes run the file again and again, and are explained by their pictures.
    if matches!(job.task, Task::Scenes) {
        return None;
    }
    let step = inquiry.failure.evidence.step;
    let limits = &job.options.limits;
    Some(match (inquiry.lead, &inquiry.failure.cause) {
        (Lead::Printed { step, offset }, _) => Question::Printed { step, offset },
        (Lead::Crashed, Cause::Signal(_)) => return None,
        (Lead::Crashed, _) => Question::Crashed { step },
        (Lead::Stopped, Cause::WantsMoreInput { .. }) => Question::Reading,
        (Lead::Stopped, Cause::Exceeded { limit, .. }) => match limit {
            Limit::Wall => Question::Idle {
                wall: limits.wall.as_secs_f64(),
            },
            Limit::Cpu | Limit::Memory | Limit::Output => Question::Busy {
                cpu: limits.cpu.as_secs_f64() * 0.4,
                memory: limits.memory / 2,
                output: limits.output / 2,
            },
            Limit::Processes | Limit::Disk => return None,
        },
        (
            Lead::Open,
            Cause::Step {
                fault: StepFault::Value(_) | StepFault::WrongType { .. } | StepFault::ShownOtherwise,
                ..
            }
            | Cause::Test {
                fault: TestFault::Value { .. } | TestFault::Unequal { .. },
                ..
            },
        ) => Question::Returned { step },
        _ => return None,
    })
}

fn ask(job: &Job, inquiry: &Inquiry, question: &Question) -> Option<Finding> {
    let plan = start::prepare_watched(job, serde_json::to_string(question).ok()?).ok()?;
    let trace = (inquiry.rerun)(&plan)?;
    let finding: Finding = serde_json::from_str(trace.findings.lines().last()?).ok()?;
    match (&finding.doing, question) {
        (Doing::Printing { start, text }, Question::Printed { step, .. }) => {
            let is_placed = step.is_some() || has_printed(&trace.run, *start, text);
            (is_placed && repeats_itself(job, inquiry.failure, text)).then_some(finding)
        }
        _ => Some(finding),
    }
}

/// The count is off if the program also printed in a way that is not watched, as through a subprocess.
fn has_printed(run: &Run, start: usize, text: &str) -> bool {
    let printed = run.printed();
    let line = text.split(['\r', '\n']).next().unwrap_or_default();
    text_as_bytes(&printed)
        .get(start..)
        .is_some_and(|rest| rest.starts_with(line.as_bytes()))
}

/// A program that takes chances may have gone another way this time, unless it printed the same words.
fn repeats_itself(job: &Job, failure: &Failure, text: &str) -> bool {
    static CHANCE: LazyLock<Regex> = LazyLock::new(|| regex(r"\b(random|secrets)\b"));
    let mut sources = job.program.sources.iter();
    let is_left_to_chance = !(job.options.has_draws || job.options.has_seed)
        && sources.any(|name| CHANCE.is_match(&job.files[name].text()));
    let difference = failure.evidence.difference.as_ref();
    let wrong_line = difference.and_then(|difference| difference.actual.as_deref());
    let is_same = |wrong: &str| {
        let mut lines = text.lines().map(str::trim);
        lines.any(|line| !line.is_empty() && wrong.contains(line))
    };
    !is_left_to_chance || wrong_line.is_some_and(is_same)
}

fn insight(job: &Job, doing: &Doing, location: &Location) -> Option<Insight> {
    let is_test = matches!(job.task, Task::Test { .. });
    Some(match doing {
        Doing::Printing { .. } => Insight::PrintedHere,
        Doing::Reading => Insight::ReadingHere,
        Doing::Returning => Insight::ReturnedHere,
        Doing::FallingOff => Insight::NeverReturned,
        Doing::Looping => Insight::LoopingHere,
        Doing::Recursing => Insight::RecursingHere,
        Doing::Sleeping => Insight::SleepingHere,
        Doing::Waiting => Insight::StoppedHere,
        Doing::ReadingOnImport if is_test => Insight::Advice(format!(
            "That happened as soon as the test imported {}. Put the code that runs the program under {GUARD}.",
            location.file
        )),
        Doing::ReadingDespiteParameters if is_test => Insight::Advice(
            "Nothing is typed in this test. If the function is given its values as arguments, use its parameters instead of reading them.".into(),
        ),
        Doing::Crashing | Doing::ReadingOnImport | Doing::ReadingDespiteParameters => return None,
    })
}
