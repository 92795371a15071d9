//! Starting a program: by itself, under the driver, or in a fork of a warm interpreter.

use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use regex::bytes::Regex;

use super::drivers::{self, DRIVER, PRECOMPILE, WARM};
use super::facts::FACTS;
use super::frameworks::{Runner, Tests};
use super::interpreter;
use crate::language::framework::Framework;
use crate::language::job::{Aside, Compile, Job, Plan, Task, as_argument};
use crate::outcome::{File, Files, Passing, extension, folder_and_name};
use crate::process::Warm;

/// Compiling costs about as much as two runs, so a submission with few cases does without.
const RUNS_BEFORE_COMPILING: usize = 3;
/// Each run reads all of the bytecode, so only a submission of an ordinary size gains.
const MOST_COMPILED: usize = 128 << 10;
const BYTECODE: &str = "bytecode";
/// Following each line takes longer than running it.
const SLOWDOWN_WHEN_WATCHED: u32 = 2;
/// What a cold start of pytest may take is not the student's time.
const PYTESTS_START: Duration = Duration::from_secs(1);

pub fn prepare(job: &Job) -> Passing<Plan> {
    plan(job, None)
}

/// For a diagnosis: the same run, in which driver/watch.py answers `question`.
pub fn prepare_watched(job: &Job, question: String) -> Passing<Plan> {
    plan(job, Some(question))
}

fn plan(job: &Job, question: Option<String>) -> Passing<Plan> {
    let options = &job.options;
    let tool = interpreter::of(job)?;
    let folder = job.workshop.install("python", &|| Ok(drivers::files()))?;
    let tests = Tests::of(job);
    let mut plan = Plan {
        limits: options.limits,
        announces: options.should_announce,
        ..Plan::default()
    };
    // The parts of the driver that a warm interpreter imports beforehand.
    let mut parts = Vec::new();
    let mut switch_on = |name: &str| plan.variables.push((name.into(), "1".into()));
    if matches!(job.task, Task::Scenes) || uses_turtle(job.files) {
        switch_on("TURNMARK_TURTLE");
        parts.push("scenes".to_owned());
    }
    if options.skip_sleep && may_sleep(job.files) {
        switch_on("TURNMARK_SKIP_SLEEP");
    }
    if uses_notebook(job) {
        switch_on("TURNMARK_NOTEBOOKS");
    }
    if let Some(question) = question {
        plan.variables.push(("TURNMARK_WATCH".into(), question));
        plan.has_findings = true;
        plan.limits.cpu *= SLOWDOWN_WHEN_WATCHED;
    }
    // A framework starts slowly, so one warm interpreter serves both its runs and their diagnoses.
    if plan.has_findings || tests.is_some() {
        parts.push("watch".into());
    }
    if let Some(tests) = &tests {
        tests.require_libraries(job, &tool)?;
        plan.aside = Some(tests.plan(job));
        parts.push(format!("{}_runner", tests.runner.name()));
        if tests.runner == Runner::Pytest && !options.may_be_warm {
            plan.limits.cpu += PYTESTS_START;
        }
    }
    plan.is_driven = !matches!(job.task, Task::Program)
        || !plan.variables.is_empty()
        || options.has_draws
        || options.has_seed
        || options.should_announce;

    plan.argv = vec![tool.path()];
    plan.argv.extend_from_slice(&job.program.options);
    plan.argv
        .extend(plan.is_driven.then(|| path(&folder, DRIVER)));
    plan.argv.push(job.entry_argument());
    // A fork cannot take options for the interpreter.
    if options.may_be_warm && job.program.options.is_empty() {
        let warm = Warm {
            argv: [vec![tool.path(), path(&folder, WARM)], parts].concat(),
        };
        if tests.is_none() && !plan.has_findings {
            plan.aside = bytecode(job, &folder, &warm);
        }
        plan.warm = Some(warm);
    }
    plan.tool = Some(tool);
    plan.readable.push(folder);
    Ok(plan)
}

/// The submission, compiled once instead of in every case. It changes nothing but the time taken.
fn bytecode(job: &Job, drivers: &Path, warm: &Warm) -> Option<Aside> {
    if job.workshop.runs_so_far() < RUNS_BEFORE_COMPILING {
        return None;
    }
    // The suite's own code is left out, since one case's is not for another to see.
    let is_own = |name: &String| {
        extension(name) == "py"
            && !job
                .options
                .supplied
                .iter()
                .any(|supplied| folder_and_name(supplied).1 == folder_and_name(name).1)
    };
    let own = job.files.iter().filter(|(name, _)| is_own(name)).take(100);
    let files: Files = own
        .map(|(name, file)| (name.clone(), file.clone()))
        .collect();
    if files.values().map(|file| file.bytes.len()).sum::<usize>() > MOST_COMPILED {
        return None;
    }
    let mut argv = vec![
        warm.argv[0].clone(),
        path(drivers, PRECOMPILE),
        BYTECODE.into(),
    ];
    argv.extend(files.keys().map(|name| as_argument(name)));
    let compile = Compile {
        argv,
        folder: String::new(),
        files,
        readable: vec![drivers.to_owned()],
        warm: Some(warm.clone()),
        resident: None,
    };
    let file = job.workshop.compile(compile).ok()?.made?.remove(BYTECODE)?;
    Some(Aside {
        variable: "TURNMARK_BYTECODE",
        file,
    })
}

fn path(folder: &Path, name: &str) -> String {
    folder.join(name).to_string_lossy().into_owned()
}

/// A program that never sleeps starts sooner without the driver.
fn may_sleep(files: &Files) -> bool {
    let mut sources = files.iter().filter(|(name, _)| FACTS.is_source(name));
    sources.any(|(_, file)| file.text().contains("sleep"))
}

/// Whether any of these files may import turtle. A false alarm costs only a slower start.
fn uses_turtle(files: &Files) -> bool {
    static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?-u)(from|import)(.|\\\r?\n)*\bturtle\b").expect("a valid regex")
    });
    let mentions = |file: &File| file.text().contains("turtle") && IMPORT.is_match(&file.bytes);
    files
        .iter()
        .any(|(name, file)| FACTS.is_source(name) && mentions(file))
}

fn uses_notebook(job: &Job) -> bool {
    let is_notebook = |name: &String| extension(name) == "ipynb";
    match job.task {
        Task::Test { .. } | Task::ListTests { .. } => job.files.keys().any(is_notebook),
        _ => job.program.sources.iter().any(is_notebook),
    }
}
