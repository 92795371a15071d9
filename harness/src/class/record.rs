//! `results/STUDENT.json`: the staff's JSON result, with whose it is and the hashes of what gave it.
//! Fields are only ever added, so that every release reads the records of every earlier one.

use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::outcome::{
    Audience, CaseResult, Failure, Isolation, Picture, QuestionResult, SuiteResult, Verdict, View,
};
use crate::report;
use crate::submission::Student;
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
pub struct Outcome {
    /// Of all that decides the verdict: the submission, the case, the toolchain, the isolation and our version.
    pub hash: String,
    pub verdict: Verdict,
    pub message: String,
    pub details: Option<Failure>,
    pub sheet: Option<Picture>,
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
        let question = |(question, outcomes): (&Question, &Outcomes)| QuestionResult {
            id: question.id.clone(),
            title: question.title.clone(),
            cases: question
                .cases
                .iter()
                .zip(&outcomes.cases)
                .map(|(case, outcome)| outcome.result(case))
                .collect(),
        };
        SuiteResult {
            suite: suite.title.clone(),
            questions: suite
                .questions
                .iter()
                .zip(&self.questions)
                .map(question)
                .collect(),
            withheld: suite.withheld,
            isolation: self.isolation.clone(),
            notes: self.notes.clone(),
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
    pub fn new(hash: String, result: CaseResult) -> Self {
        let CaseResult {
            verdict,
            skipped,
            failure,
            sheet,
            ..
        } = result;
        Self {
            hash,
            verdict,
            message: skipped.unwrap_or_default(),
            details: failure,
            sheet,
        }
    }

    pub fn cause(&self) -> &str {
        self.details.as_ref().map_or("", |failure| &failure.cause)
    }

    fn result(&self, case: &Case) -> CaseResult {
        CaseResult {
            name: case.name.clone(),
            visibility: case.visibility,
            verdict: self.verdict,
            worth: case.worth,
            counts: !case.weight.is_zero(),
            hint: case.hint.clone(),
            failure: self.details.clone(),
            sheet: self.sheet.clone(),
            skipped: (self.verdict == Verdict::Passed && !self.message.is_empty())
                .then(|| self.message.clone()),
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
