//! Finding the line that printed the wrong text, or at which the program was stuck.

use super::crash::own_frames;
use super::start::{mentions, prepare};
use crate::language::crash::first_location;
use crate::language::diagnosis::{Diagnosis, Inquiry};
use crate::language::job::Job;
use crate::outcome::{Cause, Insight, Lead};

pub fn diagnose(job: &Job, inquiry: &Inquiry) -> Option<Diagnosis> {
    let never_closes = mentions(job, "createInterface")
        && !["close(", "exit(", "pause("]
            .iter()
            .any(|call| mentions(job, call));
    if never_closes && matches!(inquiry.failure.cause, Cause::WantsMoreInput { .. }) {
        let advice = "It never calls `close()` on its readline interface, so it cannot end.";
        return Some(Diagnosis {
            insights: vec![Insight::Advice(advice.into())],
            ..Diagnosis::default()
        });
    }
    let (question, insight) = match inquiry.lead {
        Lead::Printed { step, offset } => (
            serde_json::json!({"step": step, "offset": offset}),
            Insight::PrintedHere,
        ),
        Lead::Stopped => (serde_json::json!({"stopped": true}), Insight::StoppedHere),
        Lead::Crashed | Lead::Open => return None,
    };
    let mut plan = prepare(job).ok()?;
    plan.has_findings = true;
    plan.variables
        .push(("TURNMARK_WATCH".into(), question.to_string()));
    let trace = (inquiry.rerun)(&plan)?;
    Some(Diagnosis {
        location: Some(first_location(&own_frames(&trace.findings), job.files)?),
        insights: vec![insight],
        ..Diagnosis::default()
    })
}
