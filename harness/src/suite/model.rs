//! A suite, its questions and their cases, once they have been validated.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use jiff::{Timestamp, ZonedDateTime};

use super::file::{ExploreTable, Scoring};
use super::late::Late;
use super::redaction::Redactions;
use super::trial::Trial;
use crate::outcome::{Audience, Marks, Visibility};

#[derive(Clone, Debug)]
pub struct Suite {
    pub title: String,
    /// Absolute.
    pub folder: PathBuf,
    pub release: Option<Timestamp>,
    /// Its zone is the fixed offset with which it was written.
    pub due: Option<ZonedDateTime>,
    /// Only a suite with `due` has one.
    pub late: Option<Late>,
    pub reference: Option<Reference>,
    pub manual: Vec<Manual>,
    pub questions: Vec<Question>,
    /// The worth of the cases that were left out of this copy of the suite.
    pub withheld: Marks,
    /// Every file and folder that is the suite's own, and so never part of a submission that lies around it.
    pub own_paths: Vec<PathBuf>,
    /// What has been cut from the files of its public cases.
    pub redactions: Redactions,
}

#[derive(Clone, Debug)]
pub struct Reference {
    pub build: Option<Vec<String>>,
    pub path: PathBuf,
}

/// A part that a person marks.
#[derive(Clone, Debug, Default, serde::Serialize)]
pub struct Manual {
    pub name: String,
    pub marks: Marks,
    pub rubric: Vec<RubricItem>,
}

#[derive(Clone, Debug, serde::Serialize)]
pub struct RubricItem {
    pub name: String,
    /// Negative for a deduction.
    pub marks: Marks,
}

#[derive(Clone, Debug)]
pub struct Question {
    pub id: String,
    pub title: Option<String>,
    /// Its TOML file; for a plain folder, the folder.
    pub file: PathBuf,
    pub scoring: Scoring,
    /// In the order of the file.
    pub cases: Vec<Case>,
    /// The suite's `explore` table, with the question's laid over it.
    pub explore: BTreeMap<String, ExploreTable>,
}

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub visibility: Visibility,
    pub weight: Marks,
    pub worth: Marks,
    /// The cases of its question that must pass for it to earn anything. They may come later, but form no cycle.
    pub needs: Vec<String>,
    pub hint: Option<String>,
    /// The delimiters of typed input in its `dialogue`.
    pub marker: [String; 2],
    /// Whether new inputs may be made from its own.
    pub explore: bool,
    pub trial: Trial,
}

impl Question {
    /// The names of the chosen cases, and of all those that must pass for them to earn anything.
    pub fn with_what_they_need(&self, is_chosen: impl Fn(&Case) -> bool) -> BTreeSet<&str> {
        let mut names = BTreeSet::new();
        let mut pending: Vec<&Case> = self.cases.iter().filter(|case| is_chosen(case)).collect();
        while let Some(case) = pending.pop() {
            if names.insert(case.name.as_str()) {
                let named = |name| self.cases.iter().find(|other| &other.name == name);
                pending.extend(case.needs.iter().filter_map(named));
            }
        }
        names
    }
}

impl Suite {
    pub fn cases(&self) -> impl Iterator<Item = (&Question, &Case)> {
        self.questions
            .iter()
            .flat_map(|question| question.cases.iter().map(move |case| (question, case)))
    }

    /// Students, as of now.
    pub fn students(&self) -> Audience {
        Audience::Student {
            released: self
                .release
                .is_some_and(|release| release <= Timestamp::now()),
        }
    }
}
