//! Starting a suite from a model solution. It is drafted in a temporary folder, and copied out only once it works.

use std::fs;
use std::path::Path;

use anyhow::{Result, anyhow};
use tempfile::TempDir;
use toml_edit::Value;

use super::change::Change;
use super::record::{Recorder, with_blank_case};
use super::{handout, pack, write};
use crate::language;
use crate::process::Typist;
use crate::submission::Submission;
use crate::suite::Suite;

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
        let found = language::find(&submission.files, program, None).map_err(|_| {
            let names: Vec<&str> =
                submission.files.keys().map(String::as_str).filter(|name| language::of(name).is_some()).collect();
            match names.is_empty() {
                true => anyhow!("{} holds no Python, Java, C, C++ or Rust source", solution.display()),
                false => anyhow!("say which program to start with: give --program one of {}", names.join(", ")),
            }
        })?;
        let program = language::stem(&found.file);

        let folder = tempfile::tempdir()?;
        let root = folder.path();
        pack::folder(&submission.files, &root.join("reference"))?;
        let title = Value::from(program);
        fs::write(root.join("suite.toml"), format!("title = {title}\nreference = {{ path = \"reference\" }}\n"))?;
        fs::write(root.join("1.toml"), format!("program = {title}\nmarks = 10\n"))?;
        let handout = format!(
            "# {program}\n\nIn this example, what you type stands between `<<` and `>>`.\n\n\
             <!-- dialogue of 1/{FIRST_CASE} -->\n```text\n```\n"
        );
        fs::write(root.join("README.md"), handout)?;
        let question = Change::open(&root.join("1.toml"))?;
        Ok(Self { suite: with_blank_case(&question, FIRST_CASE)?, question, folder })
    }

    /// Records the first case, and puts the suite in its place.
    pub fn finish(mut self, recorder: &Recorder<'_>, player: &mut dyn Typist, destination: &Path) -> Result<()> {
        let question = &self.suite.questions[0];
        let case = recorder.play(question, &question.cases[0], player)?;
        self.question.text = write::appended(&self.question.text, &case);
        self.question.save()?;
        handout::pages(&Suite::load(&self.suite.folder)?, true)?.iter().try_for_each(|page| page.change.save())?;
        pack::folder(&Submission::read(self.folder.path(), &[])?.files, destination)
    }
}
