//! What all the marking of one command shares: the sandbox, the toolchains and our own installed files.

use std::path::PathBuf;
use std::sync::{PoisonError, RwLock};

use anyhow::{Result, anyhow};

use crate::language::Toolchains;
use crate::outcome::{Files, Memo};
use crate::process::{Command, Run, Runner, Slot, Typist};

pub struct Machine {
    pub runner: Runner,
    pub toolchains: Toolchains,
    /// Start every interpreter afresh.
    pub(super) cold: bool,
    /// Every run holds this for reading. A run that must have the machine to itself holds it for writing.
    turn: RwLock<()>,
    installed: Memo<String, Result<PathBuf, String>>,
}

#[derive(Clone, Copy)]
pub(super) enum Company {
    WithOthers,
    Alone,
}

impl Machine {
    pub(super) fn new(runner: Runner, cold: bool) -> Self {
        Self {
            runner,
            toolchains: Toolchains::default(),
            cold,
            turn: RwLock::default(),
            installed: Memo::default(),
        }
    }

    /// Whether a process may be kept running between cases.
    pub(super) fn may_be_warm(&self) -> bool {
        !self.cold && self.runner.sees_reads()
    }

    pub(super) fn run(
        &self,
        slot: &mut Slot<'_>,
        command: Command,
        typist: &mut dyn Typist,
        company: Company,
    ) -> Result<Run> {
        let mut run = match company {
            Company::WithOthers => {
                let _shared = self.turn.read().unwrap_or_else(PoisonError::into_inner);
                slot.run(command, typist)?
            }
            Company::Alone => {
                let _alone = self.turn.write().unwrap_or_else(PoisonError::into_inner);
                slot.run(command, typist)?
            }
        };
        let shown = run.turns.iter_mut().map(|turn| &mut turn.shown);
        for text in shown.chain([&mut run.stderr]) {
            *text = without_folder(text, slot);
        }
        Ok(run)
    }

    pub(super) fn install(&self, name: &str, make: &dyn Fn() -> Result<Files>) -> Result<PathBuf> {
        let install = || self.runner.install(name, &make()?);
        self.installed
            .get(name.to_owned(), |_| {
                install().map_err(|error| format!("{error:#}"))
            })
            .map_err(|why| anyhow!(why))
    }
}

/// The folder's name differs from run to run, and results must not.
pub(super) fn without_folder(text: &str, slot: &Slot<'_>) -> String {
    text.replace(&*slot.work().to_string_lossy(), ".")
}
