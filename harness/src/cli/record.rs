//! `turnmark record`.

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::check::whole_of;
use super::engine::Engine;
use super::explore::whole_suite;
use super::player::{Instructor, confirm};
use super::progress::Progress;
use super::{Exit, print, warn};
use crate::author::change::Change;
use crate::author::explore::Explorer;
use crate::author::record::{Recorder, Recording};
use crate::author::session::with_blank_case;
use crate::author::write;
use crate::compare::visible;
use crate::mark::Work;
use crate::process::Policy;
use crate::report::explanation::{BOLD, DIM, GREEN, RED};
use crate::suite::{Suite, is_question_file};

/// Write what the reference does into a suite, after showing the change
#[derive(clap::Args)]
#[command(after_help = "Examples:
  turnmark record suite/                          bring expected output and the handout up to date
  turnmark record suite/1.toml --new 'no money'   use the reference, and keep the session as a case
  turnmark record suite/ --generate 20            add 20 hidden cases with new inputs")]
pub struct Record {
    /// A suite's folder, or one question file
    suite: PathBuf,
    /// Use the reference yourself, and add the session to the question as a case with this name
    #[arg(long, value_name = "NAME", conflicts_with = "generate")]
    new: Option<String>,
    /// Add this many hidden cases, with inputs like those of `turnmark explore`
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1000))]
    generate: Option<u16>,
    /// Another seed generates other inputs
    #[arg(long, value_name = "N", default_value_t = 0, requires = "generate")]
    seed: u64,
    /// Write without asking
    #[arg(long, short)]
    yes: bool,
    #[command(flatten)]
    engine: Engine,
}

impl Record {
    pub(super) fn execute(&self) -> Result<Exit> {
        let Recording { changes, problems } = match (&self.new, self.generate) {
            (Some(name), _) => self.play(name)?,
            (_, Some(count)) => self.generate(count.into())?,
            _ => self.refresh()?,
        };
        changes
            .iter()
            .try_for_each(|change| print(&drawn(change)))?;
        problems
            .iter()
            .for_each(|problem| warn(&format!("not recorded: {problem}")));
        let exit = if problems.is_empty() {
            Exit::Passed
        } else {
            Exit::Failed
        };
        if changes.is_empty() {
            return print("Nothing to change.\n").map(|()| exit);
        }
        let files = format!(
            "{} file{}",
            changes.len(),
            if changes.len() == 1 { "" } else { "s" }
        );
        let consent = if self.yes {
            Some(true)
        } else {
            confirm(&format!("Write {files}?"))
        };
        match consent {
            Some(true) => {
                changes.iter().try_for_each(Change::ensure_safe)?;
                changes.iter().try_for_each(Change::save)?;
                print(&format!("Wrote {files}.\n")).map(|()| exit)
            }
            Some(false) => print("Nothing was written.\n").map(|()| Exit::Failed),
            None => print("Nothing was written. Add --yes to write this.\n").map(|()| Exit::Failed),
        }
    }

    /// A suite of nothing but unit tests needs no reference for their names to be recorded.
    fn refresh(&self) -> Result<Recording> {
        let suite = Suite::load_unrecorded(&self.suite)?;
        let whole = whole_of(&suite, &self.suite);
        let has_only_tests = suite
            .cases()
            .all(|(_, case)| case.trial.test_name().is_some());
        if suite.reference.is_none() && has_only_tests {
            let mut recording = Recording::default();
            let marker = self.engine.marker(&suite, &[], Policy::Auto)?;
            recording.add_tests(&suite, &whole, &marker, None)?;
            return Ok(recording);
        }
        self.with_recorder(&suite, |recorder| {
            let mut recording =
                recorder.refresh(&suite, !is_question_file(&self.suite), self.engine.jobs())?;
            recording.add_tests(&suite, &whole, recorder.marker, Some(recorder.reference))?;
            Ok(recording)
        })
    }

    fn play(&self, name: &str) -> Result<Recording> {
        let file = if is_question_file(&self.suite) {
            self.suite.clone()
        } else {
            match &Suite::load(&self.suite)?.questions[..] {
                [only] if only.file.is_file() => only.file.clone(),
                _ => bail!(
                    "say which question gets the case: give its file in place of {}",
                    self.suite.display()
                ),
            }
        };
        let mut change = Change::open(&file)?;
        let suite = with_blank_case(&change, name)?;
        let case = self.with_recorder(&suite, |recorder| {
            recorder.play(&suite.questions[0], &mut Instructor::invited())
        })?;
        change.text = write::appended(&change.text, &case);
        Ok(Recording {
            changes: vec![change],
            problems: Vec::new(),
        })
    }

    fn generate(&self, count: usize) -> Result<Recording> {
        let chosen = Suite::load(&self.suite)?;
        let suite = whole_suite(&chosen)?;
        let (changes, added) = self.with_recorder(&suite, |Recorder { marker, reference }| {
            let explorer = Explorer::new(
                &suite,
                &chosen,
                marker,
                reference,
                self.seed,
                self.engine.jobs(),
            )?;
            let progress = Progress::new(Explorer::probes_for(count), "inputs");
            explorer.generate(count, || progress.advance())
        })?;
        let shortfall = (added < count).then(|| {
            format!(
                "{} of the {count} cases, for want of new inputs",
                count - added
            )
        });
        Ok(Recording {
            changes,
            problems: shortfall.into_iter().collect(),
        })
    }

    fn with_recorder<T>(
        &self,
        suite: &Suite,
        work: impl FnOnce(Recorder<'_>) -> Result<T>,
    ) -> Result<T> {
        let reference = Work::reference(suite)?;
        work(Recorder {
            marker: &self.engine.marker(suite, &[], Policy::Auto)?,
            reference: &reference,
        })
    }
}

fn drawn(change: &Change) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let name = change
        .path
        .strip_prefix(here)
        .unwrap_or(&change.path)
        .to_string_lossy();
    let line = |line: &str| {
        let style = match line.chars().next() {
            Some('+') => GREEN,
            Some('-') => RED,
            _ => DIM,
        };
        format!("{style}{}{style:#}\n", visible(line))
    };
    format!(
        "{BOLD}{}{BOLD:#}\n{}",
        visible(&name),
        change.diff().lines().map(line).collect::<String>()
    )
}
