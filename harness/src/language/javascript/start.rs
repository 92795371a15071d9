//! Starting a program under the driver.

use anyhow::anyhow;

use super::facts::FACTS;
use super::modules::{MANIFEST, is_unmarked_module};
use super::opening::opened;
use crate::language::job::{Job, Plan, Task, embedded};
use crate::language::support::Invocation;
use crate::outcome::{File, Files, MB, Passing};

/// What Node takes for itself, beside the heap that the case's limit is meant for.
const NODES_OWN_MEMORY: u64 = 192 * MB;

/// `node`, then a file of the submission.
pub fn recognise(argv: &[String], files: &Files) -> Option<Invocation> {
    let [command, file, args @ ..] = argv else {
        return None;
    };
    let entry = file.trim_start_matches("./");
    let is_program = FACTS.is_source(entry) && files.contains_key(entry);
    (FACTS.commands.contains(&command.as_str()) && is_program).then(|| Invocation {
        entry: entry.to_owned(),
        command: None,
        options: Vec::new(),
        args: args.to_vec(),
    })
}

pub fn prepare(job: &Job) -> Passing<Plan> {
    let tool = job.workshop.tool(FACTS.key)?;
    let folder = job.workshop.install("javascript", &|| Ok(driver()))?;
    let path = |name| folder.join(name).to_string_lossy().into_owned();
    let mut plan = Plan {
        limits: job.options.limits,
        announces: job.options.should_announce,
        ..Plan::default()
    };
    plan.limits.memory += NODES_OWN_MEMORY;
    // Left to itself, Node sizes its heap by the machine's memory, and would collect garbage too late for a limit.
    let heap = job.options.limits.memory.div_ceil(MB);
    plan.argv = vec![
        tool.path(),
        format!("--max-old-space-size={heap}"),
        "--max-semi-space-size=16".into(),
        "--require".into(),
        path("prepare.js"),
    ];
    // Only some versions of Node work this out for themselves.
    if is_unmarked_module(job.files, &job.program.sources) {
        let manifest = File::new(r#"{"type": "module"}"#);
        plan.made.insert(MANIFEST.into(), manifest);
    }
    if mentions(job, "prompt-sync") {
        let stand_in = File::new(include_str!("driver/prompt-sync.js"));
        let path = format!("{}node_modules/prompt-sync/index.js", job.program.folder);
        plan.made.insert(path, stand_in);
    }
    match job.task {
        Task::Program => {}
        // A program that reads the steps answers them itself.
        Task::Steps { .. } | Task::Scenes if job.reads_variable("TURNMARK_STEPS") => {}
        Task::Steps { main, requests } => {
            let entry = &job.program.entry;
            let source = opened(&job.files[entry].text(), requests);
            plan.made.insert(entry.clone(), File::new(source));
            plan.argv.extend(["--require".into(), path("answer.js")]);
            plan.argv.extend((!main).then(|| path("load.js")));
            plan.is_driven = true;
        }
        Task::Scenes | Task::Test { .. } | Task::ListTests { .. } => {
            return Err(anyhow!("turnmark cannot record what JavaScript draws").into());
        }
    }
    plan.argv.push(job.entry_argument());
    plan.tool = Some(tool);
    plan.readable.push(folder);
    Ok(plan)
}

pub fn mentions(job: &Job, word: &str) -> bool {
    let mut sources = job.program.sources.iter();
    sources.any(|file| job.files[file].text().contains(word))
}

fn driver() -> Files {
    embedded(&[
        (MANIFEST, r#"{"type": "commonjs"}"#),
        ("answer.js", include_str!("driver/answer.js")),
        ("chance.js", include_str!("driver/chance.js")),
        ("keyboard.js", include_str!("driver/keyboard.js")),
        ("load.js", include_str!("driver/load.js")),
        ("prepare.js", include_str!("driver/prepare.js")),
        ("results.js", include_str!("driver/results.js")),
        ("screen.js", include_str!("driver/screen.js")),
        ("steps.js", include_str!("driver/steps.js")),
        ("values.js", include_str!("driver/values.js")),
        ("watch.js", include_str!("driver/watch.js")),
    ])
}
