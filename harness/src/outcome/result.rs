//! The whole truth about one submission, as staff may see it.

use serde::{Deserialize, Serialize};

use super::{Failure, Marks, Passing, Picture, Verdict, Visibility};

/// What came of one case, whatever it is worth.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Outcome {
    pub finding: Finding,
    /// The scenes of a case with `gallery = true`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gallery: Option<Picture>,
    /// How long its program slept. That bears on how a class is shared among threads, and on no result.
    #[serde(skip)]
    pub asleep: std::time::Duration,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Finding {
    Passed,
    /// It passes without being judged, since the reference is in another language than the case.
    Excused(Excuse),
    Failed(Box<Failure>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Excuse {
    Rules,
    Code,
}

#[derive(Clone, Debug)]
pub struct SuiteResult {
    pub suite: String,
    pub questions: Vec<QuestionResult>,
    /// The worth of the private cases that were not run, or that were left out of a student's copy of the suite.
    pub withheld: Marks,
    pub isolation: Isolation,
    /// What was mended in the submission, or set aside, before it was marked.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct QuestionResult {
    pub id: String,
    pub title: Option<String>,
    /// Its marks need every case that counts.
    pub is_all_or_nothing: bool,
    pub cases: Vec<CaseResult>,
}

#[derive(Clone, Debug)]
pub struct CaseResult {
    pub name: String,
    pub visibility: Visibility,
    pub worth: Marks,
    /// False for weight 0, which affects neither score nor exit status.
    pub counts: bool,
    pub hint: Option<String>,
    pub outcome: Outcome,
    /// `None` if it counts and could not be marked.
    pub score: Option<Marks>,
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

impl Outcome {
    pub fn verdict(&self) -> Verdict {
        self.failure()
            .map_or(Verdict::Passed, |failure| failure.verdict)
    }

    pub fn failure(&self) -> Option<&Failure> {
        match &self.finding {
            Finding::Failed(failure) => Some(failure),
            Finding::Passed | Finding::Excused(_) => None,
        }
    }
}

impl From<Finding> for Outcome {
    fn from(finding: Finding) -> Self {
        Self {
            finding,
            gallery: None,
            asleep: std::time::Duration::ZERO,
        }
    }
}

impl From<Passing> for Finding {
    fn from(judged: Passing) -> Self {
        judged.map_or_else(Self::Failed, |()| Self::Passed)
    }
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
    pub fn verdict(&self) -> Verdict {
        self.outcome.verdict()
    }

    pub fn failure(&self) -> Option<&Failure> {
        self.outcome.failure()
    }

    /// Whether the case counts and did not pass.
    pub fn is_lost(&self) -> bool {
        self.counts && self.verdict() != Verdict::Passed
    }
}
