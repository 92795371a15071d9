//! Writing what the reference does into a suite: into its cases and its handout.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use toml_edit::DocumentMut;

use super::change::Change;
use super::{expect, handout, unnamed, write};
use crate::author::run_trial::RunTrial;
use crate::mark::{Marker, Observation, Script, Work, in_parallel};
use crate::outcome::{Cause, Failure, stray_byte};
use crate::process::Status;
use crate::report::text::full_name;
use crate::suite::{Content, Exchange, Question, Step, Suite, Trial, answers, listing};

/// Enough that a die or a coin is unlikely to repeat itself every time.
const RERUNS: usize = 4;

pub struct Recorder<'a> {
    pub marker: &'a Marker,
    pub reference: &'a Work,
}

#[derive(Default)]
pub struct Recording {
    pub changes: Vec<Change>,
    /// The cases that were left as they are although the reference fails them, each with the reason.
    pub problems: Vec<String>,
}

impl Recording {
    /// Adds a case for each test that stands beside those of `suite`, and that no case of `whole` names.
    pub fn add_tests(
        &mut self,
        suite: &Suite,
        whole: &Suite,
        marker: &Marker,
        reference: Option<&Work>,
    ) -> Result<()> {
        for test in unnamed::find(suite, whole, marker, reference) {
            let path = &test.question.file;
            let earlier = self.changes.iter().position(|change| change.path == *path);
            let mut change = match earlier {
                Some(place) => self.changes.remove(place),
                None => Change::open(path)?,
            };
            let text = test.added_to(&change.text)?;
            match Suite::load_draft(path, &text) {
                Ok(_) => change.text = text,
                Err(why) => self.problems.push(format!("{}: {why}", test.id())),
            }
            self.changes
                .extend(Some(change).filter(|change| !change.is_empty()));
        }
        Ok(())
    }

    /// For a plain folder, whose expected outputs are files of their own.
    fn rewrite_answers(
        &mut self,
        question: &Question,
        outcomes: Vec<Result<Option<RunTrial>>>,
    ) -> Result<()> {
        let entries = listing(&question.file)?;
        let answers = answers(&entries);
        for (case, outcome) in question.cases.iter().zip(outcomes) {
            match outcome.map(|trial| trial.map(|trial| trial.run.exchange)) {
                Ok(Some(Exchange::Pipes {
                    stdout: Some(Content::Text(text)),
                    ..
                })) => {
                    let path = answers
                        .get(&Some(case.name.as_ref()))
                        .context("the folder has changed meanwhile")?;
                    let mut change = Change::open(path)?;
                    change.text = text;
                    self.changes.push(change);
                }
                Ok(_) => {}
                Err(why) => self
                    .problems
                    .push(format!("{}: {why}", full_name(&question.id, &case.name))),
            }
        }
        Ok(())
    }
}

impl Recorder<'_> {
    /// Brings every case, and then the handout, into line with the reference.
    pub fn refresh(&self, suite: &Suite, is_whole: bool, jobs: usize) -> Result<Recording> {
        let mut recording = Recording::default();
        let mut suite = suite.clone();
        for question in &mut suite.questions {
            let outcomes = in_parallel(&question.cases, jobs, |case| self.refreshed(&case.trial));
            if question.file.is_dir() {
                recording.rewrite_answers(question, outcomes)?;
                continue;
            }
            let mut change = Change::open(&question.file)?;
            let mut document: DocumentMut = change.text.parse()?;
            for (index, (case, outcome)) in question.cases.iter_mut().zip(outcomes).enumerate() {
                let mut draft = document.clone();
                let written = outcome.and_then(|trial| {
                    let Some(trial) = trial else { return Ok(()) };
                    let table = write::case_table(&mut draft, index)?;
                    write::update(table, case, &trial)?;
                    recording
                        .changes
                        .extend(stream_files(table, &suite.folder, &trial)?);
                    case.trial = trial.to_trial();
                    change.text = draft.to_string();
                    Ok(())
                });
                match written {
                    Ok(()) => document = draft,
                    Err(why) => recording
                        .problems
                        .push(format!("{}: {why}", full_name(&question.id, &case.name))),
                }
            }
            Suite::load_draft(&question.file, &change.text)?;
            recording.changes.push(change);
        }
        recording.changes.extend(
            handout::pages(&suite, is_whole)?
                .into_iter()
                .map(|page| page.change),
        );
        recording.changes.retain(|change| !change.is_empty());
        Ok(recording)
    }

    /// How many of its draws the reference takes in a trial that it passes.
    pub(super) fn draws_needed(&self, trial: &RunTrial) -> usize {
        let Some(draws) = &trial.setup.random else {
            return 0;
        };
        let is_short = |&count: &usize| {
            let fewer = trial.with(|fewer| fewer.setup.random = Some(draws[..count].to_vec()));
            self.marker
                .trial(self.reference, &fewer.to_trial())
                .is_err()
        };
        if is_short(&0) {
            Vec::from_iter(0..draws.len()).partition_point(is_short)
        } else {
            0
        }
    }

    /// `None` if the reference passes it as it is.
    fn refreshed(&self, written: &Trial) -> Result<Option<RunTrial>> {
        let Some(trial) = &RunTrial::of(written).filter(|trial| !trial.run.draws()) else {
            return Ok(None);
        };
        if matches!(trial.run.exchange, Exchange::Player(_)) {
            // Its player decides what is right, so there is nothing to write down.
            return self
                .marker
                .trial(self.reference, written)
                .map(|()| None)
                .map_err(reason);
        }
        let seen = self.observe(trial)?;
        let has_blanks = trial.run.steps().iter().any(Step::is_blank);
        if !has_blanks && self.marker.judge(written, &seen).is_ok() {
            return Ok(None);
        }
        if let Exchange::Dialogue(turns) = &trial.run.exchange {
            let read = seen.run.turns.len() - 1;
            let given = turns.len() - 1;
            ensure!(
                seen.run.status != Status::LeftWaiting,
                "the reference wants more input than the case types"
            );
            let has_ended = seen.run.status == Status::Exited(0);
            ensure!(
                read == given || !has_ended,
                "the reference reads only {read} of the case's {given} inputs"
            );
        }
        let trial = expect::refreshed(trial, &seen);
        self.confirm(&trial, &seen)?;
        Ok(Some(trial))
    }

    pub(super) fn observe(&self, trial: &RunTrial) -> Result<Observation> {
        let trial = trial.to_trial();
        let seen = self
            .marker
            .observe(self.reference, &trial, &mut Script::new(&trial));
        seen.map_err(reason)
    }

    /// A crash is never recorded, nor is output that is not text or would differ next time.
    pub(super) fn confirm(&self, trial: &RunTrial, seen: &Observation) -> Result<()> {
        let mut is_text = true;
        expect::each_output(&mut trial.clone(), seen, |expected, _| {
            is_text &= expected
                .chars()
                .all(|character| stray_byte(character).is_none());
        });
        ensure!(
            is_text,
            "the reference gives bytes that are not UTF-8 text. Save them in a file, and name it with \
             `stdout_file`, or with {{ file = \"PATH\" }} in `expect_files`"
        );
        self.marker
            .judge(&trial.to_trial(), seen)
            .map_err(|fault| {
                let why = reason(fault);
                if trial.has_bytes() {
                    anyhow!(
                        "{why} `record` does not rewrite a file that is compared byte for byte."
                    )
                } else {
                    why
                }
            })?;
        let again = trial.with(|again| again.run.rules = None).to_trial();
        if (0..RERUNS).any(|_| self.marker.trial(self.reference, &again).is_err()) {
            bail!(
                "the reference does something else on a second run. Give the case `random` draws or a `seed`, \
                 or give the reference its seed as an input or argument"
            );
        }
        Ok(())
    }
}

/// The changes to the files that `stdout_file` and `stderr_file` name.
fn stream_files(
    table: &dyn toml_edit::TableLike,
    folder: &Path,
    trial: &RunTrial,
) -> Result<Vec<Change>> {
    let Exchange::Pipes { stdout, stderr, .. } = &trial.run.exchange else {
        return Ok(Vec::new());
    };
    let mut changes = Vec::new();
    let stdout = stdout.as_ref().and_then(Content::as_text);
    for (key, text) in [("stdout_file", stdout), ("stderr_file", stderr.as_deref())] {
        if let (Some(name), Some(text)) = (table.get(key).and_then(|name| name.as_str()), text) {
            let mut change = Change::open(&folder.join(name))?;
            text.clone_into(&mut change.text);
            changes.push(change);
        }
    }
    Ok(changes)
}

pub(super) fn reason(fault: Box<Failure>) -> anyhow::Error {
    if matches!(fault.cause, Cause::OutOfDraws { .. }) {
        return anyhow!(
            "the reference needs more draws than `random` holds: add some, or set `seed` instead"
        );
    }
    anyhow!(
        "the reference fails ({}): {}",
        fault.verdict.in_words(),
        crate::report::wording::sentence(&fault)
    )
}
