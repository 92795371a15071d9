//! Building a program for a case that runs it, or that takes steps in it.

use anyhow::Context;

use super::build::Javac;
use super::classes::{self, Class};
use super::launch::{self, Launch, Probe};
use super::outline::Outline;
use super::project::Project;
use super::{driver, errors, script};
use crate::language::job::{Job, Task};
use crate::outcome::{Cause, Missing, Passing, Request, stem};

/// With a `probe`, the driver starts even a program that needs nothing else of it.
pub fn launch<'a>(job: &Job, project: &'a Project, probe: Option<Probe>) -> Passing<Launch<'a>> {
    let (runs_main, requests) = match job.task {
        Task::Steps { main, requests } => (main, requests),
        _ => (true, &[][..]),
    };
    let entry = project
        .file(&job.program.entry)
        .context("that file cannot be a Java program")?;
    let mut roots = vec![entry];
    if runs_main {
        let starter = starter(job, project, entry)?;
        roots.extend(Some(starter).filter(|starter| starter.file != entry.file));
    }
    let libraries = launch::libraries(job)?;
    let marks_loops = probe == Some(Probe::Stopped);
    let driver = marks_loops.then(|| driver::install(job)).transpose()?;
    let javac = Javac {
        job,
        libraries: &[driver.as_slice(), &libraries].concat(),
        flags: job.options.build_flags,
    };
    let needed = project.used_with_steps(&roots, &outline_of_steps(job, requests));
    let (sources, made) = javac.compile_with_the_rest(project, needed)?;
    let made = made
        .made
        .ok_or_else(|| errors::failure(&made.messages, job.files))?;
    let mut classes = classes::read(&made)?;

    let main = if runs_main {
        main_class(job, &classes, roots[roots.len() - 1])?
    } else {
        "-".into()
    };
    let program = program_class(job, &classes, entry);
    let mut variables = Vec::new();
    if entry.is_compact {
        variables.push(("TURNMARK_COMPACT".into(), "1".into()));
    }
    let mut command = vec![main];
    if !matches!(job.task, Task::Program) || job.options.should_announce || probe.is_some() {
        let all: Vec<&str> = classes.iter().map(|class| class.name.as_str()).collect();
        command.splice(..0, ["turnmark.Driver".into(), program.clone()]);
        command.push(all.join(","));
    }
    if requests.iter().any(Request::is_code) {
        let setting = script::Setting {
            entry,
            program: &program,
            classes: &classes,
        };
        let script = script::compile(javac, &setting, requests, made)?;
        classes.extend(script);
        variables.push(("TURNMARK_SCRIPT".into(), entry.qualified(script::CLASS)));
    }
    Ok(Launch {
        classes,
        sources,
        command,
        libraries_are_stateless: libraries.is_empty(),
        libraries,
        variables,
        limits: job.options.limits,
    })
}

/// The file whose `main` starts the program: the entry, or else the only file that uses it and has one.
fn starter<'a>(job: &Job, project: &'a Project, entry: &'a Outline) -> Passing<&'a Outline> {
    let is_named = job.program.name.is_some() || stem(&entry.file).eq_ignore_ascii_case("main");
    let mut starters = vec![entry];
    if !is_named {
        starters = project.with_the_rest(&starters);
        starters.retain(|outline| outline.has_main);
    } else if !entry.has_main {
        starters = project.starters_of(entry);
    }
    match starters[..] {
        // If it compiles, it will be found to have no `main`.
        [] => Ok(entry),
        [only] => Ok(only),
        _ => Err(Cause::Missing(Missing::SeveralMains {
            wanted: job.program.name.as_deref().map_or("Main", stem).to_owned(),
            owners: starters
                .iter()
                .map(|outline| outline.qualified(outline.chief_type()))
                .collect(),
        })
        .into()),
    }
}

/// The names that the steps use, and that of the program, which `run` need not start.
fn outline_of_steps(job: &Job, requests: &[Request]) -> Outline {
    let names_classes =
        |request: &&Request| request.is_code() || matches!(request, Request::New { .. });
    let mut code: Vec<_> = requests
        .iter()
        .filter(names_classes)
        .map(Request::subject)
        .collect();
    code.extend(job.program.name.as_deref().filter(|_| !requests.is_empty()));
    Outline::read("", &code.join("\n"))
}

/// The class whose static members the steps use.
fn program_class(job: &Job, classes: &[Class], entry: &Outline) -> String {
    let named = classes.iter().filter(|class| is_named(job, class));
    let best = named.min_by_key(|class| (!class.is_from(entry), class.name.len()));
    best.map_or_else(
        || entry.qualified(entry.chief_type()),
        |class| class.name.clone(),
    )
}

fn main_class(job: &Job, classes: &[Class], starter: &Outline) -> Passing<String> {
    let chief = starter.qualified(starter.chief_type());
    let with_main = classes
        .iter()
        .filter(|class| class.is_from(starter) && class.code.has_main());
    let best = with_main.min_by_key(|class| (!is_named(job, class), class.name != chief));
    let signature = "public static void main(String[] args)".into();
    Ok(best
        .ok_or(Cause::Missing(Missing::Main { signature }))?
        .name
        .clone())
}

fn is_named(job: &Job, class: &Class) -> bool {
    let name = job.program.name.as_deref();
    name.is_some_and(|name| class.simple_name().eq_ignore_ascii_case(stem(name)))
}
