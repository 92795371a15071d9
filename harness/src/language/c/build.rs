//! From a case's job to a program that is ready to start.

use anyhow::{anyhow, bail};

use super::compiler::Compiler;
use super::flags::Purpose;
use super::{memcheck, messages, steps};
use crate::language::job::{Compiled, Job, Plan, Task};
use crate::outcome::{Cause, Missing, Passing};

/// The generators of `<random>` are compiled into the program, where nothing can take their place.
const UNSEEDABLE: [&str; 3] = ["random_device", "mt19937", "default_random_engine"];

pub struct Build {
    pub plan: Plan,
    /// What the compiler said.
    pub messages: String,
}

pub fn build(compiler: Compiler) -> Passing<Build> {
    let job = compiler.job;
    require_what_can_be_done(compiler)?;
    let compiled = compile(compiler)?;
    let is_checked = compiler.purpose == Purpose::Marking && job.options.memcheck;
    if compiled.made.is_none() && is_checked && messages::lacks_sanitizer(&compiled.messages) {
        return Err(anyhow!(
            "`memcheck` needs AddressSanitizer, which this compiler lacks. Install libasan, or libclang-rt-dev for Clang"
        )
        .into());
    }
    if compiled.made.is_none() && messages::undefined(&compiled.messages) == ["main"] {
        let signature = "int main(void)".into();
        return Err(Cause::Missing(Missing::Main { signature }).into());
    }
    let messages = compiled.messages.clone();
    let made = compiled.or_failure(job.files)?;
    let mut plan = job.start_executable(made, &*job.workshop.tool(compiler.dialect.facts.key)?);
    plan.is_driven = is_driven(job);
    if is_checked {
        memcheck::equip(&mut plan, job);
    }
    Ok(Build { plan, messages })
}

fn compile(compiler: Compiler) -> Passing<Compiled> {
    match compiler.job.task {
        Task::Steps { main, requests } if is_driven(compiler.job) => {
            steps::compile(compiler, main, requests)
        }
        _ => compiler.link(&compiler.job.program.sources, None),
    }
}

/// A program that speaks the protocol itself is left to do so.
fn is_driven(job: &Job) -> bool {
    matches!(job.task, Task::Steps { .. }) && !job.reads_variable("TURNMARK_STEPS")
}

/// A case that would pass or fail by luck is not run.
fn require_what_can_be_done(compiler: Compiler) -> anyhow::Result<()> {
    let job = compiler.job;
    let mut rest = *job;
    rest.options.has_seed = false;
    if is_driven(job) {
        rest.task = Task::Program;
    }
    rest.require_own_protocol(&format!("a {} program", compiler.dialect.facts.name))?;
    if !job.options.has_seed || compiler.dialect.is_c() || job.reads_variable("TURNMARK_SEED") {
        return Ok(());
    }
    for file in &job.program.sources {
        let needed = compiler.project().outline(file).needed;
        if let Some(generator) = UNSEEDABLE.iter().find(|name| needed.contains(**name)) {
            bail!("`seed` governs `rand` and `random`, but this program uses `std::{generator}`");
        }
    }
    Ok(())
}
