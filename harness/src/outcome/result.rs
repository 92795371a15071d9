//! The whole truth about one submission, as staff may see it and records store it.

use serde::{Deserialize, Serialize};

use super::{Failure, Marks, Picture, Verdict, Visibility};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SuiteResult {
    pub suite: String,
    pub questions: Vec<QuestionResult>,
    /// The worth of the private cases that were not run, or that were left out of a student's copy of the suite.
    pub withheld: Marks,
    pub isolation: Isolation,
    /// What was mended in the submission, or set aside, before it was marked.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct QuestionResult {
    pub id: String,
    pub title: Option<String>,
    pub cases: Vec<CaseResult>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CaseResult {
    pub name: String,
    pub visibility: Visibility,
    pub verdict: Verdict,
    pub worth: Marks,
    /// False for weight 0, which affects neither score nor exit status.
    pub counts: bool,
    pub hint: Option<String>,
    pub failure: Option<Failure>,
    /// Why a case passed without being judged.
    pub skipped: Option<String>,
    /// The scenes of a case with `gallery = true`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sheet: Option<Picture>,
}

/// The protections that were in force.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Isolation {
    /// Whether every promise of the threat model held.
    pub isolated: bool,
    /// The Landlock ABI version.
    pub landlock: Option<u32>,
    pub seccomp: bool,
    pub namespaces: bool,
}

impl SuiteResult {
    pub fn cases(&self) -> impl Iterator<Item = &CaseResult> {
        self.questions.iter().flat_map(|question| &question.cases)
    }

    pub fn max_score(&self) -> Marks {
        self.cases().map(|case| case.worth).sum()
    }
}

impl CaseResult {
    pub fn score(&self) -> Option<Marks> {
        match self.verdict {
            Verdict::Error if self.counts => None,
            Verdict::Passed => Some(self.worth),
            _ => Some(Marks::default()),
        }
    }

    /// Whether the case counts and did not pass.
    pub fn is_lost(&self) -> bool {
        self.counts && self.verdict != Verdict::Passed
    }
}
