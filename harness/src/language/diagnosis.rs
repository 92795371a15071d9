//! Looking into a failure by running its case again with instruments.

use super::job::Plan;
use crate::outcome::{Failure, Insight, Lead, Location, Variable};
use crate::process::Run;

pub struct Inquiry<'a> {
    pub failure: &'a Failure,
    pub lead: Lead,
    /// Runs the case again, with its own input, by another plan. The program is never told what is expected.
    pub rerun: &'a dyn Fn(&Plan) -> Option<Trace>,
}

/// A run, with what its instruments wrote to the file `$TURNMARK_FINDINGS`.
pub struct Trace {
    pub run: Run,
    pub findings: String,
}

/// What is added to a failure's evidence.
#[derive(Default)]
pub struct Diagnosis {
    /// It replaces the failure's own.
    pub location: Option<Location>,
    pub variables: Vec<Variable>,
    pub insights: Vec<Insight>,
}
