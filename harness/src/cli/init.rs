//! `turnmark init`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::engine::Engine;
use super::player::Instructor;
use super::{Exit, print};
use crate::author::init::Draft;
use crate::author::pack;
use crate::author::record::Recorder;
use crate::compare::visible;
use crate::mark::Work;
use crate::process::Policy;

/// Start a suite from a model solution, with your first session as its first case
#[derive(clap::Args)]
#[command(after_help = "Examples:
  turnmark init tickets.py              use the program once; the suite is written to suite/
  turnmark init model/ week3 --program game < answers.txt")]
pub struct Init {
    /// The model solution: a file, a folder or a zip
    solution: PathBuf,
    /// The new suite's folder
    #[arg(default_value = "suite")]
    suite: PathBuf,
    /// The program to start with, if the solution has several
    #[arg(long, value_name = "NAME")]
    program: Option<String>,
    #[command(flatten)]
    engine: Engine,
}

impl Init {
    pub(super) fn execute(&self) -> Result<Exit> {
        ensure!(
            pack::is_free(&self.suite),
            "{} is already there: name a new folder for the suite",
            self.suite.display()
        );
        let draft = Draft::new(&self.solution, self.program.as_deref())?;
        let marker = self.engine.marker(&draft.suite, &[], Policy::Auto)?;
        let reference = Work::reference(&draft.suite)?;
        let recorder = Recorder {
            marker: &marker,
            reference: &reference,
        };
        draft
            .finish(&recorder, &mut Instructor::invited(), &self.suite)
            .context("no suite was made")?;
        let folder = visible(self.suite.to_string_lossy().trim_end_matches('/'));
        print(&format!(
            "Made a suite in {folder}:
  suite.toml   what the questions have in common
  1.toml       the first question, with your session as its case
  README.md    the handout, with that case as its example
  reference/   a copy of your solution
Add a case with `turnmark record {folder}/1.toml --new NAME`.\n"
        ))?;
        Ok(Exit::Passed)
    }
}
