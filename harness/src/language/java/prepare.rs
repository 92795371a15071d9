//! The plan for any task.

use anyhow::anyhow;

use super::launch::{Launch, Probe};
use super::project::Project;
use super::{junit, start};
use crate::language::job::{Job, Task};
use crate::outcome::Passing;

pub fn project<'a>(job: &Job<'a>) -> Project<'a> {
    match job.task {
        Task::Test { .. } | Task::ListTests { .. } => junit::project(job),
        _ => Project::read(job.files, job.options.supplied),
    }
}

pub fn launch<'a>(job: &Job, project: &'a Project, probe: Option<Probe>) -> Passing<Launch<'a>> {
    match job.task {
        Task::Program | Task::Steps { .. } => start::launch(job, project, probe),
        Task::Test { .. } | Task::ListTests { .. } => junit::launch(job, project),
        Task::Scenes => Err(anyhow!("turnmark cannot record what a Java program draws").into()),
    }
}
