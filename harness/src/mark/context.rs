//! One case of one submission on this machine: what every stage works with, and what it lends to a language.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use anyhow::{Context as _, Result, anyhow};

use super::command::{self, Site};
use super::machine::{Company, Machine};
use super::work::Work;
use crate::language::{Compile, Compiled, LANGUAGES, Tool, Workshop};
use crate::outcome::{Cause, Evidence, Failure, Files, Limits, Passing, head};
use crate::process::{Silent, Status};
use crate::submission::MOST_BYTES;
use crate::suite::Trial;

#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub machine: &'a Machine,
    pub work: &'a Work,
    pub trial: &'a Trial,
}

impl Context<'_> {
    /// The suite's files for this case.
    pub fn given(&self) -> Files {
        let mut given = self.trial.setup.support.clone();
        given.extend(self.trial.setup.files.clone());
        given
    }

    fn compile_afresh(&self, compile: &Compile) -> Passing<Compiled> {
        let mut slot = self.machine.runner.slot()?;
        slot.lay_to_build(&compile.files)?;
        let site = Site {
            slot: &slot,
            files: &compile.files,
            folder: &compile.folder,
        };
        let mut command = command::resolve(&self.machine.toolchains, site, &compile.argv)?;
        command.limits = Limits::TOOL;
        command.readable.extend_from_slice(&compile.readable);
        command.warm.clone_from(&compile.warm);
        command.resident.clone_from(&compile.resident);
        let run = self
            .machine
            .run(&mut slot, command, &mut Silent, Company::WithOthers)?;
        let messages = run.printed() + &run.stderr;
        match run.status {
            Status::Exited(0) => {
                let too_large = Cause::BuildTooLarge { most: MOST_BYTES };
                let made = Some(slot.changes(MOST_BYTES)?.ok_or(too_large)?);
                Ok(Compiled { made, messages })
            }
            Status::Exited(_) => Ok(Compiled {
                made: None,
                messages,
            }),
            Status::Exceeded(limit) => {
                let evidence = Evidence {
                    excerpt: Some(head(&messages)),
                    ..Evidence::default()
                };
                Err(Failure::new(Cause::CompilerStopped(limit), evidence))
            }
            other => Err(anyhow!(
                "the build command `{}` broke down ({other:?})",
                compile.argv[0]
            )
            .into()),
        }
    }
}

impl Workshop for Context<'_> {
    fn tool(&self, key: &str) -> Result<Arc<Tool>> {
        let mut languages = LANGUAGES.iter();
        let language = languages.find(|language| language.facts().key == key);
        let language = language.with_context(|| format!("there is no language `{key}`"))?;
        self.machine.toolchains.language(*language)
    }

    fn command(&self, word: &str) -> Result<Arc<Tool>> {
        self.machine.toolchains.command(word)
    }

    fn compile(&self, mut compile: Compile) -> Passing<Compiled> {
        compile
            .readable
            .extend_from_slice(&self.trial.setup.launch.allow_read);
        self.work
            .builds
            .get(compile, |compile| self.compile_afresh(compile))
    }

    fn install(&self, name: &str, make: &dyn Fn() -> Result<Files>) -> Result<PathBuf> {
        self.machine.install(name, make)
    }

    fn runs_so_far(&self) -> usize {
        self.work.runs.load(Ordering::Relaxed)
    }
}
