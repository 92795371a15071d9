//! Starting a built program, by itself or under the driver.

use std::path::PathBuf;

use anyhow::{Result, anyhow};

use super::build::{JVM, compile};
use super::classes::{CLASSES, classes, main_class, named};
use super::facts::FACTS;
use crate::language::job::{Job, Plan, TEMPORARY, Task, Workshop, embedded, words};
use crate::outcome::{Files, MB, Passing, stem};

/// The memory limit bounds the heap. This much more is the JVM's own.
const OVERHEAD: u64 = 256 * MB;
const FOR_PROGRAMS: [&str; 10] = [
    // G1 starts from a ready-made heap, and most runs end before compiling to machine code would pay.
    "-XX:+UseG1GC",
    "-XX:CompileThresholdScaling=20",
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
    "-Dsun.stdout.encoding=UTF-8",
    "-Dsun.stderr.encoding=UTF-8",
    "-Duser.language=en",
    "-Duser.country=US",
    "-Duser.timezone=UTC",
];

pub fn prepare(job: &Job) -> Passing<Plan> {
    let runs_main = match job.task {
        Task::Program => true,
        Task::Steps { main, .. } => main,
        Task::Scenes { .. } => {
            return Err(anyhow!("turnmark cannot record what a Java program draws").into());
        }
        Task::Test { .. } | Task::ListTests { .. } => {
            return Err(anyhow!("turnmark cannot run tests in Java").into());
        }
    };
    Job {
        task: Task::Program,
        ..*job
    }
    .require_own_protocol("a Java program")?;
    let tool = job.workshop.tool(FACTS.key)?;
    let mut sources = job.files.clone();
    sources.retain(|name, _| FACTS.is_source(name));
    let made = compile(job.workshop, &sources, job.options.build_flags)?;
    let classes = classes(&made);
    let entry = &job.program.entry;
    let main = if runs_main {
        main_class(&classes, entry)?
    } else {
        "-"
    };

    let is_driven = !matches!(job.task, Task::Program) || job.options.should_announce;
    let driver = is_driven.then(|| driver(job.workshop)).transpose()?;
    let separator = if cfg!(windows) { ';' } else { ':' };
    let class_path = match &driver {
        Some(driver) => format!("{}{separator}{CLASSES}", driver.join(CLASSES).display()),
        None => CLASSES.to_owned(),
    };
    let mut limits = job.options.limits;
    let mut argv = vec![tool.beside("java")];
    argv.extend(words(&JVM));
    argv.extend(words(&FOR_PROGRAMS));
    argv.push(format!("-Xmx{}m", (limits.memory / MB).max(8)));
    argv.push(format!("-Djava.io.tmpdir={TEMPORARY}"));
    argv.extend(["-cp".into(), class_path]);
    if is_driven {
        let own = named(&classes, entry).map_or(stem(entry), |class| &class.name);
        let all: Vec<&str> = classes.iter().map(|class| class.name.as_str()).collect();
        argv.extend(words(&["turnmark.Driver", own, main, &all.join(",")]));
    } else {
        argv.push(main.to_owned());
    }
    limits.memory += OVERHEAD;
    Ok(Plan {
        made,
        argv,
        tool: Some(tool),
        readable: driver.into_iter().collect(),
        limits,
        announces: job.options.should_announce,
        is_driven,
        exported: vec![("CLASSPATH".into(), CLASSES.into())],
        ..Plan::default()
    })
}

fn driver(workshop: &dyn Workshop) -> Result<PathBuf> {
    workshop.install("java", &|| {
        compile(workshop, &driver_sources(), &[]).map_err(|failure| {
            anyhow!(
                "turnmark's Java driver could not be built ({:?})",
                failure.cause
            )
        })
    })
}

fn driver_sources() -> Files {
    embedded(&[
        ("Driver.java", include_str!("driver/Driver.java")),
        ("Arguments.java", include_str!("driver/Arguments.java")),
        ("JsonReader.java", include_str!("driver/JsonReader.java")),
        ("JsonWriter.java", include_str!("driver/JsonWriter.java")),
        ("Keyboard.java", include_str!("driver/Keyboard.java")),
        ("Printed.java", include_str!("driver/Printed.java")),
    ])
}
