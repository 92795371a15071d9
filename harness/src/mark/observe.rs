//! Running one trial, and collecting what happened without judging it.

use std::sync::PoisonError;

use super::answers::{self, Answers};
use super::build::Built;
use super::excerpt::without_folder;
use super::start::is_scripted;
use super::{Entrant, Fault, Marker};
use crate::mark::flat::{Exchange, Trial};
use crate::outcome::{Files, decode};
use crate::process::{Run, Status, Streams, Typist, as_written, read_plain_file};
use crate::suite::Language;

pub struct Observation {
    pub run: Run,
    pub answers: Answers,
    /// The text of each of the trial's `expect_files`; `None` where there is no such file.
    pub left: Vec<Option<String>>,
    /// For a checker: the files that the program made or changed, unless they exceed the output limit.
    pub written: Files,
    pub language: Option<Language>,
    /// The files that it ran among.
    pub sources: Files,
}

impl Marker {
    /// Builds if need be and runs, with `typist` at the terminal if the trial is a dialogue.
    pub fn observe_flat(
        &self,
        entrant: &Entrant,
        trial: &Trial,
        typist: &mut dyn Typist,
    ) -> Result<Observation, Fault> {
        self.observe_built(entrant, &self.build(entrant, trial, false)?, trial, typist)
    }

    pub(super) fn observe_built(
        &self,
        entrant: &Entrant,
        built: &Built,
        trial: &Trial,
        typist: &mut dyn Typist,
    ) -> Result<Observation, Fault> {
        let seen = self.run_once(entrant, built, trial, typist, false)?;
        if !seen.run.deserves_another_try() {
            return Ok(seen);
        }
        // Our own other runs may have been what slowed it, or what left the system short of memory.
        typist.restart();
        self.run_once(entrant, built, trial, typist, true)
    }

    fn run_once(
        &self,
        entrant: &Entrant,
        built: &Built,
        trial: &Trial,
        typist: &mut dyn Typist,
        alone: bool,
    ) -> Result<Observation, Fault> {
        let mut slot = self.runner.slot()?;
        slot.lay(&built.files)?;
        let mut command = self.start(&slot, entrant, built, trial)?;
        if command.warm.is_some() {
            self.offer_bytecode(entrant, &mut slot, &mut command)?;
        }
        command
            .variables
            .extend(answers::prepare(trial, slot.temporary())?);
        command.streams = match &trial.exchange {
            Exchange::Dialogue(_) => Streams::Terminal,
            Exchange::Pipes { stdin, .. } => Streams::Pipes {
                stdin: stdin.clone(),
            },
        };
        let mut run = {
            let _alone = alone.then(|| self.turn.write().unwrap_or_else(PoisonError::into_inner));
            let _shared =
                (!alone).then(|| self.turn.read().unwrap_or_else(PoisonError::into_inner));
            slot.run(command, typist)?
        };

        // The folder's name differs from run to run, and results must not.
        for text in run
            .turns
            .iter_mut()
            .map(|turn| &mut turn.shown)
            .chain([&mut run.stderr])
        {
            *text = without_folder(text, slot.work());
        }
        let left = trial.expect_files.iter().map(|(name, expected)| {
            let most = trial.limits.output.max(2 * expected.len() as u64) + 1;
            let bytes = read_plain_file(slot.work(), &format!("{}{name}", built.folder), most)?;
            let text = decode(&bytes);
            let text = if expected.contains("\r\n") {
                text.into_owned()
            } else {
                as_written(&text)
            };
            // What was cut off must not be taken for the end.
            Some(
                text + if bytes.len() as u64 == most {
                    "\n(the file goes on)"
                } else {
                    ""
                },
            )
        });
        let wants_files = trial.checker.is_some() && !matches!(run.status, Status::Exceeded(_));
        let written = if wants_files {
            slot.changes(trial.limits.output)?.unwrap_or_default()
        } else {
            Files::new()
        };
        Ok(Observation {
            answers: if is_scripted(trial) {
                answers::read(trial, slot.temporary(), slot.work())
            } else {
                Answers::default()
            },
            left: left.collect(),
            written: written
                .into_iter()
                .filter_map(|(name, file)| {
                    Some((name.strip_prefix(&built.folder)?.to_owned(), file))
                })
                .collect(),
            language: built.language(),
            sources: built.files.clone(),
            run,
        })
    }
}
