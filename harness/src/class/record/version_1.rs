//! The outcomes in a record of the first release, which kept only the staff's JSON result and so only a failure's words.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Deserialize;

use super::outcomes::RecordedCase;
use crate::outcome::{Finding, Outcome, Picture, RecordedFailure, Verdict};
use crate::report::text::full_name;

#[derive(Deserialize)]
struct Document {
    questions: Vec<Question>,
}

#[derive(Deserialize)]
struct Question {
    id: String,
    cases: Vec<Case>,
}

#[derive(Deserialize)]
struct Case {
    name: String,
    hash: String,
    verdict: Verdict,
    details: Option<RecordedFailure>,
    sheet: Option<Picture>,
}

pub fn outcomes(json: &[u8]) -> Result<BTreeMap<String, RecordedCase>> {
    let mut outcomes = BTreeMap::new();
    for question in serde_json::from_slice::<Document>(json)?.questions {
        for case in question.cases {
            let finding = match (case.verdict, case.details) {
                (Verdict::Passed, _) => Finding::Passed,
                (verdict, Some(details)) => Finding::Failed(details.into_failure(verdict)),
                (_, None) => continue,
            };
            let outcome = Outcome {
                gallery: case.sheet,
                ..finding.into()
            };
            let hash = case.hash;
            outcomes.insert(
                full_name(&question.id, &case.name),
                RecordedCase { hash, outcome },
            );
        }
    }
    Ok(outcomes)
}
