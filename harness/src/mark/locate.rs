//! From a submission to a case's program: its entry, language, working folder and the sources that it uses.

use std::sync::Arc;

use anyhow::Context as _;

use super::context::Context;
use super::find::{Found, Located, Sought, Source, Start, find};
use super::fresh::without_leftovers;
use super::shell;
use super::work::Search;
use crate::language::{self, Compile, Expectations, LANGUAGES, Language, Program, Workshop};
use crate::outcome::{Files, Passing, folder_and_name, stem};
use crate::suite::{Kind, Test};

pub(super) fn locate(context: Context) -> Passing<Arc<Located>> {
    let search = search(context)?;
    context.work.located.get(search, |search| {
        locate_afresh(context, search).map(Arc::new)
    })
}

/// The program as it was handed in, for reading. Nothing is built, and `run` plays no part.
pub(super) fn locate_source(context: Context) -> Passing<Located> {
    let search = search(context)?;
    let mut files = context.work.submission.files.clone();
    files.extend(search.code.clone());
    let found = context.work.find(&files, &search.launch)?;
    Ok(around(found, files, &search, None))
}

fn search(context: Context) -> Passing<Search> {
    let setup = &context.trial.setup;
    let mut code = context.given();
    code.retain(|name, _| {
        language::is_code(name)
            || (setup.launch.build.is_some() && setup.support.contains_key(name))
    });
    let mut search = Search {
        launch: setup.launch.clone(),
        code,
        outputs: Vec::new(),
        needs_source: setup.memcheck || setup.seed.is_some() || !context.trial.steps().is_empty(),
        test: None,
    };
    match &context.trial.kind {
        Kind::Rules(_) => {}
        Kind::Run(run) => search
            .outputs
            .extend(run.expect_files.iter().map(|file| file.name.clone())),
        Kind::Test(Test::Reported { report, .. }) => search.outputs.extend(report.clone()),
        Kind::Test(Test::Framework { runner, file, .. }) => {
            let (language, _) = language::framework(runner)
                .with_context(|| format!("there is no runner `{runner}`"))?;
            search.test = Some((language, file.clone()));
        }
    }
    Ok(search)
}

fn locate_afresh(context: Context, search: &Search) -> Passing<Located> {
    let work = context.work;
    let launch = &search.launch;
    let command = work.command.as_ref().or(launch.run.as_ref());
    let mut files = without_leftovers(&work.submission.files, search, command);
    let root = search.test.as_ref().and_then(|(language, _)| {
        let expected = Expectations {
            tests: &search.code,
            program: launch.program.as_deref(),
            wrapping: &work.submission.wrapping,
        };
        language.arrange_for_tests(&mut files, &expected)
    });
    files.extend(search.code.clone());
    let made = suite_build(context, search, &files)?;
    files.extend(made.clone());

    if let Some((language, file)) = &search.test {
        let sought = Sought {
            only: Some(*language).filter(|_| !work.is_reference),
            ..work.sought(launch)
        };
        let found = match sought.name {
            Some(_) => find(&files, &sought).map_err(|failure| {
                // What is said of the submission must not count the suite's files among its own.
                let mut own = files.clone();
                own.retain(|name, _| !search.code.contains_key(name));
                find(&own, &sought).err().unwrap_or(failure)
            })?,
            None => Found {
                file: format!("{}{file}", root.as_deref().unwrap_or_default()),
                language: Some(*language),
            },
        };
        return Ok(around(found, files, search, root));
    }
    if let Some(argv) = command {
        let supplied: Vec<_> = search.code.keys().cloned().collect();
        let start = commanded(context, argv, &files);
        if let Start::Source(source) = &start {
            make_readable(&mut files, source.language, &supplied);
        }
        return Ok(Located {
            start,
            supplied,
            files,
        });
    }
    // What the suite's own build made comes before the source that it was made from.
    let any = Sought {
        only: None,
        ..work.sought(launch)
    };
    let found = match find(&made, &any) {
        Ok(ready) if ready.language.is_none() => {
            let is_equipped = made[&ready.file].text().contains("TURNMARK_");
            let source = (search.needs_source && !is_equipped).then(|| work.find(&files, launch));
            source.and_then(Result::ok).unwrap_or(ready)
        }
        _ => work.find(&files, launch)?,
    };
    Ok(around(found, files, search, None))
}

/// The files that the suite's `build` makes.
fn suite_build(context: Context, search: &Search, files: &Files) -> Passing<Files> {
    let work = context.work;
    // A reference that came ready-built has nothing for the students' build to work on.
    let is_ready = work.is_reference && work.submission.files.values().all(|file| file.executable);
    let Some(argv) = search.launch.build.as_ref().filter(|_| !is_ready) else {
        return Ok(Files::new());
    };
    let compiled = context.compile(Compile {
        argv: argv.clone(),
        files: files.clone(),
        ..Compile::default()
    })?;
    shell::require_tools(
        &context.machine.toolchains,
        &compiled.messages,
        argv,
        &search.code,
        files,
    )?;
    compiled.or_failure(files)
}

fn commanded(context: Context, argv: &[String], files: &Files) -> Start {
    let launch = &context.trial.setup.launch;
    let source = |language: Language, entry: String| Source {
        language,
        program: Program {
            sources: language.sources(files, &entry),
            entry,
            name: launch.program.clone(),
            folder: String::new(),
            command: None,
            options: Vec::new(),
        },
        args: Vec::new(),
    };
    // Known for what it is, such a program can be called, given draws and started warm.
    for language in LANGUAGES {
        if let Some(invocation) = language.recognise(argv, files) {
            let mut source = source(*language, invocation.entry);
            source.program.command = invocation.command;
            source.program.options = invocation.options;
            source.args = invocation.args;
            return Start::Source(source);
        }
    }
    let is_named = |name: &str| {
        let mut words = argv.iter().flat_map(|script| shell::words(script));
        words.any(|word| word.trim_start_matches("./") == name)
    };
    let program = launch
        .program
        .as_deref()
        .filter(|name| launch.build.is_none() && is_named(stem(name)));
    let uses = program.and_then(|_| {
        let found = context.work.find(files, launch).ok()?;
        let language = found
            .language
            .filter(|language| language.facts().is_compiled)?;
        // A command that names the source compiles it for itself.
        (!is_named(&found.file)).then(|| source(language, found.file))
    });
    Start::Command {
        argv: argv.to_vec(),
        uses,
    }
}

/// Lays the suite's code in the working folder too. That is `root`, or else the one that the language starts in.
fn around(found: Found, mut files: Files, search: &Search, root: Option<String>) -> Located {
    let starts_beside = found
        .language
        .is_none_or(|language| language.facts().starts_beside_entry);
    let folder = if let Some(root) = root.filter(|root| found.file.starts_with(root)) {
        root
    } else if starts_beside && !search.code.contains_key(&found.file) {
        folder_and_name(&found.file).0.to_owned()
    } else {
        String::new()
    };
    let beside = within(&folder, &search.code);
    let mut supplied: Vec<String> = search.code.keys().chain(beside.keys()).cloned().collect();
    supplied.sort();
    supplied.dedup();
    files.extend(beside);
    if let Some(language) = found.language {
        make_readable(&mut files, language, &supplied);
    }
    let start = match found.language {
        None => Start::Executable(found.file),
        Some(language) => Start::Source(Source {
            language,
            program: Program {
                sources: language.sources(&files, &found.file),
                entry: found.file,
                name: search.launch.program.clone(),
                folder,
                command: None,
                options: Vec::new(),
            },
            args: Vec::new(),
        }),
    };
    Located {
        files,
        supplied,
        start,
    }
}

fn make_readable(files: &mut Files, language: Language, supplied: &[String]) {
    for (name, file) in files {
        let is_own_source = language.facts().is_source(name) && !supplied.contains(name);
        if is_own_source && let Some(readable) = language.readable(name, file) {
            *file = readable;
        }
    }
}

pub(super) fn within(folder: &str, files: &Files) -> Files {
    let moved = files
        .iter()
        .map(|(name, file)| (format!("{folder}{name}"), file.clone()));
    moved.collect()
}
