//! A record, as it is held in memory.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::hold::Hold;
use crate::mark;
use crate::outcome::{Isolation, Outcome, SuiteResult};
use crate::report::text::full_name;
use crate::suite::{Case, Question, Suite};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Marked,
    /// Nothing was handed in.
    #[default]
    Missing,
    /// There is no mark until a person has looked.
    Error,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Record {
    pub status: Status,
    /// Why the status is `error`.
    #[serde(default)]
    pub holds: Vec<Hold>,
    pub submission_hash: Option<String>,
    pub isolation: Isolation,
    pub notes: Vec<String>,
    /// By [`case_id`]. Empty if nothing could be run.
    #[serde(default)]
    pub outcomes: BTreeMap<String, RecordedCase>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct RecordedCase {
    /// Of all that decides the outcome: the submission, the case, the toolchain, the isolation and our version.
    pub hash: String,
    pub outcome: Outcome,
}

pub fn case_id(question: &Question, case: &Case) -> String {
    full_name(&question.id, &case.name)
}

impl Record {
    /// It has every case of `suite`, or none.
    pub fn result(&self, suite: &Suite) -> SuiteResult {
        let outcome =
            |(question, case)| Some(self.outcomes.get(&case_id(question, case))?.outcome.clone());
        SuiteResult {
            isolation: self.isolation.clone(),
            notes: self.notes.clone(),
            ..mark::score(suite, suite.cases().map(outcome).collect())
        }
    }
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::Marked => "marked",
            Self::Missing => "missing",
            Self::Error => "error",
        }
    }
}
