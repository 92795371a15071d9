//! `turnmark check`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::engine::Engine;
use super::progress::Progress;
use super::{Exit, print};
use crate::author::check::{self, Level, Remark};
use crate::author::mutate::Mutants;
use crate::compare::visible;
use crate::process::Policy;
use crate::report::explanation::{BOLD, GREEN, RED, YELLOW};
use crate::suite::{Suite, is_question_file};

const MOST_DETAILS: usize = 8;

/// Test a suite with its reference and its samples
#[derive(clap::Args)]
#[command(after_help = "Examples:
  turnmark check suite/                 do the reference and the samples get what they should?
  turnmark check cases/*                several suites, as in CI
  turnmark check suite/ --mutate        which small changes to a right solution go unnoticed?")]
pub struct Check {
    /// The suites' folders
    #[arg(required = true, value_name = "SUITE")]
    suites: Vec<PathBuf>,
    /// Also make small changes to a right solution, and list those that still get full marks
    #[arg(long)]
    mutate: bool,
    #[command(flatten)]
    engine: Engine,
}

impl Check {
    pub(super) fn execute(&self) -> Result<Exit> {
        let suites = self
            .suites
            .iter()
            .map(|path| Suite::load(path))
            .collect::<Result<Vec<_>, _>>()?;
        let mut exit = Exit::Passed;
        for (suite, path) in suites.iter().zip(&self.suites) {
            print(&format!("{BOLD}{}{BOLD:#}\n", visible(&suite.title)))?;
            let marker = self.engine.marker(suite, &[], Policy::Auto)?;
            let check = check::Check {
                suite,
                whole: &whole_of(suite, path),
                marker: &marker,
                jobs: self.engine.jobs(),
                is_whole: !is_question_file(path),
            };
            check.run(|remark| exit = exit.max(tell(&remark)))?;
            if self.mutate {
                let solution = check.right_solution()?;
                let mutants = Mutants::of(&solution, suite)
                    .context("--mutate needs a right sample or a reference in a language that source rules can read, and not in a notebook")?;
                let progress = Progress::new(mutants.count(), "mutants");
                let remark = check.mutants(&mutants, || progress.advance())?;
                drop(progress);
                exit = exit.max(tell_up_to(&remark, usize::MAX));
            }
        }
        Ok(exit)
    }
}

/// The suite of which `path` may be one question. A mistake in another question leaves just that one.
pub(super) fn whole_of(suite: &Suite, path: &Path) -> Suite {
    let whole = is_question_file(path).then(|| Suite::load_unrecorded(&suite.folder).ok());
    whole.flatten().unwrap_or_else(|| suite.clone())
}

/// Prints a remark, and gives the exit status that it calls for.
pub(super) fn tell(remark: &Remark) -> Exit {
    tell_up_to(remark, MOST_DETAILS)
}

fn tell_up_to(remark: &Remark, most: usize) -> Exit {
    let (colour, sign, exit) = match remark.level {
        Level::Fine => (GREEN, "✓", Exit::Passed),
        Level::Warning => (YELLOW, "warning:", Exit::Passed),
        Level::Fault => (RED, "✗", Exit::Failed),
        Level::Error => (RED, "error:", Exit::Trouble),
    };
    let mut text = format!("{colour}{sign}{colour:#} {}\n", visible(&remark.title));
    text.extend(
        remark
            .details
            .iter()
            .take(most)
            .map(|detail| format!("    {}\n", visible(detail))),
    );
    if remark.details.len() > most {
        text += &format!("    and {} more\n", remark.details.len() - most);
    }
    print(&text).map_or(Exit::Trouble, |()| exit)
}
