//! New inputs, made from a suite's own, and the cases that the reference makes of them.
//!
//! The reference is first run on every case, to learn its `prompts` and what the suite leaves free. A probe then starts
//! from one case: `inputs` varies what it is given, a `walker` types, and the reference's output becomes
//! what is expected. `search` tries probes on a submission and shrinks one that fails; `generate` keeps varied ones.

mod basis;
mod generate;
mod inputs;
mod neighbours;
mod piped;
mod prompts;
mod search;
mod shrink;
mod walker;

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use basis::{Basis, Knowledge, names_source};
use fastrand::Rng;
use prompts::Prompts;
pub use search::Search;
use toml_edit::DocumentMut;
use walker::{Reply, Walker};

use super::change::Change;
use super::expect::{self, Strictness};
use super::write;
use crate::author::run_trial::RunTrial;
use crate::mark::{Marker, Observation, Script, Work, in_parallel};
use crate::outcome::Visibility;
use crate::process::Status;
use crate::report::text::full_name;
use crate::suite::{Case, Content, Exchange, Expectation, Mode, Question, Step, Suite};

/// A case that the reference passes only by luck must not get out.
const RERUNS: usize = 2;

pub struct Explorer<'a> {
    knowledge: Knowledge<'a>,
    /// By question, the cases that probes may start from.
    starts: Vec<Vec<Start<'a>>>,
    marker: &'a Marker,
    reference: &'a Work,
    seed: u64,
    jobs: usize,
}

struct Start<'a> {
    question: &'a Question,
    index: usize,
    trial: RunTrial,
    answers: Vec<Reply>,
}

/// A new trial that the reference passes.
#[derive(Clone)]
struct Probe {
    trial: RunTrial,
    answers: Vec<Reply>,
    /// What the reference did, as kinds of line after kinds of prompt.
    behaviour: BTreeSet<(String, String)>,
}

impl<'a> Explorer<'a> {
    /// Learns from all of `suite`, and starts from the cases of the `chosen` questions.
    pub fn new(
        suite: &'a Suite,
        chosen: &Suite,
        marker: &'a Marker,
        reference: &'a Work,
        seed: u64,
        jobs: usize,
    ) -> Result<Self> {
        ensure!(
            suite
                .questions
                .iter()
                .all(|question| question.file.is_file()),
            "new cases need a question file, and this is a folder of .in and .out files: `turnmark import` makes one of it"
        );
        let mut knowledge = Knowledge {
            suite,
            trials: suite
                .cases()
                .filter_map(|(_, case)| RunTrial::of(&case.trial))
                .collect(),
            prompts: Prompts::default(),
            strictness: Strictness::default(),
        };
        let mut starts = Vec::new();
        for question in &suite.questions {
            let runs = in_parallel(&question.cases, jobs, |Case { trial, .. }| {
                let run = || {
                    let seen = marker.observe(reference, trial, &mut Script::new(trial))?;
                    marker.judge(trial, &seen).map(|()| seen)
                };
                RunTrial::of(trial)
                    .filter(can_be_varied)
                    .map(|trial| (trial, run()))
            });
            let mut own = Vec::new();
            for (index, (case, run)) in question.cases.iter().zip(runs).enumerate() {
                let Some((trial, run)) = run else { continue };
                let name = full_name(&question.id, &case.name);
                let seen = run.map_err(|fault| {
                    anyhow::anyhow!(
                        "the reference fails {name}: {}",
                        crate::report::wording::sentence(&fault)
                    )
                })?;
                knowledge
                    .prompts
                    .learn(trial.setup.launch.program.as_ref(), &seen.run.turns);
                // A regex does not say which line of it stands for which line of the output.
                let mut modes = trial
                    .run
                    .steps()
                    .iter()
                    .map(|step| &step.comparison)
                    .chain([&trial.run.comparison]);
                if modes.all(|how| how.mode != Mode::Regex) {
                    expect::each_output(&mut trial.clone(), &seen, |expected, output| {
                        knowledge.strictness.learn(expected, output)
                    });
                    own.extend(case.explore.then(|| Start {
                        question,
                        index,
                        trial: trial.clone(),
                        answers: answers(&seen),
                    }));
                }
            }
            if !own.is_empty() && chosen.questions.iter().any(|other| other.id == question.id) {
                starts.push(own);
            }
        }
        let has_inputs = |start: &Start<'_>| {
            let trial = &start.trial;
            trial.setup.random.is_some() || !inputs::given(trial).is_empty()
        };
        ensure!(
            starts.iter().flatten().any(has_inputs),
            "no case has inputs to vary: source rules, regexes, drawings, tests, players, bytes and steps as code give none"
        );
        Ok(Self {
            knowledge,
            starts,
            marker,
            reference,
            seed,
            jobs,
        })
    }

    /// The keys of `explore` tables that name nothing, and so are probably misspelt.
    pub fn unused_keys(&self) -> BTreeSet<&'a String> {
        let steps = self
            .knowledge
            .suite
            .cases()
            .flat_map(|(_, case)| case.trial.steps())
            .map(|step| step.request.subject());
        let sources: Vec<&str> = self
            .knowledge
            .prompts
            .names()
            .map(String::as_str)
            .chain(steps)
            .chain(["stdin", "args"])
            .collect();
        let keys = self
            .knowledge
            .suite
            .questions
            .iter()
            .flat_map(|question| question.explore.keys());
        keys.filter(|key| !sources.iter().any(|source| names_source(key, source)))
            .collect()
    }

    /// The probe with this number. It depends on nothing else but the suite and the seed.
    fn probe(&self, number: usize) -> Option<(Basis<'_>, Probe)> {
        let mut rng = Rng::with_seed(
            Rng::with_seed(self.seed).u64(..) ^ Rng::with_seed(number as u64).u64(..),
        );
        // Half of the probes are shared equally among the questions, and half go by the number of inputs.
        let length = |start: &Start<'_>| inputs::given(&start.trial).len();
        let mut all = self.starts.iter().flatten();
        let by_length = (!rng.bool()).then(|| {
            let mut left = rng.usize(..=all.clone().map(length).sum::<usize>());
            all.find(|start| {
                left.checked_sub(length(start))
                    .map(|rest| left = rest)
                    .is_none()
            })
        });
        let start = by_length.flatten().or_else(|| {
            rng.choice(&self.starts)
                .and_then(|question| rng.choice(question))
        })?;
        let basis = self.basis(start);
        let trial = inputs::varied(basis, &mut rng);
        Some((
            basis,
            self.play(
                basis,
                &trial,
                Walker::wandering(basis, &start.answers, &mut rng),
            )?,
        ))
    }

    fn basis<'g>(&'g self, start: &'g Start<'a>) -> Basis<'g> {
        Basis {
            knowledge: &self.knowledge,
            question: start.question,
            index: start.index,
            case: &start.question.cases[start.index],
            trial: &start.trial,
        }
    }

    /// `None` if the reference fails on these inputs.
    fn play(&self, basis: Basis<'_>, given: &RunTrial, mut walker: Walker<'_>) -> Option<Probe> {
        let seen = self
            .marker
            .observe(self.reference, &given.to_trial(), &mut walker)
            .ok()?;
        let Status::Exited(status) = seen.run.status else {
            return None;
        };
        let mut trial = expect::with_typed(given, &seen);
        trial.run.rules = None;
        let exits = [basis.trial.run.exit]
            .into_iter()
            .chain(basis.siblings().map(|other| other.run.exit));
        trial.run.exit = exits.into_iter().find(|exit| exit.accepts(status))?;

        let mut behaviour = BTreeSet::new();
        expect::each_output(&mut trial, &seen, |expected, output| {
            let anything = if output.context.before_input {
                "..."
            } else {
                "...\n"
            };
            *expected = self
                .knowledge
                .strictness
                .expected(output)
                .unwrap_or_else(|| anything.to_owned());
            behaviour.extend(
                output
                    .shown
                    .lines()
                    .map(|line| (output.after.clone(), expect::prompt(line))),
            );
        });
        leave_out_free_text(&mut trial);
        for (step, answer) in trial.run.steps_mut().iter_mut().zip(&seen.answers.steps) {
            let calls = basis
                .siblings()
                .flat_map(|other| other.run.steps())
                .filter(|other| other.request.subject() == step.request.subject());
            let mut pinned = calls.filter_map(|other| other.expectation.as_ref());
            step.expectation = match (&answer.value, &answer.raised) {
                (_, Some(raised)) => pinned
                    .find(|known| matches!(known, Expectation::Raises { name, .. } if raised.is_a(name)))
                    .cloned(),
                (Some(value), _)
                    if step.expectation.is_some()
                        && pinned.any(|known| matches!(known, Expectation::Returns(_))) =>
                {
                    Some(Expectation::Returns(value.clone()))
                }
                _ => None,
            };
            behaviour.insert((
                step.request.subject().to_owned(),
                expect::prompt(&format!("{:?}", step.expectation)),
            ));
        }
        self.marker.judge(&trial.to_trial(), &seen).ok()?;
        Some(Probe {
            trial,
            answers: answers(&seen),
            behaviour,
        })
    }

    /// The probe as a `[[case]]` to follow `file`, and the case that the loader makes of that. It has been run again.
    fn as_case(
        &self,
        basis: Basis<'_>,
        trial: &RunTrial,
        file: &Change,
        word: &str,
        visibility: Visibility,
    ) -> Option<(String, Case)> {
        let mut document: DocumentMut = file.text.parse().ok()?;
        let name = (1..)
            .map(|number| format!("{word} {number}"))
            .find(|name| !file.text.contains(name))?;
        let table = write::case_table(&mut document, basis.index).ok()?;
        let text = write::new_case(&name, visibility, table, basis.case, trial).ok()?;
        let case = Suite::load_draft(&file.path, &write::appended(&file.text, &text))
            .ok()?
            .questions
            .pop()?
            .cases
            .pop()?;
        (0..RERUNS)
            .try_for_each(|_| self.marker.trial(self.reference, &case.trial).map(drop))
            .ok()?;
        Some((text, case))
    }
}

/// Nothing is known of what else would be a fair input to a drawing, a player, code or bytes.
fn can_be_varied(trial: &RunTrial) -> bool {
    let is_neutral = |step: &Step| {
        let has_message = matches!(
            step.expectation,
            Some(Expectation::Raises {
                message: Some(_),
                ..
            })
        );
        !step.request.is_code() && step.shows.is_none() && step.type_name.is_none() && !has_message
    };
    !trial.run.draws()
        && !matches!(trial.run.exchange, Exchange::Player(_))
        && !trial.has_bytes()
        && trial.run.steps().iter().all(is_neutral)
}

fn answers(seen: &Observation) -> Vec<Reply> {
    let names = prompts::names(&seen.run.turns).into_iter();
    names
        .zip(&seen.run.turns)
        .filter_map(|(name, turn)| Some((name, turn.typed.clone()?)))
        .collect()
}

/// Only a turn can be just `...` in every mode. Other texts that may be anything are not stated at all.
fn leave_out_free_text(trial: &mut RunTrial) {
    let is_free = |text: &mut String| crate::suite::accepts_anything(text);
    if let Exchange::Pipes { stdout, stderr, .. } = &mut trial.run.exchange {
        stdout.take_if(|content| matches!(content, Content::Text(text) if crate::suite::accepts_anything(text)));
        stderr.take_if(is_free);
    }
    trial
        .run
        .steps_mut()
        .iter_mut()
        .for_each(|step| drop(step.stdout.take_if(is_free)));
}
