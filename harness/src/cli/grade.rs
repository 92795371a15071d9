//! `turnmark grade`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::engine::Engine;
use super::progress::Progress;
use super::{Exit, print, warn};
use crate::class::{Class, Folder, Gradebook, ManualMarks, Marking, Roster, Shard, Work, summary};
use crate::process::Policy;
use crate::submission::{Download, Handin};
use crate::suite::Suite;

/// Mark a class: a folder of submissions, or the zip from an LMS
#[derive(clap::Args)]
#[command(after_help = "Examples:
  turnmark grade suite/ submissions.zip --out marks/
  turnmark grade suite/ submissions.zip --out marks/ --gradebook export.csv --manual demo.csv

Run the same command again to carry on after a kill, or after mending a case: only what changed runs.
Exit status: 0 everyone has a result, 1 a submission needs a person, 2 a wrong call, a faulty suite or our own error.")]
pub struct Grade {
    /// A suite's folder, one question file, or a folder of NAME.in and NAME.out files
    suite: PathBuf,
    /// A download from Canvas, Moodle, Blackboard or Gradescope, or a folder, zip or file for each student
    submissions: PathBuf,
    /// Where the records, marks, report and feedback go
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The LMS's exported gradebook, to be written back with the marks as DIR/gradebook.csv
    #[arg(long, value_name = "FILE")]
    gradebook: Option<PathBuf>,
    /// The gradebook's column to fill [default: the one named like the suite]
    #[arg(long, value_name = "NAME", requires = "gradebook")]
    column: Option<String>,
    /// A CSV of marks given by people: `student`, and a column for each manual part
    #[arg(long, value_name = "FILE")]
    manual: Option<PathBuf>,
    /// Mark only part I of N, and write only its records
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    engine: Engine,
}

impl Grade {
    pub(super) fn execute(&self) -> Result<Exit> {
        let suite = Suite::load(&self.suite)?;
        self.spare_the_originals()?;
        let mut left_out = suite.own_paths.clone();
        left_out.extend(
            self.paths()
                .chain([&*suite.folder])
                .flat_map(Path::canonicalize),
        );
        let download = Download::open(&self.submissions, &left_out)?;
        // A slip in either sheet should show now, not after an hour of marking.
        let read = |path: &PathBuf| Gradebook::read(path, &suite.title, self.column.as_deref());
        let gradebook = self.gradebook.as_ref().map(read).transpose()?;
        let roster = Roster::new(&download, gradebook.as_ref())?;
        let manual = ManualMarks::gather(&self.out, self.manual.as_deref(), &suite, &roster)?;
        let folder = Folder::create(&self.out, &download.handins)?;

        if let Some(shard) = self.shard {
            let handins = shard.choose(&download.handins, |handin| &handin.student.id);
            let work = self.mark(&suite, &download, &folder, &handins)?;
            print(&summary::of_shard(shard, handins.len(), &work))?;
            // The run that joins the shards tells of the submissions that need a person.
            return Ok(if work.broken > 0 {
                Exit::Trouble
            } else {
                Exit::Passed
            });
        }
        manual.keep()?;
        let work = self.mark(
            &suite,
            &download,
            &folder,
            &download.handins.iter().collect::<Vec<_>>(),
        )?;
        let gradebook = gradebook.as_ref();
        let class = Class {
            suite: &suite,
            download: &download,
            roster: &roster,
            manual: &manual,
            gradebook,
            folder: &folder,
        };
        let findings = class.publish()?;
        print(&summary::of_class(&class, &findings, &work))?;
        summary::warnings(&class, &findings)
            .iter()
            .for_each(|warning| warn(warning));
        class.settle(&findings)?;
        Ok(match work {
            Work { broken: 1.., .. } => Exit::Trouble,
            Work { flagged: 1.., .. } => Exit::Failed,
            _ => Exit::Passed,
        })
    }

    fn mark(
        &self,
        suite: &Suite,
        download: &Download,
        folder: &Folder,
        handins: &[&Handin],
    ) -> Result<Work> {
        let marker =
            self.engine
                .marker(suite, &self.paths().collect::<Vec<_>>(), Policy::Required)?;
        let progress = Progress::new(handins.len(), "students");
        let done = |has_run| {
            if has_run {
                progress.advance()
            } else {
                progress.skip()
            }
        };
        Marking {
            suite,
            marker: &marker,
            download,
            folder,
            done: &done,
        }
        .mark(handins, self.engine.jobs())
    }

    /// What no student's program may read.
    fn paths(&self) -> impl Iterator<Item = &Path> {
        [&self.submissions, &self.out]
            .into_iter()
            .chain(&self.gradebook)
            .chain(&self.manual)
            .map(PathBuf::as_path)
    }

    fn spare_the_originals(&self) -> Result<()> {
        let same = |left: &Path, right: &Path| {
            left.canonicalize()
                .is_ok_and(|left| right.canonicalize().is_ok_and(|right| left == right))
        };
        let written = ["", "results", "feedback"].map(|name| self.out.join(name));
        ensure!(
            !written.iter().any(|path| same(path, &self.submissions)),
            "--out would write among the submissions: choose another folder"
        );
        for name in ["gradebook.csv", "grades.csv"] {
            ensure!(
                !self
                    .gradebook
                    .as_ref()
                    .is_some_and(|export| same(export, &self.out.join(name))),
                "--out would write over the gradebook: give your export another name than {name}"
            );
        }
        Ok(())
    }
}
