//! A step that is not valid Python is the suite's fault, and never a student's zero.

use anyhow::{Result, bail};
use serde_json::json;

use crate::language::job::{Job, Task};
use crate::language::tool::Tool;
use crate::outcome::{Limits, Request};
use crate::process::{Run, Status, run_trusted};

/// How the driver ends when it meets such code. Any program can end so, so the interpreter is then asked.
const DRIVERS_SIGN: Status = Status::Exited(70);

pub fn require_valid(job: &Job, tool: &Tool, run: &Run) -> Result<()> {
    let (Task::Steps { requests, .. }, DRIVERS_SIGN) = (job.task, run.status) else {
        return Ok(());
    };
    let pieces: Vec<_> = requests.iter().filter_map(step).collect();
    let script = include_str!("driver/validate.py");
    let argv = [tool.path(), "-I".into(), "-c".into(), script.into()];
    let root = tool.program.ancestors().last().unwrap_or(&tool.program);
    let checked = run_trusted(&argv, root, json!(pieces).to_string(), Limits::TOOL)?;
    match checked.printed().trim() {
        "" => Ok(()),
        complaint => bail!("{complaint}"),
    }
}

fn step(request: &Request) -> Option<serde_json::Value> {
    match request {
        Request::Do { code } => Some(json!({"do": code})),
        Request::Eval { code } => Some(json!({"eval": code})),
        _ => None,
    }
}
