//! The simpler relatives of a probe, boldest first.

use super::neighbours::{self, each_replaced, leaves, without_runs};
use super::prompts::PromptKind;
use super::walker::Reply;
use super::{Basis, Probe, inputs};
use crate::author::run_trial::RunTrial;
use crate::outcome::{File, Input, Request};
use crate::suite::{Calls, Exchange, Step};

/// Fewer inputs come first, then shorter ones, then smaller numbers, then fewer draws.
pub fn size(trial: &RunTrial) -> (usize, usize, u64, usize) {
    let given = inputs::given(trial);
    let text = given.join(" ");
    (
        given.len(),
        text.len(),
        neighbours::magnitude(&text),
        trial.setup.random.as_ref().map_or(0, Vec::len),
    )
}

/// Each is what to give the program, and the answers to retrace.
pub fn simpler(basis: Basis<'_>, probe: &Probe) -> Vec<(RunTrial, Vec<Reply>)> {
    let Probe { trial, answers, .. } = probe;
    let mut trials: Vec<RunTrial> = Vec::new();
    if let Calls::Steps { main, ref steps } = trial.run.calls {
        let simpler = simpler_steps(basis, steps).into_iter();
        trials.extend(
            simpler.map(|steps| trial.with(|trial| trial.run.calls = Calls::Steps { main, steps })),
        );
    }
    let smaller = |arg: &String| {
        let smaller = neighbours::smaller_numbers(arg).into_iter();
        smaller
            .filter(|new| arg.parse::<f64>().is_ok() && basis.allows("args", new))
            .collect()
    };
    trials.extend(
        each_replaced(&trial.run.args, smaller)
            .into_iter()
            .map(|args| trial.with(|trial| trial.run.args = args)),
    );
    if let Some(old) = trial.stdin() {
        let simpler = inputs::layout(basis).simpler(old).into_iter();
        let allowed = simpler.filter(|new| basis.allows_all("stdin", new.lines(), old.lines()));
        trials.extend(allowed.map(|new| {
            trial.with(|trial| {
                if let Exchange::Pipes { stdin, .. } = &mut trial.run.exchange {
                    *stdin = File::new(new);
                }
            })
        }));
    }
    trials.extend(fewer_draws(trial));
    let sessions = simpler_sessions(basis, answers)
        .into_iter()
        .map(|answers| (trial.clone(), answers));
    sessions
        .chain(trials.into_iter().map(|trial| (trial, answers.clone())))
        .collect()
}

fn fewer_draws(trial: &RunTrial) -> Vec<RunTrial> {
    let Some(draws) = &trial.setup.random else {
        return Vec::new();
    };
    let starts = (0..draws.len().min(8)).map(|count| draws[..count].to_vec());
    starts
        .chain(without_runs(draws))
        .map(|draws| trial.with(|trial| trial.setup.random = Some(draws)))
        .collect()
}

fn simpler_sessions(basis: Basis<'_>, answers: &[Reply]) -> Vec<Vec<Reply>> {
    let mut sessions: Vec<_> = (0..answers.len())
        .map(|count| answers[..count].to_vec())
        .collect();
    // Whatever lies between two visits to one prompt may be a detour.
    let pairs = (0..answers.len()).flat_map(|end| (0..end).map(move |start| (start, end)));
    let mut detours: Vec<_> = pairs
        .filter(|&(start, end)| answers[start].0 == answers[end].0)
        .collect();
    detours.sort_by_key(|&(start, end)| std::cmp::Reverse(end - start));
    sessions.extend(
        detours
            .into_iter()
            .map(|(start, end)| [&answers[..start], &answers[end..]].concat()),
    );
    sessions.extend(each_replaced(answers, |(name, input)| {
        let (Some(prompt), Input::Line(line)) = (basis.prompt(name), input) else {
            return Vec::new();
        };
        let mut others = match prompt.kind {
            PromptKind::Choice => Vec::new(),
            PromptKind::Command => neighbours::smaller_numbers(line),
            PromptKind::FreeText => neighbours::shorter_texts(line),
        };
        others.retain(|other| basis.allows(name, other));
        others.extend(prompt.texts().into_iter().filter(|other| other != line));
        others
            .into_iter()
            .map(|other| (name.clone(), Input::Line(other)))
            .collect()
    }));
    sessions
}

fn simpler_steps(basis: Basis<'_>, steps: &[Step]) -> Vec<Vec<Step>> {
    let mut lists = without_runs(steps);
    // Later steps need the object that the first one makes.
    let makes_object = |steps: &[Step]| {
        steps
            .first()
            .is_some_and(|first| matches!(first.request, Request::New { .. }))
    };
    lists.retain(|list| !list.is_empty() && makes_object(list) == makes_object(steps));
    lists.extend(each_replaced(steps, |step| {
        let simpler = |arg: &_| {
            let simpler = neighbours::simpler_values(arg, true).into_iter();
            simpler
                .filter(|new| {
                    leaves(new)
                        .iter()
                        .all(|leaf| basis.allows(step.request.subject(), leaf))
                })
                .collect()
        };
        each_replaced(step.request.args(), simpler)
            .into_iter()
            .map(|args| {
                let mut step = step.clone();
                step.request.args_mut().clone_from_slice(&args);
                step
            })
            .collect()
    }));
    lists
}
