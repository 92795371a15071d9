//! Starting a program: by itself, under the driver, or in a fork of a warm interpreter.

use std::path::Path;
use std::sync::LazyLock;

use anyhow::anyhow;
use regex::bytes::Regex;

use super::facts::FACTS;
use crate::language::job::{Aside, Compile, Job, Plan, Task, as_argument, embedded};
use crate::language::support::Invocation;
use crate::outcome::{File, Files, Passing, folder_and_name};
use crate::process::Warm;

const DRIVER: &str = "driver.py";
const WARM: &str = "warm.py";
const PRECOMPILE: &str = "precompile.py";
/// Compiling costs about as much as two runs, so a submission with few cases does without.
const RUNS_BEFORE_COMPILING: usize = 3;
/// Each run reads all of the bytecode, so only a submission of an ordinary size gains.
const MOST_COMPILED: usize = 128 << 10;
const BYTECODE: &str = "bytecode";

/// `python3`, any options that take no value, then a file of the submission.
pub fn recognise(argv: &[String], files: &Files) -> Option<Invocation> {
    let (command, rest) = argv.split_first()?;
    let is_flag = |word: &&String| {
        word.strip_prefix('-').is_some_and(|letters| {
            !letters.is_empty() && letters.chars().all(|letter| "bBOqu".contains(letter))
        })
    };
    let options: Vec<String> = rest.iter().take_while(is_flag).cloned().collect();
    let (file, args) = rest[options.len()..].split_first()?;
    let entry = file.trim_start_matches("./");
    let is_program = FACTS.is_source(entry) && files.contains_key(entry);
    (matches!(command.as_str(), "python3" | "python") && is_program).then(|| Invocation {
        entry: entry.to_owned(),
        options,
        args: args.to_vec(),
    })
}

pub fn prepare(job: &Job) -> Passing<Plan> {
    if matches!(job.task, Task::Test { .. } | Task::ListTests { .. }) {
        return Err(anyhow!("turnmark cannot run tests in Python").into());
    }
    let options = &job.options;
    let tool = job.workshop.tool(FACTS.key)?;
    let folder = job.workshop.install("python", &|| Ok(drivers()))?;
    let draws = matches!(job.task, Task::Scenes { .. }) || uses_turtle(job.files);
    let is_driven = !matches!(job.task, Task::Program)
        || options.has_draws
        || options.has_seed
        || options.should_announce
        || draws;

    let mut argv = vec![tool.path()];
    argv.extend_from_slice(&job.program.options);
    argv.extend(is_driven.then(|| path(&folder, DRIVER)));
    argv.push(job.entry_argument());
    let mut plan = Plan {
        argv,
        limits: options.limits,
        announces: options.should_announce,
        is_driven,
        ..Plan::default()
    };
    if draws {
        plan.variables.push(("TURNMARK_TURTLE".into(), "1".into()));
    }
    // A fork cannot take options for the interpreter.
    if options.may_be_warm && job.program.options.is_empty() {
        let mut argv = vec![tool.path(), path(&folder, WARM)];
        argv.extend(draws.then(|| "turtle".into()));
        let warm = Warm { argv };
        plan.aside = bytecode(job, &folder, &warm);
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
        FACTS.is_source(name)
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

/// Whether any of these files may import turtle. A false alarm costs only a slower start.
fn uses_turtle(files: &Files) -> bool {
    static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?-u)(from|import)(.|\\\r?\n)*\bturtle\b").expect("a valid regex")
    });
    let mentions = |file: &File| file.text().contains("turtle") && IMPORT.is_match(&file.bytes);
    files
        .iter()
        .any(|(name, file)| name.ends_with(".py") && mentions(file))
}

fn drivers() -> Files {
    embedded(&[
        (DRIVER, include_str!("driver/driver.py")),
        (WARM, include_str!("driver/warm.py")),
        (PRECOMPILE, include_str!("driver/precompile.py")),
        ("chance.py", include_str!("driver/chance.py")),
        ("values.py", include_str!("driver/values.py")),
        ("scenes.py", include_str!("driver/scenes.py")),
        ("recorder.py", include_str!("driver/recorder.py")),
        ("headless.py", include_str!("driver/headless.py")),
        ("colours.txt", include_str!("driver/colours.txt")),
    ])
}
