//! What Gradescope tells an autograder of the submission that it is marking.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use jiff::Timestamp;
use serde_json::Value;

const METADATA: &str = "submission_metadata.json";

pub struct PlatformTimes {
    /// Never the clock's time, since a regrade runs later.
    pub submitted: Timestamp,
    /// The latest of the assignment's due date and any submitter's own.
    pub due: Option<Timestamp>,
}

impl PlatformTimes {
    /// The platform puts its file beside the submission's folder, where no upload can reach.
    pub fn beside(submission: &Path) -> Result<Self> {
        let read = || {
            let path = submission.canonicalize()?.with_file_name(METADATA);
            let metadata: Value = serde_json::from_slice(&fs::read(path)?)?;
            let users = metadata["users"].as_array().into_iter().flatten();
            let holders = users.chain([&metadata]);
            anyhow::Ok(Self {
                submitted: time(&metadata["created_at"]).context("it has no `created_at`")?,
                due: holders
                    .filter_map(|holder| time(&holder["assignment"]["due_date"]))
                    .max(),
            })
        };
        read().with_context(|| format!("cannot read {METADATA}"))
    }
}

fn time(value: &Value) -> Option<Timestamp> {
    value.as_str()?.parse().ok()
}
