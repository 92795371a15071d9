//! Writing what the reference does into a suite: into its cases, as a new case, and into its handout.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use toml_edit::DocumentMut;

use super::change::Change;
use super::{expect, handout, write};
use crate::mark::{Entrant, Fault, Marker, Observation, Script, in_parallel};
use crate::process::{Status, Typist};
use crate::report::text::full_name;
use crate::suite::{Case, Exchange, Exit, Question, Suite, Trial};

/// How long a person may take over one session.
const PATIENCE: Duration = Duration::from_secs(3600);
const DRAWS: usize = 100;

pub struct Recorder<'a> {
    pub marker: &'a Marker,
    pub reference: &'a Entrant,
}

#[derive(Default)]
pub struct Recording {
    pub changes: Vec<Change>,
    /// The cases that were left as they are although the reference fails them, each with the reason.
    pub problems: Vec<String>,
}

impl Recorder<'_> {
    /// Brings every case, and then the handout, into line with the reference.
    pub fn refresh(&self, suite: &Suite, is_whole: bool, jobs: usize) -> Result<Recording> {
        let (mut recording, mut suite) = (Recording::default(), suite.clone());
        for question in &mut suite.questions {
            let mut change = Change::open(&question.file)?;
            let mut document: DocumentMut = change.text.parse()?;
            let outcomes = in_parallel(&question.cases, jobs, |case| self.refreshed(&case.trial));
            for (index, (case, outcome)) in question.cases.iter_mut().zip(outcomes).enumerate() {
                let mut draft = document.clone();
                let written = outcome.and_then(|trial| {
                    let Some(trial) = trial else { return Ok(()) };
                    let table = write::case_table(&mut draft, index)?;
                    write::update(table, case, &trial)?;
                    recording.changes.extend(stream_files(table, &suite.folder, &trial)?);
                    (case.trial, change.text) = (trial, draft.to_string());
                    Ok(())
                });
                match written {
                    Ok(()) => document = draft,
                    Err(why) => recording.problems.push(format!("{}: {why}", full_name(&question.id, &case.name))),
                }
            }
            Suite::load_draft(&question.file, &change.text)?;
            recording.changes.push(change);
        }
        recording.changes.extend(handout::pages(&suite, is_whole)?.into_iter().map(|page| page.change));
        recording.changes.retain(|change| !change.is_empty());
        Ok(recording)
    }

    /// Lets `player` play the reference, and gives the `[[case]]` that the session makes of `blank`.
    pub fn play(&self, question: &Question, blank: &Case, player: &mut dyn Typist) -> Result<String> {
        let mut trial = blank.trial.clone();
        let draws = question.cases.iter().any(|case| case.trial.random.is_some());
        if draws && trial.random.is_none() && trial.seed.is_none() {
            trial.random = Some((0..DRAWS).map(|_| f64::from(fastrand::u8(..100)) / 100.0).collect());
        }
        let mut unhurried = trial.clone();
        unhurried.limits.wall = PATIENCE;
        let seen = self.marker.observe(self.reference, &unhurried, player).map_err(reason)?;
        let mut trial = expect::refreshed(&expect::with_typed(&trial, &seen), &seen);
        if let (Status::Exited(status), Exit::Status(_)) = (seen.run.status, trial.exit) {
            trial.exit = Exit::Status(status);
        }
        self.confirm(&trial, &seen)?;
        if trial.random != blank.trial.random {
            let with =
                |count| Trial { random: trial.random.as_ref().map(|all| all[..count].to_vec()), ..trial.clone() };
            let counts: Vec<usize> = (0..DRAWS).collect();
            trial = with(counts.partition_point(|&count| self.marker.trial(self.reference, &with(count)).is_err()));
        }
        write::new_case(&blank.name, false, &toml_edit::Table::new(), blank, &trial)
    }

    /// `None` if the reference passes it as it is.
    fn refreshed(&self, trial: &Trial) -> Result<Option<Trial>> {
        if !trial.runs || trial.draws() {
            return Ok(None);
        }
        let seen = self.marker.observe(self.reference, trial, &mut Script::new(trial)).map_err(reason)?;
        if self.marker.judge(self.reference, trial, &seen).is_ok() {
            return Ok(None);
        }
        if let Exchange::Dialogue(turns) = &trial.exchange {
            let (read, given) = (seen.run.turns.len() - 1, turns.len() - 1);
            ensure!(seen.run.status != Status::LeftWaiting, "the reference wants more input than the case types");
            let has_ended = seen.run.status == Status::Exited(0);
            ensure!(read == given || !has_ended, "the reference reads only {read} of the case's {given} inputs");
        }
        let trial = expect::refreshed(trial, &seen);
        self.confirm(&trial, &seen)?;
        Ok(Some(trial))
    }

    /// A crash is never recorded, nor is output that would differ next time.
    fn confirm(&self, trial: &Trial, seen: &Observation) -> Result<()> {
        self.marker.judge(self.reference, trial, seen).map_err(reason)?;
        if self.marker.trial(self.reference, &Trial { rules: None, ..trial.clone() }).is_err() {
            bail!(
                "the reference does something else on a second run; if it draws random numbers, set `seed` or `random`"
            );
        }
        Ok(())
    }
}

/// The one-question suite that `change` would make if it ended with an empty dialogue of this name.
pub fn with_blank_case(change: &Change, name: &str) -> Result<Suite> {
    let blank = format!("[[case]]\nname = {}\ndialogue = \"\"\n", toml_edit::Value::from(name));
    Ok(Suite::load_draft(&change.path, &write::appended(&change.text, &blank))?)
}

/// The changes to the files that `stdout_file` and `stderr_file` name.
fn stream_files(table: &dyn toml_edit::TableLike, folder: &Path, trial: &Trial) -> Result<Vec<Change>> {
    let Exchange::Pipes { stdout, stderr, .. } = &trial.exchange else { return Ok(Vec::new()) };
    let mut changes = Vec::new();
    for (key, text) in [("stdout_file", stdout), ("stderr_file", stderr)] {
        if let Some(name) = table.get(key).and_then(|name| name.as_str()) {
            let mut change = Change::open(&folder.join(name))?;
            change.text = text.clone().context("the question file has changed meanwhile")?;
            changes.push(change);
        }
    }
    Ok(changes)
}

fn reason(fault: Fault) -> anyhow::Error {
    anyhow!("the reference fails ({}): {}", fault.verdict.in_words(), fault.failure.message)
}
