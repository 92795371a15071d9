//! `turnmark grade`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::engine::Engine;
use super::progress::Progress;
use super::{Exit, print, warn};
use crate::class::{
    Access, Class, DecisionFiles, Effort, Folder, Inputs, Lock, Marking, Progressed, Shard,
    publish, summary,
};
use crate::process::Policy;
use crate::suite::Suite;

/// Mark a class: a folder of submissions, or the zip from an LMS
#[derive(clap::Args)]
#[command(after_help = "Examples:
  turnmark grade suite/ submissions.zip --out marks/
  turnmark grade suite/ submissions.zip --out marks/ --gradebook export.csv --manual demo.csv
  turnmark grade suite/ submissions.zip --out marks/ --adjust tutor.csv --roster extensions.csv

Run the same command again to carry on after a kill, or after mending a case: only what changed runs.
Manual marks, adjustments, the roster and patches are kept in --out, so each need be given only once.
Exit status: 0 everyone has a result, 1 a submission needs a person, 2 a wrong call, a faulty suite or our own error.")]
pub struct Grade {
    /// A suite's folder, one question file, or a folder of NAME.in and NAME.out files
    suite: PathBuf,
    /// A download from Canvas, Moodle, Blackboard, Brightspace or Gradescope, or a folder, zip or file for each student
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
    /// Also fill the gradebook's feedback column
    #[arg(long, requires = "gradebook")]
    comments: bool,
    /// A CSV of marks given by people: `student`, and a column for each manual part
    #[arg(long, value_name = "FILE")]
    manual: Option<PathBuf>,
    /// A CSV of changes to marks: `student`, `part`, `set` or `add`, `reason` and `by`. May be repeated
    #[arg(long, value_name = "FILE")]
    adjust: Vec<PathBuf>,
    /// A CSV of `student`, and any of `submitted`, `due` (an extension) and `group`
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// Mended files: DIR/STUDENT/ is laid over that student's own
    #[arg(long, value_name = "DIR")]
    patches: Option<PathBuf>,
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
        // A wrong call should not leave a folder behind.
        if !self.out.exists() {
            self.read_class(&suite)?;
        }
        let access = if self.shard.is_some() {
            Access::Shared
        } else {
            Access::Sole
        };
        let waiting = || {
            warn(&format!(
                "another run is using {}: waiting for it to end",
                self.out.display()
            ))
        };
        let _lock = Lock::take(&self.out, access, waiting)?;
        let class = self.read_class(&suite)?;
        let marking = Marking::new(&class, self.shard);

        if let Some(shard) = self.shard {
            let effort = self.mark(&suite, &marking)?;
            print(&summary::of_shard(shard, marking.students(), &effort))?;
            // The run that joins the shards tells of the submissions that need a person.
            return Ok(if effort.broken > 0 {
                Exit::Trouble
            } else {
                Exit::Passed
            });
        }
        class.keep()?;
        let effort = self.mark(&suite, &marking)?;
        let findings = publish(&class)?;
        print(&summary::of_class(&class, &findings, &effort))?;
        for warning in summary::warnings(&class, &findings) {
            warn(&warning);
        }
        findings.remember(&class)?;
        Ok(if findings.is_broken() {
            Exit::Trouble
        } else if findings.needs_a_person() {
            Exit::Failed
        } else {
            Exit::Passed
        })
    }

    fn read_class<'a>(&self, suite: &'a Suite) -> Result<Class<'a>> {
        let mut left_out = suite.own_paths.clone();
        left_out.extend(
            self.paths()
                .chain([&*suite.folder])
                .flat_map(Path::canonicalize),
        );
        let inputs = Inputs {
            submissions: &self.submissions,
            left_out: &left_out,
            out: &self.out,
            gradebook: self.gradebook.as_deref(),
            column: self.column.as_deref(),
            comments: self.comments,
            decisions: DecisionFiles {
                manual: self.manual.as_deref(),
                adjust: &self.adjust,
                roster: self.roster.as_deref(),
                patches: self.patches.as_deref(),
            },
        };
        Class::read(suite, &inputs)
    }

    fn mark(&self, suite: &Suite, marking: &Marking) -> Result<Effort> {
        let secrets: Vec<_> = self.paths().collect();
        let marker = self.engine.marker(suite, &secrets, Policy::Required)?;
        let progress = Progress::new(marking.students(), "students");
        marking.mark(
            &marker,
            self.engine.jobs(),
            &|progressed| match progressed {
                Progressed::Marked => progress.advance(),
                Progressed::Kept => progress.skip(),
                Progressed::Foreseen { student, left } => progress.foresee(student, left),
            },
        )
    }

    /// What no student's program may read.
    fn paths(&self) -> impl Iterator<Item = &Path> {
        let optional = [&self.gradebook, &self.manual, &self.roster, &self.patches];
        let paths = [&self.submissions, &self.out]
            .into_iter()
            .chain(optional.into_iter().flatten());
        paths.chain(&self.adjust).map(PathBuf::as_path)
    }

    fn spare_the_originals(&self) -> Result<()> {
        let Ok(out) = self.out.canonicalize() else {
            return Ok(());
        };
        let is_written = |path: &Path, names: &[&str]| {
            let path = path.canonicalize().unwrap_or_default();
            path == out || names.iter().any(|name| path.starts_with(out.join(name)))
        };
        ensure!(
            !is_written(&self.submissions, &Folder::WRITTEN),
            "--out would write among the submissions: choose another folder"
        );
        ensure!(
            !self
                .patches
                .as_ref()
                .is_some_and(|patches| is_written(patches, &Folder::WRITTEN)),
            "--out would write over the patches: copy the mended files to a folder of their own"
        );
        let tables = self.gradebook.iter().chain(&self.adjust);
        for table in tables {
            ensure!(
                !is_written(table, &["gradebook.csv", "grades.csv", "history.csv"]),
                "--out would write over {}: give your file another name",
                table.display()
            );
        }
        Ok(())
    }
}
