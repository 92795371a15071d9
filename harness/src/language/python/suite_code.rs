//! A step or a test file that is not valid Python is the suite's fault, and never a student's zero.

use anyhow::{Result, bail};
use serde_json::json;

use super::facts::FACTS;
use crate::language::job::{Job, Task};
use crate::language::tool::Tool;
use crate::outcome::{Limits, Request};
use crate::process::{Run, Status, run_trusted};

/// How the driver ends when it meets such code. Any program can end so, so the interpreter is then asked.
const DRIVERS_SIGN: Status = Status::Exited(70);

pub fn require_valid(job: &Job, tool: &Tool, run: &Run) -> Result<()> {
    if run.status != DRIVERS_SIGN {
        return Ok(());
    }
    let pieces: Vec<_> = match job.task {
        Task::Steps { requests, .. } => requests.iter().filter_map(step).collect(),
        Task::Test { .. } | Task::ListTests { .. } => {
            let files = job.options.supplied.iter();
            let files = files.filter(|name| FACTS.is_source(name));
            files
                .map(|name| json!({"name": name, "do": job.files[name].text()}))
                .collect()
        }
        Task::Program | Task::Scenes { .. } => return Ok(()),
    };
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
    let name = format!("the step `{}`", request.subject().trim());
    match request {
        Request::Do { code } => Some(json!({"name": name, "do": code})),
        Request::Eval { code } => Some(json!({"name": name, "eval": code})),
        _ => None,
    }
}
