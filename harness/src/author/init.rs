//! Starting a suite from a model solution. It is drafted in a temporary folder, and copied out only once it works.

use std::fs;
use std::path::Path;

use anyhow::{Result, anyhow};
use tempfile::TempDir;
use toml_edit::Value;

use super::change::Change;
use super::record::Recorder;
use super::session::{Person, with_blank_case};
use super::{handout, pack, write};
use crate::language;
use crate::mark::{Sought, find};
use crate::submission::Submission;
use crate::suite::{Exchange, Suite};

const FIRST_CASE: &str = "example";

pub struct Draft {
    /// With one case that expects nothing yet.
    pub suite: Suite,
    question: Change,
    folder: TempDir,
}

impl Draft {
    pub fn new(solution: &Path, program: Option<&str>) -> Result<Self> {
        let mut submission = Submission::read(solution, &[])?;
        submission.fit(&[], &[]);
        let sought = Sought {
            name: program,
            ..Sought::default()
        };
        let found = find(&submission.files, &sought).map_err(|_| {
            let names: Vec<&str> = submission
                .files
                .keys()
                .map(String::as_str)
                .filter(|name| language::of(name).is_some())
                .collect();
            if names.is_empty() {
                anyhow!(
                    "{} holds no source code in a language that is built in",
                    solution.display()
                )
            } else {
                anyhow!(
                    "say which program to start with: give --program one of {}",
                    names.join(", ")
                )
            }
        })?;
        let program = crate::outcome::stem(&found.file);

        let folder = tempfile::tempdir()?;
        let root = folder.path();
        pack::folder(&submission.files, &root.join("reference"))?;
        let title = Value::from(program);
        fs::write(
            root.join("suite.toml"),
            format!("title = {title}\nreference = {{ path = \"reference\" }}\n"),
        )?;
        fs::write(
            root.join("1.toml"),
            format!("program = {title}\nmarks = 10\n"),
        )?;
        let question = Change::open(&root.join("1.toml"))?;
        Ok(Self {
            suite: with_blank_case(&question, FIRST_CASE)?,
            question,
            folder,
        })
    }

    /// Records the first case, and puts the suite in its place.
    pub fn finish(
        mut self,
        recorder: &Recorder<'_>,
        person: &mut impl Person,
        destination: &Path,
    ) -> Result<()> {
        let case = recorder.play(&self.suite.questions[0], person)?;
        self.question.text = write::appended(&self.question.text, &case);
        self.question.save()?;
        let suite = Suite::load(&self.suite.folder)?;
        fs::write(suite.folder.join("README.md"), blank_handout(&suite))?;
        handout::pages(&suite, true)?
            .iter()
            .try_for_each(|page| page.change.save())?;
        pack::folder(
            &Submission::read(self.folder.path(), &[])?.files,
            destination,
        )
    }
}

fn blank_handout(suite: &Suite) -> String {
    let block = |part: &str| format!("<!-- {part} of 1/{FIRST_CASE} -->\n```text\n```\n");
    let first = suite.questions[0].cases[0].trial.run_case();
    let example = match first.map(|run| &run.exchange) {
        Some(Exchange::Dialogue(_)) => {
            format!(
                "In this example, what you type stands between `<<` and `>>`.\n\n{}",
                block("dialogue")
            )
        }
        _ => format!(
            "For this input:\n\n{}\nprint:\n\n{}",
            block("stdin"),
            block("stdout")
        ),
    };
    format!("# {}\n\n{example}", suite.title)
}
