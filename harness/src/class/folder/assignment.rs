//! Which assignment an output folder is for, so that another cannot inherit its marks or overwrite its records.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::{files, layout};
use crate::class::hash::hash;
use crate::suite::{Case, Suite};

const FILE: &str = "assignment.json";

/// The suite as it was at the last run.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Assignment {
    /// Made at the first run, and never changed.
    pub id: String,
    /// Whether `--comments` was ever given.
    pub comments: bool,
    title: String,
    folder: String,
    questions: BTreeSet<String>,
    /// A hash of what each case gives and expects.
    cases: BTreeSet<String>,
}

/// What a record tells of its suite.
#[derive(Deserialize)]
struct Recorded {
    suite: String,
    questions: Vec<RecordedQuestion>,
}

#[derive(Deserialize)]
struct RecordedQuestion {
    id: String,
    cases: Vec<RecordedCase>,
}

#[derive(Deserialize)]
struct RecordedCase {
    name: String,
}

impl Assignment {
    /// Fails if `out` holds the marks of another assignment than `suite`.
    pub fn claim(out: &Path, suite: &Suite) -> Result<Self> {
        let last: Self = files::kept(&out.join(FILE))?;
        let mut now = Self::of(suite);
        let other = if last.id.is_empty() {
            ensure!(
                fs::read_dir(out.join("work"))
                    .into_iter()
                    .flatten()
                    .next()
                    .is_none(),
                "{} has a folder named work, which would be written over: choose another --out",
                out.display()
            );
            Recorded::first_in(out)
                .filter(|record| !record.is_of(suite))
                .map(|record| record.suite)
        } else {
            now.id.clone_from(&last.id);
            now.comments = last.comments;
            (!now.continues(&last)).then_some(last.title)
        };
        ensure!(
            other.is_none(),
            "{} holds the marks of another assignment, \"{}\": choose another --out.\n\
             If it is the same one, copy manual.json, adjustments.json, roster.json and patches.json to the new folder.",
            out.display(),
            other.unwrap_or_default()
        );
        Ok(now)
    }

    pub fn keep(&self, out: &Path) -> Result<()> {
        files::keep(&out.join(FILE), self)
    }

    fn of(suite: &Suite) -> Self {
        let mut assignment = Self {
            title: suite.title.clone(),
            questions: suite
                .questions
                .iter()
                .map(|question| question.id.clone())
                .collect(),
            cases: suite.cases().map(|(_, case)| contents(case)).collect(),
            ..Self::default()
        };
        assignment.id = hash(&assignment);
        assignment.folder = suite.folder.to_string_lossy().into_owned();
        assignment
    }

    /// A suite may get a new title, or new cases, but not both at once.
    fn continues(&self, last: &Self) -> bool {
        let is_like = |own: &BTreeSet<String>, other: &BTreeSet<String>| {
            2 * own.intersection(other).count() > own.len().min(other.len())
        };
        // A suite with no title has its folder's name, and many a folder is called "tests".
        let is_titled = !Path::new(&self.folder).ends_with(&self.title);
        let is_namesake = self.title == last.title && (is_titled || self.folder == last.folder);
        is_like(&self.cases, &last.cases)
            || is_namesake && !self.questions.is_disjoint(&last.questions)
    }
}

fn contents(case: &Case) -> String {
    hash(&(&case.trial.kind, &case.trial.setup.launch.program))
}

/// For a folder that only shards, or an earlier release, have written to.
impl Recorded {
    fn first_in(out: &Path) -> Option<Self> {
        let read = |path| serde_json::from_slice::<Self>(&fs::read(path).ok()?).ok();
        layout::records(out)
            .into_iter()
            .filter_map(read)
            .find(|record| !record.questions.is_empty())
    }

    fn is_of(&self, suite: &Suite) -> bool {
        let question = |id: &str| self.questions.iter().find(|question| question.id == id);
        let shared = suite.cases().filter(|(own, case)| {
            question(&own.id)
                .is_some_and(|question| question.cases.iter().any(|old| old.name == case.name))
        });
        let recorded: usize = self
            .questions
            .iter()
            .map(|question| question.cases.len())
            .sum();
        2 * shared.count() > recorded.min(suite.cases().count())
            || self.suite == suite.title
                && suite
                    .questions
                    .iter()
                    .any(|own| question(&own.id).is_some())
    }
}
