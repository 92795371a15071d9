//! Building and starting the tests of one file.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};

use super::super::build::Javac;
use super::super::errors::JavacError;
use super::super::launch::{self, Launch};
use super::super::outline::Outline;
use super::super::project::Project;
use super::super::{classes, driver};
use super::gaps::{self, Built};
use super::jars::{self, ASSERTJ, HAMCREST, JUNIT_4, JUNIT_5, Library};
use super::packages;
use crate::language::job::{Job, Task};
use crate::outcome::{
    Cause, Evidence, Failure, Files, Given, GivenAs, Insight, Location, Passing, TestFault, clip,
};

/// JUnit's own start is not the student's time.
const TIME_TO_START: Duration = Duration::from_secs(2);
/// A student's class of one of these names would hide JUnit's from a test that imports with `*`.
const JUNITS_NAMES: [&str; 5] = ["Test", "Assert", "Assertions", "BeforeEach", "AfterEach"];

/// A file of tests, compiled with the student's code.
struct Tests<'a> {
    file: &'a Outline,
    sources: Vec<&'a Outline>,
    made: Files,
    gaps: Vec<JavacError>,
    engines: Vec<&'static str>,
    libraries: Vec<PathBuf>,
}

pub fn launch<'a>(job: &Job, project: &'a Project) -> Passing<Launch<'a>> {
    let mut tests = build(job, project)?;
    let mut with_driver = tests.libraries.clone();
    with_driver.push(driver::install(job)?);
    let libraries_are_stateless = tests.libraries.iter().all(|jar| jars::is_stateless(jar));
    for engine in &tests.engines {
        tests
            .libraries
            .push(driver::install_engine(job, engine, &with_driver)?);
    }
    let chief = tests.file.chief_type();
    let others = tests.file.types.iter().filter(|name| *name != chief);
    let classes = [chief].into_iter().chain(others.map(String::as_str));
    let classes: Vec<String> = classes.map(|name| tests.file.qualified(name)).collect();
    let made = classes::read(&tests.made)?;
    // A helper that did not compile is gone.
    let classes: Vec<String> = (classes.into_iter())
        .filter(|name| made.iter().any(|class| class.name == *name))
        .collect();
    let mode = if matches!(job.task, Task::ListTests { .. }) {
        "list"
    } else {
        "run"
    };
    let mut command = vec![
        "turnmark.Tests".into(),
        mode.into(),
        tests.engines.join(","),
        classes.join(","),
    ];
    command.extend_from_slice(wanted(job).1);
    let mut limits = job.options.limits;
    limits.cpu += TIME_TO_START;
    limits.wall += TIME_TO_START;
    Ok(Launch {
        classes: made,
        sources: tests.sources,
        command,
        libraries: tests.libraries,
        libraries_are_stateless,
        variables: Vec::new(),
        limits,
    })
}

/// Fails a test that reached a gap.
pub fn review(job: &Job, findings: &str) -> Passing {
    let reached = findings
        .lines()
        .find_map(|line| line.strip_prefix("gap ")?.parse().ok());
    let Some(number): Option<usize> = reached else {
        return Ok(());
    };
    let gaps = build(job, &project(job))?.gaps;
    gaps.get(number)
        .map_or(Ok(()), |error| Err(does_not_compile(job, error)))
}

/// The submission without what would take the place of a part of JUnit.
pub fn project<'a>(job: &Job<'a>) -> Project<'a> {
    let mut project = Project::read(job.files, job.options.supplied);
    let is_junits = |name: &String| JUNITS_NAMES.contains(&name.as_str());
    project.outlines.retain(|outline| {
        let shadows =
            outline.package.starts_with("org.junit") || outline.types.iter().any(is_junits);
        !shadows || job.options.supplied.contains(&outline.file)
    });
    project
}

/// The file, and the name of the test within it.
fn wanted<'a>(job: &Job<'a>) -> (&'a str, &'a [String]) {
    match job.task {
        Task::Test { file, within, .. } => (file, within),
        Task::ListTests { file, .. } => (file, &[]),
        _ => ("", &[]),
    }
}

fn build<'a>(job: &Job, project: &'a Project) -> Passing<Tests<'a>> {
    let name = wanted(job).0;
    let file = project
        .file(name)
        .with_context(|| format!("{name} is not a Java file"))?;
    let needed = project.used_by(&[file]);
    let supplied: Vec<_> = needed
        .iter()
        .copied()
        .filter(|source| project.is_supplied(source))
        .collect();
    let wanted = libraries_for(&supplied);
    let libraries = class_path(job, &wanted)?;
    let with_driver = [&[driver::install(job)?], &libraries[..]].concat();
    let javac = Javac {
        job,
        libraries: &with_driver,
        flags: job.options.build_flags,
    };
    let (sources, compiled) = javac.compile_with_the_rest(project, needed)?;
    match gaps::build(javac, &sources, compiled)? {
        Built::Broken(error) => Err(does_not_compile(job, &error)),
        Built::Runnable { made, gaps } => Ok(Tests {
            file,
            sources,
            made,
            gaps,
            engines: wanted.iter().filter_map(|library| library.engine).collect(),
            libraries,
        }),
    }
}

fn libraries_for(tests: &[&Outline]) -> Vec<&'static Library> {
    let mentions = |word| tests.iter().any(|test| test.words.contains(word));
    let is_from_junit_4 = |path: &String| {
        let rest = path.strip_prefix("org.junit.");
        path.starts_with("junit.")
            || rest
                .is_some_and(|rest| !rest.starts_with("jupiter") && !rest.starts_with("platform"))
    };
    let has_junit_4 = !mentions("jupiter")
        || tests
            .iter()
            .flat_map(|test| &test.imports)
            .any(is_from_junit_4);
    let needs = [
        (&JUNIT_5, mentions("jupiter")),
        (&JUNIT_4, has_junit_4),
        (&HAMCREST, has_junit_4 || mentions("hamcrest")),
        (&ASSERTJ, mentions("assertj")),
    ];
    needs
        .into_iter()
        .filter(|(_, is_needed)| *is_needed)
        .map(|(library, _)| library)
        .collect()
}

/// The machine's jars come first. They are there only where the suite's are not the whole of a library.
fn class_path(job: &Job, wanted: &[&Library]) -> Result<Vec<PathBuf>> {
    let mut jars = launch::libraries(job)?;
    for library in wanted {
        jars.splice(..0, library.beyond(&jars)?);
    }
    Ok(jars)
}

fn does_not_compile(job: &Job, error: &JavacError) -> Box<Failure> {
    let (file, within) = wanted(job);
    let line = Location::among(job.files, &error.file, error.line).map(|at| Given {
        source: GivenAs::TestLine {
            file: at.file,
            line: at.line,
        },
        text: at.source,
    });
    let evidence = Evidence {
        insights: packages::advice(&project(job), error)
            .map_or_else(|| error.insights(), |advice| vec![Insight::Advice(advice)]),
        given: line.into_iter().collect(),
        excerpt: Some(error.details())
            .filter(|details| !details.is_empty() && error.symbol().is_none()),
        ..Evidence::default()
    };
    let cause = Cause::Test {
        name: clip(within.last().map_or(file, String::as_str)),
        fault: TestFault::DoesNotCompile {
            error: clip(&error.summary),
        },
    };
    Failure::new(cause, evidence)
}
