//! `turnmark check`.

use std::path::PathBuf;

use anyhow::Result;

use super::engine::Engine;
use super::{Exit, print};
use crate::author::check::{self, Finding, Level};
use crate::compare::visible;
use crate::process::Policy;
use crate::report::explanation::{BOLD, GREEN, RED, YELLOW};
use crate::suite::Suite;

const MOST_DETAILS: usize = 8;

/// Test a suite with its reference and its samples
#[derive(clap::Args)]
#[command(after_help = "Examples:
  turnmark check suite/                 does the reference pass, and does each sample get what it should?
  turnmark check cases/*                several suites, as in CI")]
pub struct Check {
    /// The suites' folders
    #[arg(required = true, value_name = "SUITE")]
    suites: Vec<PathBuf>,
    #[command(flatten)]
    engine: Engine,
}

impl Check {
    pub(super) fn execute(&self) -> Result<Exit> {
        let suites = self.suites.iter().map(|path| Suite::load(path)).collect::<Result<Vec<_>, _>>()?;
        let mut exit = Exit::Passed;
        for suite in &suites {
            print(&format!("{BOLD}{}{BOLD:#}\n", visible(&suite.title)))?;
            let marker = self.engine.marker(suite, &[], Policy::Auto)?;
            let check = check::Check { suite, marker: &marker, jobs: self.engine.jobs() };
            check.run(|finding| exit = exit.max(tell(&finding)))?;
        }
        Ok(exit)
    }
}

/// Prints a finding, and gives the exit status that it calls for.
pub(super) fn tell(finding: &Finding) -> Exit {
    let (colour, sign, exit) = match finding.level {
        Level::Fine => (GREEN, "✓", Exit::Passed),
        Level::Warning => (YELLOW, "warning:", Exit::Passed),
        Level::Fault => (RED, "✗", Exit::Failed),
        Level::Error => (RED, "error:", Exit::Trouble),
    };
    let mut text = format!("{colour}{sign}{colour:#} {}\n", visible(&finding.title));
    text.extend(finding.details.iter().take(MOST_DETAILS).map(|detail| format!("    {}\n", visible(detail))));
    if finding.details.len() > MOST_DETAILS {
        text += &format!("    and {} more\n", finding.details.len() - MOST_DETAILS);
    }
    print(&text).map_or(Exit::Trouble, |()| exit)
}
