//! `turnmark import`.

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::BoolishValueParser;

use super::{Exit, print};
use crate::author::import::{Options, Origin, import};
use crate::author::pack;
use crate::compare::visible;

/// Make a suite from unit tests, from the tests of Ed, Classroom or Kattis, or from a handout's sessions
#[derive(clap::Args)]
#[command(after_help = "Examples:
  turnmark import lab1/ --out suite/                       unit tests, with any solution beside them
  turnmark import autograder.zip --out suite/              a Gradescope autograder
  turnmark import testbase/ --program shop --out suite/    NAME.in and NAME.out files
  turnmark import sessions.txt --out suite/                a handout's sessions, # before inputs
  turnmark import autograding.json --out suite/")]
pub struct Import {
    /// A folder, a file or a zip of tests
    source: PathBuf,
    /// A new folder for the suite
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// What the source is [default: decided from its files]
    #[arg(long, value_name = "KIND")]
    from: Option<Origin>,
    /// The name of the student's file, without its extension [default: main, or the only source file]
    #[arg(long, value_name = "NAME")]
    program: Option<String>,
    /// Whether the .out files show the input too [default: decided from the files]
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    echo: Option<bool>,
}

impl Import {
    pub(super) fn execute(&self) -> Result<Exit> {
        let options = Options {
            origin: self.from,
            program: self.program.clone(),
            echo: self.echo,
        };
        let imported = import(&self.source, &options)?;
        pack::folder(&imported.files, &self.out)?;
        let plural = if imported.cases == 1 { "" } else { "s" };
        let notes: String = imported
            .notes
            .iter()
            .map(|note| format!("- {}\n", visible(note)))
            .collect();
        print(&format!(
            "Wrote {} case{plural} to {}\n{notes}",
            imported.cases,
            self.out.display()
        ))?;
        Ok(Exit::Passed)
    }
}
