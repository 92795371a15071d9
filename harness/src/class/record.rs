//! `results/STUDENT.json`: the staff's JSON result, with whose it is and the hashes of what gave it.
//! Fields are only ever added, so that every release reads the records of every earlier one.

use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::outcome::{Audience, Failure, Isolation, Picture, SuiteResult, Verdict, View};
use crate::report;
use crate::submission::Student;
use crate::suite::Suite;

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

/// What is read back from a record. Its marks are not: they follow from the verdicts and the suite.
#[derive(Default, Deserialize)]
pub struct Record {
    pub status: Status,
    /// Why the status is `error`.
    pub problem: Option<String>,
    pub submission_hash: Option<String>,
    pub isolation: Isolation,
    pub notes: Vec<String>,
    /// None, if nothing could be run.
    pub questions: Vec<Outcomes>,
}

#[derive(Deserialize)]
pub struct Outcomes {
    pub cases: Vec<Outcome>,
}

#[derive(Clone, Deserialize)]
#[serde(from = "Stored")]
pub struct Outcome {
    /// Of all that decides the verdict: the submission, the case, the toolchain, the isolation and our version.
    pub hash: String,
    pub verdict: Verdict,
    pub details: Option<Failure>,
    pub sheet: Option<Picture>,
}

#[derive(Deserialize)]
struct Stored {
    hash: String,
    verdict: Verdict,
    details: Option<crate::outcome::RecordedFailure>,
    sheet: Option<Picture>,
}

impl From<Stored> for Outcome {
    fn from(stored: Stored) -> Self {
        let details = stored
            .details
            .map(|details| *details.into_failure(stored.verdict));
        Self {
            hash: stored.hash,
            verdict: stored.verdict,
            details,
            sheet: stored.sheet,
        }
    }
}

impl Record {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        Ok(serde_json::from_slice(&fs::read(path)?)?)
    }

    pub fn outcomes(&self) -> impl Iterator<Item = &Outcome> {
        self.questions.iter().flat_map(|question| &question.cases)
    }

    /// The record must be up to date with `suite`.
    pub fn result(&self, suite: &Suite) -> SuiteResult {
        let outcomes = self.outcomes().map(|outcome| Some(outcome.outcome()));
        SuiteResult {
            isolation: self.isolation.clone(),
            notes: self.notes.clone(),
            ..crate::mark::score(suite, outcomes.collect())
        }
    }

    pub fn render(&self, suite: &Suite, student: &Student) -> String {
        let mut document = report::json::document(&View::new(&self.result(suite), Audience::Staff));
        for (index, question) in self.questions.iter().enumerate() {
            for (place, outcome) in question.cases.iter().enumerate() {
                document["questions"][index]["cases"][place]["hash"] = json!(outcome.hash);
            }
        }
        if self.status != Status::Marked {
            document["score"] = Value::Null;
        }
        document["max_score"] = super::grades::cases_worth(suite).to_number();
        document["student"] = json!(student.id);
        document["name"] = json!(student.name);
        document["status"] = json!(self.status);
        document["problem"] = json!(self.problem);
        document["submission_hash"] = json!(self.submission_hash);
        format!("{document}\n")
    }
}

impl Outcome {
    pub fn new(hash: String, outcome: crate::outcome::Outcome) -> Self {
        Self {
            hash,
            verdict: outcome.verdict(),
            details: outcome.failure().cloned(),
            sheet: outcome.gallery,
        }
    }

    pub fn cause(&self) -> String {
        self.details
            .as_ref()
            .map(report::wording::heading)
            .unwrap_or_default()
    }

    fn outcome(&self) -> crate::outcome::Outcome {
        let judged = self
            .details
            .clone()
            .map_or(Ok(()), |failure| Err(Box::new(failure)));
        crate::outcome::Outcome {
            finding: judged.into(),
            gallery: self.sheet.clone(),
        }
    }
}

/// 128 bits of the SHA-256 of a value's JSON, in hexadecimal.
pub fn hash(value: &impl Serialize) -> String {
    let digest =
        Sha256::digest(serde_json::to_vec(value).expect("what is hashed has only text for keys"));
    format!(
        "{:032x}",
        digest[..16]
            .iter()
            .fold(0_u128, |sum, byte| sum << 8 | u128::from(*byte))
    )
}
