//! `turnmark bundle`.

use std::env;
use std::path::PathBuf;

use anyhow::Result;

use super::{Exit, print, warn};
use crate::author::bundle::{Target, bundle};
use crate::author::pack;
use crate::suite::{Suite, has_extension};

/// Pack a suite for students or for a platform
#[derive(clap::Args)]
#[command(after_help = "Examples:
  turnmark bundle suite/ --for students --out lab1.zip          only what students may see
  turnmark bundle suite/ --for gradescope --out autograder.zip  ready to upload")]
pub struct Bundle {
    /// The suite's folder
    suite: PathBuf,
    /// Who will use the bundle
    #[arg(long = "for", value_name = "WHOM")]
    target: Target,
    /// A new folder, or a file whose name ends in .zip; for gradescope, always a zip
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    /// The x86-64 Linux turnmark that a platform's bundle carries [default: this one]
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
}

impl Bundle {
    pub(super) fn execute(&self) -> Result<Exit> {
        let suite = Suite::load(&self.suite)?;
        let bundle = bundle(
            &suite,
            self.target,
            &self.binary.clone().map_or_else(env::current_exe, Ok)?,
        )?;
        let is_zip = self.target == Target::Gradescope || has_extension(&self.out, "zip");
        if is_zip {
            pack::zip(&bundle.files, &self.out)
        } else {
            pack::folder(&bundle.files, &self.out)
        }?;
        bundle.warnings.iter().for_each(|warning| warn(warning));
        let next = match self.target {
            Target::Students => "Students mark their work with `turnmark run` in that folder.",
            Target::Github => {
                "Commit it all, .github too, to the repository that students start from."
            }
            Target::Ed => {
                "Add the `marking` folder to the challenge's test files. The mark command is: sh marking/mark.sh"
            }
            Target::Gradescope => "Upload it as the assignment's autograder.",
        };
        let kept = bundle.cases;
        let all = suite.cases().count();
        print(&format!(
            "Wrote {}, with {kept} of the suite's {all} cases.\n{next}\n",
            self.out.display()
        ))?;
        Ok(Exit::Passed)
    }
}
